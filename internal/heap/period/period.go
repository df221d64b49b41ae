// Package period computes the values of a heap game in order, until a repeat
// among them proves that they are periodic.
package period

import (
	"errors"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/job"
)

// A Value holds the Grundy value of a heap.
type Value interface{ uint8 | uint16 | uint32 }

// A Source is a game's recurrence and its periodicity theorem.
type Source[V Value] interface {
	// Fill computes values[from:] from the earlier ones. After an error it may be
	// asked for the same heaps again.
	Fill(m *job.Meter, values []V, from int) error
	// Stride returns a power of two, at least [MinStride]: how many heaps to fill between two polls, from one on.
	Stride(from int) int
	Theorem() Theorem
	// Most returns a number that no value passes.
	Most() int
}

// A Confirmer is a source whose theorem only finds candidates.
type Confirmer[V Value] interface {
	// Confirm reports whether it can prove a repeat, with work in proportion to that of the values.
	Confirm(m *job.Meter, values []V, r Repeat) (bool, error)
}

// A Sequence is the values of heaps 0, 1, 2 and so on.
type Sequence interface {
	// Extend computes values until the heap has one or a period is proved.
	Extend(m *job.Meter, heap int) error
	// Prove looks for a proof among the values computed so far.
	Prove(m *job.Meter) error
	// At returns the value of a heap that Extend has covered.
	At(heap int) uint64
	// Len returns the number of values computed.
	Len() int
	// Period returns the least repeat, or none before a proof.
	Period() Repeat
	Theorem() Theorem
	// Save and Load are those of a [file.Keeper].
	Save(w *file.Writer) error
	Load(r *file.Reader) (file.Kept, error)

	adopt(m *job.Meter, kept file.Kept)
	// prefix returns the first n values, without a proof.
	prefix(n int) Sequence
}

// New returns the sequence of a source.
func New[V Value](source Source[V]) Sequence {
	return &sequence[V]{source: source, nextProof: max(source.Theorem().Least(), 16)}
}

type sequence[V Value] struct {
	source    Source[V]
	values    []V
	nextProof int
	period    Repeat
	loan      job.Loan // of the values
}

// MinStride keeps cancellation prompt where one heap takes a millisecond. Proofs are tried at its multiples.
const MinStride = 64

func (s *sequence[V]) Len() int         { return len(s.values) }
func (s *sequence[V]) Period() Repeat   { return s.period }
func (s *sequence[V]) Theorem() Theorem { return s.source.Theorem() }
func (s *sequence[V]) isProved() bool   { return s.period.Length > 0 }

func (s *sequence[V]) At(heap int) uint64 {
	if heap < len(s.values) {
		return uint64(s.values[heap])
	}
	least, periods := s.period.Reduce(heap)
	return uint64(s.values[least]) + uint64(periods)*s.period.Saltus
}

func (s *sequence[V]) Extend(m *job.Meter, heap int) error {
	if s.isProved() || heap < len(s.values) {
		return nil
	}
	if err := m.MaySearch(); err != nil {
		return err
	}
	if err := job.Own(m, &s.values, &s.loan); err != nil {
		return err
	}
	if err := m.Fits(job.SizeOf[V](min(heap, s.source.Theorem().Least()) - cap(s.values))); err != nil {
		return err
	}
	// Without a proof the work ends at the heap, or else at the memory limit.
	total, room := heap+1, 0
	if m.Fits(job.SizeOf[V](heap-cap(s.values))) != nil {
		total, room = 0, cap(s.values)+int(float64(m.Limit()-m.Used())/job.SizeOf[V](1))
	}
	for !s.isProved() && len(s.values) <= heap {
		from := len(s.values)
		to := min(from|(s.source.Stride(from)-1), max(from, s.nextProof-1)|(MinStride-1), heap) + 1
		err := job.Grow(m, &s.values, max(to, min(total, s.source.Theorem().Least())))
		if errors.Is(err, job.ErrLimit) {
			if err := s.Prove(m); err != nil || s.isProved() {
				return err
			}
		}
		if err != nil {
			return err
		}
		if err := s.source.Fill(m, s.values[:to], from); err != nil {
			return err
		}
		s.values = s.values[:to]
		if to >= s.nextProof {
			if err := s.Prove(m); err != nil {
				return err
			}
		}
		if err := m.Poll(to, max(total, room, to)); err != nil {
			return err
		}
	}
	return nil
}

func (s *sequence[V]) Prove(m *job.Meter) error {
	// Trying once in each sixteenth of growth overshoots the proof by little and
	// costs about 20 ns a heap.
	s.nextProof = max(s.nextProof, len(s.values)+len(s.values)/16)
	if s.isProved() {
		return nil
	}
	r, err := FindRepeat(m, s.values, s.source.Theorem())
	holds := r.Length > 0
	if c, ok := s.source.(Confirmer[V]); ok && holds && err == nil {
		holds, err = c.Confirm(m, s.values, r)
	}
	if holds && err == nil {
		s.period = r
	}
	return err
}
