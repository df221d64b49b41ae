// Package game is a game's rules as the engine sees them: functions on packed positions.
//
// The functions in adapt.go make those from a user's. With the public packages' own thin methods, they are
// all the code that a user's build compiles for each type of position.
package game

import (
	"iter"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/position"
)

// A Position is packed by the [Identity.Positions] of its game.
type Position = position.Position

// A Reward is what a move gives besides its position. It is zero unless the game is played for points.
type Reward struct {
	Gain  points.Gain
	Again bool // the same player moves next
}

// A Yield takes a move, and reports whether more are wanted.
type Yield = func(to Position, r Reward) bool

// A Lister is a method such as Moves or Split. It returns a function that shows yield what the method lists for a
// position. That may go on after yield has returned false, and belongs to one goroutine.
type Lister func(yield Yield, lends bool) func(from Position)

// Bind is for a search, which lists many positions. Binding allocates, and listing does not.
func (l Lister) Bind(yield Yield) func(from Position) { return l(yield, false) }

// Borrow is [Lister.Bind] for a yield that calls [position.Type.Keep] on the few positions that it holds on to.
func (l Lister) Borrow(yield Yield) func(from Position) { return l(yield, true) }

// From is for listing one position, where the rewards do not matter.
func (l Lister) From(s Position) iter.Seq[Position] {
	return func(yield func(Position) bool) {
		l.Bind(func(to Position, _ Reward) bool { return yield(to) })(s)
	}
}

// An Identity says which positions of a game count as one. A function is nil if the game lacks it.
type Identity struct {
	Positions, Keys *position.Type
	Key             func(standIn Position) Position // nil if each position is its own key
	Canonical       func(Position) Position
	Index           func(standIn Position) int
	Size            int // of the index, or 0
	Position        func(index int) (Position, bool)
	// IsPartial says that only the endgames have numbers. Index is -1 for the rest.
	IsPartial bool
}

// StandIn returns the position that is stored for s and all those symmetric to it.
func (id *Identity) StandIn(s Position) Position {
	if id.Canonical == nil {
		return s
	}
	return id.Canonical(s)
}

// KeyOf returns the key of a position.
func (id *Identity) KeyOf(s Position) Position {
	if id.Key == nil {
		return s
	}
	return id.Key(s)
}

// ByKeys returns the identity without its index.
func (id Identity) ByKeys() Identity {
	id.Index, id.Size, id.Position, id.IsPartial = nil, 0, nil, false
	return id
}

// Distinct returns the identity that tells even symmetric positions apart.
func (id Identity) Distinct() Identity {
	id.Canonical = nil
	return id.ByKeys()
}

// WithSteadyKeys returns an identity whose keys are the indexes, if the game has those and its own keys may be
// addresses, which new positions never share.
func (id Identity) WithSteadyKeys() Identity {
	if id.Index == nil || !id.Keys.IsMutable() {
		return id
	}
	return id.KeyedByIndex()
}

// KeyedByIndex returns an identity whose keys are the indexes.
func (id Identity) KeyedByIndex() Identity {
	index := id.Index
	id.Keys = position.Ints.Type
	id.Key = func(standIn Position) Position { return position.Int(index(standIn)) }
	return id
}

// Plain returns the identity of values that are their own keys.
func Plain(t *position.Type) Identity { return Identity{Positions: t, Keys: t} }

// IndexOf returns the index of a stand-in, or an error if that is out of range.
func (id *Identity) IndexOf(standIn Position) (int, error) {
	index := id.Index(standIn)
	if index < 0 || index >= id.Size {
		return -1, id.BadIndex(standIn, index)
	}
	return index, nil
}

// IsNumbered reports whether an index is meant as one.
func (id *Identity) IsNumbered(index int) bool { return index != -1 || !id.IsPartial }

// Name writes a position for an error.
func (id *Identity) Name(s Position) string { return id.Positions.Name(s) }

// BadIndex reports an index that is out of range.
func (id *Identity) BadIndex(s Position, index int) error {
	if id.IsPartial && index == -1 {
		return job.Invalid("%s is no endgame, but Position or a move from an endgame leads to it", id.Name(s)).
			Advise("IsEndgame must hold for all that follows an endgame")
	}
	return job.Invalid("Index of %s is %d and Size is %d", id.Name(s), index, id.Size).Advise("an index must be from 0 to Size()-1")
}

// Judged returns what a referee has said of a position, unless that is no outcome.
func (id *Identity) Judged(s Position, o job.Outcome) (job.Outcome, error) {
	if o > job.Win {
		return job.Unknown, job.Invalid("Result of %s is Outcome(%d)", id.Name(s), o).Advise("it must be Unknown, Loss, Draw or Win")
	}
	return o, nil
}

// WrongPosition reports that Position does not undo Index.
func (id *Identity) WrongPosition(index int, s Position) error {
	return job.Invalid("Position(%d) is %s, whose Index is %d", index, id.Name(s), id.Index(s)).
		Advise("Position must undo Index, or report false")
}

