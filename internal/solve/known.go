package solve

import (
	"cmp"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/internal/table/tablebase"
)

// known returns the bounds on a position that take no search: on its outcome and remoteness, or else on its margin.
func (p *Plan) known(s Position) table.Bounds {
	b, standIn := table.Unbounded(), s
	if p.base.HasBounds() {
		standIn = p.Rules.StoredAs(s)
		b = p.base.Bounds(standIn)
		if b.IsExact() {
			return b
		}
	}
	// The alpha-beta search stores no position at which the referee has ended the game.
	if o, _ := p.Rules.Verdict(s); o != job.Unknown {
		return table.Exactly(table.Worth(o))
	}
	if hint := table.Hint(&p.Rules, s); !hint.IsCrossed() { // or else a search reports it
		b = b.Meet(hint)
	}
	if p.exhaustive == nil && p.alphabeta == nil {
		return b
	}
	if !p.base.HasBounds() {
		standIn = p.Rules.StoredAs(s)
	}
	if p.exhaustive != nil {
		b = b.Meet(p.exhaustive.Known(standIn))
	}
	if p.alphabeta != nil && !b.IsExact() {
		b = b.Meet(p.alphabeta.Known(standIn))
	}
	return b
}

// knownRange is the same for the Grundy value of a part.
func (p *Plan) knownRange(part Position) (r table.Range) {
	standIn := p.Rules.StoredAs(part)
	if p.base.Has(tablebase.Ranges) {
		r = p.base.Range(standIn)
	}
	if p.grundy != nil {
		r = r.Meet(p.grundy.Known(standIn))
	}
	return r
}

// knownTotals is the same for the totals.
func (p *Plan) knownTotals(s Position) (t points.Totals, isKnown bool) {
	t, isKnown = p.keptTotals(s)
	if !isKnown && p.exhaustive != nil {
		t, isKnown = p.exhaustive.KnownTotals(p.Rules.StoredAs(s))
	}
	return t, isKnown
}

func (p *Plan) keptTotals(s Position) (t points.Totals, isKept bool) {
	if !p.base.Has(tablebase.Exact) {
		return t, false
	}
	return p.base.Totals(p.Rules.StoredAs(s))
}

// A chooser is the state of [Plan.knownMove]. It is bound once, as a lookup must not allocate.
type chooser struct {
	listMoves         func(Position)
	least             int32
	choice            Position
	canMove, isChosen bool
	err               error
}

// knownMove returns the first move that is known to be worth at least so much, if there is one.
func (p *Plan) knownMove(s Position, least int32) (to Position, isFound bool, err error) {
	c := &p.chooser
	if c.listMoves == nil {
		c.listMoves = p.Rules.Moves.Borrow(p.consider)
	}
	c.least, c.canMove, c.isChosen = least, false, false
	var result job.Outcome
	result, c.err = p.Rules.Verdict(s)
	if result == job.Unknown && c.err == nil {
		c.listMoves(s)
	}
	if !c.canMove && c.err == nil {
		c.err = p.Rules.GameOver(s)
	}
	to, c.choice = c.choice, Position{}
	return to, c.isChosen, c.err
}

func (p *Plan) consider(to Position, _ game.Reward) bool {
	c := &p.chooser
	if c.isChosen || c.err != nil {
		return false
	}
	c.canMove = true
	c.err = cmp.Or(p.Rules.RefuseMove(to), p.Job.Tick())
	if c.err == nil && p.known(to).Before().Lo >= c.least {
		c.choice, c.isChosen = p.Rules.Positions.Keep(to), true
	}
	return !c.isChosen && c.err == nil
}
