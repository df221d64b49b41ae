package solve_test

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// knowing is a graph that knows something of some of its positions.
type knowing struct {
	unlisted
	bounds [][2]cgt.Outcome
}

func (g knowing) OutcomeBounds(s int) (least, most cgt.Outcome) {
	return g.bounds[s][0], g.bounds[s][1]
}
func (knowing) Estimate(s int) int { return wild{}.Estimate(s) }

func TestOutcomeBoundsChangeNoAnswer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		graph := DrawGraph(t, rapid.SampledFrom([]int{10, 100, 1000}).Draw(t, "most"))
		rng, size := graph.Rng, len(graph.Lists)
		g := knowing{unlisted{ListGraph(graph, rng.IntN(2) == 0)}, make([][2]cgt.Outcome, size)}
		truth, share := NewOracle(g, false, UpTo(size-1)), 1+rng.IntN(6)
		for s := range g.bounds {
			for i := range 2 {
				if rng.IntN(share) == 0 {
					g.bounds[s][i] = truth.Outcome[s]
				}
			}
		}
		misere := rng.IntN(8) == 0
		opts := append(Conventions(misere), cgt.WithWorkers(1+rng.IntN(8)))
		o, solver := NewOracle(g, misere, UpTo(size-1)), cgt.NewSolver(g, opts...)
		for i := range 30 {
			if i == 15 {
				solver = Loaded(t, cgt.NewSolver(g, opts...), Saved(t, solver))
			}
			queries := o.Queries(t, solver, size-1-rng.IntN(size), Promise{Timed: true})
			queries[rng.IntN(len(queries))]()
		}
	})
}

type knowingPoints struct {
	ScoredEnds[float64]
	bounds [][2]float64
}

func (g knowingPoints) MarginBounds(s int) (least, most float64) {
	return g.bounds[s][0], g.bounds[s][1]
}
func (knowingPoints) Estimate(s int) int { return wild{}.Estimate(s) }

func TestMarginBoundsChangeNoAnswer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := Seeded(rapid.Uint64().Draw(t, "seed"))
		size, unit := rapid.SampledFrom([]int{1, 30, 300}).Draw(t, "size"), rapid.SampledFrom([]float64{1, 0.25, 1 << 19, 1 << 30}).Draw(t, "unit")
		gain := func() float64 { return unit * float64(rng.IntN(5)-2) }
		g := knowingPoints{ScoredEnds: ScoreEnds(ScoreGraph(RandomGraph(rng, size, false), gain), gain)}
		o := PlainScores[int, float64]{Game: g, Memo: map[int]cgt.Totals[float64]{}}
		slack := func() float64 { return []float64{0, 0, 0.5, 3, math.Inf(1)}[rng.IntN(5)] }
		for s := range size {
			g.bounds = append(g.bounds, [2]float64{o.Totals(s).Margin - slack(), o.Totals(s).Margin + slack()})
		}
		solver, starts := cgt.NewScoringSolver(g, cgt.WithWorkers(1+rng.IntN(8))), []int{size - 1, size / 2, 0}
		SolverScoresAgree(t, solver, g, starts)
		SolverScoresAgree(t, Loaded(t, cgt.NewScoringSolver(g), Saved(t, solver)), g, starts)
	})
}

// taking is the game of taking one or two, in which the multiples of 3 are lost. It knows that of those of a number.
type taking struct {
	lost  int
	calls *int
}

func (g taking) Moves(heap int) iter.Seq[int] {
	*g.calls++
	return slices.Values([]int{heap - 1, heap - 2}[:min(heap, 2)])
}

func (g taking) OutcomeBounds(heap int) (least, most cgt.Outcome) {
	if heap%g.lost == 0 {
		return cgt.Loss, cgt.Loss
	}
	return cgt.Loss, cgt.Win
}

func TestBoundsSpareTheSearchButNotThePlay(t *testing.T) {
	g := taking{30, new(int)}
	solver := cgt.NewSolver(g)
	Equal(t, "the outcome", Must(solver.Outcome(Ctx, Huge+1))(t), cgt.Win)
	Equal(t, "the move", Must(solver.GoodMove(Ctx, Huge+1))(t), Huge-1)
	Equal(t, "the remoteness", Must(solver.Remoteness(Ctx, 90))(t), 60)
	Equal(t, fmt.Sprintf("whether %d calls are few", *g.calls), *g.calls < 20_000, true)
}

type hopeful struct{ Kalah }

func (hopeful) MarginBounds(Pits) (least, most int) { return -3, 100 }

func TestWrongBoundsAreFound(t *testing.T) {
	solver := cgt.NewSolver(taking{20, new(int)})
	Fails(t, "a spot check", ErrorOf(solver.Outcome(Ctx, 61)), cgt.ErrInvalid, "OutcomeBounds")
	Fails(t, "a later query", ErrorOf(solver.Outcome(Ctx, 1)), cgt.ErrInvalid, "OutcomeBounds")
	Fails(t, "Check", cgt.NewSolver(taking{20, new(int)}).Check(Ctx, 61), cgt.ErrInvalid, "OutcomeBounds")
	Fails(t, "a margin", ErrorOf(cgt.NewScoringSolver(hopeful{4}).Margin(Ctx, Kalah(4).Start(3))), cgt.ErrInvalid, "MarginBounds")
	crossed := knowing{unlisted{ListGraph(RandomGraph(Seeded(1), 1, false), false)}, [][2]cgt.Outcome{{cgt.Win, cgt.Draw}}}
	Fails(t, "crossed bounds", ErrorOf(cgt.NewSolver(crossed).Outcome(Ctx, 0)), cgt.ErrInvalid, "OutcomeBounds")
}

func TestAFileRestsOnItsBounds(t *testing.T) {
	g := taking{30, new(int)}
	solver, plain := cgt.NewSolver(g), cgt.NewSolver(struct{ cgt.Game[int] }{g})
	Equal(t, "the outcome", Must(solver.Outcome(Ctx, 70))(t), Must(plain.Outcome(Ctx, 70))(t))
	Fails(t, "other bounds", cgt.NewSolver(taking{33, g.calls}).Load(Ctx, bytes.NewReader(Saved(t, solver))), cgt.ErrInvalid, "bounds")
	Loaded(t, cgt.NewSolver(g), Saved(t, plain))
}

// longRing is won from each even position, and knows it. The only way out is the last move from 0.
type longRing int

func (g longRing) Moves(s int) iter.Seq[int] {
	switch s {
	case -1:
		return slices.Values([]int{})
	case 0:
		return slices.Values([]int{1, -1})
	}
	return slices.Values([]int{(s + 1) % int(g)})
}

func (longRing) OutcomeBounds(s int) (least, most cgt.Outcome) {
	if s%2 == 0 {
		return cgt.Win, cgt.Win
	}
	return cgt.Loss, cgt.Loss
}

func TestPlayByBoundsLeavesALongCycle(t *testing.T) {
	const g = longRing(2400)
	solver, s := cgt.NewSolver(g), 0
	for range 2 * g {
		to := Must(solver.GoodMove(Ctx, s))(t)
		if to == -1 {
			return
		}
		s = (to + 1) % int(g)
	}
	t.Fatal("GoodMove goes round and round")
}
