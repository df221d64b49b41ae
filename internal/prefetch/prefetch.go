//go:build (amd64 || arm64) && !purego

// Package prefetch asks the processor for memory that will soon be read.
package prefetch

import "unsafe"

// Line starts to load the cache line at p and the next, and does not wait for them.
//
//go:noescape
func Line(p unsafe.Pointer)
