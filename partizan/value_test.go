package partizan_test

import (
	"context"
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/partizan"
)

// isCanonical plays out whether any option is dominated or reversible.
func isCanonical(g *tree) bool {
	atMost := func(a, b *tree) bool { o := order(a, b.neg()); return o == partizan.Less || o == partizan.Equal }
	for _, h := range []*tree{g, g.neg()} {
		for i, option := range h.left {
			others := slices.Delete(slices.Clone(h.left), i, i+1)
			if slices.ContainsFunc(others, func(other *tree) bool { return atMost(option, other) }) ||
				slices.ContainsFunc(option.right, func(reply *tree) bool { return atMost(reply, h) }) {
				return false
			}
		}
	}
	return true
}

func TestFormsAgreeWithPlay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		allSmall := rapid.Bool().Draw(t, "all-small")
		g, h := randomTree(t, 4, allSmall), randomTree(t, 3, allSmall)
		v, w := valueOf(t, g), valueOf(t, h)
		equal(t, "the form, against the game", order(treeOf(v), g.neg()), partizan.Equal)
		equal(t, "whether the form is canonical", isCanonical(treeOf(v)), true)
		equal(t, "the birthday", v.Birthday(), treeOf(v).depth())
		equal(t, "the order", must(v.Compare(ctx, w))(t), order(g, h.neg()))
		equal(t, "whether they are equal", v.Equal(w), order(g, h.neg()) == partizan.Equal)
		equal(t, "the sum, against the games", order(treeOf(add(t, v, w).Neg()), g, h), partizan.Equal)
		equal(t, "the outcome", v.Outcome(), map[partizan.Order]partizan.Outcome{">": "L", "<": "R", "||": "N", "=": "P"}[order(g)])
		if allSmall {
			equal(t, "whether it is all-small", v.IsAllSmall(), true)
		}
	})
}

func TestHotFormsAgreeWithPlay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var g tree
		var options [2][]partizan.Value
		for side, trees := range []*[]*tree{&g.left, &g.right} {
			for range rapid.IntRange(0, 3).Draw(t, "options") {
				option := randomValue(t, 1)
				options[side], *trees = append(options[side], option), append(*trees, treeOf(option))
			}
		}
		v := must(partizan.Form(ctx, options[0], options[1]))(t)
		equal(t, "the form, against the game", order(treeOf(v), g.neg()), partizan.Equal)
		equal(t, "whether it is canonical", isCanonical(treeOf(v)), true)
		equal(t, "the birthday", v.Birthday(), treeOf(v).depth())
		same(t, "the form of its options", valueOf(t, treeOf(v)), v)
	})
}

func TestGroupLaws(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := randomValue(t, 2), randomValue(t, 2), randomValue(t, 1)
		same(t, "association", add(t, add(t, a, b), c), add(t, a, add(t, c, b)))
		same(t, "a difference", add(t, add(t, a, b), b.Neg()), a)
		same(t, "a negative", add(t, a, b).Neg(), add(t, a.Neg(), b.Neg()))
		equal(t, "the order of sums", must(add(t, a, c).Compare(ctx, add(t, b, c)))(t), must(a.Compare(ctx, b))(t))
	})
}

func TestValuesBornByDay(t *testing.T) {
	values := []partizan.Value{{}}
	for _, want := range []int{4, 22, 1474} {
		// Only antichains of options are undominated.
		sets := [][]partizan.Value{nil}
		for _, v := range values {
			for _, set := range sets {
				if !slices.ContainsFunc(set, func(w partizan.Value) bool { return must(v.Compare(ctx, w))(t) != partizan.Confused }) {
					sets = append(sets, append(slices.Clone(set), v))
				}
			}
		}
		born := map[string]bool{}
		values = nil
		for _, left := range sets {
			for _, right := range sets {
				if v := must(partizan.Form(ctx, left, right))(t); !born[v.String()] {
					born[v.String()], values = true, append(values, v)
				}
			}
		}
		equal(t, "the number born", len(values), want)
	}
}

