package gametest

import (
	"iter"
	"math/bits"

	"github.com/cgt/cgt"
)

// Breakthrough is Dan Troyka's game, on a board that is turned so that the player to move goes up. A piece steps
// straight ahead to an empty square, or diagonally, where it may capture. Whoever reaches the far row wins.
type Breakthrough struct{}

// BreakthroughStart has two rows for each player.
var BreakthroughStart = Armies{0xFFFF, 0xFFFF << 48}

func (Breakthrough) Moves(s Armies) iter.Seq[Armies] {
	const leftFile = 0x0101010101010101
	return func(yield func(Armies) bool) {
		for rest := s.Mine; rest != 0; {
			from := uint64(1) << (bits.Len64(rest) - 1)
			rest ^= from
			steps := (from&^leftFile)<<7 | (from&^(leftFile<<7))<<9 | from<<8&^s.Theirs
			for steps &^= s.Mine; steps != 0; steps &= steps - 1 {
				to := steps & -steps
				if !yield(Armies{bits.Reverse64(s.Theirs &^ to), bits.Reverse64(s.Mine ^ from ^ to)}) {
					return
				}
			}
		}
	}
}

func (Breakthrough) Result(s Armies) cgt.Outcome {
	if s.Theirs&0xFF != 0 {
		return cgt.Loss
	}
	return cgt.Unknown
}

// Estimate counts pieces, and more for those that guard the home row or have passed the middle.
func (Breakthrough) Estimate(s Armies) int {
	worth := func(pieces uint64) int {
		return 10*bits.OnesCount64(pieces) + 3*bits.OnesCount64(pieces&0xFF) + bits.OnesCount64(pieces>>24) + 2*bits.OnesCount64(pieces>>32)
	}
	return worth(s.Mine) - worth(bits.Reverse64(s.Theirs))
}
