package cgt

import (
	"iter"

	"github.com/cgt/cgt/internal/store"
)

// SplitHeaps makes a game on heaps from a function that lists, for each move from
// one heap, the heaps that it leaves. These take the heap's place, and an empty
// list removes it. [TakeOf] describes a move.
//
// In normal play a solver calls the function about once for each heap size and
// takes the XOR of the parts. Misère play, and rules with cycles, are searched as a
// whole. A negative heap is [ErrInvalid].
func SplitHeaps(moves func(heap int) [][]int) Game[Piles] {
	if moves == nil {
		return nil
	}
	return splitHeaps(moves)
}

type splitHeaps func(heap int) [][]int

func (g splitHeaps) Moves(p Piles) iter.Seq[Piles] {
	return func(yield func(Piles) bool) {
		for i := range p.Len() {
			for _, parts := range g(p.At(i)) {
				if !yield(p.replace(i, parts...)) {
					return
				}
			}
		}
	}
}

func (g splitHeaps) frozen() Game[Piles] { return g }

func (g splitHeaps) method(j *job) method[Piles] {
	r := &splitRule{moves: g}
	r.memo, r.expand = newMemo(j, g, ownKeys[int]), r.solveNode
	yield := func(parts []int) bool {
		v, ok := r.sumOf(parts)
		return ok && r.mark(v)
	}
	r.markMoves = func(heap int) { yieldListed(j, g(heap), 16, yield) }
	return &heapSum{job: j, rule: r}
}

// A splitRule searches heap sizes, whose options are lists of parts.
type splitRule struct {
	grundySearch[int]
	moves splitHeaps
}

func (*splitRule) check(int) error                  { return nil }
func (r *splitRule) value(heap int) (Nimber, error) { return r.solve(heap) }

func (r *splitRule) sumOf(parts []int) (sum Nimber, ok bool) {
	for _, part := range parts {
		v, ok := r.grundySearch.value(part)
		if !ok {
			return 0, false
		}
		sum ^= v
	}
	return sum, true
}

func (r *splitRule) movesTo(p Piles, i int, value Nimber, list *moveList[Piles]) error {
	seen := store.NewKeys[Piles](r.Fork())
	for _, parts := range r.moves(p.At(i)) {
		v, ok := r.sumOf(parts)
		if !ok {
			return r.err
		}
		if v != value || len(parts) == 0 && repeatsPile(p, i) {
			continue
		}
		known := seen.Len()
		if _, err := seen.Number(PilesOf(parts...), true); err != nil {
			return err
		}
		if seen.Len() > known && !list.add(p.replace(i, parts...)) {
			break
		}
	}
	return nil
}

// repeatsPile reports whether removing pile i gives the same position as removing
// the one before. No other two moves can coincide: without cycles, no part equals
// its heap.
func repeatsPile(p Piles, i int) bool { return i > 0 && p.At(i-1) == p.At(i) }
