package cgt

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/heap"
	"github.com/cgt/cgt/internal/heap/misere"
	"github.com/cgt/cgt/internal/heap/nim"
	"github.com/cgt/cgt/internal/heap/takebreak"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/solve"
	"github.com/cgt/cgt/internal/solve/check"
)

// A ruleSet is a game of this package. Users see only its Moves.
type ruleSet interface {
	name() solve.Name
}

// isOurs reports whether a type is declared in this package. A type that embeds a rule set
// has its unexported methods too, but may have other moves, so it gets no shortcut.
func isOurs(t reflect.Type) bool { return t != nil && t.PkgPath() == reflect.TypeFor[Nim]().PkgPath() }

// ruleSetIn returns the value of a game of this package or of a pointer to one, which is nil for a nil pointer.
//
//go:noinline
func ruleSetIn(g any) (value any, isFound bool) {
	v := reflect.ValueOf(g)
	if v.Kind() != reflect.Pointer || !isOurs(v.Type().Elem()) {
		return g, isOurs(reflect.TypeOf(g))
	}
	if v.IsNil() {
		return nil, true
	}
	return v.Elem().Interface(), true
}

func asRuleSet(g any) (ruleSet, bool) {
	set, ok := g.(ruleSet)
	return set, ok && isOurs(reflect.TypeOf(g))
}

// newEngine is where a user's build ends, and the library's own code begins.
//
//go:noinline
func newEngine(g adapted, opts []Option) solve.Solver {
	c, read := newConfig(opts), g.read()
	return solve.New(c.newMeter(context.Background()), c.check(), c.checkpoint, func(j *job.Job) *solve.Plan {
		p := solve.NewPlan(j, read, c.isMisere)
		describe(p, g.value)
		return p
	})
}

// read checks the type of a game.
func (g adapted) read() solve.Game {
	read := solve.Game{Rules: g.rules, Methods: g.methods}
	if set, ok := asRuleSet(g.value); ok {
		read.Name = set.name
	} else {
		read.Fault = g.checkMethods()
	}
	return read
}

func adaptInts(g Game[int]) adapted {
	return adapt(&game.Adapter[int]{Packer: position.Ints, Rules: &game.Rules{Identity: game.Plain(position.Ints.Type)}}, g)
}

func errNilGame() error { return job.Invalid("the game or its key function is nil") }

// checkMethods refuses a nil game, and one with an optional method that the solver cannot see, though it is surely meant to.
func (g adapted) checkMethods() error {
	if g.value == nil {
		return errNilGame()
	}
	if err := cmp.Or(checkActions(g.value), g.methods.Hidden()); err != nil {
		return err
	}
	if _, exists := check.PointerTo(g.methods.Game).MethodByName("FinalMargin"); exists && g.rules.IsScoring() && g.rules.Final == nil {
		return job.Invalid("the solver cannot see the FinalMargin of %T", g.value).
			Advise(fmt.Sprintf("write it as FinalMargin(s %v) %v", g.rules.Positions.Go(), g.rules.Scale.Type))
	}
	if g.rules.Result != nil {
		return nil
	}
	// A method may give the outcome of a position, but not as a Referee does.
	method, exists := check.PointerTo(g.methods.Game).MethodByName("Result")
	if !exists || method.Type.NumIn() != 2 || method.Type.NumOut() == 0 || method.Type.Out(0) != reflect.TypeFor[Outcome]() {
		return nil
	}
	s := g.rules.Positions.Go()
	if takes := method.Type.In(1); takes != s && takes != reflect.PointerTo(s) {
		return nil
	}
	return job.New(ErrInvalid, fmt.Sprintf(": the solver cannot see the Result of %T", g.value), fmt.Sprintf("write it as Result(s %v) cgt.Outcome", s))
}

// describe adds to a plan what a rule set knows beyond its moves, above all a shortcut. The functions that do
// that are no methods of the rule sets, or a user's build would compile all the generic code in their signatures.
func describe(p *solve.Plan, g any) {
	if _, isRuleSet := asRuleSet(g); !isRuleSet {
		return
	}
	switch g := g.(type) {
	case Game[int]:
		describeInts(p, g)
	case Game[Piles]:
		describePiles(p, g)
	case pairedGame:
		describeSum(p, g)
	case coinGame:
		describeCoins(p, g)
	}
}

// A plan is that of a game on ints or on Piles, with what its rule set knows in its own terms.
type plan[S int | Piles] struct {
	*solve.Plan
	position.Packer[S]
	method heap.Method[S] // nil if the game has none

	heap       heapValuer        // for a game on independent Piles
	rule       takebreak.Rule    // the moves of one such heap; for a game on ints, just what is known of them
	quotient   *misere.Game      // of such heaps, in misère play
	isDeclared bool              // the rule is the user's, and is said to be Regular
	tame       heap.Valuer[S, S] // of one heap in normal play, if sums play like Nim on its values in misère play too
	isFormula  bool              // those values cost nothing
}

// A heapValuer is the method for one heap of a sum.
type heapValuer interface {
	Grundy(heap int) (job.Nimber, error)
}

func planOf[S int | Piles](p *solve.Plan) *plan[S] {
	return &plan[S]{Plan: p, Packer: position.Packer[S]{Type: p.Rules.Positions}}
}

