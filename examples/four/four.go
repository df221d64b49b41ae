// Package four is Connect Four with what a specialist's solver knows, through cgt's public API alone. docs/board-games.md
// says what each part gains. The ideas are from Victor Allis's thesis, and the solvers of Pascal Pons and Christophe Steininger.
package four

import (
	"iter"
	"math/bits"

	"github.com/cgt/cgt"
)

// A Board has the discs of the player to move and of the other, a byte for each column. The zero Board is empty.
// A disc that can be in no line belongs to both players, and serves neither.
type Board struct{ Mine, Theirs uint64 }

// A Game is the rules on a board of one size.
type Game struct {
	board, bottom uint64
	evens         uint64 // the top row, and every second one below it
	columns       []uint64
	mirrorShift   int
}

// New returns the game on a board of up to 8 by 7.
func New(width, height int) *Game {
	g := &Game{mirrorShift: 8 * (8 - width)}
	for i := range width {
		g.bottom |= 1 << (8 * i)
		g.columns = append(g.columns, 0xFF<<(8*(width/2+(1-2*(i%2))*(i+1)/2)))
	}
	g.board, g.evens = g.bottom*(1<<height-1), g.bottom*(0xAA>>(8-height))
	return g
}

// lines returns the first cells of the lines of four within some cells, which go by a step.
func lines(cells uint64, step uint) uint64 {
	pairs := cells & (cells >> step)
	return pairs & (pairs >> (2 * step))
}

func hasLine(cells uint64) bool {
	return lines(cells, 1)|lines(cells, 7)|lines(cells, 8)|lines(cells, 9) != 0
}

// inLines returns all the cells of those lines.
func inLines(cells uint64, step uint) uint64 {
	pairs := lines(cells, step)
	pairs |= pairs << step
	return pairs | pairs<<(2*step)
}

// gaps returns the cells that would complete a line which goes by a step.
func gaps(own uint64, step uint) uint64 {
	before, after := own<<step&(own<<(2*step)), own>>step&(own>>(2*step))
	return before&(own<<(3*step)|own>>step) | after&(own>>(3*step)|own<<step)
}

// threatsOf returns the cells that would complete a line.
func threatsOf(own uint64) uint64 {
	return own<<1&(own<<2)&(own<<3) | gaps(own, 7) | gaps(own, 8) | gaps(own, 9)
}

func (g *Game) playable(b Board) uint64 { return ((b.Mine | b.Theirs) + g.bottom) & g.board }

// Result ends the game at four in a line, or on a full board.
func (g *Game) Result(b Board) cgt.Outcome {
	switch {
	case hasLine(b.Theirs &^ b.Mine):
		return cgt.Loss
	case b.Mine|b.Theirs == g.board:
		return cgt.Draw
	}
	return cgt.Unknown
}

// safe returns the moves that do not lose at once.
func (g *Game) safe(b Board) uint64 {
	cells, threats := g.playable(b), threatsOf(b.Theirs&^b.Mine)&g.board
	if forced := cells & threats; forced&(forced-1) != 0 {
		return 0
	} else if forced != 0 {
		cells = forced
	}
	return cells &^ (threats >> 1)
}

// Moves tries the middle first. It leaves out those that lose at once, and all else if one wins at once.
func (g *Game) Moves(b Board) iter.Seq[Board] {
	return func(yield func(Board) bool) {
		cells := g.playable(b) & threatsOf(b.Mine&^b.Theirs)
		if cells == 0 {
			cells = g.safe(b)
		}
		if cells == 0 {
			cells = g.playable(b)
		}
		for _, column := range g.columns {
			if cell := cells & column; cell != 0 && !yield(Board{b.Theirs, b.Mine | cell}) {
				return
			}
		}
	}
}

// Canonical makes alike the discs that can be in no line, and mirror images.
func (g *Game) Canonical(b Board) Board {
	live := func(open uint64) uint64 {
		return inLines(open, 1) | inLines(open, 7) | inLines(open, 8) | inLines(open, 9)
	}
	dead := b.Mine&^live(g.board&^b.Theirs) | b.Theirs&^live(g.board&^b.Mine)
	b = Board{b.Mine | dead, b.Theirs | dead}
	mirror := Board{bits.ReverseBytes64(b.Mine) >> g.mirrorShift, bits.ReverseBytes64(b.Theirs) >> g.mirrorShift}
	if mirror.Mine < b.Mine || mirror.Mine == b.Mine && mirror.Theirs < b.Theirs {
		return mirror
	}
	return b
}

// OutcomeBounds knows the next two moves, who can no longer make a line, and the claim of the even rows.
func (g *Game) OutcomeBounds(b Board) (least, most cgt.Outcome) {
	switch {
	case g.playable(b)&threatsOf(b.Mine&^b.Theirs) != 0:
		return cgt.Win, cgt.Win
	case g.safe(b) == 0:
		return cgt.Loss, cgt.Loss
	}
	least, most = cgt.Loss, cgt.Win
	if !hasLine(g.board &^ b.Mine) {
		least = cgt.Draw
	}
	if empty := g.board &^ (b.Mine | b.Theirs); bits.OnesCount64(empty)%2 == 0 {
		return least, g.afterClaimEven(b, empty)
	}
	if !hasLine(g.board &^ b.Theirs) {
		most = cgt.Draw
	}
	return least, most
}

// afterClaimEven returns the best outcome if the other player answers each move on top of it, as in Allis's thesis.
func (g *Game) afterClaimEven(b Board, empty uint64) cgt.Outcome {
	claimed := empty & g.evens &^ g.playable(b)
	mine, theirs := g.board&^(b.Theirs|claimed), b.Theirs&^b.Mine|claimed
	first, lost := lines(mine, 1), uint64(0)
	for _, step := range [...]uint{7, 8, 9} {
		// A line right above one of theirs comes too late.
		starts := lines(theirs, step)
		first, lost = first|lines(mine, step)&((starts|g.bottom<<7)-g.bottom), lost|starts
	}
	switch {
	case first != 0:
		return cgt.Win
	case lost != 0:
		return cgt.Loss
	}
	return cgt.Draw
}

// Estimate counts the threats of the player who has just moved, and more for those that are near.
func (g *Game) Estimate(b Board) int {
	empty, playable := g.board&^(b.Mine|b.Theirs), g.playable(b)
	threats := threatsOf(b.Theirs&^b.Mine) & empty &^ (threatsOf(b.Mine&^b.Theirs) & empty << 1)
	return -bits.OnesCount64(threats) - 4*bits.OnesCount64(threats&playable) - 2*bits.OnesCount64(threats&(playable<<1))
}
