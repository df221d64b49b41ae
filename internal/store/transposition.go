package store

import (
	"sync/atomic"
	"unsafe"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/prefetch"
)

// A Transpositions table holds bounds on the values of positions, beside their whole keys,
// so that a lookup reads one place in memory.
//
// Any number of goroutines may get and put at once, without a lock: a key is written once,
// before its entry is published, and bounds only tighten. Keys move or go only in
// [Transpositions.MakeRoom], which must have the table to itself.
type Transpositions[K comparable] struct {
	hasher[K]
	meter    *job.Meter
	evicts   bool
	segments [][]slot[K] // chosen by the top bits of a hash, and each open-addressed
	shift    uint
	fresh    []slot[K] // the memory of the new segments, during a split
	full     int       // the length that a segment grows to before it splits
	budget   int64     // bytes

	// What has been put, as of the last call of Note, and what may be before MakeRoom.
	keys, contents         atomic.Int64
	mostKeys, mostContents int64
}

type slot[K comparable] struct {
	_     [0]atomic.Uint64 // for its alignment
	entry uint64           // atomic, except in MakeRoom, where that would take ten times as long
	key   K
}

// NewTranspositions returns a table that takes at most budget bytes from m. It needs
// [Transpositions.MakeRoom] before its first use. If it evicts, it is never full.
func NewTranspositions[K comparable](m *job.Meter, budget int64, evicts bool) *Transpositions[K] {
	// A segment fits the second-level cache, and a power of two of them fills the budget.
	// The rest is for the list of segments, and the copy of one while it is rebuilt.
	const segmentBytes, leastSegments, leastSlots = 256 << 10, 16, 256
	size := job.SizeOf[slot[K]](1)
	full := float64(budget) / size * leastSegments / (leastSegments + 1.25)
	for segments := 1; full >= 2*leastSlots && (segments < leastSegments || full*size > segmentBytes); segments *= 2 {
		full /= 2
	}
	return &Transpositions[K]{hasher: newHasher(layoutOf[K]()), meter: m.Scratch(), evicts: evicts, full: int(full), budget: budget}
}

// Len returns the number of keys.
func (t *Transpositions[K]) Len() int { return int(t.keys.Load()) }

// Free releases all the table's memory. It must not be used again.
func (t *Transpositions[K]) Free() { t.meter.Close() }

func (t *Transpositions[K]) home(hash uint64) (segment []slot[K], i int) {
	segment = t.segments[hash>>32>>(t.shift&63)]
	return segment, homeIn(len(segment), hash)
}

func homeIn(length int, hash uint64) int { return int(uint64(uint32(hash)) * uint64(length) >> 32) }

// Prefetch readies a lookup, so that those of several keys wait for memory together.
func (t *Transpositions[K]) Prefetch(hash uint64) {
	segment, i := t.home(hash)
	prefetch.Line(unsafe.Pointer(&segment[i]))
}

// Get returns what is known of a key.
func (t *Transpositions[K]) Get(key *K, hash uint64) Bounds {
	segment, i := t.home(hash)
	for range segment {
		s := &segment[i]
		e := entry(atomic.LoadUint64(&s.entry))
		if e == vacant {
			break
		}
		if e != claimed && s.key == *key {
			return e.bounds()
		}
		if i++; i == len(segment) {
			i = 0
		}
	}
	return Unbounded()
}

// Put adds to what is known of a key, at the cost of so much work. It returns the stored key
// if that is new, which the caller must then count for [Transpositions.Note]. Two goroutines
// that put one new key may store it twice, which costs only room.
func (t *Transpositions[K]) Put(key *K, hash uint64, b Bounds, work int64) (added *K) {
	segment, i := t.home(hash)
	for range segment {
		s := &segment[i]
		e := entry(atomic.LoadUint64(&s.entry))
		if e == vacant && atomic.CompareAndSwapUint64(&s.entry, uint64(vacant), uint64(claimed)) {
			s.key = *key
			atomic.StoreUint64(&s.entry, uint64(newEntry(b, logWork(work))))
			return &s.key
		}
		if e > claimed && s.key == *key {
			for !atomic.CompareAndSwapUint64(&s.entry, uint64(e), uint64(newEntry(b.Meet(e.bounds()), max(logWork(work), e.work())))) {
				e = entry(atomic.LoadUint64(&s.entry))
			}
			return nil
		}
		if i++; i == len(segment) {
			i = 0
		}
	}
	return nil
}

// Contents returns the bytes that a stored key refers to.
func (t *Transpositions[K]) Contents(key *K) int {
	if t.footprint == nil {
		return 0
	}
	return t.footprint(key, t.none)
}

// Batch returns how many new keys each of so many goroutines may leave uncounted.
func (t *Transpositions[K]) Batch(goroutines int) int {
	const most = 256 // which makes the shared counts cost nothing
	if t.footprint != nil {
		return min(int(t.mostKeys)/(16*goroutines), 8)
	}
	return min(int(t.mostKeys)/(16*goroutines), most)
}

// Note counts new keys and their contents, and reports whether there is room for more.
func (t *Transpositions[K]) Note(keys, contents int) bool {
	allKeys, allContents := t.keys.Add(int64(keys)), t.contents.Add(int64(contents))
	return allKeys < t.mostKeys && allContents <= t.mostContents
}
