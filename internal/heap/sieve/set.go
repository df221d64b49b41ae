package sieve

import (
	"encoding/binary"
	"iter"
	"math/bits"

	"github.com/cgt/cgt/internal/job"
)

// A Set holds heaps from 0 to a last one. Heap h is bit h/modulus of the bitset
// of class h%modulus.
type Set struct {
	bits    []byte
	counts  []int // by class
	modulus int
	last    int
	margin  int // zero bytes ahead of each class, for windows that start before heap 0
	stride  int // bytes from one class to the next
}

// NewSet reserves and returns an empty set for the heaps 0..last.
func NewSet(m *job.Meter, last int) (*Set, error) {
	if err := m.Reserve(float64(last/64+1) * 8); err != nil {
		return nil, err
	}
	return &Set{bits: make([]byte, (last/64+1)*8), counts: []int{0}, modulus: 1, last: last}, nil
}

// origin returns the byte at which a class starts.
func (s *Set) origin(class int) int { return class*s.stride + s.margin }

// word returns bits 64w to 64w+63 of a class.
func (s *Set) word(class, w int) uint64 {
	return binary.LittleEndian.Uint64(s.bits[s.origin(class)+8*w:])
}

// bytesOf returns the bytes that hold some rows of a class.
func (s *Set) bytesOf(class int, rows span) []byte {
	return s.bits[s.origin(class):][rows.lo/8 : max(rows.lo, rows.hi)/8]
}

// Add puts a heap in the set.
func (s *Set) Add(heap int) { s.add(heap%s.modulus, heap/s.modulus) }

func (s *Set) add(class, row int) {
	b := &s.bits[s.origin(class)+row>>3]
	s.counts[class] += int(^*b >> (row & 7) & 1)
	*b |= 1 << (row & 7)
}

// addWord gives 64 rows their heaps, which must include any that they have.
func (s *Set) addWord(class, row int, heaps uint64) {
	s.counts[class] += bits.OnesCount64(heaps &^ s.word(class, row/64))
	binary.LittleEndian.PutUint64(s.bits[s.origin(class)+row>>3:], heaps)
}

// Has reports whether the set holds a heap between 0 and its last.
func (s *Set) Has(heap int) bool {
	i := heap / s.modulus
	return s.bits[s.origin(heap%s.modulus)+i>>3]>>(i&7)&1 != 0
}

// Len returns the number of heaps that the set speaks for. A nil set has none.
func (s *Set) Len() int {
	if s == nil {
		return 0
	}
	return s.last + 1
}

// Bytes returns the memory that the set holds.
func (s *Set) Bytes() int64 {
	if s == nil {
		return 0
	}
	return int64(len(s.bits))
}

// Count returns the number of heaps in the set. A nil set has none.
func (s *Set) Count() (count int) {
	if s != nil {
		for _, n := range s.counts {
			count += n
		}
	}
	return count
}

// All yields the heaps in increasing order.
func (s *Set) All() iter.Seq[int] {
	if s == nil {
		return func(func(int) bool) {}
	}
	return s.between(0, s.last/s.modulus+1)
}

// between yields the heaps in the words that hold the rows lo to hi-1.
func (s *Set) between(lo, hi int) iter.Seq[int] {
	if s.modulus == 1 {
		return s.rowsOf(0, lo, hi)
	}
	return func(yield func(int) bool) {
		var classes []int
		for class, count := range s.counts {
			if count > 0 {
				classes = append(classes, class)
			}
		}
		band := newBand(len(classes))
		for w := lo / 64; 64*w < hi; w++ {
			for i, class := range classes {
				band.add(i, s.word(class, w))
			}
			for row, i := range band.drain {
				if !yield((64*w+row)*s.modulus + classes[i]) {
					return
				}
			}
		}
	}
}

// rowsOf is [Set.between] for the rows of one class.
func (s *Set) rowsOf(class, lo, hi int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for w := lo / 64; 64*w < hi && s.counts[class] > 0; w++ {
			for word := s.word(class, w); word != 0; word &= word - 1 {
				if !yield(64*w + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

func (s *Set) clear() {
	for class, count := range s.counts {
		if count > 0 {
			clear(s.bits[class*s.stride:][:s.stride])
		}
	}
	clear(s.counts)
}
