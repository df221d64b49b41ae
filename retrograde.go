package cgt

import (
	"cmp"
	"math"
	"slices"

	budget "github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/store"
)

// A waitingList holds the positions that a search could not settle because they
// depend on a cycle. Each of their moves is settled or on the list.
type waitingList[S any] struct{ nodes []node[S] }

// add takes over the deepest position of a search, and its reservation.
func (w *waitingList[S]) add(d *descent[S]) error {
	top := &d.path[len(d.path)-1]
	if err := budget.Append(d.Meter, &w.nodes, *top); err != nil {
		return err
	}
	top.bytes = 0
	return nil
}

// clear empties the list, and shows forget each position on it.
func (w *waitingList[S]) clear(m *memo[S], forget func(id int)) {
	for _, n := range w.nodes {
		forget(n.id)
		m.Release(int64(n.bytes))
	}
	budget.Free(m.Meter, &w.nodes)
}

// A verdict says that a position, by its place on the list, has a result so many
// moves from the end. For a settled move it says so of that move instead.
type verdict struct {
	place, remoteness int32
	outcome           Outcome
}

// A backGraph is the moves among waiting positions, reversed.
type backGraph struct {
	first []int32 // by position: one more than the index of its first link
	links []backLink
	left  []int32   // by position: the moves not known to lose; -1 once it is settled
	seeds []verdict // the settled moves that matter, by remoteness
}

type backLink struct{ parent, next int32 }

// resolve is retrograde analysis. It takes settled positions in order of
// remoteness: a loss settles its parents as won, and a parent whose last move
// turns out won is lost. What never settles is a draw.
func (w *waitingList[S]) resolve(e *engine[S], known func(id int) (Outcome, int32), settle func(id int, o Outcome, remoteness int32)) error {
	if len(w.nodes) == 0 {
		return nil
	}
	m := e.Fork()
	g, err := w.reverse(m, e, known)
	if err != nil {
		return err
	}
	queue, err := budget.Make[verdict](m, len(w.nodes))
	if err != nil {
		return err
	}
	queue = queue[:0]
	inform := func(parent int32, move verdict) {
		if g.left[parent] < 0 {
			return
		}
		if g.left[parent]--; move.outcome == Loss || g.left[parent] == 0 {
			g.left[parent] = -1
			queue = append(queue, verdict{parent, move.remoteness + 1, move.outcome.opposite()})
			settle(w.nodes[parent].id, move.outcome.opposite(), move.remoteness+1)
		}
	}
	for len(g.seeds)+len(queue) > 0 {
		if len(queue) == 0 || len(g.seeds) > 0 && g.seeds[0].remoteness <= queue[0].remoteness {
			inform(g.seeds[0].place, g.seeds[0])
			g.seeds = g.seeds[1:]
			continue
		}
		next := queue[0]
		queue = queue[1:]
		for link := g.first[next.place]; link > 0; link = g.links[link-1].next {
			inform(g.links[link-1].parent, next)
		}
		if err := e.poll(); err != nil {
			return err
		}
	}
	for place, left := range g.left {
		if left >= 0 {
			settle(w.nodes[place].id, Draw, -1)
		}
	}
	return nil
}

func (w *waitingList[S]) reverse(m *budget.Meter, e *engine[S], known func(id int) (Outcome, int32)) (g backGraph, err error) {
	places := store.NewKeys[int](m)
	for _, n := range w.nodes {
		if _, err := places.Number(n.id, true); err != nil {
			return g, err
		}
	}
	if g.first, err = budget.Make[int32](m, 2*len(w.nodes)); err != nil {
		return g, err
	}
	g.first, g.left = g.first[:len(w.nodes)], g.first[len(w.nodes):]

	var place, quickestLoss, slowestWin int32
	link := func(move S) error {
		_, id, err := e.locate(move, false)
		if err != nil {
			return err
		}
		if child, _ := places.Number(id, false); child >= 0 {
			if len(g.links) == math.MaxInt32 {
				return m.Fits(math.Inf(1))
			}
			g.left[place]++
			err = budget.Append(m, &g.links, backLink{place, g.first[child]})
			g.first[child] = int32(len(g.links))
			return err
		}
		switch o, remoteness := known(id); o {
		case Loss:
			quickestLoss = min(quickestLoss, remoteness)
		case Win:
			slowestWin = max(slowestWin, remoteness)
		case Draw:
			g.left[place]++
		default:
			return invalid("the moves from %s changed between calls; Solver.Check can find such faults", brief(w.nodes[place].s))
		}
		return nil
	}
	yield := func(move S) bool {
		if err == nil {
			err = link(move)
		}
		return err == nil
	}
	for ; int(place) < len(w.nodes); place++ {
		quickestLoss, slowestWin = math.MaxInt32, -1
		e.game.Moves(w.nodes[place].s)(yield)
		seed := verdict{place, quickestLoss, Loss}
		if quickestLoss == math.MaxInt32 {
			seed = verdict{place, slowestWin, Win}
		}
		if err == nil && seed.remoteness >= 0 {
			g.left[place]++
			err = budget.Append(m, &g.seeds, seed)
		}
		if err = cmp.Or(err, e.poll()); err != nil {
			return g, err
		}
	}
	slices.SortFunc(g.seeds, func(a, b verdict) int { return cmp.Compare(a.remoteness, b.remoteness) })
	return g, nil
}
