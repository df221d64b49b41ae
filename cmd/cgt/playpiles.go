package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/cgt/cgt"
)

// maxDrawn is the most stones, squares or rows that are drawn one by one.
const maxDrawn = 40

// A pilesMatch is a match of any game but the coin row.
type pilesMatch struct {
	game
	solver *cgt.Solver[cgt.Piles]
	at     cgt.Piles
	misere bool
}

func newPilesMatch(g game, start cgt.Piles, misere bool, options []cgt.Option) match {
	return &pilesMatch{g, cgt.NewSolver(g.rules, options...), start, misere}
}

func (m *pilesMatch) check(ctx context.Context) error {
	_, err := m.solver.Outcome(ctx, m.at)
	return err
}

func (m *pilesMatch) over() bool {
	for range m.rules.Moves(m.at) {
		return false
	}
	return true
}

func (m *pilesMatch) verdict(usersTurn bool) string {
	if usersTurn == m.misere {
		return "No move is left. You win."
	}
	return "No move is left. I win."
}

func (m *pilesMatch) draw() string {
	var b strings.Builder
	switch {
	case m.kind == race || m.at.Len() == 0 || m.at.Len() > maxDrawn || m.kind == chomp && m.at.At(0) > maxDrawn:
		fmt.Fprintf(&b, "  %s\n", m.describePosition(m.at))
	case m.kind == chomp:
		b.WriteString("   ")
		for col := range m.at.At(0) {
			fmt.Fprintf(&b, "%3d", col+1)
		}
		for row, length := range m.at.Ints() {
			fmt.Fprintf(&b, "\n%3d%s", row+1, strings.Repeat("  #", length))
		}
		return strings.Replace(b.String(), "#", "X", 1) + "\n"
	default:
		for i, size := range m.at.Ints() {
			stones := strings.Repeat("o", min(size, maxDrawn))
			if size > maxDrawn {
				stones += "..."
			}
			fmt.Fprintf(&b, "  heap %d: %s (%d)\n", i+1, stones, size)
		}
	}
	return b.String()
}

func (m *pilesMatch) howToMove() string {
	goal, typing := "wins", `a heap and how many to take, as in "1 2"`
	if m.misere {
		goal = "loses"
	}
	switch {
	case m.kind == race:
		typing = "how much to add"
	case m.kind == chomp:
		typing = `a row and a column, as in "2 3". The X is poisoned and stays`
	case m.name == "grundy":
		typing = `a heap and the size of one part, as in "1 2"`
	case m.name == "hex":
		typing += ".\nTo split the rest, add the sizes of all its parts but one"
	case m.kind == splitGame:
		typing += ".\nTo split the rest, add the size of one part"
	case m.at.Len() == 1:
		typing = "how many to take"
	}
	return fmt.Sprintf("A move %s.\nWhoever makes the last move %s.\nType %s.", m.rule, goal, typing)
}

func (m *pilesMatch) turnTo(to cgt.Piles) (turn, error) {
	words, err := m.describeMove(m.at, to)
	return turn{words: words, make: func(bool) { m.at = to }}, err
}

// guess keeps the game going when it reaches a position that is too large to solve.
func (m *pilesMatch) guess(ctx context.Context) (t turn, outlook string, err error) {
	ctx, cancel := context.WithTimeout(ctx, guessTime)
	defer cancel()
	choice, err := m.solver.ChooseMove(ctx, m.at)
	if err != nil {
		return t, "", err
	}
	t, err = m.turnTo(choice.To)
	t.guessed = choice.Outcome == cgt.Unknown
	return t, outlooks[choice.Outcome], err
}

const guessTime = 250 * time.Millisecond

var outlooks = map[cgt.Outcome]string{cgt.Win: "That wins.", cgt.Loss: "But every move loses to best play.", cgt.Unknown: tooLargeToSolve}

