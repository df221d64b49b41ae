package cgt

import (
	"context"
	"errors"
	"sync/atomic"

	budget "github.com/cgt/cgt/internal/job"
)

// A job is what all the methods of one solver share.
type job struct {
	*budget.Meter
	misere  bool
	solved  int   // positions with a stored result
	pending int   // positions on the paths of searches
	listed  int64 // bytes in the lists of moves that the frames of searches hold
	// While a table is filled heap by heap, progress counts its heaps.
	done, total int
	polls       uint
}

// poll is cheap enough for every position: it rarely reads the clock.
func (j *job) poll() error {
	switch j.polls++; {
	case j.polls%64 != 1:
		return j.Err()
	case j.total > 0:
		return j.Poll(j.done, j.total)
	}
	return j.Poll(j.solved+j.pending, 0)
}

// Stats is what a solver holds.
type Stats struct {
	Positions int64 // results stored, in memos and tables
	Bytes     int64 // memory counted against the limit
}

// A runner runs a solver's queries one at a time.
type runner struct {
	config
	turn             chan struct{}
	job              *job
	build            func(*job) // gives the solver empty methods
	positions, bytes atomic.Int64
}

func (r *runner) start(opts []Option, build func(*job)) {
	r.config, r.turn, r.build = newConfig(opts), make(chan struct{}, 1), build
	r.forget()
}

func (r *runner) forget() {
	r.job = r.newJob()
	r.build(r.job)
}

func (r *runner) stats() Stats { return Stats{r.positions.Load(), r.bytes.Load()} }

// run waits its turn for a query. The limit is on one job, so a query that runs
// out of memory beside earlier results gets a second try without them, and one
// that fills the memory in vain does not keep it.
func (r *runner) run(ctx context.Context, query func() error) error {
	if err := r.enter(ctx); err != nil {
		return err
	}
	defer r.leave()
	for retried := false; ; retried = true {
		held := r.job.Used()
		r.job.Watch(ctx)
		r.job.listed = 0
		err := query()
		if err == nil || !errors.Is(err, ErrLimit) {
			return err
		}
		if short, _ := budget.Shortfall(err); r.job.Used() == held && short > float64(held) {
			return err // refused at once, and room would not help
		}
		r.forget()
		if retried || held == 0 {
			return err
		}
	}
}

func (r *runner) enter(ctx context.Context) error {
	if r.turn == nil {
		return invalid("the solver is a zero value; make it with a New function")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := r.check(); err != nil {
		return err
	}
	// Asking for Done can allocate, so a free solver is taken without it.
	select {
	case r.turn <- struct{}{}:
		return nil
	default:
	}
	select {
	case r.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *runner) leave() {
	r.job.Watch(context.Background())
	r.positions.Store(int64(r.job.solved))
	r.bytes.Store(r.job.Used())
	<-r.turn
}

// ask runs a query that returns a value, which is zero if there is an error.
func ask[T any](ctx context.Context, r *runner, query func() (T, error)) (T, error) {
	var answer T
	err := r.run(ctx, func() error {
		found, err := query()
		if err == nil {
			answer = found
		}
		return err
	})
	return answer, err
}
