package solve

import (
	"cmp"
	"errors"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/solve/alphabeta"
	"github.com/cgt/cgt/internal/solve/exhaustive"
	"github.com/cgt/cgt/internal/solve/loopy"
	"github.com/cgt/cgt/internal/table"
)

// In a game for points, the alpha-beta search finds margins, and totals come from minimax over just the moves
// that keep the margin. If that search gives up, as it does on gains that are large or not whole, minimax takes all the moves.
// If minimax meets a cycle, package loopy solves all that can follow.

// Totals returns what best play gains.
func (p *Plan) Totals(s Position) (points.Totals, error) {
	t, isKnown := p.knownTotals(s)
	if isKnown {
		return t, nil
	}
	if p.isScored(s) {
		return p.scored.Totals(s)
	}
	if p.Shortcut.Totals != nil && !p.isLookup() {
		p.method = p.Shortcut.Method
		return p.Shortcut.Totals(s)
	}
	totalsOver := func(only exhaustive.Candidates) (err error) {
		t, err = p.exhaustiveTotals(s, only)
		return err
	}
	err := p.search(func() error { return totalsOver(p.marginKeepers) }, func() error { return totalsOver(nil) })
	return t, err
}

func (p *Plan) exhaustiveTotals(s Position, only exhaustive.Candidates) (points.Totals, error) {
	t, err := p.exhaustiveSearch().Totals(s, only)
	if !errors.Is(err, job.ErrCycle) {
		return t, err
	}
	t, err = p.totalsWithCycles(s)
	if errors.Is(err, job.ErrCycle) && !p.isScored(s) {
		// The search remembers the way to the cycle, and would fail on it even where pruning shows that it cannot matter.
		p.dropExhaustiveSearch()
	}
	return t, err
}

func (p *Plan) totalsWithCycles(s Position) (points.Totals, error) {
	p.method, p.gaveUp = ByRetrograde, errRepeats
	if p.scored == nil {
		p.scored = loopy.NewScoring(p.Job, &p.Rules, p.base)
	}
	isSolved := false
	defer func() {
		if !isSolved {
			p.scored.Close()
			p.scored = nil
		}
	}()
	if err := p.scored.Solve(s); err != nil {
		return points.Totals{}, err
	}
	isSolved = true
	return p.scored.Totals(s)
}

// isScored reports whether a position is among those that were solved with their cycles. One whose margin seemed
// undefined is not, as the alpha-beta search may yet find it.
func (p *Plan) isScored(s Position) bool { return p.scored != nil && p.scored.Knows(s) }

// marginKeepers is the [exhaustive.Candidates] that the alpha-beta search leaves.
func (p *Plan) marginKeepers(s Position, yield game.Yield) error {
	margin, err := p.proveMargin(s)
	if err != nil {
		return err
	}
	return p.Rules.SearchMoves(p.Job.Meter, s, func(move game.Move) (more bool, err error) {
		keeps, err := p.proveKeeps(move, margin)
		return err == nil && (!keeps || yield(move.To, move.Reward)), err
	})
}

// mayBeBest reports false for a move that can be shown to lose margin at less cost than its totals.
func (p *Plan) mayBeBest(move game.Move, margin table.Bounds) (mayBe bool, err error) {
	step, fits := alphabeta.StepOf(&p.Rules, move.Reward)
	if !fits || !margin.IsExact() {
		return true, nil
	}
	if b := step.Up(p.known(move.To)); b.Settle(margin.Lo) {
		return b.Lo >= margin.Lo, nil
	}
	if _, isKnown := p.knownTotals(move.To); isKnown {
		return true, nil
	}
	pruned := func() (err error) {
		mayBe, err = p.proveKeeps(move, margin.Lo)
		return err
	}
	err = p.prune(pruned, func() error {
		mayBe = true
		return nil
	})
	return mayBe, err
}

// eachBestMove visits the moves from s that reach its totals. It may visit one more than once.
// For play, it leaves out those that could go round for ever.
func (p *Plan) eachBestMove(s Position, isForPlay bool, visit game.Visit) error {
	best, err := p.Totals(s)
	if err != nil {
		return err
	}
	if _, isKept := p.keptTotals(s); p.isScored(s) && !isKept {
		return p.Rules.SearchMoves(p.Job.Meter, s, func(move game.Move) (bool, error) {
			if isBest, advances := p.scored.Rate(s, move); advances || isBest && !isForPlay {
				return visit(move)
			}
			return true, p.Job.Step()
		})
	}
	scale, margin := p.Rules.Scale, table.Unbounded()
	if p.Prunes && !p.hasStoppedPruning {
		if whole, isSmall := scale.SmallMargin(best, table.Infinity/4); isSmall {
			margin = table.Exactly(int32(whole))
		}
	}
	return p.Rules.SearchMoves(p.Job.Meter, s, func(move game.Move) (bool, error) {
		if mayBe, err := p.mayBeBest(move, margin); !mayBe || err != nil {
			return true, err
		}
		t, err := p.Totals(move.To)
		if _, isUnbounded := errors.AsType[loopy.Unbounded](err); isUnbounded {
			return true, nil // for the worse, as the totals of s are not
		}
		if err := cmp.Or(err, p.Job.Step()); err != nil {
			return false, err
		}
		if scale.Worse(scale.After(t, move.Gain, move.Again), best) {
			return true, nil
		}
		return visit(move)
	})
}

// BestScoringMoves outputs the moves that reach the totals, each once.
func (p *Plan) BestScoringMoves(s Position, out game.Output) error {
	list, scratch := p.Rules.NewList(p.Job.Meter, s, -1, out), p.Job.Scratch()
	defer list.Close()
	defer scratch.Close()
	listed := p.newMoveSet(scratch)
	err := p.eachBestMove(s, false, func(move game.Move) (bool, error) {
		isNew, err := listed.add(move)
		return !isNew || list.AddMove(move), err
	})
	return cmp.Or(err, list.Err())
}

// ScoringLine outputs the first best move from each position, to the end, or in endless play to the first position that comes back.
func (p *Plan) ScoringLine(s Position, out game.Output) error {
	line := p.Rules.NewList(p.Job.Meter, s, -1, out)
	defer line.Close()
	if p.Shortcut.Line != nil && !p.isLookup() {
		p.method = p.Shortcut.Method
		return cmp.Or(p.Shortcut.Line(s, line), line.Err())
	}
	scratch := p.Job.Scratch()
	defer scratch.Close()
	played := table.NewMemo(scratch, p.Rules.Distinct())
	for more := true; more; {
		if _, err := p.Totals(s); err != nil {
			return err
		}
		if p.isScored(s) && p.scored.IsEndless(s) {
			if isNew, err := played.Add(s); !isNew {
				return err
			}
		}
		more = false
		err := p.eachBestMove(s, true, func(move game.Move) (bool, error) {
			more, s = line.AddMove(move), move.To
			return false, nil
		})
		if err != nil {
			return err
		}
	}
	return line.Err()
}
