package winner

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/partizan/internal/evaluate"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// A testGame has each side's moves from each part. Part 0 has none. A position is up to four parts, and the negative of part p is part -p.
type testGame [][2][]parts

type parts [4]int8

func randomGame(rng *rand.Rand) testGame {
	g, isAllSmall := make(testGame, 10), rng.IntN(2) == 0
	for p := 1; p < len(g); p++ {
		for side := range g[p] {
			count := rng.IntN(4)
			if isAllSmall {
				count++
			}
			for range count {
				g[p][side] = append(g[p][side], parts{int8(rng.IntN(2*p-1) - p + 1), int8(rng.IntN(p/3 + 1))})
			}
		}
	}
	return g
}

func (g testGame) moves(p int8, side forms.Side) (moves []parts) {
	if p >= 0 {
		return g[p][side]
	}
	for _, to := range g[-p][side.Other()] {
		moves = append(moves, parts{-to[0], -to[1]})
	}
	return moves
}

// wins plays a whole sum out.
func (g testGame) wins(sum []int8, side forms.Side, known map[string]bool) bool {
	sum = slices.DeleteFunc(slices.Sorted(slices.Values(sum)), func(p int8) bool { return p == 0 })
	key := []byte{byte(side)}
	for _, p := range sum {
		key = append(key, byte(p))
	}
	wins, isKnown := known[string(key)]
	for i := 0; i < len(sum) && !isKnown && !wins; i++ {
		wins = slices.ContainsFunc(g.moves(sum[i], side), func(to parts) bool { return !g.wins(slices.Concat(sum[:i], sum[i+1:], to[:]), side.Other(), known) })
	}
	known[string(key)] = wins
	return wins
}

var packer = position.OfKey[parts]()

func (g testGame) search(limit int64, workers int) *Search {
	rules := evaluate.Rules{Identity: game.Plain(packer.Type)}
	for side := forms.Left; side <= forms.Right; side++ {
		rules.Moves[side] = game.NewLister(packer, func(s parts, yield func(parts) bool) { slices.Values(g.moves(s[0], side))(yield) })
	}
	rules.Split = game.NewLister(packer, func(s parts, yield func(parts) bool) {
		for _, p := range s {
			yield(parts{p})
		}
	})
	rules.Canonical = func(s game.Position) (game.Position, evaluate.Likeness) {
		p := packer.Unpack(s)[0]
		return packer.Pack(parts{max(p, -p)}), evaluate.LikenessOf(p < 0, false)
	}
	m := job.NewMeter(context.Background(), limit, nil)
	m.MayEvict, m.MostWorkers = true, workers
	t := forms.NewTable(&job.Job{Meter: m})
	return New(t, evaluate.New(t, rules))
}

func TestSearchAgreesWithPlay(t *testing.T) {
	valued, searched := 0, 0
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 0))
		g, known := randomGame(rng), map[string]bool{}
		const limit = 1 << 18
		s := g.search(limit, 1+int(seed%2))
		// With the values' share taken, it must do with parts alone.
		if seed%3 == 0 && s.job.Reserve(limit/valuesShare) != nil {
			t.Fatal("no room")
		}
		for range 6 {
			var sum parts
			for i := range 1 + rng.IntN(len(sum)-1) {
				sum[i] = int8(rng.IntN(2*len(g)-1) - len(g) + 1)
			}
			side, err := forms.Side(rng.IntN(2)), s.Allow(math.MaxInt32)
			if err != nil {
				t.Fatal(err)
			}
			wins, err := s.Wins(Sum{Positions: []game.Position{packer.Pack(sum)}}, side)
			if err != nil || wins != g.wins(sum[:], side, known) {
				t.Fatalf("with seed %d, side %d in %v has the answer %t, %v", seed, side, sum, wins, err)
			}
		}
		valued, searched = valued+s.job.Solved, searched+s.tables[sumsTable].Len()
	}
	if valued == 0 || searched == 0 {
		t.Fatalf("%d parts were valued, and %d sums searched", valued, searched)
	}
}

// Many switches make keys that are too long for one entry. The larger are taken first, so the first player gains 1 from each two.
func TestLongSums(t *testing.T) {
	s := testGame{}.search(1<<22, 1)
	a := s.analyst
	var switches []forms.ID
	for n := range int64(30) {
		switches = append(switches, a.Make([]forms.ID{a.Number(forms.Int(1000 + n))}, []forms.ID{a.Number(forms.Int(-1000 - n))}))
	}
	for _, few := range []int{12, 14} {
		for handicap := int64(few/2 - 1); handicap <= int64(few/2+1); handicap++ {
			err := s.Allow(math.MaxInt32)
			wins, otherErr := s.Wins(Sum{Forms: append(switches[30-few:30:30], a.Number(forms.Int(-handicap)))}, forms.Left)
			// At a tie Right has made the last move.
			if err != nil || otherErr != nil || wins != (handicap < int64(few/2)) {
				t.Fatalf("%d switches less %d have the answer %t, %v, %v", few, handicap, wins, err, otherErr)
			}
		}
	}
	if prefixes := s.tables[prefixesTable]; prefixes.Len() == 0 {
		t.Fatal("no key was long")
	}
}
