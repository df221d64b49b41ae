package partizan

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/partizan/internal/evaluate"
	"github.com/cgt/cgt/partizan/internal/forms"
	"github.com/cgt/cgt/partizan/internal/winner"
)

// Who wins can be read from the sum's value, or found by a pruned search. Either can be exponentially quicker than
// the other, so they take turns that grow longer, and each goes on from what it has found.
const (
	firstTurn, turnGrowth = 1 << 14, 4
	// The value gets one part in so many of the work and of the memory. Its steps are dearer, so that is about a tenth of the time.
	valueWorkShare, valueMemoryShare = 32, 8
)

func (p *plan) takeTurns(byValue func(), bySearch func() error) {
	for work := int64(firstTurn); p.search.GoodMoves == nil; work = min(work, math.MaxInt64/16) * turnGrowth {
		isDone, err := p.winner.TryValues(max(work/valueWorkShare, firstTurn), valueMemoryShare, byValue)
		if p.Fail(err) || isDone {
			return
		}
		err = p.winner.Allow(work)
		if err == nil {
			err = bySearch()
		}
		if _, hasGivenUp := errors.AsType[*job.GaveUp](err); hasGivenUp {
			break
		}
		if !errors.Is(err, job.ErrPaused) {
			p.Fail(err)
			return
		}
	}
	byValue()
}

func (r *runner) outcome(ctx context.Context, sum []position.Position) (Outcome, error) {
	return query(ctx, r, sum, func(p *plan, sum []position.Position) Outcome { return p.outcome(winner.Sum{Positions: sum}) })
}

// OutcomeOf returns who wins a sum of values, as [Solver.Outcome] does for positions. The sum of a dozen hot games can take seconds to
// simplify, and milliseconds to decide. It returns ErrOverflow, ErrLimit or the context's error.
func OutcomeOf(ctx context.Context, sum []Value, opts ...Option) (Outcome, error) {
	return calculate(ctx, opts, func(x *exchange) Outcome {
		p := &plan{exchange: x, search: evaluate.New(x.Table, evaluate.Rules{Identity: game.Plain(position.Ints.Type)})}
		p.winner = winner.New(p.Table, p.search)
		ids := x.idsOf(sum)
		if x.Err() != nil {
			return ""
		}
		return p.outcome(winner.Sum{Forms: ids})
	})
}

func (p *plan) outcome(sum winner.Sum) Outcome {
	var winsFirst [2]bool
	byValue := func() {
		total := p.total(sum.Positions)
		for _, g := range sum.Forms {
			total = p.Add(total, g)
		}
		winsFirst = [2]bool{!p.AtMost(total, forms.Zero), !p.AtMost(forms.Zero, total)}
	}
	p.takeTurns(byValue, func() (err error) {
		for side := forms.Left; side <= forms.Right && err == nil; side++ {
			winsFirst[side], err = p.winner.Wins(sum, side)
		}
		return err
	})
	return outcomeOf(winsFirst[forms.Left], winsFirst[forms.Right])
}

func (r *runner) winningMoves(ctx context.Context, player Player, sum []position.Position) ([]packedMove, error) {
	if player > Right {
		return nil, job.Invalid("the player is %d", player).Advise("it must be Left or Right")
	}
	return query(ctx, r, sum, func(p *plan, sum []position.Position) []packedMove {
		list := winList{plan: p, sum: sum, side: player.side(), held: p.Job().Scratch()}
		defer list.held.Close()
		p.takeTurns(list.byValue, list.bySearch)
		return list.wins
	})
}

// A winList collects a side's winning moves in a sum.
type winList struct {
	*plan
	sum  []position.Position
	side forms.Side
	wins []packedMove
	held *job.Meter
}

func (l *winList) reset() {
	l.held.Close()
	l.wins = nil
}

func (l *winList) add(index int, to position.Position) error {
	if err := l.held.Reserve(float64(l.search.Positions.Footprint(to, l.sum[index]))); err != nil {
		return err
	}
	return cmp.Or(job.Append(l.held, &l.wins, packedMove{index, to}), l.Job().Step())
}

func (l *winList) byValue() {
	l.reset()
	values, after := make([]forms.ID, len(l.sum)), make([]forms.ID, len(l.sum))
	for i := len(l.sum) - 1; i >= 0; i-- {
		values[i] = l.search.Value(l.sum[i])
		if i > 0 {
			after[i-1] = l.Add(after[i], values[i])
		}
	}
	for i, before := 0, forms.Zero; i < len(l.sum) && l.Err() == nil; i++ {
		if i > 0 {
			before = l.Add(before, values[i-1])
		}
		bound := l.Neg(l.Add(before, after[i]))
		if l.search.GoodMoves != nil {
			l.search.GoodMoves(l.sum[i], l.side, bound, func(to position.Position) bool { return !l.Fail(l.add(i, to)) })
			continue
		}
		l.Fail(l.addMoves(i, func(to position.Position) (bool, error) {
			isGood := l.Favours(l.side, l.search.Value(to), bound)
			return isGood, l.Err()
		}))
	}
}

func (l *winList) bySearch() (err error) {
	l.reset()
	next := slices.Clone(l.sum)
	for i := 0; i < len(next) && err == nil; i++ {
		err = l.addMoves(i, func(to position.Position) (bool, error) {
			next[i] = to
			loses, err := l.winner.Wins(winner.Sum{Positions: next}, l.side.Other())
			return !loses, err
		})
		next[i] = l.sum[i]
	}
	return err
}

// addMoves adds the distinct moves in one position of the sum that win.
func (l *winList) addMoves(index int, wins func(to position.Position) (bool, error)) error {
	// The moves are listed first, as a search must not run inside the game's own code.
	var moves game.Moves
	list, scratch := l.search.NewList(l.Job().Meter, l.sum[index], -1, &moves), l.Job().Scratch()
	defer list.Close()
	defer scratch.Close()
	job.Iterate(l.search.Moves[l.side].From(l.sum[index]), 0, list.Add)
	listed, err := table.NewMemo(scratch, l.search.Distinct()), list.Err()
	for i := 0; i < len(moves) && err == nil; i++ {
		var isWin, isNew bool
		isWin, err = wins(moves[i].To)
		if isWin && err == nil {
			isNew, err = listed.Add(moves[i].To)
		}
		if isNew {
			err = l.add(index, moves[i].To)
		}
	}
	return err
}
