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
	return &Set{bits: make([]byte, (last/64+1)*8), modulus: 1, last: last}, nil
}

// origin returns the byte at which a class starts.
func (s *Set) origin(class int) int { return class*s.stride + s.margin }

// word returns bits 64w to 64w+63 of a class.
func (s *Set) word(class, w int) uint64 {
	return binary.LittleEndian.Uint64(s.bits[s.origin(class)+8*w:])
}

// Add puts a heap in the set.
func (s *Set) Add(heap int) {
	i := heap / s.modulus
	s.bits[s.origin(heap%s.modulus)+i>>3] |= 1 << (i & 7)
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
	if s == nil {
		return 0
	}
	for b := s.bits; len(b) >= 8; b = b[8:] {
		count += bits.OnesCount64(binary.LittleEndian.Uint64(b))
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

// between yields the heaps in the words that hold bits lo to hi-1 of each class.
func (s *Set) between(lo, hi int) iter.Seq[int] {
	return func(yield func(int) bool) {
		var words [maxModulus]uint64
		for w := lo / 64; w <= min(hi-1, s.last/s.modulus)/64; w++ {
			var union uint64
			for class := range s.modulus {
				words[class] = s.word(class, w)
				union |= words[class]
			}
			for ; union != 0; union &= union - 1 {
				bit := bits.TrailingZeros64(union)
				for classes := column(words[:s.modulus], bit); classes != 0; classes &= classes - 1 {
					if !yield((64*w+bit)*s.modulus + bits.TrailingZeros(classes)) {
						return
					}
				}
			}
		}
	}
}

// column gathers the same bit of each word, without a branch to mispredict.
func column(words []uint64, bit int) (gathered uint) {
	for i, word := range words {
		gathered |= uint(word>>(bit&63)&1) << (i & 31)
	}
	return gathered
}
