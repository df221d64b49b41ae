// Package winner finds who wins a sum of partizan games, without the sum's value.
//
// It plays the sum out, and stops at the first move that wins. A position is a sorted list of terms and an offset, which is
// a number plus ups plus a nimber. A term starts as a part that only the rules know. One that is cheap to value, or often met, is
// replaced by its canonical form. That has fewer moves, merges with other small forms, and has a mean and a weight that can settle a sum at sight.
//
// The player to move is always Left: each move negates the sum. More offset never harms that player, so one entry of the
// table has the offsets from which a list of terms is known to win, and up to which it is known to lose.
package winner

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parallel"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/partizan/internal/evaluate"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// The shares of the memory limit, as one part in so many. The tables forget their cheapest entries when they are full.
const (
	sumsShare     = 4
	partsShare    = 6
	prefixesShare = 16
	valuesShare   = 4  // past which nothing more is valued
	scratchShare  = 32 // for the terms of all the workers, and as much for their paths
	mostScratch   = 32 << 20
)

// Why the search gives up. The sum's value may still be had.
var (
	errTooDeep  = job.GiveUp("play is too long to prune")
	errTooWide  = job.GiveUp("the moves along its path take too much memory to prune")
	errTooLarge = job.GiveUp("a number or a nimber is too large or too fine to prune")
)

// A Search keeps what it has proved of one game.
type Search struct {
	rules *evaluate.Rules
	job   *job.Job

	// lock is for the job, the forms and the values, which have one owner at a time.
	lock      sync.Mutex
	evaluator *evaluate.Search
	analyst   forms.Analyst

	tables [tableKinds]*table.Transpositions
	lastID atomic.Uint64

	workers []*worker
	team    *parallel.Team // nil while the leader is alone
	stopAt  int64          // the leader's work at which it pauses
}

// New returns a search that knows nothing yet but some values, to which it adds.
func New(t *forms.Table, values *evaluate.Search) *Search {
	return &Search{rules: &values.Rules, job: t.Job(), evaluator: values, analyst: t.NewAnalyst()}
}

// Allow has the questions that follow return [job.ErrPaused] once they have looked at so many moves in all.
func (s *Search) Allow(work int64) error {
	if err := s.open(); err != nil {
		return err
	}
	s.stopAt = s.workers[0].work + work
	return nil
}

// teamWork is what the leader does alone on each question, as starting the others takes about as long.
const teamWork = 1 << 10

// A Sum is of positions and forms.
type Sum struct {
	Positions []game.Position
	Forms     []forms.ID
}

// Wins reports whether a side wins a sum by moving first.
func (s *Search) Wins(sum Sum, side forms.Side) (wins bool, err error) {
	leader := s.workers[0]
	if s.job.Workers() == 1 {
		return leader.run(sum, side, s.stopAt)
	}
	wins, err = leader.run(sum, side, min(s.stopAt, leader.work+teamWork))
	if !errors.Is(err, job.ErrPaused) || leader.work >= s.stopAt {
		return wins, err
	}
	return s.runTeam(sum, side)
}

// TryValues runs work on the forms for about so many ticks, and reports whether it has come to its end. It does not start once
// the values have one part in so many of the memory. What it has valued is kept, and the error is none of a limit.
func (s *Search) TryValues(ticks, share int64, work func()) (isDone bool, err error) {
	const tickBytes = 64 // that a tick may add, mostly
	room := s.job.Limit()/share - s.job.Used()
	for _, t := range s.tables {
		if t != nil {
			room += t.Bytes()
		}
	}
	if room <= 0 {
		return false, nil
	}
	_, err = s.job.Allow(min(ticks, 1+room/tickBytes), func() error {
		work()
		return s.analyst.Err()
	})
	s.analyst.Reset()
	if errors.Is(err, job.ErrPaused) || errors.Is(err, job.ErrLimit) {
		return false, nil
	}
	return err == nil, err
}
