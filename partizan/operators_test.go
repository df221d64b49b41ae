package partizan_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/partizan"
)

// The figures are from the tests of Aaron Siegel's CGSuite, and of cgt-tools.
func TestPublishedOperators(t *testing.T) {
	const g = "{3||2+*|1+*}"
	for _, row := range []string{
		"heat " + g + " 1/2 {7/2|||5/2|3/2||+-1/2}", "heat " + g + " 1 {4|||3|1||0|-2}", "heat " + g + " -3/4 9/4*", "heat " + g + " -1 9/4",
		"heat " + g + " -2 3/2", "heat " + g + " -4 0", "heat " + g + " * {3*||2|1}",
		"norton 0 ^ 0", "norton (-4) ^ v4", "norton (1/2) ^ {^^*|v*}", "norton ^ ^ {^^*||0|v4}", "norton Tiny(2) ^ {^^*||0|v6}",
		"overheat " + g + " * 1+* {1||+-(1*)|-1,{-1|-3}}", "overheat (7/16) 0 0 ^[3]",
		"reduce {3||2*|1*} {3||2|1}", "reduce {{2|0},1*|*} {1|0}", "reduce 73/16v9*8 73/16",
		"reduce {3/2*|1/2||{0|-3},{-1*,{-1/2|-1*}|-5/2}} {3/2|1/2||{0|-3},{-1/2|-1||-5/2}}",
		"weigh {1|^^||^} 2", "weigh Tiny(2) 0", "cool 1/4 -1/4 1/4*", "cool 1/2 -1 {1|0}", "cool 3 -1 3",
	} {
		var v [4]partizan.Value
		f := strings.Fields(row)
		for i, text := range f[1:] {
			v[i] = parse(t, text)
		}
		got, err := map[string]func() (partizan.Value, error){
			"heat":     func() (partizan.Value, error) { return v[0].Heat(ctx, v[1]) },
			"norton":   func() (partizan.Value, error) { return v[0].NortonProduct(ctx, v[1]) },
			"overheat": func() (partizan.Value, error) { return v[0].Overheat(ctx, v[1], v[2]) },
			"reduce":   func() (partizan.Value, error) { return v[0].Reduced(ctx) },
			"weigh":    func() (partizan.Value, error) { return v[0].AtomicWeight(ctx) },
			"cool":     func() (partizan.Value, error) { return v[0].Cool(ctx, v[1]) },
		}[f[0]]()
		same(t, row, must(got, err)(t), v[len(f)-2])
	}
}

func TestNortonProductsAdd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := randomValue(t, 1), randomValue(t, 0)
		unit := parse(t, rapid.SampledFrom([]string{"^", "1", "1*", "1/2", "{2|1}", "^2*"}).Draw(t, "unit"))
		times := func(v partizan.Value) partizan.Value { return must(v.NortonProduct(ctx, unit))(t) }
		same(t, "the product of a sum", times(add(t, a, b)), add(t, times(a), times(b)))
	})
}

// nearlyAtMost reports whether v is at most w plus an infinitesimal.
func nearlyAtMost(t reporter, v, w partizan.Value) bool {
	left, _ := add(t, v, w.Neg()).Stops()
	return left.Rat().Sign() <= 0
}

// isReduced is the definition of Grossman and Siegel: each subgame is a number, or is hot and has no option that is nearly dominated or nearly reversible.
func isReduced(t reporter, v partizan.Value) bool {
	if left, right := v.Stops(); left.Equal(right) {
		return v.Rat() != nil
	}
	for _, g := range []partizan.Value{v, v.Neg()} {
		options := slices.Collect(g.Options(partizan.Left))
		for _, option := range options {
			dominates := func(other partizan.Value) bool { return !other.Equal(option) && nearlyAtMost(t, option, other) }
			reverses := func(reply partizan.Value) bool { return nearlyAtMost(t, reply, g) }
			if !isReduced(t, option) || slices.ContainsFunc(options, dominates) || slices.ContainsFunc(slices.Collect(option.Options(partizan.Right)), reverses) {
				return false
			}
		}
	}
	return true
}

func TestReducedFormsAgreeWithTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := add(t, randomValue(t, 3), randomValue(t, 1))
		reduced := must(v.Reduced(ctx))(t)
		equal(t, "whether the difference is infinitesimal", nearlyAtMost(t, v, reduced) && nearlyAtMost(t, reduced, v), true)
		equal(t, "whether "+reduced.String()+" is reduced", isReduced(t, reduced), true)
	})
}

func TestWeightsOfInfinitesimalsThatAreNotAllSmall(t *testing.T) {
	var forms []string
	for _, threat := range []string{"1", "2"} {
		for _, left := range strings.Fields("^ ^2* ^3 ^4* v* v2 v3* v4") {
			for _, right := range strings.Fields("^ ^2 ^3 v v2 v3 0 * {^|-1} {^3|-1} {v|-1} {v2|-1}") {
				forms = append(forms, "{{"+threat+"|"+left+"}|"+right+"}")
			}
		}
	}
	weighed := 0
	for _, form := range forms {
		v := parse(t, form)
		weight, err := v.AtomicWeight(ctx)
		if errors.Is(err, partizan.ErrInvalid) || v.IsAllSmall() {
			continue
		}
		weighed++
		// Four copies are within two ups of four times the weight.
		rest := add(t, v, must(must(weight, err)(t).NortonProduct(ctx, parse(t, "v").Neg()))(t).Neg())
		rest = add(t, rest, rest)
		rest = add(t, rest, rest)
		equal(t, "the order above", must(rest.Compare(ctx, parse(t, "^2")))(t), partizan.Less)
		equal(t, "the order below", must(rest.Compare(ctx, parse(t, "v2")))(t), partizan.Greater)
	}
	equal(t, "whether any had a weight", weighed > 0, true)
}

func TestNamesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`(-?[1-3](/4)?)?([\^v](<[2-5]>|\[[2-5]\])\*?|(Tiny|Miny)\([1-3](/2)?\^?\*?\))`).Draw(t, "name")
		text = strings.Replace(strings.Replace(text, "2/4", "1/2", 1), "2/2", "1", 1)
		equal(t, "the text", parse(t, text).String(), text)
		equal(t, "the text after the plain one", parse(t, string(must(parse(t, text).MarshalText())(t))).String(), text)
		v := add(t, parse(t, text), randomValue(t, 1))
		same(t, "a sum, read back", parse(t, v.String()), v)
	})
}

func TestKeysAreEqualWhenValuesAre(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := randomValue(t, 2), randomValue(t, 2)
		equal(t, "whether the keys are equal", a.Key() == b.Key(), a.Equal(b))
		equal(t, "whether that of the negative is", a.Key() == a.Neg().Key(), a.Equal(a.Neg()))
		equal(t, "the key of a copy", add(t, add(t, a, b).Neg(), b).Neg().Key(), a.Key())
	})
}
