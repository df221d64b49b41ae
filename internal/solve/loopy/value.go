package loopy

import (
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// A Value is Smith's: a nimber, or infinity with the nimbers that it can move to.
type Value struct {
	IsInfinite bool
	// Nimber is the value, or for an infinite one, what has been added to each of its exits.
	Nimber job.Nimber
	exits  []uint32 // in order
}

// Add returns the value of a sum.
func (v Value) Add(w Value) Value {
	switch {
	case v.IsInfinite && w.IsInfinite:
		return Value{IsInfinite: true}
	case w.IsInfinite:
		v, w = w, v
	}
	v.Nimber ^= w.Nimber
	return v
}

// hasExit reports whether an infinite value can move to a nimber.
func (v Value) hasExit(n job.Nimber) bool {
	n ^= v.Nimber
	_, isFound := slices.BinarySearch(v.exits, uint32(n))
	return isFound && n>>32 == 0
}

// Exits returns the nimbers that an infinite value can move to, in order.
func (v Value) Exits() (exits []job.Nimber) {
	for _, exit := range v.exits {
		exits = append(exits, job.Nimber(exit)^v.Nimber)
	}
	slices.Sort(exits)
	return exits
}

// Outcome returns that of any position with the value.
func (v Value) Outcome() job.Outcome {
	switch {
	case !v.IsInfinite:
		return job.WinIf(v.Nimber != 0)
	case v.hasExit(0):
		return job.Win
	}
	return job.Draw
}
