package forms

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
)

// A Dyadic is a number of any size whose denominator is a power of two. Equal numbers are ==.
//
// Nearly all are below [Most] and have at most 64 bits of fraction. Those are held in fixed point, so that none needs aligning.
type Dyadic struct {
	// near is the number, or for a large one the next below, within ±Most. So if two of these differ, they tell the order.
	near fixed
	// large is empty if near is exact. Otherwise it has the log of the denominator in four bytes, a sign, and the numerator.
	large string
}

type fixed struct {
	floor    int64
	fraction uint64
}

func (x fixed) less(y fixed) bool {
	return x.floor < y.floor || x.floor == y.floor && x.fraction < y.fraction
}

func (x fixed) add(y fixed) fixed {
	fraction, carry := bits.Add64(x.fraction, y.fraction, 0)
	return fixed{x.floor + y.floor + int64(carry), fraction}
}

func (x fixed) neg() fixed { return fixed{^x.floor, ^x.fraction}.add(fixed{fraction: 1}) }

func (x fixed) fits() bool { return x.floor < Most && fixed{floor: -Most}.less(x) }

// Most bounds numbers in fixed point, ups and nimbers, so that no sum of two wraps round.
const Most = 1 << 61

const (
	fixedBits   = 64
	largeHeader = 5
)

// Int returns an integer.
func Int(n int64) Dyadic {
	if n <= -Most || n >= Most {
		return Fraction(big.NewInt(n), 0)
	}
	return Dyadic{near: fixed{floor: n}}
}

// Fraction returns numerator/2^shift.
func Fraction(numerator *big.Int, shift uint) (x Dyadic) {
	if numerator.Sign() == 0 {
		return x
	}
	common := min(numerator.TrailingZeroBits(), shift)
	numerator, shift = new(big.Int).Rsh(numerator, common), shift-common
	x.near.floor = int64(numerator.Sign()) * Most
	if numerator.BitLen() < int(shift)+bits.Len64(Most) {
		scaled := new(big.Int).Rsh(new(big.Int).Lsh(numerator, fixedBits), shift)
		floor := new(big.Int).Rsh(scaled, fixedBits)
		x.near = fixed{floor.Int64(), scaled.Sub(scaled, floor.Lsh(floor, fixedBits)).Uint64()}
	}
	if shift > fixedBits || !x.near.fits() {
		header := append(binary.BigEndian.AppendUint32(nil, uint32(shift)), byte(numerator.Sign()+1))
		x.large = string(header) + string(numerator.Bytes())
	}
	return x
}

// Shift returns the log of the denominator.
func (x Dyadic) Shift() uint {
	if x.large != "" {
		return uint(binary.BigEndian.Uint32([]byte(x.large[:4])))
	}
	return uint(fixedBits - bits.TrailingZeros64(x.near.fraction))
}

// Scaled returns x times 2^shift, rounded down.
func (x Dyadic) Scaled(shift uint) *big.Int {
	n, own := new(big.Int), uint(fixedBits)
	if x.large == "" {
		n.Lsh(n.SetInt64(x.near.floor), fixedBits).Add(n, new(big.Int).SetUint64(x.near.fraction))
	} else {
		own = x.Shift()
		n.SetBytes([]byte(x.large[largeHeader:]))
		if x.Sign() < 0 {
			n.Neg(n)
		}
	}
	if shift < own {
		return n.Rsh(n, own-shift)
	}
	return n.Lsh(n, shift-own)
}

// Rat returns the number as a fraction.
func (x Dyadic) Rat() *big.Rat {
	// The denominator is set in place, as reducing a fraction takes quadratic time.
	r := new(big.Rat).SetInt(x.Scaled(x.Shift()))
	r.Denom().Lsh(r.Denom(), x.Shift())
	return r
}

// Near returns the number if it is small, and otherwise the next small one below, within ±Most.
func (x Dyadic) Near() (floor int64, fraction uint64) { return x.near.floor, x.near.fraction }

// Bytes returns the memory that a large number refers to, and 0 for any other.
func (x Dyadic) Bytes() int { return len(x.large) }

// Hash is the same for equal numbers, on every run.
func (x Dyadic) Hash() uint64 {
	hash := mix(mix(0, uint64(x.near.floor)), x.near.fraction)
	for i := range len(x.large) {
		hash = mix(hash, uint64(x.large[i]))
	}
	return hash
}

// AppendKey appends bytes that start with those of no other number.
func (x Dyadic) AppendKey(b []byte) []byte {
	b = binary.AppendUvarint(binary.AppendVarint(b, x.near.floor), bits.Reverse64(x.near.fraction))
	return append(binary.AppendUvarint(b, uint64(len(x.large))), x.large...)
}

