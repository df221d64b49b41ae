package winner

import (
	"errors"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parallel"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// runTeam has all the workers search. It ends when any does, and an answer comes before an error.
func (s *Search) runTeam(sum Sum, side forms.Side) (wins bool, err error) {
	for len(s.workers) < s.job.Workers() {
		s.workers = append(s.workers, newWorker(s))
	}
	s.team = new(parallel.Team)
	defer func() { s.team = nil }()
	answers, errs := make([]bool, len(s.workers)), make([]error, len(s.workers))
	s.team.Run(len(s.workers), func(i int) bool {
		answers[i], errs[i] = s.workers[i].run(sum, side, s.stopAt)
		return true
	})
	if i := slices.Index(errs, nil); i >= 0 {
		return answers[i], nil
	}
	return false, errs[max(slices.IndexFunc(errs, func(err error) bool { return !errors.Is(err, job.ErrPaused) }), 0)]
}

// proveMarked is prove, which tells the other workers where this one is.
func (w *worker) proveMarked(s sum) verdict {
	if w.team == nil {
		return w.prove(s)
	}
	if mark := w.markOf(s); w.team.Enter(mark) {
		defer w.team.Leave(mark)
	}
	return w.prove(s)
}

// markOf hashes a sum without the IDs of its parts, which the first worker to enter it has yet to give.
func (w *worker) markOf(s sum) uint64 {
	mark := position.Mix(uint64(s.offset.number), uint64(s.offset.ups)<<32|uint64(s.offset.star))
	for _, it := range w.items[s.from:s.to] {
		mark += position.Mix(it.hash, uint64(it.sign))
	}
	return mark
}

var errOvertaken = errors.New("cgt: another worker has settled the position")

// lookAbove lets a worker leave a subtree once another has settled a sum above it.
func (w *worker) lookAbove() {
	const watched = 12 // below these, little is at stake
	for depth := range min(len(w.path), watched) {
		if v := w.lookUp(&w.path[depth]); v != unknown {
			w.err, w.settledAt, w.settledAs = errOvertaken, depth, v
			return
		}
	}
}
