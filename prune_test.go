package cgt_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/cgt/cgt"
)

// A layered game is wide and shallow like a board game, so that it is left to the pruning search
// and takes that long enough to start its workers.
type layered struct {
	moves   [][]int
	results []cgt.Outcome
}

func (g layered) Moves(s int) iter.Seq[int] { return shuffled(g.moves[s]) }
func (g layered) Result(s int) cgt.Outcome  { return g.results[s] }

func randomLayers(rng *rand.Rand, cycles int) layered {
	const layers, width = 22, 500
	g := layered{make([][]int, layers*width), make([]cgt.Outcome, layers*width)}
	degree, drawn := 3+rng.IntN(4), rng.IntN(3)
	for s := range g.moves {
		layer := s / width
		// Most ends favour the player who moves in even layers, so that the outcome stays in doubt.
		if layer == 0 || rng.IntN(60) == 0 {
			if g.results[s] = []cgt.Outcome{cgt.Win, cgt.Loss}[layer%2]; rng.IntN(degree) == 0 {
				g.results[s] = []cgt.Outcome{cgt.Loss, cgt.Draw, cgt.Win}[layer%2*(2-drawn%2)+(1-layer%2)*(drawn%2)]
			}
			continue
		}
		for range degree {
			g.moves[s] = append(g.moves[s], (layer-1)*width+rng.IntN(width))
		}
	}
	for range cycles {
		s := rng.IntN(len(g.moves))
		g.moves[s] = append(g.moves[s], rng.IntN(len(g.moves)))
	}
	return g
}

func TestPruningAgreesWithOracle(t *testing.T) {
	games := uint64(12)
	if testing.Short() {
		games = 4
	}
	for seed := range games {
		rng := seeded(seed)
		cycles := int(seed%4/3) * 40
		g, misere := randomLayers(rng, cycles), rng.IntN(4) == 0
		starts := upTo(len(g.moves) - 1)[len(g.moves)-1500:]
		o := newOracle(g, misere, starts)
		for range 4 {
			opts, evicts := randomResources(rng)
			if evicts && cycles > 0 {
				opts = append(opts, cgt.WithMemoryLimit(8<<20))
			}
			// String keys take the paths that count what keys hold.
			solver := cgt.NewSolver(g, append(opts, conventions(misere)...)...)
			if !evicts && rng.IntN(2) == 0 {
				solver = cgt.NewSolverFunc(g, func(s int) string { return fmt.Sprint(s) }, append(opts, conventions(misere)...)...)
			}
			for range 12 {
				queries := o.queries(t, solver, starts[rng.IntN(len(starts))], promise{timed: true})
				queries[rng.IntN(len(queries))]()
			}
		}
	}
}

type layeredScores [][]cgt.ScoringMove[int, int]

func (g layeredScores) Moves(s int) iter.Seq[cgt.ScoringMove[int, int]] { return shuffled(g[s]) }

func TestPrunedMarginsAgreeWithOracle(t *testing.T) {
	for seed := range uint64(8) {
		rng := seeded(seed)
		layers, reach := randomLayers(rng, 0), []int{2, 20, 100_000}[seed%3]
		g := make(layeredScores, len(layers.moves))
		for s, targets := range layers.moves {
			for _, to := range targets {
				g[s] = append(g[s], cgt.ScoringMove[int, int]{To: to, Gain: rng.IntN(2*reach+1) - reach, Again: rng.IntN(5) == 0})
			}
		}
		opts, evicts := randomResources(rng)
		starts := []int{len(g) - 1, len(g) - 2, len(g) / 2}
		if !evicts {
			scoresAgree(t, g, starts, opts...)
			continue
		}
		o, solver := plainScores[int, int]{g, map[int]cgt.Totals[int]{}}, cgt.NewScoringSolver(g, opts...)
		for _, s := range starts {
			equal(t, "the margin", must(solver.Margin(ctx, s))(t), o.totals(s).Margin)
		}
	}
}

func TestEvictionSolvesWhatDoesNotFit(t *testing.T) {
	g, small := sharpFour{newFour(5, 5)}, cgt.WithMemoryLimit(256<<10)
	fails(t, "without eviction", errorOf(cgt.NewSolver(g, small).Outcome(ctx, discs{})), cgt.ErrMemory)
	text := func(s discs) string { return fmt.Sprintf("%x %x", s.mine, s.all) }
	for name, solver := range map[string]*cgt.Solver[discs]{
		"own keys":    cgt.NewSolver(g, small, cgt.WithEviction()),
		"workers":     cgt.NewSolver(g, small, cgt.WithEviction(), cgt.WithWorkers(3)),
		"string keys": cgt.NewSolverFunc(g, text, cgt.WithMemoryLimit(1<<20), cgt.WithEviction(), cgt.WithWorkers(2)),
	} {
		equal(t, name, must(solver.Outcome(ctx, discs{}))(t), cgt.Draw)
		equal(t, fmt.Sprintf("%s: whether %+v is within the limit", name, solver.Stats()), solver.Stats().Bytes <= 1<<20, true)
	}
	ring := seqOf[int](func(n int, yield func(int) bool) { yield((n + 1) % 1_000_000) })
	fails(t, "a long cycle", errorOf(cgt.NewSolver(ring, small, cgt.WithEviction()).Outcome(ctx, 0)), cgt.ErrLimit)
}

