package cgt

import (
	"github.com/cgt/cgt/internal/heap"
	"github.com/cgt/cgt/internal/heap/misere"
	"github.com/cgt/cgt/internal/heap/takebreak"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
)

// describeMisere gives the heaps of the plan's rule their method for misère play.
func describeMisere(p *plan[Piles], replace func(piles Piles, i int, parts []int) (Piles, bool)) {
	p.quotient = misere.NewGame(p.Job, p.rule)
	p.Sections = append(p.Sections, p.quotient)
	sum := &heap.MisereSum[Piles]{Job: p.Job, Game: p.quotient, Replace: replace, Bytes: Piles.bytes}
	sum.Depth = func(heap int) float64 { return p.Rules.MinDepth(p.Pack(PilesOf(heap))) }
	p.method = sum
	p.Shortcut.Earn = func(s position.Position, moves int64, hasFailed bool) { sum.Earn(p.Unpack(s), moves, hasFailed) }
}

// describeLoneHeap adds a method for one heap that never splits. Its wins and losses can have a period even where the quotient is infinite.
func describeLoneHeap(p *plan[Piles]) {
	wins := takebreak.NewMisereGame(p.Job, p.rule)
	p.heap, p.quotient, p.Sections = wins, nil, append(p.Sections, wins.GuardedKeeper())
	p.method = loneOrMany{splitSum(p, wins, job.Loss), p.method}
}

type loneOrMany struct{ lone, many heap.Method[Piles] }

func (m loneOrMany) of(p Piles) heap.Method[Piles] {
	if p.Len() == 1 {
		return m.lone
	}
	return m.many
}

func (m loneOrMany) Outcome(p Piles) (job.Outcome, error) { return m.of(p).Outcome(p) }
func (m loneOrMany) Grundy(p Piles) (job.Nimber, error)   { return m.many.Grundy(p) }

func (m loneOrMany) MovesTo(p Piles, value job.Nimber, sink job.Sink[Piles]) error {
	return m.of(p).MovesTo(p, value, sink)
}
