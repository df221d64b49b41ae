package table

import (
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/simd/prefetch"
)

// A Transpositions table holds what is known of positions, beside their whole keys.
//
// Any number of goroutines may get and put at once, without a lock: a key is written once,
// before its entry is published, and entries only gain facts. Keys move or go only in
// [Transpositions.MakeRoom], which must have the table to itself.
type Transpositions struct {
	position.Hasher
	// ForgetsCheap lets a large table forget what took little work, even if the job does not evict.
	ForgetsCheap atomic.Bool
	// HasEvicted says that results were dropped for want of memory, though others may rest on them.
	HasEvicted bool

	keyType  *position.Type
	meet     func(a, b Fact) Fact
	meter    *job.Meter
	segments []segment // chosen by the top bits of a hash
	shift    uint
	fresh    segment // the memory of the new segments, during a split
	full     int     // the groups that a segment grows to before it splits
	budget   int64   // bytes
	// What may be put before MakeRoom, and what has been, as of the last call of Note.
	mostKeys, mostContents int64
	_                      cpu.CacheLinePad
	keys, contents         atomic.Int64
	_                      cpu.CacheLinePad
}

// groupBytes returns the size of so many groups.
func (t *Transpositions) groupBytes(groups int) float64 {
	return float64(groups) * float64(8+groupSlots*t.keyType.ElementBytes(true))
}

// NewTranspositions returns a table that takes at most budget bytes from m. It needs
// [Transpositions.MakeRoom] before its first use. If the job evicts, it is never full. Meet returns
// what follows from two facts.
func NewTranspositions(m *job.Meter, keys *position.Type, budget int64, meet func(a, b Fact) Fact) *Transpositions {
	t := &Transpositions{Hasher: keys.NewHasher().Steady(), keyType: keys, meet: meet, meter: m.Scratch(), budget: budget}
	// A segment fits the second-level cache, and a power of two of them fills the budget.
	// The rest is for the list of segments, and the copy of one while it is rebuilt.
	const segmentBytes, leastSegments, leastGroups = 512 << 10, 16, 32
	size := t.groupBytes(1)
	full := float64(budget) / size * leastSegments / (leastSegments + 1.25)
	for segments := 1; full >= 2*leastGroups && (segments < leastSegments || full*size > segmentBytes); segments *= 2 {
		full /= 2
	}
	t.full = max(int(full), 1)
	return t
}

// Len returns the number of keys.
func (t *Transpositions) Len() int { return int(t.keys.Load()) }

// Bytes returns the memory that the table holds.
func (t *Transpositions) Bytes() int64 { return t.meter.Own() }

// Free releases all the table's memory. It must not be used again.
func (t *Transpositions) Free() { t.meter.Close() }

func (t *Transpositions) segment(hash uint64) *segment {
	return &t.segments[hash>>32>>(t.shift&63)]
}

// Prefetch readies [Transpositions.MayHold], so that several keys wait for memory together.
func (t *Transpositions) Prefetch(hash uint64) {
	s := t.segment(hash)
	tags := unsafe.Pointer(&s.tags[s.home(hash)])
	prefetch.Lines(tags, tags)
}

// MayHold reports false if no key has the hash. Otherwise it readies the lookup.
func (t *Transpositions) MayHold(hash uint64) bool {
	s := t.segment(hash)
	group := s.home(hash)
	tags := atomic.LoadUint64(&s.tags[group])
	if marks := matches(tags, hash); marks != 0 {
		s.slots.Prefetch(first(group, marks))
		return true
	}
	return zeros(tags) == 0
}

// Expect readies the put of a key that is likely new.
func (t *Transpositions) Expect(hash uint64) {
	s := t.segment(hash)
	group := s.home(hash)
	if marks := zeros(atomic.LoadUint64(&s.tags[group])); marks != 0 {
		s.slots.Prefetch(first(group, marks))
	}
}

// Get returns what is known of a key.
func (t *Transpositions) Get(key position.Position, hash uint64) Fact {
	if at := t.segment(hash).find(key, hash); at != nil {
		return load(at).fact()
	}
	return 0
}

// GetWork is [Transpositions.Get] with about the work that the fact took.
func (t *Transpositions) GetWork(key position.Position, hash uint64) (Fact, int64) {
	if at := t.segment(hash).find(key, hash); at != nil {
		e := load(at)
		return e.fact(), int64(1) << ((e.work() - leastWork) / 2) * 3 / 4
	}
	return 0, 0
}

// Each visits the keys, which are lent, and their facts, until visit reports false. Nothing may be put meanwhile.
func (t *Transpositions) Each(visit func(position.Position, Fact) bool) {
	for i, s := range t.segments {
		if i > 0 && &s.tags[0] == &t.segments[i-1].tags[0] {
			continue // it has yet to be split
		}
		for slot := range s.slots.Len() {
			if fact := entry(*s.slots.Tag(slot)).fact(); fact != 0 && !visit(s.slots.At(slot), fact) {
				return
			}
		}
	}
}

// Source returns the facts as records, for use while nothing is put.
func (t *Transpositions) Source(record func(Fact) Record) KeySource {
	return func(visit func([]byte, Record) bool) {
		var b []byte
		t.Each(func(key position.Position, fact Fact) bool {
			b = t.keyType.AppendKey(b[:0], key)
			return visit(b, record(fact))
		})
	}
}

// A Tally is the new keys of one goroutine that the table has not counted yet.
type Tally struct {
	keys, contents int
	batch          int // the keys that may go uncounted
}

// Put adds to what is known of a key, at the cost of so much work. It reports whether the tally
// is due for [Transpositions.Note]. Two goroutines that put one new key may store it twice, which
// costs only room.
func (t *Transpositions) Put(key position.Position, hash uint64, f Fact, work int64, tally *Tally) (due bool) {
	s := t.segment(hash)
	if at := s.find(key, hash); at != nil {
		for isPut := false; !isPut; {
			old := load(at)
			met := newEntry(t.meet(old.fact(), f), max(logWork(work), old.work()))
			isPut = atomic.CompareAndSwapUint64(at, uint64(old), uint64(met))
		}
	} else if s.add(key, hash, newEntry(f, logWork(work))) {
		tally.keys++
		tally.contents += t.contentsOf(key)
	}
	return tally.keys > tally.batch
}

// contentsOf returns the bytes that a stored key refers to.
func (t *Transpositions) contentsOf(key position.Position) int {
	if !t.keyType.Refers() {
		return 0
	}
	return t.keyType.Contents(key, position.Position{})
}

// Note counts a tally, and reports whether there is room for more keys.
func (t *Transpositions) Note(tally *Tally) bool {
	most := 256 // which makes the shared counts cost nothing
	if t.keyType.Refers() {
		most = 8
	}
	t.count(tally.keys, tally.contents)
	*tally = Tally{batch: min(int(t.mostKeys)/(16*t.meter.Workers()), most)}
	return t.hasRoom()
}

func (t *Transpositions) count(keys, contents int) {
	t.keys.Add(int64(keys))
	t.contents.Add(int64(contents))
}

func (t *Transpositions) hasRoom() bool {
	return t.keys.Load() < t.mostKeys && t.contents.Load() <= t.mostContents
}
