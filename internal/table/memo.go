package table

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
)

const (
	// firstSurvey is the number of keys at which they are first tried for tiles. A
	// smaller table is in the cache anyway.
	firstSurvey = 1 << 12
	surveySize  = 256
	// leastFill is the keys in a tile from which it takes no more memory than hashing
	// one-word keys does.
	leastFill = 12
	// sparseAllowance is the keys by which tiles may fall short of that fill, as they do
	// while a search first goes down to the end of the game.
	sparseAllowance = 1 << 14
)

// A Memo numbers the stand-ins that searches meet: by the game's index if it has one, and otherwise
// 0, 1, 2 and so on, in order of arrival.
//
// The keys start in a hash table. Each time that has doubled, they move to tiles if they
// would fill them. Should later keys scatter, the tiles are frozen, and a new hash
// table takes the rest. No number ever changes.
type Memo struct {
	game.Identity
	// MostKeys is how many it takes before it returns [ErrFull].
	MostKeys int

	tiles  *tileTable // the first keys, if not nil
	frozen bool
	hashed hashTable // the keys after those
	len    int
	survey int // the length at which tiles are next tried
}

// NewMemo returns a memo that has met no position, and reserves its memory in m.
func NewMemo(m *job.Meter, id game.Identity) *Memo {
	return &Memo{Identity: id, MostKeys: math.MaxInt32, hashed: newHashTable(m, id.Keys), survey: firstSurvey}
}

// DenseFrom returns how many positions a search must meet before an index of a size is worth an array.
func DenseFrom(size int) int { return size / 128 }

// IsDense reports whether it goes by an index, or has found its keys to lie close together.
func (m *Memo) IsDense() bool { return m.Index != nil || m.tiles != nil }

// Len returns the number of keys.
func (m *Memo) Len() int { return m.len }

// Locate returns the stand-in of a position, and its [Memo.Number].
func (m *Memo) Locate(s position.Position, add bool) (standIn position.Position, number int, err error) {
	standIn = m.StandIn(s)
	number, err = m.Number(standIn, add)
	return standIn, number, err
}

// Number returns the number of a stand-in, which may be lent. One that is new gets the next number if add is set, and -1 otherwise.
func (m *Memo) Number(standIn position.Position, add bool) (number int, err error) {
	if m.Index != nil {
		return m.IndexOf(standIn)
	}
	key := standIn
	if m.Key != nil {
		key = m.Key(standIn)
	}
	if t := m.tiles; t != nil {
		if m.hashed.IsShort {
			// With a last word that is constant, a quarter of the work compiles away.
			var words keyWords
			words.a, words.b, words.c = key.Words()
			high := t.highOf(words)
			number = (*t.slotOf(high, t.home(high))).numberIn(t.cellOf(words))
		} else {
			number = t.number(boxedWords(m.Keys, key))
		}
		switch {
		case number >= 0 || !add && !m.frozen:
			return number, nil
		case !m.frozen:
			return m.addTiled(wordsOf(m.Keys, key))
		}
	}
	var hash uint64
	if m.hashed.IsShort {
		hash = m.hashed.HashShort(key)
	} else {
		hash, err = m.hashed.Hash(key)
		if err != nil {
			return -1, err
		}
	}
	if place := m.hashed.find(key, hash); place >= 0 {
		return m.len - m.hashed.len + place, nil
	}
	if !add {
		return -1, nil
	}
	return m.addHashed(key, hash)
}

// Add reports whether a stand-in is new to a memo of keys, and adds it.
func (m *Memo) Add(standIn position.Position) (isNew bool, err error) {
	before := m.len
	_, err = m.Number(standIn, true)
	return m.len > before, err
}

// ErrFull reports that a memo has as many keys as its owner has allowed.
var ErrFull = errors.New("cgt: the memo is full")

func (m *Memo) errFull() error {
	if m.len == math.MaxInt32 {
		return job.TooLarge()
	}
	return ErrFull
}

func (m *Memo) addHashed(key position.Position, hash uint64) (int, error) {
	if m.len >= m.MostKeys {
		return -1, m.errFull()
	}
	if err := m.hashed.add(key, hash); err != nil {
		return -1, err
	}
	m.len++
	if m.len == m.survey && m.tiles == nil {
		m.survey *= 2
		if tiling, hasTiles := tilingOf(m.Keys); hasTiles && m.wouldFill(&tiling) {
			m.moveToTiles(tiling)
		}
	}
	return m.len - 1, nil
}