func describeInts(solved *solve.Plan, g Game[int]) *plan[int] {
	p := planOf[int](solved)
	switch g := g.(type) {
	case AllBut:
		describeAllBut(p, g)
	case Bounded:
		describeBounded(p, g)
	case Race:
		describeRace(p, g)
	case SubtractSquare:
		describeSquares(p)
	case Subtraction:
		describeAmounts(p, g)
	case SubtractionSeq:
		describeSequence(p, g)
	case regularHeap:
		describeRegularHeap(p, g)
	}
	p.setShortcut()
	return p
}

func describePiles(solved *solve.Plan, g Game[Piles]) *plan[Piles] {
	p := planOf[Piles](solved)
	switch g := g.(type) {
	case Nim:
		describeNim(p)
	case Chomp:
		describeChomp(p)
	case Octal:
		describeText(p, g.notation(), string(g))
	case Hexadecimal:
		describeText(p, g.notation(), string(g))
	case GrundysGame:
		describeCode(p, g.code(), nil)
	case heaps:
		describeHeapsOf(p, g.rule)
	case splitHeaps:
		describeSplitHeaps(p, g)
	case regularSplits:
		describeRegularSplits(p, g)
	case irregular:
		p.refuse(job.Invalid("%T cannot be Regular", g.Game).Advise("give a rule for one heap, as a game on ints or through SplitHeaps"))
	}
	p.setShortcut()
	return p
}

// newSummand returns the plan of a game within a sum, but for what its rule set adds.
func newSummand(j *job.Job, g adapted, isMisere bool) *solve.Plan {
	p := solve.NewPlan(j, g.read(), isMisere)
	if g.rules.Result != nil && p.Fault == nil {
		p.Fault = job.Invalid("%T has a Referee, so it cannot be part of a sum", g.value).Advise("write the whole as one game")
	}
	return p
}

func (p *plan[S]) refuse(fault error) {
	p.CheckPosition = func(position.Position) error { return fault }
}

func (p *plan[S]) validate(s S) error { return p.Validate(p.Pack(s)) }

func (p *plan[S]) setCheck(check func(S) error) { p.CheckPosition = p.packCheck(check) }

//go:noinline
func (p *plan[S]) packCheck(check func(S) error) func(position.Position) error {
	return func(s position.Position) error { return check(p.Unpack(s)) }
}

// packCount is for [game.Rules.Depth] and its kin.
func (p *plan[S]) packCount(count func(S) float64) func(position.Position) float64 {
	return func(s position.Position) float64 { return count(p.Unpack(s)) }
}

func (p *plan[S]) setIsMove(isMove func(from, to S) (bool, error)) {
	p.Rules.IsMove = func(from, to position.Position) (bool, error) { return isMove(p.Unpack(from), p.Unpack(to)) }
}

// setNimSum is for a game that plays like Nim on its values.
func (p *plan[S]) setNimSum(values func(S) (nim.Sum, error)) {
	p.Shortcut.Genus = func(s position.Position) (misere.Genus, error) {
		sum, err := values(p.Unpack(s))
		return misere.NimGenus(sum.Xor, sum.Large > 0), err
	}
}

// setShortcut packs the method, with each ability that it has.
//
//go:noinline
func (p *plan[S]) setShortcut() {
	m, t, shortcut := p.method, p.Packer, &p.Shortcut
	if m == nil {
		return
	}
	shortcut.Method, shortcut.IsFormula = solve.ByRuleSet, p.isFormula
	shortcut.Outcome = func(s position.Position) (job.Outcome, error) { return m.Outcome(t.Unpack(s)) }
	shortcut.Grundy = func(s position.Position) (job.Nimber, error) { return m.Grundy(t.Unpack(s)) }
	shortcut.MovesTo = func(s position.Position, value job.Nimber, sink job.Sink[position.Position]) error {
		return m.MovesTo(t.Unpack(s), value, job.Map(sink, t.Pack))
	}
	if player, ok := m.(heap.Player[S]); ok {
		shortcut.BestMove = func(s position.Position) (position.Position, error) {
			to, err := player.BestMove(t.Unpack(s))
			return t.Pack(to), err
		}
	}
	if timed, ok := m.(heap.RemotenessMethod[S]); ok {
		shortcut.Remoteness = func(s position.Position) (int, error) { return timed.Remoteness(t.Unpack(s)) }
		shortcut.OptimalMove = func(s position.Position) (position.Position, error) {
			to, err := timed.OptimalMove(t.Unpack(s))
			return t.Pack(to), err
		}
	}
}

// onHeaps is a shortcut as a method on ints.
type onHeaps struct{ shortcut solve.Shortcut }

func (m onHeaps) Outcome(heap int) (job.Outcome, error) {
	return m.shortcut.Outcome(position.Int(heap))
}
func (m onHeaps) Grundy(heap int) (job.Nimber, error) { return m.shortcut.Grundy(position.Int(heap)) }

func (m onHeaps) MovesTo(heap int, value job.Nimber, sink job.Sink[int]) error {
	return m.shortcut.MovesTo(position.Int(heap), value, job.Map(sink, position.Position.Int))
}
