package loopy_test

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

type scored[T cgt.Score] [][]cgt.ScoringMove[int, T]

func (g scored[T]) Moves(v int) iter.Seq[cgt.ScoringMove[int, T]] { return slices.Values(g[v]) }

// randomScored has layers of a few vertices, within which play can repeat. In some no move scores. In the others, each gain
// favours whoever moves from the even vertices, or whoever moves from the odd ones.
func randomScored[T cgt.Score](rng *rand.Rand, vertices, layer int, unit T) scored[T] {
	g, favoured := make(scored[T], vertices), 0
	for v := range g {
		first := v - v%layer
		if v == first {
			favoured = rng.IntN(3)
		}
		for range min(rng.IntN(5), 3) {
			move := cgt.ScoringMove[int, T]{To: first + rng.IntN(layer), Again: rng.IntN(4) == 0}
			switch {
			case first > 0 && rng.IntN(3) == 0:
				move.To, move.Gain = rng.IntN(first), T(rng.IntN(9)-4)*unit
			case favoured < 2:
				move.Again, move.Gain = move.To%2 == v%2, T(max(rng.IntN(5)-2, 0))*unit
				if v%2 != favoured {
					move.Gain = -move.Gain
				}
			}
			g[v] = append(g[v], move)
		}
	}
	return g
}

// byFirstCycle plays every game until it ends or a turn comes back, and then takes that cycle to go on for ever.
func byFirstCycle[T cgt.Score](g scored[T], start int) float64 {
	type turn struct{ v, player int }
	chosen, reached := map[turn]bool{}, map[turn]float64{}
	var play func(at turn, lead float64) float64
	play = func(at turn, lead float64) float64 {
		if chosen[at] {
			if gain := lead - reached[at]; gain != 0 {
				return math.Inf(int(math.Copysign(1, gain)))
			}
			return lead
		}
		chosen[at], reached[at] = true, lead
		defer delete(chosen, at)
		best, sign := lead, float64(1-2*at.player)
		for i, move := range g[at.v] {
			next := turn{move.To, 1 - at.player}
			if move.Again {
				next.player = at.player
			}
			if result := play(next, lead+sign*float64(move.Gain)); i == 0 || sign*result > sign*best {
				best = result
			}
		}
		return best
	}
	return play(turn{start, 0}, 0)
}

func testMargins[T cgt.Score](t *testing.T, unit T) {
	solved, unbounded := 0, 0
	for seed := range uint64(Sized(250, 8000)) {
		rng := Seeded(seed)
		g := randomScored(rng, 12, 3+rng.IntN(2), unit)
		solver := cgt.NewScoringSolver(g)
		for _, v := range rng.Perm(len(g))[:6] {
			if seed%2 == 0 {
				solver = cgt.NewScoringSolver(g)
			}
			about, want := fmt.Sprint("with seed ", seed, " from ", v), byFirstCycle(g, v)
			margin, err := solver.Margin(Ctx, v)
			if method, _ := solver.LastMethod(); method == "retrograde" {
				solved++
			}
			Equal(t, about+", whether the margin reaches 1", Must(solver.MarginAtLeast(Ctx, v, 1))(t), want >= 1)
			if math.IsInf(want, 0) {
				unbounded++
				Fails(t, about, err, cgt.ErrCycle, map[bool]string{true: "unbounded, as the player to move", false: "unbounded, as the other"}[want > 0])
				continue
			}
			Equal(t, about+", the margin", float64(Must(margin, err)(t)), want)
			totals := Must(solver.Totals(Ctx, v))(t)
			Equal(t, about+", the totals of a new solver", Must(cgt.NewScoringSolver(g).Totals(Ctx, v))(t), totals)
			var gained [2]T
			player := 0
			for i, move := range Must(solver.Line(Ctx, v))(t) {
				Equal(t, about+", whether the line starts with a best move", i > 0 || slices.Contains(Must(solver.BestMoves(Ctx, v))(t), move), true)
				if gained[player] += move.Gain; !move.Again {
					player ^= 1
				}
			}
			Equal(t, about+", the totals of the line", cgt.Totals[T]{First: gained[0], Second: gained[1], Margin: margin}, totals)
			Equal(t, about+", whether good moves hold the margin", float64(playGoodMoves(t, g, solver, v)) >= want, true)
		}
	}
	Equal(t, "whether cycles were solved, and some were unbounded", solved > 100 && unbounded > 100, true)
}

// playGoodMoves returns the first player's lead after a long game against one who puts off the end, as far as that costs nothing.
func playGoodMoves[T cgt.Score](t *testing.T, g scored[T], solver *cgt.ScoringSolver[int, T], v int) (lead T) {
	isOwnTurn := true
	for range 200 {
		if len(g[v]) == 0 {
			break
		}
		var move cgt.ScoringMove[int, T]
		if isOwnTurn {
			move = Must(solver.GoodMove(Ctx, v))(t)
			lead += move.Gain
		} else {
			best := Must(cgt.NewScoringSolver(g).BestMoves(Ctx, v))(t)
			move = slices.MaxFunc(best, func(a, b cgt.ScoringMove[int, T]) int { return a.To - b.To })
			lead -= move.Gain
		}
		v, isOwnTurn = move.To, isOwnTurn == move.Again
	}
	return lead
}

