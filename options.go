package cgt

import (
	"context"
	"math/bits"
	"runtime"

	"github.com/cgt/cgt/internal/job"
)

// An Option adjusts a solver, a table or a search for a period.
type Option func(*config)

type config struct {
	stuck    job.Outcome // for a player with no move
	limit    int64
	reporter *job.Reporter
}

// WithMisere selects misère play: a player with no move wins, and the Win and
// Loss of a [Referee] swap.
func WithMisere() Option { return func(c *config) { c.stuck = job.Win } }

// WithMemoryLimit sets the bytes past which a job stops with [ErrLimit]. The
// default is 2 GiB, or 768 MiB on 32-bit systems and WebAssembly. A limit below 1
// makes every query [ErrInvalid]. On Linux the machine's memory is a limit too.
//
// The limit counts tables, the search's own state and lists of moves, the moves that
// a query returns and the contents of keys. Go's collector can take the process to about
// twice that.
func WithMemoryLimit(bytes int64) Option { return func(c *config) { c.limit = bytes } }

// Progress says how far the current step of a long job has come, in heaps or
// positions. A job may take several steps, each of which counts from 0.
type Progress struct {
	Done  int64
	Total int64 // 0 if unknown
}

// WithProgress has report called about 20 times a second during long work, on the
// goroutine that asked for the work, however many queries and jobs share the option. It
// must not query the same solver.
func WithProgress(report func(Progress)) Option {
	var reporter *job.Reporter
	if report != nil {
		reporter = job.NewReporter(func(done, total int64) { report(Progress{done, total}) })
	}
	return func(c *config) { c.reporter = reporter }
}

func newConfig(opts []Option) config {
	// No limit may pass what the runtime can address, or a refusal would be a crash.
	usual, most := int64(2<<30), int64(1<<46)
	if bits.UintSize == 32 || runtime.GOARCH == "wasm" {
		usual, most = 768<<20, 1536<<20
	}
	c := config{stuck: job.Loss, limit: usual}
	for _, opt := range opts {
		if opt != nil {
			opt(&c)
		}
	}
	c.limit = min(c.limit, most)
	return c
}

func (c config) check() error {
	if c.limit < 1 {
		return job.Invalid("the memory limit is %d bytes; it must be positive", c.limit)
	}
	return nil
}

func (c config) newMeter(ctx context.Context) *job.Meter {
	return job.NewMeter(ctx, c.limit, c.reporter)
}
