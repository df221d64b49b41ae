package hackenbush

import (
	"bytes"
	"math/big"

	"github.com/cgt/cgt/partizan/internal/forms"
)

// A fraction is a number that changes in place. A tall tree's has a bit for each edge, so it would take quadratic time to copy it at each.
type fraction struct {
	whole int64  // the floor
	bits  []byte // the last is worth a half, so that halving appends; the first is 1
}

// fractionOf returns x rounded down to so many bits.
func fractionOf(x forms.Dyadic, bits uint) (f fraction) {
	f.whole, _ = x.Near()
	if !x.IsInteger() {
		scaled := x.Sub(x.Floor()).Scaled(bits)
		for i := scaled.TrailingZeroBits(); i < bits && scaled.Sign() != 0; i++ {
			f.bits = append(f.bits, byte(scaled.Bit(int(i))))
		}
	}
	return f
}

func (x *fraction) dyadic() forms.Dyadic {
	if len(x.bits) == 0 {
		return forms.Int(x.whole)
	}
	packed := make([]byte, (len(x.bits)+7)/8)
	for i, bit := range x.bits {
		packed[len(packed)-1-i/8] |= bit << (i % 8)
	}
	return forms.Fraction(new(big.Int).SetBytes(packed), uint(len(x.bits))).Add(forms.Int(x.whole))
}

func (x *fraction) isZero() bool     { return x.whole == 0 && len(x.bits) == 0 }
func (x *fraction) isPositive() bool { return x.whole >= 0 && !x.isZero() }

// add adds y, with the sign 1 or -1, in time linear in y.
func (x *fraction) add(y fraction, sign int64) {
	if more := len(y.bits) - len(x.bits); more > 0 {
		x.bits = append(make([]byte, more, len(y.bits)), x.bits...)
	}
	top, carry := x.bits[len(x.bits)-len(y.bits):], int64(0)
	for i, bit := range y.bits {
		sum := int64(top[i]) + sign*int64(bit) + carry
		top[i], carry = byte(sum&1), sum>>1
	}
	x.whole += sign*y.whole + carry
	x.bits = bytes.TrimLeft(x.bits, "\x00")
}

func (x *fraction) halve(times int64) {
	for range times {
		if bit := byte(x.whole & 1); bit != 0 || len(x.bits) > 0 {
			x.bits = append(x.bits, bit)
		}
		x.whole >>= 1
	}
}

// doubleTo doubles x until it has a floor, and returns how often.
func (x *fraction) doubleTo(floor int64) (times int64) {
	for ; x.whole != floor; times++ {
		x.whole *= 2
		if last := len(x.bits) - 1; last >= 0 {
			x.whole, x.bits = x.whole+int64(x.bits[last]), x.bits[:last]
		}
	}
	return times
}

// putOn turns x into the value of a blue or red edge that carries it. An edge adds a whole move to a load of its own sign.
// Otherwise it is halved for each whole move of the load.
func (x *fraction) putOn(colour byte) {
	switch whole := x.whole; {
	case colour == Blue && whole >= 0:
		x.whole++
	case colour == Blue:
		x.whole = 1
		x.halve(-whole)
	case whole < 0:
		x.whole--
	default:
		x.whole = -2
		x.halve(whole + 1)
	}
}

// takeOff undoes putOn. X must have the sign of the edge.
func (x *fraction) takeOff(colour byte) {
	switch {
	case colour == Blue && x.whole > 0:
		x.whole--
	case colour == Blue:
		times := x.doubleTo(1)
		x.whole = -times
	case x.whole < -1:
		x.whole++
	default:
		times := x.doubleTo(-2)
		x.whole = times - 1
	}
}

// An agreement is a run of bits in which two fractions were equal. It is below all that has since been added to them.
type agreement struct{ xTop, yTop, length int }

// gap returns x - y rounded down to so many bits. It looks at further bits only until they differ, and skips those that it has seen agree.
func gap(x, y fraction, bits int, seen *agreement) (d fraction) {
	xTop, yTop := max(len(x.bits)-bits, 0), max(len(y.bits)-bits, 0)
	d.add(fraction{x.whole, x.bits[xTop:]}, 1)
	d.add(fraction{y.whole, y.bits[yTop:]}, -1)
	xCut, yCut := xTop, yTop
	for xCut > 0 && yCut > 0 && x.bits[xCut-1] == y.bits[yCut-1] {
		step := 1
		if past := seen.xTop - xCut; past == seen.yTop-yCut && past >= 0 {
			step = max(seen.length-past, 1)
		}
		xCut, yCut = xCut-step, yCut-step
	}
	*seen = agreement{xTop, yTop, xTop - xCut}
	if borrows := yCut > 0 && (xCut == 0 || x.bits[xCut-1] == 0); borrows {
		d.add(leastBit(bits), -1)
	}
	return d
}

func leastBit(bits int) fraction {
	x := fraction{whole: 1}
	x.halve(int64(bits))
	return x
}
