package solve

import (
	"context"
	"io"
	"iter"
	"sync/atomic"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/heap/misere"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
)

// A Solver is the public solvers, on packed positions. It is an interface because Go compiles anew, in each
// user's build, all the generic code that the types in a generic method lead to.
type Solver interface {
	Outcome(ctx context.Context, s Position) (job.Outcome, error)
	Grundy(ctx context.Context, s Position) (job.Nimber, error)
	Smith(ctx context.Context, s Position) (Smith, error)
	Genus(ctx context.Context, s Position) (misere.Genus, error)
	Remoteness(ctx context.Context, s Position) (int, error)
	WinsWithin(ctx context.Context, s Position, moves int) (bool, error)
	BestMove(ctx context.Context, s Position) (Position, error)
	GoodMove(ctx context.Context, s Position) (Position, error)
	WinningMoves(ctx context.Context, s Position, n int, out game.Output) error
	RankedMoves(ctx context.Context, s Position) ([]RankedMove, error)
	RankedWithin(ctx context.Context, s Position, moves int) ([]RankedMove, error)
	Line(ctx context.Context, s Position, out game.Output) error

	Margin(ctx context.Context, s Position) (points.Gain, error)
	MarginAtLeast(ctx context.Context, s Position, least points.Gain) (bool, error)
	Totals(ctx context.Context, s Position) (points.Scores, error)
	GoodScoringMove(ctx context.Context, s Position) (game.Move, error)
	RankedScoringMoves(ctx context.Context, s Position) ([]RankedScoringMove, error)
	BestScoringMoves(ctx context.Context, s Position, out game.Output) error
	ScoringLine(ctx context.Context, s Position, out game.Output) error

	ChooseMove(ctx context.Context, s Position) (Choice, error)
	IsMove(ctx context.Context, from, to Position) (bool, error)
	// Find returns the number of the first of the moves from a position that equals another. It takes no turn.
	Find(from, to Position, moves iter.Seq2[int, Position]) (int, error)
	// These two show yield each position until it reports false. The body of yield may query the solver.
	Positions(ctx context.Context, start Position, yield func(Position) bool) error
	LosingPositions(ctx context.Context, start Position, yield func(Position) bool) error
	Graph(ctx context.Context, start Position) (Graph, error)
	Check(ctx context.Context, starts []Position) error

	SolveAll(ctx context.Context) error
	Save(ctx context.Context, w io.Writer) error
	Load(ctx context.Context, r io.Reader) error
	Stats() (positions, bytes int64)
	LastMethod() (method, reason string)
}

type solver struct {
	runner job.Runner[*Plan]
	// identity and fault are those of each plan, for questions that take no turn.
	identity   game.Identity
	fault      error
	newPlan    func(*job.Job) *Plan
	checkpoint string
	// runsOnlyMoves says that a lookup which needs no moves runs none of the user's code, and so need not take turns.
	runsOnlyMoves bool

	// formula is a plan that nothing changes, if the shortcut is one. Its questions need not take turns.
	formula *Plan

	method atomic.Uint32
	gaveUp atomic.Pointer[job.GaveUp]
}

// New returns a solver whose plans come from a function. If fault is not nil, each query returns it.
//
//go:noinline
func New(m *job.Meter, fault error, checkpoint string, newPlan func(*job.Job) *Plan) Solver {
	s := &solver{newPlan: newPlan, checkpoint: checkpoint}
	s.runner.Start(m, fault, newPlan)
	p := s.runner.State
	r := p.listed
	s.identity, s.fault = r.Identity, p.Fault
	s.runsOnlyMoves = p.game.Name == nil && r.Key == nil && r.Result == nil && r.Canonical == nil && r.Index == nil && r.Split == nil && !r.HasBounds()
	if p.Shortcut.IsFormula && fault == nil && checkpoint == "" {
		s.formula = newPlan(&job.Job{Meter: m.Apart()})
	}
	return s
}

// Zero returns a solver that refuses each query.
//
//go:noinline
func Zero() Solver { return &solver{fault: job.ErrZeroSolver} }

func (s *solver) Stats() (positions, bytes int64) { return s.runner.Stats() }

