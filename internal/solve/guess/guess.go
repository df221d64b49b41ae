// Package guess finds the move that looks best, in a game that is too large to solve. It is the search of a
// chess program: principal-variation search, deepened move by move, on the game's estimate at the horizon.
//
// Nothing here is exact. Positions are told apart by their hashes alone, hopeless moves are passed
// over, and a repeat counts as a draw. So its table is its own, and all that leaves it is a choice of move.
package guess

import (
	"errors"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parallel"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/table/tablebase"
)

const (
	// mostDepth bounds the stack. Only forced play gets so far.
	mostDepth = 128
	// mostPlayed is how many positions of the game so far are remembered.
	mostPlayed = 32
	// teamWork is the moves in a round, of a third of a millisecond or so, from which the next is worth starting workers for.
	teamWork = 1 << 12
	// The workers together may hold this share of the limit in moves, from leastScratch to mostScratch each.
	scratchShare, leastScratch, mostScratch = 32, 16 << 10, 4 << 20
)

// A Search keeps what it has found from one move of a game to the next.
type Search struct {
	rules    *game.Rules
	identity game.Identity
	base     *tablebase.Tablebase
	job      *job.Job
	hasher   position.Hasher
	table    transpositions
	scratch  int // bytes for each worker's moves

	// played has the hashes of the game so far, as far as the positions that were asked about make one game.
	played []uint64
	chosen game.Position // the last of them

	workers []*worker
	team    *parallel.Team // nil outside a round of them all
}

// New returns a search that needs [Search.Reserve].
func New(j *job.Job, rules *game.Rules, base *tablebase.Tablebase) *Search {
	s := &Search{rules: rules, identity: rules.Stored().WithSteadyKeys(), base: base, job: j}
	s.hasher = s.identity.Keys.NewHasher()
	s.scratch = int(min(max(j.Limit()/scratchShare/int64(j.Workers()), leastScratch), mostScratch))
	for range j.Workers() {
		s.workers = append(s.workers, newWorker(s))
	}
	return s
}

// Reserve gives the table about so many bytes, unless it has half of them.
func (s *Search) Reserve(bytes int64) error { return s.table.grow(s.job.Meter, bytes) }

// A Guess is the best of some moves.
type Guess struct {
	Index int
	Value float64 // for the player who makes the move
	Depth int     // of the last round that has ended
	// IsSettled says that more time would not change it, as the search has seen the end of the game.
	IsSettled bool
}

var errRoundOver = errors.New("cgt: another worker has ended the round")

// Best searches ever deeper, until the guess is settled or there is an error. It returns its latest guess with that too.
func (s *Search) Best(root game.Position, moves []game.Move) (g Guess, err error) {
	s.table.age++
	g.Index = -1
	for work := int64(0); err == nil && !g.IsSettled; {
		before := s.workers[0].work
		g, err = s.round(root, moves, g, work >= teamWork)
		work = s.workers[0].work - before
	}
	g.Index = max(g.Index, 0)
	return g, err
}

// round searches one move deeper than the last guess. It ends with the search of any worker.
func (s *Search) round(root game.Position, moves []game.Move, last Guess, isLarge bool) (Guess, error) {
	workers := s.workers[:1]
	if isLarge && len(s.workers) > 1 {
		workers, s.team = s.workers, new(parallel.Team)
		defer func() { s.team = nil }()
		s.team.Run(len(workers), func(i int) bool {
			workers[i].run(root, moves, last)
			return true
		})
	} else {
		workers[0].run(root, moves, last)
	}
	var err error
	latest := last
	for _, w := range workers {
		if w.err == nil {
			return w.guess, nil
		}
		// The last guess is searched first, so a round that is cut short may already have a better one.
		if w.guess.Index != last.Index {
			latest = w.guess
		}
		if !errors.Is(w.err, errRoundOver) {
			err = w.err
		}
	}
	return latest, err
}

func (w *worker) run(root game.Position, moves []game.Move, last Guess) {
	w.err, w.guess, w.ply, w.pollAt = nil, last, 0, w.work+int64(w.job.Gap(pollWork))
	w.path = append(append(w.path[:0], w.played...), w.hashOf(root))
	w.popTo(mark{})
	defer w.popTo(mark{})
	w.listing = listing{}
	for i := 0; i < len(moves) && w.tick(); i++ {
		w.add(moves[i].To, moves[i].Reward)
	}
	if w.err != nil {
		return
	}
	w.countMobility(w.moves)
	horizons := w.horizons
	value, index := w.searchMoves(0, last.Index, last.Depth+1, window{math.Inf(-1), math.Inf(1), true})
	if w.err == nil {
		isSettled := w.horizons == horizons || w.isDecisive(value) || last.Depth+1 == mostDepth
		w.guess = Guess{index, value, last.Depth + 1, isSettled}
	}
}

// Follow must come before the guesses for a position. If that is no sequel to the last move, it starts a new game.
func (s *Search) Follow(root game.Position) {
	if len(s.played) == 0 {
		return
	}
	w := s.workers[0]
	hash, count := w.hashOf(root), 0
	isSequel := hash == s.played[len(s.played)-1]
	_ = s.rules.EachMove(s.chosen, func(reply game.Move) (bool, error) { // a search meets any error
		isSequel = isSequel || w.hashOf(reply.To) == hash
		count++
		return !isSequel && count < mostMoves, nil
	})
	if !isSequel {
		s.played = s.played[:0]
	}
}

// Play notes a move. To come back to where the game has been is no progress, so later guesses count that as a draw.
func (s *Search) Play(root, to game.Position) {
	w := s.workers[0]
	s.played = slices.Compact(append(s.played, w.hashOf(root), w.hashOf(to)))
	s.played = slices.Delete(s.played, 0, max(len(s.played)-mostPlayed, 0))
	s.chosen = to
}
