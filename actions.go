package cgt

import (
	"iter"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
)

// Actions is a [Game] written as most game packages are: as the legal actions in a position, and a function that applies
// one. Queries return positions, and [Actions.Action] turns any of those back into an action.
//
// To add a [Referee] or another optional method, embed it in a type of your own.
type Actions[S, A any] struct {
	// Legal lists the actions in s, most promising first. Unless it runs on several workers, it may refill one slice at each call.
	Legal func(s S) []A
	// Apply returns the position after an action. It must leave s as it is.
	Apply func(s S, action A) S
}

// Moves applies each legal action, as it is needed.
func (g Actions[S, A]) Moves(s S) iter.Seq[S] { return applied(g.Legal, g.Apply, s) }

// Action returns the first legal action that leads from one position to another, or [ErrInvalid]. The solver only tells
// which positions are equal. Action runs your rules once, on the caller's goroutine, and does not wait for a query.
func (g Actions[S, A]) Action(solver *Solver[S], from, to S) (A, error) {
	return actionTo(&solver.core, g.Legal, from, to, func(action A) (S, bool) { return g.Apply(from, action), true })
}

// Line is [Actions.Action] for each move of a line that starts from a position.
func (g Actions[S, A]) Line(solver *Solver[S], from S, line []S) (actions []A, err error) {
	actions = make([]A, len(line))
	for i, to := range line {
		actions[i], err = g.Action(solver, from, to)
		if err != nil {
			return nil, err
		}
		from = to
	}
	return actions, nil
}

func (g Actions[S, A]) isIncomplete() bool { return g.Legal == nil || g.Apply == nil }

// ScoringActions is [Actions] for a [ScoringGame].
type ScoringActions[S, A any, T Score] struct {
	Legal func(s S) []A
	Apply func(s S, action A) ScoringMove[S, T]
}

// Moves applies each legal action, as it is needed.
func (g ScoringActions[S, A, T]) Moves(s S) iter.Seq[ScoringMove[S, T]] {
	return applied(g.Legal, g.Apply, s)
}

// Action is [Actions.Action] for a move, whose gain and extra turn must match too.
func (g ScoringActions[S, A, T]) Action(solver *ScoringSolver[S, T], from S, move ScoringMove[S, T]) (A, error) {
	return actionTo(&solver.core, g.Legal, from, move.To, func(action A) (S, bool) {
		made := g.Apply(from, action)
		return made.To, made.Gain == move.Gain && made.Again == move.Again
	})
}

// Line is [ScoringActions.Action] for each move of a line that starts from a position.
func (g ScoringActions[S, A, T]) Line(solver *ScoringSolver[S, T], from S, line []ScoringMove[S, T]) (actions []A, err error) {
	actions = make([]A, len(line))
	for i, move := range line {
		actions[i], err = g.Action(solver, from, move)
		if err != nil {
			return nil, err
		}
		from = move.To
	}
	return actions, nil
}

func (g ScoringActions[S, A, T]) isIncomplete() bool { return g.Legal == nil || g.Apply == nil }

// checkActions refuses a game that is or embeds actions with a nil function.
func checkActions(g any) error {
	if actions, ok := g.(interface{ isIncomplete() bool }); ok && actions.isIncomplete() {
		return job.Invalid("%T has no Legal or no Apply", g).Advise("set both functions")
	}
	return nil
}

// applied copies the actions, since Apply or a Result may have Legal refill its list meanwhile.
func applied[S, A, M any](legal func(S) []A, apply func(S, A) M, s S) iter.Seq[M] {
	return func(yield func(M) bool) {
		for _, action := range slices.Clone(legal(s)) {
			if !yield(apply(s, action)) {
				return
			}
		}
	}
}

// actionTo returns the first action that leads to a position, among those that apply allows.
func actionTo[S, A any](c *core[S], legal func(S) []A, from, to S, apply func(A) (_ S, isAllowed bool)) (action A, err error) {
	var actions []A
	found, err := c.get().Find(c.pack(from), c.pack(to), func(yield func(int, position.Position) bool) {
		actions = slices.Clone(legal(from))
		for i, action := range actions {
			if next, isAllowed := apply(action); isAllowed && !yield(i, c.pack(next)) {
				return
			}
		}
	})
	if err != nil {
		return action, err
	}
	return actions[found], nil
}
