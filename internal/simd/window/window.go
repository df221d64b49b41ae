// Package window ORs shifted windows of one bitset into another, the inner loop of the heap games.
package window

import (
	"encoding/binary"
	"unsafe"
)

// A tile is the run of bits that a kernel keeps in registers: eight of AVX2, or sixteen of NEON.
const (
	TileWords = 32
	TileBits  = 64 * TileWords
	TileBytes = 8 * TileWords
)

// orGeneric ORs into some tiles of marks, for each of the increasing backs, the bits of
// src that start at bit shift of byte at-back.
func orGeneric(marks []uint64, src []byte, at int, backs []int, shift int) {
	le := binary.LittleEndian
	// The tiles go from last to first, as a shift draws on the word after.
	next := uint64(orBytes(src, at+8*len(marks), backs))
	for end := len(marks); end > 0; end -= 8 {
		var s0, s1, s2, s3, s4, s5, s6, s7 uint64
		from := unsafe.Pointer(&src[at+8*(end-8)])
		for _, back := range backs {
			w := (*[64]byte)(unsafe.Add(from, -back))
			s0, s1, s2, s3 = s0|le.Uint64(w[0:]), s1|le.Uint64(w[8:]), s2|le.Uint64(w[16:]), s3|le.Uint64(w[24:])
			s4, s5, s6, s7 = s4|le.Uint64(w[32:]), s5|le.Uint64(w[40:]), s6|le.Uint64(w[48:]), s7|le.Uint64(w[56:])
		}
		sums := [...]uint64{s0, s1, s2, s3, s4, s5, s6, s7, next}
		for i, word := range (*[8]uint64)(marks[end-8:]) {
			marks[end-8+i] = word | sums[i]>>(shift&63) | sums[i+1]<<1<<(^shift&63)
		}
		next = s0
	}
}

// Or is [orGeneric] by the best kernel. The outermost windows bound all that a kernel reads.
func Or(marks []uint64, src []byte, at int, backs []int, shift int) {
	_, _ = src[at-backs[len(backs)-1]], src[at+8*len(marks)-backs[0]]
	orNative(marks, src, at, backs, shift)
}

// orBytes ORs the bytes of src at each back from at.
func orBytes(src []byte, at int, backs []int) (sum byte) {
	for _, back := range backs {
		sum |= src[at-back]
	}
	return sum
}

// Pull does what [Or] does for some increasing rows, and returns those that it leaves unmarked.
func Pull(marks []uint64, rows []int32, src []byte, at int, backs []int, shift int) []int32 {
	// Checking only the outermost probes, and four rows for each load of a move, halves the time.
	_, _ = src[at-backs[len(backs)-1]], src[at+8*len(marks)-backs[0]]
	from, kept := unsafe.Pointer(&src[at]), 0
	settle := func(row int32, sum byte) {
		hit := uint64(sum) >> ((int(row) + shift) & 7) & 1
		marks[row>>6] |= hit << (row & 63)
		rows[kept] = row
		kept += int(1 - hit)
	}
	start := func(row int32) unsafe.Pointer { return unsafe.Add(from, (int(row)+shift)>>3) }
	rest := rows
	for ; len(rest) >= 4; rest = rest[4:] {
		a, b, c, d := orFourBytes(start(rest[0]), start(rest[1]), start(rest[2]), start(rest[3]), backs)
		settle(rest[0], a)
		settle(rest[1], b)
		settle(rest[2], c)
		settle(rest[3], d)
	}
	for _, row := range rest {
		settle(row, orBytes(src, at+(int(row)+shift)>>3, backs))
	}
	return rows[:kept]
}

//go:noinline
func orFourBytes(p, q, r, s unsafe.Pointer, backs []int) (a, b, c, d byte) {
	for _, back := range backs {
		a |= *(*byte)(unsafe.Add(p, -back))
		b |= *(*byte)(unsafe.Add(q, -back))
		c |= *(*byte)(unsafe.Add(r, -back))
		d |= *(*byte)(unsafe.Add(s, -back))
	}
	return a, b, c, d
}

// PullFew is [Pull] for so few rows that it does not pay to sort the moves by their shift. It looks at the
// bits that are each of the increasing steps before bit at+row.
func PullFew(marks []uint64, rows []int32, src []byte, at int, steps []int) []int32 {
	_, _ = src[(at-steps[len(steps)-1])>>3], src[(at-steps[0])>>3+8*len(marks)]
	from, kept := unsafe.Pointer(&src[at>>3]), 0
	for _, row := range rows {
		hit := uint64(orBits(from, at&7+int(row), steps) & 1)
		marks[row>>6] |= hit << (row & 63)
		rows[kept] = row
		kept += int(1 - hit)
	}
	return rows[:kept]
}

//go:noinline
func orBits(p unsafe.Pointer, at int, steps []int) (sum uint32) {
	for _, step := range steps {
		bit := at - step
		sum |= uint32(*(*byte)(unsafe.Add(p, bit>>3))) >> (bit & 7)
	}
	return sum
}
