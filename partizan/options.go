package partizan

import (
	"cmp"
	"context"

	"github.com/cgt/cgt/internal/job"
)

// An Option adjusts a solver or a calculation.
type Option func(*config)

type config struct {
	limit    int64
	workers  int
	reporter *job.Reporter
}

// WithMemoryLimit sets the bytes past which work stops with ErrLimit. The default is 2 GiB, or 768 MiB on
// 32-bit systems and WebAssembly, and a limit below 1 is ErrInvalid. Go's collector can take the process to about twice the limit,
// so on Linux the default is under half of what the machine, its container and ulimit allow.
func WithMemoryLimit(bytes int64) Option { return func(c *config) { c.limit = bytes } }

// WithProgress has report called about 20 times a second during long work, with the number of positions
// that have been valued or searched. It runs on the goroutine that asked for the work, and must not query the same solver.
func WithProgress(report func(positions int64)) Option {
	var reporter *job.Reporter
	if report != nil {
		reporter = job.NewReporter(func(done, _ int64) { report(done) })
	}
	return func(c *config) { c.reporter = reporter }
}

// WithWorkers lets [Solver.Outcome] and [Solver.WinningMoves] run the game's code on n goroutines at once, so that code must be
// safe for concurrent use. No answer depends on n. An n below 1 is ErrInvalid, and one above 1,024 counts as that.
func WithWorkers(n int) Option { return func(c *config) { c.workers = min(n, job.MaxWorkers) } }

func newMeter(ctx context.Context, opts []Option) (*job.Meter, error) {
	usual, most := job.Limits()
	c := config{limit: usual, workers: 1}
	for _, opt := range opts {
		if opt != nil {
			opt(&c)
		}
	}
	m := job.NewMeter(ctx, min(c.limit, most), c.reporter)
	m.MostWorkers, m.MayEvict = c.workers, true
	return m, cmp.Or(ctx.Err(), job.CheckLimit(c.limit), job.CheckWorkers(c.workers))
}
