package solve

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/loopy"
	"github.com/cgt/cgt/internal/table"
)

// Where the Grundy values of a sum meet a cycle, Smith's take their place. They need all that can follow each part. If that
// does not fit, or parts multiply, the sum is searched as a whole.

// A Smith value is [loopy.Value] for the public package.
type Smith struct {
	IsInfinite bool
	Nimber     job.Nimber
	Exits      []job.Nimber
}

// Smith returns the value of a position.
func (p *Plan) Smith(s Position) (Smith, error) {
	if err := p.Rules.CheckValuesAdd(); err != nil {
		return Smith{}, err
	}
	if p.smith == nil {
		if v, err := p.Grundy(s); !errors.Is(err, job.ErrCycle) {
			return Smith{Nimber: v}, err
		}
	}
	defer p.dropUnfinishedSmith()
	p.method, p.gaveUp = BySmith, nil
	v, err := p.smithValue(s)
	if errors.Is(err, loopy.ErrMultiplies) {
		err = job.Errorf(job.ErrCycle, "%s has no Smith value, as a part that follows it can come back with more parts beside it", p.Rules.Name(s)).
			Advise("ask for the outcome")
	}
	if v.IsInfinite {
		return Smith{IsInfinite: true, Exits: v.Exits()}, err
	}
	return Smith{Nimber: v.Nimber}, err
}

func (p *Plan) dropUnfinishedSmith() {
	if p.smith != nil && !p.smith.IsFinished() {
		p.smith.Close()
		p.smith = nil
	}
	for _, part := range p.Summands {
		part.Plan.dropUnfinishedSmith()
	}
}

// ownValue returns the value of a position that no cycle can follow, by the game's own method, which holds no graph.
func (p *Plan) ownValue(s Position) (v job.Nimber, isFound bool, err error) {
	if p.smith != nil && (!p.smith.IsFinished() || p.smith.Knows(s, p.splitter())) {
		return 0, false, nil
	}
	v, err = p.AsSummand().Grundy(s)
	if errors.Is(err, job.ErrCycle) {
		return 0, false, nil
	}
	return v, true, err
}

func (p *Plan) smithValue(s Position) (sum loopy.Value, err error) {
	if err := p.Job.MaySearch(); err != nil {
		return sum, err
	}
	if v, isFound, err := p.ownValue(s); isFound {
		return loopy.Value{Nimber: v}, err
	}
	if p.Summands == nil {
		if p.smith == nil {
			p.smith = loopy.NewSmith(p.Job, &p.Rules, p.splitter())
		}
		return p.smith.Value(s)
	}
	_, sums, err := p.smithTerms(s)
	return sums[0], err
}

func (p *Plan) splitter() game.Lister {
	if p.Rules.Split != nil {
		return p.Rules.Split
	}
	return p.SplitHeaps
}

// A term is one game's position within a sum.
type term struct {
	*Summand
	place int // among that game's
	s     Position
	value loopy.Value
}

// smithTerms returns those of a sum, and the value of all from each one on.
func (p *Plan) smithTerms(whole Position) (terms []term, sums []loopy.Value, err error) {
	for i := range p.Summands {
		summand := &p.Summands[i]
		for place, s := range summand.AppendParts(nil, whole) {
			v, err := summand.Plan.smithValue(s)
			if err != nil {
				return nil, []loopy.Value{{}}, err
			}
			terms = append(terms, term{summand, place, s, v})
		}
	}
	sums = make([]loopy.Value, len(terms)+1)
	for i, t := range slices.Backward(terms) {
		sums[i] = sums[i+1].Add(t.value)
	}
	return terms, sums, p.Job.Err()
}

// A smithVisit takes a move. It is made only on demand, since that takes as long as a sum has terms.
type smithVisit func(move func() Position, progress loopy.Progress) (more bool)

// eachSmithMove visits the moves from s that leave a loss, or else a draw, beside other games of some value. It reports whether visit wants more.
func (p *Plan) eachSmithMove(s Position, rest loopy.Value, want job.Outcome, visit smithVisit) (more bool, err error) {
	_, isOwn, err := p.ownValue(s)
	switch {
	case err != nil || want == job.Loss && rest.IsInfinite:
		return true, err
	case isOwn && want == job.Loss:
		more = true
		err = p.AsSummand().MovesTo(s, rest.Nimber, job.SinkFunc[Position](func(to Position) bool {
			more = more && visit(func() Position { return to }, loopy.Leaves())
			return more
		}))
		return more, err
	case p.Summands != nil:
		return p.eachSmithMoveInTerms(s, rest, want, visit)
	}
	var from loopy.Standing
	if !isOwn {
		if _, err := p.smithValue(s); err != nil {
			return false, err
		}
		from = p.smith.Standing()
	}
	more = true
	err = p.Rules.SearchMoves(p.Job.Meter, s, func(move game.Move) (bool, error) {
		v, err := p.smithValue(move.To)
		if err == nil && v.Add(rest).Outcome() == want {
			progress := loopy.Leaves()
			if !isOwn {
				progress = from.ProgressTo(p.smith.Standing())
			}
			more = visit(func() Position { return move.To }, progress)
		}
		return more, cmp.Or(err, p.Job.Step())
	})
	return more, err
}

