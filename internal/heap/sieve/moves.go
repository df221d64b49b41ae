package sieve

import (
	"github.com/cgt/cgt/internal/heap/sorted"
	"github.com/cgt/cgt/internal/job"
)

// batchSize is the number of moves between two looks at what is still open. So many windows
// of a tile fit the first cache, where the next tile finds the lines that they share.
const batchSize = 32

// A group is the moves of one residue. A move of step*modulus+residue leads from a class to
// the one that is residue lower, and so many steps of rows back; one more if the class wraps.
type group struct {
	residue int
	steps   []int // increasing
	runs    []run // the same steps
	batches int   // into which each run is cut
}

// A run is the steps of a group that are 8*back+shift, so that their windows start at the
// same bit of a byte.
type run struct {
	shift int
	backs []int // increasing
}

// groupMoves returns the groups that have any moves.
func groupMoves(m *job.Meter, amounts []int, modulus int) (groups []group, err error) {
	// The slices are counted first: dense sets have millions of amounts.
	counts, places := make([][8]int, modulus), make([]int, modulus)
	for _, a := range amounts {
		counts[a%modulus][a/modulus%8]++
	}
	room := make([]int, 2*len(amounts))
	take := func(n int) (s []int) {
		s, room = room[:0:n], room[n:]
		return s
	}
	for residue := range counts {
		g, total := group{residue: residue}, 0
		for shift, n := range counts[residue] {
			counts[residue][shift] = len(g.runs)
			if n > 0 {
				g.runs, total = append(g.runs, run{shift, take(n)}), total+n
			}
		}
		places[residue], g.steps = len(groups), take(total)
		if total > 0 {
			groups = append(groups, g)
		}
	}
	for i, a := range amounts {
		step, residue := a/modulus, a%modulus
		g := &groups[places[residue]]
		r := &g.runs[counts[residue][step%8]]
		g.steps, r.backs = append(g.steps, step), append(r.backs, step/8)
		if i%(1<<20) == 0 && m.Err() != nil {
			break
		}
	}
	return groups, m.Err()
}

// takeFrom makes g the moves of another group that have some steps.
func (g *group) takeFrom(all *group, steps span) {
	g.residue, g.steps, g.runs = all.residue, within(all.steps, steps), g.runs[:0]
	g.batches = 0
	for _, r := range all.runs {
		r.backs = within(r.backs, span{ceilDiv(steps.lo-r.shift, 8), ceilDiv(steps.hi-r.shift, 8)})
		if len(r.backs) > 0 {
			g.runs, g.batches = append(g.runs, r), max(g.batches, ceilDiv(len(r.backs), batchSize))
		}
	}
}

// within returns those of the increasing numbers that are in a span.
func within(numbers []int, s span) []int {
	numbers = sorted.Below(numbers, s.hi)
	if s.lo > 0 {
		numbers = numbers[len(sorted.Below(numbers, s.lo)):]
	}
	return numbers
}
