package cgt

import (
	"context"
	"fmt"

	"github.com/cgt/cgt/internal/heap/period"
	"github.com/cgt/cgt/internal/job"
)

// A Conjecture is a period that a table shows, and that nothing proves: G(n+Length) = G(n) + Saltus for each n past
// LastException, as far as the table goes. Such patterns do fail later. [FindPeriod] proves one where a theorem can.
type Conjecture struct {
	Length        int
	Saltus        Nimber
	LastException int // the largest n for which it fails, or -1
	HoldsTo       int // the last heap of the table
}

// String says all that in a sentence which starts with "unproved".
func (c Conjecture) String() string {
	text := fmt.Sprint("unproved: period ", c.Length)
	if c.Saltus > 0 {
		text += fmt.Sprint(" with saltus ", c.Saltus)
	}
	if c.LastException < 0 {
		return fmt.Sprintf("%s to heap %d, with no exception", text, c.HoldsTo)
	}
	return fmt.Sprintf("%s to heap %d, with the last exception at %d", text, c.HoldsTo, c.LastException)
}

// ApparentPeriod returns the shortest period, with or without a saltus, that holds for at least the later half of the table and
// shows twice there. It takes linear time and no memory. It returns [ErrNoPeriod] if there is none, or the context's error.
func (t *GrundyTable) ApparentPeriod(ctx context.Context) (Conjecture, error) {
	return conjectureOf(ctx, t.Len(), t.values.At)
}

// ApparentPeriod is [GrundyTable.ApparentPeriod] for the outcomes, which have no saltus.
func (t *OutcomeTable) ApparentPeriod(ctx context.Context) (Conjecture, error) {
	c, err := conjectureOf(ctx, t.Len(), func(heap int) uint64 { return uint64(t.At(heap)) })
	if c.Saltus > 0 { // as a loss, a draw and a win in a row would have
		return Conjecture{}, errNoApparentPeriod(t.Len())
	}
	return c, err
}

func conjectureOf(ctx context.Context, heaps int, at func(heap int) uint64) (Conjecture, error) {
	if err := ctx.Err(); err != nil {
		return Conjecture{}, err
	}
	r, err := period.Apparent(ctx, heaps, at)
	switch {
	case err != nil:
		return Conjecture{}, err
	case r.Length == 0:
		return Conjecture{}, errNoApparentPeriod(heaps)
	}
	return Conjecture{r.Length, Nimber(r.Saltus), r.Preperiod - 1, heaps - 1}, nil
}

func errNoApparentPeriod(heaps int) error {
	return job.New(ErrNoPeriod, fmt.Sprintf(", nor does one appear in the heaps up to %d", heaps-1), "a larger table may show one")
}
