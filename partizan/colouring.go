package partizan

import (
	"iter"
	"strings"

	"github.com/cgt/cgt/partizan/internal/evaluate"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// Snort is the game in which a player colours a free square or vertex that does not touch the opponent's colour.
//
// A position is a grid or a graph. A grid is written as in [Amazons], or as an empty board, and may also have l and r for the free squares that only Left or
// only Right may colour: "x..|.r#" or "2x9". A graph is paths of numbered vertices, with spaces or commas between them, and with x, o, l or r after the number
// of a vertex that has one: "1x-2-3 2-4". Moves yield its edges one by one, and then its marks. It is read as in [Domineering].
//
// A solver values each connected part once, and in a grid once for all its symmetries.
type Snort struct{}

// LeftMoves yields the positions after a new x.
func (g Snort) LeftMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Left) }

// RightMoves yields the positions after a new o.
func (g Snort) RightMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Right) }

// Col is [Snort], but a player's colour must not touch itself, and may touch the opponent's.
type Col struct{}

// LeftMoves yields the positions after a new x.
func (g Col) LeftMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Left) }

// RightMoves yields the positions after a new o.
func (g Col) RightMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Right) }

func (Snort) read(text string) (string, error) { return readColouring("Snort", text) }
func (Col) read(text string) (string, error)   { return readColouring("Col", text) }

func (Snort) moves(s string, side forms.Side) iter.Seq[string] { return barring("ox").moves(s, side) }
func (Col) moves(s string, side forms.Side) iter.Seq[string]   { return barring("xo").moves(s, side) }

func (Snort) rules(*forms.Table) textRules {
	return barring("ox").rules([128]uint8{'.': 1, 'l': 1, 'r': 1})
}

// In Col, a square that is Left's alone has no bearing on one that is Right's.
func (Col) rules(*forms.Table) textRules {
	return barring("xo").rules([128]uint8{'.': 3, 'l': 1, 'r': 2})
}

// A barring has the colour that keeps Left from the vertices beside it, and the one that keeps Right.
type barring string

// tints returns for each vertex who may colour it: . for both, l or r for one, and # for neither. A bar stays a bar.
func (b barring) tints(g graph) []byte {
	const bySides = "#lr." // by a bit for each side
	sides := make([]byte, len(g.marks))
	for v, mark := range g.marks {
		sides[v] = byte(max(strings.IndexByte(bySides, mark), 0))
	}
	for _, e := range g.edges {
		for end, v := range e {
			if side := strings.IndexByte(string(b), g.marks[e[1-end]]); side >= 0 {
				sides[v] &^= 1 << side
			}
		}
	}
	for v, mark := range g.marks {
		sides[v] = bySides[sides[v]]
		if mark == '|' {
			sides[v] = mark
		}
	}
	return sides
}

func (b barring) moves(s string, side forms.Side) iter.Seq[string] {
	return func(yield func(string) bool) {
		g := graphOf(s)
		for v, tint := range b.tints(g) {
			if tint != '.' && tint != "lr"[side] {
				continue
			}
			mark := g.marks[v]
			g.marks[v] = "xo"[side]
			if !yield(g.String()) {
				return
			}
			g.marks[v] = mark
		}
	}
}

func (b barring) rules(kinds [128]uint8) textRules {
	linked := &links{kinds: kinds, blank: '#', keepsLone: true}
	return textRules{
		Split: func(s string) iter.Seq[string] {
			g := graphOf(s)
			g.marks = b.tints(g)
			if g.names == nil {
				return linked.regions(g.String())
			}
			return g.components(linked)
		},
		Canonical: func(s string) (string, evaluate.Likeness) {
			if isGraph(s) {
				return s, evaluate.Same
			}
			return bySwappingColours.standIn(s)
		},
	}
}