func TestNearWins(t *testing.T) {
	// The first move leads on for ever, and the last counts down to the end.
	endless := cgt.Rules(func(n int) []int {
		switch {
		case n > 0:
			return []int{n + 1, -4}
		case n < 0:
			return []int{n + 1}
		}
		return nil
	})
	solver := cgt.NewSolver(endless, cgt.WithMemoryLimit(1<<20))
	equal(t, "the outcome", must(solver.Outcome(ctx, 1))(t), cgt.Win)
	equal(t, "the line", must(solver.Line(ctx, 1))(t), []int{-4, -3, -2, -1, 0})
	equal(t, "a good move", must(solver.GoodMove(ctx, 77))(t), -4)

	// On the full board the mover has two in a row at the bottom, and wins by making it an open three.
	g := newFour(7, 6)
	s := discs{mine: 1<<28 | 1<<21, all: 3<<28 | 3<<21}
	full := cgt.NewSolver(g, cgt.WithMemoryLimit(16<<20))
	equal(t, "four in a row", must(full.Outcome(ctx, s))(t), cgt.Win)
	equal(t, "its remoteness", must(full.Remoteness(ctx, s))(t), 3)
	for moves, want := range []bool{false, false, false, true, true} {
		equal(t, fmt.Sprint("a win within ", moves), must(cgt.NewSolver(g).WinsWithin(ctx, s, moves))(t), want)
	}
	equal(t, "a quick win from the empty board", must(full.WinsWithin(ctx, discs{}, 7))(t), false)
	fails(t, "a negative bound", errorOf(full.WinsWithin(ctx, s, -1)), cgt.ErrInvalid)
}

// tripped runs a function at one call of its Moves.
type tripped struct {
	*four
	calls *atomic.Int64
	trip  func()
}

func (g tripped) Moves(s discs) iter.Seq[discs] {
	if g.calls.Add(-1) == 0 {
		g.trip()
	}
	return g.four.Moves(s)
}

// The bubble fails the test if a goroutine is left when it ends.
func TestWorkersStopWithTheirQuery(t *testing.T) {
	for i := range int64(12) {
		synctest.Test(t, func(t *testing.T) {
			cancelled, cancel := context.WithCancel(t.Context())
			defer cancel()
			g := tripped{newFour(5, 4), new(atomic.Int64), []func(){cancel, func() { panic("the game's own") }, runtime.Goexit}[i%3]}
			g.calls.Store(6000 + 1000*i)
			solver, ended := cgt.NewSolver(g, cgt.WithWorkers(4)), make(chan any)
			go func() {
				var how any = "Goexit"
				defer func() {
					if fault := recover(); fault != nil {
						how = fault
					}
					ended <- how
				}()
				how = errors.Is(errorOf(solver.Outcome(cancelled, discs{})), context.Canceled)
			}()
			equal(t, "how the query ended", <-ended, []any{true, "the game's own", "Goexit"}[i%3])
			equal(t, "the next answer", must(solver.Outcome(t.Context(), discs{}))(t), cgt.Draw)
		})
	}
	fails(t, "no workers", errorOf(cgt.NewSolver(chain, cgt.WithWorkers(0)).Outcome(ctx, 1)), cgt.ErrInvalid, "workers")
}

func TestBoardsAgreeWithAlphaBeta(t *testing.T) {
	agrees := func(name string, got, want cgt.Outcome) { equal(t, name, got, want) }
	for _, opt := range []cgt.Option{nil, cgt.WithWorkers(3)} {
		for size := 2; size <= 4; size++ {
			four, row, clobbered := newFour(size+1, 4), newInARow(3, size+1, 3), clobber{size, 4}
			agrees("four", must(cgt.NewSolver(four, opt).Outcome(ctx, discs{}))(t), alphaBeta(sharpFour{four}, discs{}))
			agrees("in a row", must(cgt.NewSolver(row, opt).Outcome(ctx, stones{}))(t), alphaBeta(row, stones{}))
			agrees("clobber", must(cgt.NewSolver(clobbered, opt).Outcome(ctx, clobbered.start()))(t), alphaBeta(clobbered, clobbered.start()))
			agrees("domineering", must(cgt.NewSolver(domineering{}, opt).Outcome(ctx, grid(size, 5)))(t), alphaBeta(domineering{}, grid(size, 5)))
		}
	}
	agreesWithOracle(t, hex(3), []stones{{}, {theirs: 1}, {theirs: 1 << 4}})
	scoresAgree(t, kalah(3), []pits{kalah(3).start(3)})
}
