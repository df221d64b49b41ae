package solve

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/solve/alphabeta"
	"github.com/cgt/cgt/internal/solve/loopy"
	"github.com/cgt/cgt/internal/table"
)

// Margin returns the first of the totals less the second, though they need not fit the type of the scores.
func (p *Plan) Margin(s Position) (points.Gain, error) {
	lead, err := p.lead(s)
	if err != nil {
		return 0, err
	}
	return p.Rules.Scale.Margin(lead)
}

// lead returns totals that have the margin of best play, and may be wrong otherwise.
func (p *Plan) lead(s Position) (points.Totals, error) {
	t, isKnown := p.knownTotals(s)
	if isKnown {
		return t, nil
	}
	if b := p.known(s); b.IsExact() {
		return p.Rules.Scale.Lead(b.Lo), nil
	}
	if p.Shortcut.Totals != nil || p.isScored(s) {
		return p.Totals(s)
	}
	pruned := func() error {
		margin, err := p.proveMargin(s)
		t = p.Rules.Scale.Lead(margin)
		return err
	}
	exhaustive := func() (err error) {
		t, err = p.exhaustiveTotals(s, nil)
		return err
	}
	err := p.search(pruned, exhaustive)
	return t, err
}

// proveMargin closes in on the margin from 0, in steps that double until they have passed it. What was known
// before only limits those: the game's own bounds are mostly far too wide to halve.
func (p *Plan) proveMargin(s Position) (margin int32, err error) {
	b, hasRisen, hasFallen := p.known(s), false, false
	for step := int32(0); err == nil && b.Lo < b.Hi; step = min(step+step/2+1, table.Infinity/8) {
		t := int32(1)
		switch far := step / 4; {
		case hasRisen && hasFallen:
			t = b.Lo + (b.Hi-b.Lo+1)/2
		case hasRisen:
			t = b.Lo + 1 + far
		case hasFallen:
			t = b.Hi - far
		}
		t = min(max(t, b.Lo+1), b.Hi)
		b, err = p.prove(s, b, t)
		hasRisen, hasFallen = hasRisen || b.Lo >= t, hasFallen || b.Hi < t
	}
	return b.Lo, err
}

// proveKeeps reports whether a move is worth at least a margin.
func (p *Plan) proveKeeps(move game.Move, margin int32) (bool, error) {
	step, fits := alphabeta.StepOf(&p.Rules, move.Reward)
	if !fits {
		return false, alphabeta.ErrLargeGain
	}
	b, err := p.prove(move.To, table.Unbounded(), step.Down(margin))
	return step.Up(b).Lo >= margin, err
}

// mayProveMargin reports whether the alpha-beta search could be quicker than what is at hand.
func (p *Plan) mayProveMargin(s Position) bool {
	_, isKnown := p.knownTotals(s)
	return !isKnown && p.Shortcut.Totals == nil && !p.isScored(s)
}

// MarginAtLeast reports whether the margin reaches a score.
func (p *Plan) MarginAtLeast(s Position, least points.Gain) (reaches bool, err error) {
	scale := p.Rules.Scale
	whole := math.Ceil(scale.Near(least))
	if math.IsNaN(whole) {
		return false, job.Invalid("the margin to reach is NaN")
	}
	byMargin := func() error {
		margin, err := p.Margin(s)
		if unbounded, isUnbounded := errors.AsType[loopy.Unbounded](err); isUnbounded {
			reaches = unbounded.IsAhead
			return nil
		}
		reaches = scale.Compare(margin, least) >= 0
		return err
	}
	if !p.mayProveMargin(s) || math.Abs(whole) > table.Infinity/4 {
		err = byMargin()
		return reaches, err
	}
	b, t := p.known(s), int32(whole)
	if b.Settle(t) {
		return b.Lo >= t, nil
	}
	pruned := func() (err error) {
		b, err = p.prove(s, b, t)
		reaches = b.Lo >= t
		return err
	}
	err = p.search(pruned, byMargin)
	return reaches, err
}

