package solve

import (
	"errors"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/alphabeta"
	"github.com/cgt/cgt/internal/table"
)

// A Rank is what follows from a position or a move under best play.
type Rank struct {
	Outcome    job.Outcome
	Remoteness int // -1 for a draw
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
		b, err = p.solveRepeating(s, true, exhaustive)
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
	if -b.Lo > b.Hi {
		return 1 - nextThreshold(table.Bounds{Lo: -b.Hi, Hi: -b.Lo})
	}
	least, most := table.Won-b.Hi, table.Won-b.Lo
	return table.Won - min((least+most)/2, 2*least+1)
}

// WinsWithin reports whether the player to move can force a win in at most so many moves.
func (p *Plan) WinsWithin(s Position, moves int) (bool, error) {
	if err := checkMoves(moves); err != nil {
		return false, err
	}
	if p.prunesWithin(moves) {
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

func checkMoves(moves int) error {
	if moves < 0 {
		return job.Invalid("the number of moves is %d", moves).Advise("it must be 0 or more")
	}
	return nil
}

// prunesWithin reports whether a question of so many moves is put to a search as it is, and not answered by a remoteness.
func (p *Plan) prunesWithin(moves int) bool {
	return p.Shortcut.Remoteness == nil && moves < table.LongestWin
}

// undecided is the rank of a position that is neither won nor lost soon enough.
var undecided = Rank{job.Unknown, -1}

// rankWithin returns the rank of a position that is won or lost in at most so many moves.
func (p *Plan) rankWithin(s Position, moves int) (Rank, error) {
	if moves < 0 {
		return undecided, nil
	}
	if !p.prunesWithin(moves) {
		r, err := p.rank(s)
		if errors.Is(err, job.ErrOverflow) || err == nil && (r.Outcome == job.Draw || r.Remoteness > moves) {
			return undecided, nil
		}
		return r, err
	}
	b, slowest := p.known(s), table.Won-int32(moves)
	for b.Hi >= slowest || b.Lo <= -slowest {
		if b.IsExact() {
			length, _ := b.Length()
			return Rank{b.Outcome(), length}, nil
		}
		t := nextThreshold(b)
		if t > 0 {
			t = max(t, slowest)
		} else {
			t = min(t, 1-slowest)
		}
		var err error
		b, err = p.settle(s, b, t)
		if err != nil {
			return undecided, err
		}
	}
	return undecided, nil
}
