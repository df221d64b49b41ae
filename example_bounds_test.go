package cgt_test

import (
	"context"
	"fmt"
	"iter"
	"log"
	"slices"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/rank"
)

// twoHeaps is the game of taking one or two from either of two heaps.
type twoHeaps struct{}

func (twoHeaps) Moves(h [2]int) iter.Seq[[2]int] {
	moves := [][2]int{{h[0] - 1, h[1]}, {h[0] - 2, h[1]}, {h[0], h[1] - 1}, {h[0], h[1] - 2}}
	return slices.Values(slices.DeleteFunc(moves, func(h [2]int) bool { return min(h[0], h[1]) < 0 }))
}

// OutcomeBounds knows that with equal heaps the other player can copy each move.
func (twoHeaps) OutcomeBounds(h [2]int) (least, most cgt.Outcome) {
	if h[0] == h[1] {
		return cgt.Loss, cgt.Loss
	}
	return cgt.Loss, cgt.Win
}

func ExampleBounder() {
	solver := cgt.NewSolver(twoHeaps{})
	fmt.Println(solver.GoodMove(context.Background(), [2]int{1_000_000_002, 1_000_000_000}))
	fmt.Println(solver.Remoteness(context.Background(), [2]int{3, 3}))
	// Output:
	// [1000000000 1000000000] <nil>
	// 4 <nil>
}

// bowls is a game in which a player empties one of six bowls, keeps one seed, and sows the rest in the bowls that follow.
type bowls struct{ endgames *rank.Distributions }

func (bowls) Moves(b [6]uint8) iter.Seq[cgt.ScoringMove[[6]uint8, int]] {
	return func(yield func(cgt.ScoringMove[[6]uint8, int]) bool) {
		for from, seeds := range b {
			to := b
			to[from] = 0
			for i := 1; i < int(seeds); i++ {
				to[(from+i)%6]++
			}
			// An even number gives the player another turn.
			if seeds > 0 && !yield(cgt.ScoringMove[[6]uint8, int]{To: to, Gain: 1, Again: seeds%2 == 0}) {
				return
			}
		}
	}
}

func seedsIn(b [6]uint8) int { return int(b[0] + b[1] + b[2] + b[3] + b[4] + b[5]) }

// MarginBounds knows that nobody can keep more seeds than there are.
func (bowls) MarginBounds(b [6]uint8) (least, most int) { return -seedsIn(b), seedsIn(b) }

func (bowls) IsEndgame(b [6]uint8) bool { return seedsIn(b) <= 10 }
func (g bowls) Size() int               { return g.endgames.Size() }
func (g bowls) Index(b [6]uint8) int    { return g.endgames.Index(b[:]) }

func (g bowls) Position(i int) (b [6]uint8, ok bool) {
	g.endgames.Fill(b[:], i)
	return b, true
}

func ExampleEndgameEnumerator() {
	solver := cgt.NewScoringSolver(bowls{rank.NewDistributions(6, 10)})
	if err := solver.SolveAll(context.Background()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(solver.Stats().Positions, "endgames")
	fmt.Println(solver.Margin(context.Background(), [6]uint8{3, 3, 3, 3, 3, 3}))
	// Output:
	// 8008 endgames
	// -16 <nil>
}
