package depthfirst_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// A gauge samples the live heap from a game's Moves, and cancels the search once it has
// seen enough of its first descent.
type gauge struct {
	ctx          context.Context
	cancel       func()
	before, peak int64
	calls        int
}

func newGauge(t *testing.T) *gauge {
	LiveBytes() // what earlier tests have left in pools takes a second collection
	g := &gauge{before: LiveBytes()}
	g.ctx, g.cancel = context.WithCancel(t.Context())
	return g
}

func (g *gauge) sample() {
	g.calls++
	if g.calls%5 == 0 {
		g.peak = max(g.peak, LiveBytes()-g.before)
	}
	if g.calls == 120 {
		g.cancel()
	}
}

// fillings returns each way to fill an empty cell.
func fillings[S any](g *gauge, cells []byte, position func([]byte) S) (moves []S) {
	g.sample()
	for i, cell := range cells {
		if cell == 0 {
			next := slices.Clone(cells)
			next[i] = 1
			moves = append(moves, position(next))
		}
	}
	return moves
}

// listing is a Moves method that hides a whole list behind its iterator.
type listing[S any] func(S) []S

func (l listing[S]) Moves(s S) iter.Seq[S] { return slices.Values(l(s)) }

// Each position has a megabyte of moves, and play is a thousand moves deep.
func TestListsOfLargeMoves(t *testing.T) {
	const cells, limit = 1000, 8 << 20
	empty, within := string(make([]byte, cells)), cgt.WithMemoryLimit(limit)
	text := func(b []byte) string { return string(b) }
	onText := func(g *gauge) func(string) []string {
		return func(s string) []string { return fillings(g, []byte(s), text) }
	}
	for name, search := range map[string]func(*gauge) error{
		"Rules": func(g *gauge) error {
			return ErrorOf(cgt.NewSolver(cgt.Rules(onText(g)), within).Outcome(g.ctx, empty))
		},
		"a method": func(g *gauge) error {
			return ErrorOf(cgt.NewSolver(listing[string](onText(g)), within).Grundy(g.ctx, empty))
		},
		"a sum": func(g *gauge) error {
			sum := cgt.NewSolver(cgt.Sum(cgt.Rules(onText(g)), Chain), within, cgt.WithMisere())
			return ErrorOf(sum.BestMove(g.ctx, cgt.Pair[string, int]{First: empty}))
		},
		"parts": func(g *gauge) error {
			return ErrorOf(cgt.NewSolver(Whole[string]{Game: SeqOf[string](func(s string, yield func(string) bool) {
				slices.Values(fillings(g, []byte(s), text)[:8])(yield)
			})}, within).Outcome(g.ctx, empty))
		},
		"slices": func(g *gauge) error {
			rules := cgt.Rules(func(s [][]byte) [][][]byte { return fillings(g, s[0], func(b []byte) [][]byte { return [][]byte{b} }) })
			return ErrorOf(cgt.NewSolverFunc(rules, func(s [][]byte) string { return string(s[0]) }, within).Outcome(g.ctx, [][]byte{[]byte(empty)}))
		},
		"Piles": func(g *gauge) error {
			rules := cgt.Rules(func(p cgt.Piles) []cgt.Piles { g.sample(); return slices.Collect(cgt.Nim{}.Moves(p)) })
			return ErrorOf(cgt.NewSolver(rules, within).Outcome(g.ctx, cgt.PilesOf(slices.Repeat([]int{1}, cells)...)))
		},
		"ScoringRules": func(g *gauge) error {
			type move = cgt.ScoringMove[string, int]
			rules := cgt.ScoringRules(func(s string) []move {
				return fillings(g, []byte(s), func(b []byte) move { return move{To: string(b)} })
			})
			return ErrorOf(cgt.NewScoringSolver(rules, within).Totals(g.ctx, empty))
		},
	} {
		g := newGauge(t)
		if err := search(g); !errors.Is(err, context.Canceled) {
			Fails(t, name, err, cgt.ErrMemory)
		}
		Equal(t, fmt.Sprintf("%s: whether %d bytes after %d calls are within the limit", name, g.peak, g.calls), g.peak > 0 && g.peak < limit*5/4, true)
	}
}

