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
func (c Clobber) LeftMoves(s string) iter.Seq[string] { return movesOf(c, s, forms.Left) }

// RightMoves yields the positions after a move of an o.
func (c Clobber) RightMoves(s string) iter.Seq[string] { return movesOf(c, s, forms.Right) }

func (Clobber) read(text string) (string, error) {
	return readGrid("Clobber", text, "xo.", "write rows of x, o and . joined by |")
}

func (Clobber) moves(grid string, side forms.Side) iter.Seq[string] {
	return func(yield func(string) bool) {
		own, other, steps := "xo"[side], "ox"[side], straightSteps(strideOf(grid))
		for at := range len(grid) {
			if grid[at] != own {
				continue
			}
			for _, step := range steps {
				if squareAt(grid, at+step) == other && !yield(withSquares(grid, at, '.', at+step, own)) {
					return
				}
			}
		}
	}
}

func (Clobber) rules(*forms.Table) textRules {
	return textRules{
		Split:     (&links{kinds: [128]uint8{'x': 1, 'o': 1}, blank: '.'}).regions,
		Canonical: bySwappingColours.standIn,
		Direct: func(grid string) (forms.ID, bool) {
			return forms.Zero, !strings.Contains(grid, "x") || !strings.Contains(grid, "o")
		},
	}
}
