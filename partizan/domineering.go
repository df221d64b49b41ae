package partizan

import (
	"iter"

	"github.com/cgt/cgt/partizan/internal/domineering"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// Domineering is the game in which Left places vertical dominoes and Right horizontal ones. A position is an empty board,
// such as "2x3" for 2 rows of 3, or any shape as rows joined by bars, with . for a free square and # for one that is not: "..#|...".
// Moves yield the second form.
//
// In all the built-in games, case does not matter, spaces may stand between squares and around bars, and slashes or line ends may stand for bars.
// A position that cannot be read, or that could be several rows or positions, as ".. .." could, has no moves and is
// ErrInvalid, and one of more than 65,536 squares is ErrLimit.
//
// A solver values each connected region once for all its symmetries, in 16 to 32 bytes if it fits in 8 by 8 squares.
type Domineering struct{}

// LeftMoves yields the positions with one more vertical domino.
func (d Domineering) LeftMoves(s string) iter.Seq[string] { return movesOf(d, s, forms.Left) }

// RightMoves yields the positions with one more horizontal domino.
func (d Domineering) RightMoves(s string) iter.Seq[string] { return movesOf(d, s, forms.Right) }

func (Domineering) read(text string) (string, error) {
	return readBoard("Domineering", text, ".#", "rows of . and # joined by |")
}

func (Domineering) moves(grid string, side forms.Side) iter.Seq[string] {
	return func(yield func(string) bool) {
		step := [2]int{strideOf(grid), 1}[side]
		for at := 0; at+step < len(grid); at++ {
			if grid[at] == '.' && grid[at+step] == '.' && !yield(withSquares(grid, at, '#', at+step, '#')) {
				return
			}
		}
	}
}

func (Domineering) rules(t *forms.Table) textRules {
	small := domineering.New(t)
	return textRules{
		Split:     (&links{kinds: [128]uint8{'.': 1}, blank: '#'}).regions,
		Canonical: byTransposing.standIn,
		Direct: func(grid string) (forms.ID, bool) {
			stride, board := strideOf(grid), uint64(0)
			rows, cols := (len(grid)+1)/stride, stride-1
			if rows == 1 || cols == 1 {
				return t.Number(forms.Int(int64(rows/2 - cols/2))), true
			}
			if max(rows, cols) > domineering.Side {
				return forms.Zero, false
			}
			for at := range len(grid) {
				if grid[at] == '.' {
					board |= 1 << (at/stride*domineering.Side + at%stride)
				}
			}
			return small.Value(board), true
		},
	}
}
