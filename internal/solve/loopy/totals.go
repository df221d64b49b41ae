package loopy

import (
	"cmp"

	"github.com/cgt/cgt/internal/points"
)

func (s *Scoring) markKeepers() error {
	if err := refill(s.meter, &s.keepers, len(s.targets)); err != nil {
		return err
	}
	for node := range s.nodes() {
		own := s.entries[s.solved+node].margin
		for move := s.first[node]; move < s.first[node+1] && own.isFinite(); move++ {
			s.keepers[move] = s.compare(s.marginOf(move), own) == 0
		}
		if err := s.tick(); err != nil {
			return err
		}
	}
	return nil
}

// bestTotals returns the best of the kept moves from a place that leave the component, or lead to less depth in it.
func (s *Scoring) bestTotals(c *component, place int, depth uint32) (best points.Totals, isFound bool) {
	for move, end := c.moves(place); move < end; move++ {
		to, r := &s.entries[s.targets[move]], s.rewards[move]
		if _, isWithin := c.placeOf(move); !s.keepers[move] || isWithin && to.depth >= depth {
			continue
		}
		if t := s.scale.After(to.totals, r.Gain, r.Again); !isFound || s.scale.Worse(best, t) {
			best, isFound = t, true
		}
	}
	return best, isFound
}

// findTotals takes a component of the moves that keep the margin. On its cycles one player is ahead by the same margin throughout, and
// takes the quickest way off, which the other puts off for as long as possible. With a margin of 0 they want the same: the
// way off with the highest totals, or none if all those lose points.
func (s *Scoring) findTotals(c *component) error {
	if !c.hasCycle() {
		if t, hasMove := s.bestTotals(c, 0, 0); hasMove {
			s.entries[c.number(0)].totals = t
		}
		return nil
	}
	if err := cmp.Or(c.reverse(), refill(c.scratch, &s.marks, len(c.members)), refill(c.scratch, &s.places, len(c.members))); err != nil {
		return err
	}
	var shared points.Totals
	for place := range c.members {
		s.entries[c.number(place)].depth = endless
		if t, hasExit := s.bestTotals(c, place, 0); hasExit && s.scale.Worse(shared, t) {
			shared = t
		}
		for _, from := range c.parentsOf(uint32(place)) {
			s.marks[from.place].open++
		}
	}
	queue := s.places[:0]
	for place := range c.members {
		e := &s.entries[c.number(place)]
		t, hasExit := s.bestTotals(c, place, 0)
		if sign := s.sign(e.margin); hasExit && (sign > 0 || sign == 0 && !s.scale.Worse(t, shared)) {
			e.depth, queue = 0, append(queue, uint32(place))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		e := &s.entries[c.number(int(queue[0]))]
		e.totals, _ = s.bestTotals(c, int(queue[0]), e.depth)
		for _, from := range c.parentsOf(queue[0]) {
			before := &s.entries[c.number(int(from.place))]
			s.marks[from.place].open--
			if before.depth == endless && (s.sign(before.margin) >= 0 || s.marks[from.place].open == 0) {
				before.depth, queue = e.depth+1, append(queue, from.place)
			}
		}
		if err := c.tick(); err != nil {
			return err
		}
	}
	// Only gains that are lost in the rounding of floats can leave a lead with no way off.
	for place := range c.members {
		e := &s.entries[c.number(place)]
		e.margin.undefined = e.depth == endless && s.sign(e.margin) != 0
	}
	return nil
}
