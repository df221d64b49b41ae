package cgt

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"iter"
	"maps"
	"strconv"

	"github.com/cgt/cgt/internal/heap"
	"github.com/cgt/cgt/internal/heap/nimbers"
	"github.com/cgt/cgt/internal/heap/sieve"
	"github.com/cgt/cgt/internal/job"
)

// An OutcomeTable holds the outcomes of the heaps 0 to n, in a bit each, or two if
// any is a draw. It never changes, so it is safe for concurrent use.
type OutcomeTable struct {
	losing *sieve.Set
	drawn  *sieve.Set // nil if there is no draw
}

// NewOutcomeTable solves the heaps 0 to n of a game. For a game on [Piles], heap h
// is PilesOf(h). Subtraction games are sieved on all cores. For any other game a heap
// costs what it does in a [Solver], and a game on ints whose moves only lower the
// heap needs no memory but the table, and uses [WithWorkers] where moves are many. One whose moves
// stay within 0 to n, such as a graph with cycles, costs what [Solver.SolveAll] does.
//
// It returns [ErrInvalid] for bad rules or n < 0, [ErrLimit], at once if the table
// itself cannot fit, or the context's error.
func NewOutcomeTable[S int | Piles](ctx context.Context, g Game[S], n int, opts ...Option) (*OutcomeTable, error) {
	return newOutcomeTable(ctx, g, n, opts)
}

//go:noinline
func newOutcomeTable(ctx context.Context, g heapGame, n int, opts []Option) (*OutcomeTable, error) {
	h, err := newHeapSolver(ctx, g, n, opts)
	if err != nil {
		return nil, err
	}
	if err := sieve.CheckSize(h.job.Meter, n, sieve.ColdBytesEach); err != nil {
		return nil, err
	}
	if err := h.spotCheck(n); err != nil {
		return nil, err
	}
	defer h.checkpoint.Release()
	t := new(OutcomeTable)
	if m, ok := h.method.(heap.OutcomeTabulator); ok {
		t.losing, t.drawn, err = m.OutcomeTable(n, h.checkpoint)
	} else {
		t.losing, t.drawn, err = heap.ReadOutcomes(h.job, n, h.checkpoint, h.outcome)
	}
	return finished(t, err), h.checkpoint.Close(err)
}

// Len returns the number of heaps, n+1, in constant time.
func (t *OutcomeTable) Len() int { return t.losing.Len() }

// At returns the outcome of a heap, in constant time. Like a slice, it panics if
// the heap is out of range.
func (t *OutcomeTable) At(heap int) Outcome {
	checkIndex(heap, t.Len())
	if t.drawn != nil && t.drawn.Has(heap) {
		return Draw
	}
	return Outcome(job.WinIf(!t.losing.Has(heap)))
}

// All yields each heap and its outcome, in order.
func (t *OutcomeTable) All() iter.Seq2[int, Outcome] { return entries(t.Len(), t.At) }

// Losing yields the losing heaps in order. It skips the others 64 at a time.
func (t *OutcomeTable) Losing() iter.Seq[int] { return t.losing.All() }

// Counts returns how many heaps have each outcome that occurs. It counts 64 at a time.
func (t *OutcomeTable) Counts() map[Outcome]int {
	losing, drawn := t.losing.Count(), t.drawn.Count()
	counts := map[Outcome]int{Loss: losing, Draw: drawn, Win: t.Len() - losing - drawn}
	maps.DeleteFunc(counts, func(_ Outcome, count int) bool { return count == 0 })
	return counts
}

// WriteBFile writes the losing heaps as an OEIS b-file: lines of an index, from 0,
// and a heap. It returns the writer's error.
func (t *OutcomeTable) WriteBFile(w io.Writer) error { return writeBFile(w, t.Losing()) }

// A GrundyTable holds the Grundy values of the heaps 0 to n, each in as many bytes
// as the largest needs. It never changes, so it is safe for concurrent use.
type GrundyTable struct {
	values *nimbers.Array
}

// NewGrundyTable values the heaps 0 to n of a game. It has the costs and errors of
// [NewOutcomeTable], though a subtraction game takes far longer than its sieve, and the errors of [Solver.Grundy].
func NewGrundyTable[S int | Piles](ctx context.Context, g Game[S], n int, opts ...Option) (*GrundyTable, error) {
	return newGrundyTable(ctx, g, n, opts)
}

//go:noinline
func newGrundyTable(ctx context.Context, g heapGame, n int, opts []Option) (*GrundyTable, error) {
	h, err := newHeapSolver(ctx, g, n, opts)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(h.noGrundy, sieve.CheckSize(h.job.Meter, n, 1)); err != nil {
		return nil, err
	}
	if err := h.spotCheck(n); err != nil {
		return nil, err
	}
	defer h.checkpoint.Release()
	t := new(GrundyTable)
	if m, ok := h.method.(heap.GrundyTabulator); ok {
		t.values, err = m.GrundyTable(n, h.checkpoint)
	} else {
		t.values, err = heap.ReadValues(h.job, n, h.checkpoint, h.method.Grundy)
	}
	return finished(t, err), h.checkpoint.Close(err)
}

// Len returns the number of heaps, n+1, in constant time.
func (t *GrundyTable) Len() int { return t.values.Len() }

// At returns the value of a heap, in constant time. Like a slice, it panics if the
// heap is out of range.
func (t *GrundyTable) At(heap int) Nimber {
	checkIndex(heap, t.Len())
	return Nimber(t.values.At(heap))
}

// All yields each heap and its value, in order.
func (t *GrundyTable) All() iter.Seq2[int, Nimber] { return entries(t.Len(), t.At) }

// Losing yields the heaps of value 0 in order, in time linear in the table.
func (t *GrundyTable) Losing() iter.Seq[int] {
	return func(yield func(int) bool) {
		for heap, v := range t.All() {
			if v == 0 && !yield(heap) {
				return
			}
		}
	}
}

// Counts returns how many heaps have each value that occurs, in linear time.
func (t *GrundyTable) Counts() map[Nimber]int {
	var small [1024]int // most games have no other values, and a map is slow
	counts := map[Nimber]int{}
	for _, v := range t.All() {
		if v < Nimber(len(small)) {
			small[v]++
		} else {
			counts[v]++
		}
	}
	for v, count := range small {
		if count > 0 {
			counts[Nimber(v)] = count
		}
	}
	return counts
}

// WriteBFile writes the table as an OEIS b-file: lines of a heap and its value. It
// returns the writer's error.
func (t *GrundyTable) WriteBFile(w io.Writer) error {
	return writeBFile(w, func(yield func(Nimber) bool) {
		for heap := 0; heap < t.Len() && yield(t.At(heap)); heap++ {
		}
	})
}

// finished returns a table unless an error has cut it short.
func finished[T any](table *T, err error) *T {
	if err != nil {
		return nil
	}
	return table
}

func entries[V any](length int, at func(heap int) V) iter.Seq2[int, V] {
	return func(yield func(int, V) bool) {
		for heap := 0; heap < length && yield(heap, at(heap)); heap++ {
		}
	}
}

func writeBFile[T int | Nimber](w io.Writer, terms iter.Seq[T]) error {
	out, index := bufio.NewWriterSize(w, 1<<16), uint64(0)
	for term := range terms {
		line := append(strconv.AppendUint(out.AvailableBuffer(), index, 10), ' ')
		if _, err := out.Write(append(strconv.AppendUint(line, uint64(term), 10), '\n')); err != nil {
			return err
		}
		index++
	}
	return out.Flush()
}
