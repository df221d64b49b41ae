package window

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestKernels(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 3))
	src := make([]byte, 2500)
	for range 700 {
		src[rng.IntN(len(src))] |= 1 << rng.IntN(8)
	}
	for range 500 {
		backs := rng.Perm(1000)[:1+rng.IntN(20)]
		slices.Sort(backs)
		at, shift := 1000+rng.IntN(700), rng.IntN(8)
		start := make([]uint64, (1+rng.IntN(3))*TileWords)
		start[rng.IntN(len(start))] = rng.Uint64()
		want, native, generic, pulled := slices.Clone(start), slices.Clone(start), slices.Clone(start), slices.Clone(start)
		var rows, open []int32
		for row := range 64 * len(want) {
			for _, back := range backs {
				bit := 8*(at-back) + shift + row
				want[row/64] |= uint64(src[bit/8]>>(bit%8)&1) << (row % 64)
			}
			if start[row/64]>>(row%64)&1 == 0 {
				rows = append(rows, int32(row))
			}
			if want[row/64]>>(row%64)&1 == 0 {
				open = append(open, int32(row))
			}
		}
		Or(native, src, at, backs, shift)
		orGeneric(generic, src, at, backs, shift)
		var steps []int
		for _, back := range backs {
			steps = append(steps, 8*back)
		}
		few := slices.Clone(start)
		left := PullFew(few, slices.Clone(rows), src, 8*at+shift, steps)
		rows = Pull(pulled, rows, src, at, backs, shift)
		for name, got := range map[string][]uint64{"native": native, "generic": generic, "pulled": pulled, "few": few} {
			if !slices.Equal(got, want) {
				t.Fatalf("at %d, backs %v, shift %d: the %s marks are wrong", at, backs, shift, name)
			}
		}
		if !slices.Equal(rows, open) || !slices.Equal(left, open) {
			t.Fatalf("at %d, backs %v, shift %d: pull leaves %v open, want %v", at, backs, shift, rows, open)
		}
	}
}
