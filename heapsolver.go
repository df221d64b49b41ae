package cgt

import (
	"cmp"
	"context"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/heap"
	"github.com/cgt/cgt/internal/heap/misere"
	"github.com/cgt/cgt/internal/heap/takebreak"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/solve"
	"github.com/cgt/cgt/internal/solve/check"
)

// A heapGame is a Game[int] or a Game[Piles]. The functions that take one are not generic, so that a
// user's build does not compile them.
type heapGame = any

// A heapSolver is a plan for such a game, as asked about one heap.
type heapSolver struct {
	job        *job.Job
	outcome    func(heap int) (job.Outcome, error)
	method     heapValuer     // which may have abilities that tables and periods use
	rule       takebreak.Rule // without options, unless the game is a sum of heaps
	quotient   *misere.Game   // may be nil
	noGrundy   error
	checkpoint *file.Checkpoint // may be nil
	spotCheck  func(last int) error
}

// newHeapSolver checks a game and the last heap of a job that has the solver to itself.
func newHeapSolver(ctx context.Context, g heapGame, last int, opts []Option) (heapSolver, error) {
	c := newConfig(opts)
	if err := cmp.Or(ctx.Err(), c.check(), checkHeap(last)); err != nil {
		return heapSolver{}, err
	}
	j := &job.Job{Meter: c.newMeter(ctx)}
	switch g := g.(type) {
	case Game[int]:
		return solveInts(j, frozen(g), c, last, false)
	case Game[Piles]:
		g = frozen(g)
		if sum, isSum := g.(heaps); isSum {
			if _, isRefereed := sum.rule.(Referee[int]); !isRefereed {
				return solveInts(j, sum.rule, c, last, true)
			}
		}
		return solvePiles(j, g, c, last)
	}
	return heapSolver{}, errNilGame()
}

func solveInts(j *job.Job, g Game[int], c config, last int, isInHeaps bool) (heapSolver, error) {
	p := describeInts(solve.NewPlan(j, adaptInts(g).read(), c.isMisere), g)
	if isInHeaps {
		p.Rules.CheckMove = p.packCheck(checkLeftHeap)
	}
	h := p.heapSolver(c.checkpoint, position.Int)
	h.method, h.rule = p.method, ruleOf(p)
	if p.method == nil {
		h.method = onePile{p.Plan, position.Int}
	}
	if p.method == nil && p.Rules.Split == nil && g != nil {
		p.Prunes = false
		outcomes := p.NewHeapOutcomes(last)
		h.method = heap.Ascending{Job: j, Moves: movesOf(g), Stuck: p.Rules.Stuck, Verdict: outcomes.Known, Outcome: outcomes.Search, Value: h.method.Grundy}
	}
	return h, p.validateTable(position.Int, last)
}

func solvePiles(j *job.Job, g Game[Piles], c config, last int) (heapSolver, error) {
	p := describePiles(solve.NewPlan(j, adapt(game.OwnKeys[Piles](), g).read(), c.isMisere), g)
	asPiles := func(heap int) position.Position { return p.Pack(PilesOf(heap)) }
	h := p.heapSolver(c.checkpoint, asPiles)
	h.method = p.heap
	if p.heap == nil {
		h.method = onePile{p.Plan, asPiles}
	}
	return h, p.validateTable(asPiles, last)
}

// heapSolver returns one that has no method yet.
func (p *plan[S]) heapSolver(checkpoint string, positionOf func(heap int) position.Position) heapSolver {
	h := heapSolver{job: p.Job, rule: p.rule, quotient: p.quotient, noGrundy: p.Rules.CheckValuesAdd()}
	h.outcome = func(heap int) (job.Outcome, error) { return p.Outcome(positionOf(heap)) }
	// A table starts with its small heaps, so the check does too.
	const smallHeap = 100
	h.spotCheck = func(last int) error {
		return p.SpotCheck(check.Before, positionOf(last), positionOf(min(last, smallHeap)))
	}
	if checkpoint == "" {
		return h
	}
	var digest file.Digest
	if p.rule.Options != nil {
		digest = p.rule.Digest(takebreak.Itself)
	}
	h.checkpoint = p.HeapCheckpoint(checkpoint, positionOf, digest, func() int {
		if p.isDeclared {
			return p.Sections.Len()
		}
		return max(min(p.Job.Heap+1, p.Job.Heaps), p.WholeHeaps)
	})
	return h
}

// validateTable checks the rules. A period is a claim about the large heaps, so a declaration is tested on those too.
func (p *plan[S]) validateTable(positionOf func(heap int) position.Position, last int) error {
	if p.isDeclared {
		return p.Validate(positionOf(last))
	}
	return p.Validate(positionOf(0))
}

// onePile asks the planner about the position of each heap.
type onePile struct {
	plan       *solve.Plan
	positionOf func(heap int) position.Position
}

func (m onePile) Grundy(heap int) (job.Nimber, error) { return m.plan.Grundy(m.positionOf(heap)) }
