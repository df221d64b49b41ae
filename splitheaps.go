package cgt

import (
	"iter"
	"slices"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/heap"
	"github.com/cgt/cgt/internal/heap/takebreak"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve"
)

// SplitHeaps makes a game on heaps from a function that lists, for each move from
// one heap, the heaps that it leaves. These take the heap's place, and an empty
// list removes it. [TakeOf] describes a move.
//
// In normal play a solver calls the function once or twice for each heap size and
// takes the XOR of the parts. Misère play uses their [Quotient], and rules with cycles
// their [Smith] values. A negative heap, or a move to one, is [ErrInvalid].
func SplitHeaps(moves func(heap int) [][]int) Game[Piles] {
	if moves == nil {
		return nil
	}
	return splitHeaps{list: func(heap int) iter.Seq[[]int] { return slices.Values(moves(heap)) }}
}

// SplitInTwo is [SplitHeaps] for moves that leave at most two heaps, with 0 for none. It needs no list for each move, so
// a heap with many moves takes a small fraction of the time. The function is never asked about 0, which has no move.
func SplitInTwo(moves func(heap int) iter.Seq2[int, int]) Game[Piles] {
	if moves == nil {
		return nil
	}
	pairs := func(heap int, yield func(a, b int) bool) {
		if heap > 0 {
			moves(heap)(yield)
		}
	}
	return splitHeaps{pairs: pairs, list: func(heap int) iter.Seq[[]int] {
		return func(yield func([]int) bool) {
			more := true
			pairs(heap, func(a, b int) bool {
				more = more && yield(slices.DeleteFunc([]int{a, b}, func(part int) bool { return part == 0 }))
				return more
			})
		}
	}}
}

type splitHeaps struct {
	list  func(heap int) iter.Seq[[]int]
	pairs func(heap int, yield func(a, b int) bool) // the same moves, or nil
}

func (g splitHeaps) Moves(p Piles) iter.Seq[Piles] {
	return func(yield func(Piles) bool) {
		for i := range p.Len() {
			for parts := range g.list(p.At(i)) {
				if !yield(p.replace(i, parts...)) {
					return
				}
			}
		}
	}
}

var (
	_ ruleSet            = splitHeaps{}
	_ heap.Method[Piles] = (*heap.Sum[Piles, []int])(nil)
)

func (g splitHeaps) options(heap int, yield func(takebreak.Option) bool) error {
	for parts := range g.list(heap) {
		for _, part := range parts {
			if part < 0 {
				return checkLeftHeap(part)
			}
		}
		if !yield(takebreak.Option{Parts: parts}) {
			break
		}
	}
	return nil
}

func describeSplitHeaps(p *plan[Piles], g splitHeaps) {
	describeHeaps(p, checkHeap, func(int) float64 { return 0 })
	p.Rules.CheckMove = p.packCheck(checkLeftHeaps)
	p.SplitHeaps = game.NewLister(p.Packer, func(piles Piles, yield func(Piles) bool) {
		for i := 0; i < piles.Len() && yield(PilesOf(piles.At(i))); i++ {
		}
	})
	p.rule = takebreak.Rule{Options: g.options, Splits: true}
	rule := solve.NewSplitRule(p.Job, g.list, g.pairs, checkLeftHeap)
	describeSplits(p, rule, rule.Keeper())
}

// describeSplits gives heaps that split their method, given that of one heap in normal play.
func describeSplits(p *plan[Piles], rule heap.Valuer[int, []int], keeper file.Keeper) {
	switch {
	case p.Rules.Stuck == job.Loss:
		p.heap, p.Sections, p.method = rule, file.Keepers{keeper}, splitSum(p, rule, job.Loss)
		return
	case p.rule.Subtracts:
		p.Sections, p.method = file.Keepers{keeper}, splitSum(p, rule, job.Win)
	default:
		describeMisere(p, leave)
	}
	if !p.rule.Splits {
		describeLoneHeap(p)
	}
}

func splitSum(p *plan[Piles], rule heap.Valuer[int, []int], stuck job.Outcome) *heap.Sum[Piles, []int] {
	return &heap.Sum[Piles, []int]{Job: p.Job, Rule: rule, Stuck: stuck, Splits: true, Replace: leave, Bytes: Piles.bytes}
}

// leave puts parts in the place of pile i. It reports false if they are none, and removing
// the pile before gives the same position. No other two moves can coincide: without cycles,
// no part equals its heap.
func leave(p Piles, i int, parts []int) (Piles, bool) {
	if len(parts) == 0 && i > 0 && p.At(i-1) == p.At(i) {
		return p, false
	}
	return p.replace(i, parts...), true
}
