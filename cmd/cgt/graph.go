package main

import (
	"context"
	"flag"
	"iter"
	"slices"

	"github.com/cgt/cgt"
)

func defineGraph(c *call, flags *flag.FlagSet) func(context.Context) error {
	c.defineMisere(flags)
	return func(ctx context.Context) error {
		if c.game.kind == coinRow {
			return usageError("coins is played for points, so it has no losing positions to mark; try solve")
		}
		start, err := c.position()
		if err != nil {
			return err
		}
		solver := cgt.NewSolver(c.game.rules, c.options()...)
		if c.game.kind == splitGame {
			// Only the built-in type checks its rules, and no move is needed for that.
			if _, err := solver.WinningMoves(ctx, start, 0); err != nil {
				return err
			}
			solver = cgt.NewSolver(unordered{c.game.rules}, c.options()...)
		}
		return solver.WriteDOT(ctx, c.printer, start, sizes)
	}
}

// unordered draws one node for all the orders that splits can leave the same heaps in.
type unordered struct{ cgt.Game[cgt.Piles] }

func (unordered) Canonical(p cgt.Piles) cgt.Piles {
	return cgt.PilesOf(slices.Sorted(slices.Values(p.Ints()))...)
}

// Moves passes over a heap if an earlier one has its size, as the moves would be the same.
// Otherwise a million equal heaps would take hours to find their few moves.
func (u unordered) Moves(p cgt.Piles) iter.Seq[cgt.Piles] {
	return func(yield func(cgt.Piles) bool) {
		heaps, seen := p.Ints(), map[int]bool{}
		for i, heap := range heaps {
			if seen[heap] {
				continue
			}
			seen[heap] = true
			for left := range u.Game.Moves(cgt.PilesOf(heap)) {
				if !yield(cgt.PilesOf(slices.Concat(heaps[:i], left.Ints(), heaps[i+1:])...)) {
					return
				}
			}
		}
	}
}
