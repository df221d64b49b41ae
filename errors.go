package cgt

import (
	"errors"
	"fmt"

	budget "github.com/cgt/cgt/internal/job"
)

// Errors match these with [errors.Is]. Their text names the value at fault and
// the way out. A cancelled query returns its context's error.
var (
	// ErrInvalid reports bad rules, a bad position or a bad argument.
	ErrInvalid = budget.ErrInvalid
	// ErrLimit reports a job that needs more than the memory limit, or passes a
	// fixed one that its call documents. A known size is refused before anything is allocated.
	ErrLimit = budget.ErrLimit
	// ErrCycle reports that the search for a Grundy value or a score met a
	// repeated position.
	ErrCycle = budget.ErrCycle
	// ErrNoGrundy reports a Grundy value asked where values do not add: in misère
	// play, or in a game with a [Referee].
	ErrNoGrundy = budget.ErrNoGrundy
	// ErrNoPeriod reports that [FindPeriod] stopped without a proof.
	ErrNoPeriod = budget.ErrNoPeriod
	// ErrGameOver reports a move asked of a finished position.
	ErrGameOver = budget.ErrGameOver
	// ErrOverflow reports a total, margin, remoteness, period or value that does not fit its type.
	ErrOverflow = budget.ErrOverflow
)

// errSearch is how a shortcut hands a position over to the engine.
var errSearch = errors.New("cgt: no shortcut")

func invalid(format string, args ...any) error {
	return budget.Invalid(format, args...)
}

func gameOver[S any](s S) error {
	return fmt.Errorf("%w: no move from %s", ErrGameOver, brief(s))
}

// brief writes a position for an error, cut short if it is long.
func brief[S any](s S) string {
	const most = 200
	text := fmt.Sprintf("%+v", s)
	if short := fmt.Sprintf("%.*s", most, text); short != text {
		return short + "..."
	}
	return text
}

func checkHeap(heap int) error {
	if heap < 0 {
		return invalid("heap %d is negative; a heap holds 0 or more", heap)
	}
	return nil
}

func errNilGame() error { return invalid("the game or its key function is nil") }
