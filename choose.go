package cgt

import (
	"context"

	"github.com/cgt/cgt/internal/points"
)

// A Choice is a move from [Solver.ChooseMove], and what is proved of it.
type Choice[S any] struct {
	To      S
	Outcome Outcome // for the player who makes the move; Unknown if it is a guess
	// A guess misses no win within Depth moves, and does not lose within as many. A proved win or loss takes at most
	// Depth moves. It is math.MaxInt for a proved draw, and where a proof has no length, as in a built-in game.
	Depth int
}

// ChooseMove returns the best move that it can find by the context's deadline. It is the move for a bot in a game of any size.
// It plays the quickest win that it can prove, and never a move that is proved to lose while another is not. Otherwise it guesses, by an ever
// deeper search on the game's [Estimator], or without one on who has more moves. No other query or file ever sees a guess.
//
// It returns early once it has solved s, and otherwise within a millisecond or two of the deadline, with no error. Slow rules add
// a few calls of Moves to that. A deadline that has passed leaves it a millisecond. Without a deadline it solves s, at the cost of [Solver.BestMove].
//
// It keeps its work for the next move, so give each game in progress a solver of its own. It uses [WithWorkers]. Its memory is
// fixed by the time for a move: about 20 MiB up to 60 ms, and never over three eighths of the limit.
//
// It returns [ErrGameOver] if s is finished, and [ErrLimit] only under a limit of a few hundred bytes. It returns the context's error if that is cancelled, or if
// another query still has the solver 50 ms after the deadline.
func (solver *Solver[S]) ChooseMove(ctx context.Context, s S) (Choice[S], error) {
	c, err := solver.core.get().ChooseMove(ctx, solver.core.pack(s))
	to, err := solver.core.unpack(c.To, err)
	return Choice[S]{to, Outcome(c.Outcome), c.Depth}, err
}

// A ScoringChoice is a move from [ScoringSolver.ChooseMove].
type ScoringChoice[S any, T Score] struct {
	ScoringMove[S, T]
	Margin  T    // for the player who makes the move, its gain included
	IsExact bool // the move keeps the margin of best play; otherwise both are guesses
	Depth   int  // the moves that a guess has looked ahead, or math.MaxInt
}

// ChooseMove is [Solver.ChooseMove] for the highest margin. Without an [Estimator] it guesses by the points gained, and for a
// [Scorer] also by who has more moves. With a deadline it takes a game that repeats, in which endless play gains nothing more.
func (solver *ScoringSolver[S, T]) ChooseMove(ctx context.Context, s S) (ScoringChoice[S, T], error) {
	c, err := solver.core.get().ChooseMove(ctx, solver.core.pack(s))
	if err != nil {
		return ScoringChoice[S, T]{}, err
	}
	return ScoringChoice[S, T]{solver.unpack(&c.Move), points.ScoreOf[T](c.Margin), c.IsExact, c.Depth}, nil
}
