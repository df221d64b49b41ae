//go:build !purego

package window

import "golang.org/x/sys/cpu"

// Cost is the time for one window of one tile, where [Pull] takes 1 for one bit.
const Cost = 4.0

func orNative(marks []uint64, src []byte, at int, backs []int, shift int) {
	switch {
	case cpu.X86.HasAVX512VBMI:
		orAVX512(marks, &src[at], backs, shift)
	case cpu.X86.HasAVX2:
		orAVX2(marks, &src[at], backs, shift)
	default:
		orGeneric(marks, src, at, backs, shift)
	}
}

//go:noescape
func orAVX2(marks []uint64, at *byte, backs []int, shift int)

//go:noescape
func orAVX512(marks []uint64, at *byte, backs []int, shift int)
