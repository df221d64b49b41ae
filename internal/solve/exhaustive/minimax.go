package exhaustive

import (
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/solve/depthfirst"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/internal/table/tablebase"
)

// A minimax search finds the totals of a game that is played for points. It never prunes, so each stored total is exact.
type minimax struct {
	*depthfirst.Descent[game.Reward, best]
	engine    *Engine
	job       *job.Job
	known     *table.Memo
	scale     points.Scale
	totals    totalsColumn
	listMoves func(game.Position)
	only      Candidates
	best      *best // of the position being expanded
}

var _ depthfirst.Search[best] = (*minimax)(nil)

// best has the best of a position's moves whose totals are small, and the best of the others.
type best struct {
	small small
	wide  wide
}

// Candidates shows yield some moves from a position, among which are all the best.
type Candidates func(s game.Position, yield game.Yield) error

// Totals returns what best play gains from a position. It takes all the moves if the candidates are nil.
func (e *Engine) Totals(s game.Position, only Candidates) (points.Totals, error) {
	return run(e, s, func(e *Engine, s game.Position) (points.Totals, error) { return e.findTotals(s, only) })
}

func (e *Engine) findTotals(s game.Position, only Candidates) (points.Totals, error) {
	if e.minimax == nil {
		m := &minimax{engine: e, job: e.job, known: e.known.Memo, scale: e.rules.Scale, totals: newTotalsColumn(e.meter, e.rules.Scale, e.known.Size)}
		m.Descent = depthfirst.New[game.Reward](e.setting("end such play by a rule"), m)
		m.listMoves, e.minimax = e.rules.Moves.Borrow(m.look), m
	}
	m := e.minimax
	n, err := e.locate(s)
	if err == nil && !m.totals.has(n.ID) {
		m.only = only
		err = m.Run(n)
	}
	t, _ := m.totals.at(n.ID)
	return t, err
}

// KnownTotals returns those of a stand-in, if the engine has found them.
func (e *Engine) KnownTotals(standIn game.Position) (t points.Totals, isKnown bool) {
	if e.minimax == nil {
		return t, false
	}
	return e.minimax.totals.at(e.numberOf(standIn))
}

func (m *minimax) record(id int) table.Record {
	if t, isKnown := m.totals.at(id); isKnown {
		return m.scale.Record(t)
	}
	return table.Record{}
}

// improve takes in a move, and reports false if the position that it leads to has no totals yet.
func (m *minimax) improve(b *best, id int, r game.Reward) (isKnown bool) {
	to := m.totals.small.At(id)
	if gain, isSmall := m.scale.Small(r.Gain, m.totals.most); isSmall && to.rank != 0 {
		if t := to.after(gain, r.Again); t.isBetter(b.small) {
			b.small = t
		}
		return true
	}
	if to.rank == 0 && !m.totals.wide.At(id).isKnown {
		return false
	}
	t, _ := m.totals.at(id)
	m.improveWide(b, m.scale.After(t, r.Gain, r.Again))
	return true
}

func (m *minimax) improveWide(b *best, t points.Totals) {
	if !b.wide.isKnown || m.scale.Worse(b.wide.totals, t) {
		b.wide = wide{t, true}
	}
}

func (m *minimax) Expand(n *depthfirst.Node, b *best) bool {
	if base := m.engine.base; base.Has(tablebase.Exact) {
		b.wide.totals, b.wide.isKnown = base.Totals(n.S)
		if b.wide.isKnown {
			return false
		}
	}
	m.best = b
	if m.only == nil {
		m.listMoves(n.S)
	} else {
		m.Fail(m.only(n.S, m.look))
	}
	return m.HasDeferred()
}

func (m *minimax) look(to game.Position, r game.Reward) bool {
	if !m.scale.IsFinite(r.Gain) {
		return !m.Fail(m.engine.rules.CheckGain(to, r.Gain))
	}
	if m.known.Canonical != nil {
		to = m.known.Canonical(to)
	}
	id, err := m.known.Number(to, true)
	if m.Fail(err) || !m.job.Quiet() && m.Fail(m.job.Tick()) {
		return false
	}
	return m.improve(m.best, id, r) || m.Require(to, id, r)
}

func (m *minimax) Resume(_ *depthfirst.Node, b *best) *depthfirst.Node {
	for moves := m.Deferred(); len(moves) > 0; moves = m.Advance() {
		if m.improve(b, moves[0].ID, moves[0].Tag) {
			continue
		}
		if len(moves) > 1 {
			depthfirst.MiddleFirst(moves)
			if m.improve(b, moves[0].ID, moves[0].Tag) {
				continue
			}
		}
		return &moves[0].Node
	}
	return nil
}

func (m *minimax) Finish(n *depthfirst.Node, b *best) {
	if !m.Fail(m.store(n, b)) {
		m.engine.countSolved()
	}
}

func (m *minimax) store(n *depthfirst.Node, b *best) (err error) {
	switch {
	case b.small.rank != 0 && !b.wide.isKnown:
		return m.totals.setSmall(n.ID, b.small)
	case b.small.rank != 0:
		m.improveWide(b, b.small.widen(m.scale))
	case !b.wide.isKnown:
		b.wide.totals, err = m.engine.rules.FinalTotals(n.S)
	}
	if err != nil {
		return err
	}
	return m.totals.set(n.ID, b.wide.totals)
}
