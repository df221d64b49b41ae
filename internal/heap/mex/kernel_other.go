//go:build !amd64 || purego

package mex

// isQuick reports whether the kernels are quicker than a sieve, as the plain ones are not.
func isQuick() bool { return false }

func markSlots(slots []slot, groups, bits []byte, at int, amounts []int) {
	markSlotsGeneric(slots, groups, bits, at, amounts)
}

func dropSlot(slots []slot) bool { return dropSlotGeneric(slots) }
