package retrograde

import (
	"cmp"
	"errors"
	"sync/atomic"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parallel"
	"github.com/cgt/cgt/internal/solve/backgraph"
	"github.com/cgt/cgt/internal/table"
)

// A Reach is the stand-ins that can follow a start, numbered in the order of a walk that goes breadth first. Once that
// has ended they are a list like an Enumerator's, so a game with no list of its own can be solved whole.
type Reach struct {
	job   *job.Job
	meter *job.Meter // holds the list and the verdicts
	rules *game.Rules
	id    game.Identity

	keys      *table.KeyList
	positions table.List // unless they are the keys
	followed  int        // the first positions, whose moves are all in the list
	scouts    []*scout
	moves     *moveLog    // nil once it has outgrown the memory that is to spare
	solver    *Solver     // nil until the walk has ended
	hasLost   atomic.Bool // a move is not in the list after all
}

// A moveLog has the moves that the walk has seen, which spares listing them again.
type moveLog struct {
	backgraph.Log
	meter *job.Meter
	len   int
	last  []backgraph.Settled // the level in hand: at first, the finished positions that are won or lost
}

// NewReach returns a walk that has met only the start. It holds memory until it is closed, even after an error.
func NewReach(j *job.Job, rules *game.Rules, start game.Position) (*Reach, error) {
	r := &Reach{job: j, meter: j.Scratch(), rules: rules, id: rules.Stored().WithSteadyKeys(), moves: &moveLog{meter: j.Scratch()}}
	r.keys, r.positions = table.NewKeyList(r.meter, r.id.Keys), table.NewList(r.meter, rules.Positions)
	r.moves.NewPage = func(words int) ([]uint32, error) { return job.Make[uint32](r.moves.meter, words) }
	for range j.Workers() {
		r.scouts = append(r.scouts, r.newScout())
	}
	standIn := r.id.StandIn(start)
	key := r.id.KeyOf(standIn)
	hash, err := r.keys.Hash(key)
	if err == nil {
		_, err = r.add(&foundMove{standIn: standIn, key: key, hash: hash})
	}
	return r, err
}

// Close releases all its memory.
func (r *Reach) Close() {
	if r.solver != nil {
		r.solver.Close()
	}
	r.dropMoves()
	r.meter.Close()
}

func (r *Reach) dropMoves() {
	if r.moves != nil {
		r.moves.meter.Close()
		r.moves = nil
	}
}

// Len returns the number of positions that it has met.
func (r *Reach) Len() int { return r.keys.Len() }

// Followed returns how many of those have had their moves listed. The walk ends when all have.
func (r *Reach) Followed() int { return r.followed }

// Bytes returns the memory of the list.
func (r *Reach) Bytes() int64 { return r.meter.Own() }

func (r *Reach) at(number int) game.Position {
	if r.id.Key == nil {
		return r.keys.At(number)
	}
	return r.positions.At(number)
}

func (r *Reach) add(move *foundMove) (number int, err error) {
	met := r.Len()
	number, err = r.keys.Add(move.key, move.hash)
	if number < met || r.id.Key == nil {
		return number, err
	}
	contents := r.rules.Positions.Contents(move.standIn, game.Position{})
	return number, cmp.Or(r.positions.Set(number, move.standIn), r.meter.Reserve(float64(contents)))
}

// Walk looks at about so many more moves, unless it ends first. After an error it cannot go on.
func (r *Reach) Walk(moves int64) error {
	for moves > 0 && r.followed < r.Len() {
		end := r.scoutBatch(moves)
		for _, s := range r.scouts {
			moves -= s.seen
			if err := s.handOver(); err != nil {
				return err
			}
		}
		r.followed = end
		if r.job.Fits(float64(r.Bytes())/2) != nil { // as the list may grow by so much at once
			r.dropMoves()
		}
		if err := r.poll(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reach) poll() error { return r.job.Poll(r.job.Solved+r.Len(), 0) }

// scoutBatch has the scouts follow the next positions, and returns the number of the first that they have not.
func (r *Reach) scoutBatch(moves int64) (end int) {
	const leastShare = 128 // positions that are worth waking a worker for
	var next atomic.Int64
	next.Store(int64(r.followed))
	workers := min(len(r.scouts), (r.Len()-r.followed)/leastShare+1)
	work := func(worker int) bool {
		r.scouts[worker].follow(&next, moves/int64(workers))
		return false
	}
	if workers == 1 {
		work(0)
	} else {
		new(parallel.Team).Run(workers, work)
	}
	return min(int(next.Load()), r.Len())
}

// handOver adds a scout's new moves to the list, and all its moves to the log.
func (s *scout) handOver() error {
	const ahead = 16
	for i := 0; i < len(s.found) && s.err == nil; i++ {
		if i+ahead < len(s.found) {
			s.keys.Prefetch(s.found[i+ahead].hash)
		}
		var number int
		number, s.err = s.add(&s.found[i])
		s.entries[s.found[i].entry] = uint32(number)
	}
	if logged := s.moves; logged != nil && s.err == nil {
		err := cmp.Or(logged.Append(s.entries), job.Grow(logged.meter, &logged.last, len(logged.last)+len(s.ends)))
		if errors.Is(err, job.ErrLimit) {
			s.dropMoves()
		} else {
			logged.last, logged.len = append(logged.last, s.ends...), logged.len+int(s.seen)
		}
	}
	s.forget()
	return s.err
}
