package table

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/simd/prefetch"
)

// A KeyList numbers keys in order of arrival, in five to nine bytes beyond each. That is under half of what a [Memo] takes, but it
// has to hash all the keys again when it grows. Any number of goroutines may look keys up while none adds one.
type KeyList struct {
	position.Hasher
	keys List
	len  int
	// A slot has a key's number plus one in the bits of numberMask, and some of its hash in the rest.
	slots      []uint32
	numberMask uint32
}

// NewKeyList returns an empty list.
func NewKeyList(m *job.Meter, keys *position.Type) *KeyList {
	const share, mostPageBytes = 128, 16 << 20
	return &KeyList{Hasher: keys.NewHasher(), keys: newList(m, keys, int(min(max(m.Limit()/share, pageBytes), mostPageBytes)))}
}

// Len returns the number of keys.
func (l *KeyList) Len() int { return l.len }

// At returns the key with a number, which may be lent.
func (l *KeyList) At(number int) position.Position { return l.keys.At(number) }

func (l *KeyList) home(hash uint64) int { return int(hash >> 32 * uint64(len(l.slots)) >> 32) }

// candidate returns the first slot from one on that is vacant or may be that of a hash.
func (l *KeyList) candidate(i int, hash uint64) int {
	for ; ; i++ {
		if i == len(l.slots) {
			i = 0
		}
		if slot := l.slots[i]; slot == 0 || (slot^uint32(hash))&^l.numberMask == 0 {
			return i
		}
	}
}

func (l *KeyList) numberAt(slot int) int { return int(l.slots[slot]&l.numberMask) - 1 }

// find returns the slot of a key, or else the vacant one that it would take.
func (l *KeyList) find(key position.Position, hash uint64) (slot int) {
	slot = l.candidate(l.home(hash), hash)
	for l.slots[slot] != 0 && !l.keys.Holds(l.numberAt(slot), key) {
		slot = l.candidate(slot+1, hash)
	}
	return slot
}

// Number returns that of a key in a list that is not empty, or -1.
func (l *KeyList) Number(key position.Position, hash uint64) int {
	return l.numberAt(l.find(key, hash))
}

// Prefetch starts to load the slot of a hash.
func (l *KeyList) Prefetch(hash uint64) {
	slot := unsafe.Pointer(&l.slots[l.home(hash)])
	prefetch.Lines(slot, slot)
}

// PrefetchKey starts to load the key that may have a hash. It should come well after [KeyList.Prefetch].
func (l *KeyList) PrefetchKey(hash uint64) {
	if number := l.numberAt(l.candidate(l.home(hash), hash)); number >= 0 {
		l.keys.page(number).Prefetch(number & l.keys.mask)
	}
}

// Add returns the number of a key, and adds it if it is new. After an error the list must not be used.
func (l *KeyList) Add(key position.Position, hash uint64) (number int, err error) {
	if l.len >= len(l.slots)/4*3 {
		if err := l.grow(); err != nil {
			return -1, err
		}
	}
	slot := l.find(key, hash)
	if l.slots[slot] != 0 {
		return l.numberAt(slot), nil
	}
	err = l.keys.Set(l.len, key)
	if err == nil && l.keys.t.Refers() {
		err = l.keys.meter.Reserve(float64(l.keys.t.Contents(key, position.Position{})))
	}
	if err != nil {
		return -1, err
	}
	l.len++
	l.slots[slot] = uint32(hash)&^l.numberMask | uint32(l.len)
	return l.len - 1, nil
}

func (l *KeyList) grow() (err error) {
	const leastSlots, batch = 1 << 10, 32
	meter, size := l.keys.meter, max(int64(len(l.slots))/4*7, leastSlots)
	if size > math.MaxInt32 {
		return job.TooLarge()
	}
	job.Free(meter, &l.slots)
	l.slots, err = job.Make[uint32](meter, int(size))
	if err != nil {
		return err
	}
	prefetch.HugePages(l.slots)
	l.numberMask = 1<<bits.Len64(uint64(size)) - 1
	var hashes [batch]uint64
	for first := 0; first < l.len; first += batch {
		hashes := hashes[:min(batch, l.len-first)]
		for i := range hashes {
			hashes[i], _ = l.Hash(l.At(first + i)) // it has been hashed before
			l.Prefetch(hashes[i])
		}
		for i, hash := range hashes {
			slot := l.candidate(l.home(hash), hash)
			for l.slots[slot] != 0 {
				slot = l.candidate(slot+1, hash)
			}
			l.slots[slot] = uint32(hash)&^l.numberMask | uint32(first+i+1)
		}
		if first%(1<<16) == 0 && first > 0 && meter.Err() != nil {
			return meter.Err()
		}
	}
	return nil
}

// Source returns the records of the keys' numbers.
func (l *KeyList) Source(record func(number int) Record) KeySource {
	return func(visit func([]byte, Record) bool) {
		var key []byte
		for number := range l.len {
			key = l.keys.t.AppendKey(key[:0], l.At(number))
			if !visit(key, record(number)) {
				return
			}
		}
	}
}
