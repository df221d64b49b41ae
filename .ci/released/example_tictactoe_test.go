package cgt_test

import (
	"context"
	"fmt"
	"iter"
	"log"
	"strings"

	"github.com/cgt/cgt"
)

// A board is nine cells by rows, each 'X', 'O' or '.'. The side to move follows
// from the number of marks.
type board string

const emptyGrid board = "........."

type ticTacToe struct{}

func (ticTacToe) Moves(b board) iter.Seq[board] {
	mark := board("X")
	if strings.Count(string(b), ".")%2 == 0 {
		mark = "O"
	}
	return func(yield func(board) bool) {
		for i, cell := range b {
			if cell == '.' && !yield(b[:i]+mark+b[i+1:]) {
				return
			}
		}
	}
}

// Result is for the player to move, so three in a row is a loss.
func (ticTacToe) Result(b board) cgt.Outcome {
	for _, line := range [][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}} {
		if cell := b[line[0]]; cell != '.' && cell == b[line[1]] && cell == b[line[2]] {
			return cgt.Loss
		}
	}
	if !strings.Contains(string(b), ".") {
		return cgt.Draw
	}
	return cgt.Unknown
}

// Canonical returns the least of the board's rotations and reflections.
func (ticTacToe) Canonical(b board) board {
	least := b
	for range 4 {
		b = board([]byte{b[6], b[3], b[0], b[7], b[4], b[1], b[8], b[5], b[2]})
		least = min(least, b, b[6:]+b[3:6]+b[:3])
	}
	return least
}

// Tic-tac-toe has a Referee for its lines and draws, and a Canonicalizer for its
// symmetries.
func Example_ticTacToe() {
	ctx := context.Background()
	solver := cgt.NewSolver(ticTacToe{})
	outcome, err := solver.Outcome(ctx, emptyGrid)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the empty board is a", outcome)

	line, err := solver.Line(ctx, "XO.......")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("but after O's mistake, X wins:", line)
	// Output:
	// the empty board is a draw
	// but after O's mistake, X wins: [XO.X..... XO.X..O.. XO.XX.O.. XOOXX.O.. XOOXXXO..]
}
