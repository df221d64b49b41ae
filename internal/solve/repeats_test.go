package solve_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// tangle returns a graph whose moves go anywhere, and few of whose positions are finished. Play is then long, and often drawn.
func tangle(rng *rand.Rand, size int) ListedGraph {
	g := Graph{Lists: make([][]int, size), Rng: rng}
	for s := range g.Lists {
		for range 1 + rng.IntN(4) {
			g.Lists[s] = append(g.Lists[s], rng.IntN(size))
		}
	}
	listed, ends := ListGraph(g, false), size/(3+rng.IntN(12))
	for range ends {
		if s := rng.IntN(size); rng.IntN(2) == 0 {
			listed.Results[s] = cgt.Outcome(1 + rng.IntN(3))
		} else {
			listed.Lists[s] = nil
		}
	}
	return listed
}

// unlisted hides all of a graph but its moves and its referee.
type unlisted struct{ g ListedGraph }

func (u unlisted) Moves(s int) iter.Seq[int] { return u.g.Moves(s) }
func (u unlisted) Result(s int) cgt.Outcome  { return u.g.Result(s) }

// The three ways to solve a walk take less and less memory.
func TestTanglesAgreeWithTheOracle(t *testing.T) {
	const size = 20_000
	methods := map[string]int{}
	for seed := range uint64(Sized(12, 120)) {
		rng := Seeded(seed)
		g, misere := unlisted{tangle(rng, size)}, seed%4 == 3
		limit := []int64{1 << 30, 1100 << 10, 640 << 10}[seed%3]
		opts := append(Conventions(misere), cgt.WithWorkers(1+rng.IntN(8)), cgt.WithMemoryLimit(limit))
		o, solver := NewOracle(g, misere, UpTo(size-1)), cgt.NewSolver(g, opts...)
		if seed%2 == 0 {
			solver = cgt.NewSolverFunc(g, func(s int) int32 { return int32(s) }, append(opts, cgt.WithMemoryLimit(limit+limit/3))...)
		}
		for range 30 {
			s := rng.IntN(size)
			if _, err := solver.Outcome(EndingAfter(rng.Int64N(30_000)), s); !errors.Is(err, context.Canceled) {
				Succeeds(t, err)
			}
			method, _ := solver.LastMethod()
			methods[method]++
			queries := o.Queries(t, solver, s, Promise{Timed: true})
			queries[0]()
			method, _ = solver.LastMethod()
			methods[method]++
			if i := rng.IntN(len(queries)); limit > 1<<20 || i != asksHowSoon {
				queries[i]()
			}
		}
	}
	Equal(t, fmt.Sprint("whether ", methods, " has both"), methods["retrograde"] > 0 && methods["alpha-beta"] > 0, true)
}

const asksHowSoon = 6

// inOrder lists the moves alike at each call, so that the same method answers on each run.
type inOrder struct{ unlisted }

func (g inOrder) Moves(s int) iter.Seq[int] { return slices.Values(g.g.Lists[s]) }

func TestTheVerdictsOfAWalkAreSaved(t *testing.T) {
	const size = 20_000
	g := inOrder{unlisted{tangle(Seeded(1), size)}}
	// So many moves are worth a walk.
	for s, moves := range g.g.Lists {
		g.g.Lists[s] = slices.Repeat(moves, 8)
	}
	o, solver := NewOracle(g, false, UpTo(size-1)), cgt.NewSolver(g)
	draw := slices.IndexFunc(UpTo(size-1), func(s int) bool {
		Equal(t, "the outcome", Must(solver.Outcome(Ctx, s))(t), o.Outcome[s])
		method, _ := solver.LastMethod()
		return method == "retrograde"
	})
	usedMethod(t, "a draw", solver, "retrograde", "repeat")
	loaded := Loaded(t, cgt.NewSolver(g), Saved(t, solver))
	for _, to := range o.Lists[draw] {
		Equal(t, "a remoteness", Must(loaded.Remoteness(Ctx, to))(t), o.Remoteness[to])
		usedMethod(t, "a loaded result", loaded, "lookup", "")
	}
}

func TestQueriesOnManyTanglesAreLinear(t *testing.T) {
	const tangles, size = 5, 4000
	calls := 0
	solver := cgt.NewSolver(cgt.Rules(func(s [2]int) [][2]int {
		calls++
		return [][2]int{{s[0], (s[1] + 1) % size}, {s[0], s[1] * 7 % size}, {s[0], s[1] / 2}}
	}))
	for i := range 1000 {
		Equal(t, "the outcome", Must(solver.Outcome(Ctx, [2]int{i % tangles, i}))(t), cgt.Draw)
	}
	Equal(t, fmt.Sprintf("whether %d calls are few", calls), calls < 20*tangles*size, true)
}

func TestANearWinInAGameThatRepeats(t *testing.T) {
	g, _ := NewCheckers(8)
	start := Pieces{Mine: 0x50004000040201, Theirs: 0x8000040, Kings: 0x40000000000040}
	_, want := Deepen(g, start)
	for _, opts := range [][]cgt.Option{nil, {cgt.WithWorkers(3)}, {cgt.WithEviction(), cgt.WithMemoryLimit(256 << 10)}} {
		solver := cgt.NewSolver(g, opts...)
		Equal(t, "the outcome", Must(solver.Outcome(Ctx, start))(t), cgt.Win)
		usedMethod(t, "a near win", solver, "alpha-beta", "")
		Equal(t, "the length of the line", len(Must(solver.Line(Ctx, start))(t)), want)
	}
}

