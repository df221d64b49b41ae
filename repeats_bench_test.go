package cgt_test

import (
	"testing"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// benchNearWin times the best move from a win in so many moves.
func benchNearWin[S comparable](b *testing.B, name string, isSlow bool, g cgt.Game[S], start S, moves int) {
	name = "game=" + name + "/method="
	bench(b, name+"deepen", isSlow, moves, func(*testing.B) int {
		_, moves := Deepen(g, start)
		return moves
	})
	bench(b, name+"within", isSlow, true, func(b *testing.B) bool { return Must(cgt.NewSolver(g).WinsWithin(Ctx, start, moves))(b) })
	for workers, method := range []string{"cgt", "workers"} {
		bench(b, name+method, isSlow, moves, func(b *testing.B) int {
			solver := cgt.NewSolver(g, cgt.WithWorkers(1+workers))
			best := Must(solver.BestMove(Ctx, start))(b)
			b.ReportMetric(float64(solver.Stats().Bytes), "held-B")
			return 1 + Must(solver.Remoteness(Ctx, best))(b)
		})
	}
}

func BenchmarkNearWins(b *testing.B) {
	benchNearWin(b, "symmetricGobblers", false, SymmetricGobblers{}, Stacks{}, 13)
	benchNearWin(b, "gobblers", true, Gobblers{}, Stacks{}, 13)
	benchNearWin(b, "morris", false, Morris{}, MorrisWin, 15)
	checkers, _ := NewCheckers(8)
	benchNearWin(b, "checkers", false, checkers, Pieces{Mine: 0x50004000040201, Theirs: 0x8000040, Kings: 0x40000000000040}, 15)
	action, _ := NewLinesOfAction(5)
	benchNearWin(b, "action-5", false, action, Armies{Mine: 0x5110110, Theirs: 0x10802000e}, 11)
}

func BenchmarkDraws(b *testing.B) {
	benchSolver(b, "game=symmetricMorris/method=cgt", true, SymmetricMorris{}, MorrisStart, cgt.Draw)
	benchSolver(b, "game=symmetricMorris/method=workers", true, SymmetricMorris{}, MorrisStart, cgt.Draw, cgt.WithWorkers(2))
	benchSolver(b, "game=morris/method=workers", true, Morris{}, MorrisStart, cgt.Draw, cgt.WithWorkers(2))
}
