package cgt

import (
	"math/bits"

	budget "github.com/cgt/cgt/internal/job"
)

// A Nimber is a Grundy value: the size of the Nim heap that plays like a position.
// It is the [Mex] of the values of the position's moves, and 0 for a loss. The
// value of a sum is the XOR of the values of its parts.
type Nimber uint64

// Mex returns the least nimber that is not among the values, in linear time.
func Mex(values ...Nimber) Nimber {
	seen := make([]uint64, len(values)/64+1)
	for _, v := range values {
		if v/64 < Nimber(len(seen)) {
			seen[v/64] |= 1 << (v % 64)
		}
	}
	return mexOf(seen)
}

func mexOf(seen []uint64) Nimber {
	for i, word := range seen {
		if ^word != 0 {
			return Nimber(64*i + bits.TrailingZeros64(^word))
		}
	}
	return Nimber(64 * len(seen))
}

const cycleAdvice = "such a game has outcomes but no Grundy values"

// A grundySearch takes the mex over every move, so a value proves that no cycle
// can follow.
type grundySearch[S any] struct {
	descent[S]
	results []uint32 // the value plus one
	// markMoves calls mark with the value of each move from s, until it is halted.
	markMoves func(s S)
	split     func(S) (Nimber, bool)
	// The values seen from the position in hand: those below 64 in small, and the
	// rest in the top of a stack of bitsets, from base on.
	small uint64
	large []uint64
	base  int
}

func newGrundySearch[S any](e *engine[S]) *grundySearch[S] {
	g := new(grundySearch[S])
	g.memo, g.expand = e.memo, g.solveNode
	yield := g.visit
	if e.splitter != nil {
		g.split = func(s S) (sum Nimber, ok bool) {
			e.splitter.Split(s)(func(part S) bool {
				v, ok := g.value(part)
				sum ^= v
				return ok
			})
			return sum, !g.halted
		}
		yield = func(move S) bool {
			v, ok := g.split(move)
			return ok && g.mark(v)
		}
	}
	g.markMoves = func(s S) { e.moves(s, yield) }
	return g
}

func (g *grundySearch[S]) known(id int) (Nimber, bool) {
	entry := resultAt(g.results, id)
	return Nimber(entry - 1), entry != 0
}

func (g *grundySearch[S]) solve(s S) (v Nimber, err error) {
	g.reset()
	g.large = g.large[:0]
	if g.split != nil {
		v, _ = g.split(s)
	} else {
		v, _ = g.value(s)
	}
	return v, g.err
}

// value returns the value of a position. It reports false if the search has halted.
func (g *grundySearch[S]) value(move S) (Nimber, bool) {
	s, id, ok := g.step(move)
	if !ok {
		return 0, false
	}
	if resultAt(g.results, id) == 0 {
		if n := (node[S]{s: s, id: id}); g.failOnCycle(n, cycleAdvice) || !g.descend(n) {
			return 0, false
		}
	}
	return Nimber(g.results[id] - 1), true
}

func (g *grundySearch[S]) visit(move S) bool {
	// With an index a lookup takes so little that the calls in value would double it.
	if g.indexer != nil && g.canonical == nil {
		if v := resultAt(g.results, g.indexer.Index(move)) - 1; v < 64 {
			g.small |= 1 << v
			return true
		}
	}
	v, ok := g.value(move)
	return ok && g.mark(v)
}

func (g *grundySearch[S]) mark(v Nimber) bool {
	if v < 64 {
		g.small |= 1 << v
		return true
	}
	word := g.base + int(v/64) - 1
	for len(g.large) <= word {
		if g.fail(budget.Append(g.Meter, &g.large, 0)) {
			return false
		}
	}
	g.large[word] |= 1 << (v % 64)
	return true
}

func (g *grundySearch[S]) solveNode(n node[S]) {
	if n.id >= len(g.results) && g.fail(extend(g.memo, &g.results, n.id)) {
		return
	}
	small, base := g.small, g.base
	g.small, g.base = 0, len(g.large)
	g.markMoves(n.s)
	if !g.halted {
		v := Nimber(bits.TrailingZeros64(^g.small))
		if v == 64 {
			v += mexOf(g.large[g.base:])
		}
		g.results[n.id] = uint32(v) + 1
		g.solved++
	}
	g.large, g.small, g.base = g.large[:g.base], small, base
}
