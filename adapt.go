package cgt

import (
	"iter"
	"reflect"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/solve"
	"github.com/cgt/cgt/internal/solve/check"
)

// This file has the code that a user's build compiles for each type of position, besides the solvers' own
// methods. It must name none of the engine's concrete types, or Go would compile their generic parts too.

// An adapted game is a user's value, and its rules on packed positions.
type adapted struct {
	value   any // a Game or a ScoringGame, or nil
	rules   *game.Rules
	methods check.Methods
}

// adapt reads a game that is won or lost.
func adapt[S any](a *game.Adapter[S], g Game[S]) adapted {
	if g == nil {
		return adapted{rules: a.Rules}
	}
	read := readOptional(a, g)
	a.SetMoves(movesOf(g), unguardedMoves(g))
	if bounder, ok := g.(Bounder[S]); ok {
		a.Rules.OutcomeBounds = outcomeBounds(a.Packer, bounder)
	}
	read.methods.Optional = append(read.methods.Optional, reflect.TypeFor[Bounder[S]]())
	return read
}

// adaptScoring reads a game that is played for points.
func adaptScoring[S any, T Score](a *game.Adapter[S], g ScoringGame[S, T]) adapted {
	if g == nil {
		return adapted{rules: a.Rules}
	}
	read := readOptional(a, g)
	game.SetScoringMoves[S, T](a, movesOf(g), unguardedMoves(g))
	game.ReadMargins[S, T](a, g)
	read.methods.Optional = append(read.methods.Optional, reflect.TypeFor[Scorer[S, T]](), reflect.TypeFor[MarginBounder[S, T]]())
	return read
}

func readOptional[S any](a *game.Adapter[S], g any) adapted {
	a.ReadParts(g)
	a.ReadIndex(g)
	if referee, ok := g.(Referee[S]); ok {
		a.Rules.Result = verdicts(a.Packer, referee)
	}
	optional := []reflect.Type{
		reflect.TypeFor[Referee[S]](), reflect.TypeFor[Splitter[S]](), reflect.TypeFor[Canonicalizer[S]](),
		reflect.TypeFor[Indexer[S]](), reflect.TypeFor[Enumerator[S]](), reflect.TypeFor[Unmover[S]](), reflect.TypeFor[Estimator[S]](),
		reflect.TypeFor[EndgameEnumerator[S]](),
	}
	return adapted{g, a.Rules, check.Methods{Game: reflect.TypeOf(g), Optional: optional}}
}

// verdicts is kept from inlining, which would copy its closure. The compiler inlines nothing into such a copy.
//
//go:noinline
func verdicts[S any](t position.Packer[S], referee Referee[S]) func(position.Position) job.Outcome {
	return func(s position.Position) job.Outcome { return job.Outcome(referee.Result(t.Unpack(s))) }
}

//go:noinline
func outcomeBounds[S any](t position.Packer[S], bounder Bounder[S]) func(position.Position) (least, most job.Outcome) {
	return func(s position.Position) (job.Outcome, job.Outcome) {
		least, most := bounder.OutcomeBounds(t.Unpack(s))
		return job.Outcome(least), job.Outcome(most)
	}
}

// An anyGame is a game of either kind, whose moves have type M.
type anyGame[S, M any] interface {
	Moves(s S) iter.Seq[M]
}

// movesOf guards an iterator that may not stop. It spares a list of moves the iterator, which would be allocated at each call.
//
//go:noinline
func movesOf[S, M any](g anyGame[S, M]) func(S, func(M) bool) {
	list, ok := g.(listed[S, M])
	if !ok {
		guard := new(job.Guard[M])
		return func(s S, yield func(M) bool) {
			if guard.IsOff() {
				g.Moves(s)(yield)
			} else {
				guard.Iterate(g.Moves(s), yield)
			}
		}
	}
	return func(s S, yield func(M) bool) {
		for _, move := range list(s) {
			if !yield(move) {
				return
			}
		}
	}
}

// unguardedMoves lets a check see the faults that [movesOf] hides from a search.
func unguardedMoves[S, M any](g anyGame[S, M]) func(S, func(M) bool) {
	return func(s S, yield func(M) bool) { g.Moves(s)(yield) }
}

// A freezer is a rule set that refers to memory of the caller's.
type freezer[G any] interface {
	frozen() G
}

// frozen copies a rule set, so that later changes do not reach a solver. A pointer to one becomes its value.
func frozen[G any](g G) G {
	value, isOurs := ruleSetIn(g)
	if !isOurs {
		return g
	}
	if f, ok := value.(freezer[G]); ok {
		return f.frozen()
	}
	g, _ = value.(G)
	return g
}

// A core is a solver's engine, and the way to pack its positions. It is zero in a zero solver.
type core[S any] struct {
	packer position.Packer[S]
	engine solve.Solver
}

// get returns the engine, or one that refuses each query.
func (c *core[S]) get() solve.Solver {
	if c.engine == nil {
		return solve.Zero()
	}
	return c.engine
}

func (c *core[S]) pack(s S) position.Position {
	if c.engine == nil {
		return position.Position{}
	}
	if c.packer.Type.IsInWords() {
		return c.packer.PackWords(s)
	}
	return c.packer.Pack(s)
}

func (c *core[S]) packAll(positions []S) []position.Position {
	packed := make([]position.Position, len(positions))
	for i, s := range positions {
		packed[i] = c.pack(s)
	}
	return packed
}

func (c *core[S]) unpack(s position.Position, err error) (none S, _ error) {
	if err != nil {
		return none, err
	}
	return c.packer.Unpack(s), nil
}

// positions returns an output for moves that are just positions.
//
//go:noinline
func (c *core[S]) positions() *game.Slice[S] {
	t := c.packer
	return &game.Slice[S]{Convert: func(to []S, from []game.Move) {
		for i, move := range from {
			to[i] = t.Unpack(move.To)
		}
	}}
}

// each returns the sequence of a walk, which ends with its error.
//
//go:noinline
func (c *core[S]) each(walk func(yield func(position.Position) bool) error) iter.Seq2[S, error] {
	return func(yield func(S, error) bool) {
		err := walk(func(s position.Position) bool { return yield(c.packer.Unpack(s), nil) })
		if err != nil {
			yield(*new(S), err)
		}
	}
}
