//go:build !purego

package window

import (
	"testing"

	"golang.org/x/sys/cpu"
)

func TestKernelsWithoutAVX512(t *testing.T) {
	defer func(has bool) { cpu.X86.HasAVX512VBMI = has }(cpu.X86.HasAVX512VBMI)
	cpu.X86.HasAVX512VBMI = false
	TestKernels(t)
}
