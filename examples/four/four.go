package gametest

import (
	"iter"
	"math/bits"

	"github.com/cgt/cgt"
)

// Claims are a Connect Four board, a byte for each column. A disc that can be in no line belongs to both players, and serves neither.
type Claims struct{ Mine, Theirs uint64 }

// KnowingFour is Connect Four with what a specialist's solver knows. It is the game of example_knowing_test.go on a board of any size.
type KnowingFour struct {
	board, bottom uint64
	evens         uint64 // the top row, and every second one below it
	columns       []uint64
	mirrorShift   int
}

// NewKnowingFour returns the game on a board of up to 8 by 7.
func NewKnowingFour(width, height int) *KnowingFour {
	g := &KnowingFour{mirrorShift: 8 * (8 - width)}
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

func inLines(cells uint64, step uint) uint64 {
	pairs := lines(cells, step)
	pairs |= pairs << step
	return pairs | pairs<<(2*step)
}

func gaps(own uint64, step uint) uint64 {
	before, after := own<<step&(own<<(2*step)), own>>step&(own>>(2*step))
	return before&(own<<(3*step)|own>>step) | after&(own>>(3*step)|own<<step)
}

// threatsOf returns the cells that would complete a line.
func threatsOf(own uint64) uint64 {
	return own<<1&(own<<2)&(own<<3) | gaps(own, 7) | gaps(own, 8) | gaps(own, 9)
}

func (g *KnowingFour) playable(c Claims) uint64 { return ((c.Mine | c.Theirs) + g.bottom) & g.board }

func (g *KnowingFour) Result(c Claims) cgt.Outcome {
	switch {
	case hasLine(c.Theirs &^ c.Mine):
		return cgt.Loss
	case c.Mine|c.Theirs == g.board:
		return cgt.Draw
	}
	return cgt.Unknown
}

// safe returns the moves that do not lose at once.
func (g *KnowingFour) safe(c Claims) uint64 {
	cells, threats := g.playable(c), threatsOf(c.Theirs&^c.Mine)&g.board
	if forced := cells & threats; forced&(forced-1) != 0 {
		return 0
	} else if forced != 0 {
		cells = forced
	}
	return cells &^ (threats >> 1)
}

func (g *KnowingFour) Moves(c Claims) iter.Seq[Claims] {
	return func(yield func(Claims) bool) {
		cells := g.playable(c) & threatsOf(c.Mine&^c.Theirs)
		if cells == 0 {
			cells = g.safe(c)
		}
		if cells == 0 {
			cells = g.playable(c)
		}
		for _, column := range g.columns {
			if cell := cells & column; cell != 0 && !yield(Claims{c.Theirs, c.Mine | cell}) {
				return
			}
		}
	}
}

func (g *KnowingFour) Canonical(c Claims) Claims {
	live := func(open uint64) uint64 {
		return inLines(open, 1) | inLines(open, 7) | inLines(open, 8) | inLines(open, 9)
	}
	dead := c.Mine&^live(g.board&^c.Theirs) | c.Theirs&^live(g.board&^c.Mine)
	c = Claims{c.Mine | dead, c.Theirs | dead}
	mirror := Claims{bits.ReverseBytes64(c.Mine) >> g.mirrorShift, bits.ReverseBytes64(c.Theirs) >> g.mirrorShift}
	if mirror.Mine < c.Mine || mirror.Mine == c.Mine && mirror.Theirs < c.Theirs {
		return mirror
	}
	return c
}

func (g *KnowingFour) OutcomeBounds(c Claims) (least, most cgt.Outcome) {
	switch {
	case g.playable(c)&threatsOf(c.Mine&^c.Theirs) != 0:
		return cgt.Win, cgt.Win
	case g.safe(c) == 0:
		return cgt.Loss, cgt.Loss
	}
	least, most = cgt.Loss, cgt.Win
	if !hasLine(g.board &^ c.Mine) {
		least = cgt.Draw
	}
	if empty := g.board &^ (c.Mine | c.Theirs); bits.OnesCount64(empty)%2 == 0 {
		return least, g.afterClaimEven(c, empty)
	}
	if !hasLine(g.board &^ c.Theirs) {
		most = cgt.Draw
	}
	return least, most
}

// afterClaimEven returns the best outcome if the other player answers each move on top of it, as in Allis's thesis.
func (g *KnowingFour) afterClaimEven(c Claims, empty uint64) cgt.Outcome {
	claimed := empty & g.evens &^ g.playable(c)
	mine, theirs := g.board&^(c.Theirs|claimed), c.Theirs&^c.Mine|claimed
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
func (g *KnowingFour) Estimate(c Claims) int {
	empty, playable := g.board&^(c.Mine|c.Theirs), g.playable(c)
	threats := threatsOf(c.Theirs&^c.Mine) & empty &^ (threatsOf(c.Mine&^c.Theirs) & empty << 1)
	return -bits.OnesCount64(threats) - 4*bits.OnesCount64(threats&playable) - 2*bits.OnesCount64(threats&(playable<<1))
}
