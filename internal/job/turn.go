package job

import (
	"context"
	"sync"
	"sync/atomic"
)

// A turn is a lock whose waiters go in order and can give up. A channel alone would do
// that, but it takes a third of the time of a query that has a formula.
type turn struct {
	held    sync.Mutex // only ever tried
	waiters atomic.Int32
	head    chan struct{} // held by the first waiter
	freed   chan struct{} // tells it to try again
}

func newTurn() *turn { return &turn{head: make(chan struct{}, 1), freed: make(chan struct{}, 1)} }

func (t *turn) take(ctx context.Context) error {
	if t.waiters.Load() == 0 && t.held.TryLock() {
		return nil
	}
	return t.wait(ctx)
}

func (t *turn) wait(ctx context.Context) error {
	t.waiters.Add(1)
	defer t.waiters.Add(-1)
	select {
	case t.head <- struct{}{}:
		defer func() { <-t.head }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for !t.held.TryLock() {
		select {
		case <-t.freed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (t *turn) end() {
	t.held.Unlock()
	if t.waiters.Load() > 0 {
		select {
		case t.freed <- struct{}{}:
		default:
		}
	}
}
