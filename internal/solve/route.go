package solve

import (
	"cmp"
	"errors"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/alphabeta"
)

// A Method is a way to answer a query.
type Method uint8

// The methods.
const (
	NoMethod Method = iota
	ByLookup
	ByRuleSet
	BySums
	BySmith
	ByGrundySearch
	ByAlphaBeta
	ByExhaustiveSearch
	ByRetrograde
	ByGuess
)

func (m Method) String() string {
	return [...]string{"", "lookup", "rule set", "sum", "Smith values", "Grundy search", "alpha-beta", "exhaustive", "retrograde", "guess"}[m]
}

// A route is the way that the query in hand has taken, and the little that one query tells the next.
type route struct {
	method Method      // the last that has done any work
	gaveUp *job.GaveUp // why a faster one has not, or nil
	// hasStoppedPruning spares the rest of the query's questions a search that has given up on one.
	hasStoppedPruning bool
	repeats           bool // play does, so questions of any number of moves go to [Plan.solveRepeating]

	// headStart is the moves that an exhaustive search may look at before pruning is tried. It is as many as
	// pruning has last wasted, so that a run of small queries on a long game does not waste them each time.
	headStart int64
	// searchedInTurns is the moves that searches have looked at in turns with the shortcut.
	searchedInTurns int64
}

const (
	// An earlier query thus delays a later one by some milliseconds at most, and never decides its method.
	leastHeadStart, mostHeadStart = 1 << 12, 1 << 19
	// A search loses its path when it pauses, so each of its turns is so many times as long as all before it.
	firstTurn, turnGrowth = 1 << 15, 3
)

var (
	errCycle    = &job.GaveUp{Reason: "play can repeat, so the Grundy values of parts do not add"}
	errNoMemory = &job.GaveUp{Reason: "the table of the search that prunes did not fit"}
)

func (p *Plan) start() {
	p.method, p.gaveUp, p.hasStoppedPruning, p.repeats = ByLookup, nil, false, false
	if p.alphabeta != nil {
		p.alphabeta.StartQuery()
	}
}

// advise adds to a shortage of memory what else would let the query go on.
func (p *Plan) advise(err error) error {
	hasPruned := p.method == ByAlphaBeta || p.method == ByGrundySearch || p.repeats || p.gaveUp == errNoMemory
	if !hasPruned || p.Job.Evicts() {
		return err
	}
	return job.WithOtherWayOut(err, "let the search forget results with WithEviction")
}

func (p *Plan) isLookup() bool { return p.Job.MaySearch() != nil }

// answer asks the shortcut, if there is one for the question, and then if need be the searches.
func answer[A any](p *Plan, s Position, shortcut func(Position) (A, error), search func(*Plan, Position) (A, error)) (A, error) {
	if shortcut == nil {
		return search(p, s)
	}
	// A lookup runs no search, so that is just a look in the tablebase.
	if p.base.HasBounds() && p.isLookup() {
		if a, err := search(p, s); !job.IsCold(err) {
			return a, err
		}
	}
	p.method = p.Shortcut.Method
	a, err := shortcut(s)
	if err == nil {
		return a, nil
	}
	for errors.Is(err, job.ErrPaused) {
		searchErr := p.takeTurn(s, func() (err error) {
			a, err = search(p, s)
			return err
		})
		if !errors.Is(searchErr, job.ErrPaused) && !errors.Is(searchErr, job.ErrLimit) {
			return a, searchErr
		}
		p.method, p.gaveUp = p.Shortcut.Method, nil
		a, err = shortcut(s)
	}
	gaveUp, hasGivenUp := errors.AsType[*job.GaveUp](err)
	if errors.Is(err, job.ErrCycle) {
		gaveUp, hasGivenUp = errCycle, true
	}
	if !hasGivenUp {
		return a, err
	}
	p.gaveUp = gaveUp
	a, err = search(p, s)
	if errors.Is(err, job.ErrLimit) && errors.Is(gaveUp.Cause, job.ErrLimit) {
		err = job.Besides(job.About("a search in its place", err), gaveUp.Cause)
	}
	return a, err
}

var errSlower = &job.GaveUp{Reason: "the search ended before the misère quotient was ready"}

// takeTurn runs a search until it ends, or has earned a shortcut that has paused another turn.
func (p *Plan) takeTurn(s Position, search func() error) error {
	p.gaveUp = errSlower
	moves, err := p.Job.Allow(max(turnGrowth*p.searchedInTurns, firstTurn), search)
	p.searchedInTurns += moves
	p.Shortcut.Earn(s, moves, errors.Is(err, job.ErrLimit))
	return err
}

