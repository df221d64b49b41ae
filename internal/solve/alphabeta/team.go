package alphabeta

import (
	"errors"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/parallel"
	"github.com/cgt/cgt/internal/table"
)

// teamRound is the least round that all workers take part in: about a millisecond, which is
// worth starting them for.
const teamRound = 1 << 14

// runTeam is a round of all the workers. It ends with that of any, and an answer comes before an error.
func (s *Search) runTeam(root game.Position, t int32, work int64) (table.Bounds, error) {
	for len(s.workers) < s.job.Workers() {
		s.workers = append(s.workers, newWorker(s))
	}
	// Workers whose orders drift apart refute with different moves, and share less.
	for _, w := range s.workers[1:] {
		lead := &s.workers[0].order
		w.order.levels, w.order.history, w.order.upsets = slices.Clone(lead.levels), lead.history.clone(), lead.upsets
		w.order.guides, w.regret = lead.guides, s.workers[0].regret
		w.review()
	}
	s.team = new(parallel.Team)
	defer func() { s.team = nil }()
	bounds, errs := make([]table.Bounds, len(s.workers)), make([]error, len(s.workers))
	s.team.Run(len(s.workers), func(i int) bool {
		bounds[i], errs[i] = s.workers[i].run(root, t, work)
		return true
	})
	if i := slices.Index(errs, nil); i >= 0 {
		return bounds[i], nil
	}
	for _, err := range errs {
		if !errors.Is(err, errRoundOver) {
			return table.Bounds{}, err
		}
	}
	return table.Bounds{}, errRoundOver
}

// proveMarked is prove, which tells other workers of the node if it is to be shared.
func (w *worker) proveMarked(at int, t int32, shared bool) table.Bounds {
	if w.allowance > 0 {
		return w.proveBriefly(at, t)
	}
	hash := w.nodes[at].hash
	if !shared || !w.team.Enter(hash) {
		return w.prove(at, t)
	}
	b := w.prove(at, t)
	w.team.Leave(hash)
	return b
}

// A question is whether the value of a node reaches a threshold.
type question struct {
	at int
	t  int32
}

// A watch lets a worker leave a subtree once another has settled a position above it. Without one,
// a move that is tried on speculation can cost many times the move that refutes.
type watch struct {
	path  [16]question // the top of the worker's own
	polls int
	// With errOvertaken, the depth to go back to and the bounds on the position there.
	settledAt int
	answer    table.Bounds
}

// watchEvery is the polls between two looks at the path, which then take a few thousandths of the time.
const watchEvery = 32

var errOvertaken = errors.New("cgt: another worker has settled the position")

func (w *worker) lookAbove() {
	w.watch.polls++
	if w.watch.polls%watchEvery != 0 {
		return
	}
	for depth, q := range w.watch.path[:min(w.depth, len(w.watch.path))] {
		if b := w.lookUp(q.at); b.Settle(q.t) {
			w.watch.settledAt, w.watch.answer = depth, b
			w.fail(errOvertaken)
			return
		}
	}
}

// catchUp returns the other worker's answer, and ends the error once the search is back where that holds.
func (w *worker) catchUp() table.Bounds {
	if errors.Is(w.err, errOvertaken) && w.depth == w.watch.settledAt {
		w.err = nil
	}
	return w.watch.answer
}
