package exhaustive

import (
	"math"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/depthfirst"
)

// A remotenessSearch counts the moves left under best play. It follows only the moves
// that can matter: the winning ones from a win, and all from a loss.
type remotenessSearch struct {
	*depthfirst.Descent[struct{}, bestOption]
	engine    *Engine
	listMoves func(game.Position)
	best      *bestOption // of the position being expanded
}

var _ depthfirst.Search[bestOption] = (*remotenessSearch)(nil)

// A bestOption sums up the moves from a position so far.
type bestOption struct {
	wins       bool
	onCycle    bool  // a move that matters is open
	remoteness int32 // of the position, by its best move; 0 before the first
}

func (b *bestOption) add(remoteness int32) {
	switch {
	case b.remoteness == 0:
		b.remoteness = remoteness
	case b.wins:
		b.remoteness = min(b.remoteness, remoteness)
	default:
		b.remoteness = max(b.remoteness, remoteness)
	}
}

func (b *bestOption) winsAtOnce() bool { return b.wins && b.remoteness == 1 }

// Remoteness returns the number of moves left, or -1 for a draw.
func (e *Engine) Remoteness(s game.Position) (int, error) { return run(e, s, (*Engine).findRemoteness) }

func (e *Engine) findRemoteness(s game.Position) (int, error) {
	n, err := e.locate(s)
	if err != nil {
		return 0, err
	}
	if moves, isKept := e.keptRemoteness(n.S); isKept {
		return int(moves), nil
	}
	if o, err := e.outcomeOf(&n); err != nil || o == job.Draw {
		return -1, err
	}
	if e.known.Remoteness.At(n.ID) == 0 {
		if e.remoteness == nil {
			e.remoteness = newRemotenessSearch(e)
		}
		if err := e.remoteness.solve(&n); err != nil {
			return 0, err
		}
	}
	return int(e.known.Remoteness.At(n.ID) - 1), nil
}

// keptRemoteness returns that of a win or a loss, if the tablebase has it.
func (e *Engine) keptRemoteness(standIn game.Position) (moves int32, isKept bool) {
	if !e.base.HasBounds() {
		return 0, false
	}
	b := e.base.Bounds(standIn)
	if length, isKnown := b.Length(); isKnown && b.IsExact() {
		return int32(length), true
	}
	long, isKnown := e.base.Verdict(standIn).Remoteness()
	return int32(long), isKnown && long < math.MaxInt32/2
}

func newRemotenessSearch(e *Engine) *remotenessSearch {
	r := &remotenessSearch{engine: e}
	r.Descent = depthfirst.New[struct{}](e.setting(""), r)
	r.listMoves = e.rules.Moves.Borrow(r.look)
	return r
}

func (r *remotenessSearch) solve(n *depthfirst.Node) (err error) {
	defer func() { r.CloseAside(err == nil) }()
	column := &r.engine.known.Remoteness
	if err := column.Room(n.ID); err != nil {
		return err
	}
	if err := r.Run(*n); err != nil {
		return err
	}
	return r.engine.settleCycles(&r.Aside, r.verdict, func(id int, v verdict) error { return column.Set(id, v.remoteness+1) })
}

// verdict calls a move that was not followed a draw, which keeps it from mattering.
func (r *remotenessSearch) verdict(id int) verdict {
	entry := r.engine.known.Remoteness.At(id)
	if entry == 0 {
		return verdict{outcome: job.Draw}
	}
	return verdict{r.engine.known.Outcome(id), entry - 1}
}

func (r *remotenessSearch) Expand(n *depthfirst.Node, best *bestOption) bool {
	// Retrograde analysis needs the outcome of each position that is measured.
	o, err := r.engine.outcomeOf(n)
	if r.Fail(err) {
		return false
	}
	if result, err := r.engine.rules.Verdict(n.S); r.Fail(err) || result != job.Unknown {
		return false
	}
	if moves, isKept := r.engine.keptRemoteness(n.S); isKept {
		best.remoteness = moves
		return false
	}
	best.wins, r.best = o == job.Win, best
	r.listMoves(n.S)
	return r.HasDeferred()
}

// fold takes in a move, and reports false if that needs a search first.
func (r *remotenessSearch) fold(id int, best *bestOption) bool {
	if best.wins {
		if o := r.engine.known.Outcome(id); o != job.Loss {
			return o != job.Unknown
		}
	}
	switch entry := r.engine.known.Remoteness.At(id); {
	case entry != 0:
		best.add(entry)
	case r.IsOpen(id):
		best.onCycle = true
	default:
		return false
	}
	return true
}

func (r *remotenessSearch) look(move game.Position, _ game.Reward) bool {
	e := r.engine
	s, id, err := e.known.Locate(move, true)
	if r.Fail(err) || r.Fail(e.job.Tick()) {
		return false
	}
	if !r.fold(id, r.best) && (r.Fail(e.rules.RefuseMove(move)) || !r.Defer(s, id, struct{}{})) {
		return false
	}
	return !r.best.winsAtOnce() && r.LookOn()
}

func (r *remotenessSearch) Resume(_ *depthfirst.Node, best *bestOption) *depthfirst.Node {
	for moves := r.Deferred(); len(moves) > 0 && !best.winsAtOnce(); moves = r.Advance() {
		next := &moves[0].Node
		if best.wins {
			if _, err := r.engine.outcomeOf(next); r.Fail(err) {
				return nil
			}
		}
		if !r.fold(next.ID, best) {
			return next
		}
	}
	if best.winsAtOnce() {
		r.Settle()
	}
	return nil
}

func (r *remotenessSearch) Finish(n *depthfirst.Node, best *bestOption) {
	if best.onCycle && !best.winsAtOnce() {
		r.SetAside()
	} else {
		r.Fail(r.engine.known.Remoteness.Set(n.ID, best.remoteness+1))
	}
}
