//go:build !amd64 || purego

package octal

func hasPair(low, high []uint16, v uint16) bool { return hasPairGeneric(low, high, v) }

func packWord(row []byte) uint64 { return packWordGeneric(row) }

func markLanes(r *rows, values []uint16, stones int, parts []int, partValues []uint16) {
	markLanesGeneric(r, values, stones, parts, partValues)
}

func hasSetKernel() bool { return false }
