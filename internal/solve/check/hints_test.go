package check_test

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// nimOnSlices is Nim on a []int, with a fresh slice for each move.
func nimOnSlices(heaps []int, yield func([]int) bool) {
	for i, heap := range heaps {
		for left := range heap {
			move := slices.Clone(heaps)
			move[i] = left
			if !yield(move) {
				return
			}
		}
	}
}

func keyOfHeaps(heaps []int) string { return fmt.Sprint(heaps) }

// rightOrRefused asks about all pairs of heaps to a size, of one solver and of a new one each.
func rightOrRefused[S any](t *testing.T, newSolver func() *cgt.Solver[S], position func(a, b int) S, size int, cause string) {
	t.Helper()
	shared, refusals := newSolver(), 0
	for a := range size + 1 {
		for b := range size + 1 {
			for _, solver := range []*cgt.Solver[S]{shared, newSolver()} {
				v, err := solver.Grundy(Ctx, position(a, b))
				if err != nil {
					Fails(t, fmt.Sprint("the heaps ", a, b), err, cgt.ErrInvalid, cause)
					refusals++
					continue
				}
				Equal(t, fmt.Sprint("the value of the heaps ", a, b), v, cgt.Nimber(a^b))
			}
		}
	}
	Equal(t, "whether the fault was found", refusals > 0, true)
}

func TestMovesThatReuseMemory(t *testing.T) {
	global := make([]int, 2)
	inPlace := func(heaps []int, yield func([]int) bool) {
		for i, heap := range heaps {
			for heaps[i] = 0; heaps[i] < heap; heaps[i]++ {
				if !yield(heaps) {
					return
				}
			}
		}
	}
	into := func(buffer func() []int) SeqOf[[]int] {
		return func(heaps []int, yield func([]int) bool) {
			move := buffer()
			nimOnSlices(slices.Clone(heaps), func(to []int) bool { copy(move, to); return yield(move) })
		}
	}
	for name, g := range map[string]SeqOf[[]int]{
		"one buffer a call": into(func() []int { return make([]int, 2) }),
		"one buffer in all": into(func() []int { return global }),
		"the input":         inPlace,
	} {
		t.Run(name, func(t *testing.T) {
			rightOrRefused(t, func() *cgt.Solver[[]int] { return cgt.NewSolverFunc(g, keyOfHeaps) }, func(a, b int) []int { return []int{a, b} }, 5, "alters")
		})
	}
	t.Run("one pointer", func(t *testing.T) {
		g := SeqOf[*[2]int](func(heaps *[2]int, yield func(*[2]int) bool) {
			move := new([2]int)
			nimOnSlices(slices.Clone(heaps[:]), func(to []int) bool { *move = [2]int(to); return yield(move) })
		})
		rightOrRefused(t, func() *cgt.Solver[*[2]int] { return cgt.NewSolver(g) }, func(a, b int) *[2]int { return &[2]int{a, b} }, 4, "alters")
	})
	t.Run("append", func(t *testing.T) {
		// Siblings share the spare room of their parent's history.
		g := SeqOf[[]int](func(takes []int, yield func([]int) bool) {
			for take := 1; take <= min(3, 20-sumOf(takes)) && yield(append(takes, take)); take++ {
			}
		})
		Fails(t, "a history", ErrorOf(cgt.NewSolverFunc(g, keyOfHeaps).Outcome(Ctx, nil)), cgt.ErrInvalid, "alters")
	})
	t.Run("scores", func(t *testing.T) {
		type move = cgt.ScoringMove[[]int, int]
		lazy := scoredSeq[[]int](func(heaps []int, yield func(move) bool) {
			inPlace(heaps, func(to []int) bool { return yield(move{To: to, Gain: 1}) })
		})
		Fails(t, "Margin", ErrorOf(cgt.NewScoringSolverFunc(lazy, keyOfHeaps).Margin(Ctx, []int{3, 5})), cgt.ErrInvalid, "alters")
	})
}

type scoredSeq[S any] func(s S, yield func(cgt.ScoringMove[S, int]) bool)

func (f scoredSeq[S]) Moves(s S) iter.Seq[cgt.ScoringMove[S, int]] {
	return func(yield func(cgt.ScoringMove[S, int]) bool) { f(s, yield) }
}

