// Package evaluate finds the canonical forms of a partizan game's positions, by a search that does not recurse.
package evaluate

import (
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// Rules are all that a game can do. A function may be nil unless it says otherwise.
type Rules struct {
	// Its Canonical is left to the one here.
	game.Identity
	// Moves are those of Left and of Right, and nil only if no position is asked about.
	Moves [2]game.Lister
	Split game.Lister
	// Canonical returns the stand-in of a part, and how its value follows from that one's.
	Canonical func(game.Position) (game.Position, Likeness)
	// Direct values a part without a search, if it can.
	Direct func(game.Position) (forms.ID, bool)
	// GoodMoves yields a side's distinct moves to a value that is at least as good for it as a bound. A game has it if its
	// values come so quickly that no search for the winner could do better.
	GoodMoves func(s game.Position, side forms.Side, bound forms.ID, yield func(game.Position) bool)
}

// A Likeness is how the values of a part and its stand-in compare.
type Likeness uint8

// The likenesses.
const (
	Same Likeness = iota
	Opposite
	Both // as the part is its own negative
)

// LikenessOf returns the one that has these traits.
func LikenessOf(isNegated, isOwnNegative bool) Likeness {
	switch {
	case isOwnNegative:
		return Both
	case isNegated:
		return Opposite
	}
	return Same
}

// A Search keeps the value of each part that it has solved. Its errors are those of its table.
type Search struct {
	Rules
	table     *forms.Table
	job       *job.Job
	keys      *table.Memo
	values    table.Column[forms.ID] // by number: unsolved, open, or the value plus solved
	listMoves [2]func(game.Position)
	listParts func(game.Position)

	path    []frame
	waiting []part // the unsolved parts of the moves of all the frames
	terms   []term // all their parts
	options []forms.ID
	parent  game.Position
	sum     forms.ID // of the known parts of the move in hand
}

const (
	unsolved forms.ID = iota
	open
	solved
)

// A frame is a part on the path, and where its entries start in the stacks.
type frame struct{ number, waiting, terms int }

type part struct {
	s      game.Position
	number int
	bytes  int64
}

// A term is a part whose value is to be added to a move. The last of each move has no part, but the sum of those that were known.
type term struct {
	number  int // or endOfMove
	sum     forms.ID
	side    forms.Side
	negated bool
}

const endOfMove = -1

// New returns a search that has solved nothing.
func New(t *forms.Table, r Rules) *Search {
	j := t.Job()
	e := &Search{Rules: r, table: t, job: j, keys: table.NewMemo(j.Meter, r.Distinct()), values: table.NewColumn[forms.ID](j.Meter, 0)}
	for side := forms.Left; side <= forms.Right && r.Moves[side] != nil; side++ {
		e.listMoves[side] = r.Moves[side].Borrow(func(to game.Position, _ game.Reward) bool { return t.Err() == nil && e.addMove(to, side) })
	}
	if r.Split != nil {
		e.listParts = r.Split.Borrow(func(part game.Position, _ game.Reward) bool {
			if t.Err() == nil {
				e.sum = t.Add(e.sum, e.addPart(part))
			}
			return t.Err() == nil
		})
	}
	return e
}

// Diagnose is [table.Memo.Diagnose].
func (e *Search) Diagnose(err error) error { return e.keys.Diagnose(err) }

// Value returns the value of a position. After an error or a panic, no part is left on the path.
func (e *Search) Value(s game.Position) forms.ID {
	defer e.unwind()
	e.parent = game.Position{}
	e.addMove(s, forms.Left)
	for e.table.Err() == nil {
		switch last := len(e.path) - 1; {
		case last >= 0 && len(e.waiting) == e.path[last].waiting:
			e.finish()
		case len(e.waiting) > 0:
			e.expand(e.pop())
		default:
			if left, _ := e.sumMoves(e.terms); len(left) > 0 {
				return left[0]
			}
		}
	}
	return forms.Zero
}

func (e *Search) pop() part {
	p := e.waiting[len(e.waiting)-1]
	e.waiting[len(e.waiting)-1], e.waiting = part{}, e.waiting[:len(e.waiting)-1]
	e.job.Release(p.bytes)
	return p
}

func (e *Search) unwind() {
	for len(e.waiting) > 0 {
		e.pop()
	}
	for _, f := range e.path {
		*e.values.Ref(f.number) = unsolved
	}
	e.path, e.terms = e.path[:0], e.terms[:0]
	if cap(e.terms) > 1<<12 {
		job.Free(e.job.Meter, &e.path)
		job.Free(e.job.Meter, &e.waiting)
		job.Free(e.job.Meter, &e.terms)
	}
}

func (e *Search) expand(p part) {
	t := e.table
	if e.values.At(p.number) >= solved || t.Fail(e.job.Step()) || t.Fail(e.values.Room(p.number)) ||
		t.Fail(job.Append(e.job.Meter, &e.path, frame{p.number, len(e.waiting), len(e.terms)})) {
		return
	}
	*e.values.Ref(p.number), e.parent = open, p.s
	for side := forms.Left; side <= forms.Right && t.Err() == nil; side++ {
		e.listMoves[side](p.s)
	}
}

// addMove reports whether there has been no error.
func (e *Search) addMove(move game.Position, side forms.Side) bool {
	if e.Split == nil {
		e.sum = e.addPart(move)
	} else {
		e.sum = forms.Zero
		e.listParts(move)
	}
	return !e.table.Fail(job.Append(e.job.Meter, &e.terms, term{number: endOfMove, sum: e.sum, side: side}))
}

// addPart returns a part's value if that is known. Otherwise it notes the part, and returns Zero.
func (e *Search) addPart(s game.Position) forms.ID {
	t, negated := e.table, false
	if t.Fail(e.job.Tick()) {
		return forms.Zero
	}
	if e.Direct != nil {
		if v, ok := e.Direct(s); ok {
			return v
		}
	}
	if e.Canonical != nil {
		var likeness Likeness
		s, likeness = e.Canonical(s)
		negated = likeness == Opposite
	}
	number, err := e.keys.Number(s, true)
	switch state := e.values.At(number); {
	case t.Fail(err):
	case state >= solved:
		return e.valueOf(number, negated)
	case state == open:
		t.Fail(job.New(job.ErrCycle, ": position "+e.Name(s)+" comes back", "only a game that always ends has a value"))
	default:
		t.Fail(e.wait(s, number, negated))
	}
	return forms.Zero
}

// wait notes a part that has to be solved, whose position may be lent.
func (e *Search) wait(s game.Position, number int, negated bool) error {
	if err := job.Append(e.job.Meter, &e.terms, term{number: number, negated: negated}); err != nil {
		return err
	}
	if err := job.Grow(e.job.Meter, &e.waiting, len(e.waiting)+1); err != nil {
		return err
	}
	bytes := e.Positions.Footprint(s, e.parent)
	if err := e.job.Reserve(float64(bytes)); err != nil {
		return err
	}
	e.waiting = append(e.waiting, part{e.Positions.Keep(s), number, int64(bytes)})
	return nil
}

func (e *Search) valueOf(number int, negated bool) forms.ID {
	v := e.values.At(number) - solved
	if negated {
		return e.table.Neg(v)
	}
	return v
}

// sumMoves returns the values of moves whose parts are all solved. Left's come first.
func (e *Search) sumMoves(terms []term) (left, right []forms.ID) {
	t, sum, lefts := e.table, forms.Zero, 0
	if t.Fail(job.Grow(e.job.Meter, &e.options, len(terms))) {
		return nil, nil
	}
	options := e.options[:0]
	for _, term := range terms {
		if term.number != endOfMove {
			sum = t.Add(sum, e.valueOf(term.number, term.negated))
			continue
		}
		options, sum = append(options, t.Add(sum, term.sum)), forms.Zero
		if term.side == forms.Left {
			lefts++
		}
	}
	return options[:lefts], options[lefts:]
}

func (e *Search) finish() {
	f := e.path[len(e.path)-1]
	if v := e.table.Make(e.sumMoves(e.terms[f.terms:])); e.table.Err() == nil {
		*e.values.Ref(f.number), e.path, e.terms = v+solved, e.path[:len(e.path)-1], e.terms[:f.terms]
		e.job.Solved++
	}
}
