package cgt

import (
	"iter"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/heap"
	"github.com/cgt/cgt/internal/heap/sieve"
)

// SubtractSquare is the game of one heap, from which a move takes a positive square.
//
// A solver sieves the losing heaps, a bit each, on all cores, in normal and misère
// play: about n^1.5 steps for n heaps, at hundreds of heaps a step. Grundy values
// look at every move, for many heaps at once. They keep a byte or two for each heap, and need two more meanwhile.
//
// One losing option proves a win, so for a large heap the solver tries the largest
// squares first and sieves only as far as they need. If the heap's own table would
// not fit the memory limit, it gives up with [ErrLimit] after 2^28 heaps or so.
type SubtractSquare struct{}

// Moves yields the heaps that a move can leave, the smallest take first.
func (SubtractSquare) Moves(heap int) iter.Seq[int] { return SubtractionSeq(sieve.Squares).Moves(heap) }

var (
	_ ruleSet               = SubtractSquare{}
	_ heap.Method[int]      = (*sieve.Game)(nil)
	_ heap.OutcomeTabulator = (*sieve.Game)(nil)
	_ heap.GrundyTabulator  = (*sieve.Game)(nil)
)

func describeSquares(p *plan[int]) {
	game := sieve.NewSquares(p.Job, p.Rules.Stuck)
	p.method, p.Sections = game, file.Keepers{game}
	p.setCheck(checkHeap)
	describeSubtraction(p, game)
	p.Rules.Depth = p.packCount(func(heap int) float64 { return float64(heap) })
	p.setIsMove(func(from, to int) (bool, error) {
		if to < 0 || to >= from {
			return false, nil
		}
		root := sieve.Sqrt(from - to)
		return root*root == from-to, nil
	})
}
