package cgt_test

import (
	"fmt"
	"testing"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// A pace says which solvers of a board need -slow, or are left out.
type pace int

const (
	bothQuick pace = iota
	baselineSlow
	bothSlow
	slowAndNoBaseline
)

func benchBoard[S comparable](b *testing.B, name string, p pace, g cgt.Game[S], start S, want cgt.Outcome, opts ...cgt.Option) {
	name = "game=" + name + "/method="
	if p != slowAndNoBaseline {
		bench(b, name+"alphaBeta", p != bothQuick, want, func(*testing.B) cgt.Outcome { return AlphaBeta(g, start) })
	}
	benchSolver(b, name+"cgt", p >= bothSlow, g, start, want, opts...)
	if p != bothQuick {
		benchSolver(b, name+"workers", p >= bothSlow, g, start, want, append(opts, cgt.WithWorkers(2))...)
	}
}

func benchSolver[S comparable](b *testing.B, name string, isSlow bool, g cgt.Game[S], start S, want cgt.Outcome, opts ...cgt.Option) {
	bench(b, name, isSlow, want, func(b *testing.B) cgt.Outcome { return Must(cgt.NewSolver(g, opts...).Outcome(Ctx, start))(b) })
}

// Connect Four boards are width by height.
func BenchmarkBoards(b *testing.B) {
	benchBoard(b, "four-4x4", bothQuick, NewFour(4, 4), Discs{}, cgt.Draw)
	benchBoard(b, "four-5x5", baselineSlow, NewFour(5, 5), Discs{}, cgt.Draw)
	benchBoard(b, "four-6x5", bothSlow, NewFour(6, 5), Discs{}, cgt.Draw)
	benchBoard(b, "sharpFour-4x4", bothQuick, SharpFour{Four: NewFour(4, 4)}, Discs{}, cgt.Draw)
	benchBoard(b, "sharpFour-6x5", baselineSlow, SharpFour{Four: NewFour(6, 5)}, Discs{}, cgt.Draw)
	benchSolver(b, "game=sharpFour-6x5/method=eviction", false, SharpFour{Four: NewFour(6, 5)}, Discs{}, cgt.Draw, cgt.WithEviction(), cgt.WithMemoryLimit(16<<20))
	benchBoard(b, "sharpFour-7x5", slowAndNoBaseline, SharpFour{Four: NewFour(7, 5)}, Discs{}, cgt.Draw)
	// Without eviction this board needs about all of the default limit.
	benchBoard(b, "sharpFour-6x6", slowAndNoBaseline, SharpFour{Four: NewFour(6, 6)}, Discs{}, cgt.Loss, cgt.WithEviction(), cgt.WithMemoryLimit(128<<20))
	benchSolver(b, "game=sharpFour-7x6/method=workers", true, SharpFour{Four: NewFour(7, 6)}, Discs{}, cgt.Win, cgt.WithEviction(), cgt.WithWorkers(2))
	benchBoard(b, "domineering-5x5", bothQuick, Domineering{}, Grid(5, 5), cgt.Loss)
	benchBoard(b, "domineering-6x6", baselineSlow, Domineering{}, Grid(6, 6), cgt.Win)
	benchBoard(b, "domineering-7x7", slowAndNoBaseline, Domineering{}, Grid(7, 7), cgt.Win)
	benchBoard(b, "hex-3", bothQuick, Hex(3), Stones{}, cgt.Win)
	benchBoard(b, "hex-4", bothQuick, Hex(4), Stones{}, cgt.Win)
	benchBoard(b, "row-3x3", bothQuick, NewInARow(3, 3, 3), Stones{}, cgt.Draw)
	benchBoard(b, "row-4x4", bothQuick, NewInARow(4, 4, 4), Stones{}, cgt.Draw)
	benchBoard(b, "clobber-4x4", bothQuick, Clobber{Rows: 4, Cols: 4}, Clobber{Rows: 4, Cols: 4}.Start(), cgt.Win)
	benchBoard(b, "clobber-4x5", bothQuick, Clobber{Rows: 4, Cols: 5}, Clobber{Rows: 4, Cols: 5}.Start(), cgt.Win)
}

func BenchmarkBestMove(b *testing.B) {
	bench(b, "game=hex-4", false, cgt.Loss, func(b *testing.B) cgt.Outcome {
		solver := cgt.NewSolver(Hex(4))
		return Must(solver.Outcome(Ctx, Must(solver.BestMove(Ctx, Stones{}))(b)))(b)
	})
}

// The margins are from Irving, Donkers and Uiterwijk, Solving Kalah (2000).
func BenchmarkKalah(b *testing.B) {
	for i, want := range []int{2, 10} {
		seeds := uint8(3 + i)
		for workers := 1; workers <= 2; workers++ {
			bench(b, fmt.Sprintf("seeds=%d/workers=%d", seeds, workers), seeds > 3, want, func(b *testing.B) int {
				solver := cgt.NewScoringSolver(Kalah(6), cgt.WithEviction(), cgt.WithWorkers(workers))
				return Must(solver.Margin(Ctx, Kalah(6).Start(seeds)))(b)
			})
		}
	}
}

func BenchmarkOthello(b *testing.B) {
	const board = Othello(1<<64 - 1)
	for _, c := range []struct {
		name, squares string
		want          int
	}{{"ffo1", FFO1, 18}, {"ffo40", FFO40, 38}, {"ffo41", FFO41, 0}} {
		start, isSlow := SidesOf(c.squares), c.name != "ffo1"
		bench(b, "game="+c.name+"/method=othelloSearch", isSlow, c.want, func(*testing.B) int { return OthelloSearch(board, start) })
		margin := func(method string, g cgt.ScoringGame[Sides, int], want int, opts ...cgt.Option) {
			bench(b, "game="+c.name+"/method="+method, isSlow, want, func(b *testing.B) int {
				solver := cgt.NewScoringSolver(g, opts...)
				defer func() { b.ReportMetric(float64(solver.Stats().Bytes), "held-B") }()
				return Must(solver.Margin(Ctx, start))(b)
			})
		}
		margin("cgt", board, c.want)
		margin("final", ScoredOthello{Othello: board}, c.want)
		margin("flips", FlippingOthello{Othello: board}, c.want-start.Lead())
		margin("workers", ScoredOthello{Othello: board}, c.want, cgt.WithWorkers(2))
	}
}
