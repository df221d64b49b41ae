package loopy

import (
	"container/heap"
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// A oneSided component is one in which each gain favours the same player. Here all margins are that player's, so no move lowers one, and
// Dijkstra's method finds them from the least up. The other player takes the first move that is known, and the favoured one the last.
// Where the other player cannot stop the gains, no margin comes, and it is unbounded.
type oneSided struct {
	*Scoring
	c        *component
	suspects []uint32 // the places from which the other player may now be able to go round for free
	region   []uint32
}

// The events are a heap, with the least margin first.
func (o *oneSided) Len() int           { return len(o.events) }
func (o *oneSided) Less(i, j int) bool { return o.compare(o.events[i].margin, o.events[j].margin) < 0 }
func (o *oneSided) Swap(i, j int)      { o.events[i], o.events[j] = o.events[j], o.events[i] }

// Push and Pop leave the event in the slice, which spares an allocation.
func (*oneSided) Push(any) {}
func (o *oneSided) Pop() any {
	o.events = o.events[:len(o.events)-1]
	return nil
}

// favoured turns the margin of the player to move at a place into that of the favoured one, or back.
func (o *oneSided) favoured(place uint32, m margin) margin {
	if o.marks[place].isFavoured {
		return m
	}
	return o.neg(m)
}

func (s *Scoring) settleOneSided(c *component) error {
	o := &oneSided{Scoring: s, c: c}
	defer job.Free(c.scratch, &o.suspects)
	defer job.Free(c.scratch, &o.region)
	for i, e := range s.events {
		s.events[i].margin = o.favoured(e.place, e.margin)
	}
	heap.Init(o)
	s.fail(c.eachMove(func(from parent, _ uint32, isWithin bool) {
		if !isWithin || s.rewards[from.move].Gain != 0 {
			s.marks[from.place].paying++
		} else {
			s.fail(job.Append(c.scratch, &o.suspects, from.place))
		}
	}))
	// Going round for free is worth 0, so it is no better than the levels below that.
	for level := (margin{}); s.err == nil && level.infinity <= 0; {
		switch {
		case len(s.events) > 0 && s.compare(s.events[0].margin, level) <= 0:
			e := s.events[0]
			heap.Pop(o)
			o.inform(e)
		case len(o.suspects) > 0:
			o.settleStalls(level)
		case len(s.events) > 0:
			level = s.events[0].margin
		default:
			level.infinity = 1
		}
		s.fail(c.tick())
	}
	for place := range c.members {
		if !s.marks[place].isSettled {
			s.entries[c.number(place)].margin = o.favoured(uint32(place), margin{infinity: 1})
		}
	}
	return s.err
}

func (o *oneSided) inform(e event) {
	own := &o.marks[e.place]
	own.open--
	if !e.isFree {
		own.paying--
	}
	switch {
	case own.isSettled:
	case !own.isFavoured || own.open == 0:
		o.settle(e.place, e.margin)
	case own.paying == 0:
		o.fail(job.Append(o.c.scratch, &o.suspects, e.place))
	}
}

func (o *oneSided) settle(place uint32, m margin) {
	o.marks[place].isSettled, o.entries[o.c.number(int(place))].margin = true, o.favoured(place, m)
	for _, from := range o.c.parentsOf(place) {
		e := event{o.favoured(from.place, o.marginOf(from.move)), from.place, o.rewards[from.move].Gain == 0}
		if !o.marks[from.place].isSettled && !o.fail(job.Append(o.c.scratch, &o.events, e)) {
			heap.Push(o, nil)
		}
	}
}

// eachFreeMove visits the unsettled places that the free moves from a place lead to.
func (o *oneSided) eachFreeMove(place uint32, visit func(to uint32)) {
	for move, end := o.c.moves(int(place)); move < end; move++ {
		if to, isWithin := o.c.placeOf(move); isWithin && o.rewards[move].Gain == 0 && !o.marks[to].isSettled {
			visit(to)
		}
	}
}

// settleStalls gives a level to the places from which the other player can go round for free, while the favoured one has no way off
// that is worth more. It takes all that the suspects lead to for free, and strikes out those where that fails.
func (o *oneSided) settleStalls(level margin) {
	o.region = o.region[:0]
	enter := func(place uint32) {
		if m := &o.marks[place]; !m.isInRegion && !m.isSettled && (!m.isFavoured || m.paying == 0) {
			m.isInRegion, m.stalls = true, 0
			o.fail(job.Append(o.c.scratch, &o.region, place))
		}
	}
	for _, place := range o.suspects {
		enter(place)
	}
	for i := 0; i < len(o.region) && !o.fail(o.c.tick()); i++ {
		o.eachFreeMove(o.region[i], enter)
		o.eachFreeMove(o.region[i], func(to uint32) {
			if o.marks[to].isInRegion {
				o.marks[o.region[i]].stalls++
			}
		})
	}
	struck := o.suspects[:0]
	test := func(place uint32) {
		if m := &o.marks[place]; m.stalls == 0 || m.isFavoured && m.stalls < m.open {
			m.isInRegion = false
			o.fail(job.Append(o.c.scratch, &struck, place))
		}
	}
	for _, place := range o.region {
		test(place)
	}
	for i := 0; i < len(struck) && !o.fail(o.c.tick()); i++ {
		for _, from := range o.c.parentsOf(struck[i]) {
			if m := &o.marks[from.place]; m.isInRegion && o.rewards[from.move].Gain == 0 {
				m.stalls--
				test(from.place)
			}
		}
	}
	o.suspects = struck[:0]
	for _, place := range slices.DeleteFunc(o.region, func(place uint32) bool { return !o.marks[place].isInRegion }) {
		o.marks[place].isInRegion = false
		o.settle(place, level)
	}
}
