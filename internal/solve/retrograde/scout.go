package retrograde

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/backgraph"
)

// A scout is one worker of a walk. The scouts only look moves up, and the leader then adds the new ones.
type scout struct {
	*Reach
	listMoves func(game.Position)
	from      game.Position
	err       error

	// Since it last handed over.
	found       []foundMove
	sifted      int      // the first of those, which are new
	entries     []uint32 // for the log
	ends        []backgraph.Settled
	seen, bytes int64 // moves, and what they refer to

	_ [128]byte // keeps the next worker out of this one's cache lines
}

type foundMove struct {
	standIn, key game.Position
	hash         uint64
	entry        int // the place of its number
}

const (
	// A batch ends once a scout has seen so many moves. Its new ones then fit the cache.
	batchMoves = 1 << 15
	// siftMoves are looked up together.
	siftMoves = 64
	// The scouts together may hold this share of the limit, which is not counted.
	scoutsShare = 32
)

var errTooWide = job.GiveUp("a position has too many moves to list")

func (r *Reach) newScout() *scout {
	s := &scout{Reach: r}
	s.listMoves = r.rules.Moves.Bind(s.look)
	return s
}

func (s *scout) forget() {
	s.found, s.entries, s.ends = s.found[:0], s.entries[:0], s.ends[:0]
	s.sifted, s.seen, s.bytes = 0, 0, 0
}

// fill returns the share of its room that the scout has taken.
func (s *scout) fill() float64 {
	room := max(s.job.Limit()/scoutsShare/int64(s.job.Workers()), 256<<10)
	return (float64(s.bytes) + job.SizeOf[foundMove](len(s.found)) + job.SizeOf[uint32](len(s.entries))) / float64(room)
}

// follow takes a few positions at a time, until it has had its share of moves.
func (s *scout) follow(next *atomic.Int64, moves int64) {
	const few = 16
	for s.err == nil && s.seen <= min(moves, batchMoves) && s.fill() < 0.25 {
		first := int(next.Add(few)) - few
		if first >= s.Len() {
			break
		}
		for number := first; number < min(first+few, s.Len()) && s.err == nil; number++ {
			s.list(number)
			if len(s.found)-s.sifted >= siftMoves {
				s.sift()
			}
		}
	}
	s.sift()
}

// list takes the moves from a position.
func (s *scout) list(number int) {
	s.from, s.entries = s.at(number), append(s.entries, uint32(number), 0)
	result, err := s.rules.Verdict(s.from)
	s.seen++
	s.err = cmp.Or(err, s.job.Err())
	if result == job.Unknown && s.err == nil {
		first := len(s.entries)
		s.listMoves(s.from)
		s.entries[first-1] = uint32(len(s.entries) - first)
		if len(s.entries) == first {
			result = s.rules.Stuck
		}
	}
	if result == job.Win || result == job.Loss {
		s.ends = append(s.ends, backgraph.SettledAs(number, result == job.Win))
	}
}

func (s *scout) look(to game.Position, _ game.Reward) bool {
	const pollMoves = 256
	if s.err == nil && s.rules.CheckMove != nil {
		s.err = s.rules.CheckMove(to)
	}
	if s.err != nil {
		return false
	}
	standIn := s.id.StandIn(to)
	key, hash := s.id.KeyOf(standIn), uint64(0)
	if s.keys.IsShort {
		hash = s.keys.HashShort(key)
	} else {
		hash, s.err = s.keys.Hash(key)
	}
	s.keys.Prefetch(hash)
	// Appending a whole struct would copy it twice.
	s.found = slices.Grow(s.found, 1)[:len(s.found)+1]
	move := &s.found[len(s.found)-1]
	move.standIn, move.key, move.hash, move.entry = standIn, key, hash, len(s.entries)
	s.entries = append(s.entries, 0)
	if s.rules.Positions.HoldsMemory() {
		s.bytes += int64(s.rules.Positions.Footprint(standIn, s.from))
	}
	s.seen++
	if s.seen%pollMoves == 0 && s.err == nil {
		s.err = s.job.Err()
		if s.fill() > 1 {
			s.err = errTooWide
		}
	}
	return s.err == nil
}

// expect readies the lookups of some moves, so that they wait for memory together.
func (r *Reach) expect(moves []foundMove) {
	for i := range moves {
		r.keys.PrefetchKey(moves[i].hash)
	}
}

// sift numbers the moves that are in the list, and keeps the rest.
func (s *scout) sift() {
	s.expect(s.found[s.sifted:])
	all := len(s.found)
	for i := s.sifted; i < all && s.err == nil; i++ {
		move := &s.found[i]
		number := s.keys.Number(move.key, move.hash)
		s.entries[move.entry] = uint32(number)
		if number < 0 {
			s.found[s.sifted] = *move
			s.sifted++
		}
	}
	s.found = s.found[:s.sifted]
	s.bytes = s.bytes / int64(max(all, 1)) * int64(s.sifted)
}
