package cgt_test

import (
	"context"
	"fmt"

	"github.com/cgt/cgt"
)

// A move takes one of the tokens on a graph along an edge. Vertices 2 and 3 lead to each other.
func ExampleSolver_Smith() {
	edges := [][]int{0: {}, 1: {0}, 2: {0, 3}, 3: {1, 2}, 4: {0, 4}}
	solver := cgt.NewSolver(cgt.Heaps(cgt.Rules(func(vertex int) []int { return edges[vertex] })))
	ctx := context.Background()
	for vertex := range edges {
		v, _ := solver.Smith(ctx, cgt.PilesOf(vertex))
		fmt.Println(vertex, v, v.Outcome())
	}
	fmt.Println(solver.BestMove(ctx, cgt.PilesOf(1, 2, 4)))
	// Output:
	// 0 0 loss
	// 1 1 win
	// 2 1 win
	// 3 0 loss
	// 4 ∞(0) win
	// (1,2,0) <nil>
}

// The players take turns to move a token, and the first pays the second for each edge. The second would
// go round between 1 and 2 for ever, so the first must pay for the way out.
func ExampleScoringSolver_cycles() {
	type turn struct {
		vertex int
		pays   bool
	}
	type move = cgt.ScoringMove[turn, int]
	weights := map[int][][2]int{1: {{2, 1}, {3, 7}}, 2: {{1, 1}}}
	solver := cgt.NewScoringSolver(cgt.ScoringRules(func(s turn) (moves []move) {
		for _, edge := range weights[s.vertex] {
			gain := edge[1]
			if s.pays {
				gain = -gain
			}
			moves = append(moves, move{To: turn{edge[0], !s.pays}, Gain: gain})
		}
		return moves
	}))
	fmt.Println(solver.Margin(context.Background(), turn{1, true}))
	fmt.Println(solver.Margin(context.Background(), turn{2, true}))
	// Output:
	// -7 <nil>
	// 0 cgt: play can repeat: the margin of {vertex:2 pays:true} is unbounded, as the other player can gain for ever; if play must end, give it a rule that ends it
}
