package cgt_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/cgt/cgt"
)

// A field is a position of Dodgem, by Colin Vout, on a board of 5 by 5. Each player has four cars, and wins by driving
// them all off the far side. A car moves a square forward or sideways, so play can repeat.
type field struct {
	cars [5][5]byte // '>' drives to the right and '^' upward; row 0 is the top
	turn byte
}

// A drive takes the car on a square in a direction.
type drive struct {
	row, col  int
	direction string
}

func (d drive) String() string { return fmt.Sprintf("%c%d %s", 'a'+d.col, 5-d.row, d.direction) }

func (d drive) target() (row, col int, isOnBoard bool) {
	row, col = d.row, d.col
	switch d.direction {
	case "up":
		row--
	case "down":
		row++
	case "left":
		col--
	case "right":
		col++
	}
	return row, col, min(row, col) >= 0 && max(row, col) < 5
}

func legalDrives(f field) (drives []drive) {
	directions := [3]string{"right", "up", "down"} // forward first
	if f.turn == '^' {
		directions = [3]string{"up", "left", "right"}
	}
	for i, direction := range directions {
		for square := range 25 {
			d := drive{square / 5, square % 5, direction}
			if f.cars[d.row][d.col] != f.turn {
				continue
			}
			if row, col, isOnBoard := d.target(); isOnBoard && f.cars[row][col] == '.' || !isOnBoard && i == 0 {
				drives = append(drives, d)
			}
		}
	}
	return drives
}

func applyDrive(f field, d drive) field {
	f.cars[d.row][d.col] = '.'
	if row, col, isOnBoard := d.target(); isOnBoard {
		f.cars[row][col] = f.turn
	}
	f.turn ^= '>' ^ '^'
	return f
}

// dodgem gets its Moves from the actions.
type dodgem struct{ cgt.Actions[field, drive] }

// Estimate is the lead of the player to move, in steps that the cars have yet to drive.
func (dodgem) Estimate(f field) (lead int) {
	for square := range 25 {
		switch row, col := square/5, square%5; f.cars[row][col] {
		case '>':
			lead -= 5 - col
		case '^':
			lead += row + 1
		}
	}
	if f.turn == '^' {
		return -lead
	}
	return lead
}

func parseField(turn byte, rows ...string) field {
	f := field{turn: turn}
	for row, text := range rows {
		copy(f.cars[row][:], text)
	}
	return f
}

// In Dodgem a player wins who has no move: all their cars have left, or the other player has blocked them.
func newDodgem() (dodgem, *cgt.Solver[field]) {
	game := dodgem{cgt.Actions[field, drive]{Legal: legalDrives, Apply: applyDrive}}
	return game, cgt.NewSolver(game, cgt.WithMisere())
}

// A bot for a game that repeats, with named moves and a clock.
func Example_bot() {
	game, solver := newDodgem()
	think := func(f field, limit time.Duration) (drive, cgt.Choice[field]) {
		ctx, cancel := context.WithTimeout(context.Background(), limit)
		defer cancel()
		choice, err := solver.ChooseMove(ctx, f)
		if err != nil {
			log.Fatal(err)
		}
		action, err := game.Action(solver, f, choice.To)
		if err != nil {
			log.Fatal(err)
		}
		return action, choice
	}

	// The start is too large to solve in the time, so the move is a guess. It may differ from run to run.
	_, choice := think(parseField('>', ">....", ">....", ">....", ">....", ".^^^^"), 20*time.Millisecond)
	fmt.Println("at the start the outcome is", choice.Outcome)

	// Near the end it is proved, and the bot answers at once.
	action, choice := think(parseField('>', ".....", "..>..", "...^.", ".....", "....."), time.Minute)
	fmt.Printf("%v: a %v in %d moves\n", action, choice.Outcome, choice.Depth)
	// Output:
	// at the start the outcome is unknown
	// c4 right: a win in 6 moves
}
