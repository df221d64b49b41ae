package check

import (
	"errors"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// testBounds searches the probes of which the game claims to know something. Nothing tells beforehand which are
// near enough to the end, so all get a little work, and those that are left get ever more.
func (c *checker) testBounds() error {
	const firstShare, growth = 256, 8
	left, end := slices.Clone(c.order), c.end
	slices.Reverse(left)
	c.answers = map[question]bool{}
	for share := firstShare; len(left) > 0 && c.work < end; share *= growth {
		tooLong := left[:0]
		for i := 0; i < len(left) && c.work < end; i++ {
			c.end = min(c.work+share, end)
			if err := c.testBound(left[i]); errors.Is(err, errTooLong) {
				tooLong = append(tooLong, left[i])
			} else if err != nil && !errors.Is(err, errTooLarge) {
				return err
			}
		}
		left = tooLong
	}
	return nil
}

var errTooLarge = errors.New("the gains are too large to test a bound by")

// testBound trusts the bounds on the positions that follow, which lets it see much further. The last wrong one is still found.
func (c *checker) testBound(p *probe) (err error) {
	if p.result != job.Unknown {
		return nil
	}
	const slack = 1e-6 // for the rounding of gains
	b, reaches, passes := table.Hint(c.Bounded, p.s), true, false
	if b.Lo > -table.Infinity && !b.IsCrossed() {
		reaches, err = c.isAbove(p.s, float64(b.Lo)-slack, 0)
	}
	if b.Hi < table.Infinity && !b.IsCrossed() && err == nil {
		passes, err = c.isAbove(p.s, float64(b.Hi)+slack, 0)
	}
	if err == nil && (b.IsCrossed() || !reaches || passes) {
		return finding{table.WrongHint(c.Bounded, p.s)}
	}
	return err
}

// isAbove reports whether the value of an unfinished position passes a threshold. A win counts 1 and a loss -1.
func (c *checker) isAbove(s game.Position, t float64, depth int) (bool, error) {
	key, err := c.keys.Number(s, true)
	isAbove, isKnown := c.answers[question{key, t}]
	if isKnown || err != nil {
		return isAbove, err
	}
	isAbove, err = c.hasMoveAbove(s, t, depth)
	if err == nil {
		c.answers[question{key, t}] = isAbove
	}
	return isAbove, err
}

// A question is whether the position with a key's number passes a threshold.
type question struct {
	key int
	t   float64
}

func (c *checker) hasMoveAbove(s game.Position, t float64, depth int) (bool, error) {
	const deepest = 64      // as play may repeat
	const largest = 1 << 27 // past which the slack of a threshold may be lost in rounding
	r := c.Bounded
	moves, err := c.plainMoves(s)
	switch {
	case err != nil:
		return false, err
	case math.Abs(t) > largest:
		return false, errTooLarge
	case depth == deepest:
		return false, errTooLong
	case len(moves.positions) == 0 && r.IsScoring():
		final, err := r.FinalTotals(s)
		return r.Scale.NearSum(final.First) > t, err
	case len(moves.positions) == 0:
		return t < -1, nil
	}
	// Moves that are known to do come before those that take a search.
	for _, searches := range []bool{false, true} {
		for i, to := range moves.positions {
			again, rest := moves.given[i].Again, t-r.Scale.Near(moves.given[i].Gain)
			if !again {
				rest = -rest
			}
			isAbove, isKnown := c.knownAbove(to, rest)
			if !isKnown && searches {
				isAbove, err = c.isAbove(to, rest, depth+1)
			}
			if err != nil || (isKnown || searches) && isAbove == again {
				return true, err
			}
		}
	}
	return false, nil
}

func (c *checker) knownAbove(s game.Position, t float64) (isAbove, isKnown bool) {
	c.work++
	if o, _ := c.Bounded.Verdict(s); o != job.Unknown { // its probe meets any error
		return float64(o)-float64(job.Draw) > t, true
	}
	b := table.Hint(c.Bounded, s)
	isAbove = float64(b.Lo) > t && b.Lo > -table.Infinity
	return isAbove, isAbove || float64(b.Hi) < t && b.Hi < table.Infinity
}
