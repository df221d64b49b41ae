package cgt

import (
	"iter"
	"slices"
	"strconv"
)

// A Game is the rules of a two-player game whose positions have type S.
//
// Moves yields the positions one move away from s, most promising first.
// A player with no move loses. Moves may be called again for the same s and must
// yield the same positions, in any order. It never changes s or a value it has yielded,
// and it returns once yield has returned false.
//
// If the players have different moves, keep the side to move in the position.
// A game may also implement [Referee], [Splitter], [Canonicalizer], [Indexer],
// [Enumerator], [Unmover], [Bounder] and [Estimator].
type Game[S any] interface {
	Moves(s S) iter.Seq[S]
}

// Rules makes a game from a function that lists the positions one move away. Unless it runs on
// several workers, the function may refill one slice at each call.
func Rules[S any](moves func(S) []S) Game[S] {
	if moves == nil {
		return nil
	}
	return listed[S, S](moves)
}

// listed is a game of either kind, from a function that lists its moves.
type listed[S, M any] func(S) []M

// Moves copies the list, which the function may refill if it is called again meanwhile, as by a Result.
func (moves listed[S, M]) Moves(s S) iter.Seq[M] { return slices.Values(slices.Clone(moves(s))) }

// An Outcome is the result of best play, for the player to move.
type Outcome uint8

// The outcomes, from worst to best. A solver returns Unknown with an error, and for a move that it has not solved.
const (
	Unknown Outcome = iota
	Loss
	Draw
	Win
)

// String returns "unknown", "loss", "draw" or "win".
func (o Outcome) String() string {
	if o > Win {
		return "Outcome(" + strconv.Itoa(int(o)) + ")"
	}
	return [...]string{"unknown", "loss", "draw", "win"}[o]
}

// A Referee is a game that can end while moves remain, or in a draw.
//
// Result is asked before Moves. It returns the outcome for the player to move if
// the game is over at s, and [Unknown] if play goes on. A game with a Referee has
// no Grundy values and cannot be part of a sum.
type Referee[S any] interface {
	Result(s S) Outcome
}

// A Bounder is a game that knows something of who wins without a search, such as "the player to move can at best draw".
//
// OutcomeBounds returns the worst and the best that the outcome of s can be, for the player to move: [Loss] and [Win] if it knows nothing.
// [Unknown] is no bound either. It is not asked where a [Referee] has ended the game, nor in misère play.
//
// Play goes on whatever it says, so remoteness and lines stay true. But the bounds must be certain, or answers are wrong. A solver
// spot-checks them, and [Solver.Check] tries harder.
type Bounder[S any] interface {
	OutcomeBounds(s S) (least, most Outcome)
}

// An Estimator is a game that can guess who is ahead, for [Solver.ChooseMove]. An exact search tries first the moves that look
// best, where that proves to help. No exact answer depends on it.
//
// Estimate is higher the better s is for the player to move, and about 0 if the game is even. In a
// [ScoringGame] it is a guess at the margin from s on, in points.
type Estimator[S any] interface {
	Estimate(s S) int
}

// A Splitter is a game whose positions fall apart, so that a move changes only
// one part. The solver then values the parts, not their combinations.
//
// Split yields the independent parts of s, or just s if it is one. It may leave
// out parts that have no moves. Split is used only where values add: never in
// misère play, with a [Referee] or for remoteness. Where play can repeat, the values are [Smith]'s.
//
// Both players must have the same moves in each part. A part that holds a side to move
// would be solved as if that side changed only when someone moved in it.
type Splitter[S any] interface {
	Split(s S) iter.Seq[S]
}

// A Canonicalizer is a game with symmetries, of which the solver stores one.
//
// Canonical returns the same stand-in for all the positions symmetric to s. The
// stand-in must have the same Result as s, and moves with the same stand-ins.
// Canonical applies first, then Index or the key. Queries return moves as Moves
// yielded them, never their stand-ins.
type Canonicalizer[S any] interface {
	Canonical(s S) S
}

// An Indexer is a game that numbers its positions, so that the solver's
// memo can be an array: for each of the Size entries, one byte for outcomes, one for
// Grundy values and four for remoteness. Values above 253 take four more. A search goes by keys
// until it has met about a hundredth of Size, so an index that is sparse does no harm.
//
// Index returns a different number from 0 to Size()-1 for each position.
type Indexer[S any] interface {
	Index(s S) int
	Size() int
}
