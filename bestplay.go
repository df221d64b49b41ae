package cgt

import (
	"context"

	"github.com/cgt/cgt/internal/solve"
)

// BestMove returns the position to move to from s: the quickest
// win, else a draw, else the slowest loss, at the cost of [Solver.Remoteness].
// Where a built-in rule set, a sum or a [Splitter] answers without that search, it
// is any move that keeps the outcome.
//
// From a win it leads to the end, also with a new solver for each move. The one exception is a Splitter
// in which play can repeat, and whose whole positions are too many to search: play such a game with one
// solver, and no [WithEviction].
//
// It returns [ErrGameOver] if s is finished.
func (solver *Solver[S]) BestMove(ctx context.Context, s S) (S, error) {
	return solver.core.unpack(solver.core.get().BestMove(ctx, solver.core.pack(s)))
}

// GoodMove returns a move that keeps the outcome of s, at about the cost of [Solver.Outcome].
// It is for a game too large for [Solver.BestMove], which it equals for a
// built-in rule set, a sum or a [Splitter]. A win in a game that repeats costs as much as there.
//
// From a win it leads to the end. With a new solver for each move, or [WithEviction], that rests on a look
// along the proof for a way back, which can miss one among thousands of moves that seem alike. With a [Bounder] it
// also remembers the game in progress, and plays the quickest win from a position that has come back.
//
// It returns [ErrGameOver] if s is finished.
func (solver *Solver[S]) GoodMove(ctx context.Context, s S) (S, error) {
	return solver.core.unpack(solver.core.get().GoodMove(ctx, solver.core.pack(s)))
}

// WinsWithin reports whether the player to move can force a win in at most so many moves, those
// of both players counted: a mate in n is 2n-1 moves. It looks no further, so it is exact on
// games that are too large to solve, or endless. A negative number is [ErrInvalid].
func (solver *Solver[S]) WinsWithin(ctx context.Context, s S, moves int) (bool, error) {
	return solver.core.get().WinsWithin(ctx, solver.core.pack(s), moves)
}

// Remoteness returns the number of moves left from s when the winner hurries and
// the loser stalls, or -1 for a draw. [Bounded], [Race] and [Nim] have formulas.
// Any other game is searched as a whole, a user's by several searches that prune.
//
// It returns [ErrOverflow] if the number does not fit an int.
func (solver *Solver[S]) Remoteness(ctx context.Context, s S) (int, error) {
	return solver.core.get().Remoteness(ctx, solver.core.pack(s))
}

// Line returns the positions that follow s when the winner hurries and the loser
// stalls. It has as many as [Solver.Remoteness] says, and the same cost and errors.
// The line of a draw runs to the end of the game or to the first repeated position.
func (solver *Solver[S]) Line(ctx context.Context, s S) ([]S, error) {
	line := solver.core.positions()
	return line.Result(solver.core.get().Line(ctx, solver.core.pack(s), line))
}

// A RankedMove is a move and what follows from it under best play.
type RankedMove[S any] struct {
	To         S
	Outcome    Outcome // for the player who makes the move
	Remoteness int     // moves to the end, this one included; -1 unless it wins or loses
}

// RankedMoves returns every move from s, each once and the best first: wins from
// the quickest, then draws, then losses from the slowest. Equal moves keep the order
// of Moves. The list is empty if s is finished. It has the cost and errors of
// [Solver.Remoteness] for each move.
func (solver *Solver[S]) RankedMoves(ctx context.Context, s S) ([]RankedMove[S], error) {
	return solver.ranked(solver.core.get().RankedMoves(ctx, solver.core.pack(s)))
}

// RankedWithin is [Solver.RankedMoves] for a game that is too large to solve, or endless. It ranks the moves that win or
// lose in at most so many moves, counted as in [Solver.WinsWithin]. The rest, draws too, come between those and are [Unknown].
// So a puzzle's key move is the first, and is unique if the second does not win.
//
// It costs about two calls of WinsWithin for each move. A negative number is [ErrInvalid].
func (solver *Solver[S]) RankedWithin(ctx context.Context, s S, moves int) ([]RankedMove[S], error) {
	return solver.ranked(solver.core.get().RankedWithin(ctx, solver.core.pack(s), moves))
}

func (solver *Solver[S]) ranked(ranked []solve.RankedMove, err error) ([]RankedMove[S], error) {
	if err != nil {
		return nil, err
	}
	moves := make([]RankedMove[S], len(ranked))
	for i, move := range ranked {
		moves[i] = RankedMove[S]{solver.core.packer.Unpack(move.To), Outcome(move.Outcome), move.Remoteness}
	}
	return moves, nil
}
