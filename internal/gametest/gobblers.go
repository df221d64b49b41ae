package gametest

import (
	"iter"
	"math/bits"

	"github.com/cgt/cgt"
)

// Stacks has the cells of each size of piece, the smallest first. The zero value is the start.
type Stacks struct{ mine, theirs [3]uint16 }

// Gobblers is Gobblet Gobblers: tic-tac-toe with two pieces of each of three sizes a side. A move
// places a piece, or moves one that shows, onto an empty cell or a smaller piece. A move that
// uncovers the opponent's row loses. Play can repeat. The first player wins in 13 moves.
type Gobblers struct{}

func (Gobblers) Moves(s Stacks) iter.Seq[Stacks] {
	return func(yield func(Stacks) bool) {
		var larger uint16
		for size := 2; size >= 0; size-- {
			own := s.mine[size]
			taken := larger | own | s.theirs[size]
			for free := 0o777 &^ taken; free != 0; free &= free - 1 {
				to, next := free&-free, Stacks{s.theirs, s.mine}
				next.theirs[size] = own | to
				if bits.OnesCount16(own) < 2 && !yield(next) {
					return
				}
				for from := own &^ larger; from != 0; from &= from - 1 {
					next.theirs[size] = own&^(from&-from) | to
					if !yield(next) {
						return
					}
				}
			}
			larger = taken
		}
	}
}

func (Gobblers) Result(s Stacks) cgt.Outcome {
	showing := func(a, b [3]uint16) uint16 { return a[2] | a[1]&^b[2] | a[0]&^(b[1]|b[2]) }
	switch {
	case hasRow[showing(s.mine, s.theirs)]:
		return cgt.Win
	case hasRow[showing(s.theirs, s.mine)]:
		return cgt.Loss
	}
	return cgt.Unknown
}

// SymmetricGobblers knows the board's eight symmetries.
type SymmetricGobblers struct{ Gobblers }

func (SymmetricGobblers) Canonical(s Stacks) (best Stacks) {
	least := ^uint64(0)
	for i := range cellImages {
		var image Stacks
		var code uint64
		for size := range 3 {
			image.mine[size], image.theirs[size] = cellImages[i][s.mine[size]], cellImages[i][s.theirs[size]]
			code = code<<18 | uint64(image.mine[size])<<9 | uint64(image.theirs[size])
		}
		if code < least {
			least, best = code, image
		}
	}
	return best
}

var hasRow, cellImages = func() (hasRow [512]bool, images [8][512]uint16) {
	for cells := range 512 {
		for _, row := range []int{0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124} {
			hasRow[cells] = hasRow[cells] || cells&row == row
		}
		for i := range images {
			for cell := range 9 {
				row, col := cell/3, cell%3
				if i&1 != 0 {
					row = 2 - row
				}
				if i&2 != 0 {
					col = 2 - col
				}
				if i&4 != 0 {
					row, col = col, row
				}
				images[i][cells] |= uint16(cells>>cell&1) << (3*row + col)
			}
		}
	}
	return hasRow, images
}()
