package solve

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/check"
)

func (p *Plan) rulesToCheck() check.Rules {
	r := p.listed
	rules := check.Rules{
		Identity: r.Identity, Moves: r.Unguarded, Split: r.Split, Unmoves: r.Unmoves,
		Result: r.Result, Final: r.Final, CheckMove: r.CheckMove, Roots: p.base.Roots(),
	}
	if r.HasBounds() {
		rules.Bounded = r
	}
	if r.IsScoring() {
		rules.Result = p.game.Rules.Result
		rules.IgnoresResult = rules.Result != nil
	}
	return rules
}

// Check is the strict check of the rules, and for a sum of those of its parts.
func (p *Plan) Check(starts []Position) error {
	if len(starts) == 0 {
		return job.Invalid("Check needs at least one position to start from")
	}
	for _, s := range starts {
		if err := p.Validate(s); err != nil {
			return err
		}
	}
	return p.checkStrictly(starts)
}

func (p *Plan) checkStrictly(starts []Position) error {
	for _, part := range p.Summands {
		if err := part.Plan.checkStrictly(part.partsOf(starts)); err != nil {
			return err
		}
	}
	if len(p.Summands) > 0 && p.Rules.Key == nil {
		return nil
	}
	if err := p.game.Methods.Misnamed(); err != nil {
		return err
	}
	r := p.rulesToCheck()
	if r.Result == nil && !p.Rules.IsScoring() {
		r.Split = p.game.Rules.Split // which misère play does not use
	}
	return check.Strictly(p.Job.Meter, r, starts)
}

func (p *Plan) isSpotChecked() bool { return p.spot != nil || p.Summands != nil }

func (p *Plan) isSpotCheckDue(when check.Moment) bool {
	for _, part := range p.Summands {
		if part.Plan.isSpotCheckDue(when) {
			return true
		}
	}
	return p.spot.IsDue(when)
}

// SpotCheck makes the checks that are due, from the positions of a query.
func (p *Plan) SpotCheck(when check.Moment, starts ...Position) error {
	for _, part := range p.Summands {
		if err := part.Plan.SpotCheck(when, part.partsOf(starts)...); err != nil {
			return err
		}
	}
	return p.spot.Check(when, starts)
}

// checked answers a question about s between the spot checks that are due.
func checked[A any](p *Plan, s Position, ask func(*Plan, Position) (A, error)) (a A, err error) {
	if p.isSpotCheckDue(check.Before) {
		err = p.SpotCheck(check.Before, s)
	}
	if err == nil {
		a, err = ask(p, s)
	}
	if err == nil && p.isSpotCheckDue(check.After) {
		err = p.SpotCheck(check.After, s)
	}
	return a, err
}
