package partizan

import (
	"context"
	"reflect"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// A Solver values the positions of one game, and remembers them. For a value it visits every position or part that can follow by either
// player's moves in any order, and simplifies a form for each.
//
// It spot-checks a key, a Canonical, a Split and moves that share memory by itself, on a few hundred positions at first and then in at most 3% of
// the search. A fault that it finds is ErrInvalid, for that query and all later ones. [Solver.Check] looks harder.
//
// Any query can return the errors that the package lists. After one, or a panic in the game's code, the solver still answers correctly. It is safe
// for concurrent use. Its queries take turns, so without [WithWorkers] it never runs the game's code on two goroutines at once. That code must not query it.
type Solver[S any] struct {
	packer position.Packer[S]
	engine engine
}

// NewSolver returns a solver for a game whose positions can be compared with ==. That compares pointers by
// address, so if moves make new ones, use [NewSolverFunc].
func NewSolver[S comparable](g Game[S], opts ...Option) *Solver[S] {
	return newSolver(game.OwnKeys[S](), g, opts)
}

// NewSolverFunc returns a solver for a game whose positions hold slices, maps or pointers. Positions with the same key count as one.
func NewSolverFunc[S any, K comparable](g Game[S], key func(S) K, opts ...Option) *Solver[S] {
	if key == nil {
		g = nil
	}
	return newSolver(game.KeysBy(key), g, opts)
}

func newSolver[S any](a *game.Adapter[S], g Game[S], opts []Option) *Solver[S] {
	read := adapted{rules: a.Rules}
	if g != nil {
		a.ReadParts(g)
		read.value, read.optional = g, []reflect.Type{reflect.TypeFor[Splitter[S]](), reflect.TypeFor[Canonicalizer[S]]()}
		read.moves[forms.Left] = game.NewLister(a.Packer, func(s S, yield func(S) bool) { g.LeftMoves(s)(yield) })
		read.moves[forms.Right] = game.NewLister(a.Packer, func(s S, yield func(S) bool) { g.RightMoves(s)(yield) })
	}
	return &Solver[S]{a.Packer, newEngine(read, opts)}
}

// pack returns the engine, or one that refuses each query, and some positions for it.
func (solver *Solver[S]) pack(positions []S) (engine, []position.Position) {
	if solver.engine == nil {
		return zeroEngine(), nil
	}
	packed := make([]position.Position, len(positions))
	for i, s := range positions {
		packed[i] = solver.packer.Pack(s)
	}
	return solver.engine, packed
}

// Value returns the value of a position, or of the sum of several.
func (solver *Solver[S]) Value(ctx context.Context, sum ...S) (Value, error) {
	e, packed := solver.pack(sum)
	return e.value(ctx, packed)
}

// Outcome returns who wins a position, or the sum of several. It is often far quicker than [Solver.Value], and never much slower.
//
// It searches the sum by its parts, leaves out the moves that cannot change the answer, and values the parts that are small or often met.
// When its memory is full it forgets what was cheapest to find, and goes on, unless play lasts thousands of moves. It need not notice play that repeats, if the winner can avoid that.
func (solver *Solver[S]) Outcome(ctx context.Context, sum ...S) (Outcome, error) {
	e, packed := solver.pack(sum)
	return e.outcome(ctx, packed)
}

// A Move is one in a sum of positions.
type Move[S any] struct {
	Index int // of the position that it is made in
	To    S
}

// WinningMoves returns the moves by which a player who starts wins the sum of some positions, each once, in the order of the positions and of the
// game's moves. The list is empty if the player loses. It costs at most an [Solver.Outcome] for each move, and those share their work.
// A player that is neither Left nor Right is ErrInvalid.
func (solver *Solver[S]) WinningMoves(ctx context.Context, player Player, sum ...S) ([]Move[S], error) {
	e, packed := solver.pack(sum)
	wins, err := e.winningMoves(ctx, player, packed)
	if err != nil {
		return nil, err
	}
	moves := make([]Move[S], len(wins))
	for i, win := range wins {
		moves[i] = Move[S]{win.index, solver.packer.Unpack(win.to)}
	}
	return moves, nil
}
