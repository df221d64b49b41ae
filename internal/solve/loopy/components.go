package loopy

import (
	"cmp"
	"math"

	"github.com/cgt/cgt/internal/job"
)

// A component is some nodes that can all reach each other. Each has a place in it, and is reached by a move from an earlier one.
type component struct {
	*graph
	scratch *job.Meter
	id      uint32
	members []uint32 // by place
	within  []uint32 // by move: one more than the place that it leads to, or 0 if it leaves
	keeps   func(move uint32) bool
	// Once it is reversed, the moves within it to place p are parents[firstParent[p]:firstParent[p+1]].
	firstParent []uint32
	parents     []parent
}

// A parent is a move, and the place that it is made from.
type parent struct{ place, move uint32 }

const (
	// continues marks a target that is only one part of its move. The next target is another.
	continues = 1 << 31
	// nothing is the target of a move that leaves no part.
	nothing = continues - 1
)

// eachComponent visits those that the kept moves make, each after all that it leads to. It is Tarjan's search.
func (g *graph) eachComponent(keeps func(move uint32) bool, visit func(*component) error) error {
	type frame struct{ node, next, order uint32 }
	const unseen, done = 0, math.MaxUint32
	c := &component{graph: g, scratch: g.job.Scratch(), keeps: keeps}
	defer c.scratch.Close()
	// A node's low is the earliest on the stack that it is known to reach, counted from 1.
	low, lowErr := job.Make[uint32](c.scratch, g.nodes())
	stack, stackErr := job.Make[uint32](c.scratch, g.nodes())
	path, pathErr := job.Make[frame](c.scratch, g.nodes())
	places, placesErr := job.Make[uint32](c.scratch, g.nodes())
	within, withinErr := job.Make[uint32](c.scratch, len(g.targets))
	if err := cmp.Or(lowErr, stackErr, pathErr, placesErr, withinErr, extend(g, &g.components)); err != nil {
		return err
	}
	c.within, stack, path = within, stack[:0], path[:0]
	enter := func(node uint32) {
		stack = append(stack, node)
		low[node], path = uint32(len(stack)), append(path, frame{node, g.first[node], uint32(len(stack))})
	}
	for root := range uint32(g.nodes()) {
		if low[root] == unseen {
			enter(root)
		}
		for len(path) > 0 {
			f := &path[len(path)-1]
			if f.next < g.first[f.node+1] {
				switch to := int(g.targets[f.next]&^continues) - g.solved; {
				case to < 0 || to >= len(low) || !keeps(f.next):
					f.next++
				case low[to] == unseen:
					enter(uint32(to)) // and look at the move again afterwards
				default:
					low[f.node] = min(low[f.node], low[to])
					f.next++
				}
				continue
			}
			path = path[:len(path)-1]
			if err := g.tick(); err != nil {
				return err
			}
			if low[f.node] < f.order {
				continue
			}
			g.last++
			c.id, c.members, stack = g.last, stack[f.order-1:], stack[:f.order-1]
			for _, node := range c.members {
				low[node], g.components[g.solved+int(node)] = done, c.id
			}
			c.findMovesWithin(places)
			if err := visit(c); err != nil {
				return err
			}
		}
	}
	return nil
}

// findMovesWithin borrows an array of zeros by node.
func (c *component) findMovesWithin(places []uint32) {
	for place, node := range c.members {
		places[node] = uint32(place) + 1
	}
	for _, node := range c.members {
		for move := c.first[node]; move < c.first[node+1]; move++ {
			if to := int(c.targets[move]&^continues) - c.solved; uint(to) < uint(len(places)) && c.keeps(move) {
				c.within[move] = places[to]
			}
		}
	}
	for _, node := range c.members {
		places[node] = 0
	}
}

// tick heeds the context, but never pauses: only a walk can be taken up again.
func (g *graph) tick() error {
	if err := g.job.Tick(); err != nil {
		return g.job.Err()
	}
	return nil
}

// moves returns the range of those from a place.
func (c *component) moves(place int) (from, to uint32) {
	return c.first[c.members[place]], c.first[c.members[place]+1]
}

// number returns that of the position at a place.
func (c *component) number(place int) int { return c.solved + int(c.members[place]) }

// placeOf returns where a move leads, and reports whether that is within the component.
func (c *component) placeOf(move uint32) (place uint32, isWithin bool) {
	return c.within[move] - 1, c.within[move] != 0
}

// hasCycle reports false for one position with no move to itself.
func (c *component) hasCycle() bool {
	for move, end := c.moves(0); move < end; move++ {
		if _, isWithin := c.placeOf(move); isWithin {
			return true
		}
	}
	return false
}

// eachMove visits the kept moves. Those that leave the component have no place to go to.
func (c *component) eachMove(visit func(from parent, to uint32, isWithin bool)) error {
	for place := range c.members {
		for move, end := c.moves(place); move < end; move++ {
			if to, isWithin := c.placeOf(move); isWithin || c.keeps(move) {
				visit(parent{uint32(place), move}, to, isWithin)
			}
		}
		if err := c.tick(); err != nil {
			return err
		}
	}
	return nil
}

// reverse finds the parents.
func (c *component) reverse() error {
	if err := refill(c.scratch, &c.firstParent, len(c.members)+1); err != nil {
		return err
	}
	// Each entry counts up to the end of its parents, and down again as they are filled in.
	first := c.firstParent
	err := c.eachMove(func(_ parent, to uint32, isWithin bool) {
		if isWithin {
			first[to]++
		}
	})
	for place := range c.members {
		first[place+1] += first[place]
	}
	if err := cmp.Or(err, refill(c.scratch, &c.parents, int(first[len(c.members)]))); err != nil {
		return err
	}
	return c.eachMove(func(from parent, to uint32, isWithin bool) {
		if isWithin {
			first[to]--
			c.parents[first[to]] = from
		}
	})
}

func (c *component) parentsOf(place uint32) []parent {
	return c.parents[c.firstParent[place]:c.firstParent[place+1]]
}

// refill makes a slice so many zeros, in the memory that it has if that will do.
func refill[T any](m *job.Meter, s *[]T, n int) error {
	*s = (*s)[:0]
	err := job.Grow(m, s, n)
	if err == nil {
		*s = (*s)[:n]
		clear(*s)
	}
	return err
}
