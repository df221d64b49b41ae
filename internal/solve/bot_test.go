package solve_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

func within(t *testing.T, d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(Ctx, d)
	t.Cleanup(cancel)
	return ctx
}

// wild is a graph whose estimates have nothing to do with it.
type wild struct{ unlisted }

func (wild) Estimate(s int) int { return []int{math.MinInt, math.MaxInt, 0, s, -s}[s*7919%5] }

// The graphs are too large to solve in the time, so that most choices are guesses.
func TestChoicesAgreeWithTheOracle(t *testing.T) {
	const size = 20_000
	methods := map[string]int{}
	for seed := range uint64(Sized(8, 100)) {
		rng := Seeded(seed)
		graph, misere := unlisted{tangle(rng, size)}, seed%4 == 3
		g := []cgt.Game[int]{graph, wild{graph}}[seed%2]
		opts := append(Conventions(misere), cgt.WithWorkers(1+rng.IntN(8)), cgt.WithMemoryLimit([]int64{1 << 30, 100 << 10, 4 << 20}[seed%3]))
		o, solver := NewOracle(g, misere, UpTo(size-1)), cgt.NewSolver(g, opts...)
		for range 40 {
			s := rng.IntN(size)
			ctx, cancel := context.WithTimeout(Ctx, 20*time.Millisecond)
			if _, err := solver.ChooseMove(cancelledBy{ctx, EndingAfter(rng.Int64N(400))}, s); !errors.Is(err, context.Canceled) && len(o.Lists[s]) > 0 {
				Succeeds(t, err)
			}
			cancel()
			choice, err := solver.ChooseMove(within(t, time.Duration(rng.IntN(6)-1)*time.Millisecond), s)
			o.CheckChoice(t, s, choice, err)
			method, _ := solver.LastMethod()
			methods[method]++
		}
		// No guess has become a result.
		solver = Loaded(t, cgt.NewSolver(g, Conventions(misere)...), Saved(t, solver))
		for range 20 {
			s := rng.IntN(size)
			Equal(t, "a remoteness", Must(solver.Remoteness(Ctx, s))(t), o.Remoteness[s])
		}
	}
	Equal(t, fmt.Sprint("whether ", methods, " has both"), methods["guess"] > 0 && methods["alpha-beta"] > 0, true)
}

// cancelledBy has the deadline of one context, and the error of another.
type cancelledBy struct {
	context.Context
	other context.Context
}

func (c cancelledBy) Err() error { return c.other.Err() }

func TestABotWinsWhatItHasProved(t *testing.T) {
	g, _ := NewCheckers(8)
	s, solver := Pieces{Mine: 0x50004000040201, Theirs: 0x8000040, Kings: 0x40000000000040}, cgt.NewSolver(g)
	defender := cgt.NewSolver(g)
	for left := 15; left > 0; left -= 2 {
		choice := Must(solver.ChooseMove(within(t, time.Minute), s))(t)
		Equal(t, "the choice", choice, cgt.Choice[Pieces]{To: choice.To, Outcome: cgt.Win, Depth: left})
		reply, err := defender.ChooseMove(within(t, time.Minute), choice.To)
		if left == 1 {
			Fails(t, "a reply", err, cgt.ErrGameOver)
			break
		}
		Equal(t, "the reply", Must(reply, err)(t), cgt.Choice[Pieces]{To: reply.To, Outcome: cgt.Loss, Depth: left - 1})
		s = reply.To
	}
}

// lure is an endless game in which each first move but one loses, and looks the better for it.
type lure struct{}

func (lure) Moves(s [2]int) iter.Seq[[2]int] {
	switch way, moves := s[0], s[1]; {
	case moves == 0:
		return slices.Values([][2]int{{-1, 1}, {-2, 1}, {1, 1}, {-3, 1}})
	case way > 0:
		return slices.Values([][2]int{{2 * way % 1_000_003, moves + 1}, {3 * way % 1_000_003, moves + 1}})
	case moves < -2*way:
		return slices.Values([][2]int{{way, moves + 1}})
	}
	return slices.Values([][2]int{})
}

func (lure) Estimate(s [2]int) int { return min(s[0], 0) * 1000 * (s[1]%2*2 - 1) }

func TestAChoiceIsNotLured(t *testing.T) {
	choice := Must(cgt.NewSolver(lure{}).ChooseMove(within(t, 100*time.Millisecond), [2]int{}))(t)
	Equal(t, "the choice", choice, cgt.Choice[[2]int]{To: [2]int{1, 1}, Depth: choice.Depth})
}

