// Package points adds and compares scores of any type with room to spare, so that only a
// final result can overflow.
package points

import (
	"cmp"
	"math"
	"reflect"

	"golang.org/x/exp/constraints"

	"github.com/cgt/cgt/internal/int128"
	"github.com/cgt/cgt/internal/job"
)

// Score is the constraint on the points of a game.
type Score interface {
	constraints.Signed | constraints.Float
}

// A Gain is a score of any type: an int64, or the bits of a float64. A [Scale] tells which.
type Gain int64

func isFloat[T Score]() bool { return T(1)/2 != 0 }

// GainOf packs a score.
func GainOf[T Score](score T) Gain {
	if isFloat[T]() {
		return floatGain(float64(score))
	}
	return Gain(score)
}

// ScoreOf undoes [GainOf].
func ScoreOf[T Score](g Gain) T {
	if isFloat[T]() {
		return T(g.float())
	}
	return T(g)
}

func floatGain(f float64) Gain { return Gain(math.Float64bits(f + 0)) } // the sum turns -0 into 0
func (g Gain) float() float64  { return math.Float64frombits(uint64(g)) }

// A Scale is a user's type of score, and the arithmetic on it.
type Scale struct {
	IsFloat bool
	Type    reflect.Type
}

// ScaleOf returns the scale of a type.
func ScaleOf[T Score]() Scale { return Scale{isFloat[T](), reflect.TypeFor[T]()} }

// Near returns a float64 that is near a gain.
func (s Scale) Near(g Gain) float64 {
	if s.IsFloat {
		return g.float()
	}
	return float64(g)
}

// IsFinite reports whether a gain is neither NaN nor infinite.
func (s Scale) IsFinite(g Gain) bool { return !s.IsFloat || math.Abs(g.float()) <= math.MaxFloat64 }

// Small returns a gain that is a whole number of at most a size, and reports false for any other.
func (s Scale) Small(g Gain, most int64) (int64, bool) {
	n := int64(g)
	if s.IsFloat {
		n = int64(g.float())
		if float64(n) != g.float() {
			return 0, false
		}
	}
	return n, -most <= n && n <= most
}

// A Sum is a 128-bit integer, or on a scale of floats the bits of a [double].
type Sum = int128.Int

// floatScale keeps any sum of floats finite. A power of two changes no rounding, except
// for values below about 1e-298.
const floatScale = 0x1p-34

func floatSum(f float64) Sum { return double{near: f * floatScale}.bits() }

// NearSum returns a float64 that is near a sum.
func (s Scale) NearSum(p Sum) float64 {
	if s.IsFloat {
		return doubleOf(p).near / floatScale
	}
	if n, fits := p.Int64(); fits {
		return float64(n)
	}
	return 2 * s.NearSum(p.Half())
}

// Totals are what the player to move and the other one gain from a position on.
type Totals struct{ First, Second Sum }

// After returns the totals for a player who gains points and moves to a position with the totals t.
func (s Scale) After(t Totals, g Gain, again bool) Totals {
	if !again {
		t.First, t.Second = t.Second, t.First
	}
	if s.IsFloat {
		return Totals{doubleOf(floatSum(g.float())).add(doubleOf(t.First)).bits(), t.Second}
	}
	return Totals{int128.From(int64(g)).Add(t.First), t.Second}
}

// MarginSum returns the first total less the second.
func (s Scale) MarginSum(t Totals) Sum {
	if s.IsFloat {
		return t.floatMargin().bits()
	}
	return t.First.Sub(t.Second)
}

func (t Totals) floatMargin() double { return doubleOf(t.First).add(doubleOf(t.Second).neg()) }

// SmallMargin is [Scale.Small] for the margin of some totals.
func (s Scale) SmallMargin(t Totals, most int64) (int64, bool) {
	if s.IsFloat {
		margin := t.floatMargin()
		n, isSmall := s.Small(floatGain(margin.near/floatScale), most)
		return n, isSmall && margin.rest == 0 && margin.flags == 0
	}
	n, fits := t.First.Sub(t.Second).Int64()
	return n, fits && -most <= n && n <= most
}

