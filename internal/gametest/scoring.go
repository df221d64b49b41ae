package gametest

import (
	"cmp"
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/cgt/cgt"
)

// PlainScores is minimax with a map, as the oracle for scoring games.
type PlainScores[S comparable, T cgt.Score] struct {
	Game cgt.ScoringGame[S, T]
	Memo map[S]cgt.Totals[T]
}

func (o PlainScores[S, T]) after(move cgt.ScoringMove[S, T]) cgt.Totals[T] {
	t := o.Totals(move.To)
	if !move.Again {
		t.First, t.Second = t.Second, t.First
	}
	t.First += move.Gain
	t.Margin = t.First - t.Second
	return t
}

func (o PlainScores[S, T]) Totals(s S) cgt.Totals[T] {
	best, known := o.Memo[s]
	if !known {
		moves := slices.Collect(o.Game.Moves(s))
		if scorer, ok := o.Game.(cgt.Scorer[S, T]); ok && len(moves) == 0 {
			best = cgt.Totals[T]{First: scorer.FinalMargin(s), Margin: scorer.FinalMargin(s)}
		}
		for i, move := range moves {
			if t := o.after(move); i == 0 || t.Margin > best.Margin || t.Margin == best.Margin && t.First > best.First {
				best = t
			}
		}
		o.Memo[s] = best
	}
	return best
}

func (o PlainScores[S, T]) Best(s S) []cgt.ScoringMove[S, T] {
	return slices.DeleteFunc(slices.Collect(o.Game.Moves(s)), func(m cgt.ScoringMove[S, T]) bool { return o.after(m) != o.Totals(s) })
}

// ScoresAgree compares a new solver with plain minimax.
func ScoresAgree[S comparable, T cgt.Score](t Reporter, g cgt.ScoringGame[S, T], positions []S, opts ...cgt.Option) {
	SolverScoresAgree(t, cgt.NewScoringSolver(g, opts...), g, positions)
}

// SolverScoresAgree is [ScoresAgree] for a given solver.
func SolverScoresAgree[S comparable, T cgt.Score](t Reporter, solver *cgt.ScoringSolver[S, T], g cgt.ScoringGame[S, T], positions []S) {
	o := PlainScores[S, T]{g, map[S]cgt.Totals[T]{}}
	for _, s := range positions {
		margin := o.Totals(s).Margin
		for _, least := range []T{margin + 1, margin, 0} {
			Equal(t, fmt.Sprint("whether ", s, " reaches ", least), Must(solver.MarginAtLeast(Ctx, s, least))(t), margin >= least)
		}
		o.checkGoodMove(t, solver, s)
		Equal(t, fmt.Sprint("Margin of ", s), Must(solver.Margin(Ctx, s))(t), margin)
		o.checkRanks(t, solver, s)
		Equal(t, fmt.Sprint("Totals of ", s), Must(solver.Totals(Ctx, s))(t), o.Totals(s))
		SameSet(t, fmt.Sprint("BestMoves of ", s), Must(solver.BestMoves(Ctx, s))(t), o.Best(s))
		for _, move := range Must(solver.Line(Ctx, s))(t) {
			if !slices.Contains(o.Best(s), move) {
				t.Fatalf("the line plays %+v from %v, where the best moves are %+v", move, s, o.Best(s))
			}
			s = move.To
		}
		Equal(t, "the moves after the line", len(o.Best(s)), 0)
	}
}

func (o PlainScores[S, T]) checkGoodMove(t Reporter, solver *cgt.ScoringSolver[S, T], s S) {
	moves := slices.Collect(o.Game.Moves(s))
	good, err := solver.GoodMove(Ctx, s)
	if len(moves) == 0 {
		Fails(t, fmt.Sprint("GoodMove of ", s), err, cgt.ErrGameOver)
		return
	}
	Equal(t, fmt.Sprint("whether ", s, " has the move ", good), slices.Contains(moves, Must(good, err)(t)) && Must(solver.IsMove(Ctx, s, good.To))(t), true)
	Equal(t, fmt.Sprint("the margin after GoodMove of ", s), o.after(good).Margin, o.Totals(s).Margin)
}

// CheckChoice checks all that a choice from s claims.
func (o PlainScores[S, T]) CheckChoice(t Reporter, s S, c cgt.ScoringChoice[S, T], err error) {
	moves := slices.Collect(o.Game.Moves(s))
	if len(moves) == 0 {
		Fails(t, fmt.Sprint("ChooseMove of ", s), err, cgt.ErrGameOver)
		return
	}
	Succeeds(t, err)
	isBest := c.Margin == o.Totals(s).Margin && c.Margin == o.after(c.ScoringMove).Margin
	if c.IsExact && !isBest || !slices.Contains(moves, c.ScoringMove) {
		t.Fatalf("ChooseMove of %v, with the margin %v, is %+v", s, o.Totals(s).Margin, c)
	}
}

