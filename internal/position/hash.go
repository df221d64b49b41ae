package position

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"

	"github.com/cgt/cgt/internal/job"
)

// A Hasher hashes keys of one type, with a seed of its own.
type Hasher struct {
	IsShort bool // as the type is, so that HashShort will do
	salts   [inlineWords]uint64
	t       *Type
	seed    maphash.Seed
}

// NewHasher returns a hasher for a type from [OfKey].
func (t *Type) NewHasher() Hasher {
	return Hasher{t.IsShort(), [inlineWords]uint64{rand.Uint64(), rand.Uint64(), rand.Uint64() | 1}, t, maphash.MakeSeed()}
}

// Steady returns a hasher that gives short keys the same hashes on each run, for a search whose course depends on them.
func (h Hasher) Steady() Hasher {
	h.salts = [inlineWords]uint64{0xA0761D6478BD642F, 0xE7037ED1A0B428DB, 0x8EBC6AF09C88C6E3}
	return h
}

// Hash returns the hash of a key, or an error if it cannot be compared.
func (h *Hasher) Hash(key Position) (uint64, error) {
	switch {
	case h.IsShort:
		return h.HashShort(key), nil
	case h.t.mayBeUnequal:
		return h.hashWithCare(key)
	}
	return h.t.ops.hash(h.seed, key), nil
}

// HashShort is [Hasher.Hash] for a short type. It is small enough to inline.
func (h *Hasher) HashShort(key Position) uint64 {
	hi, lo := bits.Mul64(key.a^h.salts[0], key.b^h.salts[1])
	hi, lo = bits.Mul64(hi^lo^key.c*h.salts[2], 0x9E3779B97F4A7C15)
	return hi ^ lo
}

// hashWithCare refuses a key that cannot be compared, and one that does not equal itself. A table
// could never find that again, and its hash changes from call to call.
func (h *Hasher) hashWithCare(key Position) (hash uint64, err error) {
	t := h.t
	defer func() {
		if fault := recover(); fault != nil {
			err = job.Invalid("the key %s has a slice, map or function in an interface (%v)", t.Name(key), fault).
				Advise("use NewSolverFunc, with a key that can be compared")
		}
	}()
	if !t.Equal(key, key) {
		return 0, job.Invalid("the key %s holds NaN, which does not equal itself", t.Name(key)).
			Advise("keep NaN out of positions, or use NewSolverFunc with a key that has none")
	}
	return t.ops.hash(h.seed, key), nil
}
