package loopy

import (
	"cmp"
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// labels are the scratch space for giving Smith's values to one component.
type labels struct {
	parts    []label  // by place
	unvalued []uint32 // the places that have no finite value yet
	queue    []uint32
	outward  []outward
	seen     []bool
}

type label struct {
	open uint32 // its moves within the component to parts that have no finite value yet
	// For the value in hand: the moves that are not known to have an answer, and whether it can move to that value itself.
	unanswered uint32
	depth      uint32
	isCovered  bool
	state      uint8 // 0 while it may still be finite
}

// An outward move leaves the component.
type outward struct{ place, move uint32 }

func (s *Smith) label(c *component) error {
	l, size := &s.labels, len(c.members)
	if err := cmp.Or(c.reverse(), refill(c.scratch, &l.parts, size), refill(c.scratch, &l.unvalued, size), refill(c.scratch, &l.queue, size)); err != nil {
		return err
	}
	l.outward = l.outward[:0]
	err := c.eachMove(func(from parent, _ uint32, isWithin bool) {
		isSequel := from.move > 0 && s.targets[from.move-1]&continues != 0
		switch {
		case isWithin && (isSequel || s.targets[from.move]&continues != 0):
			s.fail(ErrMultiplies)
		case isWithin:
			l.parts[from.place].open++
		case !isSequel:
			s.fail(job.Append(c.scratch, &l.outward, outward(from)))
		}
	})
	for place := range l.unvalued {
		l.unvalued[place] = uint32(place)
	}
	err = cmp.Or(err, s.err)
	for value, more := uint32(0), true; more && err == nil; value++ {
		s.startValue(value)
		err = l.spread(c)
		more = s.endValue(c, value)
	}
	for _, place := range l.unvalued {
		s.entries[c.number(int(place))].state = isInfinite
	}
	for i := 0; i < len(l.unvalued) && err == nil; i++ {
		err = s.settleInfinite(c, int(l.unvalued[i]))
	}
	return err
}

// startValue fills the queue with the parts that can move out to a value, and then with those that have it at once.
func (s *Smith) startValue(value uint32) {
	l := &s.labels
	for _, place := range l.unvalued {
		p := &l.parts[place]
		p.unanswered, p.isCovered, p.depth = p.open, false, 0
	}
	l.queue = l.queue[:0]
	for _, out := range l.outward {
		p := &l.parts[out.place]
		// A larger finite value can always move to this one.
		switch v, _ := s.valueOfMove(out.move); {
		case p.state == isFinite || p.isCovered:
		case v.IsInfinite && !v.hasExit(job.Nimber(value)):
			p.unanswered++
		case !v.IsInfinite && v.Nimber == job.Nimber(value):
			p.isCovered, l.queue = true, append(l.queue, out.place)
		}
	}
	for _, place := range l.unvalued {
		if p := &l.parts[place]; p.hasValue() {
			l.queue = append(l.queue, place)
		}
	}
}

func (p *label) hasValue() bool { return p.state == 0 && p.unanswered == 0 && !p.isCovered }

// spread is the retrograde analysis. A part with the value covers its parents, and one that is covered answers the moves to it.
func (l *labels) spread(c *component) error {
	for i := 0; i < len(l.queue); i++ { // the queue grows
		child := l.parts[l.queue[i]]
		for _, from := range c.parentsOf(l.queue[i]) {
			switch p := &l.parts[from.place]; {
			case p.state == isFinite || p.isCovered:
			case !child.isCovered:
				p.isCovered, p.depth, l.queue = true, child.depth, append(l.queue, from.place)
			default:
				p.unanswered--
				if p.hasValue() {
					p.depth, l.queue = child.depth+1, append(l.queue, from.place)
				}
			}
		}
		if err := c.tick(); err != nil {
			return err
		}
	}
	return nil
}

// endValue keeps what the analysis has found, and reports whether any part may have a larger value.
func (s *Smith) endValue(c *component, value uint32) (more bool) {
	l := &s.labels
	l.unvalued = slices.DeleteFunc(l.unvalued, func(place uint32) bool {
		switch p := &l.parts[place]; {
		case p.hasValue():
			p.state, s.entries[c.number(int(place))] = isFinite, smithEntry{value, p.depth, isFinite}
			for _, from := range c.parentsOf(place) {
				l.parts[from.place].open--
			}
			return true
		case !p.isCovered:
			p.state = isInfinite
		case p.state == 0:
			more = true
		}
		return false
	})
	return more
}
