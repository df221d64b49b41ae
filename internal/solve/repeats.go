package solve

import (
	"errors"
	"math"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/retrograde"
	"github.com/cgt/cgt/internal/table"
)

// Where play repeats, three methods take turns, as nothing tells beforehand which will answer. The alpha-beta search looks ever
// further for a win or a loss. A walk lists all that can follow, for retrograde analysis, which alone proves a draw quickly. And
// the exhaustive search gets a little time: it stops at results that are known, and may come upon a long win in an endless game.

const (
	// A turn of the walk is this share of its moves so far, and at least leastTurn.
	turnShare, leastTurn = 8, 1 << 9
	// smallGame is the moves within which the exhaustive search is quicker than a walk and its analysis.
	smallGame = 1 << 12
	// Later it gets this share of the walk's moves, each time that those have grown so many times.
	exhaustiveShare, exhaustiveGap = 16, 4
	// It gets up to as many as the walk where it can stop at results that are known: so many for each.
	movesEach = 16
	// firstDeepening is the work, of a few milliseconds, before there is anything to go by.
	firstDeepening = 1 << 15
)

// solveRepeating returns bounds that tell the outcome of a position, and if need be its remoteness. It returns none once exhaustive has answered the question.
func (p *Plan) solveRepeating(s Position, needsLength bool, exhaustive func() error) (table.Bounds, error) {
	p.alphabetaSearch().NeedsLength = needsLength
	defer func() { p.alphabeta.NeedsLength = false }()
	p.base.Roots().Hold(p.Rules.StoredAs(s))
	p.base.Roots().Flush()
	t := turns{Plan: p, s: s, bounds: table.Unbounded()}
	t.deepen(smallGame)
	t.searchExhaustively(smallGame, exhaustive)
	if t.isOver && t.method == ByExhaustiveSearch {
		p.headStart = leastHeadStart
	}
	t.deepen(firstDeepening)
	t.walk(exhaustive)
	// The query's earlier questions may have left too little room.
	if !t.isOver && (p.reached != nil || p.exhaustive != nil && !p.Job.IsSmall(p.exhaustive.Bytes())) {
		p.dropWalk()
		p.dropExhaustiveSearch()
		t.walk(exhaustive)
	}
	// What follows does not fit, so each search gets all the memory in turn.
	if !t.isOver && !p.Job.Evicts() {
		t.deepen(math.MaxInt64 / 2)
	}
	t.searchExhaustively(math.MaxInt64/2, exhaustive)
	if !t.isOver && p.Job.Evicts() {
		t.deepen(math.MaxInt64 / 2)
	}
	return t.bounds, t.err
}

// turns are the work on one question. Each does nothing once that is over.
type turns struct {
	*Plan
	s Position

	isOver       bool
	bounds       table.Bounds
	err          error // the last, which ends the question only if it is over
	cannotDeepen bool
}

// end takes the error of a turn, which is nil if that has answered.
func (t *turns) end(err error) {
	t.err, t.isOver = err, !isOutOfReach(err)
}

func (t *turns) deepen(work int64) {
	if t.isOver {
		return
	}
	t.method = ByAlphaBeta
	b, err := t.alphabetaSearch().Deepen(t.s, work)
	switch {
	case err == nil && (b.IsExact() || b.Outcome() != job.Unknown && !t.alphabeta.NeedsLength):
		t.bounds, t.gaveUp = b, nil
		t.end(nil)
	case isOutOfReach(err):
		t.alphabeta.Forget()
		t.cannotDeepen = true
	case err != nil:
		t.end(err)
	}
}

func (t *turns) searchExhaustively(moves int64, search func() error) {
	if t.isOver {
		return
	}
	t.method = ByExhaustiveSearch
	held := t.Job.Used()
	_, err := t.Job.Allow(moves, search)
	t.end(err)
	if !t.isOver && !t.Job.IsSmall(4*(t.Job.Used()-held)) {
		t.dropExhaustiveSearch()
	}
}

