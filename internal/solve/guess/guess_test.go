package guess

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/internal/table/tablebase"
)

type step = struct {
	To    int
	Gain  float64
	Again bool
}

// A graph has moves that all go down, and estimates that mean nothing.
type graph struct {
	moves     [][]step
	estimates []int
}

func (g graph) Estimate(s int) int { return g.estimates[s] }

func newGraph(rng *rand.Rand, size int, isScoring bool) (g graph) {
	for s := range size {
		var moves []step
		for range min(s, 1+rng.IntN(4)) {
			move := step{To: max(s-1-rng.IntN(6), 0)}
			if isScoring {
				move.Gain, move.Again = float64(rng.IntN(9)-4)/4, rng.IntN(3) == 0
			}
			moves = append(moves, move)
		}
		g.moves, g.estimates = append(g.moves, moves), append(g.estimates, rng.IntN(21)-10)
	}
	return g
}

func (g graph) rules(isScoring bool) *game.Rules {
	a := game.OwnKeys[int]()
	a.ReadParts(g)
	steps := func(s int, yield func(step) bool) { slices.Values(g.moves[s])(yield) }
	if isScoring {
		game.SetScoringMoves[int, float64](a, steps, steps)
		return a.Rules
	}
	moves := func(s int, yield func(int) bool) { steps(s, func(move step) bool { return yield(move.To) }) }
	a.SetMoves(moves, moves)
	return a.Rules
}

// worths returns those of the moves from the last position by minimax. In a game that is won or lost they are 1 and -1.
func (g graph) worths(isScoring bool) (worths []float64) {
	values := make([]float64, len(g.moves))
	if !isScoring {
		values[0] = -1
	}
	for s := 1; s < len(values); s++ {
		worths = nil
		for _, move := range g.moves[s] {
			worths = append(worths, move.Gain+map[bool]float64{true: values[move.To], false: -values[move.To]}[move.Again])
		}
		values[s] = slices.Max(worths)
	}
	return worths
}

// Given time, a guess sees the end of the game, whatever the estimates, the table and the workers.
func TestSettledGuessesAreRight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		size, isScoring := rapid.IntRange(2, 40).Draw(t, "size"), rapid.Bool().Draw(t, "scoring")
		g, j := newGraph(rng, size, isScoring), &job.Job{Meter: job.NewMeter(context.Background(), 1<<30, nil)}
		rules := g.rules(isScoring)
		j.MostWorkers = 1 + rng.IntN(8)
		s := New(j, rules, tablebase.New(rules, table.NewRoots(&rules.Identity, 1<<20), nil))
		if err := s.Reserve(1 << (8 + rng.IntN(8))); err != nil {
			t.Fatal(err)
		}
		root := game.OwnKeys[int]().Packer.Pack(size - 1)
		var moves []game.Move
		rules.Moves.Bind(func(to game.Position, r game.Reward) bool {
			moves = append(moves, game.Move{To: to, Reward: r})
			return true
		})(root)
		guess, err := Guess{Index: -1}, error(nil)
		for err == nil && !guess.IsSettled {
			guess, err = s.round(root, moves, guess, true)
		}
		worths := g.worths(isScoring)
		if !isScoring {
			guess.Value = math.Round(guess.Value / won)
		}
		if best := slices.Max(worths); err != nil || guess.Value != best || worths[guess.Index] != best {
			t.Fatalf("the guess is %+v, %v, among %v", guess, err, worths)
		}
	})
}
