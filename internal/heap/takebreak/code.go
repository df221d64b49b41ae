package takebreak

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/heap/period"
)

// The bits of a digit: what a move that takes so many stones may leave.
const (
	LeaveNone = 1 << iota
	LeaveOne
	LeaveTwo
	LeaveThree
)

// A Code lists the moves: digit k is for taking k stones.
type Code struct {
	Digits  []byte
	Cycle   int  // how many of the last digits repeat for ever; never all
	Unequal bool // the two heaps of a split must differ, which voids the theorem
}

// Digit returns the digit for any take.
func (c Code) Digit(take int) byte {
	switch first := len(c.Digits) - c.Cycle; {
	case take < len(c.Digits):
		return c.Digits[take]
	case c.Cycle > 0:
		return c.Digits[first+(take-first)%c.Cycle]
	}
	return 0
}

// MaxParts returns the most heaps that a move leaves, or 1 if that is more.
func (c Code) MaxParts() int {
	all := byte(LeaveOne)
	for _, digit := range c.Digits {
		all |= digit
	}
	return bits.Len8(all) - 1
}

// Splits returns the number of ways to leave two heaps with rest stones in all,
// after a take. Their smaller parts are 1 up to that number.
func (c Code) Splits(take, rest int) int {
	switch {
	case c.Digit(take)&LeaveTwo == 0:
		return 0
	case c.Unequal:
		return (rest - 1) / 2
	}
	return rest / 2
}

// Allows reports whether a move may turn a heap into the parts, given the smaller first.
func (c Code) Allows(heap int, parts []int) bool {
	taken, least := heap, 1
	for _, part := range parts {
		if part < least || part > taken {
			return false
		}
		taken, least = taken-part, part
	}
	if len(parts) > 3 || c.Digit(taken)&(LeaveNone<<len(parts)) == 0 {
		return false
	}
	return len(parts) != 2 || parts[0] <= c.Splits(taken, heap-taken)
}

// Depth returns a number of moves that a heap lasts at least, if each takes the fewest stones.
func (c Code) Depth(heap int) int {
	for taken, digit := range c.Digits {
		if digit&^LeaveNone != 0 {
			parts := bits.TrailingZeros8(digit &^ LeaveNone)
			return max(heap/(taken+max(parts-1, 1))-2, 0)
		}
	}
	return 0
}

// Theorem returns the one for the code. As is the custom, it allows for two parts even if no move splits.
func (c Code) Theorem() period.Theorem {
	switch {
	case c.Unequal:
		return period.Theorem{}
	case c.Cycle > 0:
		// A take that can grow counts as a part.
		return period.Theorem{MaxTake: len(c.Digits) - c.Cycle, MaxParts: c.MaxParts() + 1, Start: 1, Cycle: c.Cycle}
	}
	return period.Theorem{MaxTake: max(len(bytes.TrimRight(c.Digits, "\x00"))-1, 0), MaxParts: max(c.MaxParts(), 2), Start: 1}
}

// Rule returns the moves of the code: the smallest takes first, and of those the fewest and smallest parts.
func (c Code) Rule() Rule {
	subtracts := !slices.ContainsFunc(c.Digits, func(digit byte) bool { return digit != 0 && digit != LeaveNone|LeaveOne })
	splitTake := slices.IndexFunc(c.Digits, func(digit byte) bool { return digit >= LeaveTwo })
	return Rule{
		Subtracts: subtracts, Options: c.options, Theorem: c.Theorem(), Endless: c.Cycle > 0,
		Splits: splitTake >= 0, SplitTake: max(splitTake, 0), Lowers: true,
	}
}

func (c Code) options(heap int, yield func(Option) bool) error {
	part := make([]int, 1)
	for take, more := 0, true; more && heap-take >= 0 && (take < len(c.Digits) || c.Cycle > 0); take++ {
		digit, rest := c.Digit(take), heap-take
		if rest == 0 && digit&LeaveNone != 0 {
			more = yield(Option{})
		}
		part[0] = rest
		if rest > 0 && digit&LeaveOne != 0 {
			more = yield(Option{Parts: part})
		}
		if splits := c.Splits(take, rest); splits > 0 && more {
			more = yield(Option{Rest: rest, Lo: 1, Hi: splits})
		}
		for least := 1; digit&LeaveThree != 0 && least <= rest/3 && more; least++ {
			part[0] = least
			more = yield(Option{part, rest - least, least, (rest - least) / 2})
		}
	}
	return nil
}
