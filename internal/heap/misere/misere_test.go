package misere_test

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// exhaustive plays sums of heaps out, in misère play.
type exhaustive struct {
	moves func(heap int) [][]int
	known map[cgt.Piles]bool
}

func (e exhaustive) loses(heaps []int) bool {
	key := cgt.PilesOf(slices.Sorted(slices.Values(heaps))...)
	if loses, isKnown := e.known[key]; isKnown {
		return loses
	}
	canMove, canWin := false, false
	for i, heap := range heaps {
		for _, parts := range e.moves(heap) {
			canMove, canWin = true, canWin || e.loses(slices.Concat(heaps[:i], parts, heaps[i+1:]))
		}
	}
	e.known[key] = canMove && !canWin
	return canMove && !canWin
}

func (e exhaustive) wins(heaps []int) (wins []cgt.Piles) {
	for i, heap := range heaps {
		for _, parts := range e.moves(heap) {
			if to := slices.Concat(heaps[:i], parts, heaps[i+1:]); e.loses(to) {
				wins = append(wins, cgt.PilesOf(to...))
			}
		}
	}
	return wins
}

// eachSum visits the sums of heaps from 1 to largest with at most so many stones.
func eachSum(heaps []int, largest, stones int, visit func([]int)) {
	visit(heaps)
	for heap := 1; heap <= min(largest, stones); heap++ {
		eachSum(append(heaps, heap), heap, stones-heap, visit)
	}
}

func quotientLoses(q *cgt.Quotient, heaps []int) bool {
	var x cgt.Element
	for _, heap := range heaps {
		x = q.Product(x, q.At(heap))
	}
	return slices.Contains(q.Losing(), x)
}

func TestQuotientsOfRandomCodes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code := RandomCode(t)
		q, err := cgt.NewQuotient(Ctx, cgt.Hexadecimal(code), 9, cgt.WithMemoryLimit(1<<20))
		if err != nil {
			Fails(t, code, err, cgt.ErrLimit)
		}
		if q == nil {
			t.Skip("there was no room to present it")
		}
		e := exhaustive{CodeMoves(code), map[cgt.Piles]bool{}}
		largest := q.Len() - 1
		if _, isProved := q.Period(); isProved {
			largest = math.MaxInt
		}
		eachSum(nil, largest, 16, func(heaps []int) {
			if quotientLoses(q, heaps) != e.loses(heaps) {
				t.Fatalf("%s: the quotient is wrong about %v", code, heaps)
			}
		})
	})
}

func TestMisereSumsOfRandomCodes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code := RandomCode(t)
		e := exhaustive{CodeMoves(code), map[cgt.Piles]bool{}}
		for _, g := range []cgt.Game[cgt.Piles]{cgt.Hexadecimal(code), cgt.SplitHeaps(e.moves)} {
			solver := cgt.NewSolver(g, cgt.WithMisere())
			for range 3 {
				heaps := rapid.SliceOfN(rapid.IntRange(0, 7), 0, 3).Draw(t, "heaps")
				Equal(t, "whether it loses", Must(solver.Outcome(Ctx, cgt.PilesOf(heaps...)))(t) == cgt.Loss, e.loses(heaps))
				SameSet(t, "the wins", Must(solver.WinningMoves(Ctx, cgt.PilesOf(heaps...), -1))(t), e.wins(heaps))
			}
		}
	})
}

// The moves of these rules may raise a heap, or lead round a cycle.
func TestMisereSumsOfRandomRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		moves := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, 6), 0, 3), 7, 7).Draw(t, "moves")
		if rank := rapid.Permutation(UpTo(6)).Draw(t, "ranks"); rapid.IntRange(0, 3).Draw(t, "acyclic") > 0 {
			for heap := range moves {
				moves[heap] = slices.DeleteFunc(moves[heap], func(to int) bool { return rank[to] >= rank[heap] })
			}
		}
		start := cgt.PilesOf(rapid.SliceOfN(rapid.IntRange(0, 6), 2, 3).Draw(t, "heaps")...)
		AgreesWithOracle(t, cgt.Heaps(cgt.Rules(func(heap int) []int { return moves[heap] })), []cgt.Piles{start})
	})
}

