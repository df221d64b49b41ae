package cgt

import (
	"errors"
	"math"
	"sort"

	budget "github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/nimbers"
	"github.com/cgt/cgt/internal/sieve"
)

// sieved is the method for subtraction games on an endless set. Its tables are
// built anew to grow, each time larger by a factor.
type sieved struct {
	*job
	amounts SubtractionSeq
	squares bool  // the largest moves need no list
	terms   []int // the amounts up to listed
	listed  int
	losing  *sieve.Set
	values  *nimbers.Array
}

func (s *sieved) check(heap int) error {
	if s.amounts == nil {
		return invalid("the SubtractionSeq is nil")
	}
	if err := checkHeap(heap); err != nil || s.squares || heap <= s.listed {
		return err
	}
	// The terms are checked here because a search would take a bad one for the end.
	if err := s.Fits(losingBytes(heap)); err != nil {
		return err
	}
	_, err := s.termsTo(heap)
	return err
}

// termsTo returns the amounts up to n.
func (s *sieved) termsTo(n int) ([]int, error) {
	if n > s.listed {
		last, reach := 0, max(n, s.listed+s.listed/2)
		s.terms, s.listed = s.terms[:0], 0
		if err := budget.Grow(s.Meter, &s.terms, min(isqrt(reach), 1<<16)); err != nil {
			return nil, err
		}
		for amount := range s.amounts {
			if amount <= last {
				return nil, invalid("term %d of the subtraction sequence is %d; terms must be positive and increasing", len(s.terms)+1, amount)
			}
			if last = amount; amount > reach {
				break
			}
			if err := budget.Append(s.Meter, &s.terms, amount); err != nil {
				return nil, err
			}
			if err := s.Err(); err != nil {
				return nil, err
			}
		}
		s.listed = reach
	}
	return atMost(s.terms, n), nil
}

// atMost returns those of the increasing amounts that do not pass n.
func atMost(amounts []int, n int) []int {
	return amounts[:sort.Search(len(amounts), func(i int) bool { return amounts[i] > n })]
}

// losingBytes is about what the sieve needs for the losing heaps to n.
func losingBytes(n int) float64 { return float64(n) * 9 / 64 }

func (s *sieved) losingHeaps(n int) (*sieve.Set, error) {
	if err := fitsTable(s.job, n, losingBytes(1)); err != nil {
		return nil, err
	}
	amounts, err := s.termsTo(n)
	if err != nil {
		return nil, err
	}
	return sieveLosing(s.job, amounts, n)
}

// sieveLosing takes the increasing amounts up to n.
func sieveLosing(j *job, amounts []int, n int) (*sieve.Set, error) {
	firstLosing := 0
	if j.misere {
		if firstLosing = n + 1; len(amounts) > 0 {
			firstLosing = amounts[0]
		}
	}
	return sieve.Cold(j.Meter, amounts, n, firstLosing)
}

func (s *sieved) grundyValues(n int) (*nimbers.Array, error) {
	if err := fitsTable(s.job, n, 1+2*losingBytes(1)); err != nil {
		return nil, err
	}
	amounts, err := s.termsTo(n)
	if err != nil {
		return nil, err
	}
	return sieve.Grundy(s.Meter, amounts, n)
}

// A growing table speaks for so many heaps, and holds so much memory.
type growing interface {
	Len() int
	Bytes() int64
}

// regrow replaces a table by one up to the wished heap, as far as there is room,
// and at least up to the needed one.
func regrow[T growing](j *job, table *T, need, wish int, bytesEach float64, build func(n int) (T, error)) (err error) {
	if err := j.Fits(float64(need)*bytesEach - float64((*table).Bytes())); err != nil {
		return err
	}
	wish = max(need, min(wish, roomFor(j, *table, bytesEach)))
	j.Release((*table).Bytes())
	j.solved -= (*table).Len()
	*table = *new(T)
	if *table, err = build(wish); wish > need && errors.Is(err, ErrLimit) {
		*table, err = build(need)
	}
	j.solved += (*table).Len()
	return err
}

// roomFor returns how many heaps a table could grow to, with some left for its plan.
func roomFor(j *job, table growing, bytesEach float64) int {
	return int(min(0.75*float64(j.Limit()-j.Used()+table.Bytes())/bytesEach, math.MaxInt/2))
}

func (s *sieved) grundy(heap int) (Nimber, error) {
	if known := s.values.Len(); heap >= known {
		if err := regrow(s.job, &s.values, heap, known+known/2, 1+2*losingBytes(1), s.grundyValues); err != nil {
			return 0, err
		}
	}
	return Nimber(s.values.At(heap)), nil
}

// loses looks a heap up, growing the table toward the heap that was asked about.
func (s *sieved) loses(heap, asked int) (bool, error) {
	if heap < s.values.Len() {
		return s.values.At(heap) == 0, nil
	}
	if heap >= s.losing.Len() {
		if err := s.growLosing(heap, asked); err != nil {
			return false, err
		}
	}
	return s.losing.Has(heap), nil
}

func (s *sieved) growLosing(heap, asked int) error {
	known := s.losing.Len()
	wish := 2 * min(max(known, heap), math.MaxInt/2)
	if tooLarge := s.Fits(losingBytes(asked) - float64(s.losing.Bytes())); tooLarge != nil {
		// The answer may be out of reach, so the gamble stops within seconds.
		most := min(int(max(s.Limit()/8, 1<<27)), roomFor(s.job, s.losing, losingBytes(1)))
		if heap > most {
			return tooLarge
		}
		wish = min(wish, most)
		err := regrow(s.job, &s.losing, wish, wish, losingBytes(1), s.losingHeaps)
		if errors.Is(err, ErrLimit) {
			return tooLarge
		}
		return err
	}
	if wish > asked/4 {
		heap, wish = asked, known+min(known/2, math.MaxInt/4)
	}
	return regrow(s.job, &s.losing, heap, wish, losingBytes(1), s.losingHeaps)
}

func (s *sieved) outcome(heap int) (Outcome, error) {
	if !s.squares || heap < max(s.losing.Len(), s.values.Len(), 1) {
		loses, err := s.loses(heap, heap)
		return winIf(!loses), err
	}
	moves, err := movesTo(s.job, s, heap, 0, 1)
	return winIf(len(moves) > 0), err
}

func (s *sieved) movesTo(heap int, value Nimber, list *moveList[int]) (err error) {
	// Unless a few large squares may do, the whole table is built at once.
	switch {
	case value != 0:
		_, err = s.grundy(heap)
	case !s.squares || list.want < 0:
		_, err = s.loses(heap, heap)
	}
	if err != nil {
		return err
	}
	count, amount := 0, func(i int) int { return (i + 1) * (i + 1) }
	if s.squares {
		count = isqrt(heap)
	} else {
		terms, err := s.termsTo(heap)
		if err != nil {
			return err
		}
		count, amount = len(terms), func(i int) int { return terms[i] }
	}
	for i := count - 1; i >= 0; i-- {
		to := heap - amount(i)
		found := value != 0 && Nimber(s.values.At(to)) == value
		if value == 0 {
			found, err = s.loses(to, heap)
		}
		if err != nil || found && !list.add(to) {
			break
		}
	}
	return err
}
