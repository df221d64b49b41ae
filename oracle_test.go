package cgt_test

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/cgt/cgt"
)

// An oracle solves a game by the definitions, with none of the library's code: it
// lists the whole graph and goes over it until nothing changes.
type oracle[S comparable] struct {
	moves      map[S][]S
	outcome    map[S]cgt.Outcome
	remoteness map[S]int
	grundy     map[S]cgt.Nimber // only where no cycle can follow
	valuesAdd  bool
}

func newOracle[S comparable](g cgt.Game[S], misere bool, starts []S) *oracle[S] {
	referee, refereed := g.(cgt.Referee[S])
	o := &oracle[S]{map[S][]S{}, map[S]cgt.Outcome{}, map[S]int{}, map[S]cgt.Nimber{}, !misere && !refereed}
	var all []S
	for todo := slices.Clone(starts); len(todo) > 0; todo = todo[1:] {
		s := todo[0]
		if _, listed := o.moves[s]; listed {
			continue
		}
		all, o.moves[s], o.outcome[s], o.remoteness[s] = append(all, s), nil, cgt.Draw, -1
		result := cgt.Unknown
		if refereed {
			result = referee.Result(s)
		}
		if result == cgt.Unknown {
			if o.moves[s] = slices.Collect(g.Moves(s)); len(o.moves[s]) == 0 {
				result = cgt.Loss
			}
		}
		if result == cgt.Loss || result == cgt.Win {
			if o.outcome[s], o.remoteness[s] = result, 0; misere {
				o.outcome[s] = flip(result)
			}
		}
		todo = append(todo, o.moves[s]...)
	}
	for round, changed := 1, true; changed; round++ {
		changed = false
		for _, s := range all {
			changed = o.settle(s, round) || changed
			changed = o.value(s) || changed
		}
	}
	return o
}

func flip(o cgt.Outcome) cgt.Outcome {
	return map[cgt.Outcome]cgt.Outcome{cgt.Loss: cgt.Win, cgt.Draw: cgt.Draw, cgt.Win: cgt.Loss}[o]
}

// settle decides s if its moves were decided in earlier rounds.
func (o *oracle[S]) settle(s S, round int) bool {
	if o.outcome[s] != cgt.Draw || len(o.moves[s]) == 0 {
		return false
	}
	result := cgt.Loss
	for _, to := range o.moves[s] {
		if o.outcome[to] == cgt.Loss && o.remoteness[to] < round {
			result = cgt.Win
			break
		}
		if o.outcome[to] != cgt.Win || o.remoteness[to] == round {
			result = cgt.Draw
		}
	}
	if result != cgt.Draw {
		o.outcome[s], o.remoteness[s] = result, round
	}
	return result != cgt.Draw
}

func (o *oracle[S]) value(s S) bool {
	if _, valued := o.grundy[s]; valued {
		return false
	}
	var seen []cgt.Nimber
	for _, to := range o.moves[s] {
		v, valued := o.grundy[to]
		if !valued {
			return false
		}
		seen = append(seen, v)
	}
	o.grundy[s] = 0
	for slices.Contains(seen, o.grundy[s]) {
		o.grundy[s]++
	}
	return true
}

func (o *oracle[S]) rank(to S) cgt.RankedMove[S] {
	if o.outcome[to] == cgt.Draw {
		return cgt.RankedMove[S]{To: to, Outcome: cgt.Draw, Remoteness: -1}
	}
	return cgt.RankedMove[S]{To: to, Outcome: flip(o.outcome[to]), Remoteness: o.remoteness[to] + 1}
}

// optimal reports whether a move is legal, keeps the outcome and, if timed, the remoteness.
func (o *oracle[S]) optimal(s, to S, timed bool) bool {
	r := o.rank(to)
	return slices.Contains(o.moves[s], to) && r.Outcome == o.outcome[s] && (!timed || r.Remoteness == o.remoteness[s])
}

// A promise is what a solver owes beyond exact answers.
type promise struct {
	timed  bool // BestMove is the quickest win and the slowest loss
	prunes bool // Grundy may pass a cycle by
}