func sumOf(heaps []int) (sum int) {
	for _, heap := range heaps {
		sum += heap
	}
	return sum
}

// A hinted game is Nim on slices with a Canonical.
type hinted struct {
	SeqOf[[]int]
	canonical func([]int) []int
}

func (h hinted) Canonical(heaps []int) []int { return h.canonical(heaps) }

type twoHeaps = [2]int

type pairNim struct{}

func (pairNim) Moves(s twoHeaps) iter.Seq[twoHeaps] {
	return func(yield func(twoHeaps) bool) { nimOnSlices(s[:], func(to []int) bool { return yield(twoHeaps(to)) }) }
}

type (
	modEight    struct{ pairNim }
	narrowIndex struct{ pairNim }
	leakySplit  struct{ pairNim }
)

func (modEight) Canonical(s twoHeaps) twoHeaps { return twoHeaps{s[0] % 8, s[1] % 8} }
func (narrowIndex) Index(s twoHeaps) int       { return 8*s[0] + s[1] }
func (narrowIndex) Size() int                  { return 1 << 14 }

// Split forgets a stone of a large heap.
func (leakySplit) Split(s twoHeaps) iter.Seq[twoHeaps] {
	if min(s[0], s[1]) == 0 {
		return slices.Values([]twoHeaps{s})
	}
	return slices.Values([]twoHeaps{{s[0], 0}, {s[1] - s[1]/5, 0}})
}

func TestWrongHints(t *testing.T) {
	pair, slice := func(a, b int) twoHeaps { return twoHeaps{a, b} }, func(a, b int) []int { return []int{a, b} }
	for cause, g := range map[string]cgt.Game[twoHeaps]{"Canonical merges": modEight{}, "Split of": leakySplit{}} {
		rightOrRefused(t, func() *cgt.Solver[twoHeaps] { return cgt.NewSolver(g) }, pair, 10, cause)
		for _, start := range []twoHeaps{{40, 9}, {300, 301}} {
			Fails(t, cause, ErrorOf(cgt.NewSolver(g, cgt.WithWorkers(2)).Outcome(Ctx, start)), cgt.ErrInvalid, cause)
		}
	}
	for _, start := range []twoHeaps{{1, 8}, {9, 12}, {200, 30}} {
		Fails(t, "an index", ErrorOf(cgt.NewSolver(narrowIndex{}).Grundy(Ctx, start)), cgt.ErrInvalid, "both have Index")
	}
	rightOrRefused(t, func() *cgt.Solver[[]int] { return cgt.NewSolverFunc(SeqOf[[]int](nimOnSlices), sumOf) }, slice, 6, "same key")
	joined := func(heaps []int) string { return fmt.Sprintf("%d%d", heaps[0], heaps[1]) }
	Fails(t, "a key of digits", ErrorOf(cgt.NewSolverFunc(SeqOf[[]int](nimOnSlices), joined).Outcome(Ctx, []int{12, 12})), cgt.ErrInvalid, "same key")

	shared := make([]int, 2)
	for cause, canonical := range map[string]func([]int) []int{
		"alters its input":        func(heaps []int) []int { slices.Sort(heaps); return heaps },
		"alters what it has retu": func(heaps []int) []int { copy(shared, heaps); slices.Sort(shared); return shared },
	} {
		solver := cgt.NewSolverFunc(hinted{nimOnSlices, canonical}, keyOfHeaps)
		Fails(t, cause, ErrorOf(solver.BestMove(Ctx, []int{3, 5})), cgt.ErrInvalid, "Canonical "+cause)
		Fails(t, "a later query", ErrorOf(solver.Outcome(Ctx, []int{0, 0})), cgt.ErrInvalid, "Canonical "+cause)
	}
}

type takeUpToThree struct{}

func (takeUpToThree) Moves(heap int) iter.Seq[int] { return cgt.Bounded{Max: 3}.Moves(heap) }

type (
	evenHeaps  struct{ takeUpToThree }
	modFive    struct{ takeUpToThree }
	twoHalves  struct{ takeUpToThree }
	halfIndex  struct{ takeUpToThree }
	lateMerger struct{ takeUpToThree }
)

func (evenHeaps) Canonical(heap int) int { return heap &^ 1 }
func (modFive) Canonical(heap int) int   { return heap % 5 }
func (halfIndex) Index(heap int) int     { return heap / 2 }
func (halfIndex) Size() int              { return 1 << 20 }

