package backgraph

import "github.com/cgt/cgt/internal/job"

// A Log is the moves that one goroutine has listed. For each node it has its number, how many moves
// it has within the graph, and the nodes that those lead to.
type Log struct {
	// NewPage returns room for so many words.
	NewPage func(words int) ([]uint32, error)

	full [][]uint32
	page []uint32
}

const (
	headWords                 = 2
	leastPageWords, pageWords = 64, 1 << 14
)

// Add takes the moves of a node within the graph, and counts its others. One of those that
// [Graph.Inform] never hears of, such as a move to a draw, keeps the node from being lost.
func (l *Log) Add(g *Graph, node int, moves []int, others int) error {
	entry, err := l.extend(headWords + len(moves))
	if err != nil {
		return err
	}
	g.left[node] = uint32(len(moves) + others)
	entry[0], entry[1] = uint32(node), uint32(len(moves))
	for k, to := range moves {
		entry[headWords+k] = uint32(to)
	}
	return nil
}

// Append takes whole entries, for a graph that has yet to be made by [Of].
func (l *Log) Append(entries []uint32) error {
	room, err := l.extend(len(entries))
	copy(room, entries)
	return err
}

func (l *Log) extend(words int) ([]uint32, error) {
	if len(l.page)+words > cap(l.page) {
		page, err := l.NewPage(max(words, min(2*cap(l.page), pageWords), leastPageWords))
		if err != nil {
			return nil, err
		}
		l.full, l.page = append(l.full, l.page), page[:0]
	}
	l.page = l.page[:len(l.page)+words]
	return l.page[len(l.page)-words:], nil
}

// Of returns the reversed graph of a log that has all the moves.
func Of(m *job.Meter, nodes int, l *Log, poll func() error) (*Graph, error) {
	g, err := New(m, nodes)
	if err == nil {
		err = eachPage([]*Log{l}, poll, g.countMoves)
	}
	if err == nil {
		err = g.Reverse([]*Log{l}, poll)
	}
	return g, err
}

func (g *Graph) countMoves(page []uint32) {
	for ; len(page) > 0; page = page[headWords+int(page[1]):] {
		g.left[page[0]] = page[1]
	}
}

// Sift rewrites the log in place. For each node, keep moves those of its moves that stay to the front, and returns
// how many. A node with none is dropped. Sift returns the moves that are left.
func (l *Log) Sift(poll func() error, keep func(node int, moves []uint32) int) (left int, err error) {
	l.full, l.page = append(l.full, l.page), nil
	for i, page := range l.full {
		kept := page[:0]
		for len(page) > 0 {
			node, moves := page[0], page[headWords:][:page[1]]
			page = page[headWords+len(moves):]
			if n := keep(int(node), moves); n > 0 {
				kept = append(append(kept, node, uint32(n)), moves[:n]...)
				left += n
			}
		}
		l.full[i] = kept
		if err := poll(); err != nil {
			return 0, err
		}
	}
	return left, nil
}

func eachPage(logs []*Log, poll func() error, visit func(page []uint32)) error {
	for _, l := range logs {
		for _, page := range append(l.full, l.page) {
			visit(page)
			if err := poll(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *Graph) countParents(page []uint32) {
	for first := g.first; len(page) > 0; {
		end := headWords + int(page[1])
		for _, to := range page[headWords:end] {
			first[to]++
		}
		page = page[end:]
	}
}

func (g *Graph) fillParents(page []uint32) {
	for first, parents := g.first, g.parents; len(page) > 0; {
		from, end := page[0], headWords+int(page[1])
		for _, to := range page[headWords:end] {
			first[to]--
			parents[first[to]] = from
		}
		page = page[end:]
	}
}