// The figures are from Aaron Siegel's MisereSolver, after Plambeck and Siegel, Misère quotients for impartial games (2008).
func TestPublishedQuotients(t *testing.T) {
	for code, want := range map[cgt.Octal][5]int{
		"0.123": {20, 5, 5, 5, 22}, "0.3": {2, 1, 2, 0, 6}, "0.3101": {14, 4, 2, 5, 17}, "0.34": {12, 3, 8, 7, 31},
		"0.644": {172, 7, 442, 3256, 7398}, "0.71": {36, 9, 6, 3, 19}, "0.77": {40, 9, 12, 71, 167}, "4.72": {10, 2, 3, 2, 11},
	} {
		q := Must(cgt.NewQuotient(Ctx, code, math.MaxInt))(t)
		p, _ := q.Period()
		Equal(t, string(code), [5]int{q.Order(), len(q.Losing()), p.Length, p.Preperiod, p.Computed - 1}, want)
	}
	for _, test := range []struct {
		game                 cgt.Game[cgt.Piles]
		heaps, order, losing int
	}{{cgt.Octal("0.07"), 24, 24, 5}, {cgt.Octal("0.07"), 33, 638, 109}, {cgt.SplitHeaps(Kayles), 11, 18, 6}, {cgt.Octal("4.7"), 12, 34, 8}} {
		q := Must(cgt.NewQuotient(Ctx, test.game, test.heaps))(t)
		_, isProved := q.Period()
		Equal(t, fmt.Sprint(test), [3]int{q.Len() - 1, q.Order(), len(q.Losing())}, [3]int{test.heaps, test.order, test.losing})
		Equal(t, "whether a period is proved", isProved, false)
	}
	Equal(t, "Kayles", Must(cgt.NewQuotient(Ctx, cgt.Octal("0.77"), 200))(t).String(), "⟨a,b,c,d,e,f,g | a²=1, b³=b, bc²=b, c³=c, bd=bc, cd=b², "+
		"d³=d, be=bc, ce=b², e²=de, bf=ab, cf=ab²c, d²f=f, f²=b², b²g=g, c²g=g, dg=cg, eg=cg, fg=ag, g²=b²⟩")
}

func TestQuotientsOfOtherGames(t *testing.T) {
	// Nim heaps below 2^k give 2^(k+1)+2 elements.
	Equal(t, "Nim", Must(cgt.NewQuotient(Ctx, cgt.Nim{}, 15))(t).Order(), 18)
	Equal(t, "squares", Must(cgt.NewQuotient(Ctx, cgt.SubtractSquare{}, 20))(t).Order(), 6)
	Equal(t, "a race", Must(cgt.NewQuotient(Ctx, cgt.Heaps(cgt.Race{Target: 9, Max: 2}), 3))(t).Order(), 6)
	q := Must(cgt.NewQuotient(Ctx, cgt.Subtraction{1, 3, 4}, math.MaxInt))(t)
	Equal(t, "a set", q.At(Huge), q.At(Huge%7))
	Equal(t, "no moves", Must(cgt.NewQuotient(Ctx, cgt.Octal("0."), 5))(t).String(), "⟨ | ⟩")

	q, err := cgt.NewQuotient(Ctx, cgt.Octal("0.31011"), 9)
	Fails(t, "an infinite one", err, cgt.ErrLimit, "heap 5")
	Equal(t, "how far it got", [2]int{q.Len(), q.Order()}, [2]int{5, 14})
	Fails(t, "Chomp", ErrorOf(cgt.NewQuotient(Ctx, cgt.Chomp{}, 9)), cgt.ErrInvalid, "sum of heaps")
	Fails(t, "a cycle", ErrorOf(cgt.NewQuotient(Ctx, cgt.Rules(func(heap int) []int { return []int{heap ^ 1} }), 9)), cgt.ErrCycle)
	Fails(t, "a negative heap", ErrorOf(cgt.NewQuotient(Ctx, cgt.Rules(func(heap int) []int { return []int{heap - 1} }), 9)), cgt.ErrInvalid)
	Fails(t, "memory", ErrorOf(cgt.NewQuotient(Ctx, cgt.Octal("0.07"), 33, cgt.WithMemoryLimit(100_000))), cgt.ErrMemory)
	cancelled, cancel := context.WithCancel(Ctx)
	Fails(t, "the context", ErrorOf(cgt.NewQuotient(cancelled, cgt.Octal("0.07"), 33, cgt.WithProgress(func(cgt.Progress) { cancel() }))), context.Canceled)
}

