package cgt_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log"
	"os"
	"slices"

	"github.com/cgt/cgt"
)

// Take 1, 3 or 4 stones from a heap. Whoever cannot move loses.
func Example() {
	game := cgt.Rules(func(heap int) (moves []int) {
		for _, take := range []int{1, 3, 4} {
			if take <= heap {
				moves = append(moves, heap-take)
			}
		}
		return moves
	})
	move, err := cgt.NewSolver(game).BestMove(context.Background(), 10)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("from 10, move to", move)
	// Output: from 10, move to 7
}

// A token on a ring of five cells must land on cell 0. One player steps 2 or 3, the
// other 1, 2 or 3, so the position says who is to move. Cycles need no switch.
func Example_cycles() {
	type token struct{ cell, player int }
	steps := [2][]int{{2, 3}, {1, 2, 3}}
	solver := cgt.NewSolver(cgt.Rules(func(t token) (moves []token) {
		for _, step := range steps[t.player] {
			if t.cell != 0 {
				moves = append(moves, token{(t.cell + step) % 5, 1 - t.player})
			}
		}
		return moves
	}))
	for _, cell := range []int{1, 2, 4} {
		fmt.Println(solver.Outcome(context.Background(), token{cell, 0}))
	}
	// Output:
	// loss <nil>
	// win <nil>
	// draw <nil>
}

func ExampleSubtractSquare() {
	solver := cgt.NewSolver(cgt.SubtractSquare{})
	fmt.Println(solver.Outcome(context.Background(), 17))
	fmt.Println(solver.Outcome(context.Background(), 100_000))
	// Output:
	// loss <nil>
	// win <nil>
}

func ExampleBounded() {
	left, err := cgt.NewSolver(cgt.Bounded{Max: 3}).BestMove(context.Background(), 21)
	fmt.Println("take", 21-left, err)
	// Output: take 1 <nil>
}

// Once the period is proved, the size of the heap does not matter.
func ExampleSubtraction() {
	solver := cgt.NewSolver(cgt.Subtraction{2, 5, 7})
	fmt.Println(solver.WinningMoves(context.Background(), 2_000_000_000, -1))
	// Output: [1999999993] <nil>
}

func ExampleSubtractionSeq() {
	cubes := cgt.SubtractionSeq(func(yield func(int) bool) {
		for k := 1; yield(k * k * k); k++ {
		}
	})
	table, err := cgt.NewOutcomeTable(context.Background(), cubes, 20)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slices.Collect(table.Losing()))
	// Output: [0 2 4 6 9 11 13 15 18 20]
}

func ExampleRace() {
	solver := cgt.NewSolver(cgt.Race{Target: 21, Max: 3})
	fmt.Println(solver.BestMove(context.Background(), 0))
	// Output: 1 <nil>
}

func ExampleNim() {
	from := cgt.PilesOf(5, 7)
	to, err := cgt.NewSolver(cgt.Nim{}).BestMove(context.Background(), from)
	if err != nil {
		log.Fatal(err)
	}
	take, err := cgt.TakeOf(from, to)
	fmt.Println(to, "takes", take.Stones, "from pile", take.Pile, err)
	// Output: (5,5) takes 2 from pile 1 <nil>
}

func ExampleOctal() {
	kayles := cgt.NewSolver(cgt.Octal("0.77"))
	fmt.Println(kayles.WinningMoves(context.Background(), cgt.PilesOf(1_000_000_000), 2))
	// Output: [(1,999999997) (7,999999991)] <nil>
}

func ExampleGrundysGame() {
	fmt.Println(cgt.NewSolver(cgt.GrundysGame{}).WinningMoves(context.Background(), cgt.PilesOf(8), -1))
	// Output: [(1,7)] <nil>
}

func ExampleChomp() {
	bar, err := cgt.ChompBar(8, 10)
	if err != nil {
		log.Fatal(err)
	}
	moves, err := cgt.NewSolver(cgt.Chomp{}).WinningMoves(context.Background(), bar, -1)
	if err != nil {
		log.Fatal(err)
	}
	for _, to := range moves {
		fmt.Println(cgt.BiteOf(bar, to))
	}
	// Output:
	// {4 9} <nil>
	// {5 6} <nil>
}