func (o PlainScores[S, T]) checkRanks(t Reporter, solver *cgt.ScoringSolver[S, T], s S) {
	var want []cgt.RankedScoringMove[S, T]
	for move := range o.Game.Moves(s) {
		want = append(want, cgt.RankedScoringMove[S, T]{ScoringMove: move, Margin: o.after(move).Margin})
	}
	ranked := Must(solver.RankedMoves(Ctx, s))(t)
	SameSet(t, fmt.Sprint("RankedMoves of ", s), ranked, want)
	if !slices.IsSortedFunc(ranked, func(a, b cgt.RankedScoringMove[S, T]) int { return cmp.Compare(b.Margin, a.Margin) }) {
		t.Fatalf("RankedMoves of %v are out of order: %v", s, ranked)
	}
}

// Spans returns all those of a row of n coins.
func Spans(n int) (all []cgt.Span) {
	for lo := range n + 1 {
		for hi := n; hi >= lo; hi-- {
			all = append(all, cgt.Span{Lo: lo, Hi: hi})
		}
	}
	return all
}

// CoinTotals solves a whole row.
func CoinTotals[T cgt.Score](coins ...T) (cgt.Totals[T], error) {
	row := cgt.CoinRow[T](coins)
	return cgt.NewScoringSolver(row).Totals(Ctx, row.Whole())
}

// RandomCoins returns the same n coins on each run.
func RandomCoins(n int) []int64 {
	rng, coins := Seeded(7), make([]int64, n)
	for i := range coins {
		coins[i] = rng.Int64N(2001) - 1000
	}
	return coins
}

// dotsAndBoxes has a bit for each line that is drawn. Whoever closes a box scores it, and moves again.
type dotsAndBoxes struct {
	lines   int
	touches [32][2]uint32 // the boxes beside each line, as their lines
}

// NewDotsAndBoxes returns the game on so many boxes.
func NewDotsAndBoxes(rows, cols int) *dotsAndBoxes {
	across := (rows + 1) * cols
	g := &dotsAndBoxes{lines: across + rows*(cols+1)}
	for box := range rows * cols {
		left := across + box + box/cols
		for i, line := range []int{box, box + cols, left, left + 1} {
			g.touches[line][i%2] = 1<<box | 1<<(box+cols) | 3<<left
		}
	}
	return g
}

func (g *dotsAndBoxes) Moves(drawn uint32) iter.Seq[cgt.ScoringMove[uint32, int]] {
	return func(yield func(cgt.ScoringMove[uint32, int]) bool) {
		for free := ^drawn & (1<<g.lines - 1); free != 0; free &= free - 1 {
			move := cgt.ScoringMove[uint32, int]{To: drawn | free&-free}
			for _, box := range g.touches[bits.TrailingZeros32(free)] {
				if box != 0 && move.To&box == box {
					move.Gain, move.Again = move.Gain+1, true
				}
			}
			if !yield(move) {
				return
			}
		}
	}
}

func (g *dotsAndBoxes) Size() int                   { return 1 << g.lines }
func (*dotsAndBoxes) Index(drawn uint32) int        { return int(drawn) }
func (*dotsAndBoxes) Position(i int) (uint32, bool) { return uint32(i), true }

// MarginsByArray is the loop that a user would write. It finds no totals.
func MarginsByArray(g *dotsAndBoxes) []int8 {
	margins := make([]int8, g.Size())
	for drawn := g.Size() - 2; drawn >= 0; drawn-- {
		best := int8(-128)
		for move := range g.Moves(uint32(drawn)) {
			if move.Again {
				best = max(best, int8(move.Gain)+margins[move.To])
			} else {
				best = max(best, -margins[move.To])
			}
		}
		margins[drawn] = best
	}
	return margins
}

// ScoredList is a game for points, given by its lists of moves.
type ScoredList[T cgt.Score] [][]cgt.ScoringMove[int, T]

func (g ScoredList[T]) Moves(s int) iter.Seq[cgt.ScoringMove[int, T]] { return Shuffled(g[s]) }
func (ScoredList[T]) Index(s int) int                                 { return s }
func (g ScoredList[T]) Size() int                                     { return len(g) }
func (ScoredList[T]) Position(i int) (int, bool)                      { return i, true }

// ScoreGraph gives each move of a graph a gain, and some an extra turn.
func ScoreGraph[T cgt.Score](g Graph, gain func() T) ScoredList[T] {
	moves := make(ScoredList[T], len(g.Lists))
	for s, targets := range g.Lists {
		for _, to := range targets {
			moves[s] = append(moves[s], cgt.ScoringMove[int, T]{To: to, Gain: gain(), Again: g.Rng.IntN(3) == 0})
		}
	}
	return moves
}

// ScoredEnds is a game whose ends are scored too.
type ScoredEnds[T cgt.Score] struct {
	ScoredList[T]
	Finals []T
}

// ScoreEnds gives each position of a game a final margin.
func ScoreEnds[T cgt.Score](g ScoredList[T], gain func() T) ScoredEnds[T] {
	finals := make([]T, len(g))
	for s := range finals {
		finals[s] = gain()
	}
	return ScoredEnds[T]{g, finals}
}

func (g ScoredEnds[T]) FinalMargin(s int) T {
	if len(g.ScoredList[s]) > 0 {
		panic(fmt.Sprint("FinalMargin is asked of ", s, ", which has moves"))
	}
	return g.Finals[s]
}
