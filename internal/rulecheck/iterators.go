package rulecheck

import (
	"cmp"

	"github.com/cgt/cgt/internal/inspect"
	"github.com/cgt/cgt/internal/job"
)

// An iterator is Moves or Split.
type iterator[S any] func(s S, yield func(S) bool)

// overrun is the panic that gets out of an iterator which will not stop.
type overrun struct{}

// iterate runs an iterator, and fails if it goes on after yield has returned false.
func iterate[S any](name string, from captured[S], method iterator[S], yield func(S) bool) (err error) {
	more := true
	defer func() {
		if err == nil {
			return // any panic is the game's own
		}
		if fault := recover(); fault != nil && fault != (overrun{}) {
			panic(fault)
		}
	}()
	method(from.s, func(s S) bool {
		if !more {
			err = job.Invalid("%s of %s goes on after yield has returned false; return as soon as it does", name, from.text)
			panic(overrun{})
		}
		more = yield(s)
		return more
	})
	return err
}

// A listing is what one call of an iterator has yielded.
type listing[S any] struct {
	positions []S
	snapshots []inspect.Snapshot
	rewards   []uint64
	cut       bool // for its size
}

// collect runs an iterator, and checks that it alters nothing.
func (c *checker[S]) collect(name string, from captured[S], method iterator[S]) (list listing[S], err error) {
	most := c.work + workInAll/16
	overran := iterate(name, from, method, func(s S) bool {
		// A game that makes a move, yields and takes it back is caught in the act.
		if len(list.positions) == 0 {
			err = from.unchanged(name)
		}
		snapshot := inspect.SnapshotOf(s)
		list.positions, list.snapshots, list.rewards = append(list.positions, s), append(list.snapshots, snapshot), append(list.rewards, c.reward)
		c.work += callWork + snapshot.Size
		list.cut = len(list.positions) >= mostMoves || c.work >= most || c.job.Err() != nil
		return !list.cut
	})
	if err = cmp.Or(err, overran, from.unchanged(name), c.job.Err()); err != nil {
		return list, err
	}
	for i, s := range list.positions {
		if inspect.SnapshotOf(s) != list.snapshots[i] {
			return list, job.Invalid("%s of %s alters a position after it has yielded it; yield a copy", name, from.text)
		}
	}
	return list, nil
}

// checkStops stops an iterator that yields so many positions at several of them, since
// each of its loops has to heed yield. The stops move on from one position to the next.
func (c *checker[S]) checkStops(name string, from captured[S], method iterator[S], count int) error {
	const (
		closelyWatched = 64 // the first positions, which may be all that a game has
		manyStops      = 32
	)
	stops := 1
	if c.stops++; c.stops <= closelyWatched {
		stops = manyStops
	}
	stops = min(stops, count)
	for i := range stops {
		left := (c.stops + i*count/stops) % count
		if err := iterate(name, from, method, func(S) bool { left--; return left >= 0 }); err != nil {
			return err
		}
	}
	return nil
}