// Sign returns -1, 0 or 1.
func (x Dyadic) Sign() int {
	switch {
	case x.near.floor < 0:
		return -1
	case x == Dyadic{}:
		return 0
	}
	return 1
}

// IsInteger reports whether the denominator is 1.
func (x Dyadic) IsInteger() bool { return x.Shift() == 0 }

// Floor returns the largest integer that is at most x.
func (x Dyadic) Floor() Dyadic {
	if x.large == "" {
		return Int(x.near.floor)
	}
	return Fraction(x.Scaled(0), 0)
}

// Less reports whether x < y.
func (x Dyadic) Less(y Dyadic) bool {
	if x.near != y.near {
		return x.near.less(y.near)
	}
	return x.large != y.large && x.Sub(y).Sign() < 0
}

// Compare is [cmp.Compare].
func (x Dyadic) Compare(y Dyadic) int {
	switch {
	case x == y:
		return 0
	case x.Less(y):
		return -1
	}
	return 1
}

// Add returns x + y.
func (x Dyadic) Add(y Dyadic) Dyadic {
	if sum := x.near.add(y.near); len(x.large)|len(y.large) == 0 && sum.fits() {
		return Dyadic{near: sum}
	}
	shift := max(x.Shift(), y.Shift())
	sum := x.Scaled(shift)
	return Fraction(sum.Add(sum, y.Scaled(shift)), shift)
}

// Neg returns -x.
func (x Dyadic) Neg() Dyadic {
	if x.large == "" {
		return Dyadic{near: x.near.neg()}
	}
	n := x.Scaled(x.Shift())
	return Fraction(n.Neg(n), x.Shift())
}

// Sub returns x - y.
func (x Dyadic) Sub(y Dyadic) Dyadic { return x.Add(y.Neg()) }

// halved returns x/2^times.
func (x Dyadic) halved(times uint) Dyadic {
	if x.large == "" && times == 1 && x.near.fraction&1 == 0 {
		return Dyadic{near: fixed{x.near.floor >> 1, x.near.fraction>>1 | uint64(x.near.floor)<<63}}
	}
	return Fraction(x.Scaled(x.Shift()), x.Shift()+times)
}

// unit returns 1/2^shift.
func unit(shift uint) Dyadic {
	if shift == 0 || shift > fixedBits {
		return Fraction(big.NewInt(1), shift)
	}
	return Dyadic{near: fixed{fraction: 1 << (fixedBits - shift)}}
}

// birthday is at most math.MaxInt64.
func (x Dyadic) birthday() int64 {
	if x.Sign() < 0 {
		x = x.Neg()
	}
	whole := x.near.floor
	if whole == Most {
		whole = math.MaxInt64
		if n := x.Scaled(0); n.IsInt64() {
			whole = n.Int64()
		}
	}
	if x.IsInteger() {
		return whole
	}
	return Later(whole, 1+int64(x.Shift()))
}

// Later returns the birthday so many days after another, or math.MaxInt64 if that is less.
func Later(birthday, days int64) int64 { return min(birthday, math.MaxInt64-days) + days }

// A bound is one end of an interval of numbers.
type bound struct {
	Dyadic
	isOpen bool
}

// simplest returns the number of least birthday between two bounds, of which the first is the lesser.
func simplest(lo, hi bound) Dyadic {
	// The answer has at most one bit more than the ends, so an open end is closed by a step of that size.
	shift := max(lo.Shift(), hi.Shift()) + 1
	if lo.isOpen {
		lo.Dyadic = lo.Add(unit(shift))
	}
	if hi.isOpen {
		hi.Dyadic = hi.Sub(unit(shift))
	}
	if hi.Sign() < 0 {
		return simplestFrom(hi.Neg(), lo.Neg(), shift).Neg()
	}
	return simplestFrom(lo.Dyadic, hi.Dyadic, shift)
}

// simplestFrom is for a closed interval that is not all negative, whose ends have at most so many bits of fraction.
func simplestFrom(lo, hi Dyadic, shift uint) Dyadic {
	switch {
	case lo.Sign() < 0:
		return Dyadic{}
	case lo.IsInteger():
		return lo
	case lo.Floor() != hi.Floor():
		return lo.Floor().Add(Int(1))
	}
	// It shares the bits above the highest in which hi differs from the number just below lo.
	if len(lo.large)|len(hi.large) == 0 {
		low := bits.Len64((lo.near.fraction-1)^hi.near.fraction) - 1
		return Dyadic{near: fixed{hi.near.floor, hi.near.fraction >> low << low}}
	}
	below, top := lo.Scaled(shift), hi.Scaled(shift)
	low := uint(below.Xor(below.Sub(below, big.NewInt(1)), top).BitLen() - 1)
	return Fraction(top.Rsh(top, low), shift-low)
}
