package mex

import (
	"github.com/cgt/cgt/internal/heap/sorted"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/simd/prefetch"
)

const (
	// A group is the values whose marks share a byte.
	groupValues = 8
	// The kernels hold the options of this many moves in registers, or of half as many.
	kernelMoves = 12
	// The lines of so many moves stay in the first cache for the next tile.
	batchMoves = 4 * kernelMoves
)

// codes are the values as the kernel reads them, from a run before heap 0.
type codes struct {
	groups []byte
	bits   []byte // the value's mark in its group, or 0 for a heap without a value
	firsts []int  // by group: the first heap with a value in it
}

func codesBytes(heaps int) float64 { return 2 * job.SizeOf[byte](heaps+2*longestRun) }

func newCodes(heaps int) *codes {
	c := &codes{groups: make([]byte, heaps+2*longestRun), bits: make([]byte, heaps+2*longestRun)}
	prefetch.HugePages(c.groups)
	prefetch.HugePages(c.bits)
	return c
}

func (c *codes) record(heap int, v uint) {
	c.groups[longestRun+heap], c.bits[longestRun+heap] = byte(v/groupValues), 1<<(v%groupValues)
	for int(v/groupValues) >= len(c.firsts) {
		c.firsts = append(c.firsts, heap)
	}
}

// mark adds to the tiles from a heap on the values that some increasing amounts lead to. Those must be
// at most a run below heap 0.
func (c codes) mark(tiles []tile, first int, amounts []int) {
	at, end := longestRun+first, first+len(tiles)*lanes
	_, _ = c.bits[at-amounts[len(amounts)-1]], c.bits[longestRun+end-amounts[0]-1]
	// Long moves go first. They lead to small heaps, which have few groups, and fill those soonest.
	for ; len(amounts) > 0; amounts = amounts[:max(len(amounts)-batchMoves, 0)] {
		batch := amounts[max(len(amounts)-batchMoves, 0):]
		if len(batch)%kernelMoves != 0 {
			batch = append(make([]int, 0, batchMoves), batch...)
			for len(batch)%kernelMoves != 0 {
				batch = append(batch, batch[0])
			}
		}
		groups := len(sorted.Below(c.firsts, end-batch[0]))
		for i := range tiles {
			t := &tiles[i]
			if t.widenTo(groups); len(t.slots) > 0 {
				markSlots(t.slots, c.groups, c.bits, at+i*lanes, batch)
				t.dropFull()
			}
		}
	}
}
