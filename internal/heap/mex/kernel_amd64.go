//go:build !purego

package mex

import "golang.org/x/sys/cpu"

// isQuick reports whether this machine's kernels are quicker than a sieve.
func isQuick() bool { return cpu.X86.HasAVX2 }

func markSlots(slots []slot, groups, bits []byte, at int, amounts []int) {
	switch {
	case cpu.X86.HasAVX512BW:
		markSlotsAVX512(&slots[0].groups[0], len(slots), &groups[at], &bits[at], amounts)
	case cpu.X86.HasAVX2:
		markHalvesAVX2(&slots[0].groups[0], len(slots), &groups[at], &bits[at], amounts)
		markHalvesAVX2(&slots[0].groups[lanes/2], len(slots), &groups[at+lanes/2], &bits[at+lanes/2], amounts)
	default:
		markSlotsGeneric(slots, groups, bits, at, amounts)
	}
}

func dropSlot(slots []slot) bool {
	if cpu.X86.HasAVX2 {
		return dropSlotAVX2(slots)
	}
	return dropSlotGeneric(slots)
}

//go:noescape
func markSlotsAVX512(slots *byte, count int, groups, bits *byte, amounts []int)

//go:noescape
func markHalvesAVX2(slots *byte, count int, groups, bits *byte, amounts []int)

//go:noescape
func dropSlotAVX2(slots []slot) bool