func TestThermographsAgreeWithCooling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, w := randomValue(t, 3), randomValue(t, 1)
		graph := must(v.Thermograph(ctx))(t)
		at := func(wall []partizan.Point, temperature *big.Rat) *big.Rat {
			for i, p := range wall[1:] {
				if from := wall[i]; temperature.Cmp(p.Temperature.Rat()) < 0 {
					slope := big.NewRat(int64(p.Stop.Rat().Cmp(from.Stop.Rat())), 1)
					rise := new(big.Rat).Sub(temperature, from.Temperature.Rat())
					return rise.Add(rise.Mul(rise, slope), from.Stop.Rat())
				}
			}
			return graph.Mean.Rat()
		}
		by := must(partizan.Number(rapid.Int64Range(-7, 40).Draw(t, "eighths"), 8))(t)
		cooled := must(v.Cool(ctx, by))(t)
		left, right := cooled.Stops()
		equal(t, "the left stop", left.Rat().Cmp(at(graph.Left, by.Rat())), 0)
		equal(t, "the right stop", right.Rat().Cmp(at(graph.Right, by.Rat())), 0)
		equal(t, "whether it is frozen", cooled.Rat() != nil, by.Rat().Cmp(graph.Temperature.Rat()) > 0)
		same(t, "a cooled sum", must(add(t, v, w).Cool(ctx, by))(t), add(t, cooled, must(w.Cool(ctx, by))(t)))
		same(t, "the mean of a sum", must(add(t, v, w).Thermograph(ctx))(t).Mean, add(t, graph.Mean, must(w.Thermograph(ctx))(t).Mean))
	})
}

func TestAtomicWeightsAdd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, w := valueOf(t, randomTree(t, 5, true)), valueOf(t, randomTree(t, 4, true))
		weight := must(add(t, v, w).AtomicWeight(ctx))(t)
		same(t, "the weight of a sum", weight, add(t, must(v.AtomicWeight(ctx))(t), must(w.AtomicWeight(ctx))(t)))
		if o := must(weight.Compare(ctx, parse(t, "2")))(t); o == partizan.Greater || o == partizan.Equal {
			equal(t, "who wins", add(t, v, w).Outcome(), partizan.LeftWins)
		}
	})
}

func TestNotation(t *testing.T) {
	for text, want := range map[string]string{
		"{|}": "0", "{-5|3}": "0", "{1/4|1}": "1/2", "{^|^}": "^2*", "{^,*|0}": "^*", "{3|{2|1}}": "{3||2|1}", "{3|2||1}": "{3|2||1}",
		"{1|-1}": "+-1", "3+-1": "{4|2}", "3 + -1": "2", "3±1": "{4|2}", "±{2|1}": "+-{2|1}", "+-{0,*}": "*2", "{*,^|*,v}": "+-{*,^}",
		"↑↑∗": "^2*", "⇓": "v2", "−1↓3*4": "-1v3*4", "-^": "v", "-(1 + ^)": "-1v", "1 - 1^": "v", "0.75": "3/4", "010/08": "5/4", "*0": "0",
		"\uFEFF{ 1 ,\r\n 0 | * + * }\n": "{1|0}", "{||}": "0", "{|||0|}": "0", "{0||0|-2}": "Tiny(2)", "1/2^* - v2*3": "1/2^3*2",
		"+_2": "Tiny(2)", "+₁₂": "Tiny(12)", "-_{1/2}": "Miny(1/2)", "1-_2": "1Miny(2)", "{2|0||0}": "Miny(2)", "-1/2Tiny(3^)": "-1/2Tiny(3^)", "miny_0": "v",
		"Tiny(3|1)": "Tiny({3|1})", "{1|+_2}": "{1|Tiny(2)}", "↑²": "^<2>", "{0|v*}": "^<2>", "^ + ^<2>": "^[2]", "^[1]": "^", "3/4↓[3]*": "3/4v[3]*",
		"v<3> + *": "v<3>*", "^[40] - ^[39]": "^<40>", "{0,^*|0}": "^[2]*", "½": "1/2", "-1¾*": "-7/4*", "2|1||0": "{2|1||0}", "0,*|0": "^*", "(1|0) + 1": "{2|1}",
		"2.↑": "^2", "-3·↑*": "v3*", "1 + 2.v": "1v2", "{1|0}*": "{1*|*}", "↓₂": "v<2>", "2∣1‖0": "{2|1||0}", "{ · |0}": "-1", "1⁄2": "1/2",
		"+-(1*)": "+-1*", "+-(*,^)": "+-{*,^}", "|": "0", "1|": "2",
		"1000000000000000 + *1000": "1000000000000000*1000", "{*1000000000000,0|0,*1000000000000}": "*", "1/18446744073709551616": "1/18446744073709551616",
	} {
		equal(t, text, parse(t, text).String(), want)
	}
	for text, words := range map[string]string{
		"": "end of the text", "{3|2|1}": "column 5", "{1,2}": "no bar", "{1|": "still open", "1/3": "power of two", "2 + 1/3": "column 5", "1/0": "no number", "1/2/4": "no number",
		"↑ x": "column 3", "{1,|}": "column 4", "(1": "parenthesis", "^v": "column 2", "^^2": "column 3", "1 +\n  ?": "line 2, column 3", "1}": "column 2",
		"Tiny": "subscript", "_2": "column 1", "^<0>": "power", "^[2>": "power", "1,2": "no bar", "()": "column 2", "1/2½": "column 4", "1|2|3": "column 4",
	} {
		fails(t, text, errorOf(partizan.Parse(ctx, text)), partizan.ErrInvalid, words)
	}
	rapid.Check(t, func(t *rapid.T) {
		v := randomValue(t, 4).Neg()
		same(t, "the text, read back", parse(t, v.String()), v)
		var read struct{ V partizan.Value }
		must(0, json.Unmarshal(must(json.Marshal(struct{ V partizan.Value }{v}))(t), &read))(t)
		same(t, "the JSON, read back", read.V, v)
	})
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"{3|2||1}", "+-{^2*,1/2|v} - (3±*)", "{{0|0},-1.5||| }", "⇑*3", "1½Tiny(2|1)* -_3", "↑²,v[3]*|"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		v, err := partizan.Parse(ctx, text, partizan.WithMemoryLimit(1<<18))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "cgt: ") {
				t.Fatal(err)
			}
			return
		}
		if plain, err := v.MarshalText(); err == nil && len(plain) < 1<<16 {
			same(t, "the text, read back", parse(t, v.String()), v)
			same(t, "the plain text, read back", parse(t, string(plain)), v)
		}
	})
}

