package exhaustive

import (
	"cmp"
	"math"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/depthfirst"
	"github.com/cgt/cgt/internal/table"
)

// undecided stands for the outcome of a position that depends on a cycle.
const undecided = job.Win + 1

// An outcomeSet holds the outcomes that a position can move to.
type outcomeSet uint8

func (s *outcomeSet) add(o job.Outcome)     { *s |= 1 << (o & 7) }
func (s outcomeSet) has(o job.Outcome) bool { return s&(1<<o) != 0 }

// best returns the outcome of the position.
func (s outcomeSet) best(stuck job.Outcome) job.Outcome {
	switch {
	case s.has(job.Loss):
		return job.Win
	case s.has(undecided):
		return undecided
	case s.has(job.Draw):
		return job.Draw
	case s.has(job.Win):
		return job.Loss
	}
	return stuck
}

// An outcomeSearch finds who wins. It leaves a position at its first winning move, and
// sets aside those that depend on a cycle for retrograde analysis.
type outcomeSearch struct {
	*depthfirst.Descent[struct{}, outcomeSet]
	engine    *Engine
	listMoves func(game.Position)
	options   *outcomeSet // of the position being expanded
	wins      table.Box   // moves that are known to be wins for the other player
}

var _ depthfirst.Search[outcomeSet] = (*outcomeSearch)(nil)

// An OutcomeRun is a search for the outcome of one position, which can pause.
type OutcomeRun struct {
	engine *Engine
	s      game.Position
	run    outcomeRun
}

// StartOutcome returns a run that must be closed before the engine is asked anything else.
func (e *Engine) StartOutcome(s game.Position) OutcomeRun { return OutcomeRun{engine: e, s: s} }

// Continue returns the outcome, or Unknown once the run has tried so many positions in all.
func (r *OutcomeRun) Continue(positions int) (job.Outcome, error) {
	return run(r.engine, r.s, func(e *Engine, s game.Position) (job.Outcome, error) {
		if !r.run.isOpen {
			root, err := e.locate(s)
			if err != nil {
				return job.Unknown, err
			}
			r.run = e.runFor(root)
		}
		o, err := r.run.goOn(positions)
		if err != nil {
			r.Close()
		}
		return o, err
	})
}

// Close ends the run.
func (r *OutcomeRun) Close() { r.run.close() }

type outcomeRun struct {
	search *outcomeSearch
	root   depthfirst.Node
	isOpen bool
}

func (e *Engine) runFor(root depthfirst.Node) outcomeRun {
	if e.outcomes == nil {
		o := &outcomeSearch{engine: e}
		o.Descent, o.listMoves = depthfirst.New[struct{}](e.setting(""), o), e.rules.Moves.Borrow(o.look)
		e.outcomes = o
	}
	return outcomeRun{search: e.outcomes, root: root}
}

func (r *outcomeRun) goOn(positions int) (job.Outcome, error) {
	o, e := r.search, r.search.engine
	if !r.isOpen {
		if known := e.known.Outcome(r.root.ID); known != job.Unknown {
			return known, nil
		}
		if err := cmp.Or(e.checkDepth(r.root.S), e.known.Outcomes.Room(r.root.ID)); err != nil {
			return job.Unknown, err
		}
		r.isOpen = true
		o.Start(r.root)
	}
	if !o.Continue(positions) {
		return job.Unknown, nil
	}
	err := o.Err()
	if err == nil {
		o.Stop()
		err = e.settleCycles(&o.Aside, o.verdict, o.settle)
	}
	if err != nil {
		return job.Unknown, err
	}
	return e.known.Outcomes.At(r.root.ID), nil
}

func (r *outcomeRun) close() {
	if r.isOpen {
		r.isOpen = false
		r.search.Stop()
		r.search.CloseAside(r.search.engine.known.Outcome(r.root.ID) != job.Unknown)
	}
}

// outcomeOf is a run that does not pause.
func (e *Engine) outcomeOf(n *depthfirst.Node) (job.Outcome, error) {
	if o := e.known.Outcome(n.ID); o != job.Unknown {
		return o, nil
	}
	r := e.runFor(*n)
	defer r.close()
	return r.goOn(math.MaxInt)
}

func (o *outcomeSearch) verdict(id int) verdict {
	return verdict{outcome: o.engine.known.Outcomes.At(id)}
}

func (o *outcomeSearch) settle(id int, v verdict) error { return o.store(id, v.outcome) }

func (o *outcomeSearch) store(id int, result job.Outcome) error {
	outcomes := &o.engine.known.Outcomes
	if err := outcomes.Room(id); err != nil {
		return err
	}
	if !o.engine.known.IsSolved(id) {
		o.engine.countSolved()
	}
	*outcomes.Ref(id) = result
	return nil
}

// soFar returns the outcome of a position, undecided if it is open, or else Unknown.
func (o *outcomeSearch) soFar(id int) job.Outcome {
	result := o.engine.known.Outcomes.At(id)
	if result == job.Unknown && o.IsOpen(id) {
		return undecided
	}
	return result
}

func (o *outcomeSearch) Expand(n *depthfirst.Node, options *outcomeSet) bool {
	result, err := o.engine.rules.Verdict(n.S)
	if o.Fail(err) {
		return false
	}
	if result == job.Unknown && o.engine.base.HasBounds() {
		result = o.engine.base.Bounds(n.S).Outcome()
	}
	if result != job.Unknown {
		options.add(result.Opposite())
		return false
	}
	o.options = options
	o.listMoves(n.S)
	if options.has(job.Loss) {
		o.Settle()
	}
	return o.HasDeferred()
}

// look gives a move no number yet, as most are never searched.
func (o *outcomeSearch) look(move game.Position, _ game.Reward) bool {
	e := o.engine
	if o.wins.IsOpen() && o.wins.Has(move) && e.job.Quiet() {
		o.options.add(job.Win)
		return o.LookOn()
	}
	s := move
	if e.known.Canonical != nil {
		s = e.known.Canonical(move)
	}
	id, err := e.known.Number(s, false)
	if o.Fail(err) || !e.job.Quiet() && o.Fail(e.job.Tick()) {
		return false
	}
	result := e.known.Outcomes.At(id)
	if result == job.Unknown {
		result = o.soFar(id)
	}
	if result == job.Unknown {
		return !o.Fail(e.rules.RefuseMove(move)) && o.Defer(s, id, struct{}{}) && o.LookOn()
	}
	if result == job.Win && o.wins.IsOpen() {
		o.wins.Add(move)
	}
	o.options.add(result)
	return result != job.Loss && o.LookOn()
}

func (o *outcomeSearch) Resume(_ *depthfirst.Node, options *outcomeSet) *depthfirst.Node {
	for moves := o.Deferred(); len(moves) > 0; moves = o.Advance() {
		next := &moves[0].Node
		if next.ID < 0 {
			var err error
			next.ID, err = o.engine.known.Number(next.S, true)
			if o.Fail(err) {
				return nil
			}
		}
		result := o.soFar(next.ID)
		if result == job.Unknown {
			return next
		}
		options.add(result)
		if result == job.Loss {
			o.Settle()
			return nil
		}
	}
	return nil
}

func (o *outcomeSearch) Finish(n *depthfirst.Node, options *outcomeSet) {
	if result := options.best(o.engine.rules.Stuck); result == undecided {
		o.engine.HasCycles = true
		o.SetAside()
	} else {
		o.Fail(o.store(n.ID, result))
	}
	if o.engine.known.Index == nil {
		o.wins.Fit(o.engine.meter, o.engine.rules.Positions, n.S)
	}
}