func (s *solver) LastMethod() (method, reason string) {
	if gaveUp := s.gaveUp.Load(); gaveUp != nil {
		reason = gaveUp.Reason
	}
	return Method(s.method.Load()).String(), reason
}

// publish writes only what has changed, so that lookups on many cores share no line of the cache.
func (s *solver) publish(method Method, gaveUp *job.GaveUp) {
	if s.method.Load() != uint32(method) {
		s.method.Store(uint32(method))
	}
	if s.gaveUp.Load() != gaveUp {
		s.gaveUp.Store(gaveUp)
	}
}

var errIdleCheckpoint = job.Invalid("a solver's checkpoint is for SolveAll, so this query would keep nothing in it").
	Advise("call SolveAll first, or leave out WithCheckpoint and use Save")

// query answers a question about a position: from the kept results if they are enough, and otherwise in its turn.
func query[A any](ctx context.Context, s *solver, at Position, ask func(*Plan, Position) (A, error)) (A, error) {
	if s.runner.Keeps() {
		if a, err := lookUp(ctx, s, at, true, ask); !job.IsCold(err) {
			return a, err
		}
	}
	return inTurn(ctx, s, at, ask)
}

// valueQuery is query for a question that needs no moves.
func valueQuery[A any](ctx context.Context, s *solver, at Position, ask func(*Plan, Position) (A, error)) (A, error) {
	if s.runner.Keeps() {
		if a, err := lookUp(ctx, s, at, !s.runsOnlyMoves, ask); !job.IsCold(err) {
			return a, err
		}
	}
	return inTurn(ctx, s, at, ask)
}

func byFormula[A any](ctx context.Context, s *solver, at Position, formula func(Position) (A, error)) (none A, err error) {
	if err := ctx.Err(); err != nil {
		return none, err
	}
	if err := s.formula.Validate(at); err != nil {
		return none, err
	}
	s.publish(ByRuleSet, nil)
	return formula(at)
}

func lookUp[A any](ctx context.Context, s *solver, at Position, runsGame bool, ask func(*Plan, Position) (A, error)) (A, error) {
	return job.LookUp(ctx, &s.runner, runsGame, func(p *Plan) (none A, err error) {
		if err := p.Validate(at); err != nil {
			return none, err
		}
		s.publish(ByLookup, nil)
		return ask(p, at)
	})
}

func inTurn[A any](ctx context.Context, s *solver, at Position, ask func(*Plan, Position) (A, error)) (answer A, err error) {
	err = s.runner.Run(ctx, func() (err error) {
		p := s.runner.State
		if err := s.admit(at); err != nil {
			return err
		}
		p.start()
		if p.isSpotChecked() {
			answer, err = checked(p, at, ask)
		} else {
			answer, err = ask(p, at)
		}
		s.publish(p.method, p.gaveUp)
		if err != nil {
			return p.advise(err)
		}
		return nil
	})
	if err != nil {
		return *new(A), err
	}
	return answer, nil
}

// admit refuses a query that has its turn, if that may not search.
func (s *solver) admit(at Position) error {
	p := s.runner.State
	err := p.Validate(at)
	if err == nil && s.checkpoint != "" && !p.base.IsWhole() {
		return errIdleCheckpoint
	}
	return err
}

// listQuery is query for a question whose answer goes to an output.
func listQuery(ctx context.Context, s *solver, at Position, ask func(*Plan, Position) error) error {
	_, err := query(ctx, s, at, func(p *Plan, at Position) (struct{}, error) { return struct{}{}, ask(p, at) })
	return err
}

// ruleQuery is query for a question about the moves alone, which no result answers.
func ruleQuery[A any](ctx context.Context, s *solver, at Position, ask func(*Plan, Position) (A, error)) (A, error) {
	return job.Ask(ctx, &s.runner, func(p *Plan) (none A, err error) {
		if err := p.Validate(at); err != nil {
			return none, err
		}
		return checked(p, at, ask)
	})
}

func (s *solver) Outcome(ctx context.Context, at Position) (job.Outcome, error) {
	if s.formula != nil {
		return byFormula(ctx, s, at, s.formula.Shortcut.Outcome)
	}
	return valueQuery(ctx, s, at, (*Plan).Outcome)
}

