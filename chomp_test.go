package cgt_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/cgt/cgt"
)

func winningBites(t reporter, solver *cgt.Solver[cgt.Piles], p cgt.Piles) (bites []cgt.Bite) {
	for _, to := range must(solver.WinningMoves(ctx, p, -1))(t) {
		bites = append(bites, must(cgt.BiteOf(p, to))(t))
	}
	return bites
}

// The bites are from Jaideep Sai Padhi (github.com/jaideepsaipadhi/zeilberger-challenges),
// and for three rows from OEIS A029900 to A029902.
func TestChompOpenings(t *testing.T) {
	solver := cgt.NewSolver(cgt.Chomp{})
	for bar, want := range map[[2]int]string{
		{2, 2}: "[{2 2}]", {3, 12}: "[{3 9}]", {3, 39}: "[{2 23}]", {40, 3}: "[{24 2}]",
		{6, 13}: "[{4 12} {5 9}]", {8, 10}: "[{4 9} {5 6}]", {10, 8}: "[{6 5} {9 4}]", {9, 10}: "[{7 8} {9 5}]",
		{10, 14}: "[{5 13} {7 9}]", {12, 13}: "[{10 11} {11 9}]",
	} {
		equal(t, fmt.Sprint(bar), fmt.Sprint(winningBites(t, solver, must(cgt.ChompBar(bar[0], bar[1]))(t))), want)
	}
}

func TestChompValues(t *testing.T) {
	solver := cgt.NewSolver(cgt.Chomp{})
	equal(t, "8x10", must(solver.Grundy(ctx, must(cgt.ChompBar(8, 10))(t)))(t), 51)
	// OEIS A069001, by Michael Zahniser.
	for cols, want := range map[int]cgt.Nimber{1: 2, 4: 9, 19: 42, 20: 41, 53: 112, 64: 138} {
		equal(t, fmt.Sprint("3x", cols), must(solver.Grundy(ctx, must(cgt.ChompBar(3, cols))(t)))(t), want)
	}
}

func TestChompTableIsShared(t *testing.T) {
	solver, bar := cgt.NewSolver(cgt.Chomp{}), must(cgt.ChompBar(7, 9))(t)
	must(solver.Outcome(ctx, bar))(t)
	held := solver.Stats()
	for _, p := range []cgt.Piles{must(cgt.ChompBar(9, 7))(t), must(cgt.ChompBar(5, 5))(t), cgt.PilesOf(9, 8, 3, 0)} {
		must(solver.BestMove(ctx, p))(t)
		plain := cgt.NewSolver(struct{ cgt.Game[cgt.Piles] }{cgt.Chomp{}})
		start := cgt.PilesOf(slices.DeleteFunc(p.Ints(), func(n int) bool { return n == 0 })...)
		sameSet(t, "the losing positions", collect(t, solver.LosingPositions(ctx, p)), collect(t, plain.LosingPositions(ctx, start)))
	}
	equal(t, "the tables", solver.Stats(), held)
}

func TestThinChomp(t *testing.T) {
	const arm = 1_000_000
	solver := cgt.NewSolver(cgt.Chomp{}, cgt.WithMemoryLimit(32<<20))
	for _, test := range []struct {
		rows []int
		want cgt.Bite
	}{
		{[]int{math.MaxInt}, cgt.Bite{Row: 1, Col: 2}},
		{[]int{math.MaxInt, math.MaxInt}, cgt.Bite{Row: 2, Col: math.MaxInt}},
		{slices.Repeat([]int{2}, arm), cgt.Bite{Row: arm, Col: 2}},
		{append([]int{arm + 5}, slices.Repeat([]int{1}, arm-1)...), cgt.Bite{Row: 1, Col: arm + 1}},
	} {
		equal(t, "the bites", winningBites(t, solver, cgt.PilesOf(test.rows...)), []cgt.Bite{test.want})
	}
	// An L with one more square is a table, but not of its box. Equal arms then win by biting it.
	notched := cgt.PilesOf(append([]int{2000, 2}, slices.Repeat([]int{1}, 1998)...)...)
	equal(t, "the bite", winningBites(t, solver, notched), []cgt.Bite{{Row: 2, Col: 2}})
}

func TestChompRefusals(t *testing.T) {
	solver := cgt.NewSolver(cgt.Chomp{})
	fails(t, "20x20", errorOf(solver.Outcome(ctx, must(cgt.ChompBar(20, 20))(t))), cgt.ErrLimit, "16.05 GiB")
	fails(t, "40x40", errorOf(solver.Outcome(ctx, must(cgt.ChompBar(40, 40))(t))), cgt.ErrLimit, "1.3e+22 bytes") // C(80, 40) bits
	for _, bar := range [][2]int{{3, math.MaxInt}, {100_000, 100_000}, {1_000_000, 3}} {
		fails(t, fmt.Sprint(bar), errorOf(solver.Grundy(ctx, must(cgt.ChompBar(bar[0], bar[1]))(t))), cgt.ErrLimit)
	}
	fails(t, "0x3", errorOf(cgt.ChompBar(0, 3)), cgt.ErrInvalid)
	fails(t, "a tower", errorOf(cgt.ChompBar(math.MaxInt, 1)), cgt.ErrLimit)
	for _, to := range [][]int{{3, 2}, {}, {2, 1}, {3, 3}, {3, 2, 1}, {3, -1}} {
		fails(t, fmt.Sprint("a bite to ", to), errorOf(cgt.BiteOf(cgt.PilesOf(3, 2), cgt.PilesOf(to...))), cgt.ErrInvalid)
	}
}
