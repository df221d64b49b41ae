package cgt

import (
	"context"

	"github.com/cgt/cgt/internal/heap/nim"
)

// A Nimber is a Grundy value: the size of the Nim heap that plays like a position.
// It is the [Mex] of the values of the position's moves, and 0 for a loss. The
// value of a sum is the XOR of the values of its parts.
type Nimber uint64

// Mul returns the nim product, with which and XOR the nimbers are a field. It is the value of a coin in the product of two
// coin-turning games. It never overflows, and takes at most 64 lookups.
func (a Nimber) Mul(b Nimber) Nimber { return Nimber(nim.Product(uint64(a), uint64(b))) }

// Inverse returns the nimber whose nim product with a is 1, in 126 products. Like a division, it panics for 0.
func (a Nimber) Inverse() Nimber {
	if a == 0 {
		panic("cgt: the nimber 0 has no inverse")
	}
	return Nimber(nim.Inverse(uint64(a)))
}

// Mex returns the least nimber that is not among the values, in linear time.
func Mex(values ...Nimber) Nimber {
	seen := make([]uint64, len(values)/64+1)
	for _, v := range values {
		if v/64 < Nimber(len(seen)) {
			seen[v/64] |= 1 << (v % 64)
		}
	}
	return Nimber(nim.Mex(seen))
}

// Grundy returns the Grundy value of s, which is 0 exactly when s loses. The search prunes where a trial shows
// that to pay, as it does in most board games. Otherwise it visits every position or part that can follow.
//
// It returns [ErrNoGrundy] in misère play or with a [Referee], and [ErrCycle] if
// the search meets a repeated position. [Solver.Smith] has the values of such a game.
func (solver *Solver[S]) Grundy(ctx context.Context, s S) (Nimber, error) {
	v, err := solver.core.get().Grundy(ctx, solver.core.pack(s))
	return Nimber(v), err
}
