package gametest

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cgt/cgt"
)

// AskInAnyOrder checks random queries on one solver, so each meets what others left.
func AskInAnyOrder[S comparable](t Reporter, rng *rand.Rand, g cgt.Game[S], positions []S, p Promise) {
	misere := rng.IntN(3) == 0
	o, solver := NewOracle(g, misere, positions), cgt.NewSolver(g, Conventions(misere)...)
	for i := range 40 {
		s := positions[rng.IntN(len(positions))]
		if i == 0 {
			s = positions[len(positions)-1]
		}
		queries := o.Queries(t, solver, s, p)
		queries[rng.IntN(len(queries))]()
	}
}

// An oracle solves a game by the definitions, with none of the library's code: it
// lists the whole graph and goes over it until nothing changes.
type oracle[S comparable] struct {
	Lists      map[S][]S
	Outcome    map[S]cgt.Outcome
	Remoteness map[S]int
	grundy     map[S]cgt.Nimber // only where no cycle can follow
	valuesAdd  bool
}

// NewOracle solves all that can follow some starts.
func NewOracle[S comparable](g cgt.Game[S], misere bool, starts []S) *oracle[S] {
	referee, refereed := g.(cgt.Referee[S])
	o := &oracle[S]{map[S][]S{}, map[S]cgt.Outcome{}, map[S]int{}, map[S]cgt.Nimber{}, !misere && !refereed}
	var all []S
	for todo := slices.Clone(starts); len(todo) > 0; todo = todo[1:] {
		s := todo[0]
		if _, listed := o.Lists[s]; listed {
			continue
		}
		all, o.Lists[s], o.Outcome[s], o.Remoteness[s] = append(all, s), nil, cgt.Draw, -1
		result := cgt.Unknown
		if refereed {
			result = referee.Result(s)
		}
		if result == cgt.Unknown {
			o.Lists[s] = slices.Collect(g.Moves(s))
			if len(o.Lists[s]) == 0 {
				result = cgt.Loss
			}
		}
		if result == cgt.Loss || result == cgt.Win {
			o.Outcome[s], o.Remoteness[s] = result, 0
			if misere {
				o.Outcome[s] = flip(result)
			}
		}
		todo = append(todo, o.Lists[s]...)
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
	if o.Outcome[s] != cgt.Draw || len(o.Lists[s]) == 0 {
		return false
	}
	result := cgt.Loss
	for _, to := range o.Lists[s] {
		if o.Outcome[to] == cgt.Loss && o.Remoteness[to] < round {
			result = cgt.Win
			break
		}
		if o.Outcome[to] != cgt.Win || o.Remoteness[to] == round {
			result = cgt.Draw
		}
	}
	if result != cgt.Draw {
		o.Outcome[s], o.Remoteness[s] = result, round
	}
	return result != cgt.Draw
}

func (o *oracle[S]) value(s S) bool {
	if _, valued := o.grundy[s]; valued {
		return false
	}
	var seen []cgt.Nimber
	for _, to := range o.Lists[s] {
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
	if o.Outcome[to] == cgt.Draw {
		return cgt.RankedMove[S]{To: to, Outcome: cgt.Draw, Remoteness: -1}
	}
	return cgt.RankedMove[S]{To: to, Outcome: flip(o.Outcome[to]), Remoteness: o.Remoteness[to] + 1}
}

func (o *oracle[S]) rankWithin(to S, moves int) cgt.RankedMove[S] {
	if r := o.rank(to); r.Outcome != cgt.Draw && r.Remoteness <= moves {
		return r
	}
	return cgt.RankedMove[S]{To: to, Remoteness: -1}
}

// optimal reports whether a move is legal, keeps the outcome and, if timed, the remoteness.
func (o *oracle[S]) optimal(s, to S, timed bool) bool {
	r := o.rank(to)
	return slices.Contains(o.Lists[s], to) && r.Outcome == o.Outcome[s] && (!timed || r.Remoteness == o.Remoteness[s])
}

// A Promise is what a solver owes beyond exact answers.
type Promise struct {
	Timed  bool // BestMove is the quickest win and the slowest loss
	Prunes bool // Grundy may pass a cycle by
}

// Queries returns a check of each query on s, to be run in any order.
func (o *oracle[S]) Queries(t Reporter, solver *cgt.Solver[S], s S, p Promise) []func() {
	about := func(what string) string { return fmt.Sprintf("%s of %v", what, s) }
	wins := slices.DeleteFunc(slices.Clone(o.Lists[s]), func(to S) bool { return o.Outcome[to] != cgt.Loss })
	return []func(){
		func() { Equal(t, about("Outcome"), Must(solver.Outcome(Ctx, s))(t), o.Outcome[s]) },
		func() {
			one := Must(solver.WinningMoves(Ctx, s, 1))(t)
			Equal(t, about("one winning move"), len(one) == 1 && slices.Contains(wins, one[0]), len(wins) > 0)
		},
		func() { SameSet(t, about("WinningMoves"), Must(solver.WinningMoves(Ctx, s, -1))(t), wins) },
		func() {
			got, err := solver.Grundy(Ctx, s)
			switch want, valued := o.grundy[s]; {
			case !o.valuesAdd:
				Fails(t, about("Grundy"), err, cgt.ErrNoGrundy)
			case valued:
				Equal(t, about("Grundy"), Must(got, err)(t), want)
			case p.Prunes && err == nil:
				Equal(t, about("Grundy being 0"), got == 0, o.Outcome[s] == cgt.Loss)
			default:
				Fails(t, about("Grundy"), err, cgt.ErrCycle)
			}
		},
		func() { o.checkPlay(t, "BestMove", solver.BestMove, s, p.Timed) },
		func() { o.checkPlay(t, "GoodMove", solver.GoodMove, s, false) },
		func() {
			for _, moves := range []int{o.Remoteness[s] - 1, o.Remoteness[s], 3, math.MaxInt} {
				moves = max(moves, 0)
				want := o.Outcome[s] == cgt.Win && o.Remoteness[s] <= moves
				Equal(t, about(fmt.Sprint("a win within ", moves)), Must(solver.WinsWithin(Ctx, s, moves))(t), want)
			}
		},
		func() { Equal(t, about("Remoteness"), Must(solver.Remoteness(Ctx, s))(t), o.Remoteness[s]) },
		func() { o.checkLine(t, s, Must(solver.Line(Ctx, s))(t)) },
		func() { o.checkRanks(t, s, Must(solver.RankedMoves(Ctx, s))(t), o.rank) },
		func() {
			choice, err := solver.ChooseMove(Ctx, s)
			o.CheckChoice(t, s, choice, err)
			Equal(t, about("the outcome of ChooseMove"), choice.Outcome == o.Outcome[s], err == nil)
		},
		func() {
			for _, moves := range []int{o.Remoteness[s] - 1, o.Remoteness[s], 3, math.MaxInt} {
				moves = max(moves, 0)
				o.checkRanks(t, s, Must(solver.RankedWithin(Ctx, s, moves))(t), func(to S) cgt.RankedMove[S] { return o.rankWithin(to, moves) })
			}
		},
	}
}

// CheckChoice checks all that a choice from s claims.
func (o *oracle[S]) CheckChoice(t Reporter, s S, c cgt.Choice[S], err error) {
	if len(o.Lists[s]) == 0 {
		Fails(t, fmt.Sprint("ChooseMove of ", s), err, cgt.ErrGameOver)
		return
	}
	Succeeds(t, err)
	r := o.rank(c.To)
	isRight := r.Outcome == c.Outcome && o.Outcome[s] == c.Outcome && r.Remoteness <= c.Depth
	if c.Outcome == cgt.Unknown {
		missesWin := o.Outcome[s] == cgt.Win && o.Remoteness[s] <= c.Depth
		isRight = !missesWin && o.rankWithin(c.To, c.Depth).Outcome != cgt.Loss
	}
	if !isRight || !slices.Contains(o.Lists[s], c.To) {
		t.Fatalf("ChooseMove of %v, a %v in %d, is %+v, which is %+v", s, o.Outcome[s], o.Remoteness[s], c, r)
	}
}

// checkPlay plays a win out against the longest defence.
func (o *oracle[S]) checkPlay(t Reporter, name string, choose func(context.Context, S) (S, error), s S, timed bool) {
	for range len(o.Lists) + 1 {
		to, err := choose(Ctx, s)
		if len(o.Lists[s]) == 0 {
			Fails(t, fmt.Sprint(name, " of ", s), err, cgt.ErrGameOver)
			return
		}
		if !o.optimal(s, Must(to, err)(t), timed) {
			t.Fatalf("%s of %v is %+v", name, s, o.rank(to))
		}
		if o.Outcome[s] != cgt.Win || len(o.Lists[to]) == 0 {
			return
		}
		s = slices.MaxFunc(o.Lists[to], func(a, b S) int { return o.Remoteness[a] - o.Remoteness[b] })
	}
	t.Fatalf("%s never ends the game, and passes %v", name, s)
}

func (o *oracle[S]) checkLine(t Reporter, start S, line []S) {
	s, seen := start, map[S]bool{}
	for _, to := range line {
		if !o.optimal(s, to, true) || seen[s] {
			t.Fatalf("the line from %v is %v, which is wrong at %v", start, line, to)
		}
		seen[s], s = true, to
	}
	if len(o.Lists[s]) > 0 && !seen[s] {
		t.Fatalf("the line from %v is %v, which neither ends nor repeats", start, line)
	}
}

func (o *oracle[S]) checkRanks(t Reporter, s S, ranked []cgt.RankedMove[S], rank func(S) cgt.RankedMove[S]) {
	var want []cgt.RankedMove[S]
	for _, to := range o.Lists[s] {
		want = append(want, rank(to))
	}
	SameSet(t, fmt.Sprint("RankedMoves of ", s), ranked, want)
	merit := func(r cgt.RankedMove[S]) int {
		return (int(cmp.Or(r.Outcome, cgt.Draw)) - int(cgt.Draw)) * (1<<20 - r.Remoteness)
	}
	if !slices.IsSortedFunc(ranked, func(a, b cgt.RankedMove[S]) int { return merit(b) - merit(a) }) {
		t.Fatalf("RankedMoves of %v are out of order: %v", s, ranked)
	}
}

// AgreesWithOracle asks every query about every position, in both conventions.
func AgreesWithOracle[S comparable](t Reporter, g cgt.Game[S], positions []S) {
	for _, misere := range []bool{false, true} {
		o, solver := NewOracle(g, misere, positions), cgt.NewSolver(g, Conventions(misere)...)
		for _, s := range positions {
			for _, query := range o.Queries(t, solver, s, Promise{}) {
				query()
			}
		}
	}
}

// TablesMatchSolver compares the tables of the heaps 0 to n with a solver.
func TablesMatchSolver[S int | cgt.Piles](t *testing.T, g cgt.Game[S], n int, position func(int) S) {
	t.Helper()
	for _, misere := range []bool{false, true} {
		solver := cgt.NewSolver(g, Conventions(misere)...)
		outcomes := Must(cgt.NewOutcomeTable(Ctx, g, n, Conventions(misere)...))(t)
		var losing []int
		counts := map[cgt.Outcome]int{}
		for heap, o := range outcomes.All() {
			Equal(t, fmt.Sprint("heap ", heap), o, Must(solver.Outcome(Ctx, position(heap)))(t))
			counts[o]++
			if o == cgt.Loss {
				losing = append(losing, heap)
			}
		}
		Equal(t, "the losing heaps", slices.Collect(outcomes.Losing()), losing)
		Equal(t, "Len", outcomes.Len(), n+1)
		Equal(t, "Counts", outcomes.Counts(), counts)

		values, err := cgt.NewGrundyTable(Ctx, g, n, Conventions(misere)...)
		tally := map[cgt.Nimber]int{}
		for heap := range n + 1 {
			want, fault := solver.Grundy(Ctx, position(heap))
			if fault != nil {
				Equal(t, "whether the table fails too", err != nil, true)
				break
			}
			tally[want]++
			if err == nil {
				Equal(t, fmt.Sprint("the value of ", heap), values.At(heap), want)
			}
			if heap == n {
				Equal(t, "Counts", Must(values, err)(t).Counts(), tally)
				Equal(t, "the heaps of value 0", slices.Collect(values.Losing()), losing)
			}
		}
	}
}
