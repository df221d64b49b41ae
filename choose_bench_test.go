package cgt_test

import (
	"context"
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

var moveTime = flag.Duration("movetime", 50*time.Millisecond, "the time for a move in BenchmarkMatches")

// benchMatch plays a pair of games against the plain bot in each iteration, from one opening and with each side.
func benchMatch[S comparable](b *testing.B, name string, g BoardGame[S], start S) {
	b.Run("game="+name, func(b *testing.B) {
		NeedsSlow(b)
		rng, points, depths := Seeded(1), 0, 0
		var lates []time.Duration
		var held int64
		plain := func(s S) S { return PlainBot(g, s, time.Now().Add(*moveTime)) }
		for b.Loop() {
			opening := Opening(rng, g, start, 4)
			var solver *cgt.Solver[S]
			ours := func(s S) S {
				deadline := time.Now().Add(*moveTime)
				ctx, cancel := context.WithDeadline(Ctx, deadline)
				defer cancel()
				choice := Must(solver.ChooseMove(ctx, s))(b)
				if choice.Outcome == cgt.Unknown {
					lates, depths = append(lates, time.Since(deadline)), depths+choice.Depth
				}
				held = max(held, solver.Stats().Bytes)
				return choice.To
			}
			solver = cgt.NewSolver(g)
			points += int(PlayOut(g, opening, [2]func(S) S{ours, plain}) - cgt.Loss)
			solver = cgt.NewSolver(g)
			points += int(cgt.Win - PlayOut(g, opening, [2]func(S) S{plain, ours}))
		}
		slices.Sort(lates)
		b.ReportMetric(25*float64(points)/float64(b.N), "%points")
		b.ReportMetric(float64(depths)/float64(len(lates)), "depth")
		b.ReportMetric(lates[len(lates)*99/100].Seconds()*1000, "p99-late-ms")
		b.ReportMetric(lates[len(lates)-1].Seconds()*1000, "most-late-ms")
		b.ReportMetric(float64(held), "held-B")
	})
}

// For 200 games of each, run it with -slow -benchtime 100x.
func BenchmarkMatches(b *testing.B) {
	benchMatch(b, "four-7x6", EstimatedFour{Four: NewFour(7, 6)}, Discs{})
	checkers, pieces := NewCheckers(8)
	benchMatch(b, "checkers", checkers, pieces)
	action, armies := NewLinesOfAction(7)
	benchMatch(b, "action-7", action, armies)
	benchMatch(b, "breakthrough", Breakthrough{}, BreakthroughStart)
}
