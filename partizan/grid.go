package partizan

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cgt/cgt/internal/job"
)

// maxSquares is far past any board that can be solved, but for thin ones, and keeps the work on one position short.
const maxSquares = 1 << 16

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

// wordsOf returns what stands between the spaces and line ends of a text.
func wordsOf(text string) []string { return strings.FieldsFunc(text, isSpace) }

// linesOf returns the lines of a text that are not blank.
func linesOf(text string) []string {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' })
	return slices.DeleteFunc(lines, func(line string) bool { return strings.TrimFunc(line, isSpace) == "" })
}

// hasGroups reports whether spaces cut a text into groups, as in "xo ox", each of which could be a row or a position. Those in "x o x" do not.
func hasGroups(text string) bool {
	words := wordsOf(text)
	return len(words) > 1 && slices.ContainsFunc(words, func(word string) bool { return len(word) > 1 })
}

// errTwoReadings is for a text that has another likely reading than the one without its spaces.
func errTwoReadings(game, text, other, advice string) error {
	return job.New(job.ErrInvalid, ": the "+game+" position "+strconv.Quote(job.Brief(text))+" may "+other, advice)
}

// squaresOf returns the characters of a text in lower case, without spaces. The legend says which it may have.
func squaresOf(game, text, allowed, legend string, most int) (string, error) {
	squares := strings.Map(func(r rune) rune {
		if isSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
	if rest := strings.TrimLeft(squares, allowed); rest != "" {
		return "", job.New(job.ErrInvalid, ": the "+game+" position "+strconv.Quote(job.Brief(text))+" has "+strconv.QuoteRune([]rune(rest)[0]), legend)
	}
	if len(squares) > most {
		return "", errTooLarge(game, most)
	}
	// That is how a spreadsheet gives a square that was left blank.
	if strings.Contains(strings.TrimFunc(text, isSpace), "\t\t") {
		return "", errTwoReadings(game, text, "have an empty cell between two tabs", "fill it in, or remove a tab")
	}
	return squares, nil
}

func errTooLarge(game string, most int) error {
	return job.Errorf(job.ErrLimit, "a %s position may have %d squares or edges", game, most).Advise("give less")
}

func endsRow(r rune) bool { return strings.ContainsRune("|/\r\n", r) }

// readGrid returns rows of equal length, joined by bars. They may come with slashes or line ends between them instead.
func readGrid(game, text, allowed, legend string) (string, error) {
	var rows []string
	total := 0
	for row := range strings.FieldsFuncSeq(text, endsRow) {
		row, err := squaresOf(game, row, allowed, legend, maxSquares)
		total += len(row)
		switch {
		case err != nil:
			return "", err
		case total > maxSquares:
			return "", errTooLarge(game, maxSquares)
		case row == "":
			continue
		case len(rows) > 0 && len(row) != len(rows[0]):
			return "", job.Invalid("row %d of the %s position has the length %d, and the first has %d", len(rows)+1, game, len(row), len(rows[0])).
				Advise("make them equal")
		}
		rows = append(rows, row)
	}
	// Where bars or line ends mark the rows, spaces do not.
	bare := strings.TrimFunc(text, func(r rune) bool { return isSpace(r) || endsRow(r) })
	if len(rows) == 1 && hasGroups(bare) {
		return "", errTwoReadings(game, bare, "be one row or several", "write one row without spaces, or join several with |")
	}
	return strings.Join(rows, "|"), nil
}

// strideOf returns the distance from a square of a grid to the one below.
func strideOf(grid string) int {
	if i := strings.IndexByte(grid, '|'); i >= 0 {
		return i + 1
	}
	return len(grid) + 1
}

// withSquares returns a grid with two squares changed.
func withSquares(grid string, i int, a byte, j int, b byte) string {
	changed := []byte(grid)
	changed[i], changed[j] = a, b
	return string(changed)
}

// regions yields each connected group of two or more squares that are not blank, in its own smallest grid.
func regions(grid string, blank byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		stride, left := strideOf(grid), []byte(grid)
		region := make([]int, 0, 64)
		take := func(at int) {
			if at >= 0 && at < len(left) && left[at] != blank && left[at] != '|' {
				left[at], region = blank, append(region, at)
			}
		}
		for start := range left {
			region = region[:0]
			take(start)
			first, last, bottom := stride, 0, 0
			for i := 0; i < len(region); i++ { //nolint:intrange // the region grows
				at := region[i]
				first, last, bottom = min(first, at%stride), max(last, at%stride), max(bottom, at/stride)
				for _, step := range [4]int{-stride, -1, 1, stride} {
					take(at + step)
				}
			}
			if len(region) < 2 {
				continue
			}
			top := start / stride
			part := blankGrid(bottom-top+1, last-first+1, blank)
			for _, at := range region {
				part[(at/stride-top)*(last-first+2)+at%stride-first] = grid[at]
			}
			if !yield(string(part)) {
				return
			}
		}
	}
}

func blankGrid(rows, cols int, blank byte) []byte {
	grid := bytes.Repeat([]byte{blank}, rows*(cols+1)-1)
	for at := cols; at < len(grid); at += cols + 1 {
		grid[at] = '|'
	}
	return grid
}

// leastFlip returns the least of a grid's four flips, each transposed first if that is asked for.
func leastFlip(grid string, transposed bool) string {
	stride := strideOf(grid)
	rows, cols, down, across := (len(grid)+1)/stride, stride-1, stride, 1
	if transposed {
		rows, cols, down, across = cols, rows, across, down
	}
	var least []byte
	flipped := blankGrid(rows, cols, 0)
	for flip := range 4 {
		corner, down, across := 0, down, across
		if flip&1 != 0 {
			corner, across = (cols-1)*across, -across
		}
		if flip&2 != 0 {
			corner, down = corner+(rows-1)*down, -down
		}
		for row := range rows {
			for col := range cols {
				flipped[row*(cols+1)+col] = grid[corner+row*down+col*across]
			}
		}
		if flip == 0 || bytes.Compare(flipped, least) < 0 {
			least = append(least[:0], flipped...)
		}
	}
	return string(least)
}
