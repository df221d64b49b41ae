package forms

// A Side is a player, or the options that are theirs.
type Side uint8

// The sides.
const (
	Left Side = iota
	Right
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// A Simple is a number plus a multiple of up plus a nimber. Those add part by part, and make their options on demand.
type Simple struct {
	Number    Dyadic
	Ups, Star int64
}

// Fits reports whether the ups and the nimber are within the bound.
func (s Simple) Fits() bool { return -Most < s.Ups && s.Ups < Most && 0 <= s.Star && s.Star < Most }

// Hash is the same for equal values, on every run.
func (s Simple) Hash() uint64 { return mix(mix(s.Number.Hash(), uint64(s.Ups)), uint64(s.Star)) }

// IsNumber reports whether there is no infinitesimal part.
func (s Simple) IsNumber() bool { return s.Ups == 0 && s.Star == 0 }

// Add returns s + t.
func (s Simple) Add(t Simple) Simple {
	return Simple{s.Number.Add(t.Number), s.Ups + t.Ups, s.Star ^ t.Star}
}

// Neg returns -s.
func (s Simple) Neg() Simple { return Simple{s.Number.Neg(), -s.Ups, s.Star} }

// AtMost reports whether s <= t.
func (s Simple) AtMost(t Simple) bool {
	if s.Number != t.Number {
		return s.Number.Less(t.Number)
	}
	ups, star := t.Ups-s.Ups, s.Star^t.Star
	return ups >= 2 || ups == 1 && star != 1 || ups == 0 && star == 0
}

// Birthday returns the depth of the canonical form.
func (s Simple) Birthday() int64 {
	ups := max(s.Ups, -s.Ups)
	if ups == 0 {
		return Later(s.Number.birthday(), s.Star)
	}
	// Each option has one up less and a star more, down to {x|x*n} or {x,x*|x}.
	return Later(s.Number.birthday(), ups+max(s.Star^ups&1, 1))
}

// Options yields a side's canonical options.
func (s Simple) Options(side Side, yield func(Simple) bool) {
	if side == Right {
		s.Neg().Options(Left, func(option Simple) bool { return yield(option.Neg()) })
		return
	}
	x := s.Number
	switch {
	case s.IsNumber():
		if !x.IsInteger() || x.Sign() > 0 {
			yield(Simple{Number: x.Sub(unit(x.Shift()))})
		}
	case s.Ups == 0:
		for star := int64(0); star < s.Star && yield(Simple{x, 0, star}); star++ {
		}
	case s.Ups > 0:
		if yield(Simple{Number: x}) && s.Ups == 1 && s.Star == 1 {
			yield(Simple{x, 0, 1})
		}
	default:
		yield(Simple{x, s.Ups + 1, s.Star ^ 1})
	}
}
