package cgt

import (
	"context"
	"iter"
)

// An Enumerator is a game that can list all its positions, as [Solver.SolveAll] needs.
//
// Position returns the position that has index i, from 0 to Size()-1, or false if none has. Every
// move from such a position must lead to another. With a [Canonicalizer], only the stand-ins
// need be there.
type Enumerator[S any] interface {
	Indexer[S]
	Position(i int) (S, bool)
}

// An EndgameEnumerator is an [Enumerator] of only some positions, such as those with few pieces, in a game that is too large to
// list. [Solver.SolveAll] solves those, [Solver.Save] keeps them, and searches from other positions stop there.
//
// IsEndgame reports whether s is one of them. Every move from an endgame must lead to another. Index is asked only of endgames.
type EndgameEnumerator[S any] interface {
	Enumerator[S]
	IsEndgame(s S) bool
}

// An Unmover is an [Enumerator] that can take moves back, so that [Solver.SolveAll] can go
// backward from the ends of a game whose moves do not fit in memory.
//
// Unmoves yields each position that has a move to s, and is bound as Moves is. It may also yield
// finished positions, ones whose index Position reports false for, and ones that are not endgames, but no others.
type Unmover[S any] interface {
	Unmoves(s S) iter.Seq[S]
}

// SolveAll finds the outcome and remoteness of every position of an [Enumerator], cycles included.
// They are never dropped, and queries that they answer are lookups, as [Solver] describes. Grundy
// values are still searched.
//
// It keeps a byte for each stand-in, or more if a remoteness is above 125, and a bit and a quarter for
// each index unless all are stand-ins. While it works it needs two more bits for each index, or
// four for an Unmover.
// A game without cycles, or an [Unmover], takes a few calls of Moves for each position. Any other takes
// a call for each open position and each move of remoteness, until some five million moves are left among those.
// If that is slow to come, it keeps as many as fit in memory, at 8 bytes each.
//
// It honours [WithWorkers], [WithProgress] and [WithCheckpoint]. After an error, the next call goes on
// from where this one stopped. It returns [ErrInvalid] for a game that is no Enumerator, or that has a move
// to a position which it does not list.
func (solver *Solver[S]) SolveAll(ctx context.Context) error {
	return solver.core.get().SolveAll(ctx)
}

// SolveAll is [Solver.SolveAll] for the totals of every position. Each of the two takes as many bytes
// as its largest needs: one up to 127 either way, two up to 32,767, and up to sixteen for a float that is not whole.
// It calls Moves once or twice for each position, and has no use for an [Unmover]. It returns [ErrCycle]
// if any position can come back.
func (solver *ScoringSolver[S, T]) SolveAll(ctx context.Context) error {
	return solver.core.get().SolveAll(ctx)
}
