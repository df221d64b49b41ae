package search

import (
	"cmp"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/nimbers"
	"github.com/cgt/cgt/internal/sieve"
)

// An OutcomeTabulator is a method for one heap that finds the outcomes of the heaps 0 to
// last more cheaply together. Drawn is nil if there is no draw.
type OutcomeTabulator interface {
	OutcomeTable(last int) (losing, drawn *sieve.Set, err error)
}

// A GrundyTabulator is the same for their values.
type GrundyTabulator interface {
	GrundyTable(last int) (*nimbers.Array, error)
}

// eachHeap visits the heaps in order, and reports them as the job's progress.
func eachHeap(j *job.Job, last int, visit func(heap int) error) error {
	for j.Heap, j.Heaps = 0, last+1; j.Heap < j.Heaps; j.Heap++ {
		if err := cmp.Or(visit(j.Heap), j.Step()); err != nil {
			return err
		}
	}
	return nil
}

// outcomeTable is a table while it is filled.
type outcomeTable struct{ losing, drawn *sieve.Set }

func (t *outcomeTable) at(heap int) job.Outcome {
	if t.drawn != nil && t.drawn.Has(heap) {
		return job.Draw
	}
	return job.WinIf(!t.losing.Has(heap))
}

func (t *outcomeTable) fill(j *job.Job, last int, outcome func(heap int) (job.Outcome, error)) (err error) {
	if t.losing, err = sieve.NewSet(j.Meter, last); err != nil {
		return err
	}
	return eachHeap(j, last, func(heap int) error {
		o, err := outcome(heap)
		if err == nil && o == job.Draw && t.drawn == nil {
			t.drawn, err = sieve.NewSet(j.Meter, last)
		}
		switch {
		case err != nil:
		case o == job.Loss:
			t.losing.Add(heap)
		case o == job.Draw:
			t.drawn.Add(heap)
		}
		return err
	})
}

// ReadOutcomes makes a table by asking for each heap.
func ReadOutcomes(j *job.Job, last int, outcome func(heap int) (job.Outcome, error)) (losing, drawn *sieve.Set, err error) {
	var t outcomeTable
	err = t.fill(j, last, outcome)
	return t.losing, t.drawn, err
}

func fillValues(j *job.Job, values *nimbers.Array, grundy func(heap int) (job.Nimber, error)) error {
	return eachHeap(j, values.Len()-1, func(heap int) error {
		v, err := grundy(heap)
		if err != nil {
			return err
		}
		return values.Set(j.Meter, heap, v)
	})
}

// ReadValues makes a table by asking for each heap.
func ReadValues(j *job.Job, last int, grundy func(heap int) (job.Nimber, error)) (*nimbers.Array, error) {
	values, err := nimbers.New(j.Meter, last+1)
	if err != nil {
		return nil, err
	}
	return values, fillValues(j, values, grundy)
}

// Ascending is the dynamic program for a game on one heap: in order from 0, the table is
// all the store that a heap needs if its moves lower it. Any other heap is searched.
type Ascending struct{ *Engine[int] }

var (
	_ OutcomeTabulator = Ascending{}
	_ GrundyTabulator  = Ascending{}
)

// OutcomeTable implements [OutcomeTabulator].
func (a Ascending) OutcomeTable(last int) (losing, drawn *sieve.Set, err error) {
	var t outcomeTable
	var options outcomeSet
	yield := func(to int) bool {
		o := undecided
		if uint(to) < uint(a.job.Heap) && a.job.Tick() == nil {
			o = t.at(to)
		}
		options.add(o)
		return o == job.Win || o == job.Draw
	}
	err = t.fill(a.job, last, func(heap int) (job.Outcome, error) {
		if o, err := a.Verdict(heap); o != job.Unknown || err != nil {
			return o, err
		}
		options = 0
		a.Moves(heap, yield)
		if o := options.best(a.Stuck); o != undecided {
			return o, nil
		}
		return a.Outcome(heap)
	})
	return t.losing, t.drawn, err
}

// GrundyTable implements [GrundyTabulator].
func (a Ascending) GrundyTable(last int) (*nimbers.Array, error) {
	values, err := nimbers.New(a.job.Meter, last+1)
	if err != nil {
		return nil, err
	}
	var seen []uint64 // as long as the largest value needs
	var lowers bool
	yield := func(to int) bool {
		if uint(to) >= uint(a.job.Heap) || a.job.Tick() != nil {
			lowers = false
			return false
		}
		v := values.At(to)
		seen[v/64] |= 1 << (v % 64)
		return true
	}
	return values, fillValues(a.job, values, func(heap int) (v job.Nimber, err error) {
		clear(seen)
		lowers = true
		if a.Moves(heap, yield); lowers {
			v = Mex(seen)
		} else {
			v, err = a.Grundy(heap)
		}
		for err == nil && int(v/64) >= len(seen) {
			err = job.Append(a.job.Meter, &seen, 0)
		}
		return v, err
	})
}
