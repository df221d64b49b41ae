package cgt

import (
	"context"
	"iter"

	"golang.org/x/exp/constraints"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/points"
)

// Score is the constraint on the points of a scoring game. Whole points are added
// exactly, in 128 bits. Floating-point ones are added with twice the digits of a float64, and
// rounded at the end. That is exact unless gains differ in size by some 10^15. If they do, and so
// much cancels that rounding could show, the query is [ErrOverflow]. Gains below about 1e-298 lose digits.
type Score interface {
	constraints.Signed | constraints.Float
}

// A ScoringMove is a move that gains points.
type ScoringMove[S any, T Score] struct {
	To    S
	Gain  T    // for the player who moves; it may be negative
	Again bool // the same player moves next
}

// A ScoringGame is the rules of a game that is played for points, and ends when
// the player to move has no move. Each player maximizes the margin, and then their
// own total. A position holds what matters from here on, not the points so far.
//
// Moves is bound as in [Game]. A scoring game may also implement [Scorer], [MarginBounder], [Estimator],
// [Canonicalizer], [Indexer] and [Enumerator].
type ScoringGame[S any, T Score] interface {
	Moves(s S) iter.Seq[ScoringMove[S, T]]
}

// A Scorer is a scoring game whose end is scored, such as Othello.
//
// FinalMargin is asked only of a position that has no move. It returns the last gain of the player who would
// move there, which is negative if the other player is ahead. It counts toward that player's total.
type Scorer[S any, T Score] interface {
	FinalMargin(s S) T
}

// A MarginBounder is [Bounder] for a scoring game: the margin from s on is from least to most. In Kalah, for one,
// neither player can gain more than the seeds that are left. A FinalMargin counts toward that margin.
type MarginBounder[S any, T Score] interface {
	MarginBounds(s S) (least, most T)
}

// ScoringRules makes a scoring game from a function that lists the moves.
func ScoringRules[S any, T Score](moves func(S) []ScoringMove[S, T]) ScoringGame[S, T] {
	if moves == nil {
		return nil
	}
	return listed[S, ScoringMove[S, T]](moves)
}

// Totals are the points that best play gains from a position on.
type Totals[T Score] struct {
	First  T // for the player to move
	Second T // for the other player
	Margin T // First less Second
}

// A ScoringSolver is the [Solver] of a scoring game, and keeps the same promises.
// For a [CoinRow] it has faster methods. For any other game it prunes on the margin,
// and finds totals among the moves that keep it. If a gain is not a whole number up to 2^20,
// or play is long and pruning does not pay, it visits every position that can follow instead, once,
// and keeps a key and 16 bytes for each, or 40 for totals that are huge or not whole.
//
// Play may repeat, and if it never ends it is worth the sum of its gains. At a cycle the solver lists every position that can follow, in about 150
// bytes and a key for each and 30 for each move, which Save leaves out. On each group of cycles, either no move may score, as in Awari, or
// every gain must favour one player. Where moves of equal margin can go round, the player who is ahead takes the quickest way off, whatever the totals.
//
// Besides the errors of any query, it returns [ErrCycle] for a margin that is unbounded or undefined, and
// [ErrInvalid] for a gain that is NaN or infinite, or for [WithMisere].
type ScoringSolver[S any, T Score] struct {
	core core[S]
}

// NewScoringSolver returns a solver for a scoring game whose positions can be
// compared with ==. It copies a [CoinRow].
func NewScoringSolver[S comparable, T Score](g ScoringGame[S, T], opts ...Option) *ScoringSolver[S, T] {
	return newScoringSolver(game.OwnKeys[S](), g, opts)
}

// NewScoringSolverFunc is [NewSolverFunc] for a scoring game.
func NewScoringSolverFunc[S any, T Score, K comparable](g ScoringGame[S, T], key func(S) K, opts ...Option) *ScoringSolver[S, T] {
	if key == nil {
		g = nil
	}
	return newScoringSolver(game.KeysBy(key), g, opts)
}

func newScoringSolver[S any, T Score](a *game.Adapter[S], g ScoringGame[S, T], opts []Option) *ScoringSolver[S, T] {
	return &ScoringSolver[S, T]{core[S]{a.Packer, newEngine(adaptScoring(a, frozen(g)), opts)}}
}

