package period

import (
	"errors"
	"fmt"
	"math"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/heap/nimbers"
	"github.com/cgt/cgt/internal/heap/sieve"
	"github.com/cgt/cgt/internal/job"
)

// A Table is a sequence that a job extends as its queries need.
type Table struct {
	Sequence
	job   *job.Job
	bytes int64 // that the sequence has reserved
}

// NewTable returns the table of an empty sequence.
func NewTable(j *job.Job, s Sequence) *Table { return &Table{Sequence: s, job: j} }

// reach computes values until the heap has one or a period is proved.
func (t *Table) reach(heap int) error {
	known, used, held := t.Len(), t.job.Used(), t.bytes
	err := t.Extend(t.job.Meter, heap)
	t.job.Solved += t.Len() - known
	t.bytes += t.job.Used() - used
	if err != nil {
		return job.Replacing(err, held)
	}
	return nil
}

// Value returns the value of a heap.
func (t *Table) Value(heap int) (job.Nimber, error) {
	if err := t.reach(heap); err != nil {
		return 0, err
	}
	if r := t.Period(); r.Saltus > 1 {
		if least, periods := r.Reduce(heap); uint64(periods) > (math.MaxUint64-t.At(least))/r.Saltus {
			return 0, job.Errorf(job.ErrOverflow, "the value of heap %d does not fit 64 bits", heap)
		}
	}
	return t.At(heap), nil
}

// ErrNoTheorem reports a game for which no repeat proves a period.
var ErrNoTheorem = job.Invalid("no theorem proves a period for this game").
	Advise("there is one for finite subtraction sets, all-but games, octal and hexadecimal codes, and Regular rules; a table of any game has an apparent period")

// A Proof is a least repeat, and the number of values that it took.
type Proof struct {
	Repeat
	Computed int
}

// Check returns the error of a search for a proof among the heaps up to last, which has ended with err.
func (p Proof) Check(last int, err error) error {
	switch {
	case errors.Is(err, job.ErrLimit):
		return job.Because(job.ErrNoPeriod, fmt.Sprintf(" in the first %d heaps", p.Computed), err)
	case err == nil && p.Length == 0:
		return job.New(job.ErrNoPeriod, fmt.Sprint(" in the heaps up to ", last), "a larger bound may find one")
	}
	return err
}

// Find looks for a proof among the heaps up to last. After an error, Computed says how
// far it got.
func (t *Table) Find(last int, checkpoint *file.Checkpoint) (Proof, error) {
	if err := Resume(checkpoint); err != nil {
		return Proof{}, err
	}
	err := t.reach(last)
	values := t.Sequence
	if values.Len()-1 > last { // a checkpoint has gone further
		values = values.prefix(last + 1)
	}
	if err == nil {
		err = values.Prove(t.job.Meter)
	}
	p := Proof{values.Period(), values.Len()}
	return p, p.Check(last, err)
}

// Each visits the heaps up to last and their values, until visit returns an error.
func (t *Table) Each(last int, visit func(heap int, v job.Nimber) error) error {
	_, err := t.Value(last)
	r, least, rise := t.Period(), 0, job.Nimber(0)
	for heap := 0; heap <= last && err == nil; heap++ {
		err = visit(heap, t.At(least)+rise)
		if heap%(1<<16) == 0 && err == nil {
			err = t.job.Poll(heap, last+1)
		}
		least++
		if least == r.Preperiod+r.Length {
			least, rise = r.Preperiod, rise+r.Saltus
		}
	}
	return err
}

// Resume is for a job whose whole state is a table, which the checkpoint has as a keeper's.
func Resume(checkpoint *file.Checkpoint) error {
	return checkpoint.Resume(file.ValueCheckpoint, new(nimbers.Prefix))
}

// ReadOut returns the values of the heaps up to last.
func (t *Table) ReadOut(last int, checkpoint *file.Checkpoint) (*nimbers.Array, error) {
	if err := Resume(checkpoint); err != nil {
		return nil, err
	}
	values, err := nimbers.New(t.job.Meter, last+1)
	if err != nil {
		return nil, err
	}
	return values, t.Each(last, func(heap int, v job.Nimber) error { return values.Set(t.job.Meter, heap, v) })
}

// Having returns those of the heaps up to last that have a value, as the losing ones. No heap is a draw.
func (t *Table) Having(value job.Nimber, last int, checkpoint *file.Checkpoint) (losing, drawn *sieve.Set, err error) {
	if err := Resume(checkpoint); err != nil {
		return nil, nil, err
	}
	losing, err = sieve.NewSet(t.job.Meter, last)
	if err != nil {
		return nil, nil, err
	}
	return losing, nil, t.Each(last, func(heap int, v job.Nimber) error {
		if v == value {
			losing.Add(heap)
		}
		return nil
	})
}
