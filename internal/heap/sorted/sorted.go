// Package sorted cuts the increasing lists in which the kernels keep their moves and heaps.
package sorted

import "slices"

// Below returns those of the increasing numbers that are less than a limit.
func Below(numbers []int, limit int) []int {
	n, _ := slices.BinarySearch(numbers, limit)
	return numbers[:n]
}
