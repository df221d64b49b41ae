package cgt_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/examples/four"
	. "github.com/cgt/cgt/internal/gametest"
)

func TestKnowingFourIsConnectFour(t *testing.T) {
	for _, size := range [][2]int{{4, 4}, {5, 4}, {4, 5}, {4, 6}} {
		width, height := size[0], size[1]
		plain, g := NewFour(width, height), four.New(width, height)
		truth, solver, rng := cgt.NewSolver(plain), cgt.NewSolver(g), Seeded(1)
		spread := func(cells uint64) (bytes uint64) {
			for column := range width {
				bytes |= cells >> (column * (height + 1)) & (1<<height - 1) << (8 * column)
			}
			return bytes
		}
		for range Sized(40, 2000) {
			for s := (Discs{}); plain.Result(s) == cgt.Unknown; s = Opening(rng, plain, s, 1) {
				c, want := four.Board{Mine: spread(s.Mine), Theirs: spread(s.Mine ^ s.All)}, Must(truth.Outcome(Ctx, s))(t)
				least, most := g.OutcomeBounds(c)
				Equal(t, fmt.Sprintf("whether %x, a %v, is within its bounds", c, want), least <= want && want <= most, true)
				Equal(t, fmt.Sprintf("the outcome of %x", c), Must(solver.Outcome(Ctx, c))(t), want)
				Equal(t, fmt.Sprintf("the remoteness of %x", c), Must(solver.Remoteness(Ctx, c))(t), Must(truth.Remoteness(Ctx, s))(t))
			}
		}
	}
}

func TestKnowingDomineeringIsDomineering(t *testing.T) {
	g, rng := KnowingDomineering{}, Seeded(1)
	truth, solver := cgt.NewSolver(Domineering{}), cgt.NewSolver(g)
	for i := range Sized(2000, 100_000) {
		free := []uint64{Grid(5, 5), Grid(4, 7), Grid(8, 3) << 5, Grid(8, 8) & rng.Uint64() & (rng.Uint64() | rng.Uint64())}[i%4]
		for free &^= rng.Uint64() & rng.Uint64() & rng.Uint64(); ; free = Opening(rng, Domineering{}, free, 1) {
			want := Must(truth.Outcome(Ctx, free))(t)
			least, most := g.OutcomeBounds(free)
			Equal(t, fmt.Sprintf("whether %#x, a %v, is within its bounds", free, want), least <= want && want <= most, true)
			Equal(t, fmt.Sprintf("the outcome of %#x", free), Must(solver.Outcome(Ctx, free))(t), want)
			if slices.Collect(Domineering{}.Moves(free)) == nil {
				break
			}
		}
	}
}

func TestKnowingOthelloIsOthello(t *testing.T) {
	g, start := NewKnowingOthello()
	solver, rng := cgt.NewScoringSolver(g), Seeded(1)
	for range Sized(30, 300) {
		s := start
		for range 22 {
			if moves := slices.Collect(g.Moves(s)); moves != nil {
				s = moves[rng.IntN(len(moves))].To
			}
		}
		want := OthelloSearch(g.Othello, s)
		least, most := g.MarginBounds(s)
		Equal(t, fmt.Sprintf("whether %x, worth %d, is within its bounds", s, want), least <= want && want <= most, true)
		Equal(t, fmt.Sprintf("the margin of %x", s), Must(solver.Margin(Ctx, s))(t), want)
	}
}

func BenchmarkKnowing(b *testing.B) {
	for _, c := range []struct {
		width, height int
		want          cgt.Outcome
	}{{6, 5, cgt.Draw}, {7, 5, cgt.Draw}, {6, 6, cgt.Loss}, {7, 6, cgt.Win}} {
		benchBoard(b, fmt.Sprintf("four-%dx%d", c.width, c.height), slowAndNoBaseline, four.New(c.width, c.height), four.Board{}, c.want)
	}
	for side := 7; side <= 8; side++ {
		benchBoard(b, fmt.Sprintf("domineering-%dx%d", side, side), slowAndNoBaseline, KnowingDomineering{}, Grid(side, side), cgt.Win)
	}
	// The time includes that of the table of endgames.
	for _, c := range []struct{ seeds, endgames, want int }{{4, 0, 10}, {4, 14, 10}} {
		for workers := 1; workers <= 2; workers++ {
			bench(b, fmt.Sprintf("game=kalah-%d/endgames=%d/workers=%d", c.seeds, c.endgames, workers), true, c.want, func(b *testing.B) int {
				g := NewKnowingKalah(6, c.endgames)
				solver := cgt.NewScoringSolver(g, cgt.WithEviction(), cgt.WithWorkers(workers))
				Succeeds(b, solver.SolveAll(Ctx))
				return Must(solver.Margin(Ctx, g.Start(uint8(c.seeds))))(b)
			})
		}
	}
}

// BenchmarkLongest has the games that take from minutes to hours. Their margins are published: Kalah's by Irving, Donkers and
// Uiterwijk (2000), and Othello's by Feinstein (1993).
func BenchmarkLongest(b *testing.B) {
	opts := []cgt.Option{cgt.WithEviction(), cgt.WithWorkers(2), cgt.WithMemoryLimit(min(6<<30, math.MaxInt))}
	bench(b, "game=othello-6x6", true, -4, func(b *testing.B) int {
		g, start := NewKnowingOthello()
		return Must(cgt.NewScoringSolver(g, opts...).Margin(Ctx, start))(b)
	})
	bench(b, "game=kalah-5/endgames=20", true, 12, func(b *testing.B) int {
		g := NewKnowingKalah(6, 20)
		solver := cgt.NewScoringSolver(g, opts...)
		Succeeds(b, solver.SolveAll(Ctx))
		return Must(solver.Margin(Ctx, g.Start(5)))(b)
	})
}

// BenchmarkSteps adds one method at a time.
func BenchmarkSteps(b *testing.B) {
	type rules interface {
		cgt.Game[four.Board]
		cgt.Referee[four.Board]
	}
	type bounded interface {
		rules
		cgt.Bounder[four.Board]
	}
	type merged interface {
		bounded
		cgt.Canonicalizer[four.Board]
	}
	g := four.New(6, 5)
	benchSolver(b, "step=rules", true, NewFour(6, 5), Discs{}, cgt.Draw)
	benchSolver(b, "step=moves", true, struct{ rules }{g}, four.Board{}, cgt.Draw)
	benchSolver(b, "step=bounds", true, struct{ bounded }{g}, four.Board{}, cgt.Draw)
	benchSolver(b, "step=canonical", true, struct{ merged }{g}, four.Board{}, cgt.Draw)
	benchSolver(b, "step=estimate", true, g, four.Board{}, cgt.Draw)
	benchSolver(b, "step=workers", true, g, four.Board{}, cgt.Draw, cgt.WithWorkers(2))
}
