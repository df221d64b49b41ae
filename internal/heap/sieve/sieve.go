// Package sieve solves subtraction games with bit-parallel sieves.
//
// A heap is cold when the player to move loses: no move leads from it to a cold
// heap. Heaps are dealt into classes by their residue, one bitset a class, and
// heap h is in row h/modulus. The cold heaps of most games crowd into a few classes,
// which few moves link, so nearly every link has an end with few heaps that matter.
// The sieve works on each link from that end. A [sweep] does so for the moves from finished
// rows, and [wheels] do for the moves among the rows in hand.
// Residues only steer the work: every choice gives the same bits.
package sieve

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parallel"
)

// fanOut is the number of parts into which a range of rows is split. Each level repeats
// about a third of the moves of the one above.
const fanOut = 8

// A sieve finishes the blocks of one set, in order.
type sieve struct {
	*plan
	meter  *job.Meter
	crew   *parallel.Crew
	cold   *Set
	census census
	sweep  *sweep // of the block in hand
	wheels wheels
	// finished is told each time that the rows below one have all their cold heaps.
	finished func(end int) error
}

func (p *plan) newSieve(m *job.Meter, cold *Set, workers int, finished func(end int) error) *sieve {
	s := &sieve{plan: p, meter: m, crew: parallel.NewCrew(workers), cold: cold, census: newCensus(p), finished: finished}
	s.sweep, s.wheels = newSweep(s), newWheels(s)
	return s
}

// blockAt returns the rows of the block that starts at one. Early blocks are short, or most of their moves
// would be within them.
func (s *sieve) blockAt(lo int) span {
	size := min(max(lo/4/s.leafRows, 1)*s.leafRows, s.blockRows)
	return span{lo, min(lo+size, s.rows)}
}

// solveFrom finds the cold heaps from a row on, taking those below first for won.
func (s *sieve) solveFrom(row, first int) error {
	for block := s.blockAt(row); block.lo < s.rows; block = s.blockAt(block.hi) {
		s.sweep.marks.start(block, first, nil)
		if err := s.solve(block, s.rows, 0); err != nil {
			return err
		}
	}
	return nil
}

// solveAheadFrom is [sieve.solveFrom] for a crew. The wheels take one core, so the helpers meanwhile sweep
// the next block by the moves that pass over this one.
func (s *sieve) solveAheadFrom(row, first int) error {
	var round *parallel.Round
	defer func() { round.Abandon() }()
	ahead, block, swept := newSweep(s), s.blockAt(row), s.rows
	s.sweep.marks.start(block, first, nil)
	for block.lo < s.rows {
		next := s.blockAt(block.hi)
		// A window reads up to a word more than it needs.
		far := span{next.hi - block.lo + 128, s.rows}
		ahead.marks.start(next, first, nil)
		round = ahead.startAhead(next, far, span{0, block.lo})
		if err := s.solve(block, swept, 0); err != nil {
			return err
		}
		round.Finish()
		s.sweep, ahead, block, swept = ahead, s.sweep, next, far.lo
	}
	return nil
}

// solve finds the cold heaps of some rows of the block. They must be marked from the cold heaps below the
// row from, and by the moves of swept steps or more that leave the rows.
func (s *sieve) solve(rows span, swept, from int) error {
	s.crew.Each(s.sweep.prepare(rows, span{0, swept}, span{from, rows.lo}), s.sweep.markPart)
	if rows.hi-rows.lo <= s.leafRows {
		if err := s.wheels.finish(&s.sweep.marks, rows); err != nil {
			return err
		}
		return s.finished(rows.hi)
	}
	size := ceilDiv(rows.hi-rows.lo, fanOut*s.leafRows) * s.leafRows
	for lo := rows.lo; lo < rows.hi; lo += size {
		if err := s.solve(span{lo, min(lo+size, rows.hi)}, swept, rows.lo); err != nil {
			return err
		}
	}
	return nil
}

// record adds a cold heap to the set and the census.
func (s *sieve) record(class, row int) {
	s.cold.add(class, row)
	s.census.add(class, row)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
