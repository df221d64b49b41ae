package partizan_test

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"log"
	"slices"
	"strings"

	"github.com/cgt/cgt/partizan"
)

func Example() {
	solver := partizan.NewSolver(partizan.Domineering{})
	v, err := solver.Value(context.Background(), "2x3")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(v, v.Outcome())
	// Output: {2|-1/2} N
}

// From a heap, Left takes 1 or 4 stones and Right takes 2 or 3.
func ExampleRules() {
	takes := func(amounts ...int) func(int) []int {
		return func(heap int) (moves []int) {
			for _, amount := range amounts {
				if amount <= heap {
					moves = append(moves, heap-amount)
				}
			}
			return moves
		}
	}
	solver := partizan.NewSolver(partizan.Rules(takes(1, 4), takes(2, 3)))
	for heap := range 4 {
		fmt.Println(solver.Value(context.Background(), heap))
	}
	// Output:
	// 0 <nil>
	// 1 <nil>
	// {1|0} <nil>
	// Miny(1) <nil>
}

// Col is played on a row. Left colours an empty square x and Right o, never beside their own colour.
type col struct{}

func (col) moves(row string, colour byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(row) {
			isFree := row[i] == '.' && !strings.Contains(row[max(i-1, 0):min(i+2, len(row))], string(colour))
			if isFree && !yield(row[:i]+string(colour)+row[i+1:]) {
				return
			}
		}
	}
}

func (c col) LeftMoves(row string) iter.Seq[string]  { return c.moves(row, 'x') }
func (c col) RightMoves(row string) iter.Seq[string] { return c.moves(row, 'o') }

// Split cuts the row at each coloured square, which both of its sides keep.
func (col) Split(row string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := 1; i < len(row); i++ {
			if row[i] != '.' {
				if !yield(row[start : i+1]) {
					return
				}
				start = i
			}
		}
		yield(row[start:])
	}
}

func (col) Canonical(row string) string {
	reversed := []byte(row)
	slices.Reverse(reversed)
	return min(row, string(reversed))
}

func ExampleSplitter() {
	solver := partizan.NewSolver(col{})
	fmt.Println(solver.Value(context.Background(), "o"+strings.Repeat(".", 200)))
	// Output: 1/2 <nil>
}

func ExampleSolver_Check() {
	fmt.Println(partizan.NewSolver(col{}).Check(context.Background(), "o......"))
	// Output: <nil>
}

// The value of this row is far too large to find.
func ExampleSolver_Outcome() {
	solver := partizan.NewSolver(partizan.Clobber{}, partizan.WithWorkers(2))
	fmt.Println(solver.Outcome(context.Background(), strings.Repeat("xo", 24)))
	// Output: N <nil>
}

func ExampleOutcomeOf() {
	ctx := context.Background()
	sum, _ := partizan.ParseSum(ctx, "{9||3|-4} + {5|1||-2} ± 3 - 8")
	fmt.Println(sum)
	fmt.Println(partizan.OutcomeOf(ctx, sum))
	// Output:
	// [{9||3|-4} {5|1||-2} +-3 -8]
	// R <nil>
}

func ExampleSolver_WinningMoves() {
	solver := partizan.NewSolver(partizan.Domineering{})
	fmt.Println(solver.WinningMoves(context.Background(), partizan.Left, "2x2", "1x2"))
	// Output: [{0 #.|#.} {0 .#|.#}] <nil>
}

func ExampleToadsAndFrogs() {
	fmt.Println(partizan.NewSolver(partizan.ToadsAndFrogs{}).Value(context.Background(), "ttt..fff"))
	// Output: +-1/8 <nil>
}

func ExampleClobber() {
	fmt.Println(partizan.NewSolver(partizan.Clobber{}).Value(context.Background(), "xxxo"))
	// Output: ^2* <nil>
}

// A stalk, and a green triangle on the ground.
func ExampleHackenbush() {
	fmt.Println(partizan.NewSolver(partizan.Hackenbush{}).Value(context.Background(), "LRR", "0E1 1E2 2E0"))
	// Output: 1/4* <nil>
}

func ExampleParse() {
	for _, text := range []string{"{1/4|1}", "↑ + ↑ + *", "3±1", "{3|2|1}"} {
		fmt.Println(partizan.Parse(context.Background(), text))
	}
	// Output:
	// 1/2 <nil>
	// ^2* <nil>
	// {4|2} <nil>
	// 0 cgt: invalid input: at column 5, "|1}": an earlier run of bars is as long, so either could split first; add a bar to one, as in {3|2||1}
}

