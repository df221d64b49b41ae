package sieve

import (
	"github.com/cgt/cgt/internal/parallel"
	"github.com/cgt/cgt/internal/simd/prefetch"
)

const (
	// partsEach is the parts of a sweep for each helper. More would even out the load, but each reads all the sources.
	partsEach = 3
	// The sizes of a page of memory and of a usual second cache.
	pageBytes, secondCache = 1 << 12, 1 << 20
)

// A sweep marks the heaps of a range of rows that have a move to a cold heap in earlier rows.
//
// For each link from a source class to a target class it does what is cheapest: OR in a shifted
// window of the source for each move, push each cold source forward, or pull each open target by
// probing its options. The fullest sources go first, and leave most targets with nothing open.
// A source serves many targets in a row, while it is in the cache.
type sweep struct {
	*sieve
	marks     marks
	parts     int      // into which the targets are shared out
	readRows  span     // of the sources, that the moves reach
	sources   []source // the fullest first
	reaching  []group  // the moves that may lead from a target to a source
	byResidue []*group // nil where no move reaches
	targets   []target
	open      []int32 // room for the targets' lists
}

// A source is a class with cold heaps.
type source struct {
	class    int
	density  float64
	rows     []int // of those that the sweep is for
	isListed bool
}

// fillsPages reports whether most pages of the class have a cold heap.
func (s *source) fillsPages() bool { return 8*pageBytes*s.density > 1 }

func newSweep(s *sieve) *sweep {
	return &sweep{
		sieve: s, marks: newMarks(s.layout),
		reaching: make([]group, len(s.groups)), byResidue: make([]*group, s.modulus),
		open: make([]int32, s.modulus*s.blockRows/listedShare),
	}
}

// A span is the numbers from lo to hi-1.
type span struct{ lo, hi int }

// prepare sets up a sweep of some rows, by the moves of some steps, from the cold heaps of some earlier
// rows. It returns the number of parts for [sweep.markPart].
func (s *sweep) prepare(rows, steps, sources span) (parts int) {
	sources.lo = max(sources.lo, s.census.first)
	if s.census.first < 0 || sources.lo >= sources.hi {
		return 0
	}
	moves := s.listMoves(span{steps.lo, min(steps.hi, rows.hi-sources.lo)})
	if moves == 0 {
		return 0
	}
	s.listSources(sources)
	s.readRows = span{max(sources.lo, rows.lo-steps.hi), min(sources.hi, rows.hi-steps.lo)}
	cost := float64(moves) * float64(rows.hi-rows.lo) * s.costPerMove
	s.parts = int(min(1+cost/costWorthSharing, float64(1+partsEach*(s.crew.Size()-1))))
	s.listTargets(rows.lo, rows.hi, s.parts)
	return s.parts
}

func (s *sweep) markPart(_, part int) {
	// The last parts are the smallest, since they are waited for.
	start := func(part int) int {
		left := s.parts - part
		return len(s.targets) - int(int64(len(s.targets))*int64(left*(left+1))/int64(s.parts*(s.parts+1)))
	}
	s.mark(s.targets[start(part):start(part+1)])
}

// startAhead has the helpers sweep some rows that have no cold heaps yet. They also write to the pages that
// will have some, as it would hold up the wheels to wait for the system to map those.
func (s *sweep) startAhead(rows, steps, sources span) *parallel.Round {
	if rows.lo == rows.hi || s.prepare(rows, steps, sources) == 0 {
		return nil
	}
	return s.crew.Start(s.parts+1, func(worker, part int) {
		if part < s.parts {
			s.markPart(worker, part)
			return
		}
		for _, from := range s.sources {
			// The sweeps of the rows before may read the first word.
			bytes := s.cold.bytesOf(from.class, span{rows.lo + 512, rows.hi})
			for at := 0; at < len(bytes)+pageBytes && from.fillsPages(); at += pageBytes {
				bytes[min(at, len(bytes)-1)] = 0
			}
		}
	})
}

// listMoves takes the moves of some steps, and counts them.
func (s *sweep) listMoves(steps span) (moves int) {
	for i := range s.groups {
		g := &s.reaching[i]
		g.takeFrom(&s.groups[i], steps)
		s.byResidue[g.residue] = nil
		if len(g.steps) > 0 {
			s.byResidue[g.residue] = g
		}
		moves += len(g.steps)
	}
	return moves
}

func (s *sweep) listSources(sources span) {
	c := &s.census
	c.sort()
	s.sources = s.sources[:0]
	for _, class := range c.order {
		rows := within(c.rows[class], sources)
		if len(rows) > 0 || !c.isListed(class) {
			s.sources = append(s.sources, source{class, c.density(class, sources.hi), rows, c.isListed(class)})
		}
	}
}

// listTargets cuts the classes into pieces if they are too few to share out evenly.
func (s *sweep) listTargets(lo, hi, parts int) {
	size := hi - lo
	if s.modulus < 4*parts && parts > 1 {
		size = ceilDiv(size, parts*tileBits) * tileBits
	}
	s.targets = s.targets[:0]
	open := s.open
	for at := lo; at < hi; at += size {
		rows := min(size, hi-at)
		for class := range s.modulus {
			s.targets = append(s.targets, target{class: class, lo: at, marks: s.marks.of(class, at, at+rows), rows: open[: 0 : rows/listedShare]})
			open = open[rows/listedShare:]
		}
	}
}

func (s *sweep) mark(targets []target) {
	for i := range targets {
		targets[i].count()
	}
	for i := 0; i < len(s.sources) && len(targets) > 0 && s.meter.Err() == nil; i++ {
		from := &s.sources[i]
		// Probes would fetch the source a line at a time, and wait for each.
		if bytes := s.cold.bytesOf(from.class, s.readRows); len(targets) > 8 && from.fillsPages() && len(bytes) <= secondCache/2 {
			prefetch.All(bytes)
		}
		for j := len(targets) - 1; j >= 0; j-- {
			t := &targets[j]
			switch g, lo := s.link(from, t); {
			case g == nil || t.open == 0:
			case isPushBest(from, t, g):
				s.pushAll(s.sources[i:], t)
			default:
				s.follow(from, t, g, lo)
			}
			if t.open == 0 {
				*t, targets = targets[len(targets)-1], targets[:len(targets)-1]
			}
		}
	}
}
