package cgt_test

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// These are users' dynamic programs. Each baseline is a loop over an array that calls the same rules, which the compiler inlines there.
// A solver calls them through their interface, so each call allocates its iterator: the method "calls" is just that.

// prefixSums returns those of so many random numbers.
func prefixSums(n int) []int {
	sums, rng := make([]int, n+1), Seeded(1)
	for i := range n {
		sums[i+1] = sums[i] + rng.IntN(2001) - 1000
	}
	return sums
}

type interval struct{ lo, hi int }

// intervals is the game in which a move takes one or two numbers from either end of a row.
type intervals []int

func (g intervals) Moves(s interval) iter.Seq[cgt.ScoringMove[interval, int]] {
	type move = cgt.ScoringMove[interval, int]
	return func(yield func(move) bool) {
		for n := 1; n <= min(2, s.hi-s.lo); n++ {
			if !yield(move{To: interval{s.lo + n, s.hi}, Gain: g[s.lo+n] - g[s.lo]}) || !yield(move{To: interval{s.lo, s.hi - n}, Gain: g[s.hi] - g[s.hi-n]}) {
				return
			}
		}
	}
}

type indexedIntervals struct{ intervals }

func (g indexedIntervals) Size() int            { return len(g.intervals) * len(g.intervals) }
func (g indexedIntervals) Index(s interval) int { return s.lo*len(g.intervals) + s.hi }

// front is the game in which a move takes one to three numbers from the front.
type front []int

func (g front) Moves(taken int) iter.Seq[cgt.ScoringMove[int, int]] {
	return func(yield func(cgt.ScoringMove[int, int]) bool) {
		for to := taken + 1; to <= min(taken+3, len(g)-1) && yield(cgt.ScoringMove[int, int]{To: to, Gain: g[to] - g[taken]}); to++ {
		}
	}
}

type indexedFront struct{ front }

func (g indexedFront) Size() int         { return len(g.front) }
func (indexedFront) Index(taken int) int { return taken }

func intervalsByLoop(g intervals, n int) int {
	margins := make([]int, (n+1)*(n+1))
	for lo := n - 1; lo >= 0; lo-- {
		for hi := lo + 1; hi <= n; hi++ {
			best := math.MinInt
			for move := range g.Moves(interval{lo, hi}) {
				best = max(best, move.Gain-margins[move.To.lo*(n+1)+move.To.hi])
			}
			margins[lo*(n+1)+hi] = best
		}
	}
	return margins[n]
}

func frontByLoop(g front, n int) int {
	margins := make([]int, n+1)
	for taken := n - 1; taken >= 0; taken-- {
		best := math.MinInt
		for move := range g.Moves(taken) {
			best = max(best, move.Gain-margins[move.To])
		}
		margins[taken] = best
	}
	return margins[0]
}

//go:noinline
func callMoves[S any](g cgt.ScoringGame[S, int], positions int, at func(i int) S) (moves int) {
	count := func(cgt.ScoringMove[S, int]) bool {
		moves++
		return true
	}
	for i := range positions {
		g.Moves(at(i))(count)
	}
	return moves
}

func benchMargin[S comparable](b *testing.B, name string, g cgt.ScoringGame[S, int], start S, want int) {
	bench(b, name, false, want, func(b *testing.B) int {
		solver := cgt.NewScoringSolver(g)
		defer func() { b.ReportMetric(float64(solver.Stats().Bytes), "held-B") }()
		return Must(solver.Margin(Ctx, start))(b)
	})
}

func BenchmarkScoringPrograms(b *testing.B) {
	row := intervals(prefixSums(3000))
	want := intervalsByLoop(row, 3000)
	bench(b, "game=intervals/method=loop", false, want, func(*testing.B) int { return intervalsByLoop(row, 3000) })
	bench(b, "game=intervals/method=calls", false, 4*4_504_501, func(*testing.B) int {
		return callMoves(row, 4_504_501, func(int) interval { return interval{0, 9} })
	})
	benchMargin(b, "game=intervals/method=cgt", row, interval{0, 3000}, want)
	benchMargin(b, "game=intervals/method=indexed", indexedIntervals{row}, interval{0, 3000}, want)
	long := front(prefixSums(1e6))
	want = frontByLoop(long, 1e6)
	bench(b, "game=front/method=loop", false, want, func(*testing.B) int { return frontByLoop(long, 1e6) })
	bench(b, "game=front/method=calls", false, 3e6, func(*testing.B) int { return callMoves(long, 1e6, func(int) int { return 0 }) })
	benchMargin(b, "game=front/method=cgt", long, 0, want)
	benchMargin(b, "game=front/method=indexed", indexedFront{long}, 0, want)
}

