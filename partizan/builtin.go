package partizan

import (
	"iter"
	"reflect"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/partizan/internal/evaluate"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// textRules are the [evaluate.Rules] of a built-in game, on its own positions, but for the moves. Each may be nil.
type textRules struct {
	Split     func(string) iter.Seq[string]
	Canonical func(string) (string, evaluate.Likeness)
	Direct    func(string) (forms.ID, bool)
	GoodMoves func(s string, side forms.Side, bound forms.ID) iter.Seq[string]
}

// A builtIn is a game of this package.
type builtIn interface {
	// read checks a position, and returns it as the rules take it.
	read(text string) (string, error)
	moves(s string, side forms.Side) iter.Seq[string]
	rules(t *forms.Table) textRules
}

// movesOf returns the moves of a built-in game, or none from a position that it cannot read.
func movesOf(g builtIn, s string, side forms.Side) iter.Seq[string] {
	s, err := g.read(s)
	if err != nil {
		return func(func(string) bool) {}
	}
	return g.moves(s, side)
}

// asBuiltIn returns nil for any other game. That includes a type that embeds a built-in game, as it may have other moves.
func asBuiltIn(g any) builtIn {
	own, isBuiltIn := g.(builtIn)
	if !isBuiltIn || reflect.Indirect(reflect.ValueOf(g)).Type().PkgPath() != reflect.TypeFor[Value]().PkgPath() {
		return nil
	}
	return own
}

//go:noinline
func pack(g builtIn, t *forms.Table, id game.Identity) evaluate.Rules {
	r := g.rules(t)
	texts, packed := position.Packer[string]{Type: id.Positions}, evaluate.Rules{Identity: id}
	for side := forms.Left; side <= forms.Right; side++ {
		packed.Moves[side] = game.NewLister(texts, func(s string, yield func(string) bool) { g.moves(s, side)(yield) })
	}
	if r.Split != nil {
		packed.Split = game.NewLister(texts, func(s string, yield func(string) bool) { r.Split(s)(yield) })
	}
	if r.GoodMoves != nil {
		packed.GoodMoves = func(s position.Position, side forms.Side, bound forms.ID, yield func(position.Position) bool) {
			r.GoodMoves(texts.Unpack(s), side, bound)(func(to string) bool { return yield(texts.Pack(to)) })
		}
	}
	if r.Canonical != nil {
		packed.Canonical = func(s position.Position) (position.Position, evaluate.Likeness) {
			standIn, likeness := r.Canonical(texts.Unpack(s))
			return texts.Pack(standIn), likeness
		}
	}
	if r.Direct != nil {
		packed.Direct = func(s position.Position) (forms.ID, bool) { return r.Direct(texts.Unpack(s)) }
	}
	return packed
}
