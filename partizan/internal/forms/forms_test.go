package forms

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cgt/cgt/internal/job"
)

// randomDyadic is often at the edge of fixed point, or past it.
func randomDyadic(rng *rand.Rand) Dyadic {
	sizes := []uint{0, 1, 3, 60, 61, 62, 63, 64, 65, 125, 200}
	n := new(big.Int).Lsh(big.NewInt(rng.Int64N(7)-3), sizes[rng.IntN(len(sizes))])
	return Fraction(n.Add(n, big.NewInt(rng.Int64N(5)-2)), sizes[rng.IntN(len(sizes))])
}

func TestDyadicsAgreeWithRationals(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for range 20_000 {
		x, y := randomDyadic(rng), randomDyadic(rng)
		sum, floor := new(big.Rat).Add(x.Rat(), y.Rat()), new(big.Int).Div(x.Rat().Num(), x.Rat().Denom())
		if x.Add(y).Rat().Cmp(sum) != 0 || x.Add(y).Sub(y) != x || x.Compare(y) != x.Rat().Cmp(y.Rat()) {
			t.Fatalf("%v and %v have the sum %v and the order %d", x.Rat(), y.Rat(), x.Add(y).Rat(), x.Compare(y))
		}
		if x.Floor() != Fraction(floor, 0) || x.Sign() != x.Rat().Sign() || x.halved(1).Add(x.halved(1)) != x {
			t.Fatalf("%v has the floor %v and the half %v", x.Rat(), x.Floor().Rat(), x.halved(1).Rat())
		}
	}
}

func TestSimplestHasTheLeastDenominator(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	for range 2000 {
		lo := randomDyadic(rng)
		hi := lo.Add(randomDyadic(rng))
		if lo.Sign() < 0 || !lo.Less(hi) {
			continue
		}
		want := hi
		for shift := uint(0); want.Rat().Cmp(hi.Rat()) >= 0; shift++ {
			n := lo.Scaled(shift)
			want = Fraction(n.Add(n, big.NewInt(1)), shift)
		}
		if simplest(bound{lo, true}, bound{hi, true}) != want || simplest(bound{hi.Neg(), true}, bound{lo.Neg(), true}) != want.Neg() {
			t.Fatalf("between %v and %v, the simplest is not %v", lo.Rat(), hi.Rat(), want.Rat())
		}
	}
}

// A tree is a game with all its options, and the form that the table has given it.
type tree struct {
	left, right []*tree
	form        ID
}

// atMost is the definition: g ≤ h unless a left option of g is at least h, or a right option of h is at most g.
func atMost(g, h *tree) bool {
	return !slices.ContainsFunc(g.left, func(option *tree) bool { return atMost(h, option) }) &&
		!slices.ContainsFunc(h.right, func(option *tree) bool { return atMost(option, g) })
}

func randomTree(t *Table, rng *rand.Rand, height int) *tree {
	options := func() (trees []*tree, forms []ID) {
		for range min(rng.IntN(3), 2*height) {
			option := randomTree(t, rng, rng.IntN(height))
			trees, forms = append(trees, option), append(forms, option.form)
		}
		return trees, forms
	}
	left, leftForms := options()
	right, rightForms := options()
	return &tree{left, right, t.Make(leftForms, rightForms)}
}

func TestFormsAgreeWithTheDefinition(t *testing.T) {
	table, rng := NewTable(&job.Job{Meter: job.NewMeter(context.Background(), 1<<26, nil)}), rand.New(rand.NewPCG(2, 0))
	for i := range 5000 {
		g, h := randomTree(table, rng, 5), randomTree(table, rng, 5)
		if table.AtMost(g.form, h.form) != atMost(g, h) {
			t.Fatalf("pair %d is in the wrong order", i)
		}
		if isEqual := atMost(g, h) && atMost(h, g); isEqual != (g.form == h.form) {
			t.Fatalf("pair %d has the forms %d and %d", i, g.form, h.form)
		}
		if table.Add(table.Add(g.form, h.form), table.Neg(h.form)) != g.form || table.Err() != nil {
			t.Fatalf("in pair %d, a sum less the second is not the first: %v", i, table.Err())
		}
	}
}
