package gametest

import (
	"iter"
	"math/bits"

	"github.com/cgt/cgt"
)

// Men is a board of two squares. Bits 0 to 7 go round the outer one from a corner, and 8 to 15 round the inner.
type Men struct {
	mine, theirs uint16
	toPlace      uint8 // in both hands together; 12 at the start
}

// MorrisStart has all the men in hand.
var MorrisStart = Men{toPlace: 12}

// MorrisWin is won in 15 moves.
var MorrisWin = Men{mine: 0x9d, theirs: 0x4720}

// Morris is Six Men's Morris, without flying. A mill takes a man that is in no mill, or any if all
// are. Two men, or no move, lose. Play can repeat, and the game is a draw.
type Morris struct{}

func (Morris) Moves(s Men) iter.Seq[Men] {
	return func(yield func(Men) bool) {
		land := func(rest, targets uint16, toPlace uint8) bool {
			for free := targets &^ (s.mine | s.theirs); free != 0; free &= free - 1 {
				to := free & -free
				if inMill[rest|to]&to == 0 || s.theirs == 0 {
					if !yield(Men{s.theirs, rest | to, toPlace}) {
						return false
					}
					continue
				}
				prey := s.theirs &^ inMill[s.theirs]
				if prey == 0 {
					prey = s.theirs
				}
				for ; prey != 0; prey &= prey - 1 {
					if !yield(Men{s.theirs &^ (prey & -prey), rest | to, toPlace}) {
						return false
					}
				}
			}
			return true
		}
		if s.toPlace > 0 {
			land(s.mine, 0xFFFF, s.toPlace-1)
			return
		}
		for rest := s.mine; rest != 0; rest &= rest - 1 {
			at := bits.TrailingZeros16(rest)
			near := uint16(1)<<(at&8|(at+1)&7) | 1<<(at&8|(at+7)&7) | uint16(at&1)<<(at^8)
			if !land(s.mine&^(1<<at), near, 0) {
				return
			}
		}
	}
}

func (Morris) Result(s Men) cgt.Outcome {
	if bits.OnesCount16(s.mine)+int(s.toPlace+1)/2 < 3 {
		return cgt.Loss
	}
	return cgt.Unknown
}

// SymmetricMorris knows the 16 symmetries: turns, the mirror, and the swap of the squares.
type SymmetricMorris struct{ Morris }

func (SymmetricMorris) Canonical(s Men) Men {
	x := uint32(s.mine)<<16 | uint32(s.theirs)
	least := x
	for range 2 {
		for range 4 {
			x = x<<2&0xFCFCFCFC | x>>6&0x03030303
			least = min(least, x, x<<8&0xFF00FF00|x>>8&0x00FF00FF)
		}
		x = bits.ReverseBytes32(bits.Reverse32(x))
		x = x<<1&0xFEFEFEFE | x>>7&0x01010101
	}
	return Men{uint16(least >> 16), uint16(least), s.toPlace}
}

// inMill has, for each set of men, those that stand in a mill.
var inMill = func() []uint16 {
	table := make([]uint16, 1<<16)
	for own := range table {
		for _, mill := range []uint16{0x07, 0x1C, 0x70, 0xC1, 0x0700, 0x1C00, 0x7000, 0xC100} {
			if uint16(own)&mill == mill {
				table[own] |= mill
			}
		}
	}
	return table
}()