func ExampleForm() {
	up, _ := partizan.Up(1)
	star, _ := partizan.Star(1)
	v, _ := partizan.Form(context.Background(), []partizan.Value{up, star}, []partizan.Value{{}})
	fmt.Println(v, slices.Collect(v.Options(partizan.Left)), v.Birthday())
	// Output: ^* [0 *] 2
}

func ExampleValue_Add() {
	ctx := context.Background()
	v, _ := partizan.Parse(ctx, "{2|-1/2}")
	twice, _ := v.Add(ctx, v)
	order, _ := v.Compare(ctx, twice)
	fmt.Println(v, order, twice, twice.Rat().FloatString(1))
	fmt.Println(v.Stops())
	// Output:
	// {2|-1/2} || 3/2 1.5
	// 2 -1/2
}

func ExampleValue_Thermograph() {
	ctx := context.Background()
	v, _ := partizan.Parse(ctx, "{3||2|1}")
	graph, _ := v.Thermograph(ctx)
	fmt.Println(graph.Mean, graph.Temperature, graph.Left, graph.Right)
	fmt.Println(v.Cool(ctx, graph.Temperature))
	// Output:
	// 9/4 3/4 [{-1 4} {3/4 9/4}] [{-1 2} {1/2 2} {3/4 9/4}]
	// 9/4* <nil>
}

func ExampleValue_AtomicWeight() {
	v, _ := partizan.NewSolver(partizan.Clobber{}).Value(context.Background(), "xox|ox.")
	fmt.Println(v.AtomicWeight(context.Background()))
	// Output: 1/2 <nil>
}

func ExampleValue_MarshalText() {
	v, _ := partizan.Parse(context.Background(), "{3|2||+-1}")
	text, _ := json.Marshal(v)
	fmt.Println(string(text))
	// Output: "{{3|2}|{1|-1}}"
}

func ExampleValue_Heat() {
	ctx := context.Background()
	v, _ := partizan.Parse(ctx, "3*")
	t, _ := partizan.Number(1, 2)
	fmt.Println(v.Heat(ctx, t))
	// Output: {7/2|5/2} <nil>
}

// Overheating from 1* to 1 is Berlekamp's warming.
func ExampleValue_Overheat() {
	ctx := context.Background()
	v, _ := partizan.Number(1, 2)
	s, _ := partizan.Parse(ctx, "1*")
	t, _ := partizan.Number(1, 1)
	fmt.Println(v.Overheat(ctx, s, t))
	// Output: {1|*} <nil>
}

func ExampleValue_NortonProduct() {
	half, _ := partizan.Number(1, 2)
	up, _ := partizan.Up(1)
	fmt.Println(half.NortonProduct(context.Background(), up))
	// Output: {^2*|v*} <nil>
}

func ExampleValue_Reduced() {
	v, _ := partizan.Parse(context.Background(), "3↑ || 2* | 1Tiny(2)")
	fmt.Println(v.Reduced(context.Background()))
	// Output: {3||2|1} <nil>
}

func ExampleValue_Key() {
	counts := map[partizan.Key]int{}
	for _, text := range []string{"{0|*}", "↑", "+_0", "↑²"} {
		v, _ := partizan.Parse(context.Background(), text)
		counts[v.Key()]++
	}
	fmt.Println(len(counts))
	// Output: 2
}

func ExampleAmazons() {
	fmt.Println(partizan.NewSolver(partizan.Amazons{}).Value(context.Background(), "x..o"))
	// Output: +-1 <nil>
}

func ExampleKonane() {
	fmt.Println(partizan.NewSolver(partizan.Konane{}).Value(context.Background(), ".ox."))
	// Output: * <nil>
}

func ExampleNoGo() {
	fmt.Println(partizan.NewSolver(partizan.NoGo{}).WinningMoves(context.Background(), partizan.Left, "1x3"))
	// Output: [{0 .x.}] <nil>
}

// A tree of five vertices, in which the third has three neighbours.
func ExampleSnort() {
	fmt.Println(partizan.NewSolver(partizan.Snort{}).Value(context.Background(), "1-2-3-4 3-5"))
	// Output: +-{3|2} <nil>
}

func ExampleCol() {
	fmt.Println(partizan.NewSolver(partizan.Col{}).Value(context.Background(), "o..."))
	// Output: 1/2 <nil>
}

func ExampleTopplingDominoes() {
	fmt.Println(partizan.NewSolver(partizan.TopplingDominoes{}).Value(context.Background(), "lrrlrrl"))
	// Output: Tiny(1/2) <nil>
}