// moves returns an output for a query.
//
//go:noinline
func (solver *ScoringSolver[S, T]) moves() *game.Slice[ScoringMove[S, T]] {
	return &game.Slice[ScoringMove[S, T]]{Convert: func(to []ScoringMove[S, T], from []game.Move) {
		for i := range from {
			to[i] = solver.unpack(&from[i])
		}
	}}
}

func (solver *ScoringSolver[S, T]) unpack(move *game.Move) ScoringMove[S, T] {
	return ScoringMove[S, T]{solver.core.packer.Unpack(move.To), points.ScoreOf[T](move.Gain), move.Again}
}

// Margin returns what the player to move gains from s on, less what the other does. It prunes
// the most, so it is the query for a large game. It returns [ErrOverflow] if that does not fit T.
func (solver *ScoringSolver[S, T]) Margin(ctx context.Context, s S) (T, error) {
	margin, err := solver.core.get().Margin(ctx, solver.core.pack(s))
	return points.ScoreOf[T](margin), err
}

// MarginAtLeast reports whether [ScoringSolver.Margin] reaches a score, as for "can I still win?". It takes
// one of the several searches that Margin does. NaN is [ErrInvalid].
func (solver *ScoringSolver[S, T]) MarginAtLeast(ctx context.Context, s S, least T) (bool, error) {
	return solver.core.get().MarginAtLeast(ctx, solver.core.pack(s), points.GainOf(least))
}

// Totals returns what each player gains from s on. It returns [ErrOverflow] if a
// total or the margin does not fit T.
func (solver *ScoringSolver[S, T]) Totals(ctx context.Context, s S) (Totals[T], error) {
	t, err := solver.core.get().Totals(ctx, solver.core.pack(s))
	return Totals[T]{points.ScoreOf[T](t.First), points.ScoreOf[T](t.Second), points.ScoreOf[T](t.Margin)}, err
}

// BestMoves returns all the moves from s that reach its totals, each once, in the
// order of Moves. The list is empty if s is finished. Where play can repeat, some may lead round in circles;
// those of [ScoringSolver.Line] do not.
func (solver *ScoringSolver[S, T]) BestMoves(ctx context.Context, s S) ([]ScoringMove[S, T], error) {
	moves := solver.moves()
	return moves.Result(solver.core.get().BestScoringMoves(ctx, solver.core.pack(s), moves))
}

// Line returns the moves of one game of best play from s to the end. If best play goes on for ever, it ends at the first position that comes back.
func (solver *ScoringSolver[S, T]) Line(ctx context.Context, s S) ([]ScoringMove[S, T], error) {
	line := solver.moves()
	return line.Result(solver.core.get().ScoringLine(ctx, solver.core.pack(s), line))
}

// GoodMove returns a move that keeps the margin of s, at about the cost of [ScoringSolver.Margin]. Unlike
// [ScoringSolver.BestMoves] it need not reach the totals. It returns [ErrGameOver] if s is finished.
func (solver *ScoringSolver[S, T]) GoodMove(ctx context.Context, s S) (ScoringMove[S, T], error) {
	move, err := solver.core.get().GoodScoringMove(ctx, solver.core.pack(s))
	if err != nil {
		return ScoringMove[S, T]{}, err
	}
	return solver.unpack(&move), nil
}

// A RankedScoringMove is a move and what follows from it under best play.
type RankedScoringMove[S any, T Score] struct {
	ScoringMove[S, T]
	Margin T // for the player who makes the move, its gain included
}

// RankedMoves returns every move from s, each once and the highest margin first. Equal moves keep the order of
// Moves. The list is empty if s is finished. It has the cost and errors of [ScoringSolver.Margin] for each move,
// so one whose margin is unbounded makes it [ErrCycle].
func (solver *ScoringSolver[S, T]) RankedMoves(ctx context.Context, s S) ([]RankedScoringMove[S, T], error) {
	ranked, err := solver.core.get().RankedScoringMoves(ctx, solver.core.pack(s))
	if err != nil {
		return nil, err
	}
	moves := make([]RankedScoringMove[S, T], len(ranked))
	for i := range ranked {
		moves[i] = RankedScoringMove[S, T]{solver.unpack(&ranked[i].Move), points.ScoreOf[T](ranked[i].Margin)}
	}
	return moves, nil
}

// IsMove is [Solver.IsMove], whatever the move gains.
func (solver *ScoringSolver[S, T]) IsMove(ctx context.Context, from, to S) (bool, error) {
	return solver.core.get().IsMove(ctx, solver.core.pack(from), solver.core.pack(to))
}
