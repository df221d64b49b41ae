package solve

import (
	"errors"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/solve/retrograde"
	"github.com/cgt/cgt/internal/table"
)

// HeapOutcomes answers for a table of the ints 0 to some last, where their moves do not just go down, as on a graph with cycles.
//
// A search serves while such ints are few. Once it has taken about as long as listing them all would, they are solved whole, as an Enumerator's are.
type HeapOutcomes struct {
	plan   *Plan
	last   int
	credit int64 // the moves left for searches, or -1 if they must go on
	whole  *table.Indexed
}

// NewHeapOutcomes is for a game on ints.
func (p *Plan) NewHeapOutcomes(last int) *HeapOutcomes {
	const leastMoves, heapsPerMove = 1 << 12, 16
	h := &HeapOutcomes{plan: p, last: last, credit: leastMoves + int64(last/heapsPerMove)}
	if p.Rules.Canonical != nil {
		h.credit = -1
	}
	return h
}

// Known returns an outcome that takes no search, or Unknown. Any goroutine may call it between searches.
func (h *HeapOutcomes) Known(heap int) (job.Outcome, error) {
	if h.whole != nil {
		return table.Verdict(h.whole.First(heap)).Outcome(), nil
	}
	return h.plan.Rules.Verdict(position.Int(heap))
}

// Search returns any outcome.
func (h *HeapOutcomes) Search(heap int) (o job.Outcome, err error) {
	p := h.plan
	search := func() (err error) {
		o, err = p.Outcome(position.Int(heap))
		return err
	}
	if h.credit >= 0 && h.whole == nil {
		taken, err := p.Job.Allow(h.credit+1, search)
		h.credit = max(h.credit-taken, 0)
		if !errors.Is(err, job.ErrPaused) {
			return o, err
		}
		h.solveWhole()
	}
	if h.whole != nil {
		return h.Known(heap)
	}
	err = search()
	return o, err
}

// solveWhole fails if a move leaves the table, or memory runs out. The searches then go on, and meet any error that matters.
func (h *HeapOutcomes) solveWhole() {
	p := h.plan
	list := p.Rules
	list.Size, list.Index, list.Unmoves = h.last+1, Position.Int, nil
	list.Position = func(heap int) (Position, bool) { return position.Int(heap), true }
	list.Direct = game.Direct{ListMoves: func(l *game.IndexList) func(Position) {
		return p.Rules.Moves.Borrow(func(to Position, _ game.Reward) bool { return l.Add(to, to.Int()) })
	}}
	solver := retrograde.New(p.Job.Meter, &list)
	solver.GraphBytes = p.Job.Limit() / 2
	whole, err := solver.Solve(nil)
	if err != nil {
		solver.Close()
		h.credit = -1
		return
	}
	h.whole, p.WholeHeaps = whole, h.last+1
	p.dropExhaustiveSearch()
}
