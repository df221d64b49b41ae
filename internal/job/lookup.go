package job

import (
	"context"
	"errors"
	"sync"
	"time"
)

// ErrCold is how a lookup says that the kept results do not answer it.
var ErrCold = errors.New(prefix + "no kept result")

// IsCold reports whether a lookup has left its query to a search.
func IsCold(err error) bool { return err != nil && errors.Is(err, ErrCold) }

// MaySearch returns ErrCold in a lookup, and otherwise nil.
func (s *Settings) MaySearch() error {
	if s.isLookup {
		return ErrCold
	}
	return nil
}

// Kept describes results that a runner never drops.
type Kept[T State] struct {
	Adopt     func(T) // makes a state answer from them
	Positions int
	Bytes     int64
	// Concurrent says that the game's code may run on many goroutines, or that there is none.
	Concurrent bool
}

// An edition is kept results and the idle states that look them up.
type edition[T State] struct {
	Kept[T]
	account account    // the model for a lookup's
	rules   *rulesTurn // nil if none is needed
	idle    sync.Pool
}

type lookup[T State] struct {
	state T
	job   *Job
}

// Keep replaces the kept results. It is for the query that has its turn, and ends its use of the state:
// if there is no room for both, the state is dropped.
func (r *Runner[T]) Keep(k Kept[T]) {
	if r.rules == nil && !k.Concurrent {
		r.rules = &rulesTurn{turn: newTurn()}
		r.rules.retake()
		r.job.rules, r.job.atRest = r.rules, r.rules.share
	}
	r.job.kept, r.counted = k.Bytes, -1
	e := &edition[T]{Kept: k, account: *r.job.account, rules: r.rules}
	e.account.used, e.account.isLookup, e.account.ctx = 0, true, context.Background()
	e.account.reporter, e.account.rules, e.account.atRest = nil, nil, nil
	r.kept.Store(e)
	if r.job.Fits(0) != nil {
		r.forget()
	} else {
		k.Adopt(r.State)
	}
}

// Keeps reports whether any results are kept.
func (r *Runner[T]) Keeps() bool { return r.kept.Load() != nil }

// LookUp runs a query on the kept results alone, beside any other. It returns ErrCold if they are not
// enough. A query that runs none of the game's code never waits.
func LookUp[T State, A any](ctx context.Context, r *Runner[T], runsGame bool, query func(T) (A, error)) (none A, err error) {
	if err := ctx.Err(); err != nil {
		return none, err
	}
	if fault := r.found.Load(); fault != nil {
		return none, *fault
	}
	e := r.kept.Load()
	if runsGame && e.rules != nil {
		if err := e.rules.take(ctx); err != nil {
			return none, err
		}
		defer e.rules.end()
	}
	l, _ := e.idle.Get().(*lookup[T])
	if l == nil {
		account := e.account
		l = &lookup[T]{job: &Job{Meter: &Meter{account: &account}}}
		l.state = r.build(l.job)
		e.Adopt(l.state)
	}
	l.job.Watch(ctx)
	answer, err := query(l.state)
	l.job.Watch(context.Background())
	e.idle.Put(l)
	if err != nil {
		return none, err
	}
	return answer, nil
}

// A rulesTurn is the right to run the game's code. A long query lets lookups have it in between.
type rulesTurn struct {
	*turn
	since time.Time // when the query last got it back
}

// leastHold keeps a stream of lookups from taking all of a search's time in changes of goroutine.
const leastHold = 50 * time.Microsecond

// retake waits however long it takes, as the query cannot end without its turn.
func (t *rulesTurn) retake() { _ = t.take(context.Background()) }

func (t *rulesTurn) share() error {
	if t.waiters.Load() > 0 && time.Since(t.since) > leastHold {
		t.end()
		t.retake()
		t.since = time.Now()
	}
	return nil
}

// Aside lets lookups run during work that may block, and that runs none of the game's code.
func (w *watch) Aside(work func()) {
	if w.rules != nil {
		w.rules.end()
		defer w.rules.retake()
	}
	work()
}
