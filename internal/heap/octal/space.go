package octal

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// A space divides heaps into rare and common. A heap is common when the bits of
// its value under mask, its own parity if that counts, and flip sum to 1 mod 2.
type space struct {
	mask         uint16
	parity, flip int
	commons      [2][]uint64 // by the parity of a heap: the set of values that make it common
	heaps        []int       // the rare heaps above 0, increasing
	values       []uint16    // their values
	known        int         // the heaps that have been sorted
}

func (s *space) common(heap int, v uint16) bool {
	return (bits.OnesCount16(v&s.mask)^heap&s.parity^s.flip)&1 == 1
}

// setWords returns the words in a set of the values below a bound.
func setWords(bound int) int { return (bound + 63) / 64 }

func (s *space) listCommons(bound int) {
	for parity := range s.commons {
		s.commons[parity] = make([]uint64, setWords(bound))
		for v := range bound {
			if s.common(parity, uint16(v)) {
				s.commons[parity][v/64] |= 1 << (v % 64)
			}
		}
	}
}

func (s *space) record(m *job.Meter, heap int, v uint16) error {
	if heap > 0 && !s.common(heap, v) {
		if err := cmp.Or(job.Grow(m, &s.heaps, len(s.heaps)+1), job.Grow(m, &s.values, len(s.values)+1)); err != nil {
			return err
		}
		s.heaps, s.values = append(s.heaps, heap), append(s.values, v)
	}
	s.known = heap + 1
	return nil
}

// plan picks the mask with the fewest rare heaps, given the counts of each value
// at even and odd heaps. A Walsh-Hadamard transform scores all masks at once.
func (s *space) plan(m *job.Meter, values []uint16, counts [][2]int, splits []int) error {
	defer s.listCommons(len(counts))
	if len(splits) == 0 {
		s.flip = 1 // every heap is common
		return nil
	}
	// The heap's parity may count only if every split changes it in the same way.
	parities := 2
	if slices.ContainsFunc(splits, func(take int) bool { return (take^splits[0])&1 != 0 }) {
		parities = 1
	}
	best, before := math.MaxInt, *s
	excess := make([]int, len(counts)) // rare heaps less common ones, by mask
	for parity := range parities {
		flip := parity & splits[0]
		for v, count := range counts {
			excess[v] = (count[0] + count[1]*(1-2*parity)) * (1 - 2*flip)
		}
		for bit := 1; bit < len(excess); bit *= 2 {
			for v := range excess {
				if v&bit == 0 {
					excess[v], excess[v|bit] = excess[v]+excess[v|bit], excess[v]-excess[v|bit]
				}
			}
		}
		if least := slices.Min(excess); least < best {
			best, s.mask, s.parity, s.flip = least, uint16(slices.Index(excess, least)), parity, flip
		}
	}
	if s.mask != before.mask || s.parity != before.parity || s.flip != before.flip || s.known > len(values) {
		s.heaps, s.values, s.known = s.heaps[:0], s.values[:0], 0
	}
	for heap := s.known; heap < len(values); heap++ {
		if err := s.record(m, heap, values[heap]); err != nil {
			return err
		}
		if heap&(1<<22-1) == 0 && m.Err() != nil {
			return m.Err()
		}
	}
	return nil
}
