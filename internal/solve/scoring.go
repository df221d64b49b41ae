package solve

import (
	"cmp"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/solve/alphabeta"
	"github.com/cgt/cgt/internal/solve/exhaustive"
	"github.com/cgt/cgt/internal/table"
)

// In a game for points, the alpha-beta search finds margins, and totals come from minimax over just the moves
// that keep the margin. If that search gives up, as it does on gains that are large or not whole, minimax takes all the moves.

// Totals returns what best play gains.
func (p *Plan) Totals(s Position) (points.Totals, error) {
	t, isKnown := p.knownTotals(s)
	if isKnown {
		return t, nil
	}
	if p.Shortcut.Totals != nil && !p.isLookup() {
		p.method = p.Shortcut.Method
		return p.Shortcut.Totals(s)
	}
	totalsOver := func(only exhaustive.Candidates) (err error) {
		t, err = p.exhaustiveSearch().Totals(s, only)
		return err
	}
	err := p.search(func() error { return totalsOver(p.marginKeepers) }, func() error { return totalsOver(nil) })
	return t, err
}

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
func (p *Plan) eachBestMove(s Position, visit game.Visit) error {
	best, err := p.Totals(s)
	if err != nil {
		return err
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
	err := p.eachBestMove(s, func(move game.Move) (bool, error) {
		isNew, err := listed.add(move)
		return !isNew || list.AddMove(move), err
	})
	return cmp.Or(err, list.Err())
}

// ScoringLine outputs the first best move from each position, to the end.
func (p *Plan) ScoringLine(s Position, out game.Output) error {
	line := p.Rules.NewList(p.Job.Meter, s, -1, out)
	defer line.Close()
	if p.Shortcut.Line != nil && !p.isLookup() {
		p.method = p.Shortcut.Method
		return cmp.Or(p.Shortcut.Line(s, line), line.Err())
	}
	for more := true; more; {
		more = false
		err := p.eachBestMove(s, func(move game.Move) (bool, error) {
			more, s = line.AddMove(move), move.To
			return false, nil
		})
		if err != nil {
			return err
		}
	}
	return line.Err()
}