func (twoHalves) Split(heap int) iter.Seq[int] { return slices.Values([]int{heap / 2, heap - heap/2}) }

// Canonical goes wrong some hundreds of moves from the start.
func (lateMerger) Canonical(heap int) int {
	if heap > 2_999_400 {
		return heap
	}
	return heap - heap%50/49
}

// No search from these heaps is short, so the witness has to be found on the way.
func TestWrongHintsFarFromTheEnd(t *testing.T) {
	const heap = 1_000_003
	for i, g := range []cgt.Game[int]{evenHeaps{}, modFive{}, twoHalves{}, halfIndex{}} {
		what := fmt.Sprint("game ", i)
		Fails(t, what, ErrorOf(cgt.NewSolver(g).Outcome(Ctx, heap)), cgt.ErrInvalid)
		Fails(t, what+" in Heaps", ErrorOf(cgt.NewSolver(cgt.Heaps(g)).Outcome(Ctx, cgt.PilesOf(3, heap))), cgt.ErrInvalid)
		Fails(t, what+" in a Sum", ErrorOf(cgt.NewSolver(cgt.Sum(TakeSquare, g)).Outcome(Ctx, cgt.Pair[int, int]{Second: heap})), cgt.ErrInvalid)
		Fails(t, what+" in a table", ErrorOf(cgt.NewGrundyTable(Ctx, g, heap)), cgt.ErrInvalid)
	}
	// The first check does not get so far, but the search earns more.
	solver := cgt.NewSolver(lateMerger{})
	Equal(t, "a win in one", Must(solver.WinsWithin(Ctx, 3_000_000, 1))(t), false)
	Fails(t, "a long search", ErrorOf(solver.Grundy(Ctx, 3_000_000)), cgt.ErrInvalid, "Canonical merges")
	Fails(t, "the same again", ErrorOf(solver.Grundy(Ctx, 3_000_000)), cgt.ErrInvalid, "Canonical merges")
}

// A caching position works out its moves when it is first asked, as those of chess packages do.
type caching struct {
	heaps  []int
	moves  []*caching
	isOver *bool
	parent *caching
}

type cachingNim struct{}

func (cachingNim) Moves(p *caching) iter.Seq[*caching] {
	if p.moves == nil {
		nimOnSlices(p.heaps, func(to []int) bool { p.moves = append(p.moves, &caching{heaps: to, parent: p}); return true })
	}
	return slices.Values(p.moves)
}

func (cachingNim) Result(p *caching) cgt.Outcome {
	if p.isOver == nil {
		p.isOver = new(sumOf(p.heaps) == 0)
	}
	return map[bool]cgt.Outcome{true: cgt.Loss}[*p.isOver]
}

func TestHarmlessHabitsStillSolve(t *testing.T) {
	key := func(p *caching) string { return keyOfHeaps(p.heaps) }
	Equal(t, "a cache", Must(cgt.NewSolverFunc(cachingNim{}, key).BestMove(Ctx, &caching{heaps: []int{3, 5, 9}}))(t).heaps, []int{3, 5, 6})
	Equal(t, "a cache and no key", Must(cgt.NewSolver(cachingNim{}).BestMove(Ctx, &caching{heaps: []int{2, 3}}))(t).heaps, []int{2, 2})

	// Moves share their parent's memory, and never change it.
	tails := cgt.Rules(func(row []int) [][]int {
		return [][]int{row[min(1, len(row)):], row[min(2, len(row)):]}[:min(len(row), 2)]
	})
	Equal(t, "shared memory", Must(cgt.NewSolverFunc(tails, keyOfHeaps).Grundy(Ctx, UpTo(100)))(t), 101%3)

	// One pass of a bubble sort misses some symmetries, which only costs room.
	bubble := func(heaps []int) []int {
		heaps = slices.Clone(heaps)
		for i := 1; i < len(heaps); i++ {
			heaps[i-1], heaps[i] = min(heaps[i-1], heaps[i]), max(heaps[i-1], heaps[i])
		}
		return heaps
	}
	solver, start := cgt.NewSolverFunc(hinted{nimOnSlices, bubble}, keyOfHeaps), make([]int, 4)
	for n := range 400 {
		// The caller's own slice changes between the queries.
		start[0], start[1], start[2], start[3] = 7-n%8, n%5, n%7, n%3
		Equal(t, fmt.Sprint("the value of ", start), Must(solver.Grundy(Ctx, start))(t), cgt.Nimber(start[0]^start[1]^start[2]^start[3]))
	}
}