func ExampleCoinRow() {
	ctx := context.Background()
	row := cgt.CoinRow[int]{3, 9, 1, 2}
	solver := cgt.NewScoringSolver(row)
	totals, err := solver.Totals(ctx, row.Whole())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", totals)

	moves, err := solver.BestMoves(ctx, row.Whole())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(cgt.EndOf(row.Whole(), moves[0].To))

	// Any sub-row is a position.
	fmt.Println(solver.Totals(ctx, cgt.Span{Lo: 0, Hi: 3}))
	// Output:
	// {First:11 Second:4 Margin:7}
	// right <nil>
	// {4 9 -5} <nil>
}

// Take one or two values from the front of a row. Taking a lone 1 earns another turn.
func ExampleScoringRules() {
	row := []int{1, 5, -4, 2, 8}
	type move = cgt.ScoringMove[int, int]
	solver := cgt.NewScoringSolver(cgt.ScoringRules(func(taken int) (moves []move) {
		gain := 0
		for to := taken + 1; to <= min(taken+2, len(row)); to++ {
			gain += row[to-1]
			moves = append(moves, move{To: to, Gain: gain, Again: to == taken+1 && gain == 1})
		}
		return moves
	}))
	line, err := solver.Line(context.Background(), 0)
	fmt.Printf("%+v %v\n", line, err)
	// Output: [{To:1 Gain:1 Again:true} {To:2 Gain:5 Again:false} {To:4 Gain:-2 Again:false} {To:5 Gain:8 Again:false}] <nil>
}

func ExampleHeaps() {
	solver := cgt.NewSolver(cgt.Heaps(cgt.Subtraction{2, 5}))
	fmt.Println(solver.WinningMoves(context.Background(), cgt.PilesOf(2, 4, 7), -1))
	// Output: [(0,4,7) (2,2,7) (2,4,2)] <nil>
}

func ExampleSum() {
	solver := cgt.NewSolver(cgt.Sum(cgt.Chomp{}, cgt.Bounded{Max: 9}))
	start := cgt.Pair[cgt.Piles, int]{First: cgt.PilesOf(3, 3, 3), Second: 8}
	fmt.Println(solver.WinningMoves(context.Background(), start, -1))
	// Output: [{(3,3,3) 5}] <nil>
}

// In Kayles a move knocks down one pin or two neighbours, which may split a row.
func ExampleSplitHeaps() {
	kayles := cgt.SplitHeaps(func(pins int) (moves [][]int) {
		for hit := 1; hit <= 2; hit++ {
			for left := 0; left+hit <= pins; left++ {
				moves = append(moves, []int{left, pins - hit - left})
			}
		}
		return moves
	})
	fmt.Println(cgt.NewSolver(kayles).Grundy(context.Background(), cgt.PilesOf(27, 5)))
	// Output: 12 <nil>
}

// A move takes any stone of a row that has two on each side.
func ExampleSplitInTwo() {
	game := cgt.SplitInTwo(func(row int) iter.Seq2[int, int] {
		return func(yield func(left, right int) bool) {
			for left := 2; left < row-2; left++ {
				if !yield(left, row-1-left) {
					return
				}
			}
		}
	})
	fmt.Println(cgt.NewSolver(game).BestMove(context.Background(), cgt.PilesOf(5, 4)))
	// Output: (2,2,4) <nil>
}

// No theorem covers a rule of your own, but its table can suggest a period.
func ExampleGrundyTable_ApparentPeriod() {
	// Take one stone, or four from an even heap.
	game := cgt.Rules(func(heap int) (moves []int) {
		if heap > 0 {
			moves = append(moves, heap-1)
		}
		if heap > 3 && heap%2 == 0 {
			moves = append(moves, heap-4)
		}
		return moves
	})
	table, err := cgt.NewGrundyTable(context.Background(), game, 1000)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.ApparentPeriod(context.Background()))
	// Output: unproved: period 8 to heap 1000, with the last exception at 3 <nil>
}

func ExampleSolver_LastMethod() {
	solver := cgt.NewSolver(cgt.SubtractSquare{})
	fmt.Println(solver.Outcome(context.Background(), 1000))
	method, _ := solver.LastMethod()
	fmt.Println(method)
	// Output:
	// win <nil>
	// rule set
}

