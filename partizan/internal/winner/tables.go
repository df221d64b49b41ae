package winner

import (
	"encoding/binary"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// The workers share three tables. An ID is never given twice, so whatever is forgotten just gets a new one, and no key comes to mean another sum.
const (
	sumsTable     = iota // a key to the bounds on the least rank that wins
	partsTable           // the key of a part to its partFact
	prefixesTable        // the start of a key that is too long to an ID
	tableKinds
)

// A key has the rest of a sum's offset and then its terms, as varints.
type key [3]uint64

const keyBytes = 24

var keys = position.OfKey[key]()

func (s *Search) open() error {
	if s.workers != nil {
		return nil
	}
	limit, newer := s.job.Limit(), func(a, b table.Fact) table.Fact { return max(a, b) }
	s.tables[sumsTable] = table.NewTranspositions(s.job.Meter, keys.Type, limit/sumsShare, table.MeetBounds)
	s.tables[partsTable] = table.NewTranspositions(s.job.Meter, s.rules.Keys, limit/partsShare, newer)
	s.tables[prefixesTable] = table.NewTranspositions(s.job.Meter, keys.Type, limit/prefixesShare, newer)
	for _, t := range s.tables {
		if err := t.MakeRoom(); err != nil {
			for _, t := range s.tables {
				t.Free()
			}
			return err
		}
	}
	s.workers = []*worker{newWorker(s)}
	s.workers[0].leads = true
	return nil
}

// A partFact is a part's form, or else its ID and the number of each side's moves.
type partFact table.Fact

const (
	isValued  partFact = 1 << 55
	countBits          = 8
	mostMoves          = 1<<countBits - 1
)

func (p *term) fact() partFact {
	return partFact(p.id/2)<<(2*countBits) | partFact(p.moves[forms.Left])<<countBits | partFact(p.moves[forms.Right])
}

func (f partFact) id() uint64      { return uint64(f>>(2*countBits)) * 2 }
func (f partFact) moves() [2]uint8 { return [2]uint8{uint8(f >> countBits), uint8(f)} }

func (w *worker) put(kind int, key game.Position, hash uint64, f table.Fact, work int64) {
	t, tally := w.tables[kind], &w.tallies[kind]
	if t.Put(key, hash, f, work, tally) && !t.Note(tally) {
		w.fail(w.team.Alone(t.MakeRoom))
	}
}

// An address is where the table has a sum.
type address struct {
	key  game.Position
	hash uint64
	rank int32
}

// locate reports false for a sum that cannot be in the table. With work above 0 it makes an address, and has the tables keep that as long as such work is worth.
func (w *worker) locate(s sum, work int64) (at address, exists bool) {
	rank, rest := s.offset.rank()
	b := w.buffer[:0]
	if rest.number != 0 || rest.ups != 0 {
		b = binary.AppendVarint(binary.AppendVarint(append(b, hasRest), rest.number), rest.ups)
	}
	b = binary.AppendUvarint(b, uint64(rest.star)+firstStar)
	for _, it := range w.items[s.from:s.to] {
		if it.id == 0 {
			return at, false
		}
		whole := len(b)
		b = binary.AppendUvarint(b, it.code())
		if len(b) <= keyBytes {
			continue
		}
		id := w.prefixID(b[:whole], work)
		if id == 0 {
			return at, false
		}
		b = binary.AppendUvarint(binary.AppendUvarint(append(b[:0], hasPrefix), id), it.code())
	}
	at.key = packKey(b)
	return address{at.key, w.tables[sumsTable].HashShort(at.key), rank}, true
}

// What the first byte of a key says.
const (
	hasPrefix = iota
	hasRest
	firstStar
)

// packKey pads with zeros, which are the code of no term.
func packKey(b []byte) game.Position {
	var padded [keyBytes]byte
	copy(padded[:], b)
	order := binary.LittleEndian
	return keys.PackWords(key{order.Uint64(padded[:]), order.Uint64(padded[8:]), order.Uint64(padded[16:])})
}

func (w *worker) prefixID(b []byte, work int64) uint64 {
	t, key := w.tables[prefixesTable], packKey(b)
	hash := t.HashShort(key)
	id := t.Get(key, hash)
	if work == 0 {
		return uint64(id)
	}
	if id == 0 {
		id = table.Fact(w.lastID.Add(1))
	}
	w.put(prefixesTable, key, hash, id, work)
	return uint64(id)
}

// A verdict is what is known of a sum for the player to move.
type verdict uint8

const (
	unknown verdict = iota
	loses
	wins
)

func (w *worker) lookUp(at *address) verdict {
	switch least := w.tables[sumsTable].Get(at.key, at.hash).Bounds(); {
	case at.rank >= least.Hi:
		return wins
	case at.rank < least.Lo:
		return loses
	}
	return unknown
}

// store keeps the verdict on a sum, and its parts' IDs for as long.
func (w *worker) store(s sum, v verdict, work int64) {
	at, _ := w.locate(s, work)
	least := table.Bounds{Lo: -table.Infinity, Hi: at.rank}
	if v == loses {
		least = table.Bounds{Lo: at.rank + 1, Hi: table.Infinity}
	}
	w.put(sumsTable, at.key, at.hash, least.Fact(), work)
	for _, it := range w.items[s.from:s.to] {
		if !it.isForm() && work > 4*it.work {
			it.work = work
			w.put(partsTable, w.rules.KeyOf(it.s), it.hash, table.Fact(it.fact()), work)
		}
	}
}
