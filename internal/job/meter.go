// Package job meters a job: its memory against a limit, its context, and
// its progress reports.
package job

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"
)

// ErrLimit reports a job that needs more memory than its limit.
var ErrLimit = errors.New("cgt: over the limit")

type limitError struct{ need, limit float64 }

func (e *limitError) Unwrap() error { return ErrLimit }

func (e *limitError) Error() string {
	if math.IsInf(e.need, 1) {
		return fmt.Sprintf("%v: the job is too large to index, whatever the memory limit; ask for less", ErrLimit)
	}
	if e.need > 1<<63 {
		return fmt.Sprintf("%v: needs at least %.2g bytes of memory, more than any machine has; ask for less", ErrLimit, e.need)
	}
	return fmt.Sprintf("%v: needs at least %s of memory and may use %s; raise the memory limit or ask for less",
		ErrLimit, format(e.need), format(e.limit))
}

// Excess returns the bytes by which a refused reservation passed the limit. For
// any other error it returns infinity, as no memory would have helped.
func Excess(err error) float64 {
	if e, ok := errors.AsType[*limitError](err); ok {
		return e.need - e.limit
	}
	return math.Inf(1)
}

// reportEvery is often enough for a progress bar and too rare to cost anything.
const reportEvery = 50 * time.Millisecond

// A Meter belongs to one goroutine, except for [Meter.Err].
type Meter struct {
	limit, used int64
	ctx         context.Context
	report      func(done, total int64)
	reported    time.Time
}

// New returns a meter for limit bytes. The report function may be nil.
func New(ctx context.Context, limit int64, report func(done, total int64)) *Meter {
	return &Meter{ctx: ctx, limit: limit, report: report}
}

// Watch makes ctx the context of the work that follows.
func (m *Meter) Watch(ctx context.Context) { m.ctx, m.reported = ctx, time.Time{} }

// Fork returns a meter for scratch space: it starts from the same count, and
// whatever it reserves is forgotten with it.
func (m *Meter) Fork() *Meter {
	fork := *m
	return &fork
}

// Err returns the context's error. Any goroutine may call it.
func (m *Meter) Err() error { return m.ctx.Err() }

// Poll reports progress, if a report is due, and returns the context's error.
// A total of 0 means that the size of the job is unknown.
func (m *Meter) Poll(done, total int) error {
	if m.report != nil {
		if now := time.Now(); now.Sub(m.reported) >= reportEvery {
			m.reported = now
			m.report(int64(done), int64(total))
		}
	}
	return m.ctx.Err()
}

// Limit returns the most bytes that may be reserved at once.
func (m *Meter) Limit() int64 { return m.limit }

// Used returns the bytes now reserved.
func (m *Meter) Used() int64 { return m.used }

// Restore sets the bytes reserved. Deferred with the value of [Meter.Used], it
// frees a function's scratch space however the function ends.
func (m *Meter) Restore(used int64) { m.used = used }

// Release undoes a reservation.
func (m *Meter) Release(bytes int64) { m.used -= bytes }

// Fits returns the error that reserving so many bytes would. Sizes are floats
// because callers compute them from input that can overflow any integer.
func (m *Meter) Fits(bytes float64) error {
	if need := float64(m.used) + bytes; !(need <= float64(m.limit)) {
		return &limitError{need, float64(m.limit)}
	}
	return nil
}

// Reserve counts bytes against the limit, or returns [ErrLimit].
func (m *Meter) Reserve(bytes float64) error {
	if err := m.Fits(bytes); err != nil {
		return err
	}
	m.used += int64(bytes)
	return nil
}

// format writes a size in binary units.
func format(bytes float64) string {
	units := []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for len(units) > 1 && bytes >= 1024 {
		bytes, units = bytes/1024, units[1:]
	}
	return fmt.Sprintf("%.4g %s", bytes, units[0])
}
