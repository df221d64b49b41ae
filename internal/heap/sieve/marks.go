package sieve

import (
	"encoding/binary"
	"math/bits"
)

// marks has a bit for each heap of the block in hand that is known not to be cold. The
// others are open.
type marks struct {
	layout
	words  []uint64
	stride int // words from one class to the next
	span       // the rows of the block
}

// marksStride has room for what the wheels strike past the block, and is an odd number of
// cache lines, so that classes fall in different sets.
func (l layout) marksStride() int { return (l.blockRows+l.leafRows)/64 + 8 }

func newMarks(l layout) marks {
	return marks{layout: l, words: make([]uint64, l.modulus*l.marksStride()), stride: l.marksStride()}
}

// of returns the marks of a class from row lo to hi-1, which are multiples of 64.
func (k *marks) of(class, lo, hi int) []uint64 {
	return k.words[class*k.stride+(lo-k.lo)/64:][:(hi-lo)/64]
}

// start takes up a block. It marks the heaps below first, those past the table's end, and those
// of a set with the same layout, which may be nil.
func (k *marks) start(block span, first int, marked *Set) {
	k.span = block
	for class := range k.modulus {
		words := k.of(class, k.lo, k.hi)
		if marked == nil {
			clear(words)
		} else {
			from := marked.bits[marked.origin(class)+k.lo/8:]
			for i := range words {
				words[i] = binary.LittleEndian.Uint64(from[8*i:])
			}
		}
		fill(words, 0, k.rowsBelow(class, first))
		fill(words, k.rowsBelow(class, k.last+1), k.hi-k.lo)
	}
}

// rowsBelow returns how many of the block's heaps in a class are less than heap.
func (k *marks) rowsBelow(class, heap int) int {
	return min(max(ceilDiv(heap-class, k.modulus)-k.lo, 0), k.hi-k.lo)
}

// fill sets the bits lo to hi-1.
func fill(words []uint64, lo, hi int) {
	for lo < hi {
		n := min(hi-lo, 64-lo%64)
		words[lo/64] |= ^uint64(0) >> (64 - n) << (lo % 64)
		lo += n
	}
}

// countOpen returns the number of zeros in some tiles. It is an estimate from the first ones if those have
// many, or if there are more tiles than the most that it may read.
func countOpen(words []uint64, most int) float64 {
	const many = 24
	zeros, i := 0, 0
	for ; i < min(len(words), most*tileWords) && zeros < many; i += tileWords {
		zeros += tileBits - countOnes((*[tileWords]uint64)(words[i:]))
	}
	return float64(zeros) * float64(len(words)) / float64(i)
}

func countOnes(tile *[tileWords]uint64) (ones int) {
	for i := 0; i < tileWords; i += 4 {
		ones += bits.OnesCount64(tile[i]) + bits.OnesCount64(tile[i+1]) + bits.OnesCount64(tile[i+2]) + bits.OnesCount64(tile[i+3])
	}
	return ones
}
