package cgt_test

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

func TestSplitInTwoIsSplitHeaps(t *testing.T) {
	table := Must(cgt.NewGrundyTable(Ctx, cgt.SplitInTwo(innerStones), 1500))(t)
	for heap, want := range innerStonesByLoop(1500) {
		Equal(t, fmt.Sprint("the value of ", heap), table.At(heap), cgt.Nimber(want))
	}
	kayles := cgt.SplitInTwo(func(heap int) iter.Seq2[int, int] {
		return func(yield func(int, int) bool) {
			for rest := max(heap-2, 0); rest < heap; rest++ {
				for a := 0; 2*a <= rest; a++ {
					yield(a, rest-a) // a rule that never stops must do no harm
				}
			}
		}
	})
	for _, opts := range [][]cgt.Option{nil, {cgt.WithMisere()}} {
		own, builtIn := cgt.NewSolver(kayles, opts...), cgt.NewSolver(cgt.Octal("0.77"), opts...)
		for _, heap := range []int{900, 1, 7, 70, 0} {
			s := cgt.PilesOf(heap%(1+1000/(1+30*len(opts))), 5)
			Equal(t, fmt.Sprint("the wins from ", s), len(Must(own.WinningMoves(Ctx, s, -1))(t)), len(Must(builtIn.WinningMoves(Ctx, s, -1))(t)))
		}
	}
	regular := cgt.NewSolver(cgt.Regular(kayles, cgt.Regularity{MaxTake: 2, MaxParts: 2}))
	Equal(t, "a huge heap", Must(regular.Grundy(Ctx, cgt.PilesOf(1e9)))(t), Must(cgt.NewSolver(cgt.Octal("0.77")).Grundy(Ctx, cgt.PilesOf(1e9)))(t))
	negative := cgt.SplitInTwo(func(heap int) iter.Seq2[int, int] { return func(yield func(int, int) bool) { yield(0, heap-2) } })
	Fails(t, "a negative heap", ErrorOf(cgt.NewSolver(negative).Grundy(Ctx, cgt.PilesOf(3))), cgt.ErrInvalid, "negative")
}

func TestTablesOnWorkers(t *testing.T) {
	const last = 3000
	// A heap has many moves, and none to the two heaps below it or, now and then, one upward.
	var running, overlaps atomic.Int64
	rule := cgt.Rules(func(heap int) (moves []int) {
		if running.Add(1) > 1 {
			overlaps.Add(1)
		}
		defer running.Add(-1)
		runtime.Gosched() // so that they overlap on a busy machine too
		for to := heap - 3; to >= 0; to -= 1 + to%3 {
			if to%97 != 0 && to*7%11 != heap%11 {
				moves = append(moves, to)
			}
		}
		if heap%97 == 0 {
			return []int{heap + 1}
		}
		return moves
	})
	want := cgt.NewSolver(rule)
	values := Must(cgt.NewGrundyTable(Ctx, rule, last, cgt.WithWorkers(3)))(t)
	outcomes := Must(cgt.NewOutcomeTable(Ctx, rule, last, cgt.WithWorkers(3)))(t)
	for heap, v := range values.All() {
		Equal(t, fmt.Sprint("the value of ", heap), v, Must(want.Grundy(Ctx, heap))(t))
		Equal(t, "whether it loses", outcomes.At(heap) == cgt.Loss, v == 0)
	}
	Equal(t, "whether the rule ran on several goroutines", overlaps.Load() > 0 || runtime.GOMAXPROCS(0) == 1, true)
}

func TestATableOfAGraph(t *testing.T) {
	g := randomAdjacency(20_000)
	for _, last := range []int{len(g) - 1, len(g) / 2} {
		table, solver := Must(cgt.NewOutcomeTable(Ctx, g, last))(t), cgt.NewSolver(g)
		for v, o := range table.All() {
			Equal(t, fmt.Sprint("the outcome of ", v), o, Must(solver.Outcome(Ctx, v))(t))
		}
		Equal(t, "whether it has draws", table.Counts()[cgt.Draw] > 0, true)
	}
}

// The first heap's outcome rests on a long chain at the top of the table, which a stopped job has yet to come to.
func TestACheckpointOfAGraphRestsOnAllOfIt(t *testing.T) {
	const size, chain = 100_000, 15_000
	g, path := make(adjacency, size), filepath.Join(t.TempDir(), "graph.cgt")
	g[0] = []int{size - chain}
	for v := size - chain; v < size-1; v++ {
		g[v] = []int{v + 1}
	}
	ctx, cancel := context.WithCancel(Ctx)
	defer cancel()
	visits := 0
	stopping := cgt.Rules(func(v int) []int {
		if v == size/4 {
			if visits++; visits == 2 {
				cancel()
			}
		}
		return g[v]
	})
	Fails(t, "the first job", ErrorOf(cgt.NewOutcomeTable(ctx, stopping, size-1, cgt.WithCheckpoint(path))), context.Canceled, "")
	g[size-2] = nil
	Fails(t, "a shorter chain", ErrorOf(cgt.NewOutcomeTable(Ctx, g, size-1, cgt.WithCheckpoint(path))), cgt.ErrInvalid, "")
}

func TestASieveResumesWhereverItWasStopped(t *testing.T) {
	const last = 200_000
	want := slices.Collect(Must(cgt.NewOutcomeTable(Ctx, cgt.SubtractSquare{}, last))(t).Losing())
	for asks := range int64(60) {
		checkpoint := cgt.WithCheckpoint(filepath.Join(t.TempDir(), "squares.cgt"))
		_, _ = cgt.NewOutcomeTable(EndingAfter(asks), cgt.SubtractSquare{}, last, checkpoint, cgt.WithWorkers(1)) // it may finish
		got := slices.Collect(Must(cgt.NewOutcomeTable(Ctx, cgt.SubtractSquare{}, last, checkpoint))(t).Losing())
		Equal(t, fmt.Sprint("whether the heaps are right after ", asks, " looks at the context"), slices.Equal(got, want), true)
	}
}

func TestSplitInTwoListsNoMoreThanIsAsked(t *testing.T) {
	listed := 0
	g := cgt.SplitInTwo(func(heap int) iter.Seq2[int, int] {
		return func(yield func(int, int) bool) {
			for a := 1; a < heap && yield(a, heap-a); a++ {
				listed++
			}
		}
	})
	for range g.Moves(cgt.PilesOf(1e6)) {
		break
	}
	Equal(t, "the moves after the first", listed, 0)
	negative := cgt.SplitInTwo(func(int) iter.Seq2[int, int] { return maps.All(map[int]int{math.MinInt: 1}) })
	Fails(t, "the least int", ErrorOf(cgt.NewSolver(negative).Grundy(Ctx, cgt.PilesOf(2))), cgt.ErrInvalid, "negative")
}