// search answers a question that can take either search as far as the end of the game. In a game that is won or
// lost it may return [alphabeta.ErrRepeats].
func (p *Plan) search(pruned, exhaustive func() error) error {
	if err := p.Job.MaySearch(); err != nil {
		return err
	}
	if !p.Prunes || p.hasStoppedPruning {
		err := p.searchExhaustively(pruned, exhaustive)
		if p.gaveUp != errSmall || !errors.Is(err, job.ErrLimit) {
			return err
		}
		// Only the query's first question was small.
		p.dropExhaustiveSearch()
		p.hasStoppedPruning, p.headStart = false, 0
	}
	// To cut short a search of cycles would lose the results of the earlier ones.
	if p.headStart > 0 && p.scored == nil {
		p.method = ByExhaustiveSearch
		if _, err := p.Job.Allow(p.headStart, exhaustive); err == nil {
			p.gaveUp = errHeadStart
			return nil
		}
		p.headStart = 0 // and the searches below meet any error that matters
	}
	if p.repeats {
		return alphabeta.ErrRepeats
	}
	return p.prune(pruned, exhaustive)
}

var errHeadStart = &job.GaveUp{Reason: "pruning gave up on an earlier query, and this one was small"}

// prune asks the alpha-beta search, and the exhaustive one if that gives up.
func (p *Plan) prune(pruned, exhaustive func() error) error {
	if err := p.Job.MaySearch(); err != nil {
		return err
	}
	p.method = ByAlphaBeta
	heldBefore, workBefore := p.Job.Used(), p.alphabetaSearch().Work()
	err := pruned()
	if errors.Is(err, alphabeta.ErrTooDeep) && p.alphabeta.Patience == alphabeta.Usual {
		err = p.pruneLongGame(pruned, exhaustive)
	}
	if err == nil {
		return nil
	}
	if errors.Is(err, alphabeta.ErrRepeats) && !p.Rules.IsScoring() {
		p.gaveUp, p.repeats = errRepeats, true
		return err
	}
	gaveUp, hasGivenUp := errors.AsType[*job.GaveUp](err)
	if !hasGivenUp && !p.mayFitExhaustively(err, heldBefore) {
		return err
	}
	p.gaveUp, p.hasStoppedPruning = cmp.Or(gaveUp, errNoMemory), true
	p.headStart = min(max(p.alphabeta.Work()-workBefore, leastHeadStart), mostHeadStart)
	if !p.Job.IsSmall(p.Job.Used() - heldBefore) {
		p.alphabeta.Forget()
	}
	return p.searchExhaustively(pruned, exhaustive)
}

// smallLongGame is the moves within which the exhaustive search ends before pruning could pay: some milliseconds.
const smallLongGame = 1 << 18

var (
	errRepeats, _ = errors.AsType[*job.GaveUp](alphabeta.ErrRepeats)
	errTooDeep, _ = errors.AsType[*job.GaveUp](alphabeta.ErrTooDeep)
	errSmall      = &job.GaveUp{Reason: "play is long, and the game is too small for pruning to pay"}
)

// pruneLongGame puts the alpha-beta search on trial, unless the game is small.
func (p *Plan) pruneLongGame(pruned, exhaustive func() error) error {
	p.method, p.gaveUp = ByExhaustiveSearch, errSmall
	_, err := p.Job.Allow(smallLongGame, exhaustive)
	if !errors.Is(err, job.ErrPaused) && !errors.Is(err, job.ErrLimit) {
		p.hasStoppedPruning, p.headStart = true, leastHeadStart
		return err
	}
	if p.exhaustive != nil && !p.Job.IsSmall(p.exhaustive.Bytes()) {
		p.dropExhaustiveSearch()
	}
	p.method, p.gaveUp = ByAlphaBeta, nil
	p.alphabeta.Try()
	return pruned()
}

// mayFitExhaustively reports whether an exhaustive search may do better than one that has run out of memory. It
// can only where it prunes as much, or has an index; and not if earlier results took the room, which the runner sees to.
func (p *Plan) mayFitExhaustively(err error, heldBefore int64) bool {
	prunesAsMuch := p.Rules.Result == nil && !p.Rules.IsScoring()
	return errors.Is(err, job.ErrLimit) && (prunesAsMuch || p.Rules.Index != nil) && p.Job.IsSmall(heldBefore)
}

// searchExhaustively goes back to pruning if memory runs out and that may evict. It then goes as deep as it can.
func (p *Plan) searchExhaustively(pruned, exhaustive func() error) error {
	p.method = ByExhaustiveSearch
	err := exhaustive()
	mayGoDeeper := p.Job.Evicts() && p.hasStoppedPruning && p.alphabeta.Patience != alphabeta.Patient
	if !mayGoDeeper || !errors.Is(err, job.ErrLimit) {
		return err
	}
	p.dropExhaustiveSearch()
	p.alphabeta.Patience = alphabeta.Patient
	p.gaveUp, p.hasStoppedPruning, p.headStart = nil, false, 0
	return p.prune(pruned, exhaustive)
}