func TestMarginsAgreeWithPlay(t *testing.T) {
	testMargins(t, 1)
	testMargins(t, 0.25)
}

func TestCyclesThatScore(t *testing.T) {
	// The player who starts at 1 pays for each edge, and the other would go on for ever. Vertices 4 to 6 are 1 to 3 on that one's turn.
	g := scored[int]{1: {{To: 5, Gain: -1}, {To: 6, Gain: -7}}, 5: {{To: 1, Gain: 1}}, 6: nil}
	Equal(t, "the least total", Must(cgt.NewScoringSolver(g).Margin(Ctx, 1))(t), -7)
	both := scored[int]{{{To: 1, Gain: 1}}, {{To: 0, Gain: 1}}}
	Fails(t, "points for both", ErrorOf(cgt.NewScoringSolver(both).Margin(Ctx, 0)), cgt.ErrCycle, "undefined")
	endless := scored[int]{{{To: 1, Gain: 3}}, {{To: 2}}, {{To: 1}}}
	Equal(t, "an endless line", fmt.Sprint(Must(cgt.NewScoringSolver(endless).Line(Ctx, 0))(t)), "[{1 3 false} {2 0 false} {1 0 false}]")
}

func BenchmarkScoringCycles(b *testing.B) {
	const vertices = 1_000_000
	for _, kind := range []string{"free", "oneSided"} {
		rng, g := Seeded(1), make(scored[int], vertices)
		for v := 2; v < vertices; v++ {
			for range 3 {
				move := cgt.ScoringMove[int, int]{To: max(rng.IntN(vertices)&^1, 2) + 1 - v%2}
				if kind == "oneSided" {
					move.Gain = (2*(v%2) - 1) * max(rng.IntN(1e6)-1e5, 0)
				}
				g[v] = append(g[v], move)
			}
			if v%4 == 0 || v%16 == 1 {
				g[v] = append(g[v], cgt.ScoringMove[int, int]{Gain: rng.IntN(2e6) - 1e6})
			}
		}
		b.Run("kind="+kind, func(b *testing.B) {
			for b.Loop() {
				Must(cgt.NewScoringSolver(g).Totals(Ctx, 4))(b)
			}
		})
	}
}

// Components of many vertices have stalls at several levels, which small ones lack.
func TestOneSidedMarginsAgreeWithIteration(t *testing.T) {
	stall := scored[int]{1: {{To: 2}, {To: 1, Again: true}}, 2: {{Gain: 1, Again: true}, {To: 6, Again: true}}, 4: {{To: 4, Again: true}, {To: 1}, {To: 1, Gain: 1}}, 6: {{To: 4, Gain: 3, Again: true}}}
	Equal(t, "the margin past two stalls", Must(cgt.NewScoringSolver(stall).Totals(Ctx, 4))(t).Margin, 1)
	for seed := range uint64(Sized(1500, 60_000)) {
		// Whoever moves from an even vertex is paid for each move, and vertex 0 ends the game.
		rng := Seeded(seed)
		g := make(scored[int], 6+rng.IntN(25))
		for v := 1; v < len(g); v++ {
			for range 1 + rng.IntN(3) {
				to := rng.IntN(len(g))
				g[v] = append(g[v], cgt.ScoringMove[int, int]{To: to, Again: to%2 == v%2, Gain: (1 - v%2*2) * max(rng.IntN(8)-4, 0)})
			}
		}
		// What is paid in ever more moves rises to the margin. A bounded one is at most 3 for each vertex.
		paid, most := make([]int, len(g)), 3*len(g)
		for isRising := true; isRising; {
			isRising = false
			for v := 1; v < len(g); v++ {
				sign, best := 1-v%2*2, math.MinInt
				for _, move := range g[v] {
					best = max(best, move.Gain+sign*paid[move.To])
				}
				if now := min(sign*best, most+1); now > paid[v] {
					paid[v], isRising = now, true
				}
			}
		}
		solver := cgt.NewScoringSolver(g)
		for v := range g {
			totals, err := solver.Totals(Ctx, v)
			if about := fmt.Sprint("with seed ", seed, " from ", v); paid[v] > most {
				Fails(t, about, err, cgt.ErrCycle, "unbounded")
			} else {
				Equal(t, about, Must(totals, err)(t).Margin, (1-v%2*2)*paid[v])
			}
		}
	}
}

func TestAnUndefinedMarginSpoilsNoOther(t *testing.T) {
	// From 1 and from 3, pruning shows that the loop cannot matter.
	g := scored[int]{1: {{To: 1, Gain: -2}, {Gain: 1}}, 2: {{To: 2, Gain: -3}, {To: 1}}, 3: {{To: 3, Gain: 3}, {Gain: 3}}, 4: {{To: 4, Gain: 3}, {To: 3, Gain: -9}}}
	for _, order := range [][]int{{1, 2, 4, 3}, {4, 2, 3, 1}} {
		solver := cgt.NewScoringSolver(g)
		for _, v := range append(order, order...) {
			best, err := solver.BestMoves(Ctx, v)
			if v%2 == 0 {
				Fails(t, "points for both", err, cgt.ErrCycle, "undefined")
			} else {
				Equal(t, fmt.Sprint("the best moves from ", v, " in the order ", order), fmt.Sprint(best, err), fmt.Sprint(g[v][1:], nil))
			}
		}
	}
}
