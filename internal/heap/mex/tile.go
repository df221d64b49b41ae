package mex

import (
	"math/bits"
	"sync"
)

// lanes is the heaps of a tile.
const lanes = 64

// A tile has, for each of its heaps, the groups with values that no option has shown so far. Most groups
// fill up within half the moves, and then cost nothing more.
type tile struct {
	slots  []slot // in which each heap's groups increase
	groups int    // that have been given slots
}

// A slot has one group of each heap, and marks for the values that have been seen in it.
type slot struct{ groups, marks [lanes]byte }

// blanks has a slot without marks for each group.
var blanks = sync.OnceValue(func() []slot {
	slots := make([]slot, mostGroups)
	for g := range slots {
		for lane := range lanes {
			slots[g].groups[lane] = byte(g)
		}
	}
	return slots
})

func (t *tile) clear() { t.slots, t.groups = t.slots[:0], 0 }

// widenTo takes in the first groups.
func (t *tile) widenTo(groups int) {
	if groups > t.groups {
		t.slots, t.groups = append(t.slots, blanks()[t.groups:groups]...), groups
	}
}

// dropFull shortens the tile while every heap has a full group.
func (t *tile) dropFull() {
	for len(t.slots) > 0 && dropSlot(t.slots) {
		t.slots = t.slots[:len(t.slots)-1]
	}
}

// mex returns the least value that is neither marked for a heap nor struck. There must be one.
func (t *tile) mex(lane uint, struck []uint64) uint {
	for i := 0; ; i++ {
		s := &t.slots[i]
		for open := ^s.marks[lane]; open != 0; open &= open - 1 {
			if v := uint(s.groups[lane])*groupValues + uint(bits.TrailingZeros8(open)); struck[v]>>lane&1 == 0 {
				return v
			}
		}
	}
}
