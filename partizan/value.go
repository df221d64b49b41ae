package partizan

import (
	"iter"
	"math/big"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// A Player is Left, who likes positive values, or Right.
type Player uint8

// The players.
const (
	Left Player = iota
	Right
)

// String returns "Left" or "Right".
func (p Player) String() string {
	if p == Left {
		return "Left"
	}
	return "Right"
}

func (p Player) side() forms.Side { return forms.Side(min(p, Right)) }

// An Outcome says who wins a game.
type Outcome string

// The outcome classes, with the letters that the books give them.
const (
	LeftWins     Outcome = "L" // whoever starts: the value is positive
	RightWins    Outcome = "R" // whoever starts: it is negative
	NextWins     Outcome = "N" // whoever starts: it is confused with 0
	PreviousWins Outcome = "P" // whoever does not: it is 0
)

// A Value is a game in canonical form. The zero value is 0. A number plus ups plus a nimber is held as just
// those three, whatever their size. Compare values with [Value.Equal], and key a map by [Value.Key].
type Value struct {
	_       [0]func()
	simple  forms.Simple
	form    *form // nil if it is simple
	negated bool  // it is the negative of the form
}

// A form is a value that is not simple. Each pair is by side, or for the form and its negative.
type form struct {
	options    [2][]Value
	stops      [2]forms.Dyadic
	winsFirst  [2]bool
	hash       [2]uint64
	length     [2]float64 // of the plain text
	birthday   int64
	uptimal    uptimal
	isAllSmall bool
	isSwitch   bool // it is its own negative
}

func simple(s forms.Simple) (Value, error) {
	if !s.Fits() {
		return Value{}, forms.ErrOverflow
	}
	return Value{simple: s}, nil
}

func number(x forms.Dyadic) Value { return Value{simple: forms.Simple{Number: x}} }

// Number returns a fraction, in constant time. It returns ErrInvalid unless the least denominator is a power of two.
// [Parse] reads numbers of any size.
func Number(numerator, denominator int64) (Value, error) {
	x, err := quotient(big.NewInt(numerator), big.NewInt(denominator))
	return number(x), err
}

func quotient(numerator, denominator *big.Int) (forms.Dyadic, error) {
	const advice = "a denominator must be a power of two"
	if denominator.Sign() == 0 {
		return forms.Dyadic{}, job.Invalid("%s/0 is no number", job.Brief(numerator.String())).Advise(advice)
	}
	shift := denominator.TrailingZeroBits()
	whole, rest := new(big.Int).QuoRem(numerator, new(big.Int).Rsh(denominator, shift), new(big.Int))
	if rest.Sign() != 0 {
		return forms.Dyadic{}, job.Invalid("%s/%s is not the value of a finite game", job.Brief(numerator.String()), job.Brief(denominator.String())).Advise(advice)
	}
	return forms.Fraction(whole, shift), nil
}

// Up returns n times up, or down if n is negative, in constant time. It returns ErrOverflow for 2^61 or more either way.
func Up(n int64) (Value, error) { return simple(forms.Simple{Ups: n}) }

// Star returns the nimber *n, the value of a Nim heap, in constant time. It returns ErrOverflow for 2^61 or more.
func Star(n uint64) (Value, error) { return simple(forms.Simple{Star: int64(min(n, forms.Most))}) }

// Neg returns the value with the players' parts swapped, in constant time.
func (v Value) Neg() Value {
	return Value{simple: v.simple.Neg(), form: v.form, negated: v.form != nil && !v.negated}
}

func (v Value) sign() forms.Side {
	if v.negated {
		return 1
	}
	return 0
}

func (v Value) winsFirst(side forms.Side) bool {
	switch {
	case v.form != nil:
		return v.form.winsFirst[side^v.sign()]
	case side == forms.Left:
		return !v.simple.AtMost(forms.Simple{})
	}
	return !forms.Simple{}.AtMost(v.simple)
}

// Outcome returns who wins, in constant time.
func (v Value) Outcome() Outcome { return outcomeOf(v.winsFirst(forms.Left), v.winsFirst(forms.Right)) }

// outcomeOf takes whether each player wins by moving first.
func outcomeOf(left, right bool) Outcome {
	switch {
	case left && right:
		return NextWins
	case left:
		return LeftWins
	case right:
		return RightWins
	}
	return PreviousWins
}

// Birthday returns the most moves, by either player in any order, that the canonical form can last, or math.MaxInt64 if that is less.
// It takes constant time.
func (v Value) Birthday() int64 {
	if v.form == nil {
		return v.simple.Birthday()
	}
	return v.form.birthday
}

// Stops returns the numbers that best play reaches first, if Left starts and if Right does, in constant time.
func (v Value) Stops() (left, right Value) {
	switch {
	case v.form == nil:
		return number(v.simple.Number), number(v.simple.Number)
	case v.negated:
		return number(v.form.stops[forms.Right].Neg()), number(v.form.stops[forms.Left].Neg())
	}
	return number(v.form.stops[forms.Left]), number(v.form.stops[forms.Right])
}

// Rat returns a number as a new fraction, or nil for a value that is no number.
func (v Value) Rat() *big.Rat {
	if v.form != nil || !v.simple.IsNumber() {
		return nil
	}
	return v.simple.Number.Rat()
}

// IsAllSmall reports whether both players can move or neither can, in every position of the canonical form. It takes constant time.
func (v Value) IsAllSmall() bool {
	if v.form == nil {
		return v.simple.Number == forms.Dyadic{}
	}
	return v.form.isAllSmall
}

// Options yields a player's options in the canonical form, the earliest born first. Equal values yield them in the same order.
func (v Value) Options(p Player) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.form == nil {
			v.simple.Options(p.side(), func(s forms.Simple) bool { return yield(Value{simple: s}) })
			return
		}
		options := v.form.options[p.side()^v.sign()]
		if v.negated {
			options = slices.Clone(options)
			for i := range options {
				options[i] = options[i].Neg()
			}
			slices.SortFunc(options, byAge)
		}
		slices.Values(options)(yield)
	}
}
