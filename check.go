package cgt

import (
	"context"
)

// Check tries the game's rules on some ten thousand positions that can follow the
// starts, the same ones each time, and for a sum the rules of its parts. It is meant for
// a test, and takes a second or two at most if the rules are quick. It returns [ErrInvalid], naming a position as
// witness, for the first of these that it finds:
//
//   - a method that has the name of an optional one, but another signature;
//   - moves that change between calls;
//   - a method that goes on after yield has returned false;
//   - a method that alters its input, or a position that it has yielded;
//   - a key or Canonical that merges positions with different results or moves;
//   - an OutcomeBounds or MarginBounds that a small search refutes;
//   - an Index that collides or is out of range;
//   - a Split whose parts do not add up to the Grundy value of the whole;
//   - a Position that does not undo Index, or leaves out a position that can follow;
//   - an Unmoves that leaves out a move, or yields a position that has none back.
//
// The spot checks that a [Solver] makes by itself look at fewer positions, and let pass what may be
// harmless, such as a cache inside a position. A nil error is evidence, not proof.
func (solver *Solver[S]) Check(ctx context.Context, starts ...S) error {
	return solver.core.get().Check(ctx, solver.core.packAll(starts))
}

// Check is [Solver.Check] for a scoring game, where a move's gain and extra turn are
// part of how a position plays.
func (solver *ScoringSolver[S, T]) Check(ctx context.Context, starts ...S) error {
	return solver.core.get().Check(ctx, solver.core.packAll(starts))
}
