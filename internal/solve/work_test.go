package solve_test

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// countedCram counts the calls of its Moves.
type countedCram struct {
	Cram
	calls *int
}

func (c countedCram) Moves(free uint64) iter.Seq[uint64] {
	*c.calls++
	return c.Cram.Moves(free)
}

func TestOneWinningMoveCostsAnOutcome(t *testing.T) {
	for name, dress := range map[string]func(countedCram) cgt.Game[uint64]{
		"by parts": func(c countedCram) cgt.Game[uint64] { return c },
		"whole":    func(c countedCram) cgt.Game[uint64] { return struct{ cgt.Game[uint64] }{c} },
	} {
		for _, board := range []uint64{Grid(4, 5), Grid(3, 7), Grid(4, 4)} {
			var outcome, move int
			Must(cgt.NewSolver(dress(countedCram{calls: &outcome})).Outcome(Ctx, board))(t)
			Must(cgt.NewSolver(dress(countedCram{calls: &move})).WinningMoves(Ctx, board, 1))(t)
			// The one more call lists the move.
			Equal(t, fmt.Sprintf("%s: whether %d calls are as few as %d", name, move, outcome), move <= outcome+1, true)
		}
	}
}

func TestQueriesAboveACycleAreLinear(t *testing.T) {
	const heaps = 2000
	calls := 0
	rule := cgt.Rules(func(heap int) []int {
		calls++
		return []int{max(heap-1, 1-heap)} // 0 and 1 lead to each other
	})
	type scored = cgt.ScoringMove[int, int]
	scoring := cgt.NewScoringSolver(cgt.ScoringRules(func(heap int) []scored { return []scored{{To: slices.Collect(rule.Moves(heap))[0]}} }))
	onHeaps, inSum, inParts := cgt.NewSolver(cgt.Heaps(rule)), cgt.NewSolver(cgt.Sum(rule, Chain)), cgt.NewSolver(Whole[int]{Game: rule})
	for name, query := range map[string]func(heap int){
		"Heaps": func(heap int) { Equal(t, "Heaps", Must(onHeaps.Outcome(Ctx, cgt.PilesOf(heap)))(t), cgt.Draw) },
		"Sum": func(heap int) {
			Equal(t, "Sum", Must(inSum.Outcome(Ctx, cgt.Pair[int, int]{First: heap}))(t), cgt.Draw)
		},
		"Splitter": func(heap int) { Equal(t, "Splitter", Must(inParts.Outcome(Ctx, heap))(t), cgt.Draw) },
		"values":   func(heap int) { Fails(t, "values", ErrorOf(inParts.Grundy(Ctx, heap)), cgt.ErrCycle) },
		"scores":   func(heap int) { Equal(t, "scores", Must(scoring.Totals(Ctx, heap))(t), cgt.Totals[int]{}) },
		"a table": func(heap int) {
			if heap == 0 {
				Equal(t, "the draws", Must(cgt.NewOutcomeTable(Ctx, Whole[int]{Game: rule}, heaps))(t).Counts()[cgt.Draw], heaps+1)
			}
		},
	} {
		calls = 0
		for heap := range heaps {
			query(heap)
		}
		most := 10 * heaps
		if name == "scores" {
			most = 300 * heaps // pruning may pass a cycle by, so each query tries it as deep as it goes
		}
		Equal(t, fmt.Sprintf("%s: whether %d calls are few", name, calls), calls < most, true)
	}
}

func TestEndlessMovesWithAWinnerFirst(t *testing.T) {
	const depth = 20_001
	yields := 0
	g := SeqOf[int](func(n int, yield func(int) bool) {
		for to := n - 1; to >= 0 && (to == n-1 || n%2 == 1); to += 2 {
			yields++
			if !yield(to) {
				return
			}
		}
	})
	Equal(t, "the outcome", Must(cgt.NewSolver(g, cgt.WithMemoryLimit(8<<20)).Outcome(Ctx, depth))(t), cgt.Win)
	Equal(t, fmt.Sprintf("whether %d moves are few", yields), yields < 8*depth, true)
	Equal(t, "a win at once", Must(cgt.NewSolver(g).BestMove(Ctx, 1))(t), 0)
}

