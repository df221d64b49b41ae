package loopy_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// A graph has the moves from each vertex.
type graph [][]int

func (g graph) Moves(v int) iter.Seq[int] { return slices.Values(g[v]) }

// randomGraph has mostly moves that go down, so that many values are finite.
func randomGraph(rng *rand.Rand, vertices, degree, upOneIn int) graph {
	g := make(graph, vertices)
	for v := 1; v < vertices; v++ {
		for range rng.IntN(degree + 1) {
			if rng.IntN(upOneIn) == 0 {
				g[v] = append(g[v], rng.IntN(vertices))
			} else {
				g[v] = append(g[v], rng.IntN(v))
			}
		}
	}
	return g
}

// playOut returns the outcomes of all that can follow a start, by going over them until none changes.
func playOut[S comparable](g cgt.Game[S], start S) map[S]cgt.Outcome {
	outcomes, all := map[S]cgt.Outcome{start: cgt.Draw}, []S{start}
	var moves [][]S
	for i := 0; i < len(all); i++ {
		moves = append(moves, slices.Collect(g.Moves(all[i])))
		for _, to := range moves[i] {
			if outcomes[to] == cgt.Unknown {
				outcomes[to], all = cgt.Draw, append(all, to)
			}
		}
	}
	for hasChanged := true; hasChanged; {
		hasChanged = false
		for i, s := range slices.Backward(all) {
			worst := cgt.Win
			for _, to := range moves[i] {
				worst = min(worst, outcomes[to])
			}
			o := cgt.Win + cgt.Loss - worst
			hasChanged, outcomes[s] = hasChanged || o != outcomes[s], o
		}
	}
	return outcomes
}

// agrees compares a solver with play on the whole sum, and reports whether it has used Smith's values.
func agrees[S comparable](t *testing.T, about string, g cgt.Game[S], start S) (usedSmith bool) {
	t.Helper()
	outcomes, solver := playOut(g, start), cgt.NewSolver(g)
	Equal(t, about+": the outcome", Must(solver.Outcome(Ctx, start))(t), outcomes[start])
	method, _ := solver.LastMethod()
	// Against every defence, the moves from a win never come back. Each is a new solver's or the same one's, in turns by seed.
	const onPath, done = 1, 2
	states, isFresh := map[S]int{}, len(outcomes)%2 == 0
	var play func(s S)
	play = func(s S) {
		if states[s] == onPath {
			t.Fatalf("%s: play comes back to %v", about, s)
		}
		if states[s] == done || len(states) > 300 {
			return
		}
		if isFresh {
			solver = cgt.NewSolver(g)
		}
		var wins []S
		for to := range g.Moves(s) {
			if outcomes[to] == cgt.Loss && !slices.Contains(wins, to) {
				wins = append(wins, to)
			}
		}
		found := Must(solver.WinningMoves(Ctx, s, -1))(t)
		Equal(t, fmt.Sprint(about, ": the wins from ", s), len(found), len(wins))
		Equal(t, "whether all of them win", slices.ContainsFunc(found, func(to S) bool { return !slices.Contains(wins, to) }), false)
		states[s] = onPath
		if outcomes[s] != cgt.Loss {
			to := Must(solver.BestMove(Ctx, s))(t)
			Equal(t, fmt.Sprint(about, ": the outcome after the move from ", s), outcomes[to], cgt.Win+cgt.Loss-outcomes[s])
			for reply := range g.Moves(to) {
				if outcomes[s] == cgt.Win {
					play(reply)
				}
			}
		}
		states[s] = done
	}
	play(start)
	return method == "Smith values"
}

// tokens is three of them on a graph, as a game that splits. An absent one is on vertex 0, which has no move.
type tokens struct{ graph }

func (g tokens) Moves(s [3]int) iter.Seq[[3]int] {
	return func(yield func([3]int) bool) {
		for i, v := range s {
			for _, to := range g.graph[v] {
				next := s
				if next[i] = to; !yield(next) {
					return
				}
			}
		}
	}
}

func (tokens) Split(s [3]int) iter.Seq[[3]int] {
	return slices.Values([][3]int{{s[0]}, {s[1]}, {s[2]}})
}

func TestSumsAgreeWithPlay(t *testing.T) {
	used := map[string]int{}
	for seed := range uint64(Sized(150, 5000)) {
		rng := Seeded(seed)
		g, h := randomGraph(rng, 8, 4, 2+rng.IntN(6)), randomGraph(rng, 6, 3, 3)
		a, b, c := rng.IntN(8), rng.IntN(8), rng.IntN(6)
		// Heaps 8 and 9 break into two tokens, and are on a cycle of their own.
		breaking := cgt.SplitHeaps(func(heap int) (moves [][]int) {
			if heap >= len(g) {
				return [][]int{{heap ^ 1}, {b, c}, {heap - 2}}[:1+heap%3]
			}
			for _, to := range g[heap] {
				moves = append(moves, []int{to}[:min(to, 1)])
			}
			return moves
		})
		about := fmt.Sprint("seed ", seed)
		for name, usedSmith := range map[string]bool{
			"heaps":  agrees(t, about, cgt.Heaps(g), cgt.PilesOf(a, b, c)),
			"sum":    agrees(t, about, cgt.Sum(cgt.Sum[int, int](g, h), cgt.Game[cgt.Piles](cgt.Nim{})), cgt.Pair[cgt.Pair[int, int], cgt.Piles]{First: cgt.Pair[int, int]{First: a, Second: c}, Second: cgt.PilesOf(3)}),
			"split":  agrees(t, about, tokens{g}, [3]int{a, b, c}),
			"breaks": agrees(t, about, breaking, cgt.PilesOf(a, 8+c%2)),
		} {
			if usedSmith {
				used[name]++
			}
		}
	}
	Equal(t, "the kinds of sum that have used Smith's values", len(used), 4)
}

