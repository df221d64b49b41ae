package table

import (
	"math"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
)

// The bounds that each outcome sets, as the least and as the most.
var (
	leastWorth = [...]int32{job.Unknown: -Infinity, job.Loss: -Infinity, job.Draw: 0, job.Win: 1}
	mostWorth  = [...]int32{job.Unknown: Infinity, job.Loss: -1, job.Draw: 0, job.Win: Infinity}
)

// Hint returns what the game itself knows of a position that its referee lets go on. Bounds that make no sense come out crossed.
func Hint(r *game.Rules, s game.Position) Bounds {
	if r.OutcomeBounds != nil {
		least, most := r.OutcomeBounds(s)
		if max(least, most) > job.Win {
			return Bounds{Infinity, -Infinity}
		}
		return Bounds{leastWorth[least], mostWorth[most]}
	}
	if r.MarginBounds == nil {
		return Unbounded()
	}
	least, most := r.MarginBounds(s)
	return Bounds{wholeBelow(r.Scale.Near(least)), -wholeBelow(-r.Scale.Near(most))}
}

// wholeBelow returns a lower bound on a margin that a search can take.
func wholeBelow(margin float64) int32 {
	const most = Infinity / 8
	if margin >= -most {
		return int32(math.Floor(min(margin, most)))
	}
	return -Infinity // also for NaN
}

// IsCrossed reports whether no value is within the bounds, so that one of them is wrong.
func (b Bounds) IsCrossed() bool { return b.Lo > b.Hi }

// WrongHint reports crossed bounds on a position.
func WrongHint(r *game.Rules, s game.Position) error {
	method := "OutcomeBounds"
	if r.MarginBounds != nil {
		method = "MarginBounds"
	}
	return job.Invalid("%s is wrong for %s, or for a position that follows it", method, r.Name(s)).
		Advise("a bound must be certain, and for the player to move")
}
