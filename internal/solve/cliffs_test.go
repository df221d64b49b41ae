package solve_test

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// A hint or an option must not make a query take much more work, nor an earlier query decide a later one's method.

func usedMethod(t *testing.T, what string, solver interface{ LastMethod() (string, string) }, want, reason string) {
	t.Helper()
	method, why := solver.LastMethod()
	Equal(t, what+" ("+why+")", method, want)
	Equal(t, fmt.Sprintf("%s: whether %q says %q", what, why, reason), strings.Contains(why, reason) && (why == "") == (reason == ""), true)
}

// queensOn is the game of placing queens that attack no other. A position is the squares that are free.
func queensOn(side int) cgt.Game[uint64] {
	var attacked [64]uint64
	for from := range side * side {
		for to := range side * side {
			rows, cols := from/side-to/side, from%side-to%side
			if rows == 0 || cols == 0 || rows*rows == cols*cols {
				attacked[from] |= 1 << to
			}
		}
	}
	return SeqOf[uint64](func(free uint64, yield func(uint64) bool) {
		for rest := free; rest != 0 && yield(free&^attacked[bits.TrailingZeros64(rest)]); rest &= rest - 1 {
		}
	})
}

// wholeCram is Cram with no Split. A position is the free squares, in rows of 8 bits.
var wholeCram = SeqOf[uint64](func(free uint64, yield func(uint64) bool) {
	for rest := free; rest != 0; rest &= rest - 1 {
		square := rest & -rest
		for _, other := range [2]uint64{square << 1, square << 8} {
			if free&other != 0 && !yield(free&^square&^other) {
				return
			}
		}
	}
})

func TestValuesArePrunedWhereThatPays(t *testing.T) {
	const board = 0x3f3f3f3f // 4 rows of 6 squares
	pruned := cgt.NewSolver(wholeCram)
	Equal(t, "the value", Must(pruned.Grundy(Ctx, board))(t), 0) // the second player mirrors each move
	usedMethod(t, "Cram", pruned, "Grundy search", "")
	again := Loaded(t, cgt.NewSolver(wholeCram), Saved(t, pruned))
	Must(again.Grundy(Ctx, board))(t)
	usedMethod(t, "saved Cram", again, "lookup", "")

	heaps := cgt.NewSolver(ThreeHeaps{})
	Equal(t, "the value of heaps", Must(heaps.Grundy(Ctx, Triple{A: 40, B: 41, C: 42}))(t), 40%11^41%11^42%11)
	usedMethod(t, "heaps", heaps, "exhaustive", "too few")
}

func TestASplitThatNeverSplitsDoesNoHarm(t *testing.T) {
	calls := 0
	nim := SeqOf[[2]int](func(s [2]int, yield func([2]int) bool) {
		calls++
		for k := max(s[0], s[1]); k > 0; k-- {
			if k <= s[0] && !yield([2]int{s[0] - k, s[1]}) || k <= s[1] && !yield([2]int{s[0], s[1] - k}) {
				return
			}
		}
	})
	solver := cgt.NewSolver(Whole[[2]int]{Game: nim})
	Equal(t, "the value", Must(solver.Grundy(Ctx, [2]int{120, 90}))(t), 120^90)
	usedMethod(t, "two heaps", solver, "exhaustive", "too few")
	Equal(t, fmt.Sprint("whether ", calls, " calls are few"), calls < 3*121*91, true)
	Must(solver.Grundy(Ctx, [2]int{100, 90}))(t)
	usedMethod(t, "smaller heaps", solver, "lookup", "")
}

type sparseIndex struct{ cgt.Game[int] }

func (sparseIndex) Index(heap int) int { return heap << 15 }
func (sparseIndex) Size() int          { return 1 << 29 }