// A value is n if the position loses beside a Nim heap of n. If there is no such heap, its exits are those beside which it wins.
func TestValuesAgreeWithPlayBesideNim(t *testing.T) {
	const most = 8
	for seed := range uint64(Sized(100, 3000)) {
		rng := Seeded(seed)
		g := randomGraph(rng, 25, most-2, 2+rng.IntN(12))
		solver, pairs := cgt.NewSolver(g), cgt.NewSolver(cgt.Heaps(g))
		sum := cgt.Sum(cgt.Game[int](g), cgt.Game[int](cgt.Bounded{Max: most}))
		for _, v := range rng.Perm(len(g))[:5] {
			outcomes, want := playOut(sum, cgt.Pair[int, int]{First: v, Second: most}), cgt.Smith{Infinite: true}
			for n := 0; n <= most && want.Infinite; n++ {
				switch outcomes[cgt.Pair[int, int]{First: v, Second: n}] {
				case cgt.Loss:
					want = cgt.Smith{Nimber: cgt.Nimber(n)}
				case cgt.Win:
					want.Exits = append(want.Exits, cgt.Nimber(n))
				default:
				}
			}
			got, other := Must(solver.Smith(Ctx, v))(t), rng.IntN(len(g))
			Equal(t, fmt.Sprint("with seed ", seed, " the value of ", v), got.String(), want.String())
			Equal(t, "its outcome", got.Outcome(), outcomes[cgt.Pair[int, int]{First: v, Second: 0}])
			Equal(t, "a sum", got.Add(Must(solver.Smith(Ctx, other))(t)).String(), Must(pairs.Smith(Ctx, cgt.PilesOf(v, other)))(t).String())
		}
	}
}

func TestWhatSmithCannotDo(t *testing.T) {
	multiplying := cgt.SplitHeaps(func(heap int) [][]int { return [][][]int{nil, {{}}, {{}, {2, 1}}}[heap] })
	Fails(t, "the value", ErrorOf(cgt.NewSolver(multiplying).Smith(Ctx, cgt.PilesOf(2))), cgt.ErrCycle, "more parts")
	Equal(t, "the outcome", Must(cgt.NewSolver(multiplying).Outcome(Ctx, cgt.PilesOf(2)))(t), cgt.Win)
	endless := cgt.Heaps(cgt.Rules(func(heap int) []int { return [][]int{nil, {2, 0}, {1, 3}, {heap + 1}}[min(heap, 3)] }))
	small := cgt.WithMemoryLimit(1 << 20)
	Fails(t, "no end of values", ErrorOf(cgt.NewSolver(endless, small).Smith(Ctx, cgt.PilesOf(1))), cgt.ErrMemory)
	Equal(t, "a near win", Must(cgt.NewSolver(endless, small).Outcome(Ctx, cgt.PilesOf(1, 0)))(t), cgt.Win)
	Fails(t, "misère play", ErrorOf(cgt.NewSolver(graph{{0}}, cgt.WithMisere()).Smith(Ctx, 0)), cgt.ErrNoGrundy)
}

func BenchmarkTokens(b *testing.B) {
	for _, c := range []struct{ vertices, tokens int }{{1e3, 3}, {1e6, 3}, {1e6, 1e5}} {
		rng := Seeded(1)
		g, at := randomGraph(rng, c.vertices, 8, 10), make([]int, c.tokens)
		for i := range at {
			at[i] = c.vertices - 1 - rng.IntN(c.vertices/2)
		}
		b.Run(fmt.Sprintf("vertices=%d/tokens=%d", c.vertices, c.tokens), func(b *testing.B) {
			for b.Loop() {
				solver := cgt.NewSolver(cgt.Heaps(g))
				Must(solver.BestMove(Ctx, cgt.PilesOf(at...)))(b)
				b.ReportMetric(float64(solver.Stats().Positions), "positions")
			}
		})
	}
}

func TestAHeapWithoutCyclesNeedsNoGraph(t *testing.T) {
	rule := cgt.Rules(func(heap int) (moves []int) {
		if heap == 1 {
			return []int{1, 0}
		}
		for to := 2; to < heap; to++ {
			moves = append(moves, to)
		}
		return moves
	})
	for _, piles := range []cgt.Piles{cgt.PilesOf(1, 2000), cgt.PilesOf(2000, 1)} {
		solver := cgt.NewSolver(cgt.Heaps(rule), cgt.WithMemoryLimit(4<<20))
		Equal(t, fmt.Sprint("the value of ", piles), Must(solver.Smith(Ctx, piles))(t).String(), "∞(1998)")
	}
}
