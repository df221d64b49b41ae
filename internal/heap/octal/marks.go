package octal

import (
	"math"
	"math/bits"

	"github.com/cgt/cgt/internal/heap/sorted"
	"github.com/cgt/cgt/internal/job"
)

const (
	// lanes is the number of heaps that are marked together. Where a load must wait
	// for the addresses of earlier stores, as it does with speculative store bypass
	// off, that is four times as fast as a heap at a time.
	lanes = 16
	// rowSize is an odd number of cache lines, so that rows fall in different sets.
	rowSize = MaxValue + 1 + 5*64
	// lanesFrom is the first heap that is worth the memory of the rows.
	lanesFrom = 1 << 10
)

// narrowValues are those whose set fills one vector register.
const narrowValues = 256

// rows have the marks of some heaps: as sets while the values are narrow, and else a byte for each value.
type rows struct {
	words int // in a set
	sets  [lanes][narrowValues / 64]uint64
	// The bytes leave room after the last row for any uint16, to spare the bounds checks.
	bytes [(lanes-1)*rowSize + math.MaxUint16 + 1]byte
}

func (r *rows) isNarrow() bool { return hasSetKernel() && 64*r.words <= narrowValues }

func (r *rows) clear(words int) {
	if r.words = words; r.isNarrow() {
		clear(r.sets[:])
		return
	}
	for lane := range lanes {
		clear(r.bytes[lane*rowSize:][:64*words])
	}
}

// mark is [markPairs] for each row, the first of which splits so many stones.
func (r *rows) mark(values []uint16, stones int, parts []int, partValues []uint16) {
	if len(parts) > 0 {
		markLanes(r, values, stones, parts, partValues)
	}
}

// read copies a row to a set.
func (r *rows) read(set []uint64, lane int) {
	isNarrow := r.isNarrow()
	for i := range set {
		if isNarrow {
			set[i] = r.sets[lane][i]
		} else {
			set[i] = packWord(r.bytes[lane*rowSize+64*i:])
		}
	}
}

// marks finds the values of the splits that have a rare part. Each number of stones is split once, for the heap
// that leaves so many by the least take, and its set is kept for the other takes.
type marks struct {
	takes     []int
	rows      *rows
	first     int      // the heap of row 0, a multiple of lanes
	near, far int      // rare heaps near to far-1 are marked in every row, or by a [run]
	kept      []uint64 // a ring of sets, by stones
	mask      int      // of the ring's places
	set       []uint64 // of the heap in hand
}

// plan serves the heaps from the end of values to below end.
func (k *marks) plan(m *job.Meter, values []uint16, end int, rare *space, takes []int, bound int) error {
	heap := len(values)
	k.takes, k.set, k.first = sorted.Below(takes, end), make([]uint64, setWords(bound)), -lanes
	if len(k.takes) == 0 {
		return nil
	}
	if k.rows == nil && heap >= lanesFrom {
		if err := m.Reserve(job.SizeOf[rows](1)); err != nil {
			return err
		}
		k.rows = new(rows)
	}
	least, most := k.takes[0], k.takes[len(k.takes)-1]
	k.mask = 1<<bits.Len(uint(most-least)) - 1
	if err := refill(m, &k.kept, (k.mask+1)*len(k.set)); err != nil {
		return err
	}
	for stones := max(heap-most, 0); stones < heap-least && m.Err() == nil; stones++ {
		markPairs(k.of(stones), values, stones, rare.heaps, rare.values)
	}
	return m.Err()
}

func (k *marks) of(stones int) []uint64 { return k.kept[stones&k.mask*len(k.set):][:len(k.set)] }

// splits returns the set of such values for the heap that follows values.
func (k *marks) splits(values []uint16, rare *space, marked *run) []uint64 {
	heap, set := len(values), k.set
	clear(set)
	if len(k.takes) == 0 || heap < k.takes[0] {
		return set
	}
	if k.rows != nil {
		if heap >= k.first+lanes {
			k.startLanes(values, rare, marked)
		}
		k.rows.read(set, heap-k.first)
	}
	stones := heap - k.takes[0]
	markPairs(set, values, stones, rare.heaps[:k.near], rare.values)
	markPairs(set, values, stones, rare.heaps[k.far:], rare.values[k.far:])
	if marked.lo < marked.hi {
		unite(set, marked.sets[(heap-marked.first)*len(set):])
	}
	if len(k.takes) > 1 {
		copy(k.of(stones), set)
		for i := 1; i < len(k.takes) && k.takes[i] < heap; i++ {
			unite(set, k.of(heap-k.takes[i]))
		}
	}
	return set
}

// startLanes marks, for the next heaps, the rare parts whose partners are all known.
func (k *marks) startLanes(values []uint16, rare *space, marked *run) {
	k.first = len(values) &^ (lanes - 1)
	k.rows.clear(len(k.set))
	stones := k.first - k.takes[0]
	k.far = len(sorted.Below(rare.heaps, stones))
	k.near = len(sorted.Below(rare.heaps[:k.far], lanes))
	lo, hi := max(marked.lo, k.near), max(marked.hi, k.near)
	k.rows.mark(values, stones, rare.heaps[k.near:lo], rare.values[k.near:])
	k.rows.mark(values, stones, rare.heaps[hi:k.far], rare.values[hi:])
}

// markPairs marks the splits of so many stones that have one of the increasing parts.
func markPairs(set []uint64, values []uint16, stones int, parts []int, partValues []uint16) {
	for i, part := range parts {
		if part >= stones {
			return
		}
		add(set, partValues[i]^values[stones-part])
	}
}

func add(set []uint64, v uint16) { set[v/64] |= 1 << (v % 64) }

func unite(set, more []uint64) {
	for i := range set {
		set[i] |= more[i]
	}
}