func TestPointersUnderNewSolver(t *testing.T) {
	solver := cgt.NewSolver(cgt.Rules(func(n *int) []*int { return []*int{new(*n - 1), new(*n - 2)}[:min(*n, 2)] }))
	heap := new(8)
	Fails(t, "IsMove", ErrorOf(solver.IsMove(Ctx, heap, Must(solver.BestMove(Ctx, heap))(t))), cgt.ErrInvalid, "NewSolverFunc")
	// The caller plays on in the position that it has asked about.
	for ; *heap >= 0; *heap-- {
		Equal(t, fmt.Sprint("the value of ", *heap), Must(solver.Grundy(Ctx, heap))(t), cgt.Nimber(*heap%3))
	}

	type vertex struct{ next []*vertex }
	end := new(vertex)
	start := &vertex{[]*vertex{end, end}}
	onGraph := cgt.NewSolver(cgt.Rules(func(v *vertex) []*vertex { return v.next }))
	Equal(t, "a move", Must(onGraph.IsMove(Ctx, start, Must(onGraph.BestMove(Ctx, start))(t)))(t), true)
	Equal(t, "a vertex that only looks the same", Must(onGraph.IsMove(Ctx, start, new(vertex)))(t), false)
}

type (
	hiddenResult    struct{ takeUpToThree }
	hiddenSplit     struct{ takeUpToThree }
	hiddenCanonical struct{ takeUpToThree }
	hiddenIndex     struct{ takeUpToThree }
	hiddenSize      struct{ takeUpToThree }
	hiddenPosition  struct{ soundIndex }
	hiddenUnmoves   struct{ soundList }
	doubtfulResult  struct{ takeUpToThree }
	helpers         struct{ takeUpToThree }
	soundIndex      struct{ takeUpToThree }
	soundList       struct{ soundIndex }
)

func (*hiddenResult) Result(int) cgt.Outcome          { return cgt.Draw }
func (*hiddenSplit) Split(heap int) iter.Seq[int]     { return slices.Values([]int{heap}) }
func (*hiddenCanonical) Canonical(heap int) int       { return heap }
func (*hiddenIndex) Index(heap int) int               { return heap }
func (hiddenIndex) Size() int                         { return 10 }
func (hiddenSize) Index(heap int) int                 { return heap }
func (*hiddenSize) Size() int                         { return 10 }
func (*hiddenPosition) Position(i int) (int, bool)    { return i, true }
func (*hiddenUnmoves) Unmoves(int) iter.Seq[int]      { return slices.Values([]int{}) }
func (doubtfulResult) Result(int) (cgt.Outcome, bool) { return cgt.Draw, true }
func (*helpers) Size() int                            { return 3 }
func (*helpers) Result(int) string                    { return "" }
func (soundIndex) Index(heap int) int                 { return heap }
func (soundIndex) Size() int                          { return 5000 }
func (soundList) Position(i int) (int, bool)          { return i, true }

type hiddenInScores struct{ scoredSeq[int] }

func (*hiddenInScores) Canonical(heap int) int { return heap }

type refereedScores struct{ scoredSeq[int] }

func (refereedScores) Result(heap int) cgt.Outcome { return map[int]cgt.Outcome{2: cgt.Loss}[heap] }

