package partizan

import "github.com/cgt/cgt/partizan/internal/evaluate"

// An image is a way to read a grid: from a corner, by a step for each column and each row.
type image struct {
	corner, down, across int
	isSwapped, isNegated bool
}

func (im image) square(grid string, at int) byte {
	square := grid[at]
	if im.isSwapped {
		switch square {
		case 'x', 'o':
			square ^= 'x' ^ 'o'
		case 'l', 'r':
			square ^= 'l' ^ 'r'
		}
	}
	return square
}

// compare returns the order of two images that have so many rows and columns.
func (im image) compare(other image, grid string, rows, cols int) int {
	for row := range rows {
		at, otherAt := im.corner+row*im.down, other.corner+row*other.down
		for range cols {
			if order := int(im.square(grid, at)) - int(other.square(grid, otherAt)); order != 0 {
				return order
			}
			at, otherAt = at+im.across, otherAt+other.across
		}
	}
	return 0
}

// How a game's value is negated.
type negation uint8

const (
	bySwappingColours negation = iota
	byTransposing
)

// standIn returns the least of a grid's images that are no higher than they are wide.
func (n negation) standIn(grid string) (string, evaluate.Likeness) {
	stride := strideOf(grid)
	rows, cols := (len(grid)+1)/stride, stride-1
	images := make([]image, 0, 16)
	addFlips := func(down, across int, isNegated bool) {
		lastRow, lastCol := (min(rows, cols)-1)*down, (max(rows, cols)-1)*across
		images = append(images, image{0, down, across, false, isNegated}, image{lastCol, down, -across, false, isNegated})
		if lastRow != 0 {
			images = append(images, image{lastRow, -down, across, false, isNegated}, image{lastRow + lastCol, -down, -across, false, isNegated})
		}
	}
	if rows <= cols {
		addFlips(stride, 1, false)
	}
	if rows >= cols {
		addFlips(1, stride, n == byTransposing)
	}
	if n == bySwappingColours {
		for _, im := range images {
			images = append(images, image{im.corner, im.down, im.across, true, true})
		}
	}
	rows, cols = min(rows, cols), max(rows, cols)
	least, isOwnNegative := images[0], false
	for _, im := range images[1:] {
		if order := im.compare(least, grid, rows, cols); order < 0 {
			least = im
		} else if order == 0 && im.isNegated != least.isNegated {
			isOwnNegative = true
		}
	}
	likeness := evaluate.LikenessOf(least.isNegated, isOwnNegative)
	if least == (image{down: stride, across: 1}) || grid == "" {
		return grid, likeness
	}
	drawn := make([]byte, 0, smallGrid)
	for row := range rows {
		for col := range cols {
			drawn = append(drawn, least.square(grid, least.corner+row*least.down+col*least.across))
		}
		drawn = append(drawn, '|')
	}
	return string(drawn[:len(drawn)-1]), likeness
}
