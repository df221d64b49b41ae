package guess

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/cgt/cgt/internal/job"
)

// An entry is what a search to some depth has found.
type entry struct {
	value            float64
	move             int // the place of the best in the rules' order, or -1
	depth            int
	isLower, isUpper bool // which bounds the value is
}

// toTheEnd is the depth of a search that has met no horizon.
const toTheEnd = math.MaxUint8

func (e entry) settles(w window) bool {
	return e.isLower && (e.isUpper || e.value >= w.beta) || e.isUpper && e.value <= w.alpha
}

// A slot has an entry's value, and a tag with the rest of it and half of its hash. The tag is mixed with the value,
// so that a slot which two workers have written at once matches no hash.
type slot struct{ value, tag atomic.Uint64 }

// The fields of a tag, by their lowest bits.
const checkAt, moveAt, depthAt, lowerAt, upperAt, ageMask = 32, 16, 8, 7, 6, 1<<6 - 1

func seal(value uint64) uint64 {
	return value*0x9E3779B97F4A7C15>>checkAt<<checkAt ^ value>>checkAt<<checkAt
}

// A bucket is a line of the cache.
type bucket [4]slot

// transpositions is a table of a fixed size that needs no locks. An entry makes way for a deeper or a later one.
type transpositions struct {
	buckets []bucket // a power of two of them
	age     uint64   // counts the searches
}

func (t *transpositions) grow(m *job.Meter, bytes int64) (err error) {
	count := 1 << (bits.Len64(uint64(bytes)/uint64(job.SizeOf[bucket](1))|1) - 1)
	if count <= 2*len(t.buckets) {
		return nil
	}
	job.Free(m, &t.buckets)
	t.buckets, err = job.Make[bucket](m, count)
	return err
}

func (t *transpositions) bucket(hash uint64) *bucket {
	return &t.buckets[hash&uint64(len(t.buckets)-1)]
}

func (t *transpositions) get(hash uint64) entry {
	b := t.bucket(hash)
	for i := range b {
		value := b[i].value.Load()
		tag := b[i].tag.Load() ^ seal(value)
		if tag>>checkAt == hash>>checkAt {
			return entry{math.Float64frombits(value), int(int16(tag >> moveAt)), int(uint8(tag >> depthAt)), tag>>lowerAt&1 == 1, tag>>upperAt&1 == 1}
		}
	}
	return entry{move: -1}
}

func (t *transpositions) put(hash uint64, e entry) {
	b, victim, least := t.bucket(hash), 0, math.MaxInt
	for i := range b {
		tag := b[i].tag.Load() ^ seal(b[i].value.Load())
		if tag>>checkAt == hash>>checkAt {
			victim = i
			break
		}
		// A search that has seen the end may have been a small one.
		const depthPerAge, endDepth = 2, 4
		depth := int(uint8(tag >> depthAt))
		if depth == toTheEnd {
			depth = endDepth
		}
		if merit := depth - depthPerAge*int((t.age-tag)&ageMask); tag == 0 || merit < least {
			victim, least = i, merit
		}
		if tag == 0 {
			break
		}
	}
	tag := hash>>checkAt<<checkAt | uint64(uint16(e.move))<<moveAt | uint64(e.depth)<<depthAt | t.age&ageMask
	if e.isLower {
		tag |= 1 << lowerAt
	}
	if e.isUpper {
		tag |= 1 << upperAt
	}
	value := math.Float64bits(e.value)
	b[victim].value.Store(value)
	b[victim].tag.Store(tag ^ seal(value))
}