func TestMethodsThatTheSolverCannotSee(t *testing.T) {
	for method, g := range map[string]cgt.Game[int]{
		"see Result": hiddenResult{}, "see Split": hiddenSplit{}, "see Canonical": hiddenCanonical{}, "see Index": hiddenIndex{},
		"see Size": hiddenSize{}, "see Position": hiddenPosition{}, "see Unmoves": hiddenUnmoves{}, "Result(s int) cgt.Outcome": doubtfulResult{},
	} {
		for i, err := range []error{
			ErrorOf(cgt.NewSolver(g).Outcome(Ctx, 5)), cgt.NewSolver(g).SolveAll(Ctx), LastError(cgt.NewSolver(g).Positions(Ctx, 5)),
			ErrorOf(cgt.NewSolver(cgt.Heaps(g)).Outcome(Ctx, cgt.PilesOf(5))), ErrorOf(cgt.NewSolver(cgt.Sum(TakeSquare, g)).Grundy(Ctx, cgt.Pair[int, int]{})),
			ErrorOf(cgt.NewOutcomeTable(Ctx, g, 5)), ErrorOf(cgt.NewQuotient(Ctx, g, 5)), ErrorOf(cgt.FindPeriod(Ctx, cgt.Regular(g, cgt.Regularity{MaxTake: 3}), 99)),
		} {
			Fails(t, fmt.Sprint(method, ", query ", i), err, cgt.ErrInvalid, method)
		}
	}
	Equal(t, "the outcome by a pointer", Must(cgt.NewSolver(&hiddenResult{}).Outcome(Ctx, 5))(t), cgt.Draw)
	Equal(t, "the outcome with methods for other purposes", Must(cgt.NewSolver(helpers{}).Outcome(Ctx, 5))(t), cgt.Win)

	countdown := scoredSeq[int](func(heap int, yield func(cgt.ScoringMove[int, int]) bool) {
		_ = heap > 0 && yield(cgt.ScoringMove[int, int]{To: heap - 1, Gain: heap})
	})
	Fails(t, "a scoring game", ErrorOf(cgt.NewScoringSolver(hiddenInScores{countdown}).Margin(Ctx, 5)), cgt.ErrInvalid, "see Canonical")
	Fails(t, "a referee of scores", ErrorOf(cgt.NewScoringSolver(refereedScores{countdown}).Margin(Ctx, 5)), cgt.ErrInvalid, "2 is finished")
}

// unmoving takes back the takes of a list.
type unmoving struct {
	soundList
	takes []int
}

func (g unmoving) Unmoves(heap int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, take := range g.takes {
			if heap+take < g.Size() && !yield(heap+take) {
				return
			}
		}
	}
}

func TestWrongUnmoves(t *testing.T) {
	Fails(t, "too few", cgt.NewSolver(unmoving{takes: []int{1, 2}}).SolveAll(Ctx), cgt.ErrInvalid, "does not yield it")
	Fails(t, "too many", cgt.NewSolver(unmoving{takes: []int{1, 2, 3, 4}}).SolveAll(Ctx), cgt.ErrInvalid, "has no move to it")
	solver := cgt.NewSolver(unmoving{takes: []int{1, 2, 3}})
	Succeeds(t, solver.SolveAll(Ctx))
	Equal(t, "the remoteness", Must(solver.Remoteness(Ctx, 4000))(t), 2000)
}

func TestRegularityThatFailsForLargeHeaps(t *testing.T) {
	for cause, extra := range map[string]int{"MaxTake is 3": 4, "does not repeat": 3} {
		for _, from := range []int{1500, 40_000, 5_000_000} {
			g := cgt.Regular(cgt.Rules(func(heap int) []int {
				moves := slices.Collect(cgt.Bounded{Max: 2}.Moves(heap))
				if heap >= from {
					return append(moves, heap-extra)
				}
				return moves
			}), cgt.Regularity{MaxTake: 3})
			Fails(t, cause, ErrorOf(cgt.NewSolver(g).Grundy(Ctx, 1_000_000_000)), cgt.ErrInvalid, cause)
			err := ErrorOf(cgt.FindPeriod(Ctx, g, 1_000_000_000))
			Equal(t, fmt.Sprint("whether the period is refused with ", err), errors.Is(err, cgt.ErrInvalid), true)
		}
	}
}

// Each move of a chain gains the same, so the player to move is never behind.
type richChain struct{ gain int64 }

func (g richChain) Moves(left int) iter.Seq[cgt.ScoringMove[int, int64]] {
	return slices.Values([]cgt.ScoringMove[int, int64]{{To: left - 1, Gain: g.gain}}[:min(left, 1)])
}

func (g richChain) MarginBounds(int) (least, most int64) { return 0, g.gain }

func TestTrueBoundsBesideLargeGains(t *testing.T) {
	for _, gain := range []int64{1, 1e9, 2e10, 1e12} {
		Equal(t, "the margin", Must(cgt.NewScoringSolver(richChain{gain}).Margin(Ctx, 4))(t), 0)
	}
}