func TestABotKeepsToItsMemory(t *testing.T) {
	const limit = 1 << 20
	g, start := NewLinesOfAction(7)
	solver := cgt.NewSolver(g, cgt.WithMemoryLimit(limit))
	for seed := range uint64(50) {
		Must(solver.ChooseMove(within(t, 4*time.Millisecond), Opening(Seeded(seed), g, start, 4)))(t)
		Equal(t, fmt.Sprint("whether ", solver.Stats(), " is little"), solver.Stats().Bytes <= limit*3/8, true)
	}
}

func TestChoicesInBuiltInGames(t *testing.T) {
	ctx := within(t, time.Minute)
	Equal(t, "Nim", Must(cgt.NewSolver(cgt.Nim{}).ChooseMove(ctx, cgt.PilesOf(Huge, 3)))(t).To, cgt.PilesOf(3, 3))
	Equal(t, "squares", Must(cgt.NewSolver(cgt.SubtractSquare{}).ChooseMove(ctx, 34))(t).Outcome, cgt.Loss)
	row := cgt.CoinRow[int]{3, 9, 1, 2}
	Equal(t, "coins", Must(cgt.NewScoringSolver(row).ChooseMove(ctx, row.Whole()))(t).Margin, 7)

	// These are too large to solve, and have more moves than could be listed.
	squares := cgt.NewSolver(cgt.SubtractSquare{}, cgt.WithMemoryLimit(1<<20))
	choice := Must(squares.ChooseMove(within(t, 20*time.Millisecond), Huge-2))(t)
	Equal(t, "a move of squares", Must(squares.IsMove(Ctx, Huge-2, choice.To))(t), true)
	octal := cgt.NewSolver(cgt.Octal("0.007"))
	to := Must(octal.ChooseMove(within(t, 20*time.Millisecond), cgt.PilesOf(Huge)))(t).To
	Equal(t, "what is left", Total(to.Ints()), Huge-3)
}

type wildPoints struct{ ScoredEnds[float64] }

func (wildPoints) Estimate(s int) int { return wild{}.Estimate(s) }

func TestScoringChoicesAgreeWithMinimax(t *testing.T) {
	const size = 5000
	exact := map[bool]int{}
	for seed := range uint64(Sized(12, 100)) {
		rng := Seeded(seed)
		gain := func() float64 { return float64(rng.IntN(7)-3) / float64(1+seed%2) }
		ends := ScoreEnds(ScoreGraph(RandomGraph(rng, size, false), gain), gain)
		g := []cgt.ScoringGame[int, float64]{ends, wildPoints{ends}, ends.ScoredList}[seed%3]
		o := PlainScores[int, float64]{Game: g, Memo: map[int]cgt.Totals[float64]{}}
		solver := cgt.NewScoringSolver(g, cgt.WithWorkers(1+rng.IntN(8)))
		for _, s := range []int{size - 1, size - 2, size / 2, 20, 0} {
			choice, err := solver.ChooseMove(within(t, time.Millisecond), s)
			o.CheckChoice(t, s, choice, err)
			exact[choice.IsExact]++
		}
	}
	Equal(t, fmt.Sprint("whether ", exact, " has both"), len(exact), 2)
}

func TestAChoiceInAScoringGameThatRepeats(t *testing.T) {
	g := ScoredList[int8]{{{To: 1}, {To: 2, Gain: 5}}, {{To: 0}}, {{To: 3, Gain: 2}}, nil}
	choice := Must(cgt.NewScoringSolver(g).ChooseMove(within(t, 50*time.Millisecond), 0))(t)
	Equal(t, "the choice", choice, cgt.ScoringChoice[int, int8]{ScoringMove: g[0][1], Margin: 3, IsExact: true, Depth: choice.Depth})
	// With points for both on the cycle there is no margin, but there is still a guess.
	g[0][0].Gain, g[1][0].Gain = 1, 1
	Equal(t, "whether that choice is exact", Must(cgt.NewScoringSolver(g).ChooseMove(within(t, 50*time.Millisecond), 0))(t).IsExact, false)
}

// The rules take so long that a search must look at the clock after each move.
func TestSlowRulesAreStoppedSoon(t *testing.T) {
	moves := 0
	solver := cgt.NewSolver(SeqOf[uint64](func(s uint64, yield func(uint64) bool) {
		for i := uint64(0); i < 30 && yield(s*31+i); i++ {
			moves++
			time.Sleep(time.Millisecond)
		}
	}))
	Must(solver.ChooseMove(within(t, 0), 1))(t)
	Equal(t, fmt.Sprintf("whether %d moves are few", moves), moves < 60, true)
}