func (t *turns) walk(exhaustive func() error) {
	if t.isOver {
		return
	}
	walk, err := retrograde.NewReach(t.Job, &t.Rules, t.s)
	defer func() {
		if walk != t.reached {
			walk.Close()
		}
	}()
	for walked, searchAt := int64(0), int64(smallGame*exhaustiveGap); err == nil && walk.Followed() < walk.Len(); {
		turn, met, followed := max(walked/turnShare, leastTurn), walk.Len(), walk.Followed()
		err = walk.Walk(turn)
		walked += turn
		if err == nil && !t.cannotDeepen && walk.Followed() < walk.Len() {
			growth := float64(walk.Len()-met) / float64(walk.Followed()-followed)
			t.deepen(int64(float64(turn) * deepeningShare(growth, t.alphabeta.Imbalance(), walked)))
		}
		if err == nil && walked > searchAt {
			t.searchExhaustively(walked/exhaustiveShare+min(walked, movesEach*int64(t.exactResults())), exhaustive)
			searchAt *= exhaustiveGap
		}
		if t.isOver {
			return
		}
		// The deepening has had less time than the walk, which may need the room.
		if walk.Bytes() > t.Job.Limit()/4 && walk.Bytes() > t.alphabeta.Bytes() && !t.Job.IsSmall(t.alphabeta.Bytes()) {
			t.alphabeta.Forget()
			t.cannotDeepen = true
		}
	}
	// Only one walk is kept. Unless each is far larger than the last, a run of queries could solve the same positions again and again.
	if err == nil && t.reached != nil && walk.Len() < 2*t.reached.Len() {
		t.searchExhaustively(math.MaxInt64/2, exhaustive)
	}
	if t.isOver {
		return
	}
	t.method = ByRetrograde
	if err == nil {
		err = t.solveWalk(walk)
	}
	if err == nil {
		t.bounds = t.known(t.s)
	}
	t.end(err)
}

// deepeningShare returns the work that the deepening gets for each move of the walk. It is large where the walk finds many new
// positions for each that it follows, and so is far from its end. It is also large where one player is far ahead, until
// so much has been searched that no win is near. The constants were tuned on morris, Gobblers and checkers.
func deepeningShare(growth, imbalance float64, walked int64) float64 {
	const least, most, nearMoves = 0.15, 10, 1 << 20
	share := func(excess float64) float64 { return min(max(excess, 0)*excess, most) }
	return max(least, share(growth/2-1), share(imbalance-1)*min(nearMoves/float64(walked), 1))
}

// solveWalk puts the verdicts of a walk that has ended in place of the last one's.
func (p *Plan) solveWalk(walk *retrograde.Reach) error {
	if !p.Job.IsSmall(p.alphabeta.Bytes()) {
		p.alphabeta.Forget()
	}
	if err := walk.Solve(); err != nil {
		return err
	}
	p.dropWalk()
	p.reached, p.base.Found = walk, walk.Verdict
	p.Job.Solved += walk.Len()
	return nil
}

func (p *Plan) dropWalk() {
	if p.reached != nil {
		p.Job.Solved -= p.reached.Len()
		p.reached.Close()
		p.reached, p.base.Found = nil, nil
	}
}

// isOutOfReach reports whether an error of one method leaves room for another.
func isOutOfReach(err error) bool {
	_, hasGivenUp := errors.AsType[*job.GaveUp](err)
	return hasGivenUp || errors.Is(err, job.ErrPaused) || errors.Is(err, job.ErrLimit)
}

// exactResults counts the positions at which an exhaustive search would stop.
func (p *Plan) exactResults() (positions int) {
	if p.reached != nil {
		positions = p.reached.Len()
	}
	if p.exhaustive != nil {
		positions += p.exhaustive.Solved()
	}
	return positions + p.base.ExactLen()
}
