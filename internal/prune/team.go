package prune

import (
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cgt/cgt/internal/store"
)

// teamRound is the least round that all workers take part in: about a millisecond, which is
// worth starting them for.
const teamRound = 1 << 14

// A team is workers that all search from the top and share the table. Each puts off a move
// that another is in, unless it is the first, so they spread over the moves that all have to be
// searched. The scheme is known as ABDADA.
type team struct {
	// busy has the hashes of the large subtrees that are being searched. It only steers the
	// order, so a collision is harmless. It is nil outside a team's round.
	busy    *[1 << 12]atomic.Uint64
	stopped atomic.Bool
	// Each worker holds running for reading all the time, and lets go only if pausing is set,
	// which happens each time that the table fills.
	running sync.RWMutex
	pausing atomic.Int32
}

// errStopped ends the round of a worker because another has ended its own.
var errStopped = errors.New("cgt: another worker has finished")

// A report is how a worker's round has ended.
type report struct {
	bounds   store.Bounds
	err      error
	returned bool
	panicked any
}

func (s *search[S, K]) runTeam(root S, t int32, work int64) (store.Bounds, error) {
	for len(s.workers) < s.job.Workers() {
		w := newWorker(s)
		w.order.levels = slices.Clone(s.workers[0].order.levels)
		w.order.history = s.workers[0].order.history.clone()
		s.workers = append(s.workers, w)
	}
	s.busy = new([1 << 12]atomic.Uint64)
	s.stopped.Store(false)
	reports := make([]report, len(s.workers))
	run := func(i int) {
		s.running.RLock()
		defer s.running.RUnlock()
		defer s.stopped.Store(true)
		reports[i].bounds, reports[i].err = s.workers[i].run(root, t, work)
		reports[i].returned = true
	}
	var helpers sync.WaitGroup
	func() {
		defer func() {
			helpers.Wait()
			s.busy = nil
		}()
		for i := 1; i < len(s.workers); i++ {
			helpers.Go(func() {
				defer func() { reports[i].panicked = recover() }()
				run(i)
			})
		}
		run(0)
	}()
	return verdict(reports)
}

// verdict passes a helper's panic on to the caller. Otherwise an answer comes before an error.
func verdict(reports []report) (b store.Bounds, err error) {
	err = errRoundOver
	for _, r := range reports {
		switch {
		case r.panicked != nil:
			panic(r.panicked)
		case !r.returned:
			runtime.Goexit()
		case r.err == nil:
			b, err = r.bounds, nil
		case errors.Is(err, errRoundOver) && !errors.Is(r.err, errStopped):
			err = r.err
		}
	}
	return b, err
}

func (w *worker[S, K]) heedTeam() {
	if w.stopped.Load() {
		w.fail(errStopped)
	}
	if w.pausing.Load() > 0 {
		w.running.RUnlock()
		runtime.Gosched()
		w.running.RLock()
	}
}

// alone runs a function while no other worker does.
func (w *worker[S, K]) alone(f func() error) error {
	if w.busy == nil {
		return f()
	}
	w.pausing.Add(1)
	w.running.RUnlock()
	defer w.running.RLock()
	w.running.Lock()
	defer w.running.Unlock()
	w.pausing.Add(-1)
	return f()
}

func (w *worker[S, K]) mark(hash uint64) *atomic.Uint64 { return &w.busy[hash%uint64(len(w.busy))] }

// deferBusy moves nodes that other workers are in from place i to the end, keeping the order of
// the rest. Those from deferrable on have been put off before. It returns where those now start.
func (w *worker[S, K]) deferBusy(i, deferrable int) int {
	for ; i < deferrable && w.mark(w.nodes[i].hash).Load() == w.nodes[i].hash; deferrable-- {
		busy := w.nodes[i]
		copy(w.nodes[i:], w.nodes[i+1:])
		w.nodes[len(w.nodes)-1] = busy
	}
	return deferrable
}

// proveMarked is prove, which tells other workers of the node if it is to be shared.
func (w *worker[S, K]) proveMarked(at int, t int32, shared bool) store.Bounds {
	if !shared {
		return w.prove(at, t)
	}
	hash := w.nodes[at].hash
	marked := w.mark(hash).CompareAndSwap(0, hash)
	b := w.prove(at, t)
	if marked {
		w.mark(hash).Store(0)
	}
	return b
}
