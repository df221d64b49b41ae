package partizan

import (
	"iter"

	"github.com/cgt/cgt/partizan/internal/forms"
)

// TopplingDominoes is the game in which a player topples a domino to the left or the right, which removes it and all on that side. A position is one row, with
// l or x for Left's dominoes, r or o for Right's, and e for those of either: "lrre". It is read as a stalk is in [Hackenbush].
//
// A solver values each stretch of the row once for its mirror image and its negative.
type TopplingDominoes struct{}

// LeftMoves yields the positions after the fall of one of Left's dominoes.
func (g TopplingDominoes) LeftMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Left) }

// RightMoves yields the positions after the fall of one of Right's dominoes.
func (g TopplingDominoes) RightMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Right) }

func (TopplingDominoes) read(text string) (string, error) {
	const game = "Toppling Dominoes"
	row, err := squaresOf(game, text, "lrexo", "write a row of l, r and e", maxSquares)
	if err == nil && (hasGroups(text) || len(linesOf(text)) > 1) {
		return "", errTwoReadings(game, text, "be one row or several", "write one row on a line without spaces, and value several one by one")
	}
	return row, err
}

func (TopplingDominoes) moves(row string, side forms.Side) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := range len(row) {
			isOwn := row[at] == 'e' || row[at] == "lr"[side] || row[at] == "xo"[side]
			if isOwn && (!yield(row[at+1:]) || !yield(row[:at])) {
				return
			}
		}
	}
}

func (TopplingDominoes) rules(*forms.Table) textRules {
	return textRules{Canonical: bySwappingColours.standIn}
}
