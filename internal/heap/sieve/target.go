package sieve

import (
	"math/bits"

	"github.com/cgt/cgt/internal/simd/window"
)

// A target is some rows of a class.
type target struct {
	class, lo int
	marks     []uint64
	open      float64 // how many are not marked; an estimate until they are listed
	isListed  bool    // rows has those that are open
	rows      []int32 // from lo
}

// windowCost is that of one move.
func (t *target) windowCost() float64 { return window.Cost / tileWords * float64(len(t.marks)) }

// expect lowers the estimate of what is open, after so many marks for each row.
func (t *target) expect(marks float64) {
	// The divisor is the start of the series for exp. Only a list may say that nothing is open.
	t.open = max(t.open/(1+marks+marks*marks/2), 0.01)
}

// count renews the estimate of what is open, and lists the rows if pulling those would cost less than windows.
func (t *target) count() {
	const sampledTiles = 3
	t.open = countOpen(t.marks, sampledTiles)
	if costPull*t.open >= t.windowCost() {
		return
	}
	rows := t.rows[:0]
	for i := 0; i < len(t.marks); i += 4 {
		words := (*[4]uint64)(t.marks[i:])
		if words[0]&words[1]&words[2]&words[3] == ^uint64(0) {
			continue
		}
		for j, word := range words {
			for word = ^word; word != 0; word &= word - 1 {
				if len(rows) == cap(rows) {
					t.open = float64(len(rows)*len(t.marks)) / float64(i+j+1)
					return
				}
				rows = append(rows, int32(64*(i+j)+bits.TrailingZeros64(word)))
			}
		}
	}
	t.keep(rows)
}

// keep takes the list of the open rows.
func (t *target) keep(rows []int32) { t.rows, t.open, t.isListed = rows, float64(len(rows)), true }
