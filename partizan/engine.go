package partizan

import (
	"cmp"
	"context"
	"reflect"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/solve/check"
	"github.com/cgt/cgt/partizan/internal/evaluate"
	"github.com/cgt/cgt/partizan/internal/forms"
	"github.com/cgt/cgt/partizan/internal/winner"
)

// An adapted game is a user's value, and its rules on packed positions.
type adapted struct {
	value    any // a Game, or nil
	rules    *game.Rules
	moves    [2]game.Lister // by side
	optional []reflect.Type // the interfaces that it may implement
}

// An engine is a [Solver] on packed positions. It is an interface because Go compiles anew, in each
// user's build, all the generic code that the types in a generic method lead to.
type engine interface {
	value(ctx context.Context, sum []position.Position) (Value, error)
	outcome(ctx context.Context, sum []position.Position) (Outcome, error)
	winningMoves(ctx context.Context, player Player, sum []position.Position) ([]packedMove, error)
	check(ctx context.Context, starts []position.Position) error
}

type packedMove struct {
	index int
	to    position.Position
}

type runner struct{ job.Runner[*plan] }

//go:noinline
func zeroEngine() engine { return new(runner) }

//go:noinline
func newEngine(g adapted, opts []Option) engine {
	m, err := newMeter(context.Background(), opts)
	var fault error = job.Invalid("the game or its key function is nil")
	if g.value != nil {
		fault = g.methods().Hidden()
	}
	r := new(runner)
	r.Start(m, cmp.Or(fault, err), func(j *job.Job) *plan { return newPlan(j, g) })
	return r
}

// A plan is how a solver answers for one game, and all that it has worked out.
type plan struct {
	*exchange
	game   adapted
	spot   *check.Spot // nil if none of the user's code is run
	search *evaluate.Search
	winner *winner.Search
	// read checks the position of a built-in game, and returns it as the rules take it. It is nil for a user's.
	read func(string) (string, error)
}

func newPlan(j *job.Job, g adapted) *plan {
	p := &plan{exchange: newExchange(j), game: g}
	if g.value == nil {
		return p
	}
	rules := evaluate.Rules{Identity: g.rules.Identity, Moves: g.moves, Split: g.rules.Split}
	if canonical := g.rules.Canonical; canonical != nil {
		rules.Canonical = func(s position.Position) (position.Position, evaluate.Likeness) { return canonical(s), evaluate.Same }
	}
	if own := asBuiltIn(g.value); own != nil {
		rules, p.read = pack(own, p.Table, g.rules.Identity), own.read
	}
	if p.read == nil || g.rules.Key != nil {
		p.spot = check.NewSpot(j, g.rulesToCheck)
	}
	p.search = evaluate.New(p.Table, rules)
	p.winner = winner.New(p.Table, p.search)
	return p
}

// Positions implements [job.State].
func (p *plan) Positions() int { return p.Job().Solved }

func (p *plan) readAll(positions []position.Position) ([]position.Position, error) {
	if p.read == nil {
		return positions, nil
	}
	texts, clean := position.Packer[string]{Type: p.game.rules.Positions}, make([]position.Position, len(positions))
	for i, s := range positions {
		text, err := p.read(texts.Unpack(s))
		if err != nil {
			return nil, err
		}
		clean[i] = texts.Pack(text)
	}
	return clean, nil
}

func query[A any](ctx context.Context, r *runner, sum []position.Position, answer func(p *plan, sum []position.Position) A) (A, error) {
	return job.Ask(ctx, &r.Runner, func(p *plan) (a A, err error) {
		clean, err := p.readAll(sum)
		if err == nil {
			err = p.spot.Check(check.Before, clean)
		}
		if err != nil {
			return a, err
		}
		p.Reset()
		a = answer(p, clean)
		if p.Err() != nil {
			return a, p.search.Diagnose(p.Err())
		}
		return a, p.spot.Check(check.After, clean)
	})
}

func (r *runner) value(ctx context.Context, sum []position.Position) (Value, error) {
	return query(ctx, r, sum, func(p *plan, sum []position.Position) Value { return p.valueOf(p.total(sum)) })
}

func (p *plan) total(sum []position.Position) (total forms.ID) {
	for _, s := range sum {
		total = p.Add(total, p.search.Value(s))
	}
	return total
}
