package exhaustive

import (
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
)

// A heapLister shows a search for Grundy values the moves of a heap that leave lists of heaps.
//
// Nearly every move leaves heaps whose values are known. Those are copied to an array, so that such a move takes a load for each and one store.
type heapLister struct {
	search   *grundySearch
	copies   []uint32 // by heap: isCopied and the value, or 0
	reached  []bool   // by value; its length is a power of two above all the copies
	credit   int      // the moves until one takes the long way, which polls
	more     bool
	takePair func(a, b int) bool
}

const (
	isCopied = 1 << 31
	// Heaps below leastCopied are copied, and larger ones while a good share of the heaps below them have values.
	leastCopied, copiedShare = 1 << 13, 4
)

func newHeapLister(g *grundySearch) *heapLister {
	l := &heapLister{search: g}
	l.takePair = func(a, b int) bool {
		l.credit--
		if copies := l.copies; uint(a) < uint(len(copies)) && uint(b) < uint(len(copies)) && copies[a]&copies[b] >= isCopied && l.credit > 0 {
			l.reached[copies[a]^copies[b]] = true
			return true
		}
		parts := [2]int{a, b}
		return l.takeSlowly(slices.DeleteFunc(parts[:], func(part int) bool { return part == 0 }))
	}
	return l
}

func (l *heapLister) list(heap game.Position) {
	g, rules := l.search, l.search.engine.rules
	clear(l.reached)
	l.more, l.credit = true, min(l.credit, movesPerPoll)
	if rules.Pairs != nil {
		l.copy(0, 0)
		rules.Pairs(heap.Int(), l.takePair)
	} else {
		for parts := range rules.Leaves(heap.Int()) {
			if !l.take(parts) {
				break
			}
		}
	}
	for v, isReached := range l.reached {
		if isReached && !g.mark(job.Nimber(v)) {
			return
		}
	}
}

func (l *heapLister) take(parts []int) (more bool) {
	l.credit--
	sum, areCopied := uint32(0), l.credit > 0 && len(l.reached) > 0
	for _, part := range parts {
		if uint(part) >= uint(len(l.copies)) || l.copies[part] == 0 {
			return l.takeSlowly(parts)
		}
		sum ^= l.copies[part]
	}
	if !areCopied {
		return l.takeSlowly(parts)
	}
	l.reached[sum&^isCopied] = true
	return true
}

func (l *heapLister) takeSlowly(parts []int) (more bool) {
	g := l.search
	if l.credit <= 0 && l.more {
		l.credit, l.more = movesPerPoll, !g.Fail(g.job.PollNow(movesPerPoll))
	}
	if !l.more {
		l.credit = 0
		return false
	}
	first := g.startMove()
	for _, part := range parts {
		if part < 0 && g.Fail(g.engine.rules.RefuseMove(position.Int(part))) || !g.addPart(position.Int(part)) {
			break
		}
		if part < max(leastCopied, copiedShare*g.solved) && (part >= len(l.copies) || l.copies[part] == 0) {
			if v, isKnown := g.engine.KnownValue(position.Int(part)); isKnown {
				l.copy(part, v)
			}
		}
	}
	l.more = g.endMove(first)
	return l.more
}

// copy does nothing if there is no room, as the store will serve.
func (l *heapLister) copy(heap int, v job.Nimber) {
	m, values := l.search.engine.meter, 1<<bits.Len64(v)
	if v < isCopied/2 && job.Grow(m, &l.copies, heap+1) == nil && job.Grow(m, &l.reached, values) == nil {
		l.copies, l.reached = l.copies[:cap(l.copies)], l.reached[:max(len(l.reached), values)]
		l.copies[heap] = isCopied | uint32(v)
	}
}