func TestLimitsOfValues(t *testing.T) {
	for _, text := range []string{"*2305843009213693952", "^2305843009213693951 + ^"} {
		fails(t, text, errorOf(partizan.Parse(ctx, text)), partizan.ErrOverflow, "2^61")
	}
	fails(t, "digits", errorOf(partizan.Parse(ctx, strings.Repeat("9", 1e6))), partizan.ErrLimit, "digits")
	fails(t, "ups", errorOf(partizan.Up(math.MinInt64)), partizan.ErrOverflow, "")
	fails(t, "a nimber", errorOf(partizan.Star(math.MaxUint64)), partizan.ErrOverflow, "")
	fails(t, "thirds", errorOf(partizan.Number(1, 3)), partizan.ErrInvalid, "power of two")
	for text, words := range map[string]string{
		strings.Repeat("{", 50_001): "nested", strings.Repeat("-", 1e6): "nested", strings.Repeat(" ", 5e6): "bytes",
		"^1000000000000 + {1|0}": "nested", "*1000000000 + {1|0}": "*1000000000",
	} {
		fails(t, text, errorOf(partizan.Parse(ctx, text)), partizan.ErrLimit, words)
	}
	fails(t, "memory", errorOf(partizan.Parse(ctx, "*3000 + {1|0}", partizan.WithMemoryLimit(1<<16))), partizan.ErrMemory, "")
	braces := strings.Repeat("{", 49_000) + strings.Repeat("|}", 49_000)
	fails(t, "memory for the stack", errorOf(partizan.Parse(ctx, braces, partizan.WithMemoryLimit(8<<20))), partizan.ErrMemory, "")
	equal(t, "the value of many braces", parse(t, braces).String(), "48999")
	fails(t, "no memory", errorOf(partizan.Parse(ctx, "0", partizan.WithMemoryLimit(0))), partizan.ErrInvalid, "limit")
	fails(t, "heating", errorOf(parse(t, "*").Cool(ctx, parse(t, "-9/8"))), partizan.ErrInvalid, "-1 or more")
	fails(t, "a hot weight", errorOf(parse(t, "+-1").AtomicWeight(ctx)), partizan.ErrInvalid, "no infinitesimal")
	fails(t, "a power", errorOf(partizan.Parse(ctx, "^<99999999999999999999>")), partizan.ErrLimit, "nested")
	cancelled, cancel := context.WithCancel(ctx)
	fails(t, "the context", errorOf(partizan.Parse(cancelled, "*3000 + {1|0}", partizan.WithProgress(func(int64) { cancel() }))), context.Canceled, "")

	huge := parse(t, "1000000000000000^1000000000000000*1000000000000000")
	equal(t, "a huge birthday", huge.Birthday(), 3_000_000_000_000_000)
	same(t, "a huge temperature", must(huge.Thermograph(ctx))(t).Temperature, partizan.Value{})
	shared := must(partizan.NewSolver(partizan.Hackenbush{}).Value(ctx, strings.Repeat("EL", 15)))(t)
	fails(t, "a long text", errorOf(shared.MarshalText()), partizan.ErrLimit, "2.93e+10")
	same(t, "a shared form, less itself", add(t, shared, shared.Neg()), partizan.Value{})
	equal(t, "whether it equals a copy", add(t, add(t, shared, parse(t, "*")), parse(t, "*")).Equal(shared), true)
}

