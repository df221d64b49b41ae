package heap

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/heap/nim"
	"github.com/cgt/cgt/internal/heap/nimbers"
	"github.com/cgt/cgt/internal/heap/sieve"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parallel"
)

// Ascending is the dynamic program for a game on one heap: in order from 0, the table is
// all the store that a heap needs if its moves lower it. Any other heap is searched.
//
// Where moves are many, the workers list those of a block of heaps at once. They look up the moves that lead below
// the block, and only note the few that stay in it. One goroutine then finishes the block in order.
type Ascending struct {
	Job   *job.Job
	Moves func(heap int, yield func(int) bool)
	Stuck job.Outcome
	// Verdict returns an outcome that needs no moves, such as the referee's, or Unknown.
	Verdict func(heap int) (job.Outcome, error)
	// These two search a heap.
	Outcome func(heap int) (job.Outcome, error)
	Value   func(heap int) (job.Nimber, error)
}

// Grundy returns the value of one heap.
func (a Ascending) Grundy(heap int) (job.Nimber, error) { return a.Value(heap) }

var (
	_ OutcomeTabulator = Ascending{}
	_ GrundyTabulator  = Ascending{}
)

const (
	blockHeaps = 1024
	// sharedMoves are those of a block that is worth waking the workers for: about a third of a millisecond.
	sharedMoves = 1 << 17
	pollMoves   = 256
)

// A scan is what the moves from one heap have shown.
type scan struct {
	seen    []uint64 // a bit for each value or outcome that they reach below the block
	near    [blockHeaps / 64]uint64
	lowers  bool // as all of them do
	verdict job.Outcome
	err     error
}

// A scanner lists moves for one worker.
type scanner struct {
	*blocks
	*scan
	heap, moves int
	take        func(to int) bool
	_           [128]byte // keeps the next one out of its cache lines
}

// blocks are the state of a table that is being filled.
type blocks struct {
	Ascending
	first, end, last int // the block has the heaps from first to end-1, and the table those to last
	scans            []scan
	words            int // of seen
	memory           []uint64
	scanners         []*scanner
	recentMoves      int // for a whole block, as the latest heaps suggest
}

func (a Ascending) newBlocks(last int, newTake func(*scanner) func(int) bool) *blocks {
	b := &blocks{Ascending: a, last: last, scans: make([]scan, 1)}
	for range a.Job.Workers() {
		s := &scanner{blocks: b}
		s.take = newTake(s)
		b.scanners = append(b.scanners, s)
	}
	return b
}

// isFar counts a move, and reports whether it leads below the block and needs nothing else.
func (s *scanner) isFar(to int) bool {
	s.moves++
	return uint(to) < uint(s.first) && s.moves&(pollMoves-1) != 0
}

// takeOther is for any other move. It reports whether that leads below the block after all, and whether more moves are wanted.
func (s *scanner) takeOther(to int) (isFar, more bool) {
	s.lowers = s.lowers && uint(to) < uint(s.heap) && (s.moves%pollMoves != 0 || s.Job.Err() == nil)
	if s.lowers && to >= s.first {
		s.near[(to-s.first)/64] |= 1 << ((to - s.first) % 64)
	}
	return s.lowers && to < s.first, s.lowers
}

func (s *scanner) list(heap int) {
	s.heap, s.scan = heap, &s.scans[heap-s.first]
	s.seen = s.memory[(heap-s.first)*s.words:][:s.words]
	clear(s.seen)
	clear(s.near[:(heap-s.first+63)/64])
	s.lowers = true
	s.verdict, s.err = s.Verdict(heap)
	if s.verdict == job.Unknown && s.err == nil {
		s.Moves(heap, s.take)
	}
}

// scanOf returns the scan of a heap, with room for values up to the largest so far. All below it must be in the table.
func (b *blocks) scanOf(heap int, largest job.Nimber, valueAt func(heap int) job.Nimber) (*scan, error) {
	// A value that a search has found may be larger than the block has room for.
	if heap < b.first || heap >= b.end || largest/64 >= job.Nimber(b.words) {
		if err := b.startBlock(heap, largest); err != nil {
			return nil, err
		}
	}
	s := &b.scans[heap-b.first]
	for word := 0; 64*word < heap-b.first; word++ {
		for near := s.near[word]; near != 0; near &= near - 1 {
			v := valueAt(b.first + 64*word + bits.TrailingZeros64(near))
			s.seen[v/64] |= 1 << (v % 64)
		}
	}
	return s, s.err
}

