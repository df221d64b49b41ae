package store

import "math/bits"

// Infinity is the largest bound that a transposition table holds.
const Infinity = 1<<26 - 1

// Bounds say that the value of a position is from Lo to Hi.
type Bounds struct{ Lo, Hi int32 }

// Unbounded holds for every position.
func Unbounded() Bounds { return Bounds{-Infinity, Infinity} }

// Meet returns what follows from both.
func (b Bounds) Meet(other Bounds) Bounds { return Bounds{max(b.Lo, other.Lo), min(b.Hi, other.Hi)} }

// Settle reports whether they tell if the value is at least t.
func (b Bounds) Settle(t int32) bool { return b.Lo >= t || b.Hi < t }

// An entry is bounds and the work that they took, in one word that can be changed
// atomically. From the top it has 28 bits for each bound, then the log of the work.
type entry uint64

const (
	vacant entry = 0
	// Work counts from leastWork, so that no entry in use is vacant.
	leastWork = 1
	workBits  = 8
	boundBits = 28
)

func newEntry(b Bounds, work uint8) entry {
	const mask = 1<<boundBits - 1
	return entry(uint64(b.Lo)<<(boundBits+workBits) | uint64(b.Hi)&mask<<workBits | uint64(work))
}

// logWork has two steps for each doubling.
func logWork(work int64) uint8 {
	w := uint64(work) | 2
	length := bits.Len64(w)
	return uint8(leastWork + 2*length + int(w>>(length-2)&1))
}

func (e entry) work() uint8 { return uint8(e) }

func (e entry) bounds() Bounds {
	return Bounds{int32(int64(e) >> (boundBits + workBits)), int32(int64(e) << boundBits >> (boundBits + workBits))}
}
