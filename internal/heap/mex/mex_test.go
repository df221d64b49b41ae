package mex

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/cgt/cgt/internal/heap/nimbers"
	"github.com/cgt/cgt/internal/heap/sorted"
	"github.com/cgt/cgt/internal/job"
)

func plain(amounts []int, n int) []uint64 {
	values, seen := make([]uint64, n), make([]int, len(amounts)+1)
	for heap := range values {
		for _, a := range sorted.Below(amounts, heap+1) {
			seen[values[heap-a]] = heap + 1
		}
		for seen[values[heap]] == heap+1 {
			values[heap]++
		}
	}
	return values
}

func terms(count int, term func(k int) int) (amounts []int) {
	for k := 1; k <= count; k++ {
		amounts = append(amounts, term(k))
	}
	return amounts
}

func TestFill(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	const n = 70_001
	errStop := errors.New("stop")
	for name, c := range map[string]struct {
		amounts []int
		isWhole bool
	}{
		"none":          {nil, true},
		"squares":       {terms(264, func(k int) int { return k * k }), true},
		"late":          {[]int{n / 2, n - 1}, true},
		"many values":   {terms(300, func(k int) int { return k }), true},
		"larger values": {terms(mostValues+9, func(k int) int { return k }), false},
		"few values":    {terms(900, func(k int) int { return 2*k - 1 }), false},
	} {
		m := job.NewMeter(context.Background(), 1<<30, nil)
		values, err := nimbers.New(m, n)
		if err != nil {
			t.Fatal(err)
		}
		known := 0
		for _, stop := range []int{100, n / 2, n + 1} {
			err := fill(m, c.amounts, values, max(known-7, 0), func(heaps int) error {
				known = heaps
				if known >= stop {
					return errStop
				}
				return nil
			})
			if (err != nil) != (known >= stop) || m.Used() != values.Bytes() {
				t.Fatalf("%s: error %v at %d heaps, with %d bytes reserved for %d", name, err, known, m.Used(), values.Bytes())
			}
		}
		if (known == n) != c.isWhole || known == 0 {
			t.Errorf("%s: stopped at %d heaps", name, known)
		}
		for heap, want := range plain(c.amounts, known) {
			if got := values.At(heap); got != want {
				t.Fatalf("%s: heap %d has value %d, want %d", name, heap, got, want)
			}
		}
	}
}

func TestKernels(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	values, c := make([]int, 400), newCodes(400)
	for range 300 {
		// The groups are few, so that options meet them, and include the largest.
		group := func() int { return (mostGroups - 3 + rng.IntN(6)) % mostGroups }
		for heap := range values {
			values[heap] = group()*groupValues + rng.IntN(groupValues)
			c.record(heap, uint(values[heap]))
		}
		amounts, want := rng.Perm(400)[:kernelMoves*(1+rng.IntN(3))], make([]slot, 1+rng.IntN(9))
		for i := range want {
			for lane := range lanes {
				want[i].groups[lane], want[i].marks[lane] = byte(group()), byte(rng.Uint32()|rng.Uint32())
			}
		}
		native, generic := slices.Clone(want), slices.Clone(want)
		for i := range want {
			for lane := range lanes {
				for _, a := range amounts {
					if a <= 300+lane && values[300+lane-a]/groupValues == int(want[i].groups[lane]) {
						want[i].marks[lane] |= 1 << (values[300+lane-a] % groupValues)
					}
				}
			}
		}
		markSlots(native, c.groups, c.bits, longestRun+300, amounts)
		markSlotsGeneric(generic, c.groups, c.bits, longestRun+300, amounts)
		if !slices.Equal(native, want) || !slices.Equal(generic, want) {
			t.Fatalf("%d slots: right are native %t, generic %t", len(want), slices.Equal(native, want), slices.Equal(generic, want))
		}
		if dropSlot(native) != dropSlotGeneric(generic) || !slices.Equal(native, generic) {
			t.Fatalf("%d slots: the kernels drop different groups", len(want))
		}
	}
}

func TestFullGroupsAreDropped(t *testing.T) {
	const n = 200_000
	amounts, c := terms(440, func(k int) int { return k * k }), newCodes(n+lanes)
	for heap, v := range plain(amounts, n) {
		c.record(heap, uint(v))
	}
	tiles := make([]tile, 1)
	c.mark(tiles, n, amounts)
	if got := tiles[0]; got.groups != len(c.firsts) || len(got.slots) >= got.groups {
		t.Errorf("%d slots are left for %d groups, of %d", len(got.slots), got.groups, len(c.firsts))
	}
}
