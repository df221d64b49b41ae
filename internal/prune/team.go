package prune

import (
	"errors"
	"slices"

	"github.com/cgt/cgt/internal/store"
	"github.com/cgt/cgt/internal/team"
)

// teamRound is the least round that all workers take part in: about a millisecond, which is
// worth starting them for.
const teamRound = 1 << 14

// runTeam is a round of all the workers. It ends with that of any, and an answer comes before an error.
func (s *search[S, K]) runTeam(root S, t int32, work int64) (store.Bounds, error) {
	for len(s.workers) < s.job.Workers() {
		w := newWorker(s)
		w.order.levels = slices.Clone(s.workers[0].order.levels)
		w.order.history = s.workers[0].order.history.clone()
		s.workers = append(s.workers, w)
	}
	s.team = new(team.Team)
	defer func() { s.team = nil }()
	bounds, errs := make([]store.Bounds, len(s.workers)), make([]error, len(s.workers))
	s.team.Run(len(s.workers), func(i int) bool {
		bounds[i], errs[i] = s.workers[i].run(root, t, work)
		return true
	})
	if i := slices.Index(errs, nil); i >= 0 {
		return bounds[i], nil
	}
	for _, err := range errs {
		if !errors.Is(err, errRoundOver) {
			return store.Bounds{}, err
		}
	}
	return store.Bounds{}, errRoundOver
}

// deferBusy moves nodes that other workers are in from place i to the end, keeping the order of
// the rest. Those from deferrable on have been put off before. It returns where those now start.
func (w *worker[S, K]) deferBusy(i, deferrable int) int {
	for ; i < deferrable && w.team.IsBusy(w.nodes[i].hash); deferrable-- {
		team.PutOff(w.nodes[i:])
	}
	return deferrable
}

// proveMarked is prove, which tells other workers of the node if it is to be shared.
func (w *worker[S, K]) proveMarked(at int, t int32, shared bool) store.Bounds {
	hash := w.nodes[at].hash
	if !shared || !w.team.Enter(hash) {
		return w.prove(at, t)
	}
	b := w.prove(at, t)
	w.team.Leave(hash)
	return b
}
