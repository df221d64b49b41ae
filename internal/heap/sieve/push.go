package sieve

import "math/bits"

// push sets bit row+step-lo of the marks, for each row and step that make one.
func (s *sweep) push(marks []uint64, rows, steps []int, lo int) {
	few, many := rows, steps
	if len(few) > len(many) {
		few, many = many, few
	}
	const piece = 1 << 10
	for len(few) > piece && s.meter.Err() == nil {
		markSums(marks, few[:piece], many, lo)
		few = few[piece:]
	}
	markSums(marks, few[:min(len(few), piece)], many, lo)
}

// markSums sets bit x+y-lo for each pair from two increasing lists that makes one.
func markSums(marks []uint64, few, many []int, lo int) {
	from, size := len(many), uint(64*len(marks))
	for _, x := range few {
		// As x rises, the ys that reach the marks only fall.
		from = fall(many[:from], lo-x)
		for _, y := range many[from:] {
			bit := uint(x - lo + y)
			if bit >= size {
				break
			}
			marks[bit/64] |= 1 << (bit % 64)
		}
	}
}

// fall returns how many of the increasing numbers are less than a limit, which should be nearly all.
func fall(numbers []int, limit int) int {
	n := len(numbers)
	for n >= 16 && numbers[n-16] >= limit {
		n -= 16
	}
	if n < 16 {
		for n > 0 && numbers[n-1] >= limit {
			n--
		}
		return n
	}
	// A binary search without branches, which would be guessed wrong half the time.
	last := (*[16]int)(numbers[n-16:])
	i := 8 & ((last[8] - limit) >> (bits.UintSize - 1))
	i += 4 & ((last[i+4] - limit) >> (bits.UintSize - 1))
	i += 2 & ((last[i+2] - limit) >> (bits.UintSize - 1))
	i += 1 & ((last[i+1] - limit) >> (bits.UintSize - 1))
	return n - 15 + i
}

// setBits sets the bit at each offset from at.
func setBits(words []uint64, at int, offsets []int) {
	// Loading ahead of the stores doubles the speed where a load has to wait for the addresses of earlier
	// stores, as it does with speculative store bypass off.
	for ; len(offsets) >= 4; offsets = offsets[4:] {
		a, b, c, d := uint(at+offsets[0]), uint(at+offsets[1]), uint(at+offsets[2]), uint(at+offsets[3])
		words[a/64] |= 1 << (a % 64)
		words[b/64] |= 1 << (b % 64)
		words[c/64] |= 1 << (c % 64)
		words[d/64] |= 1 << (d % 64)
	}
	for _, offset := range offsets {
		bit := uint(at + offset)
		words[bit/64] |= 1 << (bit % 64)
	}
}
