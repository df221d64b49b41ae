package partizan

import (
	"slices"

	"github.com/cgt/cgt/partizan/internal/forms"
)

// An uptimal is a power of up, or the sum of the first so many, with or without a star, beside a number.
type uptimal struct {
	power         int32 // negative for those of down
	isSum, isStar bool
}

// uptimal returns what a value is beside the number x, if it is such. The number itself is the sum of no powers.
func (v Value) uptimal(x forms.Dyadic) (_ uptimal, isUptimal bool) {
	if s := v.simple; v.form == nil {
		return uptimal{int32(s.Ups), true, s.Star == 1}, s.Number == x && max(s.Ups, -s.Ups, s.Star) <= 1
	}
	u := v.form.uptimal
	if v.negated {
		u.power, x = -u.power, x.Neg()
	}
	return u, u.power != 0 && v.form.stops[forms.Left] == x
}

// findUptimal returns the zero uptimal for a form that is none. Its options must know theirs.
func findUptimal(f *form) uptimal {
	if f.stops[forms.Left] != f.stops[forms.Right] || len(f.options[0])+len(f.options[1]) > 3 {
		return uptimal{}
	}
	if u := upwardUptimal(Value{form: f}); u.power != 0 {
		return u
	}
	u := upwardUptimal(Value{form: f}.Neg())
	u.power = -u.power
	return u
}

// upwardUptimal knows four forms, in which [n] is the sum of the first n powers:
//
//	^[n+1]  = {^[n] | *}       ^[n+1]* = {0, ^[n]* | 0}
//	^<n+1>  = {0 | v[n]*}      ^<n+1>* = {0, * | v[n]}
func upwardUptimal(v Value) uptimal {
	x, _ := v.Stops()
	var sums []uptimal // Left's, and then Right's one
	for player := Left; player <= Right; player++ {
		for option := range v.Options(player) {
			u, isUptimal := option.uptimal(x.simple.Number)
			if !isUptimal || !u.isSum || player == Right && len(v.form.options[forms.Right^v.sign()]) > 1 {
				return uptimal{}
			}
			sums = append(sums, u)
		}
	}
	sum := func(n int32, isStar bool) uptimal { return uptimal{n, true, isStar} }
	zero, star := sum(0, false), sum(0, true)
	up, down := sums[len(sums)-2].power, sums[len(sums)-1].power
	switch {
	case up > 0 && slices.Equal(sums, []uptimal{sum(up, false), star}):
		return sum(up+1, false)
	case up > 0 && slices.Equal(sums, []uptimal{zero, sum(up, true), zero}):
		return sum(up+1, true)
	case down < 0 && slices.Equal(sums, []uptimal{zero, sum(down, true)}):
		return uptimal{power: 1 - down}
	case down < 0 && slices.Equal(sums, []uptimal{zero, star, sum(down, false)}):
		return uptimal{power: 1 - down, isStar: true}
	}
	return uptimal{}
}

// tiny returns g if a value is a number x plus Tiny(g), which is {x||x|x-g}. Beside a number other than 0, it finds only a g that is simple.
func (v Value) tiny() (g Value, isTiny bool) {
	x, _ := v.Stops()
	// threat returns Right's only option, if Left's only one is x.
	threat := func(v Value) (Value, bool) {
		if v.form == nil || len(v.form.options[0])+len(v.form.options[1]) > 2 {
			return Value{}, false
		}
		left, right := v.form.options[v.sign()][0], v.form.options[v.sign().Other()][0]
		if v.negated {
			left, right = left.Neg(), right.Neg()
		}
		return right, left.form == nil && left.simple == x.simple
	}
	reply, isThreat := threat(v)
	loss, isSecondThreat := threat(reply)
	most, _ := loss.Stops()
	switch {
	case !isThreat || !isSecondThreat || !most.simple.Number.Less(x.simple.Number):
		return g, false
	case loss.form == nil:
		return Value{simple: x.simple.Add(loss.simple.Neg())}, true
	}
	return loss.Neg(), x.simple.Number.Sign() == 0
}

// hasName reports whether a form is written without braces, as a switch, an uptimal, a tiny or a miny.
func (v Value) hasName() bool {
	_, isTiny := v.tiny()
	_, isMiny := v.Neg().tiny()
	return v.form.isSwitch || v.form.uptimal.power != 0 || isTiny || isMiny
}
