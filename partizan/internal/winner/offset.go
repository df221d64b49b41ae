package winner

import (
	"github.com/cgt/cgt/partizan/internal/forms"
)

// Numbers are whole multiples of a small unit here, so that they add in one instruction.
const (
	fractionBits = 20
	one          = 1 << fractionBits
	// mostWhole bounds numbers, ups and nimbers. It leaves room to add a million terms.
	mostWhole = 1 << 22
)

// units returns a number rounded down, unless it is too large.
func units(x forms.Dyadic) (_ int64, fits bool) {
	floor, fraction := x.Near()
	return floor<<fractionBits | int64(fraction>>(64-fractionBits)), -mostWhole < floor && floor < mostWhole
}

// An offset is a [forms.Simple] that is small.
type offset struct {
	number, ups, star int64
}

func offsetOf(s forms.Simple) (_ offset, fits bool) {
	number, fits := units(s.Number)
	return offset{number, s.Ups, s.Star}, fits && s.Number.Shift() <= fractionBits && max(s.Ups, -s.Ups, s.Star) < mostWhole
}

func (o offset) plus(other offset) offset {
	return offset{o.number + other.number, o.ups + other.ups, o.star ^ other.star}
}

// signed returns the offset as a side sees it.
func (o offset) signed(side forms.Side) offset {
	if side == forms.Right {
		o.number, o.ups = -o.number, -o.ups
	}
	return o
}

func (o offset) isNumber() bool { return o.ups == 0 && o.star == 0 }

// wins reports whether Left wins it alone, by moving first.
func (o offset) wins() bool {
	if o.number != 0 {
		return o.number > 0
	}
	return !forms.Simple{Ups: o.ups, Star: o.star}.AtMost(forms.Simple{})
}

// options visits Left's.
func (o offset) options(visit func(offset) bool) {
	switch fraction := o.number & (one - 1); {
	case !o.isNumber():
		forms.Simple{Ups: o.ups, Star: o.star}.Options(forms.Left, func(s forms.Simple) bool {
			return visit(offset{o.number, s.Ups, s.Star})
		})
	case fraction != 0:
		visit(offset{number: o.number - fraction&-fraction})
	case o.number > 0:
		visit(offset{number: o.number - one})
	}
}

// rank splits an offset into a place on a scale along which it only grows, and a rest that is mostly 0.
func (o offset) rank() (rank int32, rest offset) {
	const step, mostSteps, mostUps = one / 16, 1 << 16, 1 << 7
	steps := min(max(o.number>>(fractionBits-4), -mostSteps), mostSteps)
	ups := min(max(o.ups, 1-mostUps), mostUps-1)
	return int32(steps*2*mostUps + ups), offset{o.number - steps*step, o.ups - ups, o.star}
}
