package gametest

import (
	"iter"
	"math/bits"

	"github.com/cgt/cgt"
)

// Discs is a Connect Four board, a column after a column, each with a spare bit on top.
type Discs struct{ Mine, All uint64 }

// Four is Connect Four as a newcomer writes it: the rules, and the middle column first.
type Four struct {
	width, height int
	bottom, board uint64
	columns       []uint64
}

// NewFour returns Connect Four on a board of a size.
func NewFour(width, height int) *Four {
	g := &Four{width: width, height: height}
	for i := range width {
		g.bottom |= 1 << (i * (height + 1))
		column := width/2 + (1-2*(i%2))*(i+1)/2
		g.columns = append(g.columns, (1<<height-1)<<(column*(height+1)))
	}
	g.board = g.bottom * (1<<height - 1)
	return g
}

func (g *Four) free(s Discs) uint64 { return (s.All + g.bottom) & g.board }

func (g *Four) Result(s Discs) cgt.Outcome {
	theirs := s.Mine ^ s.All
	for _, step := range [4]int{1, g.height, g.height + 1, g.height + 2} {
		if pairs := theirs & (theirs >> step); pairs&(pairs>>(2*step)) != 0 {
			return cgt.Loss
		}
	}
	if s.All == g.board {
		return cgt.Draw
	}
	return cgt.Unknown
}

func (g *Four) Moves(s Discs) iter.Seq[Discs] {
	return func(yield func(Discs) bool) {
		for _, column := range g.columns {
			if cell := g.free(s) & column; cell != 0 && !yield(Discs{s.Mine ^ s.All, s.All | cell}) {
				return
			}
		}
	}
}

// SharpFour knows what a specialist's solver knows. It leaves out moves that lose at
// once and puts those that make threats first. Its outcomes are those of four.
type SharpFour struct{ *Four }

// threats returns the empty cells that would complete a line of own.
func (g SharpFour) threats(own, all uint64) uint64 {
	cells := own << 1 & (own << 2) & (own << 3)
	for _, step := range [3]int{g.height, g.height + 1, g.height + 2} {
		before, after := own<<step&(own<<(2*step)), own>>step&(own>>(2*step))
		cells |= before&(own<<(3*step)|own>>step) | after&(own>>(3*step)|own<<step)
	}
	return cells & g.board &^ all
}

func (g SharpFour) Result(s Discs) cgt.Outcome {
	switch free := g.free(s); {
	case free == 0:
		return cgt.Draw
	case g.threats(s.Mine, s.All)&free != 0:
		return cgt.Win
	}
	return cgt.Unknown
}

func (g SharpFour) Moves(s Discs) iter.Seq[Discs] {
	return func(yield func(Discs) bool) {
		free, theirs := g.free(s), g.threats(s.Mine^s.All, s.All)
		if forced := free & theirs; forced&(forced-1) != 0 {
			return
		} else if forced != 0 {
			free = forced
		}
		var cells [9]uint64
		var scores [9]int
		n := 0
		for _, column := range g.columns {
			if cell := free &^ (theirs >> 1) & column; cell != 0 {
				score, i := bits.OnesCount64(g.threats(s.Mine|cell, s.All|cell)), n
				for ; i > 0 && scores[i-1] < score; i-- {
					cells[i], scores[i] = cells[i-1], scores[i-1]
				}
				cells[i], scores[i], n = cell, score, n+1
			}
		}
		for _, cell := range cells[:n] {
			if !yield(Discs{s.Mine ^ s.All, s.All | cell}) {
				return
			}
		}
	}
}

// EstimatedFour is Connect Four for a bot.
type EstimatedFour struct{ *Four }

// Estimate counts threats, and a little for discs in the three middle columns.
func (g EstimatedFour) Estimate(s Discs) int {
	worth := func(own uint64) int {
		middle := 2*bits.OnesCount64(own&g.columns[0]) + bits.OnesCount64(own&(g.columns[1]|g.columns[2]))
		return 8*bits.OnesCount64(SharpFour(g).threats(own, s.All)) + middle
	}
	return worth(s.Mine) - worth(s.Mine^s.All)
}