// Each step of the line makes its position, one list of the sizes, and little else.
func TestNimLineIsLinear(t *testing.T) {
	const piles = 1001
	solver, start := cgt.NewSolver(cgt.Nim{}), cgt.PilesOf(slices.Repeat([]int{1}, piles)...)
	allocations := testing.AllocsPerRun(1, func() { Equal(t, "the length", len(Must(solver.Line(Ctx, start))(t)), piles) })
	Equal(t, fmt.Sprintf("whether %v allocations are few", allocations), allocations < 5*piles, true)
}

func TestCoinLineStops(t *testing.T) {
	for _, row := range []cgt.CoinRow[int64]{RandomCoins(300_000), make([]int64, 50_000)} {
		cancelled, cancel := context.WithCancel(Ctx)
		solver := cgt.NewScoringSolver(row, cgt.WithProgress(func(cgt.Progress) { cancel() }))
		Fails(t, "a line", ErrorOf(solver.Line(cancelled, row.Whole())), context.Canceled)
	}
}

func TestShortQueriesShareTheirReports(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reports := 0
		solver := cgt.NewSolver(SeqOf[[2]int](func(s [2]int, yield func([2]int) bool) {
			time.Sleep(time.Microsecond)
			_ = s[1] > 0 && yield([2]int{s[0], s[1] - 1})
		}), cgt.WithProgress(func(cgt.Progress) { reports++ }))
		start := time.Now()
		for query := range 200 {
			Must(solver.Grundy(Ctx, [2]int{query, 999}))(t)
		}
		Equal(t, "the reports", reports, int(time.Since(start)/(50*time.Millisecond)))
	})
}

// A large search keeps its small results out of the table. Later queries and files must not miss them.
func TestSmallResultsAreNotStored(t *testing.T) {
	four, calls := NewFour(5, 5), 0
	solver := cgt.NewSolver(countedFour{four, &calls})
	Equal(t, "the outcome", Must(solver.Outcome(Ctx, Discs{}))(t), cgt.Draw)
	Equal(t, fmt.Sprintf("whether %v is little for %d calls", solver.Stats(), calls), solver.Stats().Positions < int64(calls*2/3), true)
	again := cgt.NewSolver(four)
	Must(again.Outcome(Ctx, Discs{}))(t)
	Equal(t, "what another run holds", again.Stats(), solver.Stats())
	loaded := Loaded(t, cgt.NewSolver(four), Saved(t, solver))
	for seed := range uint64(20) {
		s := Opening(Seeded(seed), four, Discs{}, 12)
		want := AlphaBeta(four, s)
		Equal(t, "a later outcome", Must(solver.Outcome(Ctx, s))(t), want)
		Equal(t, "a loaded one", Must(loaded.Outcome(Ctx, s))(t), want)
	}
}

type countedFour struct {
	*Four
	calls *int
}

func (g countedFour) Moves(s Discs) iter.Seq[Discs] {
	*g.calls++
	return g.Four.Moves(s)
}

// guided is Domineering with an estimate of some sign, which counts the calls of Moves.
type guided struct {
	KnowingDomineering
	sign  int
	calls *int
}

func (g guided) Estimate(free uint64) int { return g.sign * g.KnowingDomineering.Estimate(free) }

func (g guided) Moves(free uint64) iter.Seq[uint64] {
	*g.calls++
	return g.KnowingDomineering.Moves(free)
}

func TestAnEstimateIsFollowedIfItHelps(t *testing.T) {
	type unguided struct {
		cgt.Game[uint64]
		cgt.Bounder[uint64]
		cgt.Canonicalizer[uint64]
	}
	var good, bad, none int
	plain := guided{calls: &none}
	for _, g := range []cgt.Game[uint64]{guided{sign: 1, calls: &good}, guided{sign: -1, calls: &bad}, unguided{plain, plain, plain}} {
		Equal(t, "the outcome", Must(cgt.NewSolver(g).Outcome(Ctx, Grid(7, 7)))(t), cgt.Win)
	}
	Equal(t, fmt.Sprint("whether the calls ", good, none, bad, " are in order"), 2*good < none && bad < 5*none, true)
}