func (m *Memo) addTiled(words keyWords) (int, error) {
	if m.len >= m.MostKeys {
		return -1, m.errFull()
	}
	if err := m.tiles.add(words, m.len); err != nil {
		return -1, err
	}
	m.len++
	m.frozen = m.tiles.tiles*leastFill > m.len+sparseAllowance
	return m.len - 1, nil
}

// wouldFill looks up random neighbours of a sample of the keys.
func (m *Memo) wouldFill(tiling *tiling) bool {
	t, rng, found := &m.hashed, rand.New(rand.NewPCG(1, 2)), 0
	for range surveySize {
		key := m.Keys.FromWords(tiling.neighbour(wordsOf(m.Keys, t.keys.At(rng.IntN(t.len))), rng))
		hash, _ := t.Hash(key) // whole numbers always have one
		if t.find(key, hash) >= 0 {
			found++
		}
	}
	return found*tileCells >= leastFill*surveySize
}

// moveToTiles gives up if the sample has misled, or memory or time runs out.
func (m *Memo) moveToTiles(tiling tiling) {
	t := &m.hashed
	tiles, err := newTileTable(t.meter, tiling)
	for i := 0; i < t.len && err == nil && tiles.tiles*leastFill <= t.len; i++ {
		err = tiles.add(wordsOf(m.Keys, t.keys.At(i)), i)
		if i%(1<<16) == 0 && err == nil {
			err = t.meter.Err()
		}
	}
	if err != nil || tiles.tiles*leastFill > t.len {
		tiles.free()
		return
	}
	m.tiles = tiles
	t.clear()
}

// eachKey visits the keys, which are lent, and their numbers, until visit reports false.
func (m *Memo) eachKey(visit func(key position.Position, number int) bool) {
	more := true
	if m.tiles != nil {
		m.tiles.each(func(words [8]uint64, number int) bool {
			more = visit(m.Keys.FromWords(words), number)
			return more
		})
	}
	for place := 0; place < m.hashed.len && more; place++ {
		more = visit(m.hashed.keys.At(place), m.len-m.hashed.len+place)
	}
}

// Sources are what one store knows, by index or by key. Either may be nil.
type Sources struct {
	ByIndex IndexSource
	ByKey   KeySource
}

// Sources returns the records of the memo's numbers, of which a zero one says nothing.
func (m *Memo) Sources(record func(number int) Record) Sources {
	if m.Index != nil {
		return Sources{ByIndex: EachIndex(record)}
	}
	return Sources{ByKey: func(visit func([]byte, Record) bool) {
		var b []byte
		m.eachKey(func(key position.Position, number int) bool {
			r := record(number)
			if r == (Record{}) {
				return true
			}
			b = m.Keys.AppendKey(b[:0], key)
			return visit(b, r)
		})
	}}
}

// EachIndex returns the source of the records that are not zero.
func EachIndex(record func(i int) Record) IndexSource {
	return func(lo, hi int, visit func(int, Record)) {
		for i := lo; i < hi; i++ {
			if r := record(i); r != (Record{}) {
				visit(i, r)
			}
		}
	}
}

// AddressAdvice is the way out for keys that hold addresses.
const AddressAdvice = "keys hold pointers, which are compared by address: if moves make new ones, use NewSolverFunc with a key of their contents"

// HoldsAddresses reports whether the latest keys do, which can make equal positions count as different.
func (m *Memo) HoldsAddresses() bool {
	const sample = 16
	t := &m.hashed
	for i := max(t.len-sample, 0); i < t.len; i++ {
		if m.Keys.HoldsAddress(t.keys.At(i)) {
			return true
		}
	}
	return false
}

// Diagnose adds that advice, where it applies, to an error that says memory ran out.
func (m *Memo) Diagnose(err error) error {
	if err == nil || !errors.Is(err, job.ErrLimit) || !m.HoldsAddresses() {
		return err
	}
	return job.WithAdvice(err, AddressAdvice+", or else allow more memory")
}