func TestLargeNumbers(t *testing.T) {
	nines := strings.Repeat("9", 1000)
	for text, want := range map[string]string{
		"2305843009213693951 + 1": "2305843009213693952", "{2305843009213693951|}": "2305843009213693952", "{|-" + nines + "} + 1": "-" + nines,
		"{0|1/18446744073709551616}": "1/36893488147419103232", nines + "* - " + nines: "*",
	} {
		equal(t, text, parse(t, text).String(), want)
	}
	same(t, "a temperature", must(parse(t, "{1/18446744073709551616|0}").Thermograph(ctx))(t).Temperature, parse(t, "1/36893488147419103232"))
	equal(t, "the least int64", must(partizan.Number(math.MinInt64, 1))(t).String(), "-9223372036854775808")
	equal(t, "a birthday past an int64", parse(t, "{"+nines+"*|0}").Birthday(), math.MaxInt64)
	// Moved so far, or among numbers so fine, all the stops of a game round to the same.
	rapid.Check(t, func(t *rapid.T) {
		a, b := randomValue(t, 2), randomValue(t, 2)
		far := parse(t, rapid.SampledFrom([]string{nines, "-2305843009213693951", "1/36893488147419103232"}).Draw(t, "number"))
		equal(t, "the order", must(add(t, a, far).Compare(ctx, add(t, b, far)))(t), must(a.Compare(ctx, b))(t))
		same(t, "the sum", add(t, add(t, add(t, a, far), b), far.Neg()), add(t, a, b))
		same(t, "the mean", must(add(t, a, far).Thermograph(ctx))(t).Mean, add(t, must(a.Thermograph(ctx))(t).Mean, far))
	})
}

func TestANimberBesideANumber(t *testing.T) {
	// With n⁴ steps, the test would not end.
	same(t, "a sum", parse(t, "*600 + {1|-1}"), parse(t, "{1*600|-1*600}"))
	same(t, "a stalk", must(partizan.NewSolver(partizan.Hackenbush{}).Value(ctx, "L"+strings.Repeat("E", 5000)))(t), parse(t, "1*5000"))
}

func TestDeepForms(t *testing.T) {
	const depth = 20_000
	text := strings.Repeat("{0|", depth) + "-1" + strings.Repeat("}", depth)
	v := parse(t, text)
	equal(t, "the birthday", v.Birthday(), depth+1)
	equal(t, "the plain text", string(must(v.MarshalText())(t)), text)
	same(t, "its text, read back", parse(t, v.Neg().String()), v.Neg())
	same(t, "its mean", must(add(t, v, parse(t, "5")).Thermograph(ctx))(t).Mean, parse(t, "5"))
}

func TestSimplestNumbers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		lo := rng.Int64N(200) - 100
		hi := lo + 1 + rng.Int64N(1+rng.Int64N(80))
		// In 64ths, the simplest has the least denominator, and then the least size.
		want, found := int64(0), false
		for step := int64(64); !found; step /= 2 {
			for x := 2*lo + 1; x < 2*hi; x++ {
				if x%step == 0 && (!found || x*x < want*want) {
					want, found = x, true
				}
			}
		}
		number := func(n, d int64) partizan.Value { return must(partizan.Number(n, d))(t) }
		same(t, "the number", must(partizan.Form(ctx, []partizan.Value{number(lo, 32)}, []partizan.Value{number(hi, 32)}))(t), number(want, 64))
	}
}
