package cgt_test

import (
	"context"
	"fmt"
	"iter"

	"github.com/cgt/cgt"
)

// wythoff takes from one heap, or equally from both. Heaps stay below 100.
type wythoff struct{}

func (wythoff) Moves(p [2]int) iter.Seq[[2]int] {
	return func(yield func([2]int) bool) {
		for n := 1; n <= max(p[0], p[1]); n++ {
			for _, to := range [][2]int{{p[0] - n, p[1]}, {p[0], p[1] - n}, {p[0] - n, p[1] - n}} {
				if to[0] >= 0 && to[1] >= 0 && !yield(to) {
					return
				}
			}
		}
	}
}

func (wythoff) Index(p [2]int) int { return 100*p[0] + p[1] }
func (wythoff) Size() int          { return 100 * 100 }

// The solver finds the two methods by itself, and keeps its results in an array.
func ExampleIndexer() {
	fmt.Println(cgt.NewSolver(wythoff{}).Outcome(context.Background(), [2]int{61, 99}))
	// Output: loss <nil>
}