// GoodScoringMove returns a move that keeps the margin.
func (p *Plan) GoodScoringMove(s Position) (good game.Move, err error) {
	isFound := false
	if p.mayProveMargin(s) {
		good, isFound, err = p.firstKeeper(s)
	}
	// A lead is lost if play goes round for ever, which a proof that passes a cycle by does not rule out.
	if isFound && good.Gain == 0 && p.known(s).Lo > 0 && !p.isLookup() {
		var hasComeBack bool
		hasComeBack, err = p.hasComeBack(s)
		isFound, p.played.last = !hasComeBack, good.To
	}
	if isFound || err != nil {
		return good, err
	}
	err = p.eachBestMove(s, true, func(move game.Move) (bool, error) {
		good, isFound = move, true
		return false, nil
	})
	if !isFound && err == nil {
		err = p.Rules.GameOver(s)
	}
	return good, err
}

// firstKeeper finds the margin and a move that keeps it. One that the search has left comes
// first, since ruling another out can cost as much again. It finds none if that search gives up.
func (p *Plan) firstKeeper(s Position) (keeper game.Move, isFound bool, err error) {
	if _, err := p.lead(s); err != nil {
		return keeper, false, err
	}
	margin := p.known(s)
	if !margin.IsExact() {
		return keeper, false, nil
	}
	err = p.Rules.SearchMoves(p.Job.Meter, s, func(move game.Move) (bool, error) {
		step, fits := alphabeta.StepOf(&p.Rules, move.Reward)
		keeper, isFound = move, fits && step.Up(p.known(move.To)).Lo >= margin.Lo
		return !isFound, p.Job.Step()
	})
	if isFound || err != nil {
		return keeper, isFound, err
	}
	pruned := func() error {
		return p.marginKeepers(s, func(to Position, r game.Reward) bool {
			keeper, isFound = game.Move{To: to, Reward: r}, true
			return false
		})
	}
	err = p.prune(pruned, func() error { return nil })
	return keeper, isFound, err
}

// A RankedScoringMove is a move, and the margin for the player who makes it.
type RankedScoringMove struct {
	game.Move
	Margin points.Gain
}

// RankedScoringMoves returns each move once, the best first. Equal moves keep their order.
func (p *Plan) RankedScoringMoves(s Position) (ranked []RankedScoringMove, err error) {
	scale, scratch := p.Rules.Scale, p.Job.Scratch()
	defer scratch.Close()
	listed := p.newMoveSet(scratch)
	err = p.Rules.SearchMoves(p.Job.Meter, s, func(move game.Move) (bool, error) {
		if isNew, err := listed.add(move); !isNew {
			return true, err
		}
		margin, err := p.marginOf(move)
		return true, cmp.Or(err, p.Job.Step(), job.Append(scratch, &ranked, RankedScoringMove{move, margin}))
	})
	if err != nil {
		return nil, err
	}
	return ranked, job.Sort(scratch, slices.SortStableFunc, ranked, func(a, b RankedScoringMove) int { return scale.Compare(b.Margin, a.Margin) })
}

// marginOf returns that of a move, for the player who makes it.
func (p *Plan) marginOf(move game.Move) (points.Gain, error) {
	if err := p.Rules.CheckGain(move.To, move.Gain); err != nil {
		return 0, err
	}
	lead, err := p.lead(move.To)
	if err != nil {
		return 0, err
	}
	return p.Rules.Scale.Margin(p.Rules.Scale.After(lead, move.Gain, move.Again))
}

// A moveSet has moves that differ in their position or their reward.
type moveSet struct {
	positions *table.Memo
	meter     *job.Meter
	moves     map[numberedMove]bool
}

type numberedMove struct {
	to int
	game.Reward
}

func (p *Plan) newMoveSet(m *job.Meter) moveSet {
	return moveSet{table.NewMemo(m, p.Rules.Distinct()), m, map[numberedMove]bool{}}
}

func (set moveSet) add(move game.Move) (isNew bool, err error) {
	number, err := set.positions.Number(move.To, true)
	numbered := numberedMove{number, move.Reward}
	if err != nil || set.moves[numbered] {
		return false, err
	}
	set.moves[numbered] = true
	err = set.meter.Reserve(job.SizeOf[numberedMove](3)) // with a map's spare room
	return err == nil, err
}
