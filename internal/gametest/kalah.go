package gametest

import (
	"encoding/binary"
	"iter"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/rank"
)

// Pits holds the mover's pits and then the opponent's.
type Pits [12]uint8

type sowing = cgt.ScoringMove[Pits, int]

// Kalah has so many pits a side. A last seed in an empty pit of the mover's is captured
// even if the opposite pit is empty. The final sweep counts as one gain, so only margins
// mean anything.
type Kalah int

func (g Kalah) Start(seeds uint8) (p Pits) {
	for i := range 2 * g {
		p[i] = seeds
	}
	return p
}

func (g Kalah) Moves(p Pits) iter.Seq[sowing] {
	return func(yield func(sowing) bool) {
		for i := int(g) - 1; i >= 0; i-- {
			if p[i] > 0 && !yield(g.sow(p, i)) {
				return
			}
		}
	}
}

func (g Kalah) sow(p Pits, from int) sowing {
	n, gain, at, seeds := int(g), 0, from, p[from]
	for p[from] = 0; seeds > 0; seeds-- {
		at = (at + 1) % (2*n + 1)
		switch {
		case at == n:
			gain++
		case at < n:
			p[at]++
		default:
			p[at-1]++
		}
	}
	if at < n && p[at] == 1 {
		gain += 1 + int(p[2*n-1-at])
		p[at], p[2*n-1-at] = 0, 0
	}
	var turned Pits
	mine, theirs := 0, 0
	for i := range n {
		mine, theirs = mine+int(p[i]), theirs+int(p[n+i])
		turned[i], turned[n+i] = p[n+i], p[i]
	}
	switch {
	case mine == 0 || theirs == 0:
		return sowing{Gain: gain + mine - theirs}
	case at == n:
		return sowing{To: p, Gain: gain, Again: true}
	}
	return sowing{To: turned, Gain: gain}
}

// BoundedKalah knows that neither player can gain more than the seeds that are left.
type BoundedKalah struct{ Kalah }

func (p *Pits) seeds() (sum int) {
	// No sum of pits passes a byte.
	const bytes = 0x0101010101010101
	return int((binary.LittleEndian.Uint64(p[:]) + uint64(binary.LittleEndian.Uint32(p[8:]))) * bytes >> 56)
}

func (BoundedKalah) MarginBounds(p Pits) (least, most int) { return -p.seeds(), p.seeds() }

// KnowingKalah also numbers its endgames.
type KnowingKalah struct {
	BoundedKalah
	endgames *rank.Distributions
	most     int
}

// NewKnowingKalah returns the game on so many pits a side, whose endgames have up to so many seeds.
func NewKnowingKalah(pits, seeds int) *KnowingKalah {
	return &KnowingKalah{BoundedKalah{Kalah(pits)}, rank.NewDistributions(2*pits, seeds), seeds}
}

func (g *KnowingKalah) IsEndgame(p Pits) bool { return p.seeds() <= g.most }
func (g *KnowingKalah) Size() int             { return g.endgames.Size() }
func (g *KnowingKalah) Index(p Pits) int      { return g.endgames.Index(p[:2*g.Kalah]) }

func (g *KnowingKalah) Position(i int) (p Pits, ok bool) {
	g.endgames.Fill(p[:], i)
	return p, true
}
