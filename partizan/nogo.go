package partizan

import (
	"iter"
	"slices"
	"strings"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan/internal/evaluate"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// NoGo is Go without captures: a player places a stone so that every group still has a liberty. A position is written as in [Amazons], or
// as an empty board: "x..|.o#" or "2x9". One in which a group has no liberty is ErrInvalid.
//
// A solver splits the board where stones of the two colours wall it off, and values each part once for all its symmetries.
type NoGo struct{}

// LeftMoves yields the positions after a new x.
func (g NoGo) LeftMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Left) }

// RightMoves yields the positions after a new o.
func (g NoGo) RightMoves(s string) iter.Seq[string] { return movesOf(g, s, forms.Right) }

func (NoGo) read(text string) (string, error) {
	grid, err := readBoard("NoGo", text, "xo.#", stonesLegend)
	at := slices.Index(liberties(grid, nil), noLiberty)
	if stride := strideOf(grid); at >= 0 {
		return "", job.Invalid("the NoGo stone in row %d and column %d has no liberty", at/stride+1, at%stride+1).Advise("each group must touch an empty square")
	}
	return grid, err
}

// What a square's group has.
const (
	noStone uint8 = iota
	noLiberty
	oneLiberty
	spareLiberties
)

// liberties appends that for each square.
func liberties(grid string, counts []uint8) []uint8 {
	counts = append(counts, make([]uint8, len(grid))...)
	steps, group := straightSteps(strideOf(grid)), make([]int, 0, 32)
	for start := range len(grid) {
		stone := grid[start]
		if stone != 'x' && stone != 'o' || counts[start] != noStone {
			continue
		}
		count, first := noLiberty, -1
		counts[start], group = noLiberty, append(group[:0], start)
		for i := 0; i < len(group); i++ { // the group grows
			for _, step := range steps {
				switch to := group[i] + step; {
				case squareAt(grid, to) == stone && counts[to] == noStone:
					counts[to], group = noLiberty, append(group, to)
				case squareAt(grid, to) != '.' || to == first:
				case count == noLiberty:
					count, first = oneLiberty, to
				default:
					count = spareLiberties
				}
			}
		}
		for _, at := range group {
			counts[at] = count
		}
	}
	return counts
}

func (NoGo) moves(grid string, side forms.Side) iter.Seq[string] {
	return func(yield func(string) bool) {
		own, other, steps := "xo"[side], "ox"[side], straightSteps(strideOf(grid))
		counts := liberties(grid, make([]uint8, 0, smallGrid))
		for at := range len(grid) {
			if grid[at] != '.' {
				continue
			}
			breathes, captures := false, false
			for _, step := range steps {
				square := squareAt(grid, at+step)
				breathes = breathes || square == '.' || square == own && counts[at+step] == spareLiberties
				captures = captures || square == other && counts[at+step] == oneLiberty
			}
			if breathes && !captures && !yield(withSquares(grid, at, own, at, own)) {
				return
			}
		}
	}
}

func (NoGo) rules(*forms.Table) textRules {
	return textRules{
		Split: (&links{kinds: [128]uint8{'x': 1, 'o': 2, '.': 3}, blank: '#'}).regions,
		Canonical: func(grid string) (string, evaluate.Likeness) {
			// In one row, a group's length does not matter.
			if !strings.Contains(grid, "|") && (strings.Contains(grid, "xx") || strings.Contains(grid, "oo")) {
				grid = string(slices.CompactFunc([]byte(grid), func(a, b byte) bool { return a == b && a != '.' }))
			}
			return bySwappingColours.standIn(grid)
		},
	}
}
