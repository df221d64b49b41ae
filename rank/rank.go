// Package rank numbers subsets and distributions of seeds from 0, with no gaps, and finds each from its number.
// That is the hard part of a [github.com/cgt/cgt.Enumerator]. To number several things at once, such as
// two players' pieces, multiply the sizes and combine the numbers as digits.
//
// Both use the combinatorial number system. Their values are safe for concurrent use, and allocate nothing once made.
package rank

import (
	"fmt"
	"math"
	"math/bits"
)

// binomials has C(n, k) at [k][n], or math.MaxInt if that is more.
type binomials [][]int

func newBinomials(n, k int) binomials {
	c := make(binomials, k+1)
	for k := range c {
		c[k] = make([]int, n+1)
		for n := range c[k] {
			if k == 0 {
				c[k][n] = 1
			} else if n > 0 {
				c[k][n] = int(min(uint(c[k][n-1])+uint(c[k-1][n-1]), math.MaxInt))
			}
		}
	}
	return c
}

// Subsets numbers the ways to choose k of n squares. A subset has a bit for each square, and their order is that of those numbers.
type Subsets struct {
	choose binomials
	n, k   int
}

// NewSubsets takes time and memory for n×k ints. It panics unless 0 ≤ k ≤ n ≤ 64 and the size fits an int.
func NewSubsets(n, k int) *Subsets {
	if k < 0 || k > n || n > 64 {
		panic(fmt.Sprintf("rank: cannot choose %d of %d squares; there may be up to 64", k, n))
	}
	s := &Subsets{newBinomials(n, k), n, k}
	if s.Size() == math.MaxInt {
		panic(fmt.Sprintf("rank: the subsets of %d of %d squares are too many for an int", k, n))
	}
	return s
}

// Size returns the number of subsets.
func (s *Subsets) Size() int { return s.choose[s.k][s.n] }

// Index returns the number of a subset, in k steps. It panics unless that has k bits, all among the lowest n.
func (s *Subsets) Index(set uint64) (i int) {
	if bits.OnesCount64(set) != s.k || bits.Len64(set) > s.n {
		panic(fmt.Sprintf("rank: %#b is not %d of %d squares", set, s.k, s.n))
	}
	for _, choose := range s.choose[1:] {
		i += choose[bits.TrailingZeros64(set)]
		set &= set - 1
	}
	return i
}

// At undoes [Subsets.Index], in at most n steps. It panics if i is out of range.
func (s *Subsets) At(i int) (set uint64) {
	checkRange(i, s.Size())
	square := s.n
	for k := s.k; k > 0; k-- {
		square--
		for s.choose[k][square] > i {
			square--
		}
		set, i = set|1<<square, i-s.choose[k][square]
	}
	return set
}

func checkRange(i, size int) {
	if i < 0 || i >= size {
		panic(fmt.Sprintf("rank: the index is %d and the size is %d", i, size))
	}
}

// Distributions numbers the ways to put up to so many seeds in a row of pits. Those with fewer seeds come first, so
// a distribution has the same number whatever the most.
type Distributions struct {
	// below has at [j][n] the ways to put fewer than n seeds in j+1 pits.
	below [][]int
	seeds int
}

// NewDistributions takes time and memory for pits×(pits+seeds) ints. It panics unless there are
// from 1 to 255 pits and from 0 to 255 seeds, and the size fits an int.
func NewDistributions(pits, seeds int) *Distributions {
	if pits < 1 || seeds < 0 || max(pits, seeds) > math.MaxUint8 {
		panic(fmt.Sprintf("rank: cannot put %d seeds in %d pits; there may be up to 255 of each", seeds, pits))
	}
	d, choose := &Distributions{seeds: seeds}, newBinomials(pits+seeds, pits)
	for j := range pits {
		d.below = append(d.below, choose[j+1][j:][:seeds+2])
	}
	if d.Size() == math.MaxInt {
		panic(fmt.Sprintf("rank: the ways to put %d seeds in %d pits are too many for an int", seeds, pits))
	}
	return d
}

// Size returns the number of distributions.
func (d *Distributions) Size() int { return d.below[len(d.below)-1][d.seeds+1] }

// Index returns the number of a distribution, in a step for each pit. It panics if that has other pits or too many seeds.
func (d *Distributions) Index(pits []uint8) (i int) {
	if len(pits) != len(d.below) {
		panic(fmt.Sprintf("rank: the distribution has %d pits, not %d", len(pits), len(d.below)))
	}
	seeds := 0
	for j, below := range d.below {
		seeds += int(pits[j])
		if seeds > d.seeds {
			panic(fmt.Sprintf("rank: the distribution has over %d seeds", d.seeds))
		}
		i += below[seeds]
	}
	return i
}

// Fill undoes [Distributions.Index], in a step for each pit and seed. It panics if i is out of range, or the pits are too few.
func (d *Distributions) Fill(pits []uint8, i int) {
	checkRange(i, d.Size())
	// Each step finds the seeds in the pits up to j, and so those in the next.
	seeds := d.seeds
	for j := len(d.below) - 1; j >= 0; j-- {
		below, after := d.below[j], seeds
		for below[seeds] > i {
			seeds--
		}
		i -= below[seeds]
		if j < len(d.below)-1 {
			pits[j+1] = uint8(after - seeds)
		}
	}
	pits[0] = uint8(seeds)
}
