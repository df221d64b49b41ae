package cgt

import (
	"math"
	"slices"

	"github.com/cgt/cgt/internal/coins"
	"github.com/cgt/cgt/internal/int128"
	budget "github.com/cgt/cgt/internal/job"
)

// coinMethod is the scoringMethod of a [CoinRow].
type coinMethod[T Score] struct {
	*job
	row   CoinRow[T]
	fault error
	// The last span that was worked out, and what its two moves leave.
	last        Span
	left, right tally[T]
	work        float64      // steps spent on single spans
	table       [][]tally[T] // by length and first coin, once that work passes its cost
}

func newCoinMethod[T Score](j *job, row CoinRow[T]) *coinMethod[T] {
	c := &coinMethod[T]{job: j, row: row}
	if isFloat[T]() {
		if i := slices.IndexFunc(row, func(coin T) bool { return !isFinite(coin) }); i >= 0 {
			c.fault = invalid("coin %d is %v; a coin must be finite", i+1, row[i])
		}
	}
	return c
}

func (c *coinMethod[T]) check(s Span) error {
	if s.Lo < 0 || s.Lo > s.Hi || s.Hi > len(c.row) {
		return invalid("the span %+v is not within the row of %d coins", s, len(c.row))
	}
	return c.fault
}

func (c *coinMethod[T]) tally(s Span) (t tally[T], err error) {
	if n := float64(len(c.row)); c.table == nil && c.work > 2*n*n {
		if err := c.tabulate(); err != nil {
			return t, err
		}
	}
	switch {
	case c.table != nil:
		return c.table[s.Hi-s.Lo][s.Lo], nil
	case s.Lo == s.Hi:
		return t, nil
	case s.Hi-s.Lo == 1:
		return t.after(c.row[s.Lo], false), nil
	case s == Span{c.last.Lo + 1, c.last.Hi}:
		return c.left, nil
	case s == Span{c.last.Lo, c.last.Hi - 1}:
		return c.right, nil
	case s != c.last:
		left, right, err := c.options(c.row[s.Lo:s.Hi])
		if err != nil {
			return t, err
		}
		c.last, c.left, c.right = s, left, right
	}
	return c.better(s, c.left, c.right), nil
}

// better returns the tally of a span from those that its two moves leave.
func (c *coinMethod[T]) better(s Span, left, right tally[T]) tally[T] {
	if left, right = left.after(c.row[s.Lo], false), right.after(c.row[s.Hi-1], false); left.worse(right) {
		return right
	}
	return left
}

// options returns the tallies that taking the left and the right coin leave.
func (c *coinMethod[T]) options(row []T) (left, right tally[T], err error) {
	if isFloat[T]() {
		c.work += float64(len(row)) * float64(len(row)) / 2
		l, r, err := coins.IntervalOptions(c.Meter, scaled(row))
		return tally[T]{floatPoints[T](l.First), floatPoints[T](l.Second)}, tally[T]{floatPoints[T](r.First), floatPoints[T](r.Second)}, err
	}
	c.work += float64(len(row))
	l, r, err := coins.Options(c.Meter, row)
	sum := coins.Sum(row)
	share := func(margin int128.Int, taken T) tally[T] {
		rest := sum.Sub(int128.From(int64(taken)))
		first := rest.Add(margin).Half()
		return tally[T]{points[T]{first}, points[T]{rest.Sub(first)}}
	}
	return share(l, row[0]), share(r, row[len(row)-1]), err
}

func scaled[T Score](row []T) []float64 {
	floats := make([]float64, len(row))
	for i, coin := range row {
		floats[i] = pointsOf(coin).float()
	}
	return floats
}

func (c *coinMethod[T]) line(s Span) ([]ScoringMove[Span, T], error) {
	m, row := c.Fork(), c.row[s.Lo:s.Hi]
	line, err := budget.Make[ScoringMove[Span, T]](m, len(row))
	if err != nil {
		return nil, err
	}
	line = line[:0]
	take := func(right bool) {
		move := c.row.take(s, right)
		line, s = append(line, move), move.To
	}
	if isFloat[T]() {
		err = coins.IntervalLine(m, scaled(row), take)
	} else {
		err = coins.Line(m, row, take)
	}
	return line, err
}

// tabulate keeps the totals of every sub-row, if they fit in half of the memory.
func (c *coinMethod[T]) tabulate() error {
	n := len(c.row)
	bytes := budget.SizeOf[tally[T]](n+1) * float64(n+4) / 2
	if c.Fits(2*bytes) != nil {
		c.work = math.Inf(-1)
		return nil
	}
	table := make([][]tally[T], n+1)
	table[0] = make([]tally[T], n+1)
	for length := 1; length <= n; length++ {
		shorter := table[length-1]
		table[length] = make([]tally[T], n+1-length)
		for i := range table[length] {
			table[length][i] = c.better(Span{i, i + length}, shorter[i+1], shorter[i])
		}
		if err := c.Poll(length, n); err != nil {
			return err
		}
	}
	c.table = table
	c.solved += n * (n + 1) / 2
	return c.Reserve(bytes)
}