// Worse reports whether t has a smaller margin than u, or else a smaller total.
func (s Scale) Worse(t, u Totals) bool {
	if s.IsFloat {
		return t.isWorseFloat(u)
	}
	a, b := t.First.Sub(t.Second), u.First.Sub(u.Second)
	return a.Less(b) || a == b && t.First.Less(u.First)
}

func (t Totals) isWorseFloat(u Totals) bool {
	a, b := t.floatMargin(), u.floatMargin()
	// Where rounding may hide which is better, the rounded one is taken, so that the doubt is passed on.
	doubtT, doubtU := t.doubt(), u.doubt()
	if doubtT != doubtU && math.Abs(a.add(b.neg()).near) <= max(doubtT, doubtU) {
		return doubtT < doubtU
	}
	return a.less(b) || !b.less(a) && doubleOf(t.First).less(doubleOf(u.First))
}

// doubt returns more than the error of the margin of floats.
func (t Totals) doubt() float64 {
	return roundingShare * (doubleOf(t.First).roundedSize() + doubleOf(t.Second).roundedSize())
}

// narrow returns a sum as a score, or names it in an error.
func (s Scale) narrow(p Sum, name string) (Gain, error) {
	if s.IsFloat && doubleOf(p).flags&isSwamped != 0 {
		return 0, job.Errorf(job.ErrOverflow, "%s is lost in the rounding of far larger gains that cancel", name).
			Advise("use gains that are nearer in size, or whole ones")
	}
	if s.IsFloat {
		f := s.NearSum(p)
		if s.Type.Kind() == reflect.Float32 {
			f = float64(float32(f))
		}
		if s.IsFinite(floatGain(f)) {
			return floatGain(f), nil
		}
	} else if n, fits := p.Int64(); fits && !s.Type.OverflowInt(n) {
		return Gain(n), nil
	}
	return 0, job.Errorf(job.ErrOverflow, "%s does not fit %v", name, s.Type).Advise("use a wider type or smaller scores")
}

// Margin returns the margin as a score, if it fits.
func (s Scale) Margin(t Totals) (Gain, error) { return s.narrow(s.MarginSum(t), "the margin") }

// Lead returns totals whose margin is a whole number.
func (s Scale) Lead(margin int32) Totals { return Totals{First: s.Whole(int64(margin))} }

// Whole returns a whole number as a sum. On a scale of floats it must be below 2^53.
func (s Scale) Whole(n int64) Sum {
	if s.IsFloat {
		return floatSum(float64(n))
	}
	return int128.From(n)
}

// Compare is [cmp.Compare] for gains.
func (s Scale) Compare(a, b Gain) int {
	if s.IsFloat {
		return cmp.Compare(a.float(), b.float())
	}
	return cmp.Compare(a, b)
}

// Round returns the gain that is nearest to a number, among those of the user's type.
func (s Scale) Round(x float64) Gain {
	if s.IsFloat {
		return floatGain(x)
	}
	most := math.Nextafter(math.Ldexp(1, s.Type.Bits()-1), 0)
	return Gain(min(max(math.Round(x), -most), most))
}

// Scores are totals and their margin, each of which fits the user's type.
type Scores struct{ First, Second, Margin Gain }

// Narrow returns the totals and the margin as scores, if they fit.
func (s Scale) Narrow(t Totals) (Scores, error) {
	first, firstErr := s.narrow(t.First, "the total of the player to move")
	second, secondErr := s.narrow(t.Second, "the total of the other player")
	margin, err := s.Margin(t)
	return Scores{first, second, margin}, cmp.Or(firstErr, secondErr, err)
}

// Plus returns a sum and a gain together.
func (s Scale) Plus(p Sum, g Gain) Sum { return s.After(Totals{First: p}, g, true).First }

// Neg returns the negative of a sum.
func (s Scale) Neg(p Sum) Sum { return s.MarginSum(Totals{Second: p}) }

// CompareSums is [cmp.Compare] for sums.
func (s Scale) CompareSums(p, q Sum) int {
	switch {
	case s.IsFloat:
		return cmp.Or(cmp.Compare(doubleOf(p).near, doubleOf(q).near), cmp.Compare(doubleOf(p).rest, doubleOf(q).rest))
	case p == q:
		return 0
	case p.Less(q):
		return -1
	}
	return 1
}
