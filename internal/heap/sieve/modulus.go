package sieve

import (
	"math"
	"slices"

	"github.com/cgt/cgt/internal/simd/window"
)

// Costs in nanoseconds, from profiles of subtract-a-square on Cascade Lake and Zen cores. Only their
// ratios matter. The cost of a window depends on the kernel.
const (
	costPull = 1    // probe one option of an open heap
	costPush = 1.5  // mark one heap from a cold one
	costSeek = 20   // find the cold heaps that one move takes into a target
	costBand = 30   // put a cold heap, and the open ones near it, in order among other classes
	costLink = 100  // choose how to follow a link, and start on it
	costLeaf = 1000 // start on a leaf, whatever the modulus
	// costWorthSharing is about twenty times the cost of handing a part to a helper that is awake.
	costWorthSharing = 20_000
)

const (
	// maxModulus covers 1625 for squares. Their next useful one has 150 times the links.
	maxModulus = 2048
	// maxSample is enough cold heaps to tell the full classes of any modulus from the rest.
	maxSample = 1 << 14
	// leastLeaves bounds a leaf, whose pairs of heaps take one core.
	leastLeaves = 4
)

// A choice is a layout, and what it should cost.
type choice struct {
	layout
	cost        float64 // for each heap
	costPerMove float64 // for each row
}

// A sample is the last of the cold heaps found so far.
type sample struct {
	heaps   []uint32 // from the first of them
	density float64
}

func sampleOf(known *Set, size int) (s sample) {
	// The heaps thin out, so these rows have a little less than their share.
	rows := known.last/known.modulus + 1
	share := min(float64(size)/float64(known.Count()+1), 0.75, math.MaxInt32/float64(known.last+1))
	lo := (rows - int(share*float64(rows))) &^ 63
	for heap := range known.between(lo, rows) {
		s.heaps = append(s.heaps, uint32(heap-lo*known.modulus))
		if len(s.heaps) > 2*size {
			break
		}
	}
	if len(s.heaps) > 0 {
		s.density = float64(len(s.heaps)) / (float64(s.heaps[len(s.heaps)-1]) + 1)
	}
	return s
}

// shares returns the share of the heaps in each class, and their crowding: how many times as
// likely two are to be in one class as if they were spread evenly.
func (s sample) shares(modulus int) (shares []float64, crowding float64) {
	shares = make([]float64, modulus)
	for _, heap := range s.heaps {
		shares[heap%uint32(modulus)]++
	}
	n := float64(len(s.heaps))
	for class, count := range shares {
		crowding += count * (count - 1)
		shares[class] = count / n
	}
	return shares, crowding * float64(modulus) / (n * (n - 1))
}

// moduli returns, in order, the products up to a limit of the small primes in which the heaps crowd.
func (s sample) moduli(limit int) []int {
	const leastCrowding = 1.15
	products := []int{1}
	for _, p := range []int{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31} {
		if p > limit {
			break
		}
		// The smallest primes may show only in a power, as 3 does for cubes.
		power := p
		for power*p <= min(limit, 27) {
			power *= p
		}
		if _, crowding := s.shares(power); crowding < leastCrowding {
			continue
		}
		for i := 0; i < len(products); i++ {
			if products[i]*p <= limit {
				products = append(products, products[i]*p)
			}
		}
	}
	slices.Sort(products)
	return products
}

type rival struct {
	modulus  int
	crowding float64
}

// rivals are the moduli that have been weighed.
type rivals []rival

// outdo reports whether a larger modulus is not worth weighing: it adds nothing to a divisor,
// or is far less crowded than another.
func (all rivals) outdo(modulus int, crowding float64) bool {
	return slices.ContainsFunc(all, func(r rival) bool {
		return crowding < 0.75*r.crowding || modulus%r.modulus == 0 && crowding < 1.05*r.crowding
	})
}

// chooseLayout returns the layout for a table that should be quickest, among the plain one and those that fit.
func chooseLayout(known *Set, amounts []int, last, workers int, fits func(layout) bool) choice {
	// The choice is to take a small part of the time.
	s := sampleOf(known, min(max(last/2048, 128), maxSample))
	best := choice{layout: plainLayout(last), cost: math.Inf(1), costPerMove: window.Cost / tileBits}
	if len(s.heaps) < 16 || len(amounts) == 0 {
		return best
	}
	var tried rivals
	// Links grow as the square of the modulus, so a larger one would only take time to weigh.
	largest := min(last/(leastLeaves*tileBits), Sqrt(last)/8, maxModulus)
	for _, modulus := range s.moduli(largest) {
		shares, crowding := s.shares(modulus)
		if tried.outdo(modulus, crowding) {
			continue
		}
		tried = append(tried, rival{modulus, crowding})
		e := estimateOf(shares, s.density, amounts)
		for leafRows := tileBits; leafRows <= min(max(last/modulus/leastLeaves, tileBits), mostBlockRows); leafRows *= 2 {
			l := newLayout(last, modulus, leafRows)
			if c := e.choice(l, amounts, crowding*s.density, workers); c.cost < best.cost && fits(l) {
				best = c
			}
		}
	}
	return best
}

// An estimate is the work that a modulus leaves.
type estimate struct {
	swept, struck float64 // the cost of the average move for each heap, to a sweep and to the wheels
	links         float64 // between classes with cold heaps
	ordered       float64 // the cost of the bands for each heap
}

func estimateOf(shares []float64, density float64, amounts []int) (e estimate) {
	modulus := len(shares)
	amounts = amounts[:min(len(amounts), 4*modulus+64)]
	moves := make([]float64, modulus)
	for _, a := range amounts {
		moves[a%modulus] += 1 / float64(len(amounts))
	}
	var residues []int
	for residue, share := range moves {
		if share > 0 {
			residues = append(residues, residue)
		}
	}
	twice := slices.Concat(shares, shares)
	for source, share := range shares {
		for i := 0; i < len(residues) && share > 0; i++ {
			if thinner := min(share, twice[source+residues[i]]) * density; thinner > 0 {
				e.swept += moves[residues[i]] * min(costPush*thinner, window.Cost/tileBits/float64(modulus))
				e.struck += moves[residues[i]] * costPush * thinner
				e.links++
			}
		}
	}
	if slices.Max(shares) < 1 {
		e.ordered = costBand * density
		return e
	}
	// One class is finished a word at a time. The heaps may yet spread to others, if there are any.
	e.struck = min(e.struck, 2*costPush/float64(64*modulus))
	if modulus > 1 {
		e.ordered = costBand * density / 8
	}
	return e
}

// choice takes the density of the class that the average cold heap is in.
func (e estimate) choice(l layout, amounts []int, crowded float64, workers int) choice {
	// After this many marks for each heap, few enough are open to pull them.
	const marksToClose = 6
	moves := float64(len(AtMost(amounts, l.last/2)))
	sweeping := e.swept*moves + window.Cost/tileBits*min(marksToClose/crowded, moves)
	starting := (costLink*e.links + costLeaf) / float64(l.leafRows*l.modulus)
	// The wheels take one core, but a sweep ahead keeps another busy.
	striking := (e.struck*float64(l.nearMoves(amounts)) + e.ordered) * max(float64(workers)/2, 1)
	return choice{l, sweeping + starting + striking, sweeping / max(moves, 1) * float64(l.modulus)}
}
