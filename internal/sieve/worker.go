package sieve

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// Costs in tenths of a nanosecond, from profiles of subtract-a-square on a Zen 3
// core. The cost of a window depends on the kernel.
const (
	costProbe  = 10 // set or test one bit
	costSource = 80 // find the moves that take one cold heap into a span
)

// batchSize is the number of windows between two counts of the unmarked heaps.
const batchSize = 256

// A census describes the cold heaps up to the end of some block.
type census struct {
	count [maxModulus]int
	first [maxModulus]int   // the least bit of a class that has any
	list  [maxModulus][]int // every bit, while the class is thin enough to list
}

// A worker finishes blocks of one set.
type worker struct {
	*plan
	meter  *job.Meter
	cold   *Set
	census census
	base   int                // the first bit of the block in hand
	marks  [maxModulus][]tile // heaps of the block that are known not to be cold
	won    []byte             // heaps of one tile that have a move within it
}

func (p *plan) newWorker(m *job.Meter, cold *Set) *worker {
	w := &worker{plan: p, meter: m, cold: cold, won: make([]byte, tileBits*p.modulus)}
	for class := range p.modulus {
		w.marks[class] = make([]tile, p.blockBits/tileBits)
	}
	return w
}

// start takes up a block, with only the heaps past the table's end marked.
func (w *worker) start(block int) {
	w.base = block * w.blockBits
	for class := range w.modulus {
		clear(w.marks[class])
		w.markRange(class, w.bitsBelow(class, w.last+1), w.blockBits)
	}
}

// bitsBelow returns how many of the block's heaps in a class are less than heap.
func (w *worker) bitsBelow(class, heap int) int {
	n := heap / w.modulus
	if class < heap%w.modulus {
		n++
	}
	return min(max(n-w.base, 0), w.blockBits)
}

func (w *worker) markBelow(heap int) {
	for class := range w.modulus {
		w.markRange(class, 0, w.bitsBelow(class, heap))
	}
}

func (w *worker) markRange(class, lo, hi int) {
	for lo < hi {
		n := min(hi-lo, 64-lo%64)
		w.marks[class][lo/tileBits][lo/64%tileWords] |= ^uint64(0) >> (64 - n) << (lo % 64)
		lo += n
	}
}

// markAll marks the heaps of a set with the same layout.
func (w *worker) markAll(s *Set) {
	for class := range w.modulus {
		for t := range w.marks[class] {
			// The kernel would read into the next block, which another pass is writing.
			words := (*[tileBits / 8]byte)(s.bits[s.origin(class)+(w.base+t*tileBits)/8:])
			for i := range tileWords {
				w.marks[class][t][i] |= binary.LittleEndian.Uint64(words[8*i:])
			}
		}
	}
}

// sweepFar marks the heaps of the block that have a far move to a cold heap.
func (w *worker) sweepFar() {
	for class := range w.modulus {
		w.sweep(w.far.links[class], w.marks[class], w.base)
	}
}

// finish finds the cold heaps of the block, whose earlier blocks must be finished.
func (w *worker) finish() {
	for t := 0; t < w.blockBits/tileBits && w.meter.Err() == nil; t++ {
		for class := range w.modulus {
			w.sweep(w.near.links[class], w.marks[class][t:t+1], w.base+t*tileBits)
		}
		w.finishTile(t)
	}
}

// sweep marks the heaps of a span, which starts at bit lo of its class, that
// have a move along one of the links to a heap already found cold.
func (w *worker) sweep(links []link, span []tile, lo int) {
	if len(links) == 0 {
		return
	}
	unmarked := countZeros(span)
	hi := lo + len(span)*tileBits
	windows := costWindow * len(span)
	// The fullest source goes first: it may leave nothing for the others to do.
	fullest := 0
	for i := range links {
		if w.census.count[links[i].source] > w.census.count[links[fullest].source] {
			fullest = i
		}
	}
	for i := range links {
		k := &links[(fullest+i)%len(links)]
		if unmarked == 0 || w.census.count[k.source] == 0 {
			continue
		}
		reach := hi - w.census.first[k.source]
		if w.push(k, span, lo, reach, min(windows, costProbe*unmarked)) {
			continue
		}
		at := w.cold.origin(k.source) + lo/8
		for shift, backs := range &k.backs {
			if n := len(backs); n > 0 && backs[n-1] > reach/8+1 {
				n, _ = slices.BinarySearch(backs, reach/8+2)
				backs = backs[:n]
			}
			for len(backs) > 0 && unmarked > 0 {
				batch := backs[:min(len(backs), batchSize)]
				backs = backs[len(batch):]
				if costProbe*unmarked < windows {
					unmarked = pull(span, w.cold.bits, at, batch, shift)
				} else {
					for t := range span {
						orWindows(&span[t], w.cold.bits, at+t*tileBits/8, batch, shift)
					}
					if len(batch) >= batchSize/8 {
						unmarked = countZeros(span)
					}
				}
				if len(backs) > 0 && w.meter.Err() != nil {
					return
				}
			}
		}
	}
}

