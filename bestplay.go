package cgt

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	budget "github.com/cgt/cgt/internal/job"
)

// A timer is a method that also knows how long best play lasts.
type timer[S any] interface {
	method[S]
	remoteness(s S) (int, error)
}

func (solver *Solver[S]) timer() timer[S] {
	if t, ok := solver.method.(timer[S]); ok {
		return t
	}
	return solver.engine
}

// Remoteness returns the number of moves left from s when the winner hurries and
// the loser stalls, or -1 for a draw. [Bounded], [Race] and [Nim] have formulas.
// Any other game is searched as a whole, through every move that can matter.
//
// It returns [ErrOverflow] if the number does not fit an int.
func (solver *Solver[S]) Remoteness(ctx context.Context, s S) (int, error) {
	return query(ctx, solver, s, func() (int, error) { return solver.timer().remoteness(s) })
}

func remotenessOverflow[S any](s S) error {
	return fmt.Errorf("%w: the remoteness of %s is more than an int holds", ErrOverflow, brief(s))
}

// Line returns the positions that follow s when the winner hurries and the loser
// stalls. It has as many as [Solver.Remoteness] says, and the same cost and errors.
// The line of a draw runs to the end of the game or to the first repeated position.
func (solver *Solver[S]) Line(ctx context.Context, s S) ([]S, error) {
	return query(ctx, solver, s, func() ([]S, error) {
		t, e := solver.timer(), solver.engine
		length, err := t.remoteness(s)
		if err != nil {
			return nil, err
		}
		line, isNew := newMoveList(e.job, s, length), e.distinct()
		line.moves = []S{}
		for at, more := s, line.expect(float64(length), 0); more; more = line.add(at) {
			if length < 0 {
				if fresh, err := isNew(at); !fresh || err != nil {
					return line.moves, err
				}
				if over, err := e.finished(at); over || err != nil {
					return line.moves, err
				}
			}
			if at, err = optimalMove(e, t, at); err != nil {
				return nil, err
			}
		}
		return line.moves, line.err
	})
}

func (e *engine[S]) finished(s S) (bool, error) {
	if o, err := e.result(s); o != Unknown || err != nil {
		return true, err
	}
	_, canMove := firstMove(e.game, s)
	return !canMove, nil
}

// optimalMove returns the quickest win, else a draw, else the slowest loss.
func optimalMove[S any](e *engine[S], t timer[S], s S) (best S, err error) {
	if over, err := e.finished(s); over || err != nil {
		return best, cmp.Or(err, gameOver(s))
	}
	own, err := rank(t, s)
	if err != nil {
		return best, err
	}
	moves := e.game.Moves(s)
	if t != timer[S](e) && own.Outcome == Win {
		// A formula goes straight to the wins, among what may be 10^18 moves.
		wins, err := movesTo(e.job, t, s, 0, -1)
		if err != nil {
			return best, err
		}
		moves = slices.Values(wins)
	}
	for move := range moves {
		o, err := t.outcome(move)
		if err = cmp.Or(err, e.poll()); err != nil {
			return best, err
		}
		if o.opposite() != own.Outcome {
			continue
		}
		if left, err := t.remoteness(move); err != nil || o == Draw || left == own.Remoteness-1 {
			return move, err
		}
	}
	return best, invalid("the moves from %s changed between calls, or a key or Canonical merges it with "+
		"a position that plays differently; Solver.Check can find such faults", brief(s))
}

// A RankedMove is a move and what follows from it under best play.
type RankedMove[S any] struct {
	To         S
	Outcome    Outcome // for the player who makes the move
	Remoteness int     // moves to the end, this one included; -1 for a draw
}

// rank describes s for the player who is to move there.
func rank[S any](t timer[S], s S) (r RankedMove[S], err error) {
	if r.Outcome, err = t.outcome(s); err == nil {
		r.Remoteness, err = t.remoteness(s)
	}
	r.To = s
	return r, err
}

// RankedMoves returns every move from s, each once and the best first: wins from
// the quickest, then draws, then losses from the slowest. Equal moves keep the order
// of Moves. The list is empty if s is finished. It has the cost and errors of
// [Solver.Remoteness] for each move.
func (solver *Solver[S]) RankedMoves(ctx context.Context, s S) ([]RankedMove[S], error) {
	return query(ctx, solver, s, func() ([]RankedMove[S], error) {
		t, e := solver.timer(), solver.engine
		list := newMoveList(e.job, s, -1)
		if c, ok := t.(interface{ countMoves(S) float64 }); ok && !list.expect(c.countMoves(s), 32) {
			return nil, list.err
		}
		err := e.eachMove(s, func(move S) (bool, error) { return list.add(move), nil })
		if err = cmp.Or(err, list.err); err != nil {
			return nil, err
		}
		ranked, err := budget.Make[RankedMove[S]](list.meter, len(list.moves))
		if err != nil {
			return nil, err
		}
		for i, move := range list.moves {
			r, err := rank(t, move)
			if r.Remoteness == math.MaxInt {
				err = remotenessOverflow(s)
			}
			if err = cmp.Or(err, e.poll()); err != nil {
				return nil, err
			}
			if r.Outcome = r.Outcome.opposite(); r.Outcome != Draw {
				r.Remoteness++
			}
			ranked[i] = r
		}
		slices.SortStableFunc(ranked, func(a, b RankedMove[S]) int {
			if a.Outcome == Loss && b.Outcome == Loss {
				return cmp.Compare(b.Remoteness, a.Remoteness)
			}
			return cmp.Or(cmp.Compare(b.Outcome, a.Outcome), cmp.Compare(a.Remoteness, b.Remoteness))
		})
		return ranked, nil
	})
}
