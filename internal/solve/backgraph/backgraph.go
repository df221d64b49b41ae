// Package backgraph is retrograde analysis on moves that are held in memory.
//
// The nodes are the positions that are still open, numbered from 0. Their moves are logged and then reversed, so
// that each node knows its parents. Nodes are then settled a level at a time, in order of remoteness: a loss
// settles its parents as won, and a parent whose last move turns out to be won is lost. What never settles is a draw.
package backgraph

import (
	"math"
	"unsafe"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/simd/prefetch"
)

// The memory that a graph takes.
const (
	NodeBytes = 4 + 4 + 4 // its count, its first parent, and its place in the queue
	MoveBytes = 4 + 4     // in the log, and reversed; a node's head in the log takes as much
)

// A Graph holds its memory in the meter that it was made with.
type Graph struct {
	meter *job.Meter
	// left counts the moves of each node that are not known to lose, and is 0 once it is settled.
	left []uint32
	// The parents of node n are parents[first[n]:first[n+1]].
	first, parents []uint32
	queue          []Settled // in order of remoteness
	informed       int       // those of the queue whose parents know of them
}

// A Settled node has its number above a bit that says whether it is won.
type Settled uint32

// SettledAs returns a node that is won or lost.
func SettledAs(node int, wins bool) Settled {
	if wins {
		return Settled(node<<1 | 1)
	}
	return Settled(node << 1)
}

// Node returns its number.
func (s Settled) Node() int { return int(s >> 1) }

// Wins reports whether the player to move wins.
func (s Settled) Wins() bool { return s&1 != 0 }

// New returns a graph with no moves.
func New(m *job.Meter, nodes int) (*Graph, error) {
	if nodes >= math.MaxInt32 {
		return nil, job.TooLarge()
	}
	left, err := job.Make[uint32](m, nodes)
	prefetch.HugePages(left)
	return &Graph{meter: m, left: left}, err
}

// Reverse takes in all the logs, after which nodes can be settled. It calls poll every few microseconds.
func (g *Graph) Reverse(logs []*Log, poll func() error) (err error) {
	g.first, err = job.Make[uint32](g.meter, len(g.left)+1)
	if err != nil {
		return err
	}
	prefetch.HugePages(g.first)
	// Each entry of first counts up to the end of its parents, and down again as they are filled in.
	if err := eachPage(logs, poll, g.countParents); err != nil {
		return err
	}
	moves := uint64(0)
	for node, parents := range g.first {
		moves += uint64(parents)
		g.first[node] = uint32(moves)
	}
	if moves > math.MaxInt32 {
		return job.TooLarge()
	}
	g.parents, err = job.Make[uint32](g.meter, int(moves))
	if err != nil {
		return err
	}
	prefetch.HugePages(g.parents)
	queue, err := job.Make[Settled](g.meter, len(g.left)+1) // informParents writes one past the last
	if err != nil {
		return err
	}
	g.queue = queue[:0]
	return eachPage(logs, poll, g.fillParents)
}

// IsOpen reports whether a logged node has yet to be settled.
func (g *Graph) IsOpen(node int) bool { return g.left[node] != 0 }

// Settle adds a node to the level in hand.
func (g *Graph) Settle(node int, wins bool) {
	g.left[node] = 0
	g.queue = append(g.queue, SettledAs(node, wins))
}

// Inform tells a node the outcome of a position outside the graph that it can move to. That may add it to the level in hand.
func (g *Graph) Inform(node int, to job.Outcome) {
	if !g.IsOpen(node) {
		return
	}
	g.left[node]--
	if to == job.Loss || g.left[node] == 0 {
		g.Settle(node, to == job.Loss)
	}
}

// Level returns the nodes of the level in hand.
func (g *Graph) Level() []Settled { return g.queue[g.informed:] }

// batchLength is how many nodes wait for their parents together.
const batchLength = 32

// Advance goes on to the next level, which has the parents that this one settles. It tells tick how many nodes are done.
func (g *Graph) Advance(tick func(done int) error) error {
	for end := len(g.queue); g.informed < end; {
		batch := g.queue[g.informed:min(g.informed+batchLength, end)]
		g.informed += len(batch)
		g.informParents(batch)
		if err := tick(g.informed); err != nil {
			return err
		}
	}
	return nil
}

func (g *Graph) informParents(children []Settled) {
	var lists [batchLength][]uint32
	for k, child := range children {
		parents := g.parents[g.first[child.Node()]:g.first[child.Node()+1]]
		lists[k] = parents
		if len(parents) > 0 {
			prefetch.Lines(unsafe.Pointer(&parents[0]), unsafe.Pointer(&parents[len(parents)-1]))
		}
	}
	left, queue, n := g.left, g.queue[:cap(g.queue)], len(g.queue)
	for k, child := range children {
		if child.Wins() {
			// Whether a count reaches 0 cannot be predicted, so each parent is written to the queue, and stays only then.
			for _, parent := range lists[k] {
				before := left[parent]
				after := before - min(before, 1)
				left[parent], queue[n] = after, Settled(parent<<1)
				n += int(min(before, 1) - min(after, 1))
			}
			continue
		}
		for _, parent := range lists[k] {
			if left[parent] != 0 {
				left[parent], queue[n] = 0, Settled(parent<<1|1)
				n++
			}
		}
	}
	g.queue = queue[:n]
}