// A move removes a word that starts with the last letter of the word before.
func ExampleNewSolverFunc() {
	type position struct {
		letter byte
		words  []string
	}
	game := cgt.Rules(func(p position) (moves []position) {
		for i, word := range p.words {
			if word[0] == p.letter {
				moves = append(moves, position{word[len(word)-1], slices.Concat(p.words[:i], p.words[i+1:])})
			}
		}
		return moves
	})
	solver := cgt.NewSolverFunc(game, func(p position) string { return fmt.Sprint(p) })
	move, err := solver.BestMove(context.Background(), position{'t', []string{"tiger", "toad", "rat", "deer"}})
	fmt.Println(move.words, err)
	// Output: [toad rat deer] <nil>
}

func ExampleWithMisere() {
	solver := cgt.NewSolver(cgt.Nim{}, cgt.WithMisere())
	fmt.Println(solver.Outcome(context.Background(), cgt.PilesOf(1, 1, 1)))
	// Output: loss <nil>
}

func ExampleWithMemoryLimit() {
	endless := cgt.Rules(func(n int) []int { return []int{n + 1} })
	_, err := cgt.NewSolver(endless, cgt.WithMemoryLimit(1<<20)).Outcome(context.Background(), 0)
	fmt.Println(errors.Is(err, cgt.ErrLimit))
	// Output: true
}

// Two solvers that work at once share the default.
func ExampleDefaultMemoryLimit() {
	half := cgt.WithMemoryLimit(cgt.DefaultMemoryLimit() / 2)
	normal, misere := cgt.NewSolver(cgt.SubtractSquare{}, half), cgt.NewSolver(cgt.SubtractSquare{}, half, cgt.WithMisere())
	fmt.Println(normal.BestMove(context.Background(), 3))
	fmt.Println(misere.BestMove(context.Background(), 4))
	// Output:
	// 2 <nil>
	// 3 <nil>
}

// This stops a search for a period that nobody has found, once it has seen enough.
func ExampleWithProgress() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	_, err := cgt.FindPeriod(ctx, cgt.Octal("0.6"), 1_000_000_000, cgt.WithProgress(func(p cgt.Progress) {
		if p.Done > 10_000 {
			cancel()
		}
	}))
	fmt.Println(err)
	// Output: context canceled
}

func ExampleSolver_Grundy() {
	fmt.Println(cgt.NewSolver(cgt.Nim{}).Grundy(context.Background(), cgt.PilesOf(3, 4, 5)))
	// Output: 2 <nil>
}

func ExampleSolver_Line() {
	solver := cgt.NewSolver(cgt.SubtractSquare{})
	fmt.Println(solver.Line(context.Background(), 18))
	fmt.Println(solver.Remoteness(context.Background(), 18))
	// Output:
	// [2 1 0] <nil>
	// 3 <nil>
}

// A bot plays at a lower level by choosing from further down the list.
func ExampleSolver_RankedMoves() {
	moves, err := cgt.NewSolver(cgt.SubtractSquare{}).RankedMoves(context.Background(), 18)
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range moves {
		fmt.Println("to", move.To, "is a", move.Outcome, "in", move.Remoteness)
	}
	// Output:
	// to 2 is a win in 3
	// to 17 is a win in 9
	// to 14 is a loss in 4
	// to 9 is a loss in 2
}

func ExampleSolver_Positions() {
	for heap, err := range cgt.NewSolver(cgt.Subtraction{4, 6}).Positions(context.Background(), 11) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(heap, " ")
	}
	// Output: 11 7 5 3 1
}

func ExampleSolver_LosingPositions() {
	for shape, err := range cgt.NewSolver(cgt.Chomp{}).LosingPositions(context.Background(), cgt.PilesOf(4, 4, 4)) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(shape, " ")
	}
	// Output: (1) (2,1) (2,2,1) (3,1,1) (3,2) (4,2,2) (4,3)
}

func ExampleSolver_Check() {
	// These rules forget to copy the heaps.
	game := cgt.Rules(func(heaps []int) [][]int {
		heaps[0]--
		return [][]int{heaps}
	})
	solver := cgt.NewSolverFunc(game, func(heaps []int) cgt.Piles { return cgt.PilesOf(heaps...) })
	fmt.Println(solver.Check(context.Background(), []int{2, 3}))
	// Output: cgt: invalid input: Moves alters its input [2 3]; work on a copy
}

