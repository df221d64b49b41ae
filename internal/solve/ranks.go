package solve

import (
	"cmp"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
)

// A RankedMove is a move, and its rank for the player who makes it.
type RankedMove struct {
	To Position
	Rank
}

// compare puts wins from the quickest first, then the moves that neither win nor lose, then losses from the slowest.
func (r Rank) compare(other Rank) int {
	if r.Outcome == job.Loss && other.Outcome == job.Loss {
		return cmp.Compare(other.Remoteness, r.Remoteness)
	}
	return cmp.Or(cmp.Compare(cmp.Or(other.Outcome, job.Draw), cmp.Or(r.Outcome, job.Draw)), cmp.Compare(r.Remoteness, other.Remoteness))
}

// RankedMoves returns each move once, the best first. Equal moves keep their order.
func (p *Plan) RankedMoves(s Position) ([]RankedMove, error) { return p.rankMoves(s, p.rank) }

// RankedWithin is [Plan.RankedMoves] that looks only so many moves ahead.
func (p *Plan) RankedWithin(s Position, moves int) ([]RankedMove, error) {
	if err := checkMoves(moves); err != nil {
		return nil, err
	}
	return p.rankMoves(s, func(to Position) (Rank, error) { return p.rankWithin(to, moves-1) })
}

func (p *Plan) rankMoves(s Position, rank func(Position) (Rank, error)) ([]RankedMove, error) {
	var moves game.Moves
	list := p.Rules.NewList(p.Job.Meter, s, -1, &moves)
	defer list.Close()
	if count := p.Rules.CountMoves; count == nil || list.Expect(count(s), int(job.SizeOf[RankedMove](1))) {
		if err := p.listMoves(s, list, func(Position) (bool, error) { return true, nil }); err != nil {
			return nil, err
		}
	}
	if err := list.Err(); err != nil {
		return nil, err
	}
	scratch := p.Job.Scratch()
	defer scratch.Close()
	ranked, err := job.Make[RankedMove](scratch, len(moves))
	if err != nil {
		return nil, err
	}
	for i, move := range moves {
		r, err := rank(move.To)
		if r.Remoteness == math.MaxInt {
			err = job.RemotenessOverflow(p.Rules.Name(s))
		}
		if err := cmp.Or(err, p.Job.Step()); err != nil {
			return nil, err
		}
		if r.Remoteness >= 0 {
			r = Rank{r.Outcome.Opposite(), r.Remoteness + 1}
		}
		ranked[i] = RankedMove{move.To, r}
	}
	return ranked, job.Sort(scratch, slices.SortStableFunc, ranked, func(a, b RankedMove) int { return a.compare(b.Rank) })
}
