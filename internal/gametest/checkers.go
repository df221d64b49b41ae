package gametest

import (
	"iter"
	"math/bits"

	"github.com/cgt/cgt"
)

// Pieces are a board of checkers, a byte a row, turned so that the men of the player to move go up.
type Pieces struct{ Mine, Theirs, Kings uint64 }

// Checkers is English draughts on a board of 8 or 6 squares a side. A capture is forced, and goes on while it
// can. A player with no move loses, and kings can move to and fro for ever.
type Checkers struct{ dark, lastRow uint64 }

// NewCheckers returns the game and its start.
func NewCheckers(side int) (Checkers, Pieces) {
	margin := (8 - side) / 2
	g := Checkers{dark: Grid(side, side) << (9 * margin) & 0xAA55AA55AA55AA55, lastRow: 0xFF << (8 * (7 - margin))}
	men := g.dark & (1<<(8*3) - 1)
	return g, Pieces{Mine: men, Theirs: bits.Reverse64(men)}
}

// step returns the square next to one in a direction, of which the first two go up, or 0. A step past the side lands on a light square.
func (g Checkers) step(square uint64, direction int) uint64 {
	return [4]uint64{square << 7, square << 9, square >> 7, square >> 9}[direction] & g.dark
}

func (s Pieces) directions(piece uint64) int { return 2 + 2*bits.OnesCount64(s.Kings&piece) }

func (s Pieces) moved(from, to, taken uint64) Pieces {
	if s.Kings&from != 0 {
		s.Kings ^= from | to
	}
	return Pieces{s.Mine ^ from ^ to, s.Theirs &^ taken, s.Kings &^ taken}
}

func (g Checkers) handOver(s Pieces) Pieces {
	return Pieces{bits.Reverse64(s.Theirs), bits.Reverse64(s.Mine), bits.Reverse64(s.Kings | s.Mine&g.lastRow)}
}

// jump yields the ends of the captures by a piece. It reports whether there are any, and whether yield wants more.
func (g Checkers) jump(s Pieces, piece uint64, yield func(Pieces) bool) (canJump, more bool) {
	for direction := range s.directions(piece) {
		taken := g.step(piece, direction) & s.Theirs
		to := g.step(taken, direction) &^ (s.Mine | s.Theirs)
		if to == 0 {
			continue
		}
		canJump = true
		next := s.moved(piece, to, taken)
		goesOn, more := g.jump(next, to, yield)
		if !more || !goesOn && !yield(g.handOver(next)) {
			return true, false
		}
	}
	return canJump, true
}

func (g Checkers) Moves(s Pieces) iter.Seq[Pieces] {
	return func(yield func(Pieces) bool) {
		mustJump := false
		for rest := s.Mine; rest != 0; rest &= rest - 1 {
			canJump, more := g.jump(s, rest&-rest, yield)
			if !more {
				return
			}
			mustJump = mustJump || canJump
		}
		for rest := s.Mine; rest != 0 && !mustJump; rest &= rest - 1 {
			piece := rest & -rest
			for direction := range s.directions(piece) {
				to := g.step(piece, direction) &^ (s.Mine | s.Theirs)
				if to != 0 && !yield(g.handOver(s.moved(piece, to, 0))) {
					return
				}
			}
		}
	}
}

func (Checkers) Result(s Pieces) cgt.Outcome {
	if s.Mine == 0 {
		return cgt.Loss
	}
	return cgt.Unknown
}

// Estimate counts material, and a little for men that have advanced. A lead counts for more as pieces are traded.
func (Checkers) Estimate(s Pieces) int {
	const upperHalf = 0xFFFFFFFF00000000
	worth := func(pieces, farHalf uint64) int {
		return 100*bits.OnesCount64(pieces) + 40*bits.OnesCount64(pieces&s.Kings) + 5*bits.OnesCount64(pieces&^s.Kings&farHalf)
	}
	mine, theirs := worth(s.Mine, upperHalf), worth(s.Theirs, ^uint64(upperHalf))
	return (mine - theirs) * 4000 / (mine + theirs + 1000)
}
