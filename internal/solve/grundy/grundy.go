// Package grundy is the search for a game that splits. After Lemoine and Viennot, it asks "does this
// part have value n?", which is who wins the part beside a Nim heap of n. One move of value n says
// no, so most positions are never valued. Of a position's parts it values all but the hardest, and
// only asks about that one.
package grundy

import (
	"errors"
	"math"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parallel"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/internal/table/tablebase"
)

// AnyValue is the goal of finding a value, whatever it is.
const AnyValue = math.MaxUint32

// A Search keeps what it has proved of one game. It prunes, so it may pass a cycle by.
type Search struct {
	// IsOnTrial lets it give up where an exhaustive search would be quicker.
	IsOnTrial bool

	rules   *game.Rules
	base    *tablebase.Tablebase
	facts   facts
	leader  *worker
	team    *parallel.Team // nil while the leader is alone
	counted int            // positions in the job's count
}

// New returns a search that knows nothing yet but what the tablebase does.
func New(j *job.Job, rules *game.Rules, base *tablebase.Tablebase) *Search {
	s := &Search{rules: rules, base: base, facts: facts{identity: rules.Stored().WithSteadyKeys()}}
	s.leader = newWorker(s, j)
	return s
}

// Known returns what the search has proved of the stand-in of a part.
func (s *Search) Known(standIn game.Position) table.Range {
	if !s.facts.isOpen() {
		return table.Range{}
	}
	key, hash, err := s.facts.locate(standIn)
	if err != nil {
		return table.Range{} // a search meets the error
	}
	return s.facts.get(key, hash)
}

// Work returns the moves that one worker has looked at.
func (s *Search) Work() int64 { return s.leader.scanned }

// Searched returns what is known of the parts, for a file.
func (s *Search) Searched() tablebase.Searched {
	searched := tablebase.Searched{Kind: tablebase.Ranges, Len: int(min(s.leader.expanded, int64(s.facts.len())))}
	record := func(f table.Fact) table.Record { return f.Range().Record() }
	switch f := &s.facts; {
	case f.table != nil:
		searched.ByKey = f.table.Source(record)
	case f.array != nil:
		searched.ByIndex = table.EachIndex(func(i int) table.Record { return record(table.Fact(f.array[i].Load())) })
	}
	return searched
}

// Ask finds out whether a position has the goal for its value. It returns the value if it
// has come to know it, as it always does for [AnyValue].
func (s *Search) Ask(whole game.Position, goal uint32) (value uint32, known bool, err error) {
	leader := s.leader
	if err := s.facts.open(leader.job.Meter, s.rules.Split == nil); err != nil {
		return 0, false, err
	}
	leader.trial = trial{}
	defer s.recount(leader.job.Solved)
	defer s.base.Roots().Flush()
	o, err := s.solve(whole, goal)
	if errors.Is(err, errRepeats) {
		leader.numbers = table.NewMemo(leader.job.Meter, s.rules.Stored())
		o, err = s.solve(whole, goal)
	}
	if errors.Is(err, job.ErrLimit) && s.facts.moveToArray(leader.job.Meter) {
		o, err = s.solve(whole, goal)
	}
	if errors.Is(err, job.ErrLimit) {
		err = s.diagnose(err)
	}
	return o.sum, o.unvalued() == 0, err
}

// Forget releases all that the search has proved.
func (s *Search) Forget() {
	s.facts.close(s.leader.job.Meter)
	s.leader.job.Solved -= s.counted
	s.counted = 0
}

// HasEvicted reports whether results have been dropped that there is no room to find again.
func (s *Search) HasEvicted() bool { return s.facts.table != nil && s.facts.table.HasEvicted }

// recount corrects the count of values for those that were evicted, or found twice.
func (s *Search) recount(solvedBefore int) {
	j := s.leader.job
	valued := s.counted + j.Solved - solvedBefore
	s.counted = min(valued, s.facts.len())
	j.Solved -= valued - s.counted
}

// diagnose looks at the latest part for a trait of the keys that would fill any memory.
func (s *Search) diagnose(err error) error {
	sample := table.NewMemo(s.leader.job.Within(1<<20), s.rules.Stored())
	if s.leader.expanded > 0 && s.leader.hasPointers {
		_, _ = sample.Number(s.leader.latest, true) // a key that does not fit gives no advice
	}
	return sample.Diagnose(err)
}
