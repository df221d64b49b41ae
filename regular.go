package cgt

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/heap"
	"github.com/cgt/cgt/internal/heap/period"
	"github.com/cgt/cgt/internal/heap/takebreak"
	"github.com/cgt/cgt/internal/job"
)

// A Regularity is what the theorem of Guy and Smith needs to know of a rule for heaps.
type Regularity struct {
	MaxTake  int // the most stones that a move takes
	MaxParts int // the most heaps that it leaves, up to 8; 0 means 1
	// Adding Cycle stones to a heap, and to a heap of at least Start that a move leaves, neither
	// makes nor unmakes that move. A rule that tells odd heaps from even has a Cycle of 2. For both, 0 means 1.
	Cycle, Start int
}

// Regular declares that your rule for heaps is the same for large heaps as for small ones. A solver then proves its
// period as it does an [Octal] game's, and answers any heap at once; so do [FindPeriod] and [NewQuotient]. The rule is a
// game on ints, or [Heaps] of one, or comes from [SplitHeaps] or [SplitInTwo]. A move must leave only smaller heaps, and its parts are put in order.
//
// Until the proof, a solver runs the rule on each heap from 0 up. It checks the bounds on all of those, and the cycle
// on up to the first thousand. It checks both on a few heaps of each larger size, up to the one that is asked about, for as long as
// that takes milliseconds. A breach is [ErrInvalid], as are any other game, a [Referee], and a field that is negative or above
// 10^8. No sample can find an exception for a single large heap.
func Regular[S int | Piles](g Game[S], r Regularity) Game[S] {
	var regular any
	switch g := any(g).(type) {
	case heaps:
		regular = heaps{Regular(g.rule, r)}
	case splitHeaps:
		regular = regularSplits{g, r}
	case Game[int]:
		regular = regularHeap{g, r}
	case Game[Piles]:
		regular = irregular{g}
	}
	game, _ := regular.(Game[S])
	return game
}

func (r Regularity) theorem() period.Theorem {
	return period.Theorem{MaxTake: r.MaxTake, MaxParts: max(r.MaxParts, 1), Cycle: max(r.Cycle, 1), Start: max(r.Start, 1)}
}

func (r Regularity) check() error {
	if min(r.MaxTake, r.MaxParts, r.Cycle, r.Start) < 0 || max(r.MaxTake, r.Cycle, r.Start) > 1e8 || r.MaxParts > 8 {
		return job.Invalid("the Regularity is %+v", r).Advise("MaxParts must be from 0 to 8, and the others from 0 to 10^8")
	}
	return nil
}

// checker returns the check of a position, which tests the declaration about as far as its heap.
func (r Regularity) checker(j *job.Job, rule takebreak.Rule) func(heap int) error {
	cycle := takebreak.CycleCheck{Rule: rule}
	return func(heap int) error {
		if err := cmp.Or(r.check(), checkHeap(heap)); err != nil {
			return err
		}
		return cycle.Reach(j.Meter, heap)
	}
}

type regularHeap struct {
	game Game[int]
	Regularity
}

func (g regularHeap) Moves(heap int) iter.Seq[int] { return g.game.Moves(heap) }
func (g regularHeap) frozen() Game[int]            { return regularHeap{frozen(g.game), g.Regularity} }

func describeRegularHeap(p *plan[int], g regularHeap) {
	part := make([]int, 1)
	p.isDeclared = true
	p.rule = takebreak.Declared(func(heap int, yield func([]int) bool) {
		g.game.Moves(heap)(func(to int) bool { part[0] = to; return yield(part) })
	}, g.theorem())
	kernel := takebreak.NewGame(p.Job, p.rule, p.rule.Values(job.Loss))
	if p.Rules.Stuck == job.Win {
		kernel = takebreak.NewMisereGame(p.Job, p.rule)
	}
	p.method, p.Sections = wholeHeap{kernel}, file.Keepers{kernel.GuardedKeeper()}
	p.setCheck(g.checker(p.Job, p.rule))
	if _, isRefereed := g.game.(Referee[int]); isRefereed || g.game == nil {
		p.refuse(job.Invalid("the game is nil or has a Referee, so it cannot be Regular").Advise("let play end where there is no move"))
	} else {
		p.Fault = adaptInts(g.game).read().Fault
	}
}

// wholeHeap is the method for a rule whose moves each leave one heap.
type wholeHeap struct{ *takebreak.Game }

func (m wholeHeap) MovesTo(heap int, value job.Nimber, sink job.Sink[int]) error {
	return m.Game.MovesTo(heap, value, job.Map(sink, func(parts []int) int { return parts[0] }))
}

type regularSplits struct {
	moves splitHeaps
	Regularity
}

func (g regularSplits) rule() takebreak.Rule {
	var sorted []int
	rule := takebreak.Declared(func(heap int, yield func([]int) bool) {
		for parts := range g.moves.list(heap) {
			sorted = append(sorted[:0], parts...)
			slices.Sort(sorted)
			if !yield(sorted) {
				return
			}
		}
	}, g.theorem())
	rule.Splits = rule.MaxParts > 1
	return rule
}

// Moves takes those of a large heap from a small one, as the user's function would list them all at once.
func (g regularSplits) Moves(p Piles) iter.Seq[Piles] {
	const mostListed = 1000
	return func(yield func(Piles) bool) {
		for i, more := 0, g.check() == nil; i < p.Len() && more; i++ {
			add := func(parts []int) bool {
				more = yield(p.replace(i, parts...))
				return more
			}
			l := takebreak.Listing{Rule: g.rule(), Meter: job.NewMeter(context.Background(), math.MaxInt64, nil), Sink: job.SinkFunc[[]int](add)}
			l.Wanted = func([]int) bool { return true }
			if p.At(i) > mostListed {
				l.Repeat.Length = 1
			}
			_ = l.From(p.At(i)) // a solver reports a breach
		}
	}
}

func describeRegularSplits(p *plan[Piles], g regularSplits) {
	p.rule, p.isDeclared = g.rule(), true
	describeHeaps(p, g.checker(p.Job, p.rule), func(int) float64 { return 0 })
	kernel := takebreak.NewGame(p.Job, p.rule, p.rule.Values(job.Loss))
	describeSplits(p, kernel, kernel.GuardedKeeper())
}

// irregular is a game on Piles that is not known to be a sum.
type irregular struct{ Game[Piles] }

var (
	_ ruleSet            = regularHeap{}
	_ freezer[Game[int]] = regularHeap{}
	_ ruleSet            = regularSplits{}
	_ ruleSet            = irregular{}
	_ heap.Method[int]   = wholeHeap{}
	_ periodProver       = wholeHeap{}
)
