package octal

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/heap/takebreak"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parallel"
	"github.com/cgt/cgt/internal/simd/window"
)

// The bounds were tuned on 0.6, 0.007 and Grundy's game. Half or twice any of them costs little.
const (
	// tileLength is the number of heaps that are probed together.
	tileLength = window.TileBits
	// frequent is how many of the commonest values get a bitmap.
	frequent = 64
	// maxPart bounds the smaller part of a witness, and so the bitmaps.
	maxPart = 1 << 16
	// partsEach bounds the parts of one value and residue. Other values cover other heaps, so they soon do better.
	partsEach = 32
	// probesEach is how many probes a scan is worth, for a heap that many have failed to cover.
	probesEach = 48
)

// witnesses proves that heaps have a split of a given value, a tile of heaps at a time. If part a has value
// v XOR f, then the bitmap of the heaps of value f, shifted by a, shows heaps with a split of value v. Where f
// is frequent, a few hundred such probes cover a whole tile.
type witnesses struct {
	takes    []int
	slot     []int   // by value: its bitmap, or -1
	bitmaps  []byte  // bit i of each is for the heap base+i
	span     int     // bytes in each
	base     int     // a multiple of a tile
	reach    int     // how far back a probe looks, in whole tiles
	mapped   int     // the first heap that is not in the bitmaps
	parts    [][]int // by 8*value + part%8: the increasing eighths of such parts
	room     []int   // for all of them
	schedule []probe
	needs    []float64 // by value: the share of heaps that have a larger one

	first  int    // heap of the tile
	covers []tile // by value: the heaps that have a witness, or for which it is common
}

// A tile has a bit for each of its heaps.
type tile [window.TileWords]uint64

// A probe stands for the splits with a partner of one value, and a part of one residue mod 8.
type probe struct {
	partner, residue int
	worth            float64
}

func (w *witnesses) plan(m *job.Meter, values []uint16, counts [][2]int, rule takebreak.Code, takes []int) error {
	w.takes, w.schedule, w.needs, w.first = takes, w.schedule[:0], w.needs[:0], -tileLength
	if len(takes) == 0 {
		return nil
	}
	// A part is so large that its partner lies before the tile, and so small that it has one.
	first := len(values) &^ (tileLength - 1)
	largest := min(maxPart, first-takes[len(takes)-1]-1)
	if rule.Unequal {
		largest = min(largest, (first-takes[len(takes)-1]-1)/2)
	}
	if largest <= tileLength {
		return nil
	}
	w.reach = (largest + takes[len(takes)-1] + tileLength) &^ (tileLength - 1)
	w.span = (2*w.reach + 2*tileLength) / 8
	w.base = first - w.reach
	w.mapped = max(w.base, 1)
	partners := w.choosePartners(counts, len(values))
	err := cmp.Or(refill(m, &w.bitmaps, partners*w.span), refill(m, &w.covers, len(w.needs)),
		refill(m, &w.parts, 8*len(counts)), refill(m, &w.room, min(largest, 8*len(counts)*partsEach)))
	if err == nil {
		w.listParts(values[:largest+1])
	}
	return err
}

// refill makes a slice so many zeros.
func refill[T any](m *job.Meter, s *[]T, n int) error {
	*s = (*s)[:0]
	if err := job.Grow(m, s, n); err != nil {
		return err
	}
	*s = (*s)[:n]
	clear(*s)
	return nil
}

// choosePartners gives the commonest values a bitmap, and returns how many they are.
func (w *witnesses) choosePartners(counts [][2]int, heaps int) int {
	count := func(v int) int { return counts[v][0] + counts[v][1] }
	var order []int
	for v, larger := 0, heaps; larger > 0; v++ {
		larger -= count(v)
		if count(v) > 0 {
			order = append(order, v)
		}
		w.needs = append(w.needs, float64(larger)/float64(heaps))
	}
	slices.SortStableFunc(order, func(a, b int) int { return count(b) - count(a) })
	order = order[:min(len(order), frequent)]
	w.slot = slices.Repeat([]int{-1}, len(counts))
	for slot, v := range order {
		w.slot[v] = slot
		// A value tends to keep to some residues, so each further probe of it finds less.
		for turn := range 8 {
			w.schedule = append(w.schedule, probe{v, (3*slot + turn) % 8, float64(count(v)) / float64(turn+1)})
		}
	}
	slices.SortStableFunc(w.schedule, func(a, b probe) int { return cmp.Compare(b.worth, a.worth) })
	return len(order)
}

