package retrograde

import (
	"math"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/table"
)

// bestTotals returns the record of the position whose moves were listed last, given their ranks.
func (w *worker) bestTotals(i int, ranks []int) (table.Record, error) {
	if len(ranks) == 0 {
		final, err := w.rules.FinalTotals(w.positionAt(i))
		return w.rules.Scale.Record(final), err
	}
	if first, second, ok := w.bestSmall(ranks); ok {
		return points.SmallRecord(first, second), nil
	}
	scale := w.rules.Scale
	var best points.Totals
	for k, rank := range ranks {
		r := w.list.Rewards[k]
		if !scale.IsFinite(r.Gain) {
			return table.Record{}, job.Invalid("a move from %s gains %v", w.name(i), scale.Near(r.Gain)).Advise("a gain must be finite")
		}
		if t := scale.After(scale.TotalsOf(w.table.At(rank)), r.Gain, r.Again); k == 0 || scale.Worse(best, t) {
			best = t
		}
	}
	return scale.Record(best), nil
}

// bestSmall is bestTotals at a fifth of the cost, for totals and gains that are whole and far from any limit.
func (w *worker) bestSmall(ranks []int) (first, second int64, ok bool) {
	if !points.IsSmall(w.table.Largest()) {
		return 0, 0, false
	}
	firsts, seconds := w.fields[:len(ranks)], w.fields[len(ranks):2*len(ranks)]
	w.table.Gather(0, ranks, firsts)
	w.table.Gather(1, ranks, seconds)
	scale, margin := w.rules.Scale, int64(math.MinInt64)
	for k, reward := range w.list.Rewards[:len(ranks)] {
		gain, isSmall := scale.Small(reward.Gain, points.MostSmall)
		if !isSmall {
			return 0, 0, false
		}
		other, own := points.SmallTotals(firsts[k], seconds[k])
		if reward.Again {
			own, other = other, own
		}
		own += gain
		if own-other > margin || own-other == margin && own > first {
			first, margin = own, own-other
		}
	}
	return first, first - margin, true
}