func TestASparseIndexDoesNoHarm(t *testing.T) {
	for name, ask := range map[string]func(*cgt.Solver[int]) error{
		"Outcome":    func(s *cgt.Solver[int]) error { return ErrorOf(s.Outcome(Ctx, 100)) },
		"Grundy":     func(s *cgt.Solver[int]) error { return ErrorOf(s.Grundy(Ctx, 9000)) },
		"Remoteness": func(s *cgt.Solver[int]) error { return ErrorOf(s.Remoteness(Ctx, 9000)) },
	} {
		plain, indexed := cgt.NewSolver(Chain), cgt.NewSolver(sparseIndex{Chain})
		Succeeds(t, cmp.Or(ask(plain), ask(indexed)))
		Equal(t, name, indexed.Stats(), plain.Stats())
	}
}

func TestOptionsLeaveADenseIndexItsArray(t *testing.T) {
	for _, option := range []cgt.Option{nil, cgt.WithEviction(), cgt.WithWorkers(2)} {
		solver := cgt.NewSolver(IndexedHeaps{}, option)
		Equal(t, "the outcome", Must(solver.Outcome(Ctx, Triple{A: 88, B: 88, C: 88}))(t), cgt.Loss)
		method, _ := solver.LastMethod()
		Equal(t, "the method", method, "exhaustive")
		Equal(t, fmt.Sprint("whether ", solver.Stats(), " is an array"), solver.Stats().Bytes < 5<<20, true)
	}
}

func TestEvictionCostsACyclicGameLittle(t *testing.T) {
	calls := map[bool]int{}
	for evicts, option := range map[bool]cgt.Option{false: nil, true: cgt.WithEviction()} {
		g := RandomGraph(Seeded(5), 70, true)
		solver := cgt.NewSolver(cgt.Rules(func(s int) []int {
			calls[evicts]++
			return append(slices.Collect(g.Moves(s)), (s+1)%70)
		}), option)
		Must(solver.RankedMoves(Ctx, 69))(t)
	}
	Equal(t, fmt.Sprint("whether the calls ", calls, " are alike"), calls[true] < 2*calls[false], true)
}

// From a negative position play is a long chain, and from any other a board game.
func TestAnEarlierQueryDecidesNoMethod(t *testing.T) {
	queens := queensOn(7)
	solver := cgt.NewSolver(SeqOf[int64](func(s int64, yield func(int64) bool) {
		if s < 0 {
			yield(s + 1)
			return
		}
		queens.Moves(uint64(s))(func(to uint64) bool { return yield(int64(to)) })
	}))
	usedMethod(t, "no query", solver, "", "")
	Must(solver.Outcome(Ctx, -5000))(t)
	usedMethod(t, "a long chain", solver, "exhaustive", "play is long")
	Must(solver.Outcome(Ctx, -5010))(t)
	usedMethod(t, "a little more of it", solver, "exhaustive", "earlier query")
	Must(solver.Outcome(Ctx, -4000))(t)
	usedMethod(t, "a part of it", solver, "lookup", "")
	Must(solver.Remoteness(Ctx, 1<<49-1))(t)
	usedMethod(t, "a board", solver, "alpha-beta", "")
}

func ExampleSolver_LastMethod() {
	// Play is one long line, so there is nothing to prune.
	solver := cgt.NewSolver(cgt.Rules(func(heap int) []int { return []int{heap - 1}[:min(heap, 1)] }))
	fmt.Println(solver.Outcome(context.Background(), 1001))
	method, reason := solver.LastMethod()
	fmt.Println(method, "because", reason)
	// Output:
	// win <nil>
	// exhaustive because play is long, and the game is too small for pruning to pay
}

func TestAFullMemorySaysWhatWouldHelp(t *testing.T) {
	limit := cgt.WithMemoryLimit(1 << 20)
	Fails(t, "a board", ErrorOf(cgt.NewSolver(NewFour(6, 5), limit).Outcome(Ctx, Discs{})), cgt.ErrMemory, "WithEviction")
	endless := cgt.Rules(func(n int) []int { return []int{n + 1} })
	Fails(t, "an endless game", ErrorOf(cgt.NewSolver(endless, limit).Outcome(Ctx, 0)), cgt.ErrMemory, "has filled the 1 MiB")
}
