package sieve

import (
	"math"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// maxModulus covers 2 for primes, 5 for squares and 7 or 9 for cubes.
const maxModulus = 9

// A plan is the layout of a table and its moves, sorted for the kernel.
type plan struct {
	amounts   []int
	last      int // the largest heap
	modulus   int
	blockBits int // heaps of each class in a block
	blocks    int
	near, far level
}

// A level holds the moves whose steps lie in one range. A step is a move's
// length in bits, from its source class to its target class.
type level struct {
	links [maxModulus][]link // by target class
}

// A link is a level's moves from one class to another.
type link struct {
	source int
	steps  []int    // increasing
	backs  [8][]int // by shift: step = 8*back - shift, so a window starts on a byte
}

// layOut returns a plan without its moves.
func layOut(amounts []int, last, firstCold int) *plan {
	p := &plan{amounts: amounts, last: last, modulus: 1}
	if last >= smallSize {
		p.modulus = chooseModulus(amounts, firstCold)
	}
	// Long blocks let neighbouring windows share cache lines, but they leave more
	// moves to the near level, which runs a tile at a time and on one core.
	classBits := last/p.modulus + 1
	p.blockBits = min(max(1<<bits.Len(uint(classBits/256)), 4*tileBits), 64*tileBits)
	p.blocks = (classBits-1)/p.blockBits + 1
	return p
}

// bytes returns the memory that the plan and so many sets take.
func (p *plan) bytes(lag, sets int) float64 {
	setBytes := (float64(p.blocks) + 2) * float64(p.blockBits/8*p.modulus)
	scratch := float64(max(lag, sets) * p.modulus * (p.blockBits/8 + tileBits))
	links := job.SizeOf[int](len(p.amounts)) * float64(2*p.modulus)
	// The lists of a census take up to an eighth of a set.
	return setBytes*float64(sets)*9/8 + scratch + links
}

// newPlan reserves the plan and so many sets. A block's far moves reach back
// past the lag blocks that may still be unfinished.
func newPlan(m *job.Meter, amounts []int, last, firstCold, lag, sets int) (*plan, error) {
	p := layOut(amounts, last, firstCold)
	if err := m.Reserve(p.bytes(lag, sets)); err != nil {
		return nil, err
	}
	farStep := lag*p.blockBits + tileBits
	for source := range p.modulus {
		// The slices are counted first: dense sets have millions of amounts.
		var near, far [maxModulus]link
		split, _ := slices.BinarySearch(amounts, farStep*p.modulus-source)
		if err := p.sortMoves(m, &near, source, amounts[:split]); err != nil {
			return nil, err
		}
		if err := p.sortMoves(m, &far, source, amounts[split:]); err != nil {
			return nil, err
		}
		for target := range p.modulus {
			p.near.add(target, near[target])
			p.far.add(target, far[target])
		}
	}
	return p, nil
}

func (l *level) add(target int, k link) {
	if len(k.steps) > 0 {
		l.links[target] = append(l.links[target], k)
	}
}

// sortMoves fills in the links from one class, by target.
func (p *plan) sortMoves(m *job.Meter, links *[maxModulus]link, source int, amounts []int) error {
	var counts [maxModulus][8]int
	for _, a := range amounts {
		counts[(source+a)%p.modulus][-((source+a)/p.modulus)&7]++
	}
	room := make([]int, 2*len(amounts))
	take := func(n int) (s []int) {
		s, room = room[:0:n], room[n:]
		return s
	}
	for target := range p.modulus {
		k, total := &links[target], 0
		for shift, n := range counts[target] {
			k.backs[shift] = take(n)
			total += n
		}
		k.source, k.steps = source, take(total)
	}
	for _, a := range amounts {
		k, step := &links[(source+a)%p.modulus], (source+a)/p.modulus
		k.steps = append(k.steps, step)
		k.backs[-step&7] = append(k.backs[-step&7], (step+7)/8)
	}
	return m.Err()
}

// newSet returns an empty set with a block of zeros on each side of each class.
func (p *plan) newSet() *Set {
	s := &Set{modulus: p.modulus, last: p.last, margin: p.blockBits/8 + 64}
	s.stride = s.margin + p.blocks*p.blockBits/8 + 64
	s.bits = make([]byte, p.modulus*s.stride)
	return s
}

// heapsIn returns how many heaps of the table are in a block.
func (p *plan) heapsIn(block int) int {
	size := p.blockBits * p.modulus
	return min(size, p.last+1-block*size)
}

// chooseModulus sieves the first heaps and returns the modulus that leaves the
// fewest moves between well-filled classes.
func chooseModulus(amounts []int, firstCold int) int {
	const sample = 1 << 12
	end, _ := slices.BinarySearch(amounts, sample)
	cold := slices.Collect(smallCold(amounts[:end], sample, firstCold).All())
	best, least := 1, math.Inf(1)
	for modulus := 1; modulus <= maxModulus; modulus++ {
		var colds, moves [maxModulus]int
		for _, heap := range cold {
			colds[heap%modulus]++
		}
		for _, a := range amounts[:end] {
			moves[a%modulus]++
		}
		cost := 0.0
		for source := range modulus {
			for a := range modulus {
				// A link costs its emptier class, up to the price of whole windows.
				share := float64(min(colds[source], colds[(source+a)%modulus])) / float64(len(cold)+1)
				cost += float64(moves[a]) * min(2*share, 1/float64(modulus))
			}
		}
		// More classes mean shorter runs of windows, so they must clearly pay.
		if cost < 0.7*least {
			best, least = modulus, cost
		}
	}
	return best
}