func (p *Plan) eachSmithMoveInTerms(s Position, rest loopy.Value, want job.Outcome, visit smithVisit) (more bool, err error) {
	terms, sums, err := p.smithTerms(s)
	more = true
	for i := 0; i < len(terms) && more && err == nil; i++ {
		t := terms[i]
		more, err = t.Plan.eachSmithMove(t.s, rest.Add(sums[i+1]), want, func(move func() Position, progress loopy.Progress) bool {
			return visit(func() Position { return t.With(s, t.place, move()) }, progress)
		})
		rest = rest.Add(t.value)
	}
	return more, err
}

func (p *Plan) smithOutcome(s Position) (job.Outcome, error) {
	v, err := p.smithValue(s)
	return v.Outcome(), err
}

// smithWins gives the sink each winning move once.
func (p *Plan) smithWins(s Position, sink job.Sink[Position]) error {
	if o, err := p.smithOutcome(s); o != job.Win || err != nil {
		return err
	}
	scratch := p.Job.Scratch()
	defer scratch.Close()
	listed := table.NewMemo(scratch, p.Rules.Distinct())
	var listErr error
	_, err := p.eachSmithMove(s, loopy.Value{}, job.Loss, func(move func() Position, _ loopy.Progress) bool {
		to, isNew := move(), false
		isNew, listErr = listed.Add(to)
		return listErr == nil && (!isNew || sink.Add(to))
	})
	return cmp.Or(err, listErr)
}

// smithMove keeps the outcome, and from a win makes the most progress.
func (p *Plan) smithMove(s Position) (Position, error) {
	o, err := p.smithOutcome(s)
	if err != nil {
		return Position{}, err
	}
	if o == job.Loss {
		return p.firstMove(s)
	}
	var best func() Position
	var least loopy.Progress
	_, err = p.eachSmithMove(s, loopy.Value{}, o.Opposite(), func(move func() Position, progress loopy.Progress) bool {
		if best == nil || slices.Compare(progress[:], least[:]) < 0 {
			best, least = move, progress
		}
		return o == job.Win && least != loopy.Leaves()
	})
	if best == nil || err != nil {
		return Position{}, cmp.Or(err, p.errMovesChanged(s))
	}
	return best(), nil
}

// A sum may be near its end, though its parts have no end of positions. So once Smith's values have taken longSmith moves, which is
// about a second, a look for that gets a share of the work. Among more terms than mostNearTerms, each of its moves would take too long.
const longSmith, nearShare, mostNearTerms = 1 << 23, 32, 64

// afterCycle answers a question that the shortcut has given up on: by Smith's values if a cycle was the cause, or else by a search of the whole.
func afterCycle[A any](p *Plan, s Position, bySmith, search func(*Plan, Position) (A, error)) (a A, err error) {
	if p.gaveUp != errCycle || p.Rules.CheckValuesAdd() != nil || p.Summands == nil && p.splitter() == nil {
		return search(p, s)
	}
	defer p.dropUnfinishedSmith()
	for moves := int64(longSmith); ; moves = min(moves, math.MaxInt64/8) * 2 {
		p.method, p.gaveUp = BySmith, nil
		_, err = p.Job.Allow(moves, func() (err error) {
			_, err = p.smithValue(s)
			return err
		})
		if !errors.Is(err, job.ErrPaused) {
			break
		}
		if p.isNearItsEnd(s, moves/nearShare) {
			break
		}
	}
	if err == nil {
		return bySmith(p, s)
	}
	if !isOutOfReach(err) {
		return a, err
	}
	p.dropUnfinishedSmith()
	if errors.Is(err, job.ErrLimit) {
		p.isNearItsEnd(s, longSmith/nearShare) // and if so, the search finds that known
	}
	p.gaveUp = errCycle
	return search(p, s)
}

func (p *Plan) isNearItsEnd(s Position, work int64) bool {
	terms := 0
	for _, summand := range p.Summands {
		terms += len(summand.AppendParts(nil, s))
	}
	if terms > mostNearTerms {
		return false
	}
	near, err := p.alphabetaSearch().LookNear(s, work)
	return err == nil && near.Outcome() != job.Unknown // it is only a shortcut, so any error is left for a search to meet
}