func (s *solver) Grundy(ctx context.Context, at Position) (job.Nimber, error) {
	return valueQuery(ctx, s, at, (*Plan).Grundy)
}

func (s *solver) Smith(ctx context.Context, at Position) (Smith, error) {
	return query(ctx, s, at, (*Plan).Smith)
}

func (s *solver) Genus(ctx context.Context, at Position) (misere.Genus, error) {
	return query(ctx, s, at, (*Plan).Genus)
}

func (s *solver) Remoteness(ctx context.Context, at Position) (int, error) {
	if s.formula != nil {
		return byFormula(ctx, s, at, s.formula.Shortcut.Remoteness)
	}
	return valueQuery(ctx, s, at, (*Plan).Remoteness)
}

func (s *solver) WinsWithin(ctx context.Context, at Position, moves int) (bool, error) {
	return valueQuery(ctx, s, at, func(p *Plan, at Position) (bool, error) { return p.WinsWithin(at, moves) })
}

func (s *solver) BestMove(ctx context.Context, at Position) (Position, error) {
	if s.formula != nil {
		return byFormula(ctx, s, at, s.formula.Shortcut.BestMove)
	}
	return query(ctx, s, at, (*Plan).BestMove)
}

func (s *solver) GoodMove(ctx context.Context, at Position) (Position, error) {
	return query(ctx, s, at, (*Plan).GoodMove)
}

func (s *solver) WinningMoves(ctx context.Context, at Position, n int, out game.Output) error {
	return listQuery(ctx, s, at, func(p *Plan, at Position) error { return p.WinningMoves(at, n, out) })
}

func (s *solver) RankedMoves(ctx context.Context, at Position) ([]RankedMove, error) {
	return query(ctx, s, at, (*Plan).RankedMoves)
}

func (s *solver) RankedWithin(ctx context.Context, at Position, moves int) ([]RankedMove, error) {
	return query(ctx, s, at, func(p *Plan, at Position) ([]RankedMove, error) { return p.RankedWithin(at, moves) })
}

func (s *solver) Line(ctx context.Context, at Position, out game.Output) error {
	return listQuery(ctx, s, at, func(p *Plan, at Position) error { return p.Line(at, out) })
}

func (s *solver) Margin(ctx context.Context, at Position) (points.Gain, error) {
	return valueQuery(ctx, s, at, (*Plan).Margin)
}

func (s *solver) MarginAtLeast(ctx context.Context, at Position, least points.Gain) (bool, error) {
	return valueQuery(ctx, s, at, func(p *Plan, at Position) (bool, error) { return p.MarginAtLeast(at, least) })
}

func (s *solver) GoodScoringMove(ctx context.Context, at Position) (game.Move, error) {
	return query(ctx, s, at, (*Plan).GoodScoringMove)
}

func (s *solver) RankedScoringMoves(ctx context.Context, at Position) ([]RankedScoringMove, error) {
	return query(ctx, s, at, (*Plan).RankedScoringMoves)
}

func (s *solver) Totals(ctx context.Context, at Position) (points.Scores, error) {
	return valueQuery(ctx, s, at, func(p *Plan, at Position) (points.Scores, error) {
		t, err := p.Totals(at)
		if err != nil {
			return points.Scores{}, err
		}
		return p.Rules.Scale.Narrow(t)
	})
}

func (s *solver) BestScoringMoves(ctx context.Context, at Position, out game.Output) error {
	return listQuery(ctx, s, at, func(p *Plan, at Position) error { return p.BestScoringMoves(at, out) })
}

func (s *solver) ScoringLine(ctx context.Context, at Position, out game.Output) error {
	return listQuery(ctx, s, at, func(p *Plan, at Position) error { return p.ScoringLine(at, out) })
}

func (s *solver) IsMove(ctx context.Context, from, to Position) (bool, error) {
	return ruleQuery(ctx, s, from, func(p *Plan, from Position) (bool, error) { return p.IsMove(from, to) })
}

func (s *solver) Graph(ctx context.Context, start Position) (Graph, error) {
	return query(ctx, s, start, (*Plan).Graph)
}

func (s *solver) Check(ctx context.Context, starts []Position) error {
	return s.runner.Run(ctx, func() error { return s.runner.State.Check(starts) })
}
