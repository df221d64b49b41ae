// Package check tries a game's rules on a sample of its positions, and names the first fault that
// it finds.
//
// [Strictly] is for a test. It reports each breach of the contract, and whatever looks like one. A [Spot]
// check runs unasked, so it is short and reports only what is certain: a position may cache what it
// likes, and a stand-in need only play like the position that it stands for.
package check

import (
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/table"
)

// Rules are a game of any kind. A function may be nil unless it says otherwise.
type Rules struct {
	game.Identity
	// Moves is never nil. In a partizan game the gain of a move says whose it is.
	Moves, Split, Unmoves game.Lister
	Result                func(game.Position) job.Outcome
	Final                 func(game.Position) points.Gain
	CheckMove             func(game.Position) error
	// Bounded is nil unless the game has bounds of its own.
	Bounded *game.Rules
	Roots   *table.Roots
	// NewValues returns the values that the parts of a Split add up to. If it is nil they are nimbers.
	NewValues func(*job.Meter) Values
	// ByValue says that a key or Canonical may merge any positions of one value. Canonical is then
	// given only parts.
	ByValue bool
	// IgnoresResult says that the solver never asks Result, so the moves must end where that says.
	IgnoresResult bool
}

// hasHints reports whether the solver trusts more of the game than its moves, as values.
func (r *Rules) hasHints() bool {
	return r.Canonical != nil || r.Index != nil || r.Split != nil || r.IgnoresResult || r.Bounded != nil || r.Key != nil || r.Positions.IsMutable()
}
