package cgt

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// A Smith value is the Grundy value of a game in which play can repeat, after C. A. B. Smith. It is a nimber, with which a position
// plays in any sum like that Nim heap, or else infinite. The zero value is 0.
type Smith struct {
	Infinite bool
	Nimber   Nimber   // of a finite value
	Exits    []Nimber // of an infinite one: the finite values that it can move to, in order
}

// Add returns the value of a sum, in about the time that it takes to sort the exits.
func (v Smith) Add(w Smith) Smith {
	switch {
	case !v.Infinite && !w.Infinite:
		return Smith{Nimber: v.Nimber ^ w.Nimber}
	case v.Infinite && w.Infinite:
		return Smith{Infinite: true}
	case w.Infinite:
		v, w = w, v
	}
	exits := slices.Clone(v.Exits)
	for i := range exits {
		exits[i] ^= w.Nimber
	}
	slices.Sort(exits)
	return Smith{Infinite: true, Exits: exits}
}

// Outcome returns that of a position with the value: a loss for 0, a win for another nimber or an exit to 0, and otherwise a draw.
func (v Smith) Outcome() Outcome {
	switch {
	case v.Infinite && !slices.Contains(v.Exits, 0):
		return Draw
	case v.Infinite || v.Nimber != 0:
		return Win
	}
	return Loss
}

// String returns the value as in "3" or "∞(0,2)".
func (v Smith) String() string {
	if !v.Infinite {
		return fmt.Sprint(v.Nimber)
	}
	return "∞" + strings.NewReplacer("[", "(", " ", ",", "]", ")").Replace(fmt.Sprint(v.Exits))
}

// Smith returns the Smith value of s, which is its Grundy value where no cycle is in the way. Otherwise it lists every position that can follow, or in a
// sum each part, in about 70 bytes and a key for each and 16 for each move, and then takes a pass over the moves for each value.
//
// It returns [ErrNoGrundy] as [Solver.Grundy] does, and [ErrCycle] if a part can come back with more parts beside it.
func (solver *Solver[S]) Smith(ctx context.Context, s S) (Smith, error) {
	found, err := solver.core.get().Smith(ctx, solver.core.pack(s))
	v := Smith{Infinite: found.IsInfinite, Nimber: Nimber(found.Nimber)}
	for _, exit := range found.Exits {
		v.Exits = append(v.Exits, Nimber(exit))
	}
	return v, err
}
