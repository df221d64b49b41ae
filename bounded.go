package cgt

import (
	"cmp"
	"iter"
	"math"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/heap"
	"github.com/cgt/cgt/internal/heap/period"
	"github.com/cgt/cgt/internal/job"
)

// Bounded is the game of one heap, from which a move takes 1 to Max. The heap's
// Grundy value is its remainder by Max+1. In misère play the heaps of remainder 1
// lose. Outcome, Grundy, BestMove and Remoteness take constant time and allocate
// nothing. A Max below 1 is [ErrInvalid].
type Bounded struct {
	Max int
}

// Moves yields the heaps that a move can leave, the smallest take first.
func (b Bounded) Moves(heap int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for taken := range min(b.Max, heap) {
			if !yield(heap - taken - 1) {
				return
			}
		}
	}
}

func describeBounded(p *plan[int], b Bounded) {
	p.method = b.formula(p.Rules.Stuck)
	p.setCheck(b.check)
	describeTame(p, b.formula(job.Loss))
	p.isFormula, p.rule.Lowers, p.rule.Theorem = true, true, period.Theorem{MaxTake: b.Max, MaxParts: 1}
	p.Rules.Depth = p.packCount(func(heap int) float64 { return float64(heap) })
	p.Rules.CountMoves = p.packCount(func(heap int) float64 { return float64(min(b.Max, heap)) })
	p.setIsMove(func(from, to int) (bool, error) { return to >= 0 && to < from && from-to <= b.Max, nil })
}

func (b Bounded) check(heap int) error {
	if b.Max < 1 {
		return job.Invalid("the largest move is %d", b.Max).Advise("it must be at least 1")
	}
	return checkHeap(heap)
}

func (b Bounded) formula(stuck job.Outcome) *remainders {
	if stuck == job.Win {
		return &remainders{b.Max, 1}
	}
	return &remainders{b.Max, 0}
}

// remainders is the method for [Bounded].
type remainders struct {
	most   int // that a move takes
	losing int // the remainder of the heaps that lose
}

var (
	_ ruleSet                    = Bounded{}
	_ heap.RemotenessMethod[int] = (*remainders)(nil)
	_ heap.Player[int]           = (*remainders)(nil)
	_ periodProver               = (*remainders)(nil)
)

// divide is unsigned because most+1 may not fit an int.
func (r *remainders) divide(heap int) (rounds, rest int) {
	return int(uint(heap) / (uint(r.most) + 1)), int(uint(heap) % (uint(r.most) + 1))
}

func (r *remainders) Grundy(heap int) (job.Nimber, error) {
	_, rest := r.divide(heap)
	return job.Nimber(rest), nil
}

func (r *remainders) Outcome(heap int) (job.Outcome, error) {
	_, rest := r.divide(heap)
	return job.WinIf(rest != r.losing), nil
}

// moveTo returns the move to a value, where 0 stands for a loss. There is at most one.
func (r *remainders) moveTo(heap int, value job.Nimber) (int, bool) {
	rest := cmp.Or(value, job.Nimber(r.losing))
	if rest > job.Nimber(min(r.most, heap)) {
		return 0, false
	}
	_, taken := r.divide(heap - int(rest))
	return heap - taken, taken > 0
}

func (r *remainders) MovesTo(heap int, value job.Nimber, sink job.Sink[int]) error {
	if to, ok := r.moveTo(heap, value); ok {
		sink.Add(to)
	}
	return nil
}

func (r *remainders) BestMove(heap int) (int, error) {
	if heap == 0 {
		return 0, job.GameOver("0")
	}
	if to, ok := r.moveTo(heap, 0); ok {
		return to, nil
	}
	return heap - 1, nil
}

// OptimalMove has no choice to make: a win has one good move, and all of a loss's last as long.
func (r *remainders) OptimalMove(heap int) (int, error) { return r.BestMove(heap) }

// Remoteness counts rounds of two moves, each of which takes most+1 in all.
func (r *remainders) Remoteness(heap int) (int, error) {
	if heap == 0 {
		return 0, nil
	}
	rounds, rest := r.divide(heap - r.losing)
	return 2*rounds + min(rest, 1) + r.losing, nil
}

func (r *remainders) Period(_ int, checkpoint *file.Checkpoint) (period.Proof, error) {
	if r.most == math.MaxInt {
		return period.Proof{}, job.Errorf(ErrOverflow, "the period is %d plus one, more than an int holds", r.most)
	}
	return provedAtOnce(period.Repeat{Length: r.most + 1}, checkpoint)
}

// OutcomePeriod is the period of the values, as one remainder loses.
func (r *remainders) OutcomePeriod(last int, checkpoint *file.Checkpoint) (period.Proof, error) {
	return r.Period(last, checkpoint)
}
