package cgt

import (
	"context"
	"errors"

	budget "github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/store"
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
// A Solver is safe for concurrent use. Its queries take turns, so it never runs
// the game's code on two goroutines at once, and that code must not query it.
type Solver[S any] struct {
	runner runner
	game   Game[S]
	engine *engine[S]
	method method[S] // a shortcut, or else the engine
}

// NewSolver returns a solver for a game whose positions can be compared with ==.
// That compares pointers by address, so if moves make new ones, use [NewSolverFunc].
// It copies a built-in rule set, and leaves checking it to the queries.
func NewSolver[S comparable](g Game[S], opts ...Option) *Solver[S] {
	return newSolver(g, ownKeys[S], opts)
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

func newSolver[S any](g Game[S], keys keyMaker[S], opts []Option) *Solver[S] {
	s := &Solver[S]{game: frozen(g)}
	s.runner.start(opts, func(j *job) {
		s.engine = newEngine(j, s.game, keys)
		s.method = s.engine.chooseMethod()
	})
	return s
}

// A numberer numbers distinct positions, as [store.Keys] does.
type numberer[S any] interface {
	Number(s S, add bool) (int, error)
}

// A keyMaker returns an empty numberer. It hides the type of the keys.
type keyMaker[S any] func(*budget.Meter) numberer[S]

func ownKeys[S comparable](m *budget.Meter) numberer[S] { return store.NewKeys[S](m) }

func keysBy[S any, K comparable](key func(S) K) keyMaker[S] {
	return func(m *budget.Meter) numberer[S] { return &keyed[S, K]{store.NewKeys[K](m), key} }
}

type keyed[S any, K comparable] struct {
	table *store.Keys[K]
	key   func(S) K
}

func (k *keyed[S, K]) Number(s S, add bool) (int, error) { return k.table.Number(k.key(s), add) }

// query checks a position and then answers a question about it.
func query[S, T any](ctx context.Context, solver *Solver[S], s S, answer func() (T, error)) (T, error) {
	return ask(ctx, &solver.runner, func() (none T, err error) {
		if err := solver.method.check(s); err != nil {
			return none, err
		}
		return answer()
	})
}

// needsSearch reports whether a shortcut has left the question to the engine.
func needsSearch(err error) bool {
	return err != nil && (errors.Is(err, errSearch) || errors.Is(err, ErrCycle))
}

// Outcome returns the result of best play from s, for the player to move. The
// search leaves a position at its first winning move.
func (solver *Solver[S]) Outcome(ctx context.Context, s S) (Outcome, error) {
	return query(ctx, solver, s, func() (Outcome, error) { return solver.outcome(s) })
}

func (solver *Solver[S]) outcome(s S) (Outcome, error) {
	o, err := solver.method.outcome(s)
	if needsSearch(err) {
		return solver.engine.outcome(s)
	}
	return o, err
}

// Grundy returns the Grundy value of s, which is 0 exactly when s loses. The search
// visits every position that can follow, or fewer with a [Splitter].
//
// It returns [ErrNoGrundy] in misère play or with a [Referee], and [ErrCycle] if
// the search meets a repeated position.
func (solver *Solver[S]) Grundy(ctx context.Context, s S) (Nimber, error) {
	return query(ctx, solver, s, func() (Nimber, error) {
		if err := solver.engine.checkGrundy(); err != nil {
			return 0, err
		}
		return solver.method.grundy(s)
	})
}

// WinningMoves returns at most n positions that a winning move from s leads to,
// each once, or all of them if n < 0. The list is empty if s is not won, or is
// finished. Asking for one move costs no more search than [Solver.Outcome].
//
// Where play can repeat, a winning move may lead no nearer to the end; use
// [Solver.BestMove] to play.
func (solver *Solver[S]) WinningMoves(ctx context.Context, s S, n int) ([]S, error) {
	return query(ctx, solver, s, func() ([]S, error) {
		moves, err := movesTo(solver.runner.job, solver.method, s, 0, n)
		if needsSearch(err) {
			return movesTo(solver.runner.job, solver.engine, s, 0, n)
		}
		return moves, err
	})
}

// BestMove returns the position that a bot should move to from s: the quickest
// win, else a draw, else the slowest loss, at the cost of [Solver.Remoteness].
// Where a built-in rule set, a sum or a [Splitter] answers without that search, it
// is any move that keeps the outcome. From a win it always leads to the end.
//
// It returns [ErrGameOver] if s is finished.
func (solver *Solver[S]) BestMove(ctx context.Context, s S) (S, error) {
	return query(ctx, solver, s, func() (S, error) {
		move, err := bestMove(solver.runner.job, solver.game, solver.method, s)
		if needsSearch(err) {
			return solver.engine.bestMove(s)
		}
		return move, err
	})
}

// Stats returns what the solver held after its last query. It does not wait for
// a query that is running. A solver drops its results when memory runs out.
func (solver *Solver[S]) Stats() Stats { return solver.runner.stats() }
