// Package store numbers distinct keys 0, 1, 2 and so on, in order of arrival.
//
// Keys lie in pages in that order, so a search finds the neighbours of a position
// close together, and growth moves only the slots. Results live in plain arrays
// indexed by the numbers.
package store

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"unsafe"

	"github.com/cgt/cgt/internal/inspect"
	"github.com/cgt/cgt/internal/job"
)

const pageSize = 256

// run is how many keys that differ only in the low bits of their last word get
// neighbouring slots. A search meets such keys together, so sharing cache lines
// makes it up to half again as fast. Longer runs gained no more.
const run = 4

// A Table is an open-addressed hash table that never deletes.
type Table[K comparable] struct {
	meter *job.Meter
	// A slot has the top half of a key's hash, whose top bits place it, over the
	// key's number plus one.
	slots     []uint64
	shift     uint
	pages     []*[pageSize]K
	len       int
	seed      maphash.Seed
	salt      uint64
	plain     bool // equal keys have equal bytes
	footprint func(key, parent *K) int
	none      K // a parent with which a key shares nothing
}

// New returns an empty table that reserves its memory in m.
func New[K comparable](m *job.Meter) *Table[K] {
	key := reflect.TypeFor[K]()
	return &Table[K]{
		meter: m, slots: make([]uint64, 8), shift: 61, seed: maphash.MakeSeed(), salt: rand.Uint64(),
		plain: inspect.IsPlain(key), footprint: inspect.Footprint[K](),
	}
}

// Len returns the number of keys.
func (t *Table[K]) Len() int { return t.len }

func mix(x uint64) uint64 {
	hi, lo := bits.Mul64(x, 0x9E3779B97F4A7C15)
	return hi ^ lo
}

// Number returns the number of a key. A new key gets the next number if add is
// set, and -1 otherwise.
func (t *Table[K]) Number(key K, add bool) (int, error) {
	// Hashing the bytes here is quicker than maphash and keeps runs. The size is a
	// constant in each instance of this function, so the branches compile away.
	hash := t.salt
	if size := unsafe.Sizeof(key); t.plain {
		p, at, word := unsafe.Pointer(&key), uintptr(0), uint64(0)
		for ; at+8 <= size; at += 8 {
			if at > 0 {
				hash = mix(hash ^ word)
			}
			word = binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(p, at))[:])
		}
		if at < size {
			hash, word = mix(hash^word), 0
			for i := at; i < size; i++ {
				word |= uint64(*(*byte)(unsafe.Add(p, i))) << (8 * (i - at) & 63)
			}
		}
		hash = mix(hash^word/run)*0xD6E8FEB86659FD93 ^ word%run<<32
	} else {
		hash = maphash.Comparable(t.seed, key)
	}
	for i := home(hash, t.shift); ; i = (i + 1) & (len(t.slots) - 1) {
		slot := t.slots[i]
		if slot == 0 {
			if !add {
				return -1, nil
			}
			return t.add(key, hash)
		}
		if (slot^hash)>>32 == 0 {
			if n := uint32(slot) - 1; t.pages[n/pageSize][n%pageSize] == key {
				return int(n), nil
			}
		}
	}
}

func (t *Table[K]) add(key K, hash uint64) (int, error) {
	if t.len == math.MaxInt32 {
		return 0, job.TooLarge()
	}
	if t.len >= len(t.slots)/4*3 {
		if err := t.grow(); err != nil {
			return 0, err
		}
	}
	if t.len == len(t.pages)*pageSize {
		if err := t.meter.Reserve(job.SizeOf[K](pageSize)); err != nil {
			return 0, err
		}
		if err := job.Append(t.meter, &t.pages, new([pageSize]K)); err != nil {
			return 0, err
		}
	}
	stored := &t.pages[t.len/pageSize][t.len%pageSize]
	*stored = key
	if t.footprint != nil {
		if err := t.meter.Reserve(float64(t.footprint(stored, &t.none))); err != nil {
			return 0, err
		}
	}
	t.len++
	place(t.slots, t.shift, hash>>32<<32|uint64(t.len))
	return t.len - 1, nil
}

// home returns the first slot to try for a hash.
func home(hash uint64, shift uint) int { return int(hash>>(shift&63) ^ hash>>32%run) }

func place(slots []uint64, shift uint, slot uint64) {
	i := home(slot, shift)
	for slots[i] != 0 {
		i = (i + 1) & (len(slots) - 1)
	}
	slots[i] = slot
}

// grow keeps the slots in order, so it streams through both arrays.
func (t *Table[K]) grow() error {
	slots, err := job.Make[uint64](t.meter, max(2*len(t.slots), 64))
	if err != nil {
		return err
	}
	shift := uint(bits.LeadingZeros64(uint64(len(slots) - 1)))
	for i, slot := range t.slots {
		if slot != 0 {
			place(slots, shift, slot)
		}
		if i&(1<<20-1) == 0 && t.meter.Err() != nil {
			job.Free(t.meter, &slots)
			return t.meter.Err()
		}
	}
	if len(t.slots) > 8 {
		job.Free(t.meter, &t.slots)
	}
	t.slots, t.shift = slots, shift
	return nil
}
