package gametest

import (
	"iter"
	"math/bits"

	"github.com/cgt/cgt"
)

// Armies are a board of Lines of Action, a byte a row.
type Armies struct{ Mine, Theirs uint64 }

// LinesOfAction is Claude Soucie's game. A piece moves along a line by as many squares as that has pieces. It may
// pass over its own side's and land on the other's. Whoever has all their pieces joined wins, and the mover if both have.
type LinesOfAction struct {
	side  int
	lines [64][4]uint64
}

var lineSteps = [4][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

// NewLinesOfAction returns the game on a board of up to 7 squares a side, and its start.
func NewLinesOfAction(side int) (*LinesOfAction, Armies) {
	g := &LinesOfAction{side: side}
	for square := range 64 {
		for line, step := range lineSteps {
			for n := -side; n <= side; n++ {
				g.lines[square][line] |= g.at(square, n*step[0], n*step[1])
			}
		}
	}
	rows := Grid(1, side-2)<<1 | Grid(1, side-2)<<(8*(side-1)+1)
	return g, Armies{rows, transpose(rows)}
}

// at returns the square so many rows and columns from one, or 0 off the board.
func (g *LinesOfAction) at(square, rows, cols int) uint64 {
	row, col := square/8+rows, square%8+cols
	if min(row, col) < 0 || max(row, col) >= g.side {
		return 0
	}
	return 1 << (8*row + col)
}

func (g *LinesOfAction) Moves(s Armies) iter.Seq[Armies] {
	return func(yield func(Armies) bool) {
		for rest := s.Mine; rest != 0; rest &= rest - 1 {
			from, square := rest&-rest, bits.TrailingZeros64(rest)
			for line, step := range lineSteps {
				count := bits.OnesCount64(g.lines[square][line] & (s.Mine | s.Theirs))
				for _, n := range [2]int{count, -count} {
					to := g.at(square, n*step[0], n*step[1]) &^ s.Mine
					between := g.lines[square][line] & (max(from, to) - 2*min(from, to))
					if to != 0 && between&s.Theirs == 0 && !yield(Armies{s.Theirs &^ to, s.Mine ^ from ^ to}) {
						return
					}
				}
			}
		}
	}
}

func around(pieces uint64) uint64 {
	row := pieces | pieces<<1 | pieces>>1
	return row | row<<8 | row>>8
}

func isJoined(pieces uint64) bool {
	group := pieces & -pieces
	for around(group)&pieces != group {
		group = around(group) & pieces
	}
	return group == pieces
}

func (*LinesOfAction) Result(s Armies) cgt.Outcome {
	switch {
	case isJoined(s.Theirs):
		return cgt.Loss
	case isJoined(s.Mine):
		return cgt.Win
	}
	return cgt.Unknown
}

// Estimate favours the side whose pieces lie closer to their centre.
func (*LinesOfAction) Estimate(s Armies) int { return spread(s.Theirs) - spread(s.Mine) }

func spread(pieces uint64) int {
	n, rows, cols, squares := bits.OnesCount64(pieces), 0, 0, 0
	for ; pieces != 0; pieces &= pieces - 1 {
		square := bits.TrailingZeros64(pieces)
		row, col := square/8, square%8
		rows, cols, squares = rows+row, cols+col, squares+row*row+col*col
	}
	return 100 * (n*squares - rows*rows - cols*cols) / (n * n)
}
