package alphabeta

import "math/bits"

// A path has some of the hashes of the positions above the one in hand. It shows a short cycle at once, and
// a long one within a few rounds. A hash proves no repeat, but all that follows from one is a change of method.
type path struct {
	recent   [256]uint64 // by their low bits
	landmark [33]uint64  // at the depths that are powers of two
}

// enter returns what leave must put back, and reports whether the hash is on the path.
func (p *path) enter(hash uint64, depth int) (old uint64, repeats bool) {
	old, p.recent[uint8(hash)] = p.recent[uint8(hash)], hash
	landmark := &p.landmark[bits.Len32(uint32(depth))]
	if depth&(depth-1) == 0 {
		*landmark = hash
		return old, old == hash
	}
	return old, old == hash || *landmark == hash
}

func (p *path) leave(hash, old uint64) { p.recent[uint8(hash)] = old }