// Past the heaps that were worked out, a position must still agree with its options.
func TestMisereHeapsPastThePeriod(t *testing.T) {
	for _, code := range []string{"0.77", "0.71", "0.123", "4.72"} {
		solver, moves := cgt.NewSolver(cgt.Hexadecimal(code), cgt.WithMisere()), CodeMoves(code)
		for heap := 300; heap < 312; heap++ {
			var wins []cgt.Piles
			for i, other := range []int{9, heap} {
				for _, parts := range moves([]int{heap, 9}[i]) {
					if to := cgt.PilesOf(slices.Insert(parts, len(parts)*(1-i), other)...); Must(solver.Outcome(Ctx, to))(t) == cgt.Loss {
						wins = append(wins, to)
					}
				}
			}
			SameSet(t, code, Must(solver.WinningMoves(Ctx, cgt.PilesOf(heap, 9), -1))(t), wins)
			Equal(t, code, Must(solver.Outcome(Ctx, cgt.PilesOf(heap, 9)))(t) == cgt.Win, len(wins) > 0)
		}
	}
}

func TestHugeMisereSums(t *testing.T) {
	many := cgt.PilesOf(slices.Repeat([]int{Huge}, 99_999)...)
	for name, test := range map[string]struct {
		game  cgt.Game[cgt.Piles]
		start cgt.Piles
	}{
		"a set": {cgt.Heaps(cgt.Subtraction{1, 3, 4}), many.With(7, 5)}, "all but": {cgt.Heaps(cgt.AllBut{2, 3}), many},
		"Nim as a code": {cgt.Octal("0.[3]"), cgt.PilesOf(Huge, 5)},
		"squares":       {cgt.Heaps(cgt.SubtractSquare{}), cgt.PilesOf(30_000, 20_001, 4)},
		"Kayles":        {cgt.Octal("0.77"), many}, "a user's Kayles": {cgt.SplitHeaps(Kayles), cgt.PilesOf(200, 150, 60)},
		"a user's set": {cgt.Heaps(TakeSquare), cgt.PilesOf(900, 800, 700, 600, 500)},
		"a Regular":    {cgt.Regular(cgt.SplitHeaps(Kayles), cgt.Regularity{MaxTake: 2, MaxParts: 2}), cgt.PilesOf(Huge, 77)},
	} {
		solver := cgt.NewSolver(test.game, cgt.WithMisere(), cgt.WithMemoryLimit(64<<20))
		Equal(t, name, Must(solver.Outcome(Ctx, test.start))(t), cgt.Win)
		lost := Must(solver.BestMove(Ctx, test.start))(t)
		Equal(t, name, Must(solver.Outcome(Ctx, lost))(t), cgt.Loss)
		Equal(t, name, Must(solver.Outcome(Ctx, Must(solver.BestMove(Ctx, lost))(t)))(t), cgt.Win)
	}
}

func TestSearchWhereTheQuotientIsTooLarge(t *testing.T) {
	for code, heaps := range map[string][]int{"0.31011": {30, 12, 5}, "0.04": {50}, "0.07": {36}} {
		e := exhaustive{CodeMoves(code), map[cgt.Piles]bool{}}
		for _, limit := range []int64{1 << 30, 4 << 20} {
			solver := cgt.NewSolver(cgt.Octal(code), cgt.WithMisere(), cgt.WithMemoryLimit(limit))
			SameSet(t, code, Must(solver.WinningMoves(Ctx, cgt.PilesOf(heaps...), -1))(t), e.wins(heaps))
		}
	}
	Fails(t, "a huge heap", ErrorOf(cgt.NewSolver(cgt.Octal("0.31011"), cgt.WithMisere()).Outcome(Ctx, cgt.PilesOf(Huge, 9))), cgt.ErrLimit, "heap 5")
	lone := cgt.NewSolver(cgt.Octal("0.31011"), cgt.WithMisere())
	Equal(t, "one such heap", Must(lone.Outcome(Ctx, cgt.PilesOf(Huge)))(t), Must(lone.Outcome(Ctx, cgt.PilesOf(30)))(t))
	// The rule must not be asked about the heaps in between.
	halves := cgt.Rules(func(heap int) []int {
		if heap&(heap-1) != 0 {
			panic(heap)
		}
		return []int{heap / 2}[:min(heap, 1)]
	})
	Equal(t, "halves", Must(cgt.NewSolver(cgt.Heaps(halves), cgt.WithMisere()).Outcome(Ctx, cgt.PilesOf(1<<30, 1<<29)))(t), cgt.Loss)
}

// The quotient is out of reach and play is long, but the heap can split only once, so few positions follow.
func TestALongGameThatSeldomSplitsIsSearched(t *testing.T) {
	g, start := cgt.Octal("0.31011"+strings.Repeat("0", 240)+"4"), cgt.PilesOf(250, 5)
	want := NewOracle(g, true, []cgt.Piles{start}).Outcome[start]
	Equal(t, "the outcome", Must(cgt.NewSolver(g, cgt.WithMisere()).Outcome(Ctx, start))(t), want)
}