func ExampleSolver_Stats() {
	solver := cgt.NewSolver(cgt.Rules(func(n int) []int { return []int{n / 2, n / 3}[:min(n, 2)] }))
	if _, err := solver.Grundy(context.Background(), 1000); err != nil {
		log.Fatal(err)
	}
	fmt.Println(solver.Stats().Positions, "positions solved")
	// Output: 29 positions solved
}

func ExampleSolver_WriteDOT() {
	if err := cgt.NewSolver(cgt.Bounded{Max: 2}).WriteDOT(context.Background(), os.Stdout, 2, nil); err != nil {
		log.Fatal(err)
	}
	// Output:
	// digraph game {
	// 	node [shape=box, style=rounded, fontname="Helvetica"];
	// 	edge [color=gray60];
	// 	n0 [label="2"];
	// 	n1 [label="1"];
	// 	n2 [label="0", style="rounded,filled", fillcolor=lightcoral];
	// 	n0 -> n1;
	// 	n0 -> n2 [color=darkgreen, penwidth=2.5];
	// 	n1 -> n2 [color=darkgreen, penwidth=2.5];
	// }
}

func ExampleNewOutcomeTable() {
	table, err := cgt.NewOutcomeTable(context.Background(), cgt.SubtractSquare{}, 6414)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Counts()[cgt.Loss], "heaps lose, and heap 34 is a", table.At(34))
	// Output: 419 heaps lose, and heap 34 is a loss
}

func ExampleNewGrundyTable() {
	table, err := cgt.NewGrundyTable(context.Background(), cgt.Octal(".137"), 4)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Counts())
	if err := table.WriteBFile(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// map[0:2 1:2 2:1]
	// 0 0
	// 1 1
	// 2 1
	// 3 2
	// 4 0
}

func ExampleFindPeriod() {
	period, err := cgt.FindPeriod(context.Background(), cgt.Octal("0.77"), 1000)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("period", period.Length, "from heap", period.Preperiod)
	// Output: period 12 from heap 71
}

func ExampleMex() {
	fmt.Println(cgt.Mex(0, 1, 3, 0))
	// Output: 2
}

func ExamplePiles() {
	p := cgt.PilesOf(3, 4, 5)
	q := p.With(0, 1)
	fmt.Println(p, q, q.At(0), q.Len(), q == cgt.PilesOf(1, 4, 5))
	// Output: (3,4,5) (1,4,5) 1 3 true
}

// A server checks a player's move before it answers it.
func ExampleSolver_IsMove() {
	solver := cgt.NewSolver(cgt.SubtractSquare{})
	fmt.Println(solver.IsMove(context.Background(), 100, 91))
	fmt.Println(solver.IsMove(context.Background(), 100, 90))
	// Output:
	// true <nil>
	// false <nil>
}

func ExampleBite_From() {
	fmt.Println(cgt.Bite{Row: 2, Col: 3}.From(cgt.PilesOf(4, 4, 3)))
	// Output: (4,2,2) <nil>
}

// A program names its own setting in place of the library's.
func ExampleExplain() {
	_, err := cgt.NewGrundyTable(context.Background(), cgt.Nim{}, 3<<20, cgt.WithMemoryLimit(1<<20))
	fault, advice := cgt.Explain(err)
	if errors.Is(err, cgt.ErrMemory) {
		advice = "set MAX_MEMORY higher"
	}
	fmt.Println(fault)
	fmt.Println(advice)
	// Output:
	// over the limit: needs at least 3 MiB of memory and may use 1 MiB
	// set MAX_MEMORY higher
}

// Take one, two or three values from the front of a row.
func ExampleScoringSolver_Margin() {
	row := []int{1, 2, 3, -9}
	type move = cgt.ScoringMove[int, int]
	solver := cgt.NewScoringSolver(cgt.ScoringRules(func(taken int) (moves []move) {
		gain := 0
		for to := taken + 1; to <= min(taken+3, len(row)); to++ {
			gain += row[to-1]
			moves = append(moves, move{To: to, Gain: gain})
		}
		return moves
	}))
	fmt.Println(solver.Margin(context.Background(), 0))
	// Output: 15 <nil>
}
