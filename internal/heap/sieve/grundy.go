package sieve

import (
	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/heap/mex"
	"github.com/cgt/cgt/internal/heap/nimbers"
	"github.com/cgt/cgt/internal/job"
)

// Grundy returns the Grundy values of the heaps 0..n, for amounts as in [Cold].
// It goes heap by heap while that is quicker. Beyond, the heaps of value v are the cold ones among those
// without a smaller value, so each value is one pass of the sieve. The values stay reserved in m.
func Grundy(m *job.Meter, amounts []int, n int) (*nimbers.Array, error) {
	return Checkpoint{}.Grundy(m, amounts, n)
}

// Grundy is [Grundy] from a checkpoint.
func (c Checkpoint) Grundy(m *job.Meter, amounts []int, n int) (values *nimbers.Array, err error) {
	used := m.Used()
	defer func() { m.Restore(used + values.Bytes()) }()
	if err := m.Fits(grundyBytes(amounts, n)); err != nil {
		return nil, err
	}
	p, workers, err := planPasses(m, amounts, n)
	if err != nil {
		return nil, err
	}
	out, err := nimbers.New(m, n+1)
	if err != nil {
		return nil, err
	}
	state := &passes{plan: p, terms: c.terms, amounts: amounts, values: out, valued: p.newSet()}
	if err := c.Checkpoint.Resume(file.ValueCheckpoint, state); err != nil {
		return nil, err
	}
	// Passes that have begun know some values of far larger heaps, which would be lost.
	if len(state.reach) == 0 && state.full <= n {
		err = mex.Fill(m, amounts, out, state.full, func(known int) error {
			state.full, state.known = known, int64(known)
			return m.Poll(known, n+1)
		})
	}
	if err == nil && state.full <= n {
		err = state.finish(m, workers)
	}
	if err != nil {
		return nil, err
	}
	return out, nil
}

// finish runs the passes. They run at once, each a block behind the one before.
func (s *passes) finish(m *job.Meter, workers int) error {
	reported, n := s.full, s.last
	s.keepWholeBlocks()
	// A baton says how many heaps of a block have a value so far.
	return relay(m, workers, ceilDiv(s.rows, s.blockRows), 0, func(id int, r *runner[int]) error {
		w := s.newSieve(m, s.newSet(), 1, func(int) error { return nil })
		for v, done := id, reported; ; v += workers {
			w.cold.clear()
			w.census.clear()
			before, after := 0, 0
			for lo := 0; lo < s.rows; lo += s.blockRows {
				hi := min(lo+s.blockRows, s.rows)
				count, ok := r.receive()
				if !ok {
					return nil
				}
				before += count
				if count < s.heapsBelow(hi)-s.heapsBelow(lo) {
					found, err := s.find(w, lo, hi, uint64(v))
					if err != nil {
						return err
					}
					count += found
				}
				after += count
				if err := r.poll(max(done, after), n+1); err != nil {
					return err
				}
				r.send(count)
			}
			done = max(done, after)
			if before == n+1 {
				return errFinished
			}
		}
	})
}

// passBytes returns the least memory that the passes take, besides the values.
func (l layout) passBytes(amounts []int, workers int) float64 {
	return movesBytes(amounts) + l.setBytes() + float64(workers)*(l.setBytes()+l.sieveBytes(amounts))
}

// grundyBytes returns the least memory that [Grundy] needs, with values that fit a byte.
func grundyBytes(amounts []int, n int) float64 {
	return float64(n+1) + plainLayout(n).passBytes(amounts, 1)
}

// The heaps of larger values crowd less than those of 0, from which the layout is chosen.
const (
	// maxPassModulus covers 5 for squares. At 9 for triangular numbers, the links already cost more than they save.
	maxPassModulus = 8
	// mostPassLeafRows bounds the work of the wheels, which is next to none only while one class has all the heaps.
	mostPassLeafRows = 4 * tileBits
)

// planPasses reserves all but the values. The heaps of every value are taken to crowd as those of 0 do.
func planPasses(m *job.Meter, amounts []int, n int) (p *plan, workers int, err error) {
	// The values may come to need two bytes each.
	room := roomIn(m) - 2*float64(n+1)
	workers = min(m.Cores(), 1+n/smallSize)
	for workers > 1 && 1.25*plainLayout(n).passBytes(amounts, workers) > room {
		workers--
	}
	c := choice{layout: plainLayout(n)}
	if n >= smallSize {
		// A longer sample would tell no more, and a checkpoint does not keep it.
		last := min(n/stageRatio, 1<<22)
		known, err := Cold(m.Beside(), AtMost(amounts, last), last, 0)
		if err != nil {
			return nil, 0, err
		}
		c = chooseLayout(known, amounts, n, 1, func(l layout) bool {
			return l.modulus <= maxPassModulus && l.leafRows <= mostPassLeafRows && l.passBytes(amounts, workers) <= roomIn(m)-float64(n+1)
		})
	}
	sets := float64(workers+1) * c.setBytes()
	if err := m.Reserve(sets); err != nil {
		return nil, 0, err
	}
	p, err = newPlan(m, amounts, c, workers, room-sets)
	return p, workers, err
}
