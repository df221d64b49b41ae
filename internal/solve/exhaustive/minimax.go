package exhaustive

import (
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/solve/depthfirst"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/internal/table/tablebase"
)

// A minimax search finds the totals of a game that is played for points. It never prunes, so each stored total is exact.
type minimax struct {
	*depthfirst.Descent[game.Reward, entry]
	engine    *Engine
	scale     points.Scale
	totals    table.Column[entry]
	listMoves func(game.Position)
	only      Candidates
	best      *entry // among the moves of the position being expanded
}

var _ depthfirst.Search[entry] = (*minimax)(nil)

type entry struct {
	totals  points.Totals
	isKnown bool
}

// Candidates shows yield some moves from a position, among which are all the best.
type Candidates func(s game.Position, yield game.Yield) error

// Totals returns what best play gains from a position. It takes all the moves if the candidates are nil.
func (e *Engine) Totals(s game.Position, only Candidates) (points.Totals, error) {
	return run(e, s, func(e *Engine, s game.Position) (points.Totals, error) { return e.findTotals(s, only) })
}

func (e *Engine) findTotals(s game.Position, only Candidates) (points.Totals, error) {
	if e.minimax == nil {
		m := &minimax{engine: e, scale: e.rules.Scale, totals: table.NewColumn[entry](e.meter, e.known.Size)}
		m.Descent = depthfirst.New[game.Reward](e.setting("a scoring game must come to an end"), m)
		m.listMoves, e.minimax = e.rules.Moves.Borrow(m.look), m
	}
	m := e.minimax
	n, err := e.locate(s)
	if err == nil {
		err = m.totals.Room(n.ID)
	}
	if err == nil && !m.totals.At(n.ID).isKnown {
		m.only = only
		err = m.Run(n)
	}
	return m.totals.At(n.ID).totals, err
}

// KnownTotals returns those of a stand-in, if the engine has found them.
func (e *Engine) KnownTotals(standIn game.Position) (t points.Totals, isKnown bool) {
	if e.minimax == nil {
		return t, false
	}
	found := e.minimax.totals.At(e.numberOf(standIn))
	return found.totals, found.isKnown
}

func (m *minimax) record(id int) table.Record {
	if found := m.totals.At(id); found.isKnown {
		return m.scale.Record(found.totals)
	}
	return table.Record{}
}

// improve takes in a move to a position with the given totals.
func (m *minimax) improve(best *entry, to points.Totals, r game.Reward) {
	if t := m.scale.After(to, r.Gain, r.Again); !best.isKnown || m.scale.Worse(best.totals, t) {
		*best = entry{t, true}
	}
}

func (m *minimax) Expand(n *depthfirst.Node, best *entry) bool {
	if base := m.engine.base; base.Has(tablebase.Exact) {
		best.totals, best.isKnown = base.Totals(n.S)
		if best.isKnown {
			return false
		}
	}
	m.best = best
	if m.only == nil {
		m.listMoves(n.S)
	} else {
		m.Fail(m.only(n.S, m.look))
	}
	return m.HasDeferred()
}

func (m *minimax) look(to game.Position, r game.Reward) bool {
	e := m.engine
	if !m.scale.IsFinite(r.Gain) {
		return !m.Fail(e.rules.CheckGain(to, r.Gain))
	}
	s, id, err := e.known.Locate(to, true)
	if m.Fail(err) || m.Fail(e.job.Tick()) {
		return false
	}
	if found := m.totals.At(id); found.isKnown {
		m.improve(m.best, found.totals, r)
		return true
	}
	return m.Require(s, id, r)
}

func (m *minimax) Resume(_ *depthfirst.Node, best *entry) *depthfirst.Node {
	for moves := m.Deferred(); len(moves) > 0; moves = m.Advance() {
		if !m.totals.At(moves[0].ID).isKnown {
			depthfirst.MiddleFirst(moves)
		}
		to := m.totals.At(moves[0].ID)
		if !to.isKnown {
			return &moves[0].Node
		}
		m.improve(best, to.totals, moves[0].Tag)
	}
	return nil
}

func (m *minimax) Finish(n *depthfirst.Node, best *entry) {
	if !best.isKnown {
		var err error
		best.totals, err = m.engine.rules.FinalTotals(n.S)
		if m.Fail(err) {
			return
		}
	}
	if !m.Fail(m.totals.Set(n.ID, entry{best.totals, true})) {
		m.engine.countSolved()
	}
}
