package sieve

import (
	"context"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/cgt/cgt/internal/job"
)

func meter() *job.Meter { return job.NewMeter(context.Background(), 1<<30, nil) }

func terms(n int, term func(k int) int) (amounts []int) {
	for k := 1; term(k) <= n; k++ {
		amounts = append(amounts, term(k))
	}
	return amounts
}

func squares(n int) []int { return terms(n, func(k int) int { return k * k }) }

// sets returns subtraction sets that steer the sieve down each of its paths.
func sets(n int) map[string][]int {
	rng := rand.New(rand.NewPCG(1, uint64(n)))
	random := make([]int, 60)
	for i := range random {
		random[i] = 1 + rng.IntN(max(n>>rng.IntN(12), 1))
	}
	slices.Sort(random)
	var primes []int
	for p := 2; p <= min(n, 3000); p++ {
		if big.NewInt(int64(p)).ProbablyPrime(0) {
			primes = append(primes, p)
		}
	}
	all := map[string][]int{
		"none":      nil,
		"squares":   squares(n),
		"cubes":     terms(n, func(k int) int { return k * k * k }),
		"triangles": terms(n, func(k int) int { return k * (k + 1) / 2 }),
		"primes":    primes,
		"random":    slices.Compact(random),
		"late":      {max(n/2, 1), n/2 + 2},
		"small":     {2, 5, 7},
	}
	for name, amounts := range all {
		all[name] = slices.DeleteFunc(amounts, func(a int) bool { return a > n })
	}
	return all
}

func TestCold(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	for _, n := range []int{0, 1, 63, 64, 1000, smallSize - 1, smallSize, 81919, 81920, 163841, 1_300_000} {
		for name, amounts := range sets(n) {
			for _, firstCold := range []int{0, 1, n / 3, n + 1} {
				var want []int
				won := make([]bool, 2*n+1)
				for heap := firstCold; heap <= n; heap++ {
					if !won[heap] {
						want = append(want, heap)
						for _, a := range amounts {
							won[heap+a] = true
						}
					}
				}
				m := meter()
				set, err := Cold(m, amounts, n, firstCold)
				if err != nil {
					t.Fatal(err)
				}
				if !slices.Equal(slices.Collect(set.All()), want) || set.Count() != len(want) || set.Has(n) != slices.Contains(want, n) {
					t.Errorf("%s to %d from %d: %d cold heaps differ from the plain sieve's %d", name, n, firstCold, set.Count(), len(want))
				}
				if m.Used() != set.Bytes() {
					t.Errorf("%d bytes stay reserved for a set of %d", m.Used(), set.Bytes())
				}
			}
		}
	}
}

func TestGrundy(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	for _, n := range []int{0, 1, 100, 8191, 8192, 100_000} {
		all := sets(n)
		all["wide"] = terms(min(n, 300), func(k int) int { return k })
		for name, amounts := range all {
			values, err := Grundy(meter(), amounts, n)
			if err != nil {
				t.Fatal(err)
			}
			want, seen := make([]int, n+1), make([]int, len(amounts)+1)
			for heap := range want {
				for _, a := range amounts {
					if a <= heap {
						seen[want[heap-a]] = heap + 1
					}
				}
				for seen[want[heap]] == heap+1 {
					want[heap]++
				}
				if got := values.At(heap); got != uint64(want[heap]) {
					t.Fatalf("%s to %d: heap %d has value %d, want %d", name, n, heap, got, want[heap])
				}
			}
		}
	}
}

func TestKernels(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 3))
	src := make([]byte, 2000)
	for range 600 {
		src[rng.IntN(len(src))] |= 1 << rng.IntN(8)
	}
	for range 500 {
		backs := rng.Perm(1000)[:1+rng.IntN(20)]
		slices.Sort(backs)
		at, shift := 1000+rng.IntN(700), rng.IntN(8)
		var start tile
		start[rng.IntN(tileWords)] = rng.Uint64()
		want, native, generic, pulled := start, start, start, []tile{start}
		for _, back := range backs {
			for j := range tileBits {
				bit := 8*(at-back) + shift + j
				want[j/64] |= uint64(src[bit/8]>>(bit%8)&1) << (j % 64)
			}
		}
		orWindows(&native, src, at, backs, shift)
		orWindowsGeneric(&generic, src, at, backs, shift)
		pull(pulled, src, at, backs, shift)
		if native != want || generic != want || pulled[0] != want {
			t.Fatalf("at %d, backs %v, shift %d: right are native %t, generic %t, pull %t",
				at, backs, shift, native == want, generic == want, pulled[0] == want)
		}
	}
}

func TestChooseModulus(t *testing.T) {
	all := sets(1 << 16)
	for name, want := range map[string]int{"squares": 5, "primes": 2} {
		for firstCold := range 2 {
			if got := chooseModulus(all[name], firstCold); got != want {
				t.Errorf("%s from %d: modulus %d, want %d", name, firstCold, got, want)
			}
		}
	}
}
