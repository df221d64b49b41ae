package octal

import (
	"context"
	"flag"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/cgt/cgt/internal/heap/takebreak"
	"github.com/cgt/cgt/internal/job"
)

func meter() *job.Meter { return job.NewMeter(context.Background(), 1<<30, nil) }

// plain values every option of every heap.
func plain(rule takebreak.Code, n int) []uint64 {
	values, seen := make([]uint64, n), make([]int, 1<<16)
	for heap := range values {
		for take, digit := range rule.Digits {
			rest := heap - take
			if digit&takebreak.LeaveNone != 0 && rest == 0 {
				seen[0] = heap + 1
			}
			if digit&takebreak.LeaveOne != 0 && rest > 0 {
				seen[values[rest]] = heap + 1
			}
			for a := 1; digit&takebreak.LeaveTwo != 0 && 2*a <= rest; a++ {
				if !rule.Unequal || 2*a != rest {
					seen[values[a]^values[rest-a]] = heap + 1
				}
			}
		}
		for seen[values[heap]] == heap+1 {
			values[heap]++
		}
	}
	return values
}

func compare(t *testing.T, rule takebreak.Code, n int) {
	t.Helper()
	values := plain(rule, n)
	for _, step := range []int{1, 3001} {
		sequence := Grundy(rule)
		for heap, want := range values {
			if err := sequence.Extend(meter(), min(heap/step*step+step, n)-1); err != nil {
				t.Fatal(err)
			}
			if got := sequence.At(heap); got != want {
				t.Fatalf("%v, by steps of %d: heap %d has value %d, want %d", rule, step, heap, got, want)
			}
		}
	}
}

func TestAllShortCodes(t *testing.T) {
	for code := range 1024 {
		compare(t, takebreak.Code{Digits: []byte{byte(code >> 9 * 4), byte(code >> 6 & 7), byte(code >> 3 & 7), byte(code & 7)}}, sized(350, 700))
	}
}

func TestLongRuns(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	for _, rule := range []takebreak.Code{
		{Digits: []byte{0, 6}}, {Digits: []byte{0, 0, 0, 7}}, {Digits: []byte{0, 3, 7, 6}},
		{Digits: []byte{0, 3, 5, 4}}, {Digits: []byte{0, 1, 0, 6}}, {Digits: []byte{4}, Unequal: true},
	} {
		compare(t, rule, sized(12_000, 24_000))
	}
}

func TestLongCodes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	rng := rand.New(rand.NewPCG(4, 5))
	for range sized(6, 20) {
		digits := make([]byte, 2+rng.IntN(150))
		for range 6 {
			digits[1+rng.IntN(len(digits)-1)] = byte(rng.IntN(8))
		}
		compare(t, takebreak.Code{Digits: digits}, 7000)
	}
}

func TestKernels(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 7))
	for range 3000 {
		n := rng.IntN(300)
		low, high := make([]uint16, n), make([]uint16, n)
		sums := make([]uint16, n)
		for i := range n {
			low[i], high[n-1-i] = uint16(rng.IntN(32)<<4), uint16(rng.IntN(16)<<rng.IntN(12))
			sums[i] = low[i] ^ high[n-1-i]
		}
		v := uint16(rng.IntN(512))
		if n > 0 && rng.IntN(2) == 0 {
			v = sums[rng.IntN(n)]
		}
		if want := slices.Contains(sums, v); hasPair(low, high, v) != want || hasPairGeneric(low, high, v) != want {
			t.Fatalf("%d among %v: native %t, generic %t", v, sums, hasPair(low, high, v), hasPairGeneric(low, high, v))
		}
	}
}

func TestPackKernels(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 9))
	for range 100 {
		want, row := rng.Uint64(), make([]byte, 64)
		for i := range row {
			row[i] = byte(want >> i & 1)
		}
		if native, generic := packWord(row), packWordGeneric(row); native != want || generic != want {
			t.Fatalf("native %x, generic %x, want %x", native, generic, want)
		}
	}
}

func TestMarkKernels(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 11))
	values, partValues := make([]uint16, 500), make([]uint16, 40)
	native, generic := new(rows), new(rows)
	for n := range partValues {
		bound := []int{64, narrowValues, 2 * narrowValues, MaxValue + 1}[n%4]
		for i := range values {
			values[i], partValues[i%40] = uint16(rng.IntN(bound)), uint16(rng.IntN(bound))
		}
		parts := rng.Perm(400)[:n]
		slices.Sort(parts)
		native.clear(setWords(bound))
		generic.clear(setWords(MaxValue + 1))
		for half := range 2 {
			native.mark(values, 450, parts[half*n/2:(half+1)*n/2], partValues[half*n/2:])
		}
		markLanesGeneric(generic, values, 450, parts, partValues)
		for lane := range lanes {
			want, got, plain := make([]uint64, setWords(bound)), make([]uint64, setWords(bound)), make([]uint64, setWords(bound))
			markPairs(want, values, 450+lane, parts, partValues)
			native.read(got, lane)
			generic.read(plain, lane)
			if !slices.Equal(got, want) || !slices.Equal(plain, want) {
				t.Fatalf("%d parts below %d: right are native %t, generic %t", n, bound, slices.Equal(got, want), slices.Equal(plain, want))
			}
		}
	}
}

var slow = flag.Bool("slow", false, "also run the cases that take seconds")

func sized(quick, full int) int {
	if *slow {
		return full
	}
	return quick
}
