package cgt_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

func TestActionsComeBackFromEachQuery(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		graph := DrawGraph(t, 30)
		var buffer []string
		g := cgt.Actions[int, string]{
			Legal: func(s int) []string {
				buffer = buffer[:0]
				for to := range graph.Moves(s) {
					buffer = append(buffer, fmt.Sprint(s, " ", to))
				}
				return buffer
			},
			Apply: func(_ int, action string) (to int) {
				Must(fmt.Sscan(action, new(int), &to))(t)
				return to
			},
		}
		s, solver := len(graph.Lists)-1, cgt.NewSolver(g)
		for _, query := range NewOracle(graph, false, []int{s}).Queries(t, solver, s, Promise{Timed: true}) {
			query()
		}
		line := Must(solver.Line(Ctx, s))(t)
		for i, action := range Must(g.Line(solver, s, line))(t) {
			Equal(t, "an action", action, fmt.Sprint(s, " ", line[i]))
			s = line[i]
		}
	})
}

var takeFromRow = cgt.Actions[*[]int, int]{
	Legal: func(row *[]int) []int { return UpTo(len(*row) - 1) },
	Apply: func(row *[]int, i int) *[]int { return new(slices.Delete(slices.Clone(*row), i, i+1)) },
}

func TestActionsAreComparedByKey(t *testing.T) {
	from, to := &[]int{4, 5, 6}, &[]int{4, 6}
	solver := cgt.NewSolverFunc(takeFromRow, func(row *[]int) string { return fmt.Sprint(*row) })
	Equal(t, "the action", Must(takeFromRow.Action(solver, from, to))(t), 1)
	Fails(t, "no move", ErrorOf(takeFromRow.Action(solver, to, from)), cgt.ErrInvalid, "no action")
	Fails(t, "addresses", ErrorOf(takeFromRow.Action(cgt.NewSolver(takeFromRow), from, to)), cgt.ErrInvalid, "NewSolverFunc")
	Fails(t, "a zero solver", ErrorOf(takeFromRow.Action(new(cgt.Solver[*[]int]), from, to)), cgt.ErrInvalid, "zero")
}

func TestActionsNeedBothFunctions(t *testing.T) {
	type unset struct{ cgt.Actions[int, int] }
	Fails(t, "embedded", ErrorOf(cgt.NewSolver(unset{}).Outcome(Ctx, 0)), cgt.ErrInvalid, "Legal")
	Fails(t, "scoring", ErrorOf(cgt.NewScoringSolver(cgt.ScoringActions[int, int, int]{}).Margin(Ctx, 0)), cgt.ErrInvalid, "Legal")
}

func TestScoringActionsTellGainsApart(t *testing.T) {
	g := cgt.ScoringActions[int, int, int]{
		Legal: func(left int) []int { return []int{1, 7, 2}[:3*min(left, 1)] },
		Apply: func(left, gain int) cgt.ScoringMove[int, int] {
			return cgt.ScoringMove[int, int]{To: left - 1, Gain: gain}
		},
	}
	solver := cgt.NewScoringSolver(g)
	Equal(t, "the line", Must(g.Line(solver, 2, Must(solver.Line(Ctx, 2))(t)))(t), []int{7, 7})
}
