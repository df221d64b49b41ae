package octal

import (
	"cmp"
	"slices"

	"github.com/cgt/cgt/internal/job"
)

const (
	// A run is the heaps that are probed together. Its heap i is bit i/runBytes of
	// byte i%runBytes, so a run can start at any heap without a shift.
	runBytes  = 32
	runLength = 8 * runBytes
	// frequent is how many of the commonest values get a bitmap.
	frequent = 32
	// maxPart bounds the smaller part of a witness, and so the bitmaps.
	maxPart = 1 << 16
	// maxProbes bounds the list for one value. Past it a scan is as quick.
	maxProbes = 2048
	// probeBatch is the number of probes between two checks for a full cover.
	probeBatch = 64
)

// witnesses proves that heaps have a split of a given value, a run of heaps at a
// time. If part a has value v XOR f, then the bitmap of the heaps of value f,
// shifted by a, shows heaps with a split of value v. Where f is frequent, a few
// hundred such probes cover a whole run.
type witnesses struct {
	slot    []uint8   // by value: its bitmap, or frequent for none
	bitmaps []byte    // bit b of byte i of each is for heap base+i+b*runBytes
	span    int       // bytes in each
	reach   int       // how far back a probe looks
	base    int       // at least a run below the first heap that is probed
	probes  []int32   // offsets in bitmaps, for a run that starts at base
	lists   [][]int32 // by value: its probes, the likeliest first

	run     int       // the first heap of the current run
	covers  []cover   // by value
	certain [2][]byte // by parity and value: 1 if all those heaps of the run are covered
}

// A run has a bit for each of its heaps.
type run [runBytes / 8]uint64

type cover struct {
	heaps run // of the run, known to have a witness
	used  int // probes made
}

func (w *witnesses) plan(m *job.Meter, values []uint16, counts [][2]int, splits []int) error {
	order := make([]int, len(counts))
	for v := range order {
		order[v] = v
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(counts[b][0]+counts[b][1], counts[a][0]+counts[a][1])
	})
	order = order[:min(len(order), frequent)]
	w.slot = slices.Repeat([]uint8{frequent}, 2*len(counts))
	w.lists = make([][]int32, len(counts))
	w.covers = make([]cover, len(counts))
	w.certain = [2][]byte{make([]byte, len(counts)), make([]byte, len(counts))}
	w.run = len(values)
	if len(splits) == 0 || len(values) < 4*runLength+splits[len(splits)-1] {
		return nil
	}

	// A part is smaller than its partner, and so large that the partner lies
	// before the run.
	longest := splits[len(splits)-1]
	largest := min(maxPart, (len(values)-longest)/2-1)
	parts := make([][]int32, len(counts))
	for a := runLength; a <= largest; a++ {
		parts[values[a]] = append(parts[values[a]], int32(a))
	}
	w.reach = largest + longest
	w.span = 2*w.reach + 4*runLength
	w.bitmaps, w.probes = w.bitmaps[:0], w.probes[:0]
	if err := job.Grow(m, &w.bitmaps, len(order)*w.span); err != nil {
		return err
	}
	if err := job.Grow(m, &w.probes, min(len(counts)*maxProbes, len(order)*len(splits)*largest)); err != nil {
		return err
	}
	w.bitmaps = w.bitmaps[:len(order)*w.span]
	for slot, f := range order {
		w.slot[f] = uint8(slot)
	}
	for v := range w.lists {
		from := len(w.probes)
		for slot, f := range order {
			for _, a := range parts[v^f] {
				for _, take := range splits[:min(len(splits), from+maxProbes-len(w.probes))] {
					w.probes = append(w.probes, int32(slot*w.span-take)-a)
				}
			}
		}
		w.lists[v] = w.probes[from:]
	}
	clear(w.bitmaps)
	w.base = len(values) - w.reach - runLength
	for heap := len(values) - w.reach; heap < len(values); heap++ {
		w.set(heap, values[heap])
	}
	return nil
}

func (w *witnesses) set(heap int, v uint16) {
	if slot := int(w.slot[v]); slot < frequent {
		bytes := (*[7*runBytes + 1]byte)(w.bitmaps[slot*w.span+heap-w.base-7*runBytes:])
		for b := range 8 {
			bytes[(7-b)*runBytes] |= 1 << b
		}
	}
}

// record notes the last of the values.
func (w *witnesses) record(values []uint16) {
	next := len(values)
	w.set(next-1, values[next-1])
	if next-w.run < runLength {
		return
	}
	w.run = next
	clear(w.covers)
	clear(w.certain[0])
	clear(w.certain[1])
	if next+runLength > w.base+w.span {
		drop := next - w.reach - runLength - w.base
		for at := 0; at < len(w.bitmaps); at += w.span {
			bitmap := w.bitmaps[at : at+w.span]
			clear(bitmap[copy(bitmap, bitmap[drop:]):])
		}
		w.base += drop
	}
}

// find reports whether it has a witness that the heap has a split of value v.
func (w *witnesses) find(heap, v int) bool {
	c, list, i := &w.covers[v], w.lists[v], uint(heap-w.run)
	sameParity := uint64(0x00FF00FF00FF00FF) << (i % 2 * 8)
	for {
		if c.heaps[0]&c.heaps[1]&c.heaps[2]&c.heaps[3]&sameParity == sameParity {
			w.certain[heap&1][v] = 1
			return true
		}
		if c.used == len(list) {
			return c.heaps[i%runBytes/8]>>(i%8*8+i/runBytes)&1 != 0
		}
		batch := list[c.used:min(c.used+probeBatch, len(list))]
		c.used += len(batch)
		probe(&c.heaps, w.bitmaps, w.run-w.base, batch)
	}
}