func (m *pilesMatch) best(ctx context.Context) (t turn, outlook string, err error) {
	outcome, err := m.solver.Outcome(ctx, m.at)
	var to cgt.Piles
	if err == nil {
		to, err = m.solver.BestMove(ctx, m.at)
	}
	if errors.Is(err, cgt.ErrLimit) {
		return m.guess(ctx)
	}
	if err != nil {
		return t, "", err
	}
	t, err = m.turnTo(to)
	return t, outlooks[outcome], err
}

func (m *pilesMatch) parse(ctx context.Context, text string) (turn, error) {
	numbers, err := parseWholes(text)
	if err != nil || len(numbers) == 0 || slices.Min(numbers) < 0 {
		return turn{}, errors.New(`it needs whole numbers; type "help"`)
	}
	var to cgt.Piles
	switch m.kind {
	case chomp:
		to, err = m.bite(numbers)
	case race:
		to, err = m.add(ctx, numbers)
	default:
		to, err = m.take(ctx, numbers)
	}
	if err != nil {
		return turn{}, err
	}
	return m.turnTo(to)
}

// refusal explains a move that the solver does not allow.
func (m *pilesMatch) refusal(allowed bool, err error) error {
	if !allowed && err == nil {
		return errors.New("a move " + m.rule)
	}
	return err
}

// add reads an amount, which is judged as if the target were far off, and then stops there.
func (m *pilesMatch) add(ctx context.Context, numbers []int) (cgt.Piles, error) {
	if len(numbers) != 1 {
		return cgt.Piles{}, m.refusal(false, nil)
	}
	endless := cgt.NewSolver(cgt.Race{Target: math.MaxInt, Max: m.race.Max})
	total := m.at.At(0) + min(numbers[0], m.race.Target-m.at.At(0))
	return cgt.PilesOf(total), m.refusal(endless.IsMove(ctx, 0, numbers[0]))
}

func (m *pilesMatch) bite(numbers []int) (cgt.Piles, error) {
	if len(numbers) != 2 {
		return cgt.Piles{}, errors.New("it needs a row and a column")
	}
	bite := cgt.Bite{Row: numbers[0], Col: numbers[1]}
	to, err := bite.From(m.at)
	switch {
	case err == nil:
		return to, nil
	case bite == cgt.Bite{Row: 1, Col: 1}:
		return to, errors.New("that square is poisoned")
	}
	return to, errors.New("there is no such square")
}

// take reads a heap, an amount and, for a split, all the parts but one.
func (m *pilesMatch) take(ctx context.Context, numbers []int) (cgt.Piles, error) {
	if len(numbers) == 1 && m.at.Len() == 1 {
		numbers = []int{1, numbers[0]}
	}
	if m.name == "grundy" {
		numbers = slices.Insert(numbers, 1, 0)
	}
	if len(numbers) != 2 && (len(numbers) != 3 || m.kind != splitGame) && (len(numbers) != 4 || m.name != "hex") {
		return cgt.Piles{}, errors.New(`it has too many numbers or too few; type "help"`)
	}
	i, amount, parts := numbers[0]-1, numbers[1], numbers[2:]
	if i < 0 || i >= m.at.Len() {
		return cgt.Piles{}, fmt.Errorf("there is no heap %d", i+1)
	}
	if amount > m.at.At(i) {
		return cgt.Piles{}, fmt.Errorf("the heap has only %d", m.at.At(i))
	}
	rest := m.at.At(i) - amount
	for _, part := range parts {
		rest -= part
		if rest < 0 {
			return cgt.Piles{}, fmt.Errorf("only %d are left to split", m.at.At(i)-amount)
		}
	}
	parts = append(parts, rest)
	if m.kind == splitGame {
		parts = slices.DeleteFunc(parts, func(n int) bool { return n == 0 })
		slices.Sort(parts)
	}
	to := cgt.PilesOf(slices.Replace(m.at.Ints(), i, i+1, parts...)...)
	return to, m.refusal(m.solver.IsMove(ctx, m.at, to))
}