type vast [512 << 10]byte

// countUp is over once it has counted to a depth.
type countUp struct {
	gauge *gauge
	depth int
}

func (c countUp) Moves(s vast) iter.Seq[vast] {
	return func(yield func(vast) bool) {
		c.gauge.sample()
		if at := strings.IndexByte(string(s[:c.depth]), 0); at >= 0 {
			s[at] = 1
			yield(s)
		}
	}
}

func TestVastPositions(t *testing.T) {
	const limit = 64 << 20
	for name, newSolver := range map[string]func(cgt.Game[vast]) *cgt.Solver[vast]{
		"own keys": func(g cgt.Game[vast]) *cgt.Solver[vast] { return cgt.NewSolver(g, cgt.WithMemoryLimit(limit)) },
		"a key function": func(g cgt.Game[vast]) *cgt.Solver[vast] {
			return cgt.NewSolverFunc(g, func(s vast) string { return string(s[:300]) }, cgt.WithMemoryLimit(limit))
		},
	} {
		g := newGauge(t)
		Fails(t, name, ErrorOf(newSolver(countUp{g, 300}).Outcome(Ctx, vast{})), cgt.ErrMemory)
		// The rest is the stack, which holds a few copies for each call in progress.
		Equal(t, fmt.Sprintf("%s: whether %d bytes are within the limit", name, g.peak), g.peak < limit+40<<20, true)
		Equal(t, name+", 21 deep", Must(newSolver(countUp{g, 21}).Remoteness(Ctx, vast{}))(t), 21)
	}
}

// A position with more moves than the search may note at once is solved in several calls.
func TestVeryWidePositions(t *testing.T) {
	const width = 20_000
	g := SeqOf[int](func(n int, yield func(int) bool) {
		if n > 0 && n < width {
			yield(0)
		}
		for to := 1; n == width && to < width && yield(to); to++ {
		}
	})
	small := cgt.WithMemoryLimit(1 << 19)
	Equal(t, "the value", Must(cgt.NewSolver(g, small).Grundy(Ctx, width))(t), 0)
	Equal(t, "the remoteness", Must(cgt.NewSolver(g, small).Remoteness(Ctx, width))(t), 2)
	splits := cgt.SplitHeaps(func(n int) (moves [][]int) {
		for to := range g.Moves(n) {
			moves = append(moves, []int{to, to / 2, to / 2})
		}
		return moves
	})
	Equal(t, "the value of splits", Must(cgt.NewSolver(splits, small).Grundy(Ctx, cgt.PilesOf(width)))(t), 0)
}

func TestGrowthNearTheLimitIsLinear(t *testing.T) {
	for name, query := range map[string]func(*cgt.Solver[int], int) error{
		"values":   func(s *cgt.Solver[int], heap int) error { return ErrorOf(s.Grundy(Ctx, heap)) },
		"outcomes": func(s *cgt.Solver[int], heap int) error { return ErrorOf(s.WinningMoves(Ctx, 8*heap, -1)) },
	} {
		for i, g := range []cgt.Game[int]{cgt.SubtractSquare{}, cgt.SubtractionSeq(Cubes), cgt.SubtractSquare{}} {
			limit := cgt.WithMemoryLimit(int64(200_000 - 33_333*i))
			solver := cgt.NewSolver(g, limit)
			var err error
			heap, tables, size := 0, 0, int64(0)
			for ; err == nil && tables < 45; heap += 29 {
				err = query(solver, heap)
				if solver.Stats().Positions != size {
					tables, size = tables+1, solver.Stats().Positions
				}
			}
			Fails(t, fmt.Sprintf("%s of game %d, after %d tables", name, i, tables), err, cgt.ErrMemory)
			Fails(t, "the same heap, asked first", query(cgt.NewSolver(g, limit), heap), cgt.ErrMemory)
			Equal(t, fmt.Sprintf("%s: whether %d heaps are kept", name, size), size >= int64(heap-60), true)
		}
	}
}

