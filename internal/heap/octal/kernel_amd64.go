//go:build !purego

package octal

import (
	"sync"

	"golang.org/x/sys/cpu"
)

// hasPair is [hasPairGeneric], with AVX2 where there is any.
func hasPair(low, high []uint16, v uint16) bool {
	// Assembly cannot be preempted, so it gets a bounded piece at a time.
	const step, piece = 64, 1 << 20
	for cpu.X86.HasAVX2 && len(low) >= step {
		n := min(len(low)&^(step-1), piece)
		if hasPairAVX2(&low[0], &high[len(high)-n], n, v) {
			return true
		}
		low, high = low[n:], high[:len(high)-n]
	}
	return hasPairGeneric(low, high, v)
}

//go:noescape
func hasPairAVX2(low, high *uint16, n int, v uint16) bool

// packWord is [packWordGeneric] in SSE2.
func packWord(row []byte) uint64 { return packWordAMD64((*[64]byte)(row)) }

//go:noescape
func packWordAMD64(bytes *[64]byte) uint64

func hasSetKernel() bool { return cpu.X86.HasAVX2 }

// markLanes is [rows.mark] for at least one part. For the bytes, the compiler runs out of registers.
func markLanes(r *rows, values []uint16, stones int, parts []int, partValues []uint16) {
	// The outermost parts bound all that the assembly reads.
	_, _, _ = values[stones-parts[len(parts)-1]], values[stones-parts[0]+lanes-1], partValues[len(parts)-1]
	if !r.isNarrow() {
		markLanesAMD64(&r.bytes[0], &values[0], stones, &parts[0], &partValues[0], len(parts))
		return
	}
	table := &singletons()[0][0]
	markSetsAVX2(&r.sets[0][0], &values[0], stones, &parts[0], &partValues[0], len(parts), table)
	markSetsAVX2(&r.sets[lanes/2][0], &values[0], stones+lanes/2, &parts[0], &partValues[0], len(parts), table)
}

// singletons has the set of each value. To load one is faster than to store a byte.
var singletons = sync.OnceValue(func() [][narrowValues / 64]uint64 {
	sets := make([][narrowValues / 64]uint64, narrowValues)
	for v := range uint16(narrowValues) {
		add(sets[v][:], v)
	}
	return sets
})

//go:noescape
func markLanesAMD64(bytes *byte, values *uint16, stones int, parts *int, partValues *uint16, n int)

//go:noescape
func markSetsAVX2(sets *uint64, values *uint16, stones int, parts *int, partValues *uint16, n int, singletons *uint64)
