package cgt

import (
	"github.com/cgt/cgt/internal/inspect"
	budget "github.com/cgt/cgt/internal/job"
)

// A memo gives each position that a search meets a number. The searches keep
// their results in arrays by that number.
type memo[S any] struct {
	*job
	newKeys   keyMaker[S]
	keys      numberer[S]
	canonical func(S) S
	indexer   Indexer[S]
	size      int // of the index
	footprint func(s, parent *S) int
}

// newMemo looks for the optional interfaces on g, a game of either kind.
func newMemo[S, G any](j *job, g G, keys keyMaker[S]) *memo[S] {
	m := &memo[S]{job: j, newKeys: keys, footprint: inspect.Footprint[S]()}
	if c, ok := any(g).(Canonicalizer[S]); ok {
		m.canonical = c.Canonical
	}
	if m.indexer, _ = any(g).(Indexer[S]); m.indexer != nil {
		m.size = m.indexer.Size()
		m.keys = &indexed[S]{m.indexer, m.size}
	}
	return m
}

// locate returns the stand-in of a position and its number. Unless add is set, a
// position that the memo has not met may get the number -1.
func (m *memo[S]) locate(s S, add bool) (S, int, error) {
	if m.canonical != nil {
		s = m.canonical(s)
	}
	if m.keys == nil {
		m.keys = m.newKeys(m.Meter)
	}
	id, err := m.keys.Number(s, add)
	return s, id, err
}

// indexed is the numberer of an [Indexer].
type indexed[S any] struct {
	indexer Indexer[S]
	size    int
}

func (x *indexed[S]) Number(s S, _ bool) (int, error) {
	id := x.indexer.Index(s)
	if id < 0 || id >= x.size {
		return -1, badIndex(s, id, x.size)
	}
	return id, nil
}

func badIndex[S any](s S, id, size int) error {
	return invalid("Index of %s is %d and Size is %d; an index must be from 0 to Size()-1", brief(s), id, size)
}

// extend makes room in an array of results for position id.
func extend[S, V any](m *memo[S], results *[]V, id int) error {
	if err := budget.Grow(m.Meter, results, max(id+1, m.size)); err != nil {
		return err
	}
	*results = (*results)[:cap(*results)]
	return nil
}

// resultAt returns the result for position id, which is zero if there is no room for one.
func resultAt[V any](results []V, id int) (result V) {
	if uint(id) < uint(len(results)) {
		return results[id]
	}
	return result
}

// distinct returns a function that reports whether it is first shown a position.
// Symmetric positions are different here.
func (m *memo[S]) distinct() func(S) (bool, error) {
	keys, count := m.newKeys(m.Fork()), 0
	return func(s S) (bool, error) {
		id, err := keys.Number(s, true)
		if err != nil || id < count {
			return false, err
		}
		count++
		return true, m.poll()
	}
}
