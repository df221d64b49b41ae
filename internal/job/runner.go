package job

import (
	"context"
	"errors"
	"sync/atomic"
)

// smallShare is the share of the limit up to which earlier results are never given up
// for the sake of a query that fails all the same.
const smallShare = 16

// IsSmall reports whether results of so many bytes are within that share.
func (m *Meter) IsSmall(bytes int64) bool { return bytes <= m.limit/smallShare }

// A State is all that a solver has worked out.
type State interface {
	// Positions returns how many have a stored result, each counted once.
	Positions() int
}

// A Runner runs the queries of a solver one at a time, on the solver's state.
type Runner[T State] struct {
	State T // only for the query that has its turn

	turn    *turn
	fault   error
	found   atomic.Pointer[error] // a fault of the rules, as lookups see it
	job     *Job
	build   func(*Job) T
	counted int // what job.Solved was when positions was set

	positions, bytes atomic.Int64

	kept  atomic.Pointer[edition[T]] // nil until some results are kept
	rules *rulesTurn                 // nil if the game's code needs no turn of its own
}

// Start readies a runner. Build returns an empty state that charges the given job. If
// fault is not nil, each query returns it.
func (r *Runner[T]) Start(m *Meter, fault error, build func(*Job) T) {
	r.turn, r.fault, r.build, r.job = newTurn(), fault, build, &Job{Meter: m}
	r.State = build(r.job)
}

func (r *Runner[T]) forget() {
	r.job, r.counted = &Job{Meter: r.job.Apart()}, -1
	r.State = r.build(r.job)
	if e := r.kept.Load(); e != nil {
		e.Adopt(r.State)
	}
}

// Stats returns the positions and bytes held after the last query. It does not wait.
func (r *Runner[T]) Stats() (positions, bytes int64) { return r.positions.Load(), r.bytes.Load() }

// Run waits its turn for a query. The limit is on one job, so a query that runs out of
// memory beside earlier results may get a second try without them.
func (r *Runner[T]) Run(ctx context.Context, query func() error) error {
	if err := r.Enter(ctx); err != nil {
		return err
	}
	defer r.Leave()
	if r.job.IsFleeting {
		r.forget()
	}
	held := r.job.Used()
	err := query()
	if err == nil || !errors.Is(err, ErrLimit) {
		return err
	}
	if r.roomMayHelp(err, held) {
		err = r.retry(query)
	}
	if err != nil && r.job.Solved == 0 {
		r.forget() // what filled the memory proves nothing
	}
	return err
}

func (r *Runner[T]) roomMayHelp(err error, held int64) bool {
	shortfall, certain := Shortfall(err)
	if certain || r.job.Used() == held {
		return shortfall <= float64(held)
	}
	return !r.job.IsSmall(held)
}

// retry runs a query on an empty state. A small state is kept aside, in case it fails.
func (r *Runner[T]) retry(query func() error) error {
	if !r.job.IsSmall(r.job.Used()) {
		r.forget()
		return query()
	}
	state, job := r.State, r.job
	r.forget()
	err := query()
	if err != nil {
		job.Fault = r.job.Fault
		r.State, r.job = state, job
	}
	return err
}

// ErrZeroSolver refuses a runner that has not been started.
var ErrZeroSolver error = Invalid("the solver is a zero value").Advise("make it with a New function")

// Enter waits for a turn, which must end with [Runner.Leave].
func (r *Runner[T]) Enter(ctx context.Context) error {
	if r.turn == nil {
		return ErrZeroSolver
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if r.fault != nil {
		return r.fault
	}
	if err := r.turn.take(ctx); err != nil {
		return err
	}
	if r.rules != nil {
		if err := r.rules.take(ctx); err != nil {
			r.turn.end()
			return err
		}
	}
	if fault := r.job.Fault; fault != nil {
		r.Leave()
		return fault
	}
	r.job.Watch(ctx)
	return nil
}

// Leave ends a turn.
func (r *Runner[T]) Leave() {
	r.job.Watch(context.Background())
	if r.job.Fault != nil {
		r.found.Store(new(r.job.Fault))
	}
	if r.counted != r.job.Solved {
		r.counted = r.job.Solved
		positions := r.State.Positions()
		if e := r.kept.Load(); e != nil {
			positions = max(positions, e.Positions)
		}
		r.positions.Store(int64(positions))
	}
	if used := r.job.Used() + r.job.kept; used != r.bytes.Load() {
		r.bytes.Store(used)
	}
	if r.rules != nil {
		r.rules.end()
	}
	r.turn.end()
}

// Ask answers a query from the kept results if they are enough, and otherwise as [Runner.Run] does. The
// answer is zero after an error.
func Ask[T State, A any](ctx context.Context, r *Runner[T], query func(T) (A, error)) (answer A, err error) {
	if r.Keeps() {
		answer, err = LookUp(ctx, r, true, query)
		if !IsCold(err) {
			return answer, err
		}
	}
	err = r.Run(ctx, func() error {
		found, err := query(r.State)
		if err == nil {
			answer = found
		}
		return err
	})
	return answer, err
}
