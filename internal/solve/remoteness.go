package solve

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/alphabeta"
	"github.com/cgt/cgt/internal/table"
)

// A Rank is what follows from a position or a move under best play.
type Rank struct {
	Outcome    job.Outcome
	Remoteness int // -1 for a draw
}

// compare puts wins from the quickest first, then draws, then losses from the slowest.
func (r Rank) compare(other Rank) int {
	if r.Outcome == job.Loss && other.Outcome == job.Loss {
		return cmp.Compare(other.Remoteness, r.Remoteness)
	}
	return cmp.Or(cmp.Compare(other.Outcome, r.Outcome), cmp.Compare(r.Remoteness, other.Remoteness))
}

// Remoteness returns the number of moves left, or -1 for a draw.
func (p *Plan) Remoteness(s Position) (int, error) {
	return answer(p, s, p.Shortcut.Remoteness, func(p *Plan, s Position) (int, error) {
		r, err := p.searchRank(s)
		return r.Remoteness, err
	})
}

func (p *Plan) rank(s Position) (r Rank, err error) {
	if p.Shortcut.Remoteness == nil {
		return p.searchRank(s)
	}
	r.Outcome, err = p.Outcome(s)
	if err == nil {
		r.Remoteness, err = p.Remoteness(s)
	}
	return r, err
}

func (p *Plan) searchRank(s Position) (Rank, error) {
	b, err := p.decide(s)
	r := Rank{b.Outcome(), -1}
	if err != nil || r.Outcome == job.Draw {
		return r, err
	}
	var hasProof bool
	r.Remoteness, hasProof = b.Length()
	if b.IsExact() {
		return r, nil
	}
	pruned := func() (err error) {
		r.Remoteness, err = p.shortenProof(s, b)
		return err
	}
	exhaustive := func() (err error) {
		r.Remoteness, err = p.exhaustiveSearch().Remoteness(s)
		return err
	}
	if hasProof {
		if p.alphabeta != nil && p.alphabeta.Patience == alphabeta.Usual && r.Remoteness > alphabeta.UsualDepth {
			p.alphabeta.Try()
		}
		err = p.prune(pruned, exhaustive)
		return r, err
	}
	err = p.search(pruned, exhaustive)
	if errors.Is(err, alphabeta.ErrRepeats) {
		b, err = p.solveRepeating(s, exhaustive)
		if b.IsExact() {
			r.Remoteness, _ = b.Length()
		}
	}
	return r, err
}

// shortenProof finds the remoteness of a win or a loss by the alpha-beta search.
func (p *Plan) shortenProof(s Position, b table.Bounds) (moves int, err error) {
	// Without a proof of its own it could not tell a game that is too long for it.
	if _, hasProof := b.Length(); !hasProof {
		b, err = p.prove(s, b, map[job.Outcome]int32{job.Win: win, job.Loss: atLeastDraw}[b.Outcome()])
	}
	for err == nil && b.Lo < b.Hi {
		b, err = p.prove(s, b, nextThreshold(b))
	}
	moves, _ = b.Length()
	return moves, err
}

// nextThreshold halves the lengths that a win or a loss can have, but at most doubles the least
// of them: a short question is cheap, and the proof of the outcome may have wandered far.
func nextThreshold(b table.Bounds) int32 {
	if b.Hi < 0 {
		return 1 - nextThreshold(table.Bounds{Lo: -b.Hi, Hi: -b.Lo})
	}
	least, most := table.Won-b.Hi, table.Won-b.Lo
	return table.Won - min((least+most)/2, 2*least+1)
}

// WinsWithin reports whether the player to move can force a win in at most so many moves.
func (p *Plan) WinsWithin(s Position, moves int) (bool, error) {
	if moves < 0 {
		return false, job.Invalid("the number of moves is %d", moves).Advise("it must be 0 or more")
	}
	if p.Shortcut.Remoteness == nil && moves < table.LongestWin {
		t := table.Won - int32(moves)
		b, err := p.settle(s, p.known(s), t)
		return b.Lo >= t, err
	}
	if o, err := p.Outcome(s); o != job.Win || err != nil {
		return false, err
	}
	left, err := p.Remoteness(s)
	if errors.Is(err, job.ErrOverflow) {
		return false, nil
	}
	return left <= moves, err
}

// A RankedMove is a move, and its rank for the player who makes it.
type RankedMove struct {
	To Position
	Rank
}

// RankedMoves returns each move once, the best first. Equal moves keep their order.
func (p *Plan) RankedMoves(s Position) ([]RankedMove, error) {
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
		r, err := p.rank(move.To)
		if r.Remoteness == math.MaxInt {
			err = job.RemotenessOverflow(p.Rules.Name(s))
		}
		if err := cmp.Or(err, p.Job.Step()); err != nil {
			return nil, err
		}
		if r.Outcome != job.Draw {
			r = Rank{r.Outcome.Opposite(), r.Remoteness + 1}
		}
		ranked[i] = RankedMove{move.To, r}
	}
	return ranked, job.Sort(scratch, slices.SortStableFunc, ranked, func(a, b RankedMove) int { return a.compare(b.Rank) })
}