func (b *blocks) startBlock(first int, largest job.Nimber) error {
	heaps := 1
	if len(b.scanners) > 1 && b.recentMoves >= sharedMoves {
		heaps = min(blockHeaps, b.last-first+1)
	}
	b.words = int(min((largest+job.Nimber(heaps)-1)/64+1, math.MaxInt32/blockHeaps))
	if heaps > 1 && b.Job.Fits(job.SizeOf[uint64](heaps*b.words-cap(b.memory))*2) != nil {
		heaps = 1
	}
	if err := job.Grow(b.Job.Meter, &b.memory, heaps*b.words); err != nil {
		return err
	}
	b.first, b.end, b.memory = first, first+heaps, b.memory[:heaps*b.words]
	leader := b.scanners[0]
	before := leader.moves
	if heaps == 1 {
		leader.list(first)
		b.recentMoves += leader.moves - before - b.recentMoves/blockHeaps
		return nil
	}
	b.scans = append(b.scans, make([]scan, max(heaps-len(b.scans), 0))...)
	var next atomic.Int64
	listed := 0
	team := new(parallel.Team)
	team.Run(len(b.scanners), func(worker int) bool {
		const together = 8 // heaps, whose scans share lines of the cache
		for at := int(next.Add(together)) - together; at < heaps && !team.Heed() && b.Job.Err() == nil; at = int(next.Add(together)) - together {
			for heap := first + at; heap < min(first+at+together, b.end); heap++ {
				b.scanners[worker].list(heap)
			}
			if worker == 0 {
				listed += min(together, heaps-at)
				_ = b.Job.Report(first, b.last+1) // the loop sees to the error
			}
		}
		return false
	})
	if listed > 0 {
		b.recentMoves = min((leader.moves-before)/listed, sharedMoves) * blockHeaps
	}
	return b.Job.Err()
}

// OutcomeTable implements [OutcomeTabulator].
func (a Ascending) OutcomeTable(last int, checkpoint *file.Checkpoint) (losing, drawn *sieve.Set, err error) {
	var t sieve.Outcomes
	b := a.newBlocks(last, func(s *scanner) func(int) bool {
		return func(to int) bool {
			if !s.isFar(to) {
				if isFar, more := s.takeOther(to); !isFar {
					return more
				}
			}
			o := t.At(to)
			s.seen[0] |= 1 << o
			return o != job.Loss
		}
	})
	outcomeAt := func(heap int) job.Nimber { return job.Nimber(t.At(heap)) }
	err = fillOutcomes(a.Job, &t, last, checkpoint, func(heap int) (job.Outcome, error) {
		s, err := b.scanOf(heap, 0, outcomeAt)
		if err != nil {
			return job.Unknown, err
		}
		switch worst := job.Outcome(bits.TrailingZeros64(s.seen[0])); {
		case s.verdict != job.Unknown:
			return s.verdict, nil
		case !s.lowers && worst != job.Loss:
			return a.Outcome(heap)
		case s.seen[0] == 0:
			return a.Stuck, nil
		default:
			return worst.Opposite(), nil
		}
	})
	return t.Losing, t.Drawn, err
}

// GrundyTable implements [GrundyTabulator].
func (a Ascending) GrundyTable(last int, checkpoint *file.Checkpoint) (*nimbers.Array, error) {
	t, err := startValues(a.Job, last, checkpoint)
	if err != nil {
		return nil, err
	}
	values, largest := t.Values, job.Nimber(0)
	for heap := range t.Known {
		largest = max(largest, values.At(heap))
	}
	b := a.newBlocks(last, func(s *scanner) func(int) bool {
		return func(to int) bool {
			if !s.isFar(to) {
				if isFar, more := s.takeOther(to); !isFar {
					return more
				}
			}
			v := values.At(to)
			s.seen[v/64] |= 1 << (v % 64)
			return true
		}
	})
	valueAt := values.At
	return fillValues(a.Job, t, checkpoint, func(heap int) (v job.Nimber, err error) {
		s, err := b.scanOf(heap, largest, valueAt)
		if err == nil && s.lowers {
			v = nim.Mex(s.seen)
		} else if err == nil {
			v, err = a.Grundy(heap)
		}
		largest = max(largest, v)
		return v, err
	})
}
