package gametest

import (
	"iter"
	"math/bits"

	"github.com/cgt/cgt"
)

// KnowingDomineering is [Domineering] with counts of the moves that each player is sure of. They are from
// Nathan Bullock, "Domineering: solving large combinatorial search spaces" (2002).
type KnowingDomineering struct{}

const firstFile = 0x0101010101010101

func rightOf(cells uint64) uint64 { return cells << 1 &^ firstFile }
func leftOf(cells uint64) uint64  { return cells &^ firstFile >> 1 }
func sidesOf(cells uint64) uint64 { return leftOf(cells) | rightOf(cells) }

// pack returns the first cells of as many dominoes as fit downward.
func pack(cells uint64) (firsts uint64) {
	for pairs := cells & (cells >> 8); pairs != 0; {
		top := pairs &^ (pairs << 8)
		firsts, pairs = firsts|top, pairs&^(top|top<<8)
	}
	return firsts
}

// Moves leaves for last those that the other player cannot take away.
func (KnowingDomineering) Moves(free uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		own := free &^ sidesOf(free)
		down := free & (free >> 8) &^ (own & (own >> 8))
		if down == 0 {
			down = pack(free) & -pack(free)
		}
		for ; down != 0 && yield(transpose(free&^(down&-down*0x101))); down &= down - 1 {
		}
	}
}

// Canonical drops lone cells, moves the rest to a corner, and mirrors them.
func (KnowingDomineering) Canonical(free uint64) uint64 {
	free &= sidesOf(free) | free<<8 | free>>8
	turned := bits.Reverse64(free)
	return min(toCorner(free), toCorner(turned), toCorner(bits.ReverseBytes64(free)), toCorner(bits.ReverseBytes64(turned)))
}

func toCorner(cells uint64) uint64 {
	files := cells | cells>>32
	files |= files >> 16
	return cells >> (bits.TrailingZeros64(cells)&56 + bits.TrailingZeros8(uint8(files|files>>8)))
}

// A stock is areas that do not overlap, in which the player who goes downward can move.
type stock struct {
	safe int // dominoes that the other player cannot reach
	// A protective area is a square of four by a wall. One move in it makes another safe.
	protective int
	// Dominoes that one move can spoil alone or in pairs, and how many of each have a cell that is out of reach.
	single, paired, halfSingle, halfPaired int
}

func stockOf(free uint64) (s stock) {
	pairs, walls := free&(free>>8), ^(free | free>>8)
	squares := pairs & leftOf(pairs) & (^rightOf(^walls) | ^leftOf(leftOf(^walls)))
	used := uint64(0)
	for ; squares != 0; s.protective++ {
		square := squares & -squares * 0x303
		used |= square
		near := square | sidesOf(square)
		near |= leftOf(near)
		squares &^= near | near>>8
	}
	own := free &^ sidesOf(free)
	safe := pack(own)
	rest := pack(free &^ used &^ (safe * 0x101))
	touching := sidesOf(rest*0x101|used) & (rest * 0x101)
	paired, half := rest&(touching|touching>>8), rest&(own|own>>8)
	s.safe, s.paired, s.single = bits.OnesCount64(safe), bits.OnesCount64(paired), bits.OnesCount64(rest&^paired)
	s.halfPaired, s.halfSingle = bits.OnesCount64(half&paired), bits.OnesCount64(half&^paired)
	return s
}

// lasts reports whether the player who goes downward is sure to have the last move.
func lasts(free, turned uint64, movesFirst bool) bool {
	s, theirs, reachable := stockOf(free), bits.OnesCount64(pack(turned)), bits.OnesCount64(free&sidesOf(free))
	lead := 0
	if movesFirst {
		switch lead = -1; {
		case s.protective%2 == 1:
			s.protective, s.safe, theirs, reachable = s.protective-1, s.safe+2, theirs-2, reachable-4
		case s.paired%3 != 0 || s.paired > 0 && s.single%2 == 0:
			s.paired, s.safe, reachable = s.paired-1, s.safe+1, reachable-2
			if s.halfPaired > s.paired {
				s.halfPaired, reachable = s.paired, reachable+1
			}
		case s.single > 0:
			s.single, s.safe, reachable = s.single-1, s.safe+1, reachable-2
			if s.halfSingle > s.single {
				s.halfSingle, reachable = s.single, reachable+1
			}
		}
	}
	if s.protective%2 == 1 {
		s.protective, s.paired = s.protective-1, s.paired+2
	}
	won := s.protective + s.paired/3 + s.single/2
	// The dominoes with both cells in reach are taken first.
	reachable -= s.protective + won + (s.paired-s.halfPaired)/3 + (s.single-s.halfSingle)/2
	if s.paired%3 != 0 && s.single%2 != 0 {
		won, reachable = won+1, reachable-1
	}
	return s.safe+won+lead >= min(theirs-s.protective, reachable/2)
}

func (KnowingDomineering) OutcomeBounds(free uint64) (least, most cgt.Outcome) {
	switch turned := transpose(free); {
	case lasts(turned, free, false):
		return cgt.Loss, cgt.Loss
	case lasts(free, turned, true):
		return cgt.Win, cgt.Win
	}
	return cgt.Loss, cgt.Win
}

// Estimate counts the moves that a player could make alone, and again those that are safe.
func (KnowingDomineering) Estimate(free uint64) int {
	moves := func(free uint64) int {
		return bits.OnesCount64(pack(free)) + bits.OnesCount64(pack(free&^sidesOf(free)))
	}
	return moves(free) - moves(transpose(free))
}
