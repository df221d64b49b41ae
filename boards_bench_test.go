package cgt_test

import (
	"fmt"
	"testing"

	"github.com/cgt/cgt"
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
		bench(b, name+"alphaBeta", p != bothQuick, want, func(*testing.B) cgt.Outcome { return alphaBeta(g, start) })
	}
	benchSolver(b, name+"cgt", p >= bothSlow, g, start, want, opts...)
	if p != bothQuick {
		benchSolver(b, name+"workers", p >= bothSlow, g, start, want, append(opts, cgt.WithWorkers(2))...)
	}
}

func benchSolver[S comparable](b *testing.B, name string, isSlow bool, g cgt.Game[S], start S, want cgt.Outcome, opts ...cgt.Option) {
	bench(b, name, isSlow, want, func(b *testing.B) cgt.Outcome { return must(cgt.NewSolver(g, opts...).Outcome(ctx, start))(b) })
}

// Connect Four boards are width by height.
func BenchmarkBoards(b *testing.B) {
	benchBoard(b, "four-4x4", bothQuick, newFour(4, 4), discs{}, cgt.Draw)
	benchBoard(b, "four-5x5", baselineSlow, newFour(5, 5), discs{}, cgt.Draw)
	benchBoard(b, "four-6x5", bothSlow, newFour(6, 5), discs{}, cgt.Draw)
	benchBoard(b, "sharpFour-4x4", bothQuick, sharpFour{newFour(4, 4)}, discs{}, cgt.Draw)
	benchBoard(b, "sharpFour-6x5", baselineSlow, sharpFour{newFour(6, 5)}, discs{}, cgt.Draw)
	benchSolver(b, "game=sharpFour-6x5/method=eviction", false, sharpFour{newFour(6, 5)}, discs{}, cgt.Draw, cgt.WithEviction(), cgt.WithMemoryLimit(16<<20))
	benchBoard(b, "sharpFour-7x5", slowAndNoBaseline, sharpFour{newFour(7, 5)}, discs{}, cgt.Draw)
	// Without eviction this board needs about all of the default limit.
	benchBoard(b, "sharpFour-6x6", slowAndNoBaseline, sharpFour{newFour(6, 6)}, discs{}, cgt.Loss, cgt.WithEviction(), cgt.WithMemoryLimit(128<<20))
	benchSolver(b, "game=sharpFour-7x6/method=workers", true, sharpFour{newFour(7, 6)}, discs{}, cgt.Win, cgt.WithEviction(), cgt.WithWorkers(2))
	benchBoard(b, "domineering-5x5", bothQuick, domineering{}, grid(5, 5), cgt.Loss)
	benchBoard(b, "domineering-6x6", baselineSlow, domineering{}, grid(6, 6), cgt.Win)
	benchBoard(b, "domineering-7x7", slowAndNoBaseline, domineering{}, grid(7, 7), cgt.Win)
	benchBoard(b, "hex-3", bothQuick, hex(3), stones{}, cgt.Win)
	benchBoard(b, "hex-4", bothQuick, hex(4), stones{}, cgt.Win)
	benchBoard(b, "row-3x3", bothQuick, newInARow(3, 3, 3), stones{}, cgt.Draw)
	benchBoard(b, "row-4x4", bothQuick, newInARow(4, 4, 4), stones{}, cgt.Draw)
	benchBoard(b, "clobber-4x4", bothQuick, clobber{4, 4}, clobber{4, 4}.start(), cgt.Win)
	benchBoard(b, "clobber-4x5", bothQuick, clobber{4, 5}, clobber{4, 5}.start(), cgt.Win)
}

func BenchmarkBestMove(b *testing.B) {
	bench(b, "game=hex-4", false, cgt.Loss, func(b *testing.B) cgt.Outcome {
		solver := cgt.NewSolver(hex(4))
		return must(solver.Outcome(ctx, must(solver.BestMove(ctx, stones{}))(b)))(b)
	})
}

// The margins are from Irving, Donkers and Uiterwijk, Solving Kalah (2000).
func BenchmarkKalah(b *testing.B) {
	for i, want := range []int{2, 10} {
		seeds := uint8(3 + i)
		for workers := 1; workers <= 2; workers++ {
			bench(b, fmt.Sprintf("seeds=%d/workers=%d", seeds, workers), seeds > 3, want, func(b *testing.B) int {
				solver := cgt.NewScoringSolver(kalah(6), cgt.WithEviction(), cgt.WithWorkers(workers))
				return must(solver.Margin(ctx, kalah(6).start(seeds)))(b)
			})
		}
	}
}
