package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"io"
	"slices"
	"strings"
)

// A match is a game in progress.
type match interface {
	// check returns any fault in the rules or the starting position.
	check(ctx context.Context) error
	draw() string
	over() bool
	// howToMove explains what to type.
	howToMove() string
	// best returns the solver's choice of move, and what it leads to for the mover.
	best(ctx context.Context) (t turn, outlook string, err error)
	// parse reads a move. Its error tells the player what is wrong.
	parse(ctx context.Context, text string) (turn, error)
	// verdict is for a match that is over, with the user to move or not.
	verdict(usersTurn bool) string
}

// A turn is a move that has not been made yet.
type turn struct {
	words   string
	make    func(byUser bool)
	guessed bool
}

const tooLargeToSolve = "That is a guess: this position needs more than -memory allows."

func definePlay(c *call, flags *flag.FlagSet) func(context.Context) error {
	c.defineMisere(flags)
	second := flags.Bool("second", false, "let the solver move first")
	return func(ctx context.Context) error {
		if slices.Contains(c.args, "-") {
			return usageError("play reads moves from standard input, so give the position as arguments")
		}
		m, err := c.newMatch()
		if err == nil {
			err = m.check(ctx)
		}
		if err != nil {
			return err
		}
		return c.play(ctx, m, !*second)
	}
}

func (c *call) newMatch() (match, error) {
	if c.game.kind == coinRow {
		row, err := c.coins()
		if err != nil {
			return nil, err
		}
		return row.match(c.options()), nil
	}
	start, err := c.position()
	return newPilesMatch(c.game, start, c.misere, c.options()), err
}

var errLeft = errors.New("the user left")

func (c *call) play(ctx context.Context, m match, usersTurn bool) error {
	input := bufio.NewReaderSize(c.in, maxLine)
	c.printf("%s\nType \"hint\" for the best move, or \"quit\".\n", m.howToMove())
	for ; !m.over(); usersTurn = !usersTurn {
		c.printf("\n%s", m.draw())
		var t turn
		var err error
		if usersTurn {
			t, err = c.askMove(ctx, m, input)
		} else if err = c.printer.Flush(); err == nil {
			t, _, err = m.best(ctx)
		}
		if errors.Is(err, errLeft) {
			c.printf("Goodbye.\n")
			return nil
		}
		if err != nil {
			return err
		}
		c.printf("%s %s.\n", map[bool]string{true: "You", false: "I"}[usersTurn], t.words)
		if t.guessed {
			c.printf("%s\n", tooLargeToSolve)
		}
		t.make(usersTurn)
	}
	c.printf("\n%s%s\n", m.draw(), m.verdict(usersTurn))
	return nil
}

func (c *call) askMove(ctx context.Context, m match, input *bufio.Reader) (turn, error) {
	for {
		c.printf("Your move: ")
		if err := c.printer.Flush(); err != nil {
			return turn{}, err
		}
		line, err := readLine(input)
		switch {
		case errors.Is(err, bufio.ErrTooLong):
			c.printf("That is not a legal move: the line is too long.\n")
			continue
		case errors.Is(err, io.EOF):
			c.printf("\n")
			return turn{}, errLeft
		case err != nil:
			return turn{}, err
		}
		switch text := strings.ToLower(strings.TrimFunc(line, isSeparator)); text {
		case "":
		case "quit", "q", "exit":
			return turn{}, errLeft
		case "help":
			c.printf("%s\n", m.howToMove())
		case "hint", "h", "?":
			t, outlook, err := m.best(ctx)
			if err != nil {
				return t, err
			}
			c.printf("Hint: %s. %s\n", t.words, outlook)
		default:
			t, err := m.parse(ctx, text)
			if err == nil || ctx.Err() != nil {
				return t, err
			}
			c.printf("That is not a legal move: %v.\n", err)
		}
	}
}

// maxLine is far more than any move takes.
const maxLine = 64 << 10

// readLine passes over all of a line that is too long.
func readLine(input *bufio.Reader) (string, error) {
	line, more, err := input.ReadLine()
	if !more {
		return string(line), err
	}
	for more && err == nil {
		_, more, err = input.ReadLine()
	}
	return "", bufio.ErrTooLong
}
