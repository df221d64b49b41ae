package sieve

import (
	"math/bits"

	"github.com/cgt/cgt/internal/simd/window"
)

// link returns the moves from a target to a source, or nil. A move of no steps takes the target's first heap to the row lo.
func (s *sweep) link(from *source, t *target) (g *group, lo int) {
	residue := t.class - from.class
	wraps := residue >> (bits.UintSize - 1) // -1 or 0
	return s.byResidue[residue+s.modulus&wraps], t.lo + wraps
}

// isPushBest weighs the costs for each move of a link.
func isPushBest(from *source, t *target, g *group) bool {
	seeks := min(float64(len(from.rows))/float64(len(g.steps)), 1)
	push := costPush*from.density*float64(64*len(t.marks)) + costSeek*seeks
	return from.isListed && push < t.windowCost() && push < costPull*t.open
}

// pushAll finishes a target while it is in the cache: if a source is best pushed, so are the thinner ones.
func (s *sweep) pushAll(sources []source, t *target) {
	for i := range sources {
		switch g, lo := s.link(&sources[i], t); {
		case g == nil:
		case sources[i].isListed:
			s.push(t.marks, sources[i].rows, g.steps, lo)
		default:
			s.follow(&sources[i], t, g, lo)
		}
	}
	t.open = 0
}

// follow marks a target from one source, by windows until few enough heaps are open to pull them.
func (s *sweep) follow(from *source, t *target, g *group, lo int) {
	const few = 3
	if t.isListed && len(t.rows) <= few && g.batches < 32 {
		t.keep(window.PullFew(t.marks, t.rows, s.cold.bits[s.cold.origin(from.class)-s.cold.margin:], 8*s.cold.margin+lo, g.steps))
		return
	}
	// The longest moves go first: they lead to the smallest heaps, of which more are cold.
	for left := g.batches; left > 0 && t.open > 0; left-- {
		if left%64 == 0 && s.meter.Err() != nil {
			return
		}
		for i := 0; i < len(g.runs) && t.open > 0; i++ {
			r := &g.runs[i]
			batch := r.backs
			if g.batches > 1 {
				size := ceilDiv(len(batch), g.batches)
				batch = batch[min((left-1)*size, len(batch)):min(left*size, len(batch))]
			}
			at, shift := s.cold.origin(from.class)+(lo-r.shift)>>3, (lo-r.shift)&7
			switch {
			case len(batch) == 0:
			case t.isListed:
				t.keep(window.Pull(t.marks, t.rows, s.cold.bits, at, batch, shift))
			default:
				s.orWindows(from, t, batch, lo, at, shift, left%4 == 0 && i == 0)
			}
		}
	}
}

// orWindows marks a target by a batch of moves. Its estimate of what is open is poor where cold heaps are
// bunched, so it counts again when that is due, or when a pull looks cheaper.
func (s *sweep) orWindows(from *source, t *target, batch []int, lo, at, shift int, isCountDue bool) {
	// Windows that lie outside the sources add nothing.
	first := max(s.readRows.lo-lo+8*batch[0], 0) / tileBits
	end := min(ceilDiv(s.readRows.hi-lo+8*batch[len(batch)-1]+7, tileBits), len(t.marks)/tileWords)
	if first >= end {
		return
	}
	window.Or(t.marks[first*tileWords:end*tileWords], s.cold.bits, at+first*tileBytes, batch, shift)
	t.expect(from.density * float64(len(batch)))
	if isCountDue || costPull*t.open < t.windowCost() {
		t.count()
	}
}