// queries returns a check of each query on s, to be run in any order.
func (o *oracle[S]) queries(t reporter, solver *cgt.Solver[S], s S, p promise) []func() {
	about := func(what string) string { return fmt.Sprintf("%s of %v", what, s) }
	wins := slices.DeleteFunc(slices.Clone(o.moves[s]), func(to S) bool { return o.outcome[to] != cgt.Loss })
	return []func(){
		func() { equal(t, about("Outcome"), must(solver.Outcome(ctx, s))(t), o.outcome[s]) },
		func() {
			one := must(solver.WinningMoves(ctx, s, 1))(t)
			equal(t, about("one winning move"), len(one) == 1 && slices.Contains(wins, one[0]), len(wins) > 0)
		},
		func() { sameSet(t, about("WinningMoves"), must(solver.WinningMoves(ctx, s, -1))(t), wins) },
		func() {
			got, err := solver.Grundy(ctx, s)
			switch want, valued := o.grundy[s]; {
			case !o.valuesAdd:
				fails(t, about("Grundy"), err, cgt.ErrNoGrundy)
			case valued:
				equal(t, about("Grundy"), must(got, err)(t), want)
			case p.prunes && err == nil:
				equal(t, about("Grundy being 0"), got == 0, o.outcome[s] == cgt.Loss)
			default:
				fails(t, about("Grundy"), err, cgt.ErrCycle)
			}
		},
		func() { o.checkPlay(t, "BestMove", solver.BestMove, s, p.timed) },
		func() { o.checkPlay(t, "GoodMove", solver.GoodMove, s, false) },
		func() {
			for _, moves := range []int{o.remoteness[s] - 1, o.remoteness[s], 3, math.MaxInt} {
				moves = max(moves, 0)
				want := o.outcome[s] == cgt.Win && o.remoteness[s] <= moves
				equal(t, about(fmt.Sprint("a win within ", moves)), must(solver.WinsWithin(ctx, s, moves))(t), want)
			}
		},
		func() { equal(t, about("Remoteness"), must(solver.Remoteness(ctx, s))(t), o.remoteness[s]) },
		func() { o.checkLine(t, s, must(solver.Line(ctx, s))(t)) },
		func() { o.checkRanks(t, s, must(solver.RankedMoves(ctx, s))(t)) },
	}
}

// checkPlay plays a win out against the longest defence.
func (o *oracle[S]) checkPlay(t reporter, name string, choose func(context.Context, S) (S, error), s S, timed bool) {
	for range len(o.moves) + 1 {
		to, err := choose(ctx, s)
		if len(o.moves[s]) == 0 {
			fails(t, fmt.Sprint(name, " of ", s), err, cgt.ErrGameOver)
			return
		}
		if !o.optimal(s, must(to, err)(t), timed) {
			t.Fatalf("%s of %v is %+v", name, s, o.rank(to))
		}
		if o.outcome[s] != cgt.Win || len(o.moves[to]) == 0 {
			return
		}
		s = slices.MaxFunc(o.moves[to], func(a, b S) int { return o.remoteness[a] - o.remoteness[b] })
	}
	t.Fatalf("%s never ends the game, and passes %v", name, s)
}

func (o *oracle[S]) checkLine(t reporter, start S, line []S) {
	s, seen := start, map[S]bool{}
	for _, to := range line {
		if !o.optimal(s, to, true) || seen[s] {
			t.Fatalf("the line from %v is %v, which is wrong at %v", start, line, to)
		}
		seen[s], s = true, to
	}
	if len(o.moves[s]) > 0 && !seen[s] {
		t.Fatalf("the line from %v is %v, which neither ends nor repeats", start, line)
	}
}

func (o *oracle[S]) checkRanks(t reporter, s S, ranked []cgt.RankedMove[S]) {
	var want []cgt.RankedMove[S]
	for _, to := range o.moves[s] {
		want = append(want, o.rank(to))
	}
	sameSet(t, fmt.Sprint("RankedMoves of ", s), ranked, want)
	merit := func(r cgt.RankedMove[S]) int { return (int(r.Outcome) - int(cgt.Draw)) * (1<<20 - r.Remoteness) }
	if !slices.IsSortedFunc(ranked, func(a, b cgt.RankedMove[S]) int { return merit(b) - merit(a) }) {
		t.Fatalf("RankedMoves of %v are out of order: %v", s, ranked)
	}
}

// agreesWithOracle asks every query about every position, in both conventions.
func agreesWithOracle[S comparable](t reporter, g cgt.Game[S], positions []S) {
	for _, misere := range []bool{false, true} {
		o, solver := newOracle(g, misere, positions), cgt.NewSolver(g, conventions(misere)...)
		for _, s := range positions {
			for _, query := range o.queries(t, solver, s, promise{}) {
				query()
			}
		}
	}
}
