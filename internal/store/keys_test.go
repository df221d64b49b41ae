package store

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cgt/cgt/internal/job"
)

func againstMap[K comparable](t *testing.T, key func(n int) K) {
	t.Helper()
	table, numbers := New[K](job.NewMeter(context.Background(), 1<<28, nil)), map[K]int{}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		k, add := key(rng.IntN(5000)), rng.IntN(2) == 0
		want, known := numbers[k]
		if !known {
			if want = -1; add {
				want = len(numbers)
				numbers[k] = want
			}
		}
		if got, err := table.Number(k, add); got != want || err != nil {
			t.Fatalf("Number(%v, %t) = %d, %v; want %d", k, add, got, err, want)
		}
	}
}

func TestKeyTypes(t *testing.T) {
	type padded struct {
		turn bool
		n    int64
	}
	againstMap(t, func(n int) int { return n << 12 })
	againstMap(t, func(int) struct{} { return struct{}{} })
	againstMap(t, func(n int) [11]byte { return [11]byte{3: byte(n), 10: byte(n >> 8)} })
	againstMap(t, func(n int) padded { return padded{n%2 == 0, int64(n / 2)} })
	againstMap(t, func(n int) float64 { return math.Copysign(float64(n%3), float64(n%2)-0.5) })
	againstMap(t, func(n int) string { return strings.Repeat("x", n%300) })
}

type text string

func (t text) String() string { return string(t) }

func TestStringsCount(t *testing.T) {
	type key struct {
		n    int
		text [1]fmt.Stringer
	}
	table := New[key](job.NewMeter(context.Background(), 1<<20, nil))
	var err error
	for n := 0; err == nil; n++ {
		_, err = table.Number(key{n, [1]fmt.Stringer{text(strings.Repeat("x", 10_000))}}, true)
	}
	if !errors.Is(err, job.ErrLimit) || table.Len() > 104 {
		t.Errorf("stored %d keys of 10 kB in 1 MiB, then: %v", table.Len(), err)
	}
}