// Rules are all that a game can do, read once. A function may be nil unless it says otherwise.
type Rules struct {
	Identity
	// Moves is never nil. It gets out of an endless iterator that ignores yield, which Unguarded lets a check see.
	Moves, Unguarded Lister
	// Stuck is the outcome for a player who has no move, or Unknown in a game that is played for points.
	Stuck job.Outcome
	Scale points.Scale // of such a game
	// Result returns the outcome of a finished position, and Unknown for any other.
	Result func(Position) job.Outcome
	// Final returns the last gain of a player who has no move, in a game for points.
	Final func(Position) points.Gain
	// These are certain of a position at which play may go on. A game has at most one of them.
	OutcomeBounds func(Position) (least, most job.Outcome)
	MarginBounds  func(Position) (least, most points.Gain)
	// Estimate guesses how good a position is for the player to move.
	Estimate func(Position) int
	// Split yields independent parts, and Unmoves the positions that have a move to one.
	Split, Unmoves Lister
	Direct

	// Only the library's own rule sets have the rest.

	// Reduce is a Canonical for results alone: a walk still tells such positions apart.
	Reduce func(Position) Position
	// CheckMove refuses a position that no move may lead to.
	CheckMove func(Position) error
	// Depth returns a number of moves that play lasts at least, if each player takes the
	// first move. A search of a huge heap can then be refused before it fills the memory.
	Depth func(Position) float64
	// CountMoves and IsMove spare going through what may be 10^18 moves.
	CountMoves func(Position) float64
	IsMove     func(from, to Position) (bool, error)
	// Leaves takes the place of Moves in a game on one heap, whose moves each leave a list of heaps.
	Leaves func(heap int) iter.Seq[[]int]
	// Pairs has the same moves, if each leaves at most two heaps. A 0 stands for none.
	Pairs func(heap int, yield func(a, b int) bool)
}

// IsScoring reports whether the game is played for points.
func (r *Rules) IsScoring() bool { return r.Stuck == job.Unknown }

// HasBounds reports whether the game knows any of its own.
func (r *Rules) HasBounds() bool { return r.OutcomeBounds != nil || r.MarginBounds != nil }

// Misere turns the rules of normal play into those of misère play.
func (r *Rules) Misere() {
	r.Stuck, r.Split, r.OutcomeBounds = job.Win, nil, nil
	result := r.Result
	if result == nil {
		return
	}
	r.Result = func(s Position) job.Outcome {
		o := result(s)
		if o == job.Win || o == job.Loss {
			return o.Opposite()
		}
		return o
	}
}

// Stored returns the identity by which results are kept.
func (r *Rules) Stored() Identity {
	id := r.Identity
	if r.Reduce != nil {
		id.Canonical = r.Reduce
	}
	return id
}

// StoredAs returns the stand-in by that identity.
func (r *Rules) StoredAs(s Position) Position {
	if r.Reduce != nil {
		return r.Reduce(s)
	}
	return r.StandIn(s)
}

// CheckValuesAdd returns an error unless the game has Grundy values.
func (r *Rules) CheckValuesAdd() error {
	switch {
	case r.Stuck != job.Loss:
		return job.Errorf(job.ErrNoGrundy, "values do not add in misère play").Advise("ask for the outcome")
	case r.Result != nil:
		return job.Errorf(job.ErrNoGrundy, "values do not add in a game with a Referee").Advise("ask for the outcome")
	}
	return nil
}

// Verdict returns the referee's outcome, or Unknown if there is none.
func (r *Rules) Verdict(s Position) (job.Outcome, error) {
	if r.Result == nil {
		return job.Unknown, nil
	}
	return r.Judged(s, r.Result(s))
}

// CheckGain refuses that of a move to a position, if it is NaN or infinite.
func (r *Rules) CheckGain(to Position, gain points.Gain) error {
	if r.Scale.IsFinite(gain) {
		return nil
	}
	return job.Invalid("the move to %s gains %v", r.Name(to), r.Scale.Near(gain)).Advise("a gain must be finite")
}

// FinalTotals returns those of a position that has no move, in a game for points.
func (r *Rules) FinalTotals(s Position) (t points.Totals, err error) {
	if r.Final == nil {
		return t, nil
	}
	gain := r.Final(s)
	if !r.Scale.IsFinite(gain) {
		return t, job.Invalid("FinalMargin of %s is %v", r.Name(s), r.Scale.Near(gain)).Advise("it must be finite")
	}
	return r.Scale.After(t, gain, true), nil
}

// RefuseMove returns the error of CheckMove, if the rules have that.
func (r *Rules) RefuseMove(to Position) error {
	if r.CheckMove == nil {
		return nil
	}
	return r.CheckMove(to)
}

// MinDepth returns Depth, or 0 if the rules do not know it.
func (r *Rules) MinDepth(s Position) float64 {
	if r.Depth == nil {
		return 0
	}
	return r.Depth(s)
}

// GameOver reports a move asked of a finished position.
func (r *Rules) GameOver(s Position) error { return job.GameOver(r.Name(s)) }
