package cgt_test

import (
	"context"
	"fmt"
	"iter"
	"log"

	"github.com/cgt/cgt"
)

const rackColumns, rackRows = 5, 4

// A rack is a Connect Four board: the discs of the player to move, and all the discs. Each
// column has a bit for each row and a spare one on top.
type rack struct{ mine, all uint64 }

func columnMask(column int) uint64 { return (1<<rackRows - 1) << (column * (rackRows + 1)) }

// drop returns the rack as the other player then sees it, unless the column is full.
func (r rack) drop(column int) (rack, bool) {
	cell := (r.all + 1<<(column*(rackRows+1))) & columnMask(column)
	return rack{r.mine ^ r.all, r.all | cell}, cell != 0
}

// columnOf labels a move, by what has changed.
func columnOf(from, to rack) int {
	column := 0
	for (from.all^to.all)&columnMask(column) == 0 {
		column++
	}
	return column
}

type connectFour struct{}

// Moves tries the middle first.
func (connectFour) Moves(r rack) iter.Seq[rack] {
	return func(yield func(rack) bool) {
		for _, column := range [rackColumns]int{2, 1, 3, 0, 4} {
			if next, ok := r.drop(column); ok && !yield(next) {
				return
			}
		}
	}
}

// Result is for the player to move, so a line of the other's discs is a loss.
func (connectFour) Result(r rack) cgt.Outcome {
	theirs := r.mine ^ r.all
	for _, step := range [...]int{1, rackRows, rackRows + 1, rackRows + 2} {
		if pairs := theirs & (theirs >> step); pairs&(pairs>>(2*step)) != 0 {
			return cgt.Loss
		}
	}
	for column := range rackColumns {
		if _, ok := r.drop(column); ok {
			return cgt.Unknown
		}
	}
	return cgt.Draw
}

func rackAfter(moves ...int) (r rack) {
	for _, column := range moves {
		r, _ = r.drop(column)
	}
	return r
}

// The rules are all that a board game needs. The solver prunes, and orders the moves.
func Example_connectFour() {
	ctx, solver := context.Background(), cgt.NewSolver(connectFour{})
	fmt.Println(solver.Outcome(ctx, rack{}))

	careless := rackAfter(1, 1, 2, 2)
	move, err := solver.BestMove(ctx, careless)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("drop in column", columnOf(careless, move))
	// Output:
	// draw <nil>
	// drop in column 3
}

// The first player's opening keeps the draw.
func ExampleSolver_GoodMove() {
	ctx, solver := context.Background(), cgt.NewSolver(connectFour{})
	move, err := solver.GoodMove(ctx, rack{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solver.Outcome(ctx, move))
	// Output: draw <nil>
}

// A mate in two is three moves: the player's, the reply, and the player's again.
func ExampleSolver_WinsWithin() {
	solver := cgt.NewSolver(connectFour{})
	fmt.Println(solver.WinsWithin(context.Background(), rackAfter(1, 1, 2, 2), 1))
	fmt.Println(solver.WinsWithin(context.Background(), rackAfter(1, 1, 2, 2), 3))
	// Output:
	// false <nil>
	// true <nil>
}

func ExampleWithWorkers() {
	solver := cgt.NewSolver(connectFour{}, cgt.WithWorkers(4))
	fmt.Println(solver.Outcome(context.Background(), rack{}))
	// Output: draw <nil>
}

func ExampleWithEviction() {
	solver := cgt.NewSolver(connectFour{}, cgt.WithMemoryLimit(100_000), cgt.WithEviction())
	fmt.Println(solver.Outcome(context.Background(), rack{}))
	// Output: draw <nil>
}
