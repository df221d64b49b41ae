package cgt_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/cgt/cgt"
)

func isMoveAgrees[S comparable](t *testing.T, g cgt.Game[S], from, to []S) {
	t.Helper()
	o, solver := newOracle(g, false, from), cgt.NewSolver(g)
	for _, s := range from {
		for _, next := range slices.Concat(to, o.moves[s]) {
			if got := must(solver.IsMove(ctx, s, next))(t); got != slices.Contains(o.moves[s], next) {
				t.Fatalf("in %T%v, IsMove(%v, %v) = %t", g, g, s, next, got)
			}
		}
	}
}

func TestIsMove(t *testing.T) {
	heaps, piles := upTo(11), allPiles(3, 4)
	odd := slices.Concat(piles, []cgt.Piles{cgt.PilesOf(-1), cgt.PilesOf(-1, 2), cgt.PilesOf(math.MaxInt, math.MinInt)})
	cyclic := graph{[][]int{{0}, {0, 2}, {1, 4}, {}, {4, 3}, {}, {}, {}, {}, {}, {}, {1}}, seeded(1)}
	for _, g := range []cgt.Game[int]{
		cgt.SubtractSquare{}, cgt.Bounded{Max: 3}, cgt.Bounded{Max: math.MaxInt}, cgt.Race{Target: 7, Max: 3}, cgt.Subtraction{2, 5},
		cgt.SubtractionSeq(primes), cyclic,
	} {
		isMoveAgrees(t, g, heaps, append(upTo(12), -1, math.MinInt, math.MaxInt))
		isMoveAgrees(t, cgt.Heaps(g), piles, odd)
		var pairs []cgt.Pair[int, int]
		for i := range 25 {
			pairs = append(pairs, cgt.Pair[int, int]{First: i % 5, Second: i / 5})
		}
		isMoveAgrees(t, cgt.Sum(g, cyclic), pairs, pairs)
	}
	isMoveAgrees(t, withReferee(cyclic), heaps, heaps)
	for _, g := range []cgt.Game[cgt.Piles]{cgt.Nim{}, cgt.Octal("0.77"), cgt.Octal("4.13"), cgt.Octal("0.04"), cgt.GrundysGame{}, cgt.SplitHeaps(kayles)} {
		isMoveAgrees(t, g, piles, odd)
	}
	isMoveAgrees(t, cgt.Chomp{}, collect(t, cgt.NewSolver(cgt.Chomp{}).Positions(ctx, cgt.PilesOf(4, 4, 4))), odd)
	equal(t, "a huge move", must(cgt.NewSolver(cgt.Nim{}).IsMove(ctx, cgt.PilesOf(huge, 1), cgt.PilesOf(0, 1)))(t), true)
}

func TestBiteFrom(t *testing.T) {
	bar, bites := cgt.PilesOf(4, 2, 2, 1), 0
	for i := range 36 {
		bite := cgt.Bite{Row: i / 6, Col: i % 6}
		to, err := bite.From(bar)
		if err != nil {
			fails(t, fmt.Sprint(bite), err, cgt.ErrInvalid)
			continue
		}
		equal(t, "the bite", must(cgt.BiteOf(bar, to))(t), bite)
		bites++
	}
	equal(t, "the bites", bites, 8)
}
