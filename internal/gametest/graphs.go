package gametest

import (
	"iter"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
)

// Graph is a game given by its lists of moves, which come in a new order at each call.
type Graph struct {
	Lists [][]int
	Rng   *rand.Rand
}

func (g Graph) Moves(s int) iter.Seq[int] {
	moves := slices.Clone(g.Lists[s])
	g.Rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return slices.Values(moves)
}

// RandomGraph returns one whose moves mostly go a little way down, so a large one is deep.
func RandomGraph(rng *rand.Rand, size int, cyclic bool) Graph {
	g := Graph{make([][]int, size), rng}
	degree, reach, back := 1+rng.IntN(5), 1+rng.IntN(12), 2+rng.IntN(12)
	for s := range g.Lists {
		for range rng.IntN(degree+1) + min(rng.IntN(size), 1) {
			to := s - 1 - rng.IntN(reach)
			if cyclic && rng.IntN(back) == 0 {
				to = rng.IntN(size)
			}
			if to >= 0 {
				g.Lists[s] = append(g.Lists[s], to)
			}
		}
	}
	return g
}

// DrawGraph returns a random graph, which may have cycles.
func DrawGraph(t *rapid.T, maxSize int) Graph {
	rng := Seeded(rapid.Uint64().Draw(t, "seed"))
	return RandomGraph(rng, rapid.IntRange(1, maxSize).Draw(t, "size"), rapid.Bool().Draw(t, "cyclic"))
}

// Refereed is a graph on which play ends at some positions.
type Refereed struct {
	Graph
	results []cgt.Outcome
}

func (g Refereed) Result(s int) cgt.Outcome { return g.results[s] }

// WithReferee gives a fifth of the positions a random result.
func WithReferee(g Graph) Refereed {
	results := make([]cgt.Outcome, len(g.Lists))
	for range len(results)/5 + 1 {
		results[g.Rng.IntN(len(results))] = cgt.Outcome(g.Rng.IntN(4))
	}
	return Refereed{g, results}
}

// Indexed is a graph that numbers its positions from the top.
type Indexed struct{ Graph }

func (g Indexed) Index(s int) int { return len(g.Lists) - 1 - s }
func (g Indexed) Size() int       { return len(g.Lists) }

// Mirrored has a twin -1-s of each position s.
type Mirrored struct{ Indexed }

func (g Mirrored) Canonical(s int) int { return max(s, -1-s) }

func (g Mirrored) Moves(s int) iter.Seq[int] {
	moves := slices.Collect(g.Indexed.Moves(g.Canonical(s)))
	for i, to := range moves {
		if (s+to)%3 == 0 {
			moves[i] = -1 - to
		}
	}
	return slices.Values(moves)
}

// Tokens is a sum of tokens on one graph, written as a Splitter.
type Tokens struct{ cgt.Game[cgt.Piles] }

func (Tokens) Split(p cgt.Piles) iter.Seq[cgt.Piles] {
	return func(yield func(cgt.Piles) bool) {
		for i := 0; i < p.Len() && yield(cgt.PilesOf(p.At(i))); i++ {
		}
	}
}

type vertex struct{ edges []*vertex }

// FollowEdges is the game on a graph of pointers.
var FollowEdges = cgt.Rules(func(v *vertex) []*vertex { return v.edges })

// Ladder returns the top of a graph in which each vertex has edges to so many below it.
func Ladder(size, edges int) *vertex {
	all := make([]*vertex, size)
	for i := range slices.Backward(all) {
		all[i] = &vertex{slices.Clip(all[i+1 : min(i+1+edges, size)])}
	}
	return all[0]
}

// Whole is a Splitter that never splits.
type Whole[S any] struct{ cgt.Game[S] }

func (Whole[S]) Split(s S) iter.Seq[S] { return slices.Values([]S{s}) }

// Chase is a position of [CatAndMouse].
type Chase struct {
	Mouse, Cat int
	catMoves   bool
}

// CatAndMouse is the game of LeetCode 913, on the neighbours of each vertex.
type CatAndMouse [][]int

func (g CatAndMouse) Moves(c Chase) iter.Seq[Chase] {
	var moves []Chase
	for _, node := range g[c.Mouse] {
		if !c.catMoves {
			moves = append(moves, Chase{node, c.Cat, true})
		}
	}
	for _, node := range g[c.Cat] {
		if c.catMoves && node != 0 {
			moves = append(moves, Chase{c.Mouse, node, false})
		}
	}
	return slices.Values(moves)
}

func (CatAndMouse) Result(c Chase) cgt.Outcome {
	switch {
	case c.Mouse == c.Cat && c.catMoves:
		return cgt.Win
	case c.Mouse == c.Cat || c.Mouse == 0:
		return cgt.Loss
	}
	return cgt.Unknown
}

// ListedGraph is a graph that lists its positions, at every so many indexes. It is safe for concurrent use.
type ListedGraph struct {
	Lists   [][]int
	Results []cgt.Outcome
	Spacing int
	Calls   *atomic.Int64
	OnCall  func(calls int64)
}

// ListGraph returns a graph as an Enumerator.
func ListGraph(g Graph, hasReferee bool) ListedGraph {
	results := make([]cgt.Outcome, len(g.Lists))
	if hasReferee {
		results = WithReferee(g).results
	}
	return ListedGraph{g.Lists, results, 1 + g.Rng.IntN(3), new(atomic.Int64), func(int64) {}}
}

func (g ListedGraph) Moves(s int) iter.Seq[int] {
	g.OnCall(g.Calls.Add(1))
	return Shuffled(g.Lists[s])
}

func (g ListedGraph) Result(s int) cgt.Outcome   { return g.Results[s] }
func (g ListedGraph) Index(s int) int            { return s * g.Spacing }
func (g ListedGraph) Size() int                  { return len(g.Lists) * g.Spacing }
func (g ListedGraph) Position(i int) (int, bool) { return i / g.Spacing, i%g.Spacing == 0 }

// Layers is a game on width times depth vertices. A move goes down a layer or, from an odd one, up two, so play is long and can repeat.
func Layers(width, depth int) cgt.Game[int] {
	return cgt.Rules(func(v int) (moves []int) {
		layer := v / width
		if layer%2 == 1 && layer+2 < depth {
			moves = append(moves, v+2*width)
		}
		if layer > 0 {
			moves = append(moves, v-width, (layer-1)*width+(v%width*3+1)%width)
		}
		return moves
	})
}
