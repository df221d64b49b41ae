package solve

import (
	"cmp"
	"errors"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// BestMove returns a move that keeps the outcome, and from a win leads to the end. Without a shortcut it is the optimal one.
func (p *Plan) BestMove(s Position) (Position, error) {
	shortcut := p.Shortcut.BestMove
	if shortcut == nil && p.Shortcut.MovesTo != nil {
		shortcut = p.anyGoodMove
	}
	return answer(p, s, shortcut, func(p *Plan, s Position) (Position, error) {
		return afterCycle(p, s, (*Plan).smithMove, (*Plan).searchOptimalMove)
	})
}

// anyGoodMove returns a winning move of the shortcut's, or else the first.
func (p *Plan) anyGoodMove(s Position) (Position, error) {
	var wins game.Moves
	list := p.Rules.NewList(p.Job.Meter, s, 1, &wins)
	defer list.Close()
	if err := cmp.Or(p.shortcutWins(s, list), list.Err()); err != nil {
		return Position{}, err
	}
	if len(wins) > 0 {
		return wins[0].To, nil
	}
	return p.firstMove(s)
}

func (p *Plan) firstMove(s Position) (Position, error) {
	to, canMove, err := p.Rules.FirstMove(s)
	if !canMove && err == nil {
		err = p.Rules.GameOver(s)
	}
	return to, err
}

// optimalMove returns the quickest win, else a draw, else the slowest loss.
func (p *Plan) optimalMove(s Position) (Position, error) {
	return answer(p, s, p.Shortcut.OptimalMove, (*Plan).searchOptimalMove)
}

// smallSearch is the positions up to which it costs little to rule a move out. Later that can cost more than all else.
const smallSearch = 1 << 12

// searchOptimalMove takes the first of equal moves, or in a lookup and after a large search the first that is known.
func (p *Plan) searchOptimalMove(s Position) (Position, error) {
	if p.isLookup() {
		b := p.known(s)
		if !b.IsExact() {
			return Position{}, job.ErrCold
		}
		return p.moveWorth(s, b.Lo)
	}
	own, err := p.searchRank(s)
	if err != nil {
		return Position{}, err
	}
	if own.Outcome == job.Draw || own.Remoteness <= 1 || p.hasProof(s) {
		value := table.Settled(own.Outcome, own.Remoteness).Bounds().Lo
		if p.repeats || p.alphabeta != nil && p.alphabeta.Positions() > smallSearch {
			return p.moveWorth(s, value)
		}
		return p.firstMatch(s, func(to Position) (bool, error) { return p.isWorth(to, value) })
	}
	// The exhaustive search knows the moves that matter, and its remoteness may be past any threshold.
	return p.firstMatch(s, func(to Position) (bool, error) {
		if o, err := p.searchOutcome(to); err != nil || o.Opposite() != own.Outcome {
			return false, err
		}
		r, err := p.searchRank(to)
		return r.Remoteness == own.Remoteness-1, err
	})
}

// hasProof reports whether the alpha-beta search has proved a win or a loss.
func (p *Plan) hasProof(s Position) bool {
	if p.alphabeta == nil {
		return false
	}
	_, hasLength := p.alphabeta.Known(p.Rules.StoredAs(s)).Length()
	return hasLength
}

// firstMatch returns the first of the moves that match. There must be one, unless the game is over.
func (p *Plan) firstMatch(s Position, matches func(Position) (bool, error)) (first Position, err error) {
	canMove, isFound := false, false
	err = p.Rules.SearchMoves(p.Job.Meter, s, func(move game.Move) (more bool, err error) {
		first, canMove = move.To, true
		isFound, err = matches(move.To)
		return !isFound, cmp.Or(err, p.Job.Step())
	})
	switch {
	case isFound || err != nil:
		return first, err
	case !canMove:
		return first, p.Rules.GameOver(s)
	}
	return first, p.errMovesChanged(s)
}

func (p *Plan) errMovesChanged(s Position) error {
	return job.Invalid("the moves from %s changed between calls, or a key or Canonical merges it with a position that plays differently", p.Rules.Name(s)).
		Advise("Solver.Check can find such faults")
}

// moveWorth returns a move that is worth at least t, and if it can one that takes no search.
func (p *Plan) moveWorth(s Position, t int32) (Position, error) {
	to, isFound, err := p.knownMove(s, t)
	if isFound || err != nil {
		return to, err
	}
	return p.firstMatch(s, func(to Position) (bool, error) { return p.isWorth(to, t) })
}

// hasNoQuickerMove reports whether [Plan.GoodMove] is just [Plan.BestMove].
func (p *Plan) hasNoQuickerMove() bool { return !p.Prunes || p.Shortcut.Outcome != nil }

// GoodMove returns a move that keeps the outcome. From a win it follows the proof, each step of
// which is proved to be shorter than the last. Another solver may have another proof, so where a
// cycle is near, or there is no such proof, it returns the optimal move.
func (p *Plan) GoodMove(s Position) (Position, error) {
	if p.hasNoQuickerMove() {
		return p.BestMove(s)
	}
	if !p.Rules.HasBounds() || p.isLookup() {
		return p.searchGoodMove(s, false)
	}
	hasComeBack, err := p.hasComeBack(s)
	if err != nil {
		return Position{}, err
	}
	to, err := p.searchGoodMove(s, hasComeBack)
	if err == nil {
		p.played.last = to
	}
	return to, err
}

func (p *Plan) searchGoodMove(s Position, hasComeBack bool) (Position, error) {
	b, err := p.decide(s)
	if err != nil {
		return Position{}, err
	}
	if b.Outcome() == job.Loss {
		return p.moveWorth(s, -table.Won)
	}
	_, hasProof := b.Length()
	mayFollow := b.IsExact() || hasProof
	// A win by the game's own bounds has no length. Any winning move will do if play cannot repeat, so that is looked into each time.
	isHinted := !mayFollow && p.Rules.HasBounds()
	if isHinted {
		p.survey = survey{}
	}
	if (hasProof && !b.IsExact() || isHinted) && !p.isLookup() {
		isNearCycle, err := p.seesCycleAlongProof(s)
		if err != nil {
			return Position{}, err
		}
		mayFollow = !isNearCycle
	}
	if !mayFollow || hasComeBack {
		return p.searchOptimalMove(s)
	}
	to, err := p.moveWorth(s, b.Lo)
	if err == nil && b.Lo > win && !p.isLookup() && p.alphabeta != nil && p.alphabeta.HasGaps() {
		err = p.storeReplies(to, b.Lo+2)
	}
	return to, err
}

// storeReplies has a proof on record for each reply to a winning move. One that was too small to keep might be found anew by a longer way.
func (p *Plan) storeReplies(to Position, least int32) error {
	return p.Rules.SearchMoves(p.Job.Meter, to, func(reply game.Move) (bool, error) {
		_, err := p.settle(reply.To, p.known(reply.To), min(least, table.Won))
		return true, err
	})
}

func (p *Plan) seesCycleAlongProof(s Position) (bool, error) {
	// Even the smallest search spends so much on looking for a cycle.
	const leastSteps, leastMoves = 1 << 10, 1 << 14
	work := p.alphabetaSearch().Work()
	most := allowance{min(leastSteps+work/16, mostSteps), leastMoves + movesPerWork*work}
	return p.seesCycle(s, most, func(s Position) uint32 {
		if moves, hasProof := p.known(s).Length(); hasProof {
			return uint32(moves)
		}
		return unproved
	})
}

// Line outputs the positions that follow under best play. The line of a draw runs to the end or to the first repeated position.
func (p *Plan) Line(s Position, out game.Output) error {
	length, err := p.Remoteness(s)
	if err != nil {
		return err
	}
	line, scratch := p.Rules.NewList(p.Job.Meter, s, length, out), p.Job.Scratch()
	defer line.Close()
	defer scratch.Close()
	played := table.NewMemo(scratch, p.Rules.Distinct())
	for more := line.Expect(float64(length), 0); more; more = line.Add(s) {
		if isDraw := length < 0; isDraw {
			if isNew, err := played.Add(s); !isNew {
				return err
			}
		}
		s, err = p.optimalMove(s)
		if errors.Is(err, job.ErrGameOver) {
			break
		}
		if err != nil {
			return err
		}
	}
	return line.Err()
}
