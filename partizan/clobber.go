package partizan

import (
	"iter"
	"strings"

	"github.com/cgt/cgt/partizan/internal/forms"
)

// Clobber is the game in which a stone moves onto an opponent's stone beside, above or below it, and removes that. A position is rows
// joined by bars, with x for Left's stones, o for Right's and . for empty squares: "xox|ox.". It is read as in [Domineering].
//
// A solver values each connected group of stones once for all its symmetries. Every value is all-small.
type Clobber struct{}

// LeftMoves yields the positions after a move of an x.
func (c Clobber) LeftMoves(s string) iter.Seq[string] { return movesOf(c.read, c.moves, s, forms.Left) }

// RightMoves yields the positions after a move of an o.
func (c Clobber) RightMoves(s string) iter.Seq[string] {
	return movesOf(c.read, c.moves, s, forms.Right)
}

func (Clobber) read(text string) (string, error) {
	return readGrid("Clobber", text, "xo.", "write rows of x, o and . joined by |")
}

func (Clobber) moves(grid string, side forms.Side) iter.Seq[string] {
	return func(yield func(string) bool) {
		own, other, stride := "xo"[side], "ox"[side], strideOf(grid)
		for at := range len(grid) {
			for _, to := range [4]int{at - stride, at - 1, at + 1, at + stride} {
				if grid[at] == own && to >= 0 && to < len(grid) && grid[to] == other && !yield(withSquares(grid, at, '.', to, own)) {
					return
				}
			}
		}
	}
}

func (c Clobber) rules(*forms.Table) textRules {
	swap := strings.NewReplacer("x", "o", "o", "x")
	// Only a square grid needs both ways round.
	least := func(grid string) string {
		stride := strideOf(grid)
		if rows := (len(grid) + 1) / stride; rows != stride-1 {
			return leastFlip(grid, rows > stride-1)
		}
		return min(leastFlip(grid, false), leastFlip(grid, true))
	}
	return textRules{
		Moves: c.moves,
		Split: func(grid string) iter.Seq[string] { return regions(grid, '.') },
		Canonical: func(grid string) (string, bool) {
			same, swapped := least(grid), least(swap.Replace(grid))
			return min(same, swapped), swapped < same
		},
		Direct: func(grid string) (forms.ID, bool) {
			return forms.Zero, !strings.Contains(grid, "x") || !strings.Contains(grid, "o")
		},
	}
}
