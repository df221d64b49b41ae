package job

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestMeterCounts(t *testing.T) {
	m := NewMeter(t.Context(), 100, nil)
	scratch := m.Scratch()
	if err := cmp.Or(m.Reserve(60), scratch.Reserve(40), m.Apart().Reserve(100)); err != nil {
		t.Fatal(err)
	}
	for _, bytes := range []float64{1, math.Inf(1), math.NaN()} {
		if err := m.Reserve(bytes); !errors.Is(err, ErrLimit) || m.Used() != 100 {
			t.Errorf("reserving %v more gives %v, and leaves %d used", bytes, err, m.Used())
		}
	}
	scratch.Close()
	scratch.Close()
	if m.Used() != 60 {
		t.Errorf("%d bytes are used after the scratch meter closes, want 60", m.Used())
	}
}

func TestShortages(t *testing.T) {
	m := NewMeter(t.Context(), 1<<20, nil)
	for _, test := range []struct {
		err     error
		says    string
		curable bool
	}{
		{m.Fits(3 << 20), "cgt: over the limit: needs at least 3 MiB of memory and may use 1 MiB; raise the memory limit or ask for less", true},
		{m.Fits(1e30), "more than any machine has; ask for less", false},
		{TooLarge(), "too large to index", false},
		{WithAdvice(m.Fits(2<<20), "mend the key"), "may use 1 MiB; mend the key", true},
		{Because(ErrNoPeriod, " so far", m.Fits(2<<20)), "cgt: no period proved so far: over the limit: needs", true},
	} {
		if !errors.Is(test.err, ErrLimit) || errors.Is(test.err, ErrMemory) != test.curable || !strings.Contains(test.err.Error(), test.says) {
			t.Errorf("%q should say %q, and match ErrMemory: %t", test.err, test.says, test.curable)
		}
	}
	if bytes, certain := Shortfall(Replacing(m.Fits(1<<20+5), 7)); bytes != 12 || !certain {
		t.Errorf("Shortfall = %v, %t; want 12, true", bytes, certain)
	}
}

func TestLimitAboveTheMachine(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells")
	}
	err := NewMeter(t.Context(), 1<<60, nil).Fits(1 << 45)
	if !errors.Is(err, ErrLimit) || errors.Is(err, ErrMemory) || !strings.Contains(err.Error(), "the process can have only") {
		t.Errorf("got %v", err)
	}
}

func TestExplain(t *testing.T) {
	for err, want := range map[error][2]string{
		Invalid("heap %s is odd", "a; b").Advise("use an even one"): {"invalid input: heap a; b is odd", "use an even one"},
		Invalid("heap %d; not %d", 1, 2):                            {"invalid input: heap 1; not 2", ""},
		io.EOF:                                                      {"EOF", ""},
	} {
		if fault, advice := Explain(err); [2]string{fault, advice} != want {
			t.Errorf("Explain(%q) = %q, %q; want %q", err, fault, advice, want)
		}
	}
}

func TestReportsArePaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reports := 0
		r := NewReporter(func(_, _ int64) { reports++ })
		for range 1000 {
			if err := NewMeter(t.Context(), 1, r).Poll(0, 0); err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Millisecond)
		}
		if reports != 20 {
			t.Errorf("%d reports in a second, want 20", reports)
		}
	})
}

func TestAppendChargesCapacity(t *testing.T) {
	m := NewMeter(t.Context(), 10_000, nil)
	var s []int64
	var err error
	for err == nil {
		err = Append(m, &s, int64(len(s)))
		if m.Used() != int64(8*cap(s)) {
			t.Fatalf("%d bytes are charged for a capacity of %d", m.Used(), cap(s))
		}
	}
	if !errors.Is(err, ErrLimit) || len(s) < 500 || s[499] != 499 {
		t.Errorf("stopped at %d elements with %v", len(s), err)
	}
	Free(m, &s)
	if m.Used() != 0 {
		t.Errorf("%d bytes stay charged", m.Used())
	}
}

func TestSortStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	m, s := NewMeter(ctx, 1, nil), rand.New(rand.NewPCG(1, 2)).Perm(100_000)
	sorted := slices.Clone(s)
	if err := Sort(m, slices.SortStableFunc, sorted, cmp.Compare); err != nil || !slices.IsSorted(sorted) {
		t.Errorf("not sorted: %v", err)
	}
	cancel()
	calls := 0
	err := Sort(m, slices.SortStableFunc, s, func(a, b int) int { calls++; return cmp.Compare(a, b) })
	if !errors.Is(err, context.Canceled) || calls > 1<<16 {
		t.Errorf("a cancelled sort made %d comparisons and returned %v", calls, err)
	}
}

type counter struct{ job *Job }

func (c *counter) Positions() int { return c.job.Solved }

// fill is a query that keeps so many bytes, and a position for each, one reservation at a time.
func fill(t *testing.T, r *Runner[*counter], steps, bytes int) error {
	return r.Run(t.Context(), func() (err error) {
		for j, left := r.State.job, steps; left > 0 && err == nil; left-- {
			err = j.Reserve(float64(bytes))
			if err == nil {
				j.Solved += bytes
			}
		}
		return err
	})
}

func TestRunnerDropsResultsOnlyForRoom(t *testing.T) {
	r := new(Runner[*counter])
	r.Start(NewMeter(t.Context(), 1000, nil), nil, func(j *Job) *counter { return &counter{j} })
	for i, step := range []struct {
		steps, bytes int
		fails        bool
		held         int64
	}{
		{1, 10, false, 10},
		{1, 2000, true, 10},   // too large whatever is dropped
		{1, 995, false, 995},  // fits alone
		{50, 1, false, 50},    // likewise
		{2000, 1, true, 1000}, // small results are not given up for a gamble
		{600, 1, false, 600},  // large ones are
		{600, 1, false, 600},
	} {
		err := fill(t, r, step.steps, step.bytes)
		if positions, bytes := r.Stats(); errors.Is(err, ErrLimit) != step.fails || positions != step.held || bytes != step.held {
			t.Fatalf("step %d leaves %d positions in %d bytes, %v", i, positions, bytes, err)
		}
	}
}

func TestTurnsExcludeEachOther(t *testing.T) {
	turn, inside := newTurn(), 0
	var group sync.WaitGroup
	var taken atomic.Int64
	for worker := range 8 {
		group.Go(func() {
			for i := range 2000 {
				ctx, cancel := context.WithCancel(t.Context())
				if worker%2 == 0 && i%3 == 0 {
					go cancel()
				}
				if turn.take(ctx) == nil {
					count := inside
					runtime.Gosched()
					inside = count + 1
					taken.Add(1)
					turn.end()
				}
				cancel()
			}
		})
	}
	group.Wait()
	if int64(inside) != taken.Load() || inside < 8000 {
		t.Errorf("%d turns were taken, and %d counted", taken.Load(), inside)
	}
}
