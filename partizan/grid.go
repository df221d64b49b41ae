package partizan

import (
	"iter"
	"strings"
)

// A grid is a string of rows joined by bars. So a step off its side meets a bar, and one off its top or bottom leaves the string.

// smallGrid is the length up to which the work on a grid stays on the stack.
const smallGrid = 96

// strideOf returns the distance from a square of a grid to the one below.
func strideOf(grid string) int {
	if i := strings.IndexByte(grid, '|'); i >= 0 {
		return i + 1
	}
	return len(grid) + 1
}

// squareAt returns a bar for any place that is off the grid.
func squareAt(grid string, at int) byte {
	if uint(at) >= uint(len(grid)) {
		return '|'
	}
	return grid[at]
}

// straightSteps lead up, left, right and down.
func straightSteps(stride int) [4]int { return [4]int{-stride, -1, 1, stride} }

// withSquares returns a grid with two squares changed.
func withSquares(grid string, i int, a byte, j int, b byte) string {
	changed := append(make([]byte, 0, smallGrid), grid...)
	changed[i], changed[j] = a, b
	return string(changed)
}

func appendBlank(grid []byte, rows, cols int, blank byte) []byte {
	for range rows {
		for range cols {
			grid = append(grid, blank)
		}
		grid = append(grid, '|')
	}
	return grid[:len(grid)-1]
}

// Links say how the squares of a game hang together.
type links struct {
	// kinds has a set of bits for each character. Two squares that touch are linked if they share one.
	kinds      [128]uint8
	blank      byte // for the squares that are not in a region
	isDiagonal bool // squares also touch at their corners
	keepsLone  bool // one square by itself may have a move
}

// regions yields each group of linked squares, in its own smallest grid.
func (l *links) regions(grid string) iter.Seq[string] {
	return func(yield func(string) bool) {
		stride, left := strideOf(grid), append(make([]byte, 0, smallGrid), grid...)
		if stride > len(grid) {
			l.runs(grid, yield)
			return
		}
		steps := []place{{-stride, -1, 0}, {-1, 0, -1}, {1, 0, 1}, {stride, 1, 0}, {-stride - 1, -1, -1}, {1 - stride, -1, 1}, {stride - 1, 1, -1}, {stride + 1, 1, 1}}
		if !l.isDiagonal {
			steps = steps[:4]
		}
		region := make([]place, 0, 32)
		for start := range left {
			if l.kinds[left[start]] == 0 {
				continue
			}
			left[start], region = '|', append(region[:0], place{start, start / stride, start % stride})
			for i := 0; i < len(region); i++ { // the region grows
				from := region[i]
				kinds := l.kinds[grid[from.at]]
				for _, step := range steps {
					if to := from.at + step.at; uint(to) < uint(len(left)) && l.kinds[left[to]]&kinds != 0 {
						left[to], region = '|', append(region, place{to, from.row + step.row, from.col + step.col})
					}
				}
			}
			if (len(region) > 1 || l.keepsLone) && !yield(l.draw(grid, region)) {
				return
			}
		}
	}
}

// A place is a square's, or a step from one to another.
type place struct{ at, row, col int }

// runs is regions for one row, whose parts need no memory of their own.
func (l *links) runs(row string, yield func(string) bool) {
	start := 0
	for at := range len(row) {
		if l.kinds[row[at]]&l.kinds[squareAt(row, at+1)] != 0 {
			continue
		}
		if (at > start || l.keepsLone && l.kinds[row[at]] != 0) && !yield(row[start:at+1]) {
			return
		}
		start = at + 1
	}
}

// draw returns the grid of a region whose first square is in its top row.
func (l *links) draw(grid string, region []place) string {
	top, bottom, first, last := region[0].row, 0, len(grid), 0
	for _, p := range region {
		bottom, first, last = max(bottom, p.row), min(first, p.col), max(last, p.col)
	}
	part := appendBlank(make([]byte, 0, smallGrid), bottom-top+1, last-first+1, l.blank)
	for _, p := range region {
		part[(p.row-top)*(last-first+2)+p.col-first] = grid[p.at]
	}
	if string(part) == grid {
		return grid
	}
	return string(part)
}
