// Package hackenbush values Hackenbush by its theory, and searches only the cycles that this leaves.
//
// A graph is taken apart at its cut vertices, into blocks. By the colon principle, all that hangs on a vertex counts only by its value.
// So a block that is one edge is an ordinal sum, and by the fusion principle, a green one under nimbers is a nimber. See Winning Ways, chapter 7.
package hackenbush

import (
	"slices"

	"github.com/cgt/cgt/partizan/internal/forms"
)

// The colours.
const (
	Blue  = 'L'
	Red   = 'R'
	Green = 'E'
)

// An Edge joins two vertices, of which 0 is the ground.
type Edge struct {
	From, To int32
	Colour   byte
}

// MayCut reports whether a side may cut the edge.
func (e Edge) MayCut(side forms.Side) bool { return e.Colour != [2]byte{Red, Blue}[side] }

// A Graph has vertices with numbers that are small enough for an array.
type Graph struct {
	edges    []Edge
	vertices int
}

// NewGraph returns the graph of some edges, which keep their order.
func NewGraph(edges []Edge) Graph {
	last := 0
	for _, e := range edges {
		last = max(last, int(e.From), int(e.To))
	}
	if last <= 2*len(edges) {
		return Graph{edges, last + 1}
	}
	g, _ := renumbered(slices.Clone(edges), 0)
	return g
}

// renumbered makes a vertex the ground, and numbers the others in the order in which they come. It also returns their old numbers.
func renumbered(edges []Edge, ground int32) (_ Graph, old []int32) {
	old = []int32{ground}
	numbers := map[int32]int32{ground: 0}
	number := func(vertex int32) int32 {
		n, isKnown := numbers[vertex]
		if !isKnown {
			n = int32(len(old))
			numbers[vertex], old = n, append(old, vertex)
		}
		return n
	}
	for i, e := range edges {
		edges[i].From = number(e.From)
		edges[i].To = number(e.To)
	}
	return Graph{edges, len(old)}, old
}

func (g Graph) pick(places []int32) []Edge {
	edges := make([]Edge, len(places))
	for i, place := range places {
		edges[i] = g.edges[place]
	}
	return edges
}

// NoEdge is the place of none.
const NoEdge = -1

// Standing reports which edges hang together with the ground, once the one at a place is cut.
func (g Graph) Standing(cut int) []bool {
	stands := make([]bool, len(g.edges))
	for _, b := range g.blocks(cut) {
		for _, place := range b.edges {
			stands[place] = true
		}
	}
	return stands
}

// A block is one edge, or as many as hang together without any one vertex.
type block struct {
	root  int32   // the vertex on the way to the ground
	above []int32 // its other vertices
	edges []int32 // their places in the graph
}

// touching returns the places of the edges at each vertex v, from first[v] to first[v+1].
func (g Graph) touching() (first, places []int32) {
	first = make([]int32, g.vertices+1)
	for _, e := range g.edges {
		first[e.From+1]++
		if e.To != e.From {
			first[e.To+1]++
		}
	}
	for v := range g.vertices {
		first[v+1] += first[v]
	}
	places, next := make([]int32, first[g.vertices]), slices.Clone(first)
	for i, e := range g.edges {
		places[next[e.From]] = int32(i)
		next[e.From]++
		if e.To != e.From {
			places[next[e.To]] = int32(i)
			next[e.To]++
		}
	}
	return first, places
}

// blocks returns those that stand after a cut, each after all that it carries. It is the depth-first search of Hopcroft and Tarjan.
func (g Graph) blocks(cut int) []block {
	type frame struct{ vertex, by, next, edges, vertices int32 }
	first, places := g.touching()
	// A vertex's low is the least depth that an edge leads to from it or from above it. The ground has the depth 1.
	depth, low := make([]int32, g.vertices), make([]int32, g.vertices)
	blocks, lists := make([]block, 0, len(g.edges)), make([]int32, 0, len(g.edges)+g.vertices)
	keep := func(list ...int32) []int32 {
		lists = append(lists, list...)
		return lists[len(lists)-len(list):]
	}
	var edges, vertices []int32 // that are in no block yet
	depth[0] = 1
	for path := []frame{{by: NoEdge}}; ; {
		f := &path[len(path)-1]
		if v := f.vertex; f.next < first[v+1] {
			place := places[f.next]
			f.next++
			switch to := g.edges[place].From ^ g.edges[place].To ^ v; {
			case int(place) == cut || place == f.by:
			case to == v:
				blocks = append(blocks, block{root: v, edges: keep(place)})
			case depth[to] == 0:
				depth[to], low[to] = depth[v]+1, depth[v]+1
				path = append(path, frame{to, place, first[to], int32(len(edges)), int32(len(vertices))})
				edges, vertices = append(edges, place), append(vertices, to)
			case depth[to] < depth[v]:
				edges, low[v] = append(edges, place), min(low[v], depth[to])
			}
			continue
		}
		path = path[:len(path)-1]
		if len(path) == 0 {
			return blocks
		}
		below := path[len(path)-1].vertex
		low[below] = min(low[below], low[f.vertex])
		if low[f.vertex] >= depth[below] {
			blocks = append(blocks, block{below, keep(vertices[f.vertices:]...), keep(edges[f.edges:]...)})
			edges, vertices = edges[:f.edges], vertices[:f.vertices]
		}
	}
}
