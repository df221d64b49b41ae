package partizan

import (
	"iter"
	"slices"
	"strings"

	"github.com/cgt/cgt/partizan/internal/evaluate"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// ToadsAndFrogs is the game on a strip in which Left's toads go right and Right's frogs go left, by a step to an empty square or a
// jump over one of the other kind. A position has t for a toad, f for a frog and . for an empty square: "tt..ff". It is read as in [Domineering].
//
// A solver drops the animals that are home, splits the strip where two toads face two frogs, and values each part once for it and its mirror image.
type ToadsAndFrogs struct{}

// LeftMoves yields the positions after a move of a toad.
func (g ToadsAndFrogs) LeftMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Left) }

// RightMoves yields the positions after a move of a frog.
func (g ToadsAndFrogs) RightMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Right) }

func (ToadsAndFrogs) read(text string) (string, error) {
	const game = "Toads and Frogs"
	strip, err := squaresOf(game, text, "tf.", "write a strip of t, f and .", maxSquares)
	if err != nil {
		return "", err
	}
	if mayBeStrips(text, len(strip)) {
		return "", errTwoReadings(game, text, "be one strip or several", "write one strip on a line without spaces, and value several one by one")
	}
	return strip, nil
}

// mayBeStrips reports whether a text of so many squares could well be several strips.
// One kind of square makes no likely strip, so neither "tt .. ff" nor a column of single squares could.
func mayBeStrips(text string, squares int) bool {
	lines := len(linesOf(text))
	if lines > 1 {
		return lines < squares
	}
	isMixed := func(word string) bool { return strings.Trim(word, word[:1]) != "" }
	words := wordsOf(strings.ToLower(text))
	return len(words) > 1 && slices.ContainsFunc(words, isMixed)
}

func (ToadsAndFrogs) moves(strip string, side forms.Side) iter.Seq[string] {
	return func(yield func(string) bool) {
		own, other, step := "tf"[side], "ft"[side], [2]int{1, -1}[side]
		has := func(at int, square byte) bool { return at >= 0 && at < len(strip) && strip[at] == square }
		for at := range len(strip) {
			to := at + step
			if has(to, other) {
				to += step
			}
			if strip[at] == own && has(to, '.') && !yield(withSquares(strip, at, '.', to, own)) {
				return
			}
		}
	}
}

func (ToadsAndFrogs) split(strip string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest, more := strip, true; more; {
			var part string
			part, rest, more = strings.Cut(rest, "ttff")
			part = strings.TrimRight(strings.TrimLeft(part, "f"), "t")
			if strings.Contains(part, ".") && !yield(part) {
				return
			}
		}
	}
}

// mirror returns the lesser of a strip and its negative, which is reversed with the animals swapped.
func (ToadsAndFrogs) mirror(strip string) (string, evaluate.Likeness) {
	opposite := func(at int) byte {
		square := strip[len(strip)-1-at]
		if square != '.' {
			square ^= 't' ^ 'f'
		}
		return square
	}
	at := 0
	for at < len(strip) && strip[at] == opposite(at) {
		at++
	}
	if at == len(strip) || strip[at] < opposite(at) {
		return strip, evaluate.LikenessOf(false, at == len(strip))
	}
	var mirrored strings.Builder
	mirrored.Grow(len(strip))
	for at := range len(strip) {
		mirrored.WriteByte(opposite(at))
	}
	return mirrored.String(), evaluate.Opposite
}

func (g ToadsAndFrogs) rules(*forms.Table) textRules {
	return textRules{Split: g.split, Canonical: g.mirror}
}
