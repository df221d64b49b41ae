package cgt_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/cgt/cgt"
)

// A stall has its apples, and the purses of the player to move and of the other.
type stall struct{ apples, mine, theirs int }

// market is a game in which a player buys one, two or three apples for two coins. An apple is a point, and so
// is each coin that is left when the player to move cannot buy.
type market struct {
	cgt.ScoringActions[stall, int, int]
}

func (market) FinalMargin(s stall) int { return s.mine - s.theirs }

func newMarket() (market, *cgt.ScoringSolver[stall, int]) {
	game := market{cgt.ScoringActions[stall, int, int]{
		Legal: func(s stall) []int {
			if s.mine < 2 {
				return nil
			}
			return []int{1, 2, 3}[:min(s.apples, 3)]
		},
		Apply: func(s stall, apples int) cgt.ScoringMove[stall, int] {
			return cgt.ScoringMove[stall, int]{To: stall{s.apples - apples, s.theirs, s.mine - 2}, Gain: apples}
		},
	}}
	return game, cgt.NewScoringSolver(game)
}

func ExampleScorer() {
	_, solver := newMarket()
	fmt.Println(solver.Margin(context.Background(), stall{apples: 7, mine: 6, theirs: 5}))
	// Output: 0 <nil>
}

func ExampleScoringSolver_MarginAtLeast() {
	_, solver := newMarket()
	fmt.Println(solver.MarginAtLeast(context.Background(), stall{apples: 7, mine: 6, theirs: 5}, 1))
	// Output: false <nil>
}

func ExampleScoringSolver_GoodMove() {
	game, solver := newMarket()
	start := stall{apples: 20, mine: 6, theirs: 5}
	move, err := solver.GoodMove(context.Background(), start)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Action(solver, start, move))
	// Output: 3 <nil>
}

func ExampleScoringSolver_RankedMoves() {
	_, solver := newMarket()
	ranked, err := solver.RankedMoves(context.Background(), stall{apples: 20, mine: 6, theirs: 5})
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range ranked {
		fmt.Println("buying", move.Gain, "leads by", move.Margin)
	}
	// Output:
	// buying 3 leads by 2
	// buying 2 leads by 1
	// buying 1 leads by 0
}

func ExampleScoringSolver_ChooseMove() {
	_, solver := newMarket()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	choice, err := solver.ChooseMove(ctx, stall{apples: 30, mine: 12, theirs: 12})
	fmt.Println(choice.Margin, choice.IsExact, err)
	// Output: 0 true <nil>
}
