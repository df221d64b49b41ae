package tablebase

import (
	"iter"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/table"
)

// agrees reports whether the result of a stand-in may follow from those of its moves. That is all that can be
// asked of a file of version 1.
func (r *Reader) agrees(kind Kind, standIn game.Position) bool {
	rules := r.base.rules
	if rules.IsScoring() {
		return r.totalsAgree(standIn)
	}
	if kind != Bounds && !r.valueAgrees(kind, standIn) {
		return false
	}
	isPart := kind == Ranges || rules.Leaves != nil
	return isPart || r.boundsAgree(standIn)
}

func (r *Reader) boundsAgree(standIn game.Position) bool {
	both := r.Bounds(standIn).Meet(r.boundsByMoves(standIn))
	return both.Lo <= both.Hi
}

func (r *Reader) boundsByMoves(s game.Position) table.Bounds {
	rules := r.base.rules
	if o, _ := rules.Verdict(s); o != job.Unknown {
		return table.Exactly(table.Worth(o))
	}
	best, canMove := table.Exactly(-table.Won), false
	rules.Moves.From(s)(func(to game.Position) bool {
		var b table.Bounds
		if o, _ := rules.Verdict(to); o != job.Unknown {
			b = table.Exactly(table.Worth(o))
		} else {
			b = r.Bounds(rules.StoredAs(to))
		}
		best, canMove = best.Better(b.Before()), true
		return true
	})
	if !canMove {
		return table.Exactly(table.Worth(rules.Stuck))
	}
	return best
}

func (r *Reader) valueOfKind(kind Kind, standIn game.Position) (v job.Nimber, isKnown bool) {
	if kind == Ranges {
		known := r.Range(standIn)
		return job.Nimber(known.Least), known.Exact()
	}
	return r.Value(standIn)
}

// valueAgrees reports whether a Grundy value may be the mex of those of the moves.
func (r *Reader) valueAgrees(kind Kind, standIn game.Position) bool {
	own, isKnown := r.valueOfKind(kind, standIn)
	if !isKnown {
		return true
	}
	var values []job.Nimber
	unvalued := 0
	eachMoveByParts(r.base.rules, standIn, func(parts iter.Seq[game.Position]) {
		sum, allKnown := job.Nimber(0), true
		job.Iterate(parts, 0, func(part game.Position) bool {
			v, isKnown := r.valueOfKind(kind, r.base.rules.StoredAs(part))
			sum, allKnown = sum^v, isKnown
			return isKnown
		})
		if !allKnown {
			unvalued++
		} else if sum <= own {
			values = append(values, sum)
		}
	})
	slices.Sort(values)
	values = slices.Compact(values)
	return !slices.Contains(values, own) && job.Nimber(len(values)+unvalued) >= own
}

func eachMoveByParts(rules *game.Rules, s game.Position, visit func(parts iter.Seq[game.Position])) {
	if rules.Leaves != nil {
		for heaps := range rules.Leaves(s.Int()) {
			var parts []game.Position
			for _, heap := range heaps {
				parts = append(parts, position.Int(heap))
			}
			visit(slices.Values(parts))
		}
		return
	}
	rules.Moves.From(s)(func(to game.Position) bool {
		if rules.Split != nil {
			visit(rules.Split.From(to))
		} else {
			visit(slices.Values([]game.Position{to}))
		}
		return true
	})
}

// An estimate is what a file says of a position: bounds on its margin, and its totals or else NaN.
type estimate struct{ lo, hi, first, second float64 }

func (r *Reader) estimateOf(standIn game.Position) estimate {
	if t, found := r.Totals(standIn); found {
		scale := r.base.rules.Scale
		first, second := scale.NearSum(t.First), scale.NearSum(t.Second)
		return estimate{first - second, first - second, first, second}
	}
	x, b := estimate{math.Inf(-1), math.Inf(1), math.NaN(), math.NaN()}, r.Bounds(standIn)
	if b.Lo != -table.Infinity {
		x.lo = float64(b.Lo)
	}
	if b.Hi != table.Infinity {
		x.hi = float64(b.Hi)
	}
	return x
}

func (x estimate) after(gain float64, again bool) estimate {
	if !again {
		x = estimate{-x.hi, -x.lo, x.second, x.first}
	}
	return estimate{x.lo + gain, x.hi + gain, x.first + gain, x.second}
}

func (r *Reader) totalsAgree(standIn game.Position) bool {
	rules, own := r.base.rules, r.estimateOf(standIn)
	hasTotals, slack := !math.IsNaN(own.first), 0.0
	if hasTotals {
		slack = 1e-9 * (math.Abs(own.first) + math.Abs(own.second)) // far more than any rounding
	}
	lo, hi, reachesTotals := math.Inf(-1), math.Inf(-1), false
	take := func(x estimate) {
		lo, hi = max(lo, x.lo), max(hi, x.hi)
		if math.IsNaN(x.first) || math.Abs(x.first-own.first) <= slack && math.Abs(x.second-own.second) <= slack {
			reachesTotals = true
		}
	}
	canMove := false
	rules.Moves.Bind(func(to game.Position, reward game.Reward) bool {
		take(r.estimateOf(rules.StandIn(to)).after(rules.Scale.Near(reward.Gain), reward.Again))
		canMove = true
		return true
	})(standIn)
	if !canMove && rules.Final != nil {
		take(estimate{}.after(rules.Scale.Near(rules.Final(standIn)), true))
	} else if !canMove {
		take(estimate{})
	}
	return max(lo, own.lo) <= min(hi, own.hi)+2*slack && (reachesTotals || !hasTotals)
}