// The first move wins, far from the start, and the others lead to no end of positions.
func TestALongWinInAnEndlessGame(t *testing.T) {
	const length = 20_001
	g := cgt.Rules(func(s [2]int) [][2]int {
		switch left, away := s[0], s[1]; {
		case away > 0:
			return [][2]int{s, {left, 2 * away % (1 << 30)}, {left, (2*away + 1) % (1 << 30)}}
		case left == length+2:
			return [][2]int{s, {length + 1, 0}}
		case left%2 == 1:
			return [][2]int{{left - 1, 0}, {left, 1}}
		case left > 0:
			return [][2]int{{left - 1, 0}}
		}
		return nil
	})
	solver := cgt.NewSolver(g)
	Equal(t, "the outcome", Must(solver.Outcome(Ctx, [2]int{length + 2, 0}))(t), cgt.Win)
	Equal(t, fmt.Sprint("whether ", solver.Stats(), " is little"), solver.Stats().Bytes < 64<<20, true)
}

// A board game that begins with 200 forced moves is still pruned.
func TestALongGameIsPruned(t *testing.T) {
	type late struct {
		wait int
		free uint64
	}
	calls := map[int]int{}
	for _, wait := range []int{0, 200} {
		solver := cgt.NewSolver(SeqOf[late](func(s late, yield func(late) bool) {
			calls[wait]++
			if s.wait > 0 {
				yield(late{s.wait - 1, s.free})
				return
			}
			Domineering{}.Moves(s.free)(func(to uint64) bool { return yield(late{0, to}) })
		}))
		Equal(t, "the outcome", Must(solver.Outcome(Ctx, late{wait, Grid(6, 6)}))(t), cgt.Win)
		usedMethod(t, "Domineering", solver, "alpha-beta", "")
	}
	Equal(t, fmt.Sprint("whether the calls ", calls, " are alike"), calls[200] < 3*calls[0], true)
}

func TestAnOutcomeMakesALaterRemotenessNoDearer(t *testing.T) {
	calls := map[bool]int{}
	for _, asksFirst := range []bool{false, true} {
		solver := cgt.NewSolver(cgt.Rules(func(heap int) []int {
			calls[asksFirst]++
			return slices.DeleteFunc([]int{heap - 999, heap - 100, heap - 7, heap - 1}, func(left int) bool { return left < 0 })
		}))
		if asksFirst {
			Must(solver.Outcome(Ctx, 50_000))(t)
			calls[true] = 0
		}
		Must(solver.Remoteness(Ctx, 100_000))(t)
	}
	Equal(t, fmt.Sprint("whether the calls ", calls, " are alike"), calls[true] < 2*calls[false], true)
}

// The search stores no position at its frontier, but a file must show that the moves from one have changed.
func TestAFileShowsAChangeAtTheFrontier(t *testing.T) {
	const length = 5
	chain := func(last int) cgt.Game[int] {
		return cgt.Rules(func(s int) []int { return []int{s + 1}[:min(last-s, 1)] })
	}
	solver := cgt.NewSolver(chain(length))
	Equal(t, "a win", Must(solver.WinsWithin(Ctx, 0, length))(t), true)
	file := Saved(t, solver)
	Loaded(t, cgt.NewSolver(chain(length)), file)
	Fails(t, "a longer chain", cgt.NewSolver(chain(length+1)).Load(Ctx, bytes.NewReader(file)), cgt.ErrInvalid)
}

// With a count of the moves in each position, nothing repeats and play need not end.
func TestANearWinInAnEndlessGame(t *testing.T) {
	type counted struct {
		Armies
		moves int
	}
	action, _ := NewLinesOfAction(5)
	calls := 0
	g := SeqOf[counted](func(s counted, yield func(counted) bool) {
		calls++
		if s.moves < 0 {
			yield(counted{s.Armies, s.moves - 1})
		} else if result := action.Result(s.Armies); result == cgt.Win {
			yield(counted{Armies{Mine: 0x81, Theirs: 1 << 16}, s.moves + 1}) // a loss
		} else if result == cgt.Unknown && (s.moves > 0 || yield(counted{s.Armies, -1})) {
			action.Moves(s.Armies)(func(to Armies) bool { return yield(counted{to, s.moves + 1}) })
		}
	})
	start := counted{Armies: Armies{Mine: 0x1210000002, Theirs: 0xc00130100}}
	for _, limit := range []int64{256 << 20, 16 << 20} {
		calls = 0
		solver := cgt.NewSolver(g, cgt.WithMemoryLimit(limit))
		moves := Must(solver.Remoteness(Ctx, start))(t)
		unbounded := calls
		Equal(t, "a win", Must(cgt.NewSolver(g).WinsWithin(Ctx, start, moves))(t), true)
		Equal(t, "a quicker one", Must(cgt.NewSolver(g).WinsWithin(Ctx, start, moves-1))(t), false)
		Equal(t, fmt.Sprintf("whether %d calls are few beside %d", unbounded, calls-unbounded), unbounded < 12*(calls-unbounded), true)
	}
}

// Past 125 moves a verdict takes a second byte, for which some of these limits have no room until the log of moves is dropped.
func TestRemotenessUnderAnyLimit(t *testing.T) {
	const width, depth = 101, 200
	g := Layers(width, depth)
	for limit := int64(1000 << 10); limit <= 1240<<10; limit += 40 << 10 {
		got, err := cgt.NewSolver(g, cgt.WithMemoryLimit(limit)).Remoteness(Ctx, width*depth-1)
		Equal(t, fmt.Sprint("the remoteness in ", limit, " bytes"), Must(got, err)(t), depth-1)
	}
}