func TestSavedQuotientIsForItsRule(t *testing.T) {
	solver := cgt.NewSolver(cgt.SplitHeaps(Kayles), cgt.WithMisere())
	Must(solver.Outcome(Ctx, cgt.PilesOf(40)))(t)
	other := cgt.NewSolver(cgt.SplitHeaps(CodeMoves("0.75")), cgt.WithMisere())
	Fails(t, "another rule", other.Load(Ctx, bytes.NewReader(Saved(t, solver))), cgt.ErrInvalid, "other rules")
	resumed := Loaded(t, cgt.NewSolver(cgt.SplitHeaps(Kayles), cgt.WithMisere()), Saved(t, solver))
	for _, p := range []cgt.Piles{cgt.PilesOf(40, 25), cgt.PilesOf(41, 25)} {
		Equal(t, "the wins", Must(resumed.WinningMoves(Ctx, p, -1))(t), Must(solver.WinningMoves(Ctx, p, -1))(t))
	}
}

// The genera are from Dan Hoey's routine in CGSuite, in the notation of Winning Ways.
func TestPublishedGenera(t *testing.T) {
	for code, genera := range map[cgt.Octal]map[int]string{
		"0.07": {10: "3^1431", 12: "2^0520", 14: "4^146", 25: "0^31"}, "0.26": {13: "0^20420", 21: "0^202020420"},
		"0.77": {0: "0^120", 1: "1^031", 2: "2^20", 9: "4^046", 25: "1^731"},
	} {
		for _, misere := range []bool{false, true} {
			solver := cgt.NewSolver(code, Conventions(misere)...)
			for heap, want := range genera {
				Equal(t, fmt.Sprint(code, " at ", heap), Must(solver.Genus(Ctx, cgt.PilesOf(heap)))(t).String(), want)
			}
		}
	}
	Equal(t, "Nim", Must(cgt.NewSolver(cgt.Nim{}).Genus(Ctx, cgt.PilesOf(1000, 3)))(t).String(), "1003^(1003)(1001)")
	Fails(t, "a cycle", ErrorOf(cgt.NewSolver(cgt.Rules(func(heap int) []int { return []int{heap ^ 1} })).Genus(Ctx, 0)), cgt.ErrCycle, "genus")
	deep := cgt.Rules(func(heap int) []int { return []int{heap - 1}[:min(heap, 1)] })
	Equal(t, "a deep game", Must(cgt.NewSolver(deep).Genus(Ctx, 300_001))(t).String(), "1^031")
}

// Digit i is the one Nim heap that makes a loss of the position and i heaps of 2.
func TestGenusDigitsByExhaustivePlay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code, heap := RandomCode(t), rapid.IntRange(0, 8).Draw(t, "heap")
		moves := CodeMoves(code)
		// A negative heap is one of Nim.
		e := exhaustive{func(heap int) (options [][]int) {
			for to := heap + 1; to <= 0; to++ {
				options = append(options, []int{to})
			}
			if heap > 0 {
				return moves(heap)
			}
			return options
		}, map[cgt.Piles]bool{}}
		digits := Must(cgt.NewSolver(cgt.Hexadecimal(code)).Genus(Ctx, cgt.PilesOf(heap)))(t).Digits
		for i, digit := range append(digits, digits[len(digits)-2]) {
			Equal(t, fmt.Sprint("whether digit ", i, " is right"), e.loses(append(slices.Repeat([]int{-2}, i), heap, -int(digit))), true)
		}
	})
}

func TestGeneraOfTameGames(t *testing.T) {
	for _, g := range []cgt.Game[int]{cgt.Subtraction{2, 3, 7}, cgt.SubtractSquare{}, cgt.AllBut{1, 4}, cgt.Bounded{Max: 3}, cgt.Race{Target: 7, Max: 2}} {
		formula, search := cgt.NewSolver(cgt.Heaps(g), cgt.WithMisere()), cgt.NewSolver(cgt.Heaps(struct{ cgt.Game[int] }{g}))
		for _, p := range AllPiles(2, 9) {
			Equal(t, fmt.Sprint(g, p), Must(formula.Genus(Ctx, p))(t), Must(search.Genus(Ctx, p))(t))
		}
		Equal(t, fmt.Sprint(g), Must(cgt.NewSolver(g).Genus(Ctx, 9))(t), Must(search.Genus(Ctx, cgt.PilesOf(9)))(t))
	}
}
