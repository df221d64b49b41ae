package store

import (
	"math/bits"
	"math/rand/v2"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/cgt/cgt/internal/inspect"
	"github.com/cgt/cgt/internal/job"
)

// A tile is the keys that differ only in the low bits of their fields, cellBits of
// them in all: 64 heaps, 8 by 8 pairs, or 4 by 4 by 4 triples.
const (
	cellBits  = 6
	tileCells = 1 << cellBits
)

// A tiling says which bits of each word of a key choose its cell within its tile.
type tiling [maxWords]struct {
	low uint64
	// gather multiplies those bits into the top of a word. Fields start at least
	// eight bits apart, so the other terms of the product fall short or overflow.
	gather uint64
}

// tilingOf shares the bits of a cell among the first fields.
func tilingOf(fields []inspect.Field) *tiling {
	if fields = fields[:min(len(fields), cellBits)]; len(fields) == 0 {
		return nil
	}
	t, target := new(tiling), 64-cellBits
	for i, f := range fields {
		width, lowByte := (cellBits+len(fields)-1-i)/len(fields), f.Offset
		if cpu.IsBigEndian {
			lowByte += f.Size - 1
		}
		word, bit := &t[lowByte/8], lowByte%8*8
		word.low |= (1<<width - 1) << bit
		word.gather |= 1 << (target - bit)
		target += width
	}
	return t
}

// A tileTable numbers keys that crowd together, as those of games on heaps, spans or
// coordinates do. It stores one key for a whole tile, so a position takes four bytes,
// and the moves from it fall in a few lines of the cache.
type tileTable[K comparable] struct {
	tiling tiling
	corner [maxWords]uint64 // masks of the bits that choose the tile
	salts  [maxWords]uint64
	meter  *job.Meter
	// A slot is the tile's number plus one, and then the words of its corner.
	slots []uint64
	shift uint
	tiles int
	cells Column[uint32] // the number of each key, plus one
}

func newTileTable[K comparable](m *job.Meter, l *layout[K]) (*tileTable[K], error) {
	t := &tileTable[K]{tiling: *l.tiling, meter: m, cells: NewColumn[uint32](m, 0)}
	for i, mask := range l.masks {
		t.corner[i], t.salts[i] = mask&^l.tiling[i].low, rand.Uint64()|1
	}
	return t, t.grow()
}

func wordsIn[K any]() uintptr { return min((unsafe.Sizeof(*new(K))+7)/8, maxWords) }

// locate returns the slot of a key's tile, or else the empty one where it belongs,
// and the key's cell.
func (t *tileTable[K]) locate(key *K) (slot []uint64, cell int) {
	size, words := unsafe.Sizeof(*key), wordsIn[K]()
	var hash, gathered uint64
	for i := range words {
		word := wordAt(unsafe.Pointer(key), size, i)
		hash += word & t.corner[i] * t.salts[i]
		gathered += word & t.tiling[i].low * t.tiling[i].gather
	}
	for at := uintptr(spread(hash) >> (t.shift & 63)); ; at = (at + 1) & (uintptr(len(t.slots))/(words+1) - 1) {
		slot = t.slots[at*(words+1):][:words+1]
		var differ uint64
		for i := range words {
			differ |= wordAt(unsafe.Pointer(key), size, i)&t.corner[i] ^ slot[i+1]
		}
		if differ == 0 || slot[0] == 0 {
			return slot, int(gathered >> (64 - cellBits))
		}
	}
}

// spread breaks up the lattice that a linear hash makes of a lattice of keys.
func spread(hash uint64) uint64 { return (hash ^ hash>>32) * 0xD6E8FEB86659FD93 }

// find returns the number of a key, or -1.
func (t *tileTable[K]) find(key *K) int {
	slot, cell := t.locate(key)
	return int(t.cells.At(int(slot[0]-1)*tileCells+cell)) - 1
}

// add gives a new key its number.
func (t *tileTable[K]) add(key *K, number int) error {
	slot, cell := t.locate(key)
	if slot[0] == 0 {
		if 2*t.tiles >= len(t.slots)/len(slot) {
			if err := t.grow(); err != nil {
				return err
			}
			slot, _ = t.locate(key)
		}
		t.tiles++
		slot[0] = uint64(t.tiles)
		for i := range wordsIn[K]() {
			slot[i+1] = wordAt(unsafe.Pointer(key), unsafe.Sizeof(*key), i) & t.corner[i]
		}
	}
	return t.cells.Set(int(slot[0]-1)*tileCells+cell, uint32(number)+1)
}

func (t *tileTable[K]) grow() error {
	stride := int(wordsIn[K]()) + 1
	count := max(2*len(t.slots)/stride, 64)
	slots, err := job.Make[uint64](t.meter, count*stride)
	if err != nil {
		return err
	}
	t.shift = uint(bits.LeadingZeros64(uint64(count - 1)))
	for old := t.slots; len(old) > 0; old = old[stride:] {
		if old[0] == 0 {
			continue
		}
		var hash uint64
		for i, word := range old[1:stride] {
			hash += word * t.salts[i]
		}
		at := int(spread(hash) >> t.shift)
		for slots[at*stride] != 0 {
			at = (at + 1) & (count - 1)
		}
		copy(slots[at*stride:], old[:stride])
	}
	job.Free(t.meter, &t.slots)
	t.slots = slots
	return nil
}

func (t *tileTable[K]) free() {
	job.Free(t.meter, &t.slots)
	t.cells.Free()
}

// neighbour returns a random key of the same tile.
func neighbour[K comparable](t *tiling, key K, rng *rand.Rand) K {
	for i, b := range unsafe.Slice((*byte)(unsafe.Pointer(&key)), unsafe.Sizeof(key)) {
		low := byte(t[i/8].low >> (i % 8 * 8))
		*(*byte)(unsafe.Add(unsafe.Pointer(&key), i)) = b ^ byte(rng.Uint64())&low
	}
	return key
}
