package winner

import (
	"math"

	"github.com/cgt/cgt/partizan/internal/forms"
)

// A move's merit is in points, and the highest is searched first. It is a guess at what the move gains, plus a bonus for leaving
// small parts, which are quick to search and to value.
//
// The constants were tuned on Clobber, NoGo, Domineering, Snort and Col. Half or twice any of them changes the time by under a fifth.
const (
	upPoints   = 0.5  // for each up of atomic weight
	leadPoints = 0.35 // for each move that a part has for one player more than for the other
	bulkPoints = 0.13 // for each move less in the bulk
	// missPoints is what a move gains by winning after others have failed, and what those lose in all.
	missPoints = 0.3
)

// worth guesses what some terms are worth to Left. Their bulk is the root of the sum of the squares of their parts' moves,
// so a move that cuts a part in the middle lessens it most.
func worth(items []item, o offset) (points, bulk float64) {
	points = float64(o.number)/one + upPoints*float64(o.ups)
	for _, it := range items {
		own := leadPoints * (float64(it.moves[forms.Left]) - float64(it.moves[forms.Right]))
		if it.isForm() {
			own = (float64(it.score.mean) + upPoints*float64(it.weight.mean)) / one
		}
		if it.sign == forms.Right {
			own = -own
		}
		points, bulk = points+own, bulk+float64(it.size()*it.size())
	}
	return points, math.Sqrt(bulk)
}

// merit returns that of a side's move, given the terms before and after it and the change of the offset.
func merit(before, after []item, change offset, side forms.Side) float32 {
	from, bulk := worth(before, offset{})
	to, rest := worth(after, change)
	if side == forms.Right {
		from, to = to, from
	}
	return float32(to - from + bulkPoints*(bulk-rest))
}

// learn takes the choices that were tried, of which the last has won. Their moves keep the change in any sum.
func learn(tried []choice) {
	misses := tried[:len(tried)-1]
	for _, miss := range misses {
		if miss.by != nil {
			miss.by.merit -= missPoints / float32(len(misses))
		}
	}
	if win := tried[len(misses)]; win.by != nil && len(misses) > 0 {
		win.by.merit += missPoints
	}
}
