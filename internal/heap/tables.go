package heap

import (
	"cmp"
	"fmt"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/heap/nimbers"
	"github.com/cgt/cgt/internal/heap/sieve"
	"github.com/cgt/cgt/internal/job"
)

// An OutcomeTabulator is a method for one heap that finds the outcomes of the heaps 0 to
// last more cheaply together. Drawn is nil if there is no draw. It resumes from the checkpoint, which may be nil.
type OutcomeTabulator interface {
	OutcomeTable(last int, checkpoint *file.Checkpoint) (losing, drawn *sieve.Set, err error)
}

// A GrundyTabulator is the same for their values.
type GrundyTabulator interface {
	GrundyTable(last int, checkpoint *file.Checkpoint) (*nimbers.Array, error)
}

// eachHeap visits the heaps that are not known yet, in order, and reports them as the job's progress.
func eachHeap(j *job.Job, known *int, last int, visit func(heap int) error) error {
	for j.Heap, j.Heaps = *known, last+1; j.Heap < j.Heaps; j.Heap++ {
		if err := cmp.Or(visit(j.Heap), j.Step()); err != nil {
			return err
		}
		*known++
		if err := j.Rest(); err != nil {
			return err
		}
	}
	return nil
}

// recheck solves again the heaps that came from a file with no digest of the rules.
func recheck(j *job.Job, checkpoint *file.Checkpoint, known int, agrees func(heap int) (bool, error)) error {
	return checkpoint.Prove(func() error {
		return eachHeap(j, new(0), known-1, func(heap int) error {
			if ok, err := agrees(heap); ok || err != nil {
				return err
			}
			return file.OtherRules(fmt.Sprintf("heap %d has another result now, so the rules", heap))
		})
	})
}

func fillOutcomes(j *job.Job, t *sieve.Outcomes, last int, checkpoint *file.Checkpoint, outcome func(heap int) (job.Outcome, error)) (err error) {
	t.Losing, err = sieve.NewSet(j.Meter, last)
	if err != nil {
		return err
	}
	if err := checkpoint.Resume(file.OutcomeCheckpoint, t); err != nil {
		return err
	}
	err = recheck(j, checkpoint, min(t.Known, last+1), func(heap int) (bool, error) {
		o, err := outcome(heap)
		return o == t.At(heap), err
	})
	if err != nil {
		return err
	}
	return eachHeap(j, &t.Known, last, func(heap int) error {
		o, err := outcome(heap)
		if err != nil {
			return err
		}
		return t.Set(j.Meter, heap, o)
	})
}

// ReadOutcomes makes a table by asking for each heap.
func ReadOutcomes(j *job.Job, last int, checkpoint *file.Checkpoint, outcome func(heap int) (job.Outcome, error)) (losing, drawn *sieve.Set, err error) {
	var t sieve.Outcomes
	err = fillOutcomes(j, &t, last, checkpoint, outcome)
	return t.Losing, t.Drawn, err
}

func startValues(j *job.Job, last int, checkpoint *file.Checkpoint) (*nimbers.Prefix, error) {
	values, err := nimbers.New(j.Meter, last+1)
	if err != nil {
		return nil, err
	}
	t := &nimbers.Prefix{Values: values}
	return t, checkpoint.Resume(file.ValueCheckpoint, t)
}

func fillValues(j *job.Job, t *nimbers.Prefix, checkpoint *file.Checkpoint, grundy func(heap int) (job.Nimber, error)) (*nimbers.Array, error) {
	err := recheck(j, checkpoint, t.Known, func(heap int) (bool, error) {
		v, err := grundy(heap)
		return v == t.Values.At(heap), err
	})
	if err != nil {
		return nil, err
	}
	return t.Values, eachHeap(j, &t.Known, t.Values.Len()-1, func(heap int) error {
		v, err := grundy(heap)
		if err != nil {
			return err
		}
		return t.Values.Set(j.Meter, heap, v)
	})
}

// ReadValues makes a table by asking for each heap.
func ReadValues(j *job.Job, last int, checkpoint *file.Checkpoint, grundy func(heap int) (job.Nimber, error)) (*nimbers.Array, error) {
	t, err := startValues(j, last, checkpoint)
	if err != nil {
		return nil, err
	}
	return fillValues(j, t, checkpoint, grundy)
}
