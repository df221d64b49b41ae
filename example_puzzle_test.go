package cgt_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cgt/cgt"
)

// A grid is a position of Connect Four: the columns from the left, each with its discs from the bottom.
type grid struct {
	discs  [7][6]byte
	turn   byte
	hasWon bool // the player who has just moved
}

func openColumns(g grid) (columns []int) {
	for _, column := range []int{4, 3, 5, 2, 6, 1, 7} {
		if g.discs[column-1][5] == 0 {
			columns = append(columns, column)
		}
	}
	return columns
}

func drop(g grid, column int) grid {
	x, y := column-1, 0
	for g.discs[x][y] != 0 {
		y++
	}
	g.discs[x][y] = g.turn
	run := func(dx, dy int) (n int) {
		for x, y := x+dx, y+dy; min(x, y) >= 0 && x < 7 && y < 6 && g.discs[x][y] == g.turn; x, y = x+dx, y+dy {
			n++
		}
		return n
	}
	g.hasWon = max(run(1, 0)+run(-1, 0), run(0, -1), run(1, 1)+run(-1, -1), run(1, -1)+run(-1, 1)) >= 3
	g.turn ^= 'x' ^ 'o'
	return g
}

type dropping struct{ cgt.Actions[grid, int] }

func (dropping) Result(g grid) cgt.Outcome {
	switch {
	case g.hasWon:
		return cgt.Loss
	case len(openColumns(g)) == 0:
		return cgt.Draw
	}
	return cgt.Unknown
}

// A checker of puzzles. One is sound if exactly one move wins in the time.
func Example_puzzle() {
	game := dropping{cgt.Actions[grid, int]{Legal: openColumns, Apply: drop}}
	solver, ctx := cgt.NewSolver(game), context.Background()
	check := func(played string, turns int) (string, error) {
		g := grid{turn: 'x'}
		for _, digit := range played {
			g = drop(g, int(digit-'0'))
		}
		ranked, err := solver.RankedWithin(ctx, g, 2*turns-1)
		switch {
		case err != nil || ranked[0].Outcome != cgt.Win:
			return "there is no such win", err
		case len(ranked) > 1 && ranked[1].Outcome == cgt.Win:
			return "there is more than one key move", nil
		}
		line, err := solver.Line(ctx, g)
		if err != nil {
			return "", err
		}
		columns, err := game.Line(solver, g, line)
		return fmt.Sprint("sound, with the line ", columns), err
	}

	for _, played := range []string{"44", "4455", "3355"} {
		verdict, err := check(played, 2)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("a win in 2 after %s: %s\n", played, verdict)
	}
	// Output:
	// a win in 2 after 44: there is no such win
	// a win in 2 after 4455: there is more than one key move
	// a win in 2 after 3355: sound, with the line [4 4 2]
}
