package prefetch

import "unsafe"

// All starts to load some bytes, but for the last line or two.
func All(bytes []byte) {
	const line = 64
	for at := 0; at+line < len(bytes); at += 2 * line {
		Lines(unsafe.Pointer(&bytes[at]), unsafe.Pointer(&bytes[at+line]))
	}
}
