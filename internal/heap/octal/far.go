package octal

import (
	"github.com/cgt/cgt/internal/heap/sorted"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parallel"
)

const (
	// runLength is the heaps of one round of the crew. The parts below two runs are left to one core,
	// and rare heaps are densest there.
	runLength = 256
	// leastFar is the fewest splits of a heap for which a run takes longer than handing it out.
	leastFar = 128
)

// farMarks shares out the splits whose rare part is so large that the partner is known a run ahead.
// Helpers mark the next run while the caller finishes this one.
type farMarks struct {
	crew      *parallel.Crew
	rows      []*rows // by worker
	words     int     // in a set of values
	now, next run
	round     *parallel.Round // for next
}

// A run has the values that some rare parts give to each of its heaps.
type run struct {
	first  int // heap
	lo, hi int // the places of the parts among the rare heaps
	sets   []uint64
}

// plan takes as many helpers as are worth it and fit.
func (f *farMarks) plan(m *job.Meter, rare *space, bound int) error {
	f.words, f.now.first, f.next.first = setWords(bound), -runLength, -runLength
	workers := 1
	if len(rare.heaps)-len(sorted.Below(rare.heaps, 2*runLength)) >= leastFar {
		workers = min(m.Cores(), runLength/lanes)
	}
	for workers > 1 && len(f.rows) < workers && m.Fits(8*job.SizeOf[rows](1)) == nil {
		if err := m.Reserve(job.SizeOf[rows](1)); err != nil {
			return err
		}
		f.rows = append(f.rows, new(rows))
	}
	f.crew = parallel.NewCrew(max(min(workers, len(f.rows)), 1))
	if f.crew.Size() == 1 {
		f.now.lo, f.now.hi = 0, 0
		return nil
	}
	if err := refill(m, &f.now.sets, runLength*f.words); err != nil {
		return err
	}
	return refill(m, &f.next.sets, runLength*f.words)
}

// advance takes up the run of the heap that follows values, and starts on the next if that is below end.
// After a cancellation the marks are incomplete.
func (f *farMarks) advance(m *job.Meter, values []uint16, end int, rare *space, takes []int) {
	first := len(values) &^ (runLength - 1)
	if f.crew.Size() == 1 {
		f.now.first = first
		return
	}
	if f.next.first != first {
		f.start(m, first, values, rare, takes[0])
	}
	f.round.Finish()
	f.now, f.next, f.round = f.next, f.now, nil
	if first+runLength < end {
		f.start(m, first+runLength, values, rare, takes[0])
	}
}

// stop drops the run that helpers are working on.
func (f *farMarks) stop() {
	if f.round != nil {
		f.round.Abandon()
		f.round, f.next.first = nil, -runLength
	}
}

func (f *farMarks) start(m *job.Meter, first int, values []uint16, rare *space, take int) {
	r := &f.next
	r.first = first
	r.hi = len(sorted.Below(rare.heaps, first-take))
	r.lo = len(sorted.Below(rare.heaps[:r.hi], 2*runLength))
	parts, partValues, sets, words := rare.heaps[r.lo:r.hi], rare.values[r.lo:r.hi], r.sets, f.words
	f.round = f.crew.Start(runLength/lanes, func(worker, task int) {
		rows := f.rows[worker]
		rows.clear(words)
		if m.Err() == nil {
			rows.mark(values, first+task*lanes-take, parts, partValues)
		}
		for lane := range lanes {
			rows.read(sets[(task*lanes+lane)*words:][:words], lane)
		}
	})
}
