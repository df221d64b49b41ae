package solve

import (
	"cmp"
	"errors"
	"math"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/alphabeta"
	"github.com/cgt/cgt/internal/table"
)

// Outcome returns the result of best play.
func (p *Plan) Outcome(s Position) (job.Outcome, error) {
	if p.Shortcut.Outcome == nil {
		return p.searchOutcome(s)
	}
	return answer(p, s, p.Shortcut.Outcome, func(p *Plan, s Position) (job.Outcome, error) {
		return afterCycle(p, s, (*Plan).smithOutcome, (*Plan).searchOutcome)
	})
}

func (p *Plan) searchOutcome(s Position) (job.Outcome, error) {
	b, err := p.decide(s)
	return b.Outcome(), err
}

// The two thresholds that tell an outcome.
const atLeastDraw, win = 0, 1

// decide returns bounds that tell the outcome.
func (p *Plan) decide(s Position) (table.Bounds, error) {
	b := p.known(s)
	if b.Outcome() != job.Unknown {
		return b, nil
	}
	b, err := p.settle(s, b, win)
	if err != nil {
		return b, err
	}
	return p.settle(s, b, atLeastDraw)
}

// settle narrows the known bounds on a position until they tell whether its value reaches a threshold.
func (p *Plan) settle(s Position, b table.Bounds, t int32) (table.Bounds, error) {
	if b.Settle(t) {
		return b, nil
	}
	pruned := func() (err error) {
		b, err = p.prove(s, b, t)
		return err
	}
	exhaustive := func() error {
		found, err := p.exhaustiveOutcome(s)
		b = b.Meet(found)
		if err != nil || b.Settle(t) {
			return err
		}
		moves, err := p.exhaustiveSearch().Remoteness(s)
		if err == nil {
			b = table.Settled(b.Outcome(), moves).Bounds()
		}
		return err
	}
	if t == win || t == atLeastDraw {
		err := p.search(pruned, exhaustive)
		// Pruning may have given up before it met a repeat, and a walk takes less memory.
		if errors.Is(err, job.ErrLimit) && p.Prunes && p.exhaustive != nil && p.exhaustive.HasCycles {
			p.dropExhaustiveSearch()
			p.gaveUp, p.repeats, p.hasStoppedPruning, err = errRepeats, true, false, alphabeta.ErrRepeats
		}
		if errors.Is(err, alphabeta.ErrRepeats) {
			var exact table.Bounds
			exact, err = p.solveRepeating(s, false, exhaustive)
			b = b.Meet(exact)
		}
		return b, err
	}
	// A question of so many moves ends however long the game is, so pruning is always worth a try.
	err := p.prune(pruned, exhaustive)
	return b, err
}

// prove narrows bounds by the alpha-beta search.
func (p *Plan) prove(s Position, b table.Bounds, t int32) (table.Bounds, error) {
	proved, err := p.alphabeta.Prove(s, t)
	if err != nil {
		return b, err
	}
	return b.Meet(proved), nil
}

// The exhaustive search goes down the first move however long that takes, so each time that it has doubled
// its positions, a search for a near end gets a share of its moves: a large one while that costs little.
const (
	firstPause            = 1 << 10
	earlyShare, lateShare = 8, 32
)

