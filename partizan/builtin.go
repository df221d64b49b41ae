package partizan

import (
	"iter"
	"reflect"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/partizan/internal/evaluate"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// textRules are the [evaluate.Rules] of a built-in game, on its own positions.
type textRules struct {
	Moves func(s string, side forms.Side) iter.Seq[string]
	// The rest may be nil.
	Split     func(string) iter.Seq[string]
	Canonical func(string) (_ string, negated bool)
	Direct    func(string) (forms.ID, bool)
	GoodMoves func(s string, side forms.Side, bound forms.ID) iter.Seq[string]
}

// A builtIn is a game of this package.
type builtIn interface {
	// read checks a position, and returns it as the rules take it.
	read(text string) (string, error)
	rules(t *forms.Table) textRules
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
func (r textRules) pack(id game.Identity) evaluate.Rules {
	texts, packed := position.Packer[string]{Type: id.Positions}, evaluate.Rules{Identity: id}
	for side := forms.Left; side <= forms.Right; side++ {
		packed.Moves[side] = game.NewLister(texts, func(s string, yield func(string) bool) { r.Moves(s, side)(yield) })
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
		packed.Canonical = func(s position.Position) (position.Position, bool) {
			standIn, negated := r.Canonical(texts.Unpack(s))
			return texts.Pack(standIn), negated
		}
	}
	if r.Direct != nil {
		packed.Direct = func(s position.Position) (forms.ID, bool) { return r.Direct(texts.Unpack(s)) }
	}
	return packed
}
