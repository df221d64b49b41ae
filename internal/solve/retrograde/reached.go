package retrograde

import (
	"cmp"
	"errors"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/backgraph"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/internal/table/tablebase"
)

// Solve finds the verdicts of all the positions, once the walk has ended. Without a log of the moves it needs
// only ten bits for each position, but lists the moves again for each level, until those of the open positions fit.
func (r *Reach) Solve() error {
	r.scouts = nil
	r.solver = New(r.job.Meter, r.asList())
	r.solver.table = &table.Indexed{Members: table.AllMembers(r.Len())}
	if r.moves != nil {
		err := r.solveLog()
		r.dropMoves()
		if err == nil {
			r.solver.drawTheRest()
		}
		if !errors.Is(err, job.ErrLimit) {
			return err
		}
	}
	// A sweep costs a lookup by key for each move, so a graph of what is still open is worth all that is to spare.
	r.solver.GraphBytes = r.job.Limit()
	r.solver.table.Clear(r.solver.meter) // of the levels that the log gave before memory ran out
	r.solver.enter(leveling)
	_, err := r.solver.Solve(nil)
	if r.hasLost.Load() {
		return job.Invalid("the moves from some position that follows %s changed between calls, or a key or Canonical merges "+
			"positions that play differently", r.rules.Name(r.at(0))).Advise("Solver.Check can find such faults")
	}
	return cmp.Or(r.job.Err(), err)
}

// solveLog sweeps the log for each level, which shortens it, until there is room to reverse it.
func (r *Reach) solveLog() error {
	logged := r.moves
	for len(logged.last) > 0 && r.job.Fits(backgraph.NodeBytes*float64(r.Len()+1)+job.SizeOf[uint32](logged.len)) != nil {
		if err := r.record(logged.last); err != nil {
			return err
		}
		if err := r.sweepLog(); err != nil {
			return err
		}
	}
	if len(logged.last) == 0 {
		return r.record(nil)
	}
	g, err := backgraph.Of(logged.meter, r.Len(), &logged.Log, r.poll)
	if err != nil {
		return err
	}
	for _, settled := range logged.last {
		g.Settle(settled.Node(), settled.Wins())
	}
	for err == nil && len(g.Level()) > 0 {
		err = cmp.Or(r.record(g.Level()), g.Advance(func(int) error { return r.poll() }))
	}
	return err
}

// record writes the next level to the table.
func (r *Reach) record(level []backgraph.Settled) error {
	s := r.solver
	loss := table.Settled(job.Loss, s.level)
	if err := s.table.Widen(s.meter, table.Record{uint64(loss)}); err != nil {
		return err
	}
	t := s.verdicts()
	for _, settled := range level {
		t.set(settled.Node(), table.Settled(job.WinIf(settled.Wins()), s.level))
	}
	s.level++
	return nil
}

// sweepLog finds the level after the last in the table. It leaves in the log the open moves of the open positions.
func (r *Reach) sweepLog() error {
	logged, t := r.moves, r.solver.verdicts()
	logged.last = logged.last[:0]
	var shortage, err error
	logged.len, err = logged.Sift(r.poll, func(node int, moves []uint32) (open int) {
		wins := false
		for _, to := range moves {
			v := t.at(int(to))
			moves[open], wins = to, wins || v != 0 && stateOf(v) == lost
			if v == 0 {
				open++
			}
		}
		if len(moves) == 0 || open > 0 && !wins {
			return open
		}
		shortage = cmp.Or(shortage, job.Append(logged.meter, &logged.last, backgraph.SettledAs(node, wins)))
		return 0
	})
	return cmp.Or(err, shortage)
}

func (r *Reach) number(standIn game.Position) int {
	key := r.id.KeyOf(standIn)
	hash, err := r.keys.Hash(key)
	if err != nil {
		return -1 // a search meets the error
	}
	return r.keys.Number(key, hash)
}

// asList returns the rules as those of an Enumerator.
func (r *Reach) asList() *game.Rules {
	list := *r.rules
	list.Size, list.Index, list.Unmoves = r.Len(), r.number, nil
	list.Position = func(number int) (game.Position, bool) { return r.at(number), true }
	list.Direct = game.Direct{ListMoves: func(l *game.IndexList) func(game.Position) {
		s := r.newScout()
		return func(from game.Position) { s.listNumbers(from, l) }
	}}
	return &list
}

func (s *scout) listNumbers(from game.Position, l *game.IndexList) {
	s.forget()
	s.from, s.err = from, nil
	s.listMoves(from)
	s.expect(s.found)
	for i := range s.found {
		move := &s.found[i]
		number := s.keys.Number(move.key, move.hash)
		if number < 0 {
			s.hasLost.Store(true)
		}
		if !l.Add(move.standIn, number) {
			return
		}
	}
	if s.err != nil {
		l.Add(from, -1) // which ends the sweep, as the list is not whole
	}
}

// Verdict returns that of a stand-in, or 0 if it cannot follow the start.
func (r *Reach) Verdict(standIn game.Position) table.Verdict {
	return table.Verdict(r.solver.table.First(r.number(standIn)))
}

// Searched returns the verdicts for a file.
func (r *Reach) Searched() tablebase.Searched {
	return tablebase.Searched{Kind: tablebase.Exact, Len: r.Len(), Sources: table.Sources{ByKey: r.keys.Source(r.solver.table.At)}}
}