// exhaustiveOutcome returns bounds that tell the outcome, or none with an error.
func (p *Plan) exhaustiveOutcome(s Position) (table.Bounds, error) {
	var err error
	run := p.exhaustiveSearch().StartOutcome(s)
	defer run.Close()
	for positions := firstPause; err == nil; positions = min(positions, math.MaxInt/2) * 2 {
		var o job.Outcome
		before := p.Job.Ticks()
		o, err = run.Continue(positions)
		moves := p.Job.Ticks() - before
		if o != job.Unknown {
			return table.Verdict(o).Bounds(), nil
		}
		isFull := errors.Is(err, job.ErrLimit)
		if !p.Prunes || err != nil && !isFull {
			continue
		}
		// Even a game that does not fit may have an end that is near.
		look, work := p.alphabetaSearch().LookNear, min(moves, smallLongGame)/earlyShare+moves/lateShare
		if p.gaveUp == errTooDeep && !p.exhaustive.IsDense() { // a game with no end, more likely than one of heaps
			look, work = p.alphabeta.Deepen, moves
			if isFull {
				run.Close()
				p.dropExhaustiveSearch()
				work = math.MaxInt64 / 2
			}
		}
		// This is only a shortcut, so it leaves any error for the exhaustive search to meet.
		near, nearErr := look(s, work)
		if nearErr == nil && near.Outcome() != job.Unknown {
			p.method, p.gaveUp = ByAlphaBeta, nil
			return near, nil
		}
		if errors.Is(nearErr, job.ErrLimit) {
			p.alphabeta.Forget()
		}
	}
	return table.Unbounded(), cmp.Or(p.Job.Err(), err)
}

// WinningMoves outputs at most n moves to a loss, or all if n < 0.
func (p *Plan) WinningMoves(s Position, n int, out game.Output) error {
	// Each method starts the list again.
	fill := func(s Position, movesTo func(Position, job.Sink[Position]) error) (struct{}, error) {
		list := p.Rules.NewList(p.Job.Meter, s, n, out)
		defer list.Close()
		if n == 0 {
			return struct{}{}, nil
		}
		return struct{}{}, cmp.Or(movesTo(s, list), list.Err())
	}
	var shortcut func(Position) (struct{}, error)
	if p.Shortcut.MovesTo != nil {
		shortcut = func(s Position) (struct{}, error) { return fill(s, p.shortcutWins) }
	}
	bySmith := func(p *Plan, s Position) (struct{}, error) { return fill(s, p.smithWins) }
	search := func(p *Plan, s Position) (struct{}, error) { return fill(s, p.searchWins) }
	_, err := answer(p, s, shortcut, func(p *Plan, s Position) (struct{}, error) { return afterCycle(p, s, bySmith, search) })
	return err
}

func (p *Plan) shortcutWins(s Position, sink job.Sink[Position]) error {
	return p.Shortcut.MovesTo(s, 0, sink)
}

// searchWins lists the winning moves. If one is enough, that is the one which the search for the outcome has found.
func (p *Plan) searchWins(s Position, sink job.Sink[Position]) (err error) {
	b := p.known(s)
	if sink.Room() == 1 {
		b, err = p.settle(s, b, win)
	}
	if err != nil || b.Hi < win {
		return err
	}
	if sink.Room() == 1 {
		to, isFound, err := p.knownMove(s, win)
		if isFound {
			sink.Add(to)
		}
		if errors.Is(err, job.ErrGameOver) {
			return nil // as in misère play
		}
		// A key that equals nothing, such as a new pointer, hides what is known.
		if isFound || err != nil {
			return err
		}
	}
	return p.listMoves(s, sink, func(to Position) (bool, error) { return p.isWorth(to, win) })
}

// isWorth reports whether the move to a position is worth at least t.
func (p *Plan) isWorth(to Position, t int32) (bool, error) {
	b, err := p.settle(to, p.known(to), alphabeta.Step{}.Down(t))
	return b.Before().Lo >= t && err == nil, err
}

// listMoves gives the sink each of the moves that match, once.
func (p *Plan) listMoves(s Position, sink job.Sink[Position], matches func(Position) (bool, error)) error {
	scratch := p.Job.Scratch()
	defer scratch.Close()
	listed := table.NewMemo(scratch, p.Rules.Distinct())
	return p.Rules.SearchMoves(p.Job.Meter, s, func(move game.Move) (bool, error) {
		isWanted, err := matches(move.To)
		if isWanted && err == nil {
			isWanted, err = listed.Add(move.To)
		}
		if err != nil {
			return false, err
		}
		return !isWanted || sink.Add(move.To), p.Job.Step()
	})
}
