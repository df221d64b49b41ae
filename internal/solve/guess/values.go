package guess

import (
	"math"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/internal/table/tablebase"
)

// A value is for the player to move. In a game for points it is a margin. In any other it is an estimate, or else
// won-d for a win in d moves, and as much below 0 for a loss. A float64 holds all of those exactly.
const (
	won          = 1 << 50
	decisive     = won / 2
	mostEstimate = won / 4
)

func worthOf(o job.Outcome) float64 { return (float64(o) - float64(job.Draw)) * won }

func (s *Search) isDecisive(value float64) bool {
	return math.Abs(value) > decisive && !s.rules.IsScoring()
}

// A window is the values that matter: those between alpha and beta.
type window struct {
	alpha, beta float64
	isOpen      bool // it is not a null one
}

// null returns a window that only tells whether a value passes alpha. It is just wide enough to outlast the rounding of gains.
func (w window) null() window {
	return window{alpha: w.alpha, beta: min(w.alpha+0x1p-30*max(math.Abs(w.alpha), 1), w.beta)}
}

// up returns the worth of a move to a position with a value.
func (s *Search) up(value float64, m *move) float64 {
	switch {
	case m.again:
		return m.gain + value
	case s.isDecisive(value):
		return math.Copysign(1, value) - value
	}
	return m.gain - value
}

// down returns the window for the position that a move leads to.
func (s *Search) down(w window, m *move) window {
	if m.again {
		return window{w.alpha - m.gain, w.beta - m.gain, w.isOpen}
	}
	value := func(worth float64) float64 {
		if s.isDecisive(worth) {
			return -worth - math.Copysign(1, worth)
		}
		return m.gain - worth
	}
	return window{value(w.beta), value(w.alpha), w.isOpen}
}

// final returns the value of a position that has no move.
func (w *worker) final(s game.Position) float64 {
	if !w.rules.IsScoring() {
		return worthOf(w.rules.Stuck)
	}
	if w.err != nil {
		return 0 // it may have moves that were not taken
	}
	t, err := w.rules.FinalTotals(s)
	w.fail(err)
	return w.rules.Scale.NearSum(t.First)
}

// kept returns the value that the tablebase has.
func (w *worker) kept(standIn game.Position) (value float64, isKept bool) {
	if w.base.Has(tablebase.Exact) && w.rules.IsScoring() {
		t, isKept := w.reader.Totals(standIn)
		return w.rules.Scale.NearSum(w.rules.Scale.MarginSum(t)), isKept
	}
	if !w.base.HasBounds() {
		return 0, false
	}
	b := w.reader.Bounds(standIn)
	switch {
	case w.rules.IsScoring():
		return float64(b.Lo), b.IsExact()
	case b.Lo > 0:
		return won - float64(table.Won-b.Lo), true
	case b.Hi < 0:
		return float64(table.Won+b.Hi) - won, true
	}
	return 0, b.IsExact()
}
