package cgt

import (
	"iter"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/heap"
	"github.com/cgt/cgt/internal/heap/nim"
	"github.com/cgt/cgt/internal/heap/period"
	"github.com/cgt/cgt/internal/heap/takebreak"
	"github.com/cgt/cgt/internal/job"
)

// Nim is the game in which a move takes any number of stones from one pile. Piles
// keep their places, also when empty, and [TakeOf] describes a move.
//
// The Grundy value is the XOR of the piles, and misère play follows Bouton's rule.
// Outcome, Grundy, Remoteness and each move, of a Line too, take time linear in the number of
// piles. A negative pile is [ErrInvalid].
type Nim struct{}

// Moves yields the positions that a move can leave, the smallest takes first.
func (Nim) Moves(p Piles) iter.Seq[Piles] {
	return func(yield func(Piles) bool) {
		for taken, more := 0, true; more; taken++ {
			more = false
			for i := range p.Len() {
				if size := p.At(i); size > taken {
					more = true
					if !yield(p.With(i, size-taken-1)) {
						return
					}
				}
			}
		}
	}
}

var (
	_ ruleSet                      = Nim{}
	_ heap.RemotenessMethod[Piles] = nimMethod{}
	_ periodProver                 = nimHeap{}
)

func describeNim(p *plan[Piles]) {
	describeHeaps(p, checkHeap, func(heap int) float64 { return float64(heap) })
	sum := tameHeaps(p, nimHeap{stuck: p.Rules.Stuck})
	p.method, sum.Formula = nimMethod{sum}, true
	p.rule = takebreak.Code{Digits: []byte{0, takebreak.LeaveNone | takebreak.LeaveOne}, Cycle: 1}.Rule()
	p.Rules.CountMoves = p.Rules.Depth
	p.setIsMove(func(from, to Piles) (bool, error) {
		return isHeapMove(from, to, func(from, to int) (bool, error) { return to >= 0 && to < from, nil })
	})
}

// nimHeap is the method for one heap, whose value is its size.
type nimHeap struct {
	nim.Heap
	stuck job.Outcome
}

func (nimHeap) Period(_ int, checkpoint *file.Checkpoint) (period.Proof, error) {
	return provedAtOnce(period.Repeat{Length: 1, Saltus: 1}, checkpoint)
}

// OutcomePeriod starts after the one heap that loses.
func (h nimHeap) OutcomePeriod(_ int, checkpoint *file.Checkpoint) (period.Proof, error) {
	return provedAtOnce(period.Repeat{Length: 1, Preperiod: int(nim.Sum{}.Balance(h.stuck)) + 1}, checkpoint)
}

type nimMethod struct {
	*heap.Sum[Piles, int]
}

func (n nimMethod) Remoteness(p Piles) (int, error) {
	moves, fits := nim.Remoteness(p.Ints(), n.Stuck)
	if !fits {
		return 0, job.RemotenessOverflow(job.Brief(p))
	}
	return moves, nil
}

func (n nimMethod) OptimalMove(p Piles) (Piles, error) {
	pile, size, ok := nim.OptimalMove(p.Ints(), n.Stuck)
	if !ok {
		return p, job.GameOver(job.Brief(p))
	}
	return p.With(pile, size), nil
}
