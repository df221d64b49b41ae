package cgt

import (
	"context"

	"github.com/cgt/cgt/internal/job"
)

// A Solver answers questions about the positions of one game, and remembers what
// it has worked out. For a built-in rule set it uses the formula or table that
// the rule set documents. For any other game it searches, in time linear in the
// positions and moves that it visits, and finds cycles by itself: endless play is
// a [Draw].
//
// An answer is exact, or it is an error. Any query can return [ErrInvalid],
// [ErrLimit] or its context's error. After an error, or a panic in the game's
// code, the solver still answers correctly.
//
// A Solver is safe for concurrent use. Its queries take turns, so without
// [WithWorkers] it never runs the game's code on two goroutines at once. That code
// must not query it.
type Solver[S any] struct {
	runner job.Runner[*plan[S]]
}

// NewSolver returns a solver for a game whose positions can be compared with ==.
// That compares pointers by address, so if moves make new ones, use [NewSolverFunc].
// It copies a built-in rule set, and leaves checking it to the queries.
func NewSolver[S comparable](g Game[S], opts ...Option) *Solver[S] {
	return newSolver(g, ownKeys[S](), opts)
}

// NewSolverFunc returns a solver for a game whose positions hold slices, maps or
// pointers. Positions with the same key count as one, so the key must cover all
// that matters to play, the side to move included.
func NewSolverFunc[S any, K comparable](g Game[S], key func(S) K, opts ...Option) *Solver[S] {
	if key == nil {
		g = nil
	}
	return newSolver(g, keysBy(key), opts)
}

func newSolver[S any](g Game[S], keys keying[S], opts []Option) *Solver[S] {
	c, solver := newConfig(opts), new(Solver[S])
	g = frozen(g)
	solver.runner.Start(c.newMeter(context.Background()), c.check(), func(j *job.Job) *plan[S] {
		return newPlan(j, g, keys, c.stuck)
	})
	return solver
}

// query waits its turn, checks a position and then answers a question about it.
func query[S, A any](ctx context.Context, solver *Solver[S], s S, answer func(*plan[S]) (A, error)) (A, error) {
	return job.Ask(ctx, &solver.runner, func() (none A, err error) {
		p := solver.runner.State
		if err := p.check(s); err != nil {
			return none, err
		}
		return answer(p)
	})
}

// Outcome returns the result of best play from s, for the player to move. The
// search leaves out what cannot change the answer, and finds an end that is near in a
// game of any size.
func (solver *Solver[S]) Outcome(ctx context.Context, s S) (Outcome, error) {
	return query(ctx, solver, s, func(p *plan[S]) (Outcome, error) {
		o, err := p.outcome(s)
		return Outcome(o), err
	})
}

// WinningMoves returns at most n positions that a winning move from s leads to,
// each once, or all of them if n < 0. The list is empty if s is not won, or is
// finished. Asking for one move costs no more search than [Solver.Outcome].
//
// Where play can repeat, a winning move may lead no nearer to the end; use
// [Solver.BestMove] to play.
func (solver *Solver[S]) WinningMoves(ctx context.Context, s S, n int) ([]S, error) {
	return query(ctx, solver, s, func(p *plan[S]) ([]S, error) { return p.winningMoves(s, n) })
}

// IsMove reports whether a move leads from one position to another, as when a server
// checks a player's move. It solves nothing. It goes through the moves, except that the
// built-in games with very many have a formula.
func (solver *Solver[S]) IsMove(ctx context.Context, from, to S) (bool, error) {
	return query(ctx, solver, from, func(p *plan[S]) (bool, error) { return p.engine.Allows(from, to) })
}

// Stats is what a solver holds.
type Stats struct {
	// Positions counts those with a stored result, each once. Of tables and memos that
	// may overlap, it counts the largest.
	Positions int64
	Bytes     int64 // memory counted against the limit
}

// Stats returns what the solver held after its last query. It does not wait for a query
// that is running. A solver keeps its results after an error, and drops them only when a
// query needs their room.
func (solver *Solver[S]) Stats() Stats {
	positions, bytes := solver.runner.Stats()
	return Stats{positions, bytes}
}
