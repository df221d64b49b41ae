package retrograde

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// A descent is the depth-first search of all positions. Two workers may work out the same one, but only
// the first to claim it writes its record, which the others read once that is done.
type descent struct {
	claimed, done bitset // by rank
}

// tooDeep is a stack that has run out of memory.
type tooDeep struct{ error }

func (e tooDeep) Unwrap() error { return e.error }

func (r *run) descend() error {
	err := r.searchAll()
	if err == nil {
		r.enter(finished)
		return nil
	}
	_, isDeep := errors.AsType[tooDeep](err)
	if needsLevels := errors.Is(err, job.ErrCycle) || isDeep && errors.Is(err, job.ErrLimit); !needsLevels || r.rules.Stuck == job.Unknown {
		return err
	}
	// Levels count on there being no verdict beyond them.
	r.table.Clear(r.meter)
	r.enter(leveling)
	return nil
}

func (r *run) searchAll() (err error) {
	scratch := r.meter.Scratch()
	defer scratch.Close()
	var d descent
	d.claimed, d.done, err = makeBitsets(scratch, r.table.Len())
	if err != nil {
		return err
	}
	for rank := 0; rank < r.table.Len() && r.table.Width() > 0; rank++ {
		if r.table.At(rank) != (table.Record{}) {
			d.claimed.add(rank)
			d.done.add(rank)
		}
	}
	defer func() {
		for _, w := range r.workers {
			job.Free(r.budget.meter, &w.stack)
		}
	}()
	s, err := r.sampleMoves()
	if err != nil {
		return err
	}
	return r.share(0, r.size, 64, func(w *worker, lo, hi int) error { return w.descendFrom(&d, lo, hi, s.rising > s.falling) })
}

// listMoves returns the referee's outcome, or else all the moves.
func (w *worker) listMoves(i int) (job.Outcome, []int, error) {
	w.startList(&filter{keeps: anyState})
	result, err := w.listUnlessOver(i, true)
	if err == nil {
		err = w.list.err
	}
	return result, w.list.moves(), err
}

// A moveSample counts the moves of some positions, by whether they lead to higher indexes.
type moveSample struct{ positions, rising, falling int }

func (r *run) sampleMoves() (s moveSample, err error) {
	const most = 64
	w := r.workers[0]
	for lo := 0; lo < r.size && err == nil; lo += min(r.size/most+1, r.size-lo) {
		r.table.Each(lo, lo+min(r.size/most+1, r.size-lo), func(i, _ int) bool {
			var moves []int
			_, moves, err = w.listMoves(i)
			s.positions++
			for _, to := range moves {
				if to > i {
					s.rising++
				} else {
					s.falling++
				}
			}
			err = cmp.Or(err, r.meter.Err())
			return false
		})
	}
	return s, err
}

// descendFrom takes its places from the last index down if moves tend to rise, so that most positions
// find all their moves solved.
func (w *worker) descendFrom(d *descent, lo, hi int, fromTheTop bool) error {
	for w.at = lo; w.at < hi; w.at++ {
		i := w.at
		if fromTheTop {
			i = w.size - 1 - i
		}
		if rank, isStandIn := w.table.Rank(i); isStandIn && !d.done.has(rank) {
			if err := w.solve(d, i); err != nil {
				return err
			}
		}
	}
	return nil
}

// crowdedStack is the length past which a position puts only one move on the stack at a time.
const crowdedStack = 1 << 16

// solve keeps the positions of the path on its stack as their complements, each below its unsolved moves.
func (w *worker) solve(d *descent, root int) error {
	w.stack = w.stack[:0]
	for i, depth := root, 0; ; {
		waits, err := w.expand(d, i)
		if waits && err == nil {
			depth++
			if depth >= max(2*w.checked, 16) {
				w.checked, err = depth, w.checkPath()
			}
		}
		if err != nil || len(w.stack) == 0 {
			return err
		}
		i, w.stack = w.stack[len(w.stack)-1], w.stack[:len(w.stack)-1]
		if i < 0 {
			i, depth = ^i, depth-1
		}
	}
}

// expand solves a position, or else puts it on the stack and reports true.
func (w *worker) expand(d *descent, i int) (waits bool, err error) {
	own, _ := w.table.Rank(i)
	if d.done.has(own) {
		return false, nil
	}
	result, moves, err := w.listMoves(i)
	if err != nil {
		return false, err
	}
	for k, to := range moves {
		rank, isStandIn := w.table.Rank(to)
		moves[k] = rank
		if !isStandIn {
			return false, w.unlisted(i, to)
		}
		if d.done.has(rank) {
			continue
		}
		if err := grow(&w.budget, &w.stack, len(w.stack)+2); err != nil {
			return false, tooDeep{err}
		}
		if !waits {
			w.stack, waits = append(w.stack, ^i), true
		}
		w.stack = append(w.stack, to)
		if len(w.stack) > crowdedStack {
			break
		}
	}
	if !waits {
		var record table.Record
		if w.rules.IsScoring() {
			record, err = w.bestTotals(i, moves)
		} else {
			record = w.best(result, moves)
		}
		if err != nil {
			return false, err
		}
		if err := w.fit(&record); err != nil {
			return false, err
		}
		if d.claimed.add(own)>>(own&63)&1 == 0 {
			w.table.Set(own, &record)
			d.done.add(own)
		}
	}
	return waits, w.tick()
}

// best returns the record of a position whose moves have theirs.
func (w *worker) best(result job.Outcome, ranks []int) table.Record {
	if len(ranks) == 0 {
		return table.Record{uint64(table.Settled(cmp.Or(result, w.rules.Stuck), 0))}
	}
	quickestLoss, slowestWin, draws := ^table.Verdict(0), table.Verdict(0), false
	verdicts := w.verdicts()
	for _, rank := range ranks {
		switch v := verdicts.at(rank); {
		case v == drawn:
			draws = true
		case v&1 == 0:
			quickestLoss = min(quickestLoss, v)
		default:
			slowestWin = max(slowestWin, v)
		}
	}
	switch {
	case quickestLoss != ^table.Verdict(0):
		return table.Record{uint64(quickestLoss.Before())}
	case draws:
		return table.Record{uint64(drawn)}
	}
	return table.Record{uint64(slowestWin.Before())}
}

// checkPath looks for a repeat. A path that goes round grows for ever, so it is enough to look each time
// that it has doubled.
func (w *worker) checkPath() error {
	var path []int
	defer func() {
		w.budget.lock.Lock()
		defer w.budget.lock.Unlock()
		job.Free(w.budget.meter, &path)
	}()
	for _, i := range w.stack {
		if i < 0 {
			if err := grow(&w.budget, &path, len(path)+1); err != nil {
				return tooDeep{err}
			}
			path = append(path, ^i)
		}
	}
	if err := job.Sort(w.meter, slices.SortFunc, path, cmp.Compare); err != nil {
		return err
	}
	for k := 1; k < len(path); k++ {
		if path[k] == path[k-1] {
			return job.Errorf(job.ErrCycle, "%s can come back", w.name(path[k])).Advise("SolveAll needs a scoring game that ends, so ask for the margin of each start")
		}
	}
	return nil
}
