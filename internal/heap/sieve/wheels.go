package sieve

import "github.com/cgt/cgt/internal/heap/sorted"

// wheels finish a few rows in order, by the plain sieve. Each pair of classes is left to the one with
// fewer heaps at stake: an open heap probes its options in much fuller classes, and a cold one
// strikes the heaps above it in the rest. A class's wheel lists the moves that are left to it.
type wheels struct {
	*sieve
	marks  *marks    // of the block in hand
	near   []group   // the moves within the rows
	live   []int     // the classes with open heaps
	seen   []float64 // by class: the open heaps of the last leaves
	leaves int       // how many those are
	isNew  bool      // no pairs have been shared out yet
	open   []float64 // by class: the share of its heaps that were open
	likely []float64 // by class: the share that should be cold
	wheel  []wheel   // by class
	room   []int     // for all of them
	band   band
}

// A wheel has offsets from a heap's row.
type wheel struct {
	probes  []int // to bits of the set
	strikes []int // to bits of the marks
	isMade  bool
}

func newWheels(s *sieve) wheels {
	w := wheels{
		sieve: s, isNew: true, seen: make([]float64, s.modulus), open: make([]float64, s.modulus), likely: make([]float64, s.modulus),
		wheel: make([]wheel, s.modulus), room: make([]int, 0, s.spokes), band: newBand(s.modulus),
	}
	for _, g := range s.groups {
		g.steps = sorted.Below(g.steps, s.leafRows)
		if len(g.steps) > 0 {
			w.near = append(w.near, g)
		}
	}
	return w
}

// finish records the cold heaps of the rows lo to hi-1, in which those with a move to a cold
// heap below lo are marked.
func (w *wheels) finish(marks *marks, rows span) error {
	// A sweep that was cancelled leaves too many heaps open.
	if err := w.meter.Err(); err != nil {
		return err
	}
	lo, hi := rows.lo, rows.hi
	w.marks = marks
	w.live = w.live[:0]
	for class := range w.modulus {
		open := countOpen(w.marks.of(class, lo, hi), w.leafRows/tileBits)
		w.seen[class] += open
		if open > 0 {
			w.live = append(w.live, class)
		}
	}
	w.leaves++
	if len(w.live) == 1 {
		w.finishAlone(w.live[0], rows)
		return nil
	}
	// A thin class uses its wheel a few times in a leaf, so wheels are kept while the census is much the same.
	if w.census.first < 0 || 4*w.leaves*w.leafRows >= lo-w.census.first || w.isNew {
		w.renew(lo)
	}
	for row := lo; row < hi; row += 64 {
		if row%tileBits == 0 && w.meter.Err() != nil {
			return w.meter.Err()
		}
		w.finishBand(row)
	}
	return nil
}

// finishAlone does the rows of a class when no other has an open heap. It takes 64 at once, for dense sets.
func (w *wheels) finishAlone(class int, rows span) {
	var steps []int
	if len(w.near) > 0 && w.near[0].residue == 0 {
		steps = w.near[0].steps
	}
	var short uint64
	for _, step := range sorted.Below(steps, 64) {
		short |= 1 << step
	}
	words := w.marks.of(class, rows.lo, rows.hi+w.leafRows+64)
	for i := range (rows.hi - rows.lo) / 64 {
		var found uint64
		for open := ^words[i]; open != 0; {
			least := open & -open
			found |= least
			open &^= least * (short | 1)
		}
		if found == 0 {
			continue
		}
		w.cold.addWord(class, rows.lo+64*i, found)
		w.census.addWord(class, rows.lo+64*i, found)
		for _, step := range steps {
			pair := (*[2]uint64)(words[i+int(uint(step)/64):])
			pair[0] |= found << (uint(step) % 64)
			pair[1] |= found >> 1 >> (^uint(step) % 64)
		}
	}
}

// finishBand does 64 rows of all the live classes.
func (w *wheels) finishBand(row int) {
	words, stride := w.marks.words[(row-w.marks.lo)/64:], w.marks.stride
	for i, class := range w.live {
		w.band.add(i, ^words[class*stride])
	}
	for bit, i := range w.band.drain {
		if class := w.live[i]; words[class*stride]>>bit&1 == 0 {
			w.try(class, row+bit)
		}
	}
}

// renew shares out the pairs of classes again, from the leaves since it last did.
func (w *wheels) renew(end int) {
	for class, seen := range w.seen {
		w.open[class] = seen / float64(w.leaves*w.leafRows)
		w.likely[class] = min(w.open[class], w.census.density(class, end))
	}
	clear(w.seen)
	w.leaves, w.isNew = 0, false
	w.forget()
}

func (w *wheels) forget() {
	clear(w.wheel)
	w.room = w.room[:0]
}

// try records an open heap unless it has a cold option.
func (w *wheels) try(class, row int) {
	wheel := &w.wheel[class]
	if !wheel.isMade {
		w.make(class)
	}
	if anyBit(w.cold.bits[w.cold.origin(0)+row>>3-w.cold.margin:], row&7+8*w.cold.margin, wheel.probes) {
		return
	}
	w.record(class, row)
	setBits(w.marks.words, row-w.marks.lo, wheel.strikes)
}

// probes reports whether the moves between two classes are left to the heaps that they lead from.
func (w *wheels) probes(from, to int) bool { return w.open[from] < w.likely[to] }

func (w *wheels) make(class int) {
	if cap(w.room)-len(w.room) < 2*w.nearMoves {
		w.forget()
	}
	start := len(w.room)
	for i := range w.near {
		to, back := class-w.near[i].residue, 0
		if to < 0 {
			to, back = to+w.modulus, 1
		}
		if w.probes(class, to) {
			w.add(w.near[i].steps, -1, 8*to*w.cold.stride-back)
		}
	}
	middle := len(w.room)
	for i := range w.near {
		from, ahead := class+w.near[i].residue, 0
		if from >= w.modulus {
			from, ahead = from-w.modulus, 1
		}
		if !w.probes(from, class) {
			w.add(w.near[i].steps, 1, 64*from*w.marks.stride+ahead)
		}
	}
	w.wheel[class] = wheel{w.room[start:middle], w.room[middle:], true}
}

// add appends offsets for the steps, in a direction from a start.
func (w *wheels) add(steps []int, direction, start int) {
	offsets := w.room[len(w.room) : len(w.room)+len(steps)]
	for i, step := range steps {
		offsets[i] = start + direction*step
	}
	w.room = w.room[:len(w.room)+len(steps)]
}

func anyBit(src []byte, at int, offsets []int) bool {
	for _, offset := range offsets {
		if bit := uint(at + offset); uint32(src[bit/8])&(1<<(bit%8)) != 0 {
			return true
		}
	}
	return false
}
