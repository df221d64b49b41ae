package solve_test

import (
	"bytes"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

func TestFinalMarginsAgreeWithMinimax(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := Seeded(rapid.Uint64().Draw(t, "seed"))
		size := rapid.SampledFrom([]int{1, 5, 30, 300}).Draw(t, "size")
		// Quarters and large gains are not pruned.
		unit := rapid.SampledFrom([]float64{1, 0.25, 1 << 30}).Draw(t, "unit")
		moves := ScoreGraph(RandomGraph(rng, size, false), func() float64 { return float64(rng.IntN(5) - 2) })
		g, starts := ScoreEnds(moves, func() float64 { return unit * float64(rng.IntN(21)-10) }), []int{size - 1, size / 2, 0}
		solver := cgt.NewScoringSolver(g, cgt.WithWorkers(1+rng.IntN(8)))
		if rapid.Bool().Draw(t, "whole") {
			Succeeds(t, solver.SolveAll(Ctx))
		}
		SolverScoresAgree(t, solver, g, starts)
		SolverScoresAgree(t, Loaded(t, cgt.NewScoringSolver(g), Saved(t, solver)), g, starts)
	})
}

func TestOthelloByEachWayToScore(t *testing.T) {
	const board, want = Othello(1<<64 - 1), 18
	start := SidesOf(FFO1)
	scored, flipping := cgt.NewScoringSolver(ScoredOthello{Othello: board}), cgt.NewScoringSolver(FlippingOthello{Othello: board})
	Equal(t, "the final margin", Must(scored.Margin(Ctx, start))(t), want)
	usedMethod(t, "the final margin", scored, "alpha-beta", "")
	Equal(t, "the flips", Must(flipping.Margin(Ctx, start))(t), want-start.Lead())

	// The search has stored nothing near the end, but a file must show a change there.
	file := Saved(t, scored)
	Loaded(t, cgt.NewScoringSolver(ScoredOthello{Othello: board}), file)
	Fails(t, "other scores", cgt.NewScoringSolver(doubled{ScoredOthello{Othello: board}}).Load(Ctx, bytes.NewReader(file)), cgt.ErrInvalid)
}

type doubled struct{ ScoredOthello }

func (g doubled) FinalMargin(s Sides) int { return 2 * g.ScoredOthello.FinalMargin(s) }

type narrowFinal struct{ ScoredList[int] }

func (narrowFinal) FinalMargin(int) int32 { return 1 }

func TestFaultyFinalMargins(t *testing.T) {
	Fails(t, "another type", ErrorOf(cgt.NewScoringSolver(narrowFinal{ScoredList[int]{nil}}).Margin(Ctx, 0)), cgt.ErrInvalid, "FinalMargin(s int) int")
	g := ScoredEnds[float64]{ScoredList: ScoredList[float64]{nil}, Finals: []float64{math.NaN()}}
	Fails(t, "NaN", ErrorOf(cgt.NewScoringSolver(g).Margin(Ctx, 0)), cgt.ErrInvalid, "FinalMargin", "NaN")
}
