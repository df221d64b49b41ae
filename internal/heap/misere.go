package heap

import (
	"errors"

	"github.com/cgt/cgt/internal/heap/misere"
	"github.com/cgt/cgt/internal/heap/takebreak"
	"github.com/cgt/cgt/internal/job"
)

// Work on a quotient, in the nanoseconds that it counts.
const (
	// headStart covers most of the small quotients, once for each solver.
	headStart = 5e6
	// Where heaps split, play of longDepth moves has too many positions for a search of seconds.
	longHeadStart, longDepth = 1e9, 40
	// Each ten moves in one heap multiply a search by ten or more, so from hopelessDepth on no memory would hold it.
	// That holds only if the heap can split often.
	hopelessDepth, hopelessSplits = 120, 30
	// Each move that the search looks at earns the quotient about a tenth of its time.
	creditPerMove, creditPerHeap = 30, 1
	// lastResort is for a position that the search cannot solve.
	lastResort = 1e10
)

// A MisereSum is the method for independent heaps in misère play. Their quotient may be infinite, or far costlier
// than the position. So it returns ErrPaused after some work, and goes on once a search has earned it more.
type MisereSum[P List] struct {
	Job  *job.Job
	Game *misere.Game
	// Replace and Bytes are those of a [Sum].
	Replace func(p P, i int, parts []int) (P, bool)
	Bytes   func(P) int
	Depth   func(heap int) float64 // a number of moves that it lasts at least

	earned       float64
	isLastResort bool
}

// Earn counts the moves that a search of a position has looked at. If that has failed for good, the next try is the last.
func (m *MisereSum[P]) Earn(p P, moves int64, hasFailed bool) {
	m.earned += float64(moves) * float64(creditPerMove+creditPerHeap*p.Len())
	m.isLastResort = hasFailed
}

var errFewHeaps = job.GiveUp("one heap that never splits needs no quotient")

func covers[P List](q *misere.Quotient, p P) bool {
	for i := range p.Len() {
		if _, isCovered := q.Image(p.At(i)); !isCovered {
			return false
		}
	}
	return q.Monoid != nil
}

func (m *MisereSum[P]) extend(p P, allowed float64) error {
	for i := range p.Len() {
		if err := m.Game.Cover(p.At(i), allowed); err != nil {
			return err
		}
	}
	return nil
}

// quotientFor returns a quotient that covers a position.
func (m *MisereSum[P]) quotientFor(p P) (*misere.Quotient, error) {
	isLastResort := m.isLastResort
	m.isLastResort = false
	switch rule := &m.Game.Rule; {
	case covers(&m.Game.Kept, p):
		return &m.Game.Kept, nil
	case covers(&m.Game.Own, p):
		return &m.Game.Own, nil
	case p.Len() == 0 || p.Len() == 1 && !rule.Splits && rule.MaxParts == 0:
		return nil, errFewHeaps // and a search visits each heap once at most
	}
	start, depth, isHopeless := headStart, 0.0, false
	for i, rule := 0, &m.Game.Rule; i < p.Len() && rule.Splits; i++ {
		moves := m.Depth(p.At(i))
		depth += moves
		isHopeless = isHopeless || !rule.Endless && moves >= hopelessDepth && p.At(i)/(rule.SplitTake+1) >= hopelessSplits
	}
	if isLastResort || isHopeless {
		start, isLastResort = lastResort, true
	} else if depth >= longDepth {
		start = longHeadStart
	}
	err := m.extend(p, start+m.earned)
	switch isPaused := errors.Is(err, job.ErrPaused); {
	case err == nil:
		return &m.Game.Own, nil
	case isPaused && isLastResort:
		err = job.Errorf(job.ErrLimit, "the misère quotient is too costly past its first %d heaps", m.Game.Own.Positions())
		m.Game.Stop(err)
	case isPaused || job.IsCold(err) || m.Job.Err() != nil:
		return nil, err
	}
	m.Game.MakeRoom()
	if isHopeless && errors.Is(err, job.ErrMemory) {
		return nil, err
	}
	if isHopeless && errors.Is(err, job.ErrLimit) {
		return nil, job.Besides(job.Errorf(job.ErrLimit, "play is too long for a search, in any memory").Advise("ask for smaller heaps"), err)
	}
	return nil, &job.GaveUp{Reason: "the misère quotient is out of reach", Cause: err}
}

// Grundy implements [Method]. Values do not add in misère play, so nobody may ask.
func (m *MisereSum[P]) Grundy(P) (job.Nimber, error) { return 0, job.ErrNoGrundy }

// Outcome implements [Method].
func (m *MisereSum[P]) Outcome(p P) (job.Outcome, error) {
	q, err := m.quotientFor(p)
	if err != nil {
		return job.Unknown, err
	}
	x := misere.Element(0)
	for i := range p.Len() {
		x = q.Times(x, p.At(i))
	}
	return job.WinIf(!q.Losing[x]), nil
}

// MovesTo implements [Method], for the value 0.
func (m *MisereSum[P]) MovesTo(p P, _ job.Nimber, sink job.Sink[P]) error {
	j := m.Job
	q, err := m.quotientFor(p)
	if err != nil {
		return err
	}
	after, err := job.Make[misere.Element](j.Meter, p.Len()+1)
	if err != nil {
		return err
	}
	defer job.Free(j.Meter, &after)
	for i := p.Len() - 1; i >= 0; i-- {
		after[i] = q.Times(after[i+1], p.At(i))
	}
	if q.Losing[after[0]] {
		return nil
	}
	// Of a great many heaps, most are like one that has had no winning move.
	type situation struct {
		model  int
		others misere.Element
	}
	const mostRemembered = 1 << 16
	fruitless := map[situation]bool{}
	moves := &moveSink[P, []int]{&Sum[P, []int]{Replace: m.Replace, Bytes: m.Bytes}, sink, p, 0}
	for before := misere.Element(0); moves.i < p.Len() && sink.Room() != 0; moves.i++ {
		heap, others, found := p.At(moves.i), q.Product(before, after[moves.i+1]), false
		before = q.Times(before, heap)
		s := situation{m.Game.Rule.Model(q.Repeat, heap), others}
		if fruitless[s] {
			continue
		}
		listing := takebreak.Listing{Rule: m.Game.Rule, Meter: j.Meter, Repeat: q.Repeat, Sink: moves, Wanted: func(parts []int) bool {
			wins := q.Losing[q.Times(others, parts...)]
			found = found || wins
			return wins
		}}
		if err := listing.From(heap); err != nil {
			return err
		}
		if !found && len(fruitless) < mostRemembered {
			fruitless[s] = true
		}
		if err := j.Err(); err != nil {
			return err
		}
	}
	return nil
}
