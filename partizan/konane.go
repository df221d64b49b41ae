package partizan

import (
	"iter"

	"github.com/cgt/cgt/partizan/internal/forms"
)

// Konane is the game in which a stone jumps over an opponent's stone beside, above or below it, onto an empty square, and removes that. It may jump
// on in the same line. A position is written as in [Amazons]: ".ox.|xo.#".
//
// A solver values each position once for all its symmetries.
type Konane struct{}

// LeftMoves yields the positions after one or more jumps of an x.
func (g Konane) LeftMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Left) }

// RightMoves yields the positions after one or more jumps of an o.
func (g Konane) RightMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Right) }

func (Konane) read(text string) (string, error) {
	return readBoard("Konane", text, "xo.#", stonesLegend)
}

func (Konane) moves(grid string, side forms.Side) iter.Seq[string] {
	return func(yield func(string) bool) {
		own, other, steps := "xo"[side], "ox"[side], straightSteps(strideOf(grid))
		for from := range len(grid) {
			if grid[from] != own {
				continue
			}
			for _, step := range steps {
				for at, jumped := from, grid; squareAt(grid, at+step) == other && squareAt(grid, at+2*step) == '.'; at += 2 * step {
					jumped = withSquares(withSquares(jumped, at, '.', at+step, '.'), at, '.', at+2*step, own)
					if !yield(jumped) {
						return
					}
				}
			}
		}
	}
}

func (Konane) rules(*forms.Table) textRules { return textRules{Canonical: bySwappingColours.standIn} }
