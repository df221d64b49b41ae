package solve

import (
	"cmp"
	"iter"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/exhaustive"
	"github.com/cgt/cgt/internal/table"
)

// IsMove reports whether a move leads from one position to another.
func (p *Plan) IsMove(from, to Position) (isFound bool, err error) {
	if p.Rules.IsMove != nil {
		return p.Rules.IsMove(from, to)
	}
	scratch := p.Job.Scratch()
	defer scratch.Close()
	keys := table.NewMemo(scratch, p.Rules.Distinct())
	if _, err := keys.Number(to, true); err != nil {
		return false, err
	}
	err = p.Rules.EachMove(from, func(move game.Move) (bool, error) {
		number, err := keys.Number(move.To, false)
		isFound = number == 0
		return !isFound, cmp.Or(err, p.Job.Step())
	})
	if !isFound && err == nil && keys.HoldsAddresses() {
		err = p.checkAddresses(from, keys)
	}
	return isFound, err
}

func (s *solver) Find(from, to Position, moves iter.Seq2[int, Position]) (int, error) {
	if s.fault != nil {
		return 0, s.fault
	}
	id := &s.identity
	key, hasher := id.KeyOf(to), id.Keys.NewHasher()
	if _, err := hasher.Hash(key); err != nil { // as it cannot be compared
		return 0, err
	}
	for i, move := range moves {
		if id.Keys.Equal(id.KeyOf(move), key) {
			return i, nil
		}
	}
	advice := "give the position that the move was asked from"
	if id.Keys.HoldsAddress(key) {
		advice = table.AddressAdvice
	}
	return 0, job.Invalid("no action leads from %s to %s", id.Name(from), id.Name(to)).Advise(advice)
}

// checkAddresses refuses moves that are new pointers at each call, as no position could ever equal them.
func (p *Plan) checkAddresses(from Position, keys *table.Memo) error {
	err := p.Rules.EachMove(from, func(move game.Move) (bool, error) {
		_, err := keys.Add(move.To)
		return true, cmp.Or(err, p.Job.Step())
	})
	if err != nil {
		return err
	}
	return p.Rules.EachMove(from, func(move game.Move) (bool, error) {
		if isNew, err := keys.Add(move.To); !isNew || err != nil {
			return true, cmp.Or(err, p.Job.Step())
		}
		return false, job.New(job.ErrInvalid, ": the same moves from "+p.Rules.Name(from)+" get new keys at each call", table.AddressAdvice)
	})
}

// Past these sizes nobody can read a graph, and Graphviz takes minutes to draw it.
const (
	maxGraphPositions = 500
	maxGraphMoves     = 2500
)

// A Graph is the positions that can follow a start, their outcomes, and the moves between their numbers.
type Graph struct {
	Positions []Position
	Outcomes  []job.Outcome
	Moves     [][2]int
}

// Graph refuses one that is too large to draw.
func (p *Plan) Graph(start Position) (g Graph, err error) {
	tooLarge := func() error {
		return job.Errorf(job.ErrLimit, "the graph from %s has more than %d positions or %d moves, too many to read",
			p.Rules.Name(start), maxGraphPositions, maxGraphMoves).Advise("start nearer the end")
	}
	if p.Rules.MinDepth(start) >= maxGraphPositions {
		return g, tooLarge()
	}
	w, err := exhaustive.NewWalk(p.Job.Meter, &p.Rules, start)
	if err != nil {
		return g, err
	}
	isListed := map[[2]int]bool{}
	for s, from, ok := w.Next(); ok; s, from, ok = w.Next() {
		g.Positions = append(g.Positions, s)
		err := w.Follow(s, func(to int) error {
			if move := [2]int{from, to}; !isListed[move] {
				isListed[move], g.Moves = true, append(g.Moves, move)
			}
			if w.Met() > maxGraphPositions || len(g.Moves) > maxGraphMoves {
				return tooLarge()
			}
			return nil
		})
		if err != nil {
			return g, err
		}
	}
	for _, s := range g.Positions {
		o, err := p.Outcome(s)
		if err != nil {
			return g, err
		}
		g.Outcomes = append(g.Outcomes, o)
	}
	return g, nil
}
