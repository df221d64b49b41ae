package check

import (
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
)

const (
	// spotWork is that of the first check: some two hundred positions of a board game, and a millisecond or two.
	spotWork = 20_000
	// A game with many moves gets the work of listing them from so many positions, up to mostWork.
	widePositions = 200
	// So many of the first queries have at least their own position checked.
	watchedQueries = 64
	// A search earns a unit of work for each solvedEach positions that it solves. In BenchmarkSpotChecks
	// that takes under 2% of the time of the cheapest search, which is of a tree with an index.
	solvedEach = 32
	// mostWork bounds one round, and so the memory that it holds. Like a file's buffers, that is not counted.
	mostWork    = 8 * spotWork
	spotBytes   = 16 << 20
	smallestRun = spotWork / 4
)

// A Spot checks a game by itself: before the first queries, and after each long search. A fault that it
// finds stays with the job, as results so far may rest on it. A nil Spot checks nothing.
type Spot struct {
	job   *job.Job
	rules func() Rules

	first   *checker // which remembers the positions of earlier queries, while there is work left for it
	left    int
	queries int
	paid    int // the solved positions whose share of work has been done
	rounds  uint64
}

// NewSpot returns the check of a game whose rules it reads when it first needs them.
func NewSpot(j *job.Job, rules func() Rules) *Spot {
	return &Spot{job: j, rules: rules, left: spotWork}
}

// A Moment is when a check is made.
type Moment bool

// The moments, beside a query.
const (
	Before Moment = false
	After  Moment = true
)

// IsDue reports whether there is anything for [Spot.Check] to do. A lookup is never checked.
func (s *Spot) IsDue(when Moment) bool {
	switch {
	case s == nil || s.job.MaySearch() != nil:
		return false
	case when == After:
		return (s.job.Solved-s.paid)/solvedEach >= smallestRun
	}
	return s.left > 0 || s.queries < watchedQueries
}

// Check checks positions that can follow those of a query, if that is due.
func (s *Spot) Check(when Moment, starts []game.Position) error {
	if !s.IsDue(when) || len(starts) == 0 {
		return nil
	}
	if when == Before {
		return s.keep(s.checkFirst(starts))
	}
	work := (s.job.Solved - s.paid) / solvedEach
	err := s.runRounds(starts, work, false)
	if err == nil {
		s.paid = s.job.Solved
	}
	return err
}

// CheckList checks an Enumerator before it is solved, given 0, and again once so many positions are.
func (s *Spot) CheckList(solved int) error {
	if solved == 0 {
		return s.runRounds(nil, spotWork, true)
	}
	return s.runRounds(nil, solved/solvedEach, true)
}

func (s *Spot) newChecker(r Rules) *checker {
	s.rounds++
	return newChecker(s.job.Within(spotBytes), r, false, s.rounds)
}

func (s *Spot) checkFirst(starts []game.Position) error {
	if s.first == nil {
		r := s.rules()
		if !r.hasHints() {
			s.left, s.queries = 0, watchedQueries
			return nil
		}
		if s.queries == 0 {
			watchCaches(r, starts[0])
			moves, err := s.countMoves(r, starts[0])
			if err != nil {
				return err
			}
			s.left = max(spotWork, widePositions*moves)
		}
		s.first = s.newChecker(r)
	}
	c, before := s.first, s.first.work
	c.meter.Watch(s.job.Context())
	err := c.run(starts[:min(len(starts), max(s.left, 1))], s.left)
	if c.meter.Err() != nil {
		s.first = nil // it would take the positions that it has not followed for checked
		return c.meter.Err()
	}
	// An index tells positions apart where their addresses do not.
	s.job.IsFleeting = s.job.IsFleeting || c.hasNewKeys && c.Index == nil
	hadWork := s.left > 0
	s.left -= max(c.work-before, callWork)
	s.queries++
	if s.left <= 0 && (hadWork || s.queries >= watchedQueries) {
		s.first = nil
	}
	return certain(err, c.meter)
}

// watchCaches must come before any other use of the rules. The caller may have used them on the start, so it plays on a little.
func watchCaches(r Rules, s game.Position) {
	const mostPlies, mostMoves = 8, 1 << 10
	for range mostPlies {
		from, count := s, 0
		isDone := r.Roots.Watch(from, func() {
			if r.Result == nil || r.Result(from) == job.Unknown {
				_ = r.runIterator(r.moves(), from, job.Endless, func(to game.Position, _ game.Reward) bool { // the check meets any error
					s = to
					count++
					return count < mostMoves
				})
			}
		})
		if isDone || count == 0 {
			return
		}
	}
}

// countMoves stops where more moves would earn no more work.
func (s *Spot) countMoves(r Rules, start game.Position) (count int, err error) {
	if r.Result != nil && r.Result(start) != job.Unknown {
		return 0, nil
	}
	err = r.runIterator(r.moves(), start, job.Endless, func(game.Position, game.Reward) bool {
		count++
		return count < mostWork/widePositions
	})
	return count, certain(err, s.job.Meter)
}

func (s *Spot) runRounds(starts []game.Position, work int, lists bool) error {
	r := s.rules()
	for ; work >= smallestRun && r.hasHints(); work -= mostWork {
		c := s.newChecker(r)
		c.lists, c.roams = lists, true
		err := certain(c.run(starts, min(work, mostWork)), c.meter)
		if err != nil {
			return s.keep(err)
		}
	}
	return nil
}

func (s *Spot) keep(err error) error {
	if err != nil && s.job.Err() == nil {
		s.job.Fault = err
	}
	return err
}
