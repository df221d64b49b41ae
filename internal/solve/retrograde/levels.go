package retrograde

import (
	"cmp"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// settleLevels is retrograde analysis. Level n has the positions that are n moves from the end: a win has
// a move to a settled loss, and all the moves of a loss are to settled wins. What never settles is a draw.
func (r *run) settleLevels() error {
	if err := r.table.Widen(r.meter, table.Record{1}); err != nil {
		return err
	}
	if err := r.makeStates(); err != nil {
		return err
	}
	if err := r.goForward(); err != nil {
		return err
	}
	r.drawTheRest()
	return nil
}

func (s *Solver) drawTheRest() {
	t := s.verdicts()
	for rank := range s.table.Len() {
		if t.at(rank) == 0 {
			t.set(rank, drawn)
		}
	}
	s.enter(finished)
}

func (r *run) nextLevel() { r.level, r.cursor = r.level+1, 0 }

// goForward sweeps the open positions for each level, until the moves among them fit in memory.
func (r *run) goForward() error {
	s, err := r.sampleMoves()
	if err != nil {
		return err
	}
	movesEach := float64(s.rising+s.falling) / float64(max(s.positions, 1))
	earlier := [2]int{} // the open positions one and two sweeps ago
	for {
		isSlow := earlier[1] > 0 && r.open > earlier[1]-earlier[1]/8
		earlier = [2]int{r.open, earlier[0]}
		g := r.planGraph(movesEach*float64(r.open), isSlow)
		// Going backward lists a position's moves three or four times, and a graph only once.
		if g == nil && r.rules.Unmoves != nil {
			return r.goBackward()
		}
		counted, err := r.sweep(g)
		if counted.positions > 0 {
			movesEach = float64(counted.moves) / float64(counted.positions)
		}
		isDone := false
		if err == nil && g.isWhole() {
			isDone, err = r.propagate(g)
		}
		g.close(r)
		if isDone || err != nil {
			return err
		}
		if found, err := r.endSweep(); !found || err != nil {
			return err
		}
	}
}

// A tally counts positions that a sweep leaves open after it has seen all their moves, and the open ones of those.
type tally struct{ positions, moves int64 }

// sweep writes the level to the table, by the moves of each open position. It logs the open moves in a
// graph, if that is not nil.
func (r *run) sweep(g *graph) (counted tally, err error) {
	// A move to a loss settles a position. Where the last level has none, one that is open rules that out.
	f := filter{states: r.states, keeps: 1<<open | 1<<other, stops: 1 << lost}
	switch {
	case g != nil:
	case r.level == 0:
		f.stops = anyState
	case !r.mayWin:
		f.stops = anyState &^ (1 << won)
	}
	err = r.sweepIndexes(func(w *worker, lo, hi int) error {
		return f.states.eachOpen(lo, hi, func(i int) error {
			w.at = i
			return w.examine(i, &f, g)
		})
	})
	for _, w := range r.workers {
		counted = tally{counted.positions + w.tally.positions, counted.moves + w.tally.moves}
		w.tally = tally{}
	}
	return counted, err
}

func (w *worker) examine(i int, f *filter, g *graph) error {
	o, moves, err := w.judge(i, f)
	switch {
	case err != nil:
		return err
	case o != job.Unknown:
		rank, _ := w.table.Rank(i)
		if err := w.store(rank, table.Record{uint64(table.Settled(o, w.level))}); err != nil {
			return err
		}
	case f.stops == 1<<lost:
		w.tally = tally{w.tally.positions + 1, w.tally.moves + int64(len(moves))}
		if g.isWhole() {
			w.logMoves(g, i, moves)
		}
	}
	return w.tick()
}

// judge returns the outcome that follows from the settled moves, or else Unknown and the open ones.
func (w *worker) judge(i int, f *filter) (o job.Outcome, openMoves []int, err error) {
	w.startList(f)
	o, err = w.listUnlessOver(i, w.level == 0)
	moves, seen := w.list.moves(), w.list.Seen
	switch {
	case o != job.Unknown || err != nil || w.list.err != nil:
		return o, nil, cmp.Or(err, w.list.err)
	case seen == 0:
		return w.rules.Stuck, nil, nil
	case seen>>lost&1 != 0:
		return job.Win, nil, nil
	case seen == 1<<won:
		return job.Loss, nil, nil
	case seen>>other&1 == 0:
		return job.Unknown, moves, nil
	}
	openMoves = moves[:0]
	for _, to := range moves {
		if f.states.at(to) == open {
			openMoves = append(openMoves, to)
		} else if _, isStandIn := w.table.Rank(to); !isStandIn {
			return job.Unknown, nil, w.unlisted(i, to)
		}
	}
	return job.Unknown, openMoves, nil
}

// endSweep brings the states up to date, and goes on to the next level unless this one is empty.
func (r *run) endSweep() (found bool, err error) {
	t, before := r.verdicts(), r.open
	r.mayWin = false
	for lo := 0; lo < r.size && err == nil; lo += min(r.size-lo, scanLength) {
		_ = r.states.eachOpen(lo, lo+min(r.size-lo, scanLength), func(i int) error {
			rank, _ := r.table.Rank(i)
			if v := t.at(rank); v != 0 {
				r.states.settle(i, stateOf(v))
				r.mayWin = r.mayWin || stateOf(v) == lost
				r.open--
			}
			return nil
		})
		err = r.meter.Poll(r.size, r.size)
	}
	found = r.open < before
	if found {
		r.nextLevel()
	}
	return found, err
}
