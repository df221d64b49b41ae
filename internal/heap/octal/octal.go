// Package octal computes the Grundy values of games that take from a heap and
// may split what is left.
//
// It uses Berlekamp's sparse spaces, from Winning Ways. A parity mask, found from
// the values so far, calls each heap rare or common, such that two common heaps
// always add up to a rare value. The splits with a rare part thus give every
// common value that a heap can reach. Each smaller rare value still needs one
// witness among the other splits. Those are found for many heaps at once in
// bitsets, and failing that by a vector scan, which also proves absence. The
// mask only steers the work: every mask gives the same values.
package octal

import (
	"math"
	"math/bits"

	"github.com/cgt/cgt/internal/heap/period"
	"github.com/cgt/cgt/internal/heap/takebreak"
	"github.com/cgt/cgt/internal/job"
)

// MaxValue is the largest Grundy value that fits. Known games stay far below it.
const MaxValue = math.MaxUint16 / 2

// Grundy returns the values of a rule.
func Grundy(rule takebreak.Code) period.Sequence {
	g := &generator{Code: rule, bound: 8}
	for take, digit := range rule.Digits {
		if digit&takebreak.LeaveOne != 0 {
			g.shrinks = append(g.shrinks, take)
		}
		if digit&takebreak.LeaveTwo != 0 {
			g.splits = append(g.splits, take)
		}
	}
	return period.New[uint16](g)
}

type generator struct {
	takebreak.Code
	shrinks, splits []int // the takes that leave one heap, and two
	bound           int   // a power of two above every value, and so every XOR
	next            int   // the heap that the state below is ready for
	nextPlan        int
	space           space
	witnesses       witnesses
	far             farMarks
	marks           marks
	doubts          []uint64 // the values that the 64 heaps in hand do not all have a witness for
}

func (*generator) Most() int { return MaxValue }

// Stride lets helpers work ahead, unless so many heaps would keep progress waiting.
func (g *generator) Stride(from int) int {
	const mostSplits = 100_000
	if from < tileLength || len(g.space.heaps) > mostSplits {
		return runLength
	}
	return tileLength
}

func (g *generator) Fill(m *job.Meter, values []uint16, from int) error {
	defer g.far.stop()
	for heap := from; heap < len(values); heap++ {
		isStale := heap >= g.nextPlan || heap != g.next
		g.next = -1
		if isStale {
			g.nextPlan = heap + heap/2 + 16
			if err := g.plan(m, values[:heap]); err != nil {
				return err
			}
		}
		if isStale || heap%64 == 0 {
			if err := g.advance(m, values[:heap], len(values)); err != nil {
				return err
			}
		}
		v := g.mex(values[:heap])
		if v > MaxValue {
			return job.Errorf(job.ErrOverflow, "near heap %d a Grundy value exceeds %d", from, MaxValue)
		}
		values[heap] = uint16(v)
		if v >= g.bound {
			g.bound, g.nextPlan = 2*g.bound, 0
		}
		if err := g.space.record(m, heap, uint16(v)); err != nil {
			return err
		}
		g.next = heap + 1
	}
	return nil
}

// plan fits the mask and the witnesses to the values so far.
func (g *generator) plan(m *job.Meter, values []uint16) error {
	g.far.stop()
	counts := make([][2]int, g.bound)
	for heap, v := range values {
		// Values from a file have not been through Fill.
		for ; int(v) >= g.bound; g.bound *= 2 {
			counts = append(counts, make([][2]int, g.bound)...)
		}
		counts[v][heap&1]++
		if heap&(1<<22-1) == 0 && m.Err() != nil {
			return m.Err()
		}
	}
	if err := g.space.plan(m, values, counts, g.splits); err != nil {
		return err
	}
	if err := g.marks.plan(m, values, g.nextPlan, &g.space, g.splits, g.bound); err != nil {
		return err
	}
	if err := g.witnesses.plan(m, values, counts, g.Code, g.splits); err != nil {
		return err
	}
	g.doubts = make([]uint64, setWords(g.bound))
	return g.far.plan(m, &g.space, g.bound)
}

// advance gets ready for the heaps from the end of values to the next multiple of 64. Those below end will follow.
func (g *generator) advance(m *job.Meter, values []uint16, end int) error {
	heap := len(values)
	if heap >= g.witnesses.first+tileLength {
		g.witnesses.advance(m, g.far.crew, values, &g.space)
	}
	if heap >= g.far.now.first+runLength {
		g.far.advance(m, values, end, &g.space, g.splits)
	}
	g.witnesses.listDoubts(g.doubts, heap)
	return m.Err()
}

// mex returns the value of the heap that follows values.
func (g *generator) mex(values []uint16) int {
	heap := len(values)
	reached := g.marks.splits(values, &g.space, &g.far.now)
	if g.Unequal && !g.space.common(heap, 0) {
		reached[0] &^= 1 // equal parts may have marked it; it is rare, so a witness or a scan decides
	}
	if heap < len(g.Digits) && g.Digits[heap]&takebreak.LeaveNone != 0 {
		add(reached, 0)
	}
	for _, take := range g.shrinks {
		if take < heap {
			add(reached, values[heap-take])
		}
	}
	for i, commons := range g.space.commons[heap&1] {
		for missing := (commons | g.doubts[i]) &^ reached[i]; missing != 0; missing &= missing - 1 {
			bit := bits.TrailingZeros64(missing)
			v := 64*i + bit
			if v >= g.bound || commons>>bit&1 != 0 || !g.witnesses.has(heap, v) && !g.scan(values, uint16(v)) {
				return v
			}
		}
	}
	return g.bound
}

// scan reports whether any split of the heap that follows values has value v.
func (g *generator) scan(values []uint16, v uint16) bool {
	for i, take := range g.splits {
		rest := len(values) - take
		pairs := rest / 2 // as Code.Splits gives, whose copy of the code would take longer than most scans
		if g.Unequal {
			pairs = (rest - 1) / 2
		}
		if pairs > 0 && hasPair(values[1:1+pairs], values[rest-pairs:rest], v) {
			if i == 0 {
				add(g.marks.of(rest), v) // for the heaps that leave as many by another take
			}
			return true
		}
	}
	return false
}
