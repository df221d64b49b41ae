package gametest

import "math/bits"

// KnowingOthello is played on the middle 6 by 6 squares, with its symmetries, an estimate and bounds from stable discs.
type KnowingOthello struct{ ScoredOthello }

const (
	smallBoard   = 0x007E7E7E7E7E7E00
	smallCorners = 0x0042000000004200
)

// NewKnowingOthello returns the game and its start.
func NewKnowingOthello() (KnowingOthello, Sides) {
	return KnowingOthello{ScoredOthello{smallBoard}}, Sides{1<<28 | 1<<35, 1<<27 | 1<<36}
}

// Canonical leaves a full board as it is, since its images are then seldom reached.
func (KnowingOthello) Canonical(s Sides) Sides {
	const mostDiscs = 12
	if bits.OnesCount64(s.mine|s.theirs) > mostDiscs {
		return s
	}
	least := s
	for i := range 7 {
		if i%2 == 0 {
			s = Sides{bits.ReverseBytes64(s.mine), bits.ReverseBytes64(s.theirs)}
		} else {
			s = Sides{transpose(s.mine), transpose(s.theirs)}
		}
		if s.mine < least.mine || s.mine == least.mine && s.theirs < least.theirs {
			least = s
		}
	}
	return least
}

// Estimate counts the moves, the corners, and the empty squares beside the other player's discs.
func (g KnowingOthello) Estimate(s Sides) int {
	count, moves := bits.OnesCount64, g.legal(s)
	row := s.theirs | s.theirs<<1 | s.theirs>>1
	frontier := (row | row<<8 | row>>8) & smallBoard &^ (s.mine | s.theirs)
	corners := count(s.mine&smallCorners) - count(s.theirs&smallCorners)
	return 4*(count(moves)+count(moves&smallCorners)) + count(frontier) + 4*corners
}

// stable returns some discs that can never be flipped: on each line, they have the edge or another such disc on one side.
func stable(discs uint64) (safe uint64) {
	if discs&smallCorners == 0 {
		return 0
	}
	for {
		s := safe | ^uint64(smallBoard)
		grown := discs & (s<<1 | s>>1) & (s<<8 | s>>8) & (s<<7 | s>>7) & (s<<9 | s>>9)
		if grown == safe {
			return safe
		}
		safe = grown
	}
}

func (KnowingOthello) MarginBounds(s Sides) (least, most int) {
	return 2*bits.OnesCount64(stable(s.mine)) - 36, 36 - 2*bits.OnesCount64(stable(s.theirs))
}
