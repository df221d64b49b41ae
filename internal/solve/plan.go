// Package solve is the planner: the one place that chooses a method for a query, and that goes on to another
// when one gives up. The searches are the packages below it, and know nothing of each other.
//
// For each question a [Plan] tries, in this order:
//
//  1. its [Shortcut], if the game is built in, is a sum, or splits;
//  2. what is known already, from the tablebase, the referee or an earlier search;
//  3. a search that prunes;
//  4. an exhaustive search.
//
// route.go has that order. The files for each kind of query say only what to ask of each method.
package solve

import (
	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/alphabeta"
	"github.com/cgt/cgt/internal/solve/check"
	"github.com/cgt/cgt/internal/solve/exhaustive"
	"github.com/cgt/cgt/internal/solve/grundy"
	"github.com/cgt/cgt/internal/solve/loopy"
	"github.com/cgt/cgt/internal/solve/retrograde"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/internal/table/tablebase"
)

// A Position is packed by the rules of its game.
type Position = game.Position

// A Game is a user's game, or a built-in one, as the public package has read it.
type Game struct {
	Rules   *game.Rules
	Methods check.Methods
	Fault   error // which each query returns
	// Name tells a built-in game from any other. It is nil for a user's.
	Name func() Name
}

// A Name tells a built-in game from others in a file, so its text is stored.
type Name struct {
	Text         string
	RunsUserCode bool
}

// A Plan is how a solver answers for one game, and all that it has worked out. A rule set
// may add to its exported fields before the first query.
type Plan struct {
	Job      *job.Job
	Rules    game.Rules
	Fault    error
	Shortcut Shortcut
	// CheckPosition, if not nil, validates the position of a query.
	CheckPosition func(Position) error
	// Summands are the games within a sum, which are checked in place of the whole.
	Summands []Summand
	// SplitHeaps yields each heap by itself, in a game whose moves split heaps. Only Smith's values use it.
	SplitHeaps game.Lister
	// Sections keep the results of the shortcut.
	Sections file.Keepers
	// Prunes is false for games on heaps, whose play is long and whose positions crowd together.
	Prunes bool
	// WholeHeaps counts the heaps that a table has solved at once. Each of its results may rest on them all.
	WholeHeaps int

	game Game
	// listed are the rules for the tablebase and the checks. They are Rules, unless those lack an index that only endgames have.
	listed *game.Rules
	spot   *check.Spot // nil if none of the user's code is run on whole positions
	base   *tablebase.Tablebase
	kept   file.Collection

	// The searches are made when first used.
	alphabeta  *alphabeta.Search
	grundy     *grundy.Search
	exhaustive *exhaustive.Engine
	retrograde *retrograde.Solver // of a SolveAll that has stopped short
	reached    *retrograde.Reach  // the last walk of a game that repeats
	smith      *loopy.Smith
	scored     *loopy.Scoring
	bot        *bot

	route
	chooser chooser
	parts   partLookup
	survey  survey
	played  played
}

// NewPlan returns a plan that knows nothing yet.
func NewPlan(j *job.Job, g Game, isMisere bool) *Plan {
	p := &Plan{Job: j, Rules: *g.Rules, Fault: g.Fault, Prunes: g.Name == nil, game: g}
	r := &p.Rules
	switch {
	case r.IsScoring():
		r.Result, r.Split, r.Unmoves, r.ListUnmoves = nil, nil, nil, nil
		if isMisere && p.Fault == nil {
			p.Fault = job.Invalid("a scoring game has no misère form").Advise("negate the gains to play for the lower score")
		}
	case isMisere:
		r.Misere()
	case r.Result != nil:
		r.Split = nil
	}
	p.listed = r
	if r.IsPartial {
		p.listed = new(*r)
		r.Identity, r.Direct = r.ByKeys(), game.Direct{}
	}
	p.base = tablebase.New(p.listed, table.NewRoots(&r.Identity, j.Limit()), p)
	if g.Name == nil || r.Key != nil {
		p.spot = check.NewSpot(j, p.rulesToCheck)
	}
	if r.Split != nil {
		p.Shortcut = p.byParts()
	}
	return p
}

// Validate checks the rules and the position of a query.
func (p *Plan) Validate(s Position) error {
	if p.Fault != nil || p.CheckPosition == nil {
		return p.Fault
	}
	return p.CheckPosition(s)
}

func (p *Plan) alphabetaSearch() *alphabeta.Search {
	if p.alphabeta == nil {
		p.alphabeta = alphabeta.New(p.Job, &p.Rules, p.base)
	}
	return p.alphabeta
}

func (p *Plan) grundySearch() *grundy.Search {
	if p.grundy == nil {
		p.grundy = grundy.New(p.Job, &p.Rules, p.base)
	}
	return p.grundy
}

func (p *Plan) exhaustiveSearch() *exhaustive.Engine {
	if p.exhaustive == nil {
		p.exhaustive = exhaustive.New(p.Job, &p.Rules, p.base)
	}
	return p.exhaustive
}

func (p *Plan) dropExhaustiveSearch() {
	if p.exhaustive != nil {
		p.exhaustive.Close()
		p.exhaustive = nil
	}
}

// Positions implements [job.State]. The searches go over positions that the shortcut may have too.
func (p *Plan) Positions() int {
	searched, pruned := 0, 0
	if p.exhaustive != nil {
		searched = p.exhaustive.Solved()
	}
	if p.alphabeta != nil {
		pruned = p.alphabeta.Positions()
	}
	if p.reached != nil {
		searched += p.reached.Len()
	}
	return max(searched, pruned, p.Job.Solved-searched-pruned)
}