// push marks the span from a list of cold sources and reports true, unless that
// would cost more than rival for each move.
func (w *worker) push(k *link, span []tile, lo, reach, rival int) bool {
	sources := w.census.list[k.source]
	if len(sources) < w.census.count[k.source] {
		return false
	}
	size := len(span) * tileBits
	end, _ := slices.BinarySearch(k.steps, reach)
	steps := k.steps[:end]
	if end == 0 {
		return true
	}
	from, _ := slices.BinarySearch(sources, lo-steps[end-1])
	sources = sources[from:]
	hitsPerMove := float64(len(sources)) * float64(size) / float64(steps[end-1]+size)
	if costSource*float64(len(sources))/float64(end)+costProbe*hitsPerMove > float64(rival) {
		return false
	}
	// As the sources rise, the first step that reaches the span only falls.
	next := end
	for _, source := range sources {
		gap := lo - source
		for next >= 64 && steps[next-64] >= gap {
			next -= 64
		}
		for next > 0 && steps[next-1] >= gap {
			next--
		}
		for _, step := range steps[next:] {
			bit := uint(step - gap)
			if bit >= uint(size) {
				break
			}
			span[bit/tileBits][bit/64%tileWords] |= 1 << (bit % 64)
		}
	}
	return true
}

// pull does what [orWindows] does for each tile, one unmarked heap at a time,
// and returns how many stay unmarked.
func pull(span []tile, src []byte, at int, backs []int, shift int) (unmarked int) {
	for t := range span {
		for i := range &span[t] {
			for rest := ^span[t][i]; rest != 0; rest &= rest - 1 {
				bit := t*tileBits + 64*i + bits.TrailingZeros64(rest) + shift
				if anyBit(src, at+bit/8, backs, 1<<(bit%8)) {
					span[t][i] |= rest & -rest
				} else {
					unmarked++
				}
			}
		}
	}
	return unmarked
}

func anyBit(src []byte, at int, backs []int, mask byte) bool {
	for _, back := range backs {
		if src[at-back]&mask != 0 {
			return true
		}
	}
	return false
}

func countZeros(span []tile) (zeros int) {
	for t := range span {
		for _, word := range &span[t] {
			zeros += bits.OnesCount64(^word)
		}
	}
	return zeros
}

// finishTile runs the plain sieve on the unmarked heaps of one tile of each class.
func (w *worker) finishTile(t int) {
	var words [maxModulus]uint64
	dirty := false
	for i := range tileWords {
		var union uint64
		for class := range w.modulus {
			words[class] = ^w.marks[class][t][i]
			union |= words[class]
		}
		for ; union != 0; union &= union - 1 {
			bit := bits.TrailingZeros64(union)
			for classes := column(words[:w.modulus], bit); classes != 0; classes &= classes - 1 {
				class := bits.TrailingZeros(classes)
				if heap := (64*i+bit)*w.modulus + class; w.won[heap] == 0 {
					strike(w.won[heap:], w.amounts)
					w.record(class, w.base+t*tileBits+64*i+bit)
					dirty = true
				}
			}
		}
	}
	if dirty {
		clear(w.won)
	}
}

// record adds a cold heap to the set and the census.
func (w *worker) record(class, bit int) {
	w.cold.bits[w.cold.origin(class)+bit>>3] |= 1 << (bit & 7)
	c := &w.census
	if c.count[class] == 0 {
		c.first[class] = bit
	}
	// Past one bit in 1024, windows cost about what pushing does.
	if len(c.list[class]) == c.count[class] && c.count[class] <= w.blocks*(w.blockBits/1024) {
		c.list[class] = append(c.list[class], bit)
	} else {
		c.list[class] = nil
	}
	c.count[class]++
}

// strike sets won[a] for each of the increasing amounts that is in range.
func strike(won []byte, amounts []int) {
	// Loading ahead of the stores triples the speed where a load has to wait for
	// the addresses of earlier stores.
	for ; len(amounts) >= 8 && uint(amounts[7]) < uint(len(won)); amounts = amounts[8:] {
		a, b, c, d, e, f, g, h := amounts[0], amounts[1], amounts[2], amounts[3], amounts[4], amounts[5], amounts[6], amounts[7]
		won[a], won[b], won[c], won[d], won[e], won[f], won[g], won[h] = 1, 1, 1, 1, 1, 1, 1, 1
	}
	for _, a := range amounts {
		if uint(a) >= uint(len(won)) {
			return
		}
		won[a] = 1
	}
}
