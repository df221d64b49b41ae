package solve_test

import (
	"fmt"
	"iter"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// lowEnds is a graph whose endgames are its lowest positions.
type lowEnds struct {
	ListedGraph
	endgames int
}

func (g lowEnds) IsEndgame(s int) bool { return s < g.endgames }
func (g lowEnds) Size() int            { return g.endgames * g.Spacing }

func (g lowEnds) Index(s int) int {
	if s >= g.endgames {
		panic(fmt.Sprint("Index is asked of ", s))
	}
	return g.ListedGraph.Index(s)
}

type undoneEnds struct{ lowEnds }

func (g undoneEnds) Unmoves(s int) iter.Seq[int] {
	return slices.Values(slices.DeleteFunc(UpTo(len(g.Lists)-1), func(from int) bool { return !slices.Contains(g.Lists[from], s) }))
}

func TestEndgamesUnderASearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		graph := DrawGraph(t, 100)
		rng, size := graph.Rng, len(graph.Lists)
		ends := lowEnds{ListGraph(graph, rng.IntN(2) == 0), rng.IntN(size + 1)}
		for s := range ends.endgames {
			graph.Lists[s] = slices.DeleteFunc(graph.Lists[s], func(to int) bool { return to >= ends.endgames })
		}
		g := []cgt.Game[int]{ends, undoneEnds{ends}}[rng.IntN(2)]
		o, solver := NewOracle(g, false, UpTo(size-1)), cgt.NewSolver(g, cgt.WithWorkers(1+rng.IntN(8)))
		Succeeds(t, solver.Check(Ctx, size-1))
		for i := range 30 {
			switch i {
			case 5:
				Succeeds(t, solver.SolveAll(Ctx))
			case 20:
				solver = Loaded(t, cgt.NewSolver(g), Saved(t, solver))
			}
			queries := o.Queries(t, solver, rng.IntN(size), Promise{Timed: true})
			queries[rng.IntN(len(queries))]()
		}
	})
}

func TestAMoveOutOfTheEndgames(t *testing.T) {
	g := lowEnds{ListGraph(Graph{Lists: [][]int{nil, {0, 2}, {0}}, Rng: Seeded(1)}, false), 2}
	Fails(t, "SolveAll", cgt.NewSolver(g).SolveAll(Ctx), cgt.ErrInvalid, "2 is no endgame")
	Fails(t, "Check", cgt.NewSolver(g).Check(Ctx, 1), cgt.ErrInvalid, "2 is no endgame")
}

type watchedKalah struct {
	*KnowingKalah
	endgames *int
}

func (g watchedKalah) Moves(p Pits) iter.Seq[cgt.ScoringMove[Pits, int]] {
	if g.IsEndgame(p) {
		*g.endgames++
	}
	return g.KnowingKalah.Moves(p)
}

func TestASearchStopsAtTheEndgames(t *testing.T) {
	g := watchedKalah{NewKnowingKalah(4, 10), new(int)}
	solver, start := cgt.NewScoringSolver(g), g.Start(3)
	Succeeds(t, solver.SolveAll(Ctx))
	solver = Loaded(t, cgt.NewScoringSolver(g), Saved(t, solver))
	Must(solver.Margin(Ctx, g.Start(2)))(t) // so that the first spot check is over
	*g.endgames = 0
	Equal(t, "the margin", Must(solver.Margin(Ctx, start))(t), Must(cgt.NewScoringSolver(g.Kalah).Margin(Ctx, start))(t))
	Equal(t, fmt.Sprintf("whether %d calls on endgames are few", *g.endgames), *g.endgames < 100, true)
	SolverScoresAgree(t, solver, g, []Pits{g.Start(2), g.Start(1)})
}
