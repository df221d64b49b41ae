package cgt_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// bench times a job, and checks its answer each time.
func bench[T comparable](b *testing.B, name string, isSlow bool, want T, job func(*testing.B) T) {
	b.Run(name, func(b *testing.B) {
		if isSlow {
			NeedsSlow(b)
		}
		b.ReportAllocs()
		for b.Loop() {
			if got := job(b); got != want {
				b.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

// textbookSquares tries each square for each heap, and stops at a losing option.
func textbookSquares(n int) (losing int) {
	wins := make([]bool, n+1)
	for heap := range wins {
		for k := 1; k*k <= heap; k++ {
			if !wins[heap-k*k] {
				wins[heap] = true
				break
			}
		}
		if !wins[heap] {
			losing++
		}
	}
	return losing
}

// sieveSquares sets, from each losing heap, a bit for each square ahead.
func sieveSquares(n int) (losing int) {
	wins := make([]uint64, n/64+1)
	for heap := range uint(n + 1) {
		if wins[heap/64]>>(heap%64)&1 != 0 {
			continue
		}
		losing++
		for to, step := heap+1, uint(3); to <= uint(n); to, step = to+step, step+2 {
			wins[to/64] |= 1 << (to % 64)
		}
	}
	return losing
}

func losingSquares(t Reporter, n int) int {
	return Must(cgt.NewOutcomeTable(Ctx, cgt.SubtractSquare{}, n))(t).Counts()[cgt.Loss]
}

func BenchmarkSquares(b *testing.B) {
	for exponent := 3; exponent <= 8; exponent++ {
		n, name := int(math.Pow10(exponent)), fmt.Sprintf("size=1e%d/method=", exponent)
		want := losingSquares(b, n)
		bench(b, name+"textbook", n > 1e7, want, func(*testing.B) int { return textbookSquares(n) })
		bench(b, name+"sieve", n > 1e7, want, func(*testing.B) int { return sieveSquares(n) })
		bench(b, name+"cgt", false, want, func(b *testing.B) int { return losingSquares(b, n) })
	}
	// The counts at record scale are from github.com/sen-ltd/subtract-a-square.
	bench(b, "size=2^30/method=cgt", true, 1_816_355, func(b *testing.B) int { return losingSquares(b, 1<<30) })
	if n := int64(1) << 32; n <= math.MaxInt {
		bench(b, "size=2^32/method=cgt", true, 4_768_367, func(b *testing.B) int { return losingSquares(b, int(n)) })
	}
}

// These sets have many losing heaps, in every residue.
func BenchmarkDenseSets(b *testing.B) {
	const last = 1e8
	var cubes, fibonacci []int
	for k := 1; k*k*k <= last; k++ {
		cubes = append(cubes, k*k*k)
	}
	for x, y := 1, 2; x <= last; x, y = y, x+y {
		fibonacci = append(fibonacci, x)
	}
	for name, amounts := range map[string][]int{"cubes": cubes, "fibonacci": fibonacci} {
		isWon, want := make([]bool, last+1), 0
		for heap := range isWon {
			if !isWon[heap] {
				want++
				for i := 0; i < len(amounts) && heap+amounts[i] <= last; i++ {
					isWon[heap+amounts[i]] = true
				}
			}
		}
		bench(b, "game="+name, false, want, func(b *testing.B) int {
			return Must(cgt.NewOutcomeTable(Ctx, cgt.SubtractionSeq(slices.Values(amounts)), last))(b).Counts()[cgt.Loss]
		})
	}
}

// A peak is the largest Grundy value and the first heap that has it.
type peak struct {
	value cgt.Nimber
	heap  int
}

func mexSquares(n int) (top peak) {
	values, seen := make([]uint16, n+1), make([]int32, 1<<16)
	for heap := 1; heap <= n; heap++ {
		for k := 1; k*k <= heap; k++ {
			seen[values[heap-k*k]] = int32(heap)
		}
		v := 0
		for seen[v] == int32(heap) {
			v++
		}
		values[heap] = uint16(v)
		if cgt.Nimber(v) > top.value {
			top = peak{cgt.Nimber(v), heap}
		}
	}
	return top
}

func peakOfSquares(t Reporter, n int) (top peak) {
	for heap, v := range Must(cgt.NewGrundyTable(Ctx, cgt.SubtractSquare{}, n))(t).All() {
		if v > top.value {
			top = peak{v, heap}
		}
	}
	return top
}

func BenchmarkSquareValues(b *testing.B) {
	want := peakOfSquares(b, 4e6)
	bench(b, "size=4e6/method=mex", true, want, func(*testing.B) peak { return mexSquares(4e6) })
	bench(b, "size=4e6/method=cgt", false, want, func(b *testing.B) peak { return peakOfSquares(b, 4e6) })
	bench(b, "size=2^23/method=cgt", true, peak{354, 8_373_981}, func(b *testing.B) peak { return peakOfSquares(b, 1<<23) })
	bench(b, "size=2^24/method=cgt", true, peak{450, 16_669_564}, func(b *testing.B) peak { return peakOfSquares(b, 1<<24) })
}

// mapMemo is the solver that a user would write by hand.
type mapMemo map[Triple]cgt.Nimber

func (memo mapMemo) grundy(s Triple) cgt.Nimber {
	v, known := memo[s]
	if known {
		return v
	}
	var seen uint64
	for n := 1; n <= 10; n++ {
		if n <= s.A {
			seen |= 1 << memo.grundy(Triple{A: s.A - n, B: s.B, C: s.C})
		}
		if n <= s.B {
			seen |= 1 << memo.grundy(Triple{A: s.A, B: s.B - n, C: s.C})
		}
		if n <= s.C {
			seen |= 1 << memo.grundy(Triple{A: s.A, B: s.B, C: s.C - n})
		}
	}
	for seen>>v&1 != 0 {
		v++
	}
	memo[s] = v
	return v
}

func BenchmarkMemo(b *testing.B) {
	start := Triple{A: 127, B: 127, C: 127}
	// run also reports the memory that a memo holds when it is full.
	run := func(method string, newMemo func(*testing.B) func(Triple) cgt.Nimber) {
		b.Run("size=2^21/method="+method, func(b *testing.B) {
			b.ReportAllocs()
			var grundy func(Triple) cgt.Nimber
			before := LiveBytes()
			for b.Loop() {
				grundy = newMemo(b)
				Equal(b, "the value", grundy(start), 127%11)
			}
			b.ReportMetric(float64(LiveBytes()-before), "held-B")
			runtime.KeepAlive(grundy)
		})
	}
	solved := func(g cgt.Game[Triple]) func(*testing.B) func(Triple) cgt.Nimber {
		return func(b *testing.B) func(Triple) cgt.Nimber {
			solver := cgt.NewSolver(g)
			return func(s Triple) cgt.Nimber { return Must(solver.Grundy(Ctx, s))(b) }
		}
	}
	run("map", func(*testing.B) func(Triple) cgt.Nimber { return mapMemo{}.grundy })
	run("cgt", solved(ThreeHeaps{}))
	run("indexer", solved(IndexedHeaps{}))
	run("scattered", func(b *testing.B) func(Triple) cgt.Nimber {
		// These keys lie too far apart to share a tile.
		solver := cgt.NewSolverFunc(ThreeHeaps{}, func(s Triple) Triple { return Triple{A: s.A * 1001, B: s.B * 1001, C: s.C * 1001} })
		return func(s Triple) cgt.Nimber { return Must(solver.Grundy(Ctx, s))(b) }
	})
	bench(b, "size=2^21/method=rules", false, 3*128*128*(10*128-55), func(*testing.B) int { return callRules(IndexedHeaps{}) })
}

// callRules is the floor for a solver with an index: it calls Moves for each position and
// Index for each move, through interfaces, and stores nothing.
//
//go:noinline
func callRules(g interface {
	cgt.Game[Triple]
	cgt.Indexer[Triple]
}) (moves int) {
	yield := func(s Triple) bool {
		moves++
		return g.Index(s) >= 0
	}
	for i := range g.Size() {
		g.Moves(Triple{A: i >> 14, B: i >> 7 & 127, C: i & 127})(yield)
	}
	return moves
}

func BenchmarkCram(b *testing.B) {
	for cols := 7; cols <= 8; cols++ {
		bench(b, fmt.Sprintf("size=5x%d/method=cgt", cols), cols > 7, 1, func(b *testing.B) cgt.Nimber {
			return Must(cgt.NewSolver(cram{}).Grundy(Ctx, emptyBoard(5, cols)))(b)
		})
		bench(b, fmt.Sprintf("size=5x%d/method=workers", cols), cols > 7, 1, func(b *testing.B) cgt.Nimber {
			return Must(cgt.NewSolver(cram{}, cgt.WithWorkers(2)).Grundy(Ctx, emptyBoard(5, cols)))(b)
		})
	}
}

func BenchmarkOctal(b *testing.B) {
	last := func(code cgt.Game[cgt.Piles], n int) func(b *testing.B) cgt.Nimber {
		return func(b *testing.B) cgt.Nimber { return Must(cgt.NewGrundyTable(Ctx, code, n))(b).At(n) }
	}
	bench(b, "game=0.6/size=2^20", false, 150, last(cgt.Octal("0.6"), 1<<20))
	bench(b, "game=0.007/size=2^18", true, 776, last(cgt.Octal("0.007"), 1<<18))
	bench(b, "game=grundy/size=2^22", true, 85, last(cgt.GrundysGame{}, 1<<22))
	period := func(code cgt.Octal) func(b *testing.B) [2]int {
		return func(b *testing.B) [2]int {
			p := Must(cgt.FindPeriod(Ctx, code, math.MaxInt))(b)
			return [2]int{p.Length, p.Preperiod}
		}
	}
	bench(b, "game=0.16/size=period", false, [2]int{149459, 105351}, period("0.16"))
	bench(b, "game=0.376/size=period", true, [2]int{4, 2268248}, period("0.376"))
	bench(b, "game=0.354/size=period", true, [2]int{1180, 10061916}, period("0.354"))
}

func BenchmarkChomp(b *testing.B) {
	losing := func(rows, cols int) func(b *testing.B) int {
		return func(b *testing.B) (count int) {
			for p, err := range cgt.NewSolver(cgt.Chomp{}).LosingPositions(Ctx, Must(cgt.ChompBar(rows, cols))(b)) {
				if err != nil {
					b.Fatal(p, err)
				}
				count++
			}
			return count
		}
	}
	bites := func(rows, cols int) func(b *testing.B) string {
		return func(b *testing.B) string {
			return fmt.Sprint(winningBites(b, cgt.NewSolver(cgt.Chomp{}, cgt.WithMemoryLimit(3<<30)), Must(cgt.ChompBar(rows, cols))(b)))
		}
	}
	bench(b, "job=losing/size=16x16", false, 3_317_972, losing(16, 16))
	bench(b, "job=losing/size=10x30", false, 8_085_081, losing(10, 30))
	bench(b, "job=bites/size=14x16", false, "[{3 12} {9 10}]", bites(14, 16))
	bench(b, "job=bites/size=16x17", false, "[{9 6}]", bites(16, 17))
	bench(b, "job=bites/size=10x42", true, "[{5 36} {7 30} {8 26}]", bites(10, 42))
	bench(b, "job=grundy/size=12x14", false, 103, func(b *testing.B) cgt.Nimber {
		return Must(cgt.NewSolver(cgt.Chomp{}).Grundy(Ctx, Must(cgt.ChompBar(12, 14))(b)))(b)
	})
}

// intervalMargin is the dynamic program over sub-rows, in linear memory.
func intervalMargin(coins []int64) int64 {
	margins := make([]int64, len(coins)+1)
	for length := 1; length <= len(coins); length++ {
		for i, last := range coins[length-1:] {
			margins[i] = max(coins[i]-margins[i+1], last-margins[i])
		}
	}
	return margins[0]
}

func BenchmarkCoins(b *testing.B) {
	for _, n := range []int{5000, 1e4, 1e5, 1e6, 1e7} {
		row, name := cgt.CoinRow[int64](RandomCoins(n)), fmt.Sprintf("size=%d/method=", n)
		want := Must(CoinTotals(row...))(b).Margin
		if n == 5000 {
			bench(b, name+"interval", false, want, func(*testing.B) int64 { return intervalMargin(row) })
		}
		// The interval program yields the best ends too, so the library is asked for both.
		bench(b, name+"cgt", false, want, func(b *testing.B) int64 {
			solver := cgt.NewScoringSolver(row)
			Must(solver.BestMoves(Ctx, row.Whole()))(b)
			return Must(solver.Totals(Ctx, row.Whole()))(b).Margin
		})
		if n == 1e6 {
			bench(b, name+"line", false, n, func(b *testing.B) int { return len(Must(cgt.NewScoringSolver(row).Line(Ctx, row.Whole()))(b)) })
		}
	}
}

func BenchmarkClosedForms(b *testing.B) {
	take, nim := cgt.NewSolver(cgt.Bounded{Max: 6}), cgt.NewSolver(cgt.Nim{})
	bench(b, "game=bounded", false, Huge-Huge%7, func(b *testing.B) int { return Must(take.BestMove(Ctx, Huge))(b) })
	sizes := make([]int, 200_000)
	for i := range sizes {
		sizes[i] = Huge - i*i%1000
	}
	piles := cgt.PilesOf(sizes...)
	bench(b, "game=nim/size=200000", false, len(sizes), func(b *testing.B) int { return Must(nim.BestMove(Ctx, piles))(b).Len() })
}

func BenchmarkQuotient(b *testing.B) {
	order := func(code cgt.Octal, n int) func(b *testing.B) int {
		return func(b *testing.B) int { return Must(cgt.NewQuotient(Ctx, code, n))(b).Order() }
	}
	bench(b, "game=0.07/size=33", false, 638, order("0.07", 33))
	bench(b, "game=0.644/size=whole", false, 172, order("0.644", math.MaxInt))
	bench(b, "game=0.77/size=whole", false, 40, order("0.77", math.MaxInt))
	bench(b, "game=0.77/size=huge", false, cgt.Win, func(b *testing.B) cgt.Outcome {
		return Must(cgt.NewSolver(cgt.Octal("0.77"), cgt.WithMisere()).Outcome(Ctx, cgt.PilesOf(Huge)))(b)
	})
}

// loop3F is the mex over every move of 0.3F, which takes 1 and leaves at most one heap, or takes 2 and leaves up to three.
func loop3F(n int) cgt.Nimber {
	values, seen := make([]int32, n+1), make([]int32, 2*n+2)
	for heap := 1; heap <= n; heap++ {
		mark, rest := int32(heap), heap-2
		seen[values[heap-1]], seen[values[max(rest, 0)]] = mark, mark
		for a := 1; 2*a <= rest; a++ {
			seen[values[a]^values[rest-a]] = mark
			for b := a; a+2*b <= rest; b++ {
				seen[values[a]^values[b]^values[rest-a-b]] = mark
			}
		}
		for seen[values[heap]] == mark {
			values[heap]++
		}
	}
	return cgt.Nimber(values[n])
}

// loopAllBut counts the heaps of each value, so that a heap takes a step for each excluded amount.
func loopAllBut(excluded []int, n int) cgt.Nimber {
	values, counts := make([]int32, n+1), make([]int32, 0, n+1)
	for heap := range values {
		v := int32(len(counts))
		for _, amount := range excluded {
			if amount <= heap {
				counts[values[heap-amount]]--
				if counts[values[heap-amount]] == 0 {
					v = min(v, values[heap-amount])
				}
			}
		}
		for _, amount := range excluded {
			if amount <= heap {
				counts[values[heap-amount]]++
			}
		}
		if int(v) == len(counts) {
			counts = append(counts, 0)
		}
		values[heap] = v
		counts[v]++
	}
	return cgt.Nimber(values[n])
}

func BenchmarkSaltus(b *testing.B) {
	last := func(g cgt.Game[cgt.Piles], n int) func(b *testing.B) cgt.Nimber {
		return func(b *testing.B) cgt.Nimber { return Must(cgt.NewGrundyTable(Ctx, g, n))(b).At(n) }
	}
	for _, n := range []int{1000, 10_000} {
		name, table := fmt.Sprintf("game=0.3F/size=%d/method=", n), last(cgt.Hexadecimal("0.3F"), n)
		bench(b, name+"loop", n > 1000, table(b), func(*testing.B) cgt.Nimber { return loop3F(n) })
		bench(b, name+"cgt", false, table(b), table)
	}
	moves := CodeMoves("0.3F")
	bench(b, "game=0.3F/size=1000/method=SplitHeaps", true, loop3F(1000), last(cgt.SplitHeaps(moves), 1000))
	bench(b, "game=0.3F/size=1000/method=query", true, loop3F(1000), func(b *testing.B) cgt.Nimber {
		return Must(cgt.NewSolver(cgt.SplitHeaps(moves)).Grundy(Ctx, cgt.PilesOf(1000)))(b)
	})
	bench(b, "game=0.3F/size=1000/method=calls", true, true, func(*testing.B) (hasMoves bool) {
		for heap := range 1001 {
			hasMoves = len(moves(heap)) > 0
		}
		return hasMoves
	})
	unproved := last(cgt.Hexadecimal("0.F6"), 10_000)
	bench(b, "game=0.F6/size=10000/method=cgt", true, unproved(b), unproved)
	allBut := cgt.AllBut{2, 3, 5, 7}
	bench(b, "game=allbut/size=1e7/method=loop", false, 3_000_000, func(*testing.B) cgt.Nimber { return loopAllBut(allBut, 1e7) })
	bench(b, "game=allbut/size=1e7/method=cgt", false, 3_000_000, last(cgt.Heaps(allBut), 1e7))
}
