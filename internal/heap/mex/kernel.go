package mex

import "slices"

// markSlotsGeneric marks the values of the options that each amount gives to a tile of heaps. The codes of
// its first heap are at a place. The amounts are a multiple of kernelMoves.
func markSlotsGeneric(slots []slot, groups, bits []byte, at int, amounts []int) {
	for _, a := range amounts {
		for i := range slots {
			for lane, g := range slots[i].groups {
				if g == groups[at-a+lane] {
					slots[i].marks[lane] |= bits[at-a+lane]
				}
			}
		}
	}
}

// dropSlotGeneric reports whether every heap has a full group. If so, it moves each heap's
// later groups down over the first such, which frees the last slot.
func dropSlotGeneric(slots []slot) bool {
	var full [lanes]int
	for lane := range lanes {
		full[lane] = slices.IndexFunc(slots, func(s slot) bool { return s.marks[lane] == 0xFF })
		if full[lane] < 0 {
			return false
		}
	}
	for lane, first := range full {
		for i := first; i < len(slots)-1; i++ {
			slots[i].groups[lane], slots[i].marks[lane] = slots[i+1].groups[lane], slots[i+1].marks[lane]
		}
	}
	return true
}
