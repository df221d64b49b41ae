// Package takebreak solves games that take from a heap and may break the rest, where the codes of package
// octal do not reach: three parts, repeating digits, and users' rules that declare a theorem.
package takebreak

import (
	"github.com/cgt/cgt/internal/heap/period"
)

// A Rule is the moves from one heap.
type Rule struct {
	// Options yields the moves, and ends early if yield reports false. It may reuse their parts.
	Options func(heap int, yield func(Option) bool) error
	period.Theorem
	// Endless says that takes of MaxTake or more go on for ever, and repeat every Cycle stones.
	Endless bool
	// Splits says that a move may leave more than one heap.
	Splits bool
	// SplitTake is the least take of a code that may do so.
	SplitTake int
	// Subtracts says that a move takes an amount from a set, whatever that leaves, so that Ferguson's rule holds.
	Subtracts bool
	// Lowers says that every heap may be asked for, and that each part is smaller than its heap.
	Lowers bool
}

// An Option is the heaps that a move leaves. If Rest is not 0 it is a run of moves, which also leave
// a and Rest-a, for each a from Lo to Hi.
type Option struct {
	Parts        []int
	Rest, Lo, Hi int
}

// Count returns the number of moves.
func (o Option) Count() int {
	if o.Rest == 0 {
		return 1
	}
	return o.Hi - o.Lo + 1
}

// Each yields the parts of each move from a heap, in a slice that it may reuse.
func (r Rule) Each(heap int, yield func(parts []int) bool) error {
	var parts []int
	return r.Options(heap, func(o Option) bool {
		if o.Rest == 0 {
			return yield(o.Parts)
		}
		for a := o.Lo; a <= o.Hi; a++ {
			parts = append(append(parts[:0], o.Parts...), a, o.Rest-a)
			if !yield(parts) {
				return false
			}
		}
		return true
	})
}