// innerStones is the rule in which a move takes any stone of a row that has two on each side.
func innerStones(heap int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for left := 2; left < heap-2 && yield(left, heap-1-left); left++ {
		}
	}
}

func innerStonesByLoop(last int) []int {
	values, seenAt := make([]int, last+1), make([]int, 1<<12)
	for heap := range values {
		for a, b := range innerStones(heap) {
			seenAt[values[a]^values[b]] = heap + 1
		}
		for seenAt[values[heap]] == heap+1 {
			values[heap]++
		}
	}
	return values
}

func BenchmarkSplittingRule(b *testing.B) {
	const last = 20_000
	want := cgt.Nimber(innerStonesByLoop(last)[last])
	bench(b, "method=loop", false, want, func(*testing.B) cgt.Nimber { return cgt.Nimber(innerStonesByLoop(last)[last]) })
	bench(b, "method=cgt", false, want, func(b *testing.B) cgt.Nimber {
		return Must(cgt.NewGrundyTable(Ctx, cgt.SplitInTwo(innerStones), last))(b).At(last)
	})
}

// ownSquares is subtract-a-square as a user would write it.
type ownSquares struct{}

func (ownSquares) Moves(heap int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for k := 1; k*k <= heap && yield(heap-k*k); k++ {
		}
	}
}

func BenchmarkOwnTable(b *testing.B) {
	const last = 500_000
	want := Must(cgt.NewGrundyTable(Ctx, cgt.SubtractSquare{}, last))(b).At(last)
	for workers := 1; workers <= 2; workers++ {
		bench(b, fmt.Sprint("workers=", workers), false, want, func(b *testing.B) cgt.Nimber {
			return Must(cgt.NewGrundyTable(Ctx, ownSquares{}, last, cgt.WithWorkers(workers)))(b).At(last)
		})
	}
}

type adjacency [][]int

func (g adjacency) Moves(v int) iter.Seq[int] { return slices.Values(g[v]) }

type listedAdjacency struct{ adjacency }

func (g listedAdjacency) Size() int                { return len(g.adjacency) }
func (listedAdjacency) Index(v int) int            { return v }
func (listedAdjacency) Position(v int) (int, bool) { return v, true }

func randomAdjacency(vertices int) adjacency {
	g, rng := make(adjacency, vertices), Seeded(1)
	for v := range g {
		for range min(rng.IntN(24), 3) {
			g[v] = append(g[v], rng.IntN(vertices))
		}
	}
	return g
}

func BenchmarkGraph(b *testing.B) {
	g := randomAdjacency(1e6)
	losses := func(outcome func(v int) cgt.Outcome) (count int) {
		for v := range g {
			if outcome(v) == cgt.Loss {
				count++
			}
		}
		return count
	}
	byTable := func(b *testing.B) int { return losses(Must(cgt.NewOutcomeTable(Ctx, g, len(g)-1))(b).At) }
	want := byTable(b)
	bench(b, "method=table", false, want, byTable)
	for name, isListed := range map[string]bool{"solveAll": true, "queries": false} {
		bench(b, "method="+name, false, want, func(b *testing.B) int {
			solver := cgt.NewSolver(g)
			if isListed {
				solver = cgt.NewSolver(listedAdjacency{g})
				Succeeds(b, solver.SolveAll(Ctx))
			}
			return losses(func(v int) cgt.Outcome {
				if Must(solver.Remoteness(Ctx, v))(b)%2 == 0 {
					return cgt.Loss
				}
				return cgt.Unknown
			})
		})
	}
}
