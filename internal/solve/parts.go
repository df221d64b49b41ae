package solve

import (
	"errors"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/grundy"
	"github.com/cgt/cgt/internal/table"
)

// byParts returns the shortcut for a game that splits. It prunes, so it may pass a cycle by.
func (p *Plan) byParts() Shortcut {
	return Shortcut{Method: ByLookup, Outcome: p.outcomeByParts, Grundy: p.valueByParts, MovesTo: p.movesByParts, BestMove: p.moveByParts}
}

// A partLookup sums up what is known of the parts of a position. It is bound once, as a lookup must not allocate.
type partLookup struct {
	listParts func(Position)
	sum       uint32 // of the parts that have values
	unvalued  int
	last      table.Range // of those
}

// ask is [grundy.Search.Ask], which a lookup answers from the parts of s alone.
func (p *Plan) ask(s Position, goal uint32) (value uint32, isKnown bool, err error) {
	if p.isLookup() {
		return p.askKnown(s, goal)
	}
	work := p.grundySearch().Work()
	value, isKnown, err = p.grundy.Ask(s, goal)
	if p.grundy.Work() > work || err != nil {
		p.method = ByGrundySearch
	}
	return value, isKnown, err
}

func (p *Plan) askKnown(s Position, goal uint32) (value uint32, isKnown bool, err error) {
	l := &p.parts
	if l.listParts == nil && p.Rules.Split == nil {
		l.listParts = func(whole Position) { p.lookUpPart(whole, game.Reward{}) }
	} else if l.listParts == nil {
		l.listParts = p.Rules.Split.Borrow(p.lookUpPart)
	}
	l.sum, l.unvalued = 0, 0
	l.listParts(s)
	differs := l.unvalued == 1 && goal != grundy.AnyValue && l.last.IsNot(goal^l.sum)
	if l.unvalued > 0 && !differs {
		return 0, false, job.ErrCold
	}
	return l.sum, l.unvalued == 0, nil
}

func (p *Plan) lookUpPart(part Position, _ game.Reward) bool {
	l := &p.parts
	if r := p.knownRange(part); r.Exact() {
		l.sum ^= r.Least
	} else {
		l.last, l.unvalued = r, l.unvalued+1
	}
	return l.unvalued < 2
}

func (p *Plan) hasValue(s Position, goal uint32) (bool, error) {
	value, isKnown, err := p.ask(s, goal)
	return isKnown && value == goal, err
}

func (p *Plan) outcomeByParts(s Position) (job.Outcome, error) {
	// Play that has once gone by Smith's values must keep to them, or it might not end.
	if p.smith != nil && p.smith.Knows(s, p.Rules.Split) {
		return job.Unknown, job.ErrCycle
	}
	loses, err := p.hasValue(s, 0)
	return job.WinIf(!loses), err
}

func (p *Plan) valueByParts(s Position) (job.Nimber, error) {
	value, _, err := p.ask(s, grundy.AnyValue)
	return job.Nimber(value), err
}

// movesByParts is [Shortcut.MovesTo]. If one win is enough, it takes one that the search for the outcome has found.
func (p *Plan) movesByParts(s Position, value job.Nimber, sink job.Sink[Position]) error {
	if value == 0 && sink.Room() == 1 {
		if o, err := p.outcomeByParts(s); o != job.Win || err != nil {
			return err
		}
		err := p.listMoves(s, sink, func(to Position) (bool, error) { return p.proofOfLoss(to) != nil, nil })
		if err != nil || sink.Room() == 0 {
			return err
		}
	}
	return p.listMoves(s, sink, func(to Position) (bool, error) { return p.hasValue(to, uint32(value)) })
}

// The search for the remoteness of a whole position may take a second's worth of memory, and more in
// proportion to the moves that the search by parts has looked at.
const wholeMemory, wholeMemoryPerMove = 4 << 20, 1 << 10

// moveByParts must reach the end from a win, though pruning may have hidden a cycle. One
// solver does so by following its own proof. New solvers could each find another proof
// and go round for ever, so where a cycle is near they all go by Smith's values or by remoteness instead.
func (p *Plan) moveByParts(s Position) (Position, error) {
	o, err := p.outcomeByParts(s)
	if err != nil {
		return Position{}, err
	}
	if o == job.Loss {
		return p.firstMove(s)
	}
	// All solvers that keep a proof follow the same one.
	if !p.isLookup() {
		if to, isFound, err := p.moveNearCycle(s); isFound || err != nil {
			return to, err
		}
	}
	if to, isFound, err := p.lowestWin(s); isFound || err != nil {
		return to, err
	}
	return p.anyGoodMove(s)
}

// moveNearCycle reports false if it sees no cycle, or the whole position is out of reach.
func (p *Plan) moveNearCycle(s Position) (to Position, isFound bool, err error) {
	work := p.grundy.Work()
	isNearCycle, err := p.seesCycle(s, allowance{mostSteps, mostSteps + movesPerWork*work}, func(part Position) uint32 {
		if r := p.knownRange(part); r != (table.Range{}) {
			return r.Height
		}
		return unproved
	})
	if !isNearCycle || err != nil {
		return to, false, err
	}
	defer p.dropUnfinishedSmith()
	_, err = p.Job.Allow(longSmith, func() (err error) {
		to, err = p.smithMove(s)
		return err
	})
	if !isOutOfReach(err) {
		p.method = BySmith
		return to, true, err
	}
	whole := NewPlan(&job.Job{Meter: p.Job.Within(min(wholeMemory+wholeMemoryPerMove*work, p.Job.Limit()))}, p.game, false)
	whole.Prunes = false
	to, err = whole.searchOptimalMove(s)
	if errors.Is(err, job.ErrLimit) {
		p.survey.spent.steps = mostSteps
		return to, false, nil
	}
	return to, true, err
}

// lowestWin returns the win with the lowest proof. A proof of a loss answers each move
// with a loss whose proof is lower.
func (p *Plan) lowestWin(s Position) (best Position, isFound bool, err error) {
	var lowest []uint32
	err = p.Rules.EachMove(s, func(move game.Move) (bool, error) {
		heights := p.proofOfLoss(move.To)
		if heights != nil && (!isFound || slices.Compare(heights, lowest) < 0) {
			best, lowest, isFound = move.To, heights, true
		}
		return true, p.Job.Step()
	})
	return best, isFound, err
}

// proofOfLoss returns the heights of the parts of s, greatest first, if it is known to lose.
func (p *Plan) proofOfLoss(s Position) []uint32 {
	heights, sum, areExact := []uint32{}, uint32(0), true
	job.Iterate(p.Rules.Split.From(s), 0, func(part Position) bool {
		r := p.knownRange(part)
		heights, sum, areExact = append(heights, r.Height), sum^r.Least, r.Exact()
		return areExact
	})
	if !areExact || sum != 0 {
		return nil
	}
	slices.Sort(heights)
	slices.Reverse(heights)
	return heights
}