func TestResultsOutliveFailedQueries(t *testing.T) {
	const limit = 4 << 20
	// Each game has a small position, and one that is too large.
	for name, test := range map[string]struct {
		game         cgt.Game[cgt.Piles]
		small, large cgt.Piles
	}{
		"squares":     {cgt.Heaps(cgt.SubtractSquare{}), cgt.PilesOf(5000, 1), cgt.PilesOf(3_000_000, 1e9)},
		"two tables":  {cgt.Heaps(cgt.SubtractSquare{}), cgt.PilesOf(8_000_000), cgt.PilesOf(3_300_000, 1)},
		"one square":  {cgt.Heaps(cgt.SubtractSquare{}), cgt.PilesOf(5000), cgt.PilesOf(2e9 + 7)},
		"a set":       {cgt.Heaps(cgt.Subtraction{1, 1e8}), cgt.PilesOf(5000), cgt.PilesOf(1e9)},
		"a sequence":  {cgt.Heaps(cgt.SubtractionSeq(Cubes)), cgt.PilesOf(5000), cgt.PilesOf(29_830_000)},
		"chomp":       {cgt.Chomp{}, cgt.PilesOf(7, 7, 7, 7), Must(cgt.ChompBar(15, 15))(t)},
		"a user rule": {cgt.Heaps(Chain), cgt.PilesOf(1000), cgt.PilesOf(1e9)},
	} {
		solver := cgt.NewSolver(test.game, cgt.WithMemoryLimit(limit))
		Must(solver.WinningMoves(Ctx, test.small, -1))(t)
		held := solver.Stats().Positions
		Fails(t, name, ErrorOf(solver.WinningMoves(Ctx, test.large, -1)), cgt.ErrLimit)
		Equal(t, fmt.Sprintf("%s: whether %+v still has the %d positions", name, solver.Stats(), held), held > 0 && solver.Stats().Positions >= held, true)
	}
	for name, query := range map[string]func(context.Context, *cgt.Solver[int], int) error{
		"values": func(c context.Context, s *cgt.Solver[int], heap int) error { return ErrorOf(s.Grundy(c, heap)) },
		"outcomes": func(c context.Context, s *cgt.Solver[int], heap int) error {
			return ErrorOf(s.WinningMoves(c, heap, -1))
		},
	} {
		cancelled, cancel := context.WithCancel(Ctx)
		solver := cgt.NewSolver(cgt.SubtractSquare{}, cgt.WithProgress(func(p cgt.Progress) {
			if p.Total > 1e6 {
				cancel()
			}
		}))
		Equal(t, name, query(cancelled, solver, 5000), nil)
		Fails(t, name, query(cancelled, solver, 3e8), context.Canceled)
		Equal(t, name+" after a cancelled query", solver.Stats().Positions, 5001)
	}
}

func TestStatsCountPositionsOnce(t *testing.T) {
	for name, g := range map[string]cgt.Game[int]{"searched": TakeSquare, "in parts": Whole[int]{Game: TakeSquare}, "sieved": cgt.SubtractSquare{}} {
		solver := cgt.NewSolver(g)
		Must(solver.WinningMoves(Ctx, 300, -1))(t)
		Must(solver.RankedMoves(Ctx, 300))(t)
		Must(solver.Grundy(Ctx, 300))(t)
		Must(solver.Remoteness(Ctx, 300))(t)
		// Pruning leaves a few parts without a value.
		count := solver.Stats().Positions
		Equal(t, fmt.Sprintf("%s: whether %d are the 301 heaps", name, count), count == 301 || name == "in parts" && count > 250 && count < 301, true)
	}
	chomp, bar := cgt.NewSolver(cgt.Chomp{}), cgt.PilesOf(4, 4, 4)
	Must(chomp.Outcome(Ctx, bar))(t)
	Must(chomp.Grundy(Ctx, bar))(t)
	Equal(t, "chomp", chomp.Stats().Positions, 34) // C(7, 3), less the empty bar
}