func (w *witnesses) listParts(values []uint16) {
	sizes, room := make([]int, len(w.parts)), w.room
	for a := tileLength; a < len(values); a++ {
		sizes[8*int(values[a])+a%8]++
	}
	for i, size := range sizes {
		size = min(size, partsEach)
		w.parts[i], room = room[:0:size], room[size:]
	}
	for a := tileLength; a < len(values); a++ {
		if list := &w.parts[8*int(values[a])+a%8]; len(*list) < cap(*list) {
			*list = append(*list, a/8)
		}
	}
}

// advance takes up the tile of the heap that follows values.
func (w *witnesses) advance(m *job.Meter, crew *parallel.Crew, values []uint16, s *space) {
	w.first = len(values) &^ (tileLength - 1)
	if len(w.schedule) == 0 {
		return
	}
	if w.first+tileLength >= w.base+8*w.span {
		drop := (w.first - w.reach - w.base) / 8
		for bitmap := range slices.Chunk(w.bitmaps, w.span) {
			clear(bitmap[copy(bitmap, bitmap[drop:]):])
		}
		w.base += 8 * drop
	}
	for ; w.mapped < w.first; w.mapped++ {
		if slot, bit := w.slot[values[w.mapped]], w.mapped-w.base; slot >= 0 {
			w.bitmaps[slot*w.span+bit>>3] |= 1 << (bit & 7)
		}
	}
	crew.Each(len(w.covers), func(_, v int) {
		const even = 0x5555555555555555
		word := even*(s.commons[0][v/64]>>(v%64)&1) | even<<1*(s.commons[1][v/64]>>(v%64)&1)
		for i := range w.covers[v] {
			w.covers[v][i] = word
		}
		if word != ^uint64(0) && m.Err() == nil {
			w.cover(v)
		}
	})
}

// cover probes for a value until the tile is covered, or scans would be cheaper.
func (w *witnesses) cover(v int) {
	// A count takes as long as a few probes. A stretch is long enough to try several partners.
	const countEvery, stretch = 48, 256
	cover := &w.covers[v]
	open, uncounted, spent := cover.open(), 0, 0
	for turn := range w.takes {
		for i, p := range w.schedule {
			parts := w.parts[8*(v^p.partner)+p.residue]
			if len(parts) == 0 {
				continue
			}
			bit := w.first - w.base - w.takes[(i+turn)%len(w.takes)] - p.residue
			window.Or(cover[:], w.bitmaps, w.slot[p.partner]*w.span+bit>>3, parts, bit&7)
			uncounted += len(parts)
			if uncounted < countEvery {
				continue
			}
			left := cover.open()
			spent, uncounted = spent+uncounted, 0
			if left == 0 {
				return
			}
			if spent >= stretch {
				if float64(open-left)*w.needs[v]*probesEach < float64(spent) {
					return
				}
				open, spent = left, 0
			}
		}
	}
}

func (t *tile) open() int {
	open := tileLength
	for _, word := range t {
		open -= bits.OnesCount64(word)
	}
	return open
}

// has reports whether a heap of the tile has a witness for a value that is rare for it.
func (w *witnesses) has(heap, v int) bool {
	return v < len(w.needs) && w.covers[v][(heap-w.first)>>6]>>(heap&63)&1 != 0
}

// listDoubts sets the bits of the values that some of the 64 heaps around one have no witness for.
func (w *witnesses) listDoubts(doubts []uint64, heap int) {
	for i := range doubts {
		doubts[i] = ^uint64(0)
	}
	for v := range w.needs {
		if w.covers[v][(heap-w.first)>>6] == ^uint64(0) {
			doubts[v>>6] &^= 1 << (v & 63)
		}
	}
}
