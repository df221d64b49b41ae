package staircase

import (
	"math"
	"math/bits"

	"github.com/cgt/cgt/internal/job"
)

// maxLeaf is the most positions in a leaf. Its masks then take 128 KiB a row.
const maxLeaf = 1024

// A sweep turns a bitset of positions marked as won into one of losing positions.
//
// The staircases that share their rows above row i have consecutive ranks, in
// one slab for each length x of row i. A position in slab x has a winning bite in
// row i if the position that it leaves by cutting rows i and below to x-1 loses,
// or has such a bite too. That map from slab x to slab x-1 takes a few whole
// ranges to whole ranges, so the marks of each slab come from those of the last
// a word at a time.
type sweep struct {
	*ranking
	meter  *job.Meter
	bits   bitset
	levels []level
	// The job's progress is done+rank of total.
	done, total int
	polled      int
	err         error
}

// A level is what the sweep keeps for a row longer than 1.
type level struct {
	carry     bitset // positions of the current slab that lose or win by a bite in this row
	leafBound int    // no longer than this, the rows from here down are a leaf
	leafWords int
	above     []uint64 // for each position of a leaf, itself and those that bite down to it
}

func newSweep(m *job.Meter, r *ranking, bits bitset) (*sweep, error) {
	s := &sweep{ranking: r, meter: m, bits: bits, total: r.size()}
	leaf := min(int(math.Sqrt(float64(r.size()))/2), maxLeaf)
	need := 0.0
	for i := 0; r.limit(i+1) > 0 && r.frame[i] > 1; i++ {
		var l level
		for l.leafBound < r.frame[i] && r.count(i, l.leafBound+1) <= leaf {
			l.leafBound++
		}
		if l.leafBound > 1 {
			l.leafWords = (r.count(i, l.leafBound) + 63) / 64
		}
		need += job.SizeOf[uint64](words(r.count(i+1, r.frame[i]-1))+64*l.leafWords*l.leafWords) + job.SizeOf[level](2)
		s.levels = append(s.levels, l)
	}
	if err := m.Reserve(need); err != nil {
		return nil, err
	}
	for i := range s.levels {
		l := &s.levels[i]
		l.carry = make(bitset, words(r.count(i+1, r.frame[i]-1)))
		if l.leafWords == 0 {
			continue
		}
		l.above = make([]uint64, 64*l.leafWords*l.leafWords)
		c := cursor{ranking: r, top: i, rows: make([]int, len(r.frame)-i)}
		for rank := range r.count(i, l.leafBound) {
			c.seek(rank)
			bitset(l.above[rank*l.leafWords:]).set(rank)
			r.bites(i, c.rows, rank, func(_, _, left int) bool {
				bitset(l.above[left*l.leafWords:]).set(rank)
				return true
			})
		}
	}
	return s, nil
}

func (s *sweep) run() error {
	s.polled = 0
	s.solve(0, s.frame[0], 0)
	if s.err != nil {
		return s.err
	}
	return s.meter.Err()
}

// solve handles the ranks from base on in which rows i and below are at most
// bound long. It reports whether any of them loses.
func (s *sweep) solve(i, bound, base int) bool {
	size := s.count(i, bound)
	first := s.bits.next(base, base+size, ones)
	if first == base+size || bound <= 1 || i == len(s.frame)-1 {
		// In a single row or column, each position bites down to every earlier one.
		s.bits.fill(base, size, zeros)
		if first < base+size {
			s.bits.set(first)
		}
		return first < base+size
	}
	l := &s.levels[i]
	if bound <= l.leafBound {
		s.solveLeaf(l, base, size)
		return true
	}
	clear(l.carry[:words(s.count(i+1, bound-1))])
	carrying := false
	for x, at := 0, base; x <= bound && s.err == nil; x++ {
		n := s.count(i+1, x)
		switch {
		case !carrying:
		case x < bound:
			s.spread(l.carry, 0, i, x)
			s.bits.or(at, l.carry, 0, n)
		default:
			// The last slab is the largest, and needs no carry of its own.
			s.bits.or(at, l.carry, 0, s.count(i+1, x-1))
			s.spread(s.bits, at, i, x)
		}
		if s.solve(i+1, min(x, s.frame[i+1]), at) && x < bound {
			l.carry.or(0, s.bits, at, n)
			carrying = true
		}
		if at += n; at-s.polled > 1<<18 {
			s.polled = at
			s.err = s.meter.Poll(s.progress(at))
		}
	}
	return true
}

func (s *sweep) progress(rank int) (done, total int) {
	if s.done > 0 {
		return s.done, s.total
	}
	return rank, s.total
}

// spread marks, in the slab of dst that starts at base, the positions whose next
// rows are also x long, from the carry of slab x-1.
func (s *sweep) spread(dst bitset, base, i, x int) {
	carry := s.levels[i].carry
	if x == 1 {
		// Slab 0 is one position, and it is set in the carry.
		dst.fill(base, s.count(i+1, 1), ones)
		return
	}
	from, to := 0, base
	for k := i + 1; s.limit(k) >= x; k++ {
		from += s.count(k, x-2)
		to += s.count(k, x-1)
		dst.or(to, carry, from, s.count(k+1, x-1))
	}
}

// solveLeaf takes the least unmarked position as losing, again and again.
func (s *sweep) solveLeaf(l *level, base, size int) {
	var room [maxLeaf / 64]uint64
	marks := room[:(size+63)/64]
	for w := range marks {
		marks[w] = s.bits.read(base + 64*w)
	}
	marks[len(marks)-1] |= ^low((size-1)&63 + 1)
	s.bits.fill(base, size, zeros)
	for w := range marks {
		for marks[w] != ones {
			rank := 64*w + bits.TrailingZeros64(^marks[w])
			s.bits.set(base + rank)
			for j, word := range l.above[rank*l.leafWords:][w:len(marks)] {
				marks[w+j] |= word
			}
		}
	}
}
