package partizan

import (
	"iter"

	"github.com/cgt/cgt/partizan/internal/forms"
)

// Amazons is the game in which an amazon moves like a queen, and then shoots an arrow like a queen, which blocks its square for good. A position is rows joined
// by bars, with x for Left's amazons, o for Right's, . for empty squares and # for blocked ones: "x..#|...o". It is read as in [Domineering].
//
// A solver values each walled region once for all its symmetries.
type Amazons struct{}

// LeftMoves yields the positions after a move and a shot by an x.
func (g Amazons) LeftMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Left) }

// RightMoves yields the positions after a move and a shot by an o.
func (g Amazons) RightMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Right) }

func (Amazons) read(text string) (string, error) {
	return readBoard("Amazons", text, "xo.#", stonesLegend)
}

// queenMoves yields the empty squares in the eight lines from a square.
func queenMoves(grid string, from int) iter.Seq[int] {
	return func(yield func(int) bool) {
		stride := strideOf(grid)
		for _, step := range [8]int{-stride - 1, -stride, 1 - stride, -1, 1, stride - 1, stride, stride + 1} {
			for to := from + step; squareAt(grid, to) == '.'; to += step {
				if !yield(to) {
					return
				}
			}
		}
	}
}

func (Amazons) moves(grid string, side forms.Side) iter.Seq[string] {
	return func(yield func(string) bool) {
		own := "xo"[side]
		for from := range len(grid) {
			if grid[from] != own {
				continue
			}
			for to := range queenMoves(grid, from) {
				moved := withSquares(grid, from, '.', to, own)
				for target := range queenMoves(moved, to) {
					if !yield(withSquares(moved, to, own, target, '#')) {
						return
					}
				}
			}
		}
	}
}

func (Amazons) rules(*forms.Table) textRules {
	return textRules{
		Split:     (&links{kinds: [128]uint8{'x': 1, 'o': 1, '.': 1}, blank: '#', isDiagonal: true}).regions,
		Canonical: bySwappingColours.standIn,
	}
}
