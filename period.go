package cgt

import (
	"cmp"
	"context"
	"fmt"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/heap/period"
	"github.com/cgt/cgt/internal/job"
)

// A Period says that the Grundy values G of a game repeat: G(n+Length) = G(n) for
// every heap n from Preperiod on. Both numbers are the least for which that holds.
// [FindOutcomePeriod] and [Quotient.Period] say the same of outcomes and of elements.
type Period struct {
	Length    int
	Preperiod int
	Computed  int // how many heaps, from 0, were valued in the search for a proof
}

func periodOf(p period.Proof) Period { return Period{p.Length, p.Preperiod, p.Computed} }

// FindPeriod proves the period of a [Subtraction], [Bounded], [Octal], [Hexadecimal] or [Regular] game, alone
// or in [Heaps], from the values of heaps up to maxHeap; Bounded needs none. A subtraction game is periodic once a run as
// long as its largest move repeats. An octal game is, by the theorem of Guy and
// Smith, once its values repeat out to twice the preperiod and period, and a hexadecimal one at three times. The search
// stops within a sixteenth past the heap that completes the proof.
//
// Without a proof it returns [ErrNoPeriod], along with [ErrLimit] if memory ran out
// first, and Computed says how far it got, as it does when the context ends. Values that are proved to rise
// for ever are ErrNoPeriod too; see [FindArithmeticPeriod]. It
// returns [ErrInvalid] for a game that no theorem covers, and [ErrNoGrundy] in misère play.
func FindPeriod[S int | Piles](ctx context.Context, g Game[S], maxHeap int, opts ...Option) (Period, error) {
	return withoutSaltus(findArithmeticPeriod(ctx, g, maxHeap, opts))
}

func withoutSaltus(p ArithmeticPeriod, err error) (Period, error) {
	if p.Saltus > 0 {
		fault := fmt.Sprintf(": the values rise by %d every %d heaps", p.Saltus, p.Length)
		return Period{Computed: p.Computed}, job.New(ErrNoPeriod, fault, "use FindArithmeticPeriod")
	}
	return p.Period, err
}

// An ArithmeticPeriod says that G(n+Length) = G(n) + Saltus for every heap n from Preperiod on.
type ArithmeticPeriod struct {
	Period
	Saltus Nimber
}

// FindArithmeticPeriod is [FindPeriod] for values that may rise, as those of [Nim] and of an [AllBut] game always do, and those of a
// [Hexadecimal] code or one that repeats may. A pattern in a code's values is only a candidate, which is then checked for
// all heaps at once. That check is allowed time in proportion to the square of the heaps so far, so a proof with a long period or a
// large odd saltus may need many more heaps than show the pattern.
func FindArithmeticPeriod[S int | Piles](ctx context.Context, g Game[S], maxHeap int, opts ...Option) (ArithmeticPeriod, error) {
	return findArithmeticPeriod(ctx, g, maxHeap, opts)
}

//go:noinline
func findArithmeticPeriod(ctx context.Context, g heapGame, maxHeap int, opts []Option) (ArithmeticPeriod, error) {
	h, err := newHeapSolver(ctx, g, maxHeap, opts)
	err = cmp.Or(err, h.noGrundy)
	if err != nil {
		return ArithmeticPeriod{}, err
	}
	prover, ok := h.method.(periodProver)
	if !ok {
		return ArithmeticPeriod{}, period.ErrNoTheorem
	}
	defer h.checkpoint.Release()
	proof, err := prover.Period(maxHeap, h.checkpoint)
	return ArithmeticPeriod{periodOf(proof), Nimber(proof.Saltus)}, h.checkpoint.Close(err)
}

// FindOutcomePeriod is [FindPeriod] for the wins and losses of one heap, in normal or misère play. Their period can be far
// shorter than that of the values.
//
// For a [Subtraction] game it needs no values. It takes a few nanoseconds a heap, goes at most four times as far as the proof
// needs, and keeps 4 MiB or a few bits for each stone of the largest move, however long the period is. Any other game's comes from
// the period of its values, or in misère play, if its heaps split, from that of its [Quotient].
func FindOutcomePeriod[S int | Piles](ctx context.Context, g Game[S], maxHeap int, opts ...Option) (Period, error) {
	return findOutcomePeriod(ctx, g, maxHeap, opts)
}

//go:noinline
func findOutcomePeriod(ctx context.Context, g heapGame, maxHeap int, opts []Option) (Period, error) {
	h, err := newHeapSolver(ctx, g, maxHeap, opts)
	if err != nil {
		return Period{}, err
	}
	prover, ok := h.method.(outcomePeriodProver)
	if h.quotient != nil {
		prover, ok = h.quotient, true
	}
	if !ok {
		return Period{}, period.ErrNoTheorem
	}
	defer h.checkpoint.Release()
	proof, err := prover.OutcomePeriod(maxHeap, h.checkpoint)
	return periodOf(proof), h.checkpoint.Close(err)
}

// provedAtOnce is for a period that a formula gives. The checkpoint must still be this game's.
func provedAtOnce(r period.Repeat, checkpoint *file.Checkpoint) (period.Proof, error) {
	if err := period.Resume(checkpoint); err != nil {
		return period.Proof{}, err
	}
	return period.Proof{Repeat: r}, nil
}

// A periodProver is a method for one heap that has a periodicity theorem.
type periodProver interface {
	Period(maxHeap int, checkpoint *file.Checkpoint) (period.Proof, error)
	outcomePeriodProver
}

type outcomePeriodProver interface {
	OutcomePeriod(maxHeap int, checkpoint *file.Checkpoint) (period.Proof, error)
}
