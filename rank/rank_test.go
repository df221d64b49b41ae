package rank_test

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/cgt/cgt/rank"
)

func TestSubsetsAreInTheOrderOfNumbers(t *testing.T) {
	for n := range 11 {
		for k := range n + 1 {
			s, i := rank.NewSubsets(n, k), 0
			for set := range uint64(1) << n {
				if bits.OnesCount64(set) != k {
					continue
				}
				if s.Index(set) != i || s.At(i) != set {
					t.Fatalf("subset %d of %d of %d is %b, and %b has the index %d", i, k, n, s.At(i), set, s.Index(set))
				}
				i++
			}
			if s.Size() != i {
				t.Fatalf("there are %d subsets of %d of %d, want %d", s.Size(), k, n, i)
			}
		}
	}
	if s := rank.NewSubsets(64, 62); s.Size() != 2016 || s.At(2015) != 1<<64-4 || s.Index(1<<64-4) != 2015 {
		t.Errorf("the last of %d large subsets is %b", s.Size(), s.At(s.Size()-1))
	}
}

func TestEachDistributionHasItsOwnNumber(t *testing.T) {
	const seeds = 5
	for pits := 1; pits <= 5; pits++ {
		d, larger, count := rank.NewDistributions(pits, seeds), rank.NewDistributions(pits, seeds+3), 0
		want, got := make([]uint8, pits), make([]uint8, pits)
		for digits := range 1 << (3 * pits) {
			sum := 0
			for j := range want {
				want[j] = uint8(digits >> (3 * j) & 7)
				sum += int(want[j])
			}
			if sum > seeds {
				continue
			}
			count++
			d.Fill(got, d.Index(want))
			if !slices.Equal(got, want) || larger.Index(want) != d.Index(want) {
				t.Fatalf("%v has the indexes %d and %d, and comes back as %v", want, d.Index(want), larger.Index(want), got)
			}
		}
		if d.Size() != count {
			t.Fatalf("there are %d distributions in %d pits, want %d", d.Size(), pits, count)
		}
	}
}

func TestMisusePanics(t *testing.T) {
	for name, misuse := range map[string]func(){
		"many squares": func() { rank.NewSubsets(65, 1) },
		"other subset": func() { rank.NewSubsets(4, 2).Index(0b111) },
		"late index":   func() { rank.NewSubsets(4, 2).At(6) },
		"huge size":    func() { rank.NewDistributions(100, 100) },
		"many seeds":   func() { rank.NewDistributions(2, 3).Index([]uint8{2, 2}) },
		"few pits":     func() { rank.NewDistributions(2, 3).Index([]uint8{2}) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("there is no panic")
				}
			}()
			misuse()
		})
	}
}

func ExampleSubsets() {
	pairs := rank.NewSubsets(9, 2)
	i := pairs.Index(0b000_010_001)
	fmt.Printf("%d of %d is %09b\n", i, pairs.Size(), pairs.At(i))
	// Output: 6 of 36 is 000010001
}

func ExampleDistributions() {
	endgames := rank.NewDistributions(4, 3)
	i, pits := endgames.Index([]uint8{1, 0, 2, 0}), make([]uint8, 4)
	endgames.Fill(pits, i)
	fmt.Printf("%d of %d is %d\n", i, endgames.Size(), pits)
	// Output: 27 of 35 is [1 0 2 0]
}
