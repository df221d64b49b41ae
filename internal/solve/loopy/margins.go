package loopy

import (
	"cmp"
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// A mark is what the analysis of a component knows of one position.
type mark struct {
	open      uint32 // its moves that have not been ruled on
	isSettled bool
	// The rest are for a component whose cycles score.
	isFavoured, isInRegion bool
	paying                 uint32 // the open moves that gain something, or leave the component
	stalls                 uint32 // the moves within a region
}

// An event is that a move from a place has come to be known.
type event struct {
	margin margin
	place  uint32
	isFree bool // it stays in the component, and gains nothing
}

func (s *Scoring) findMargins(c *component) error {
	if !c.hasCycle() {
		own := &s.entries[c.number(0)].margin
		from, end := c.moves(0)
		for move := from; move < end && !own.undefined; move++ {
			if m := s.marginOf(move); move == from || m.undefined || s.compare(m, *own) > 0 {
				*own = m
			}
		}
		return nil
	}
	if err := cmp.Or(c.reverse(), refill(c.scratch, &s.marks, len(c.members))); err != nil {
		return err
	}
	// The player to move at the first place is taken to be the favoured one, until the gains tell.
	s.marks[0].isFavoured, s.marks[0].isSettled, s.events = true, true, s.events[:0]
	var scores [2]bool // for the other player, and for that one
	takesTurns, isUndefined := true, false
	err := c.eachMove(func(from parent, to uint32, isWithin bool) {
		own, r := &s.marks[from.place], s.rewards[from.move]
		own.open++
		if !isWithin {
			m := s.marginOf(from.move)
			isUndefined = isUndefined || m.undefined
			s.fail(job.Append(c.scratch, &s.events, event{margin: m, place: from.place}))
			return
		}
		next, isFavoured := &s.marks[to], own.isFavoured == r.Again
		takesTurns = takesTurns && (!next.isSettled || next.isFavoured == isFavoured)
		next.isFavoured, next.isSettled = isFavoured, true
		if r.Gain != 0 && own.isFavoured == (s.scale.Near(r.Gain) > 0) {
			scores[1] = true
		} else if r.Gain != 0 {
			scores[0] = true
		}
	})
	for place := range s.marks {
		s.marks[place].isSettled, s.marks[place].isFavoured = false, s.marks[place].isFavoured == scores[1]
	}
	switch {
	case err != nil || s.err != nil:
		return cmp.Or(err, s.err)
	case !isUndefined && scores == [2]bool{}:
		return s.settleFree(c)
	case !isUndefined && takesTurns && scores[0] != scores[1]:
		return s.settleOneSided(c)
	}
	for place := range c.members {
		s.entries[c.number(place)].margin.undefined = true
	}
	return nil
}

// settleFree is for a component in which no move scores. It takes the ways out from the largest margin down, for either player, and
// spreads each by retrograde analysis. A player takes the first that gains, or else the last that loses. Where neither comes, the margin is 0.
func (s *Scoring) settleFree(c *component) error {
	size := func(m margin) margin {
		if s.sign(m) < 0 {
			return s.neg(m)
		}
		return m
	}
	err := job.Sort(c.scratch, slices.SortFunc, s.events, func(a, b event) int { return s.compare(size(b.margin), size(a.margin)) })
	if err := cmp.Or(err, refill(c.scratch, &s.places, len(c.members))); err != nil {
		return err
	}
	settled := s.places[:0]
	inform := func(place uint32, m margin) {
		own := &s.marks[place]
		own.open--
		if !own.isSettled && (own.open == 0 || s.sign(m) > 0) {
			own.isSettled, s.entries[c.number(int(place))].margin = true, m
			settled = append(settled, place)
		}
	}
	for _, e := range s.events {
		if s.sign(e.margin) == 0 {
			break
		}
		inform(e.place, e.margin)
		for ; len(settled) > 0; settled = settled[1:] {
			for _, from := range c.parentsOf(settled[0]) {
				inform(from.place, s.marginOf(from.move))
			}
			if err := c.tick(); err != nil {
				return err
			}
		}
	}
	return nil
}
