package partizan

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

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
		typed := strings.TrimLeftFunc(text, func(r rune) bool { return isSpace(r) || strings.ContainsRune(allowed, unicode.ToLower(r)) })
		first, _ := utf8.DecodeRuneInString(typed)
		return "", job.New(job.ErrInvalid, ": the "+game+" position "+strconv.Quote(job.Brief(text))+" has "+strconv.QuoteRune(first), legend)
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
	lines := len(linesOf(bare))
	if lines > 1 && len(rows) > lines && len(rows[0]) == 1 {
		return "", errTwoReadings(game, bare, "have bars between its squares, or between its rows", "take out the bars, or write it on one line")
	}
	if lines > 1 && blankLine.MatchString(bare) {
		return "", errTwoReadings(game, bare, "be one board or several", "take out the empty line, and give several boards one by one")
	}
	return strings.Join(rows, "|"), nil
}

var blankLine = regexp.MustCompile(`\n\s*\n`)

// readBoard is readGrid that also takes the size of an empty board, as in 2x3.
func readBoard(game, text, allowed, legend string) (string, error) {
	if !hasDigit(text) {
		return readGrid(game, text, allowed, "write a board like 2x3, or "+legend)
	}
	height, width, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", "*", "x", "\uFEFF", "").Replace(text), "x")
	rows, rowsErr := strconv.ParseUint(strings.TrimSpace(height), 10, 64)
	cols, colsErr := strconv.ParseUint(strings.TrimSpace(width), 10, 64)
	switch {
	case rowsErr != nil || colsErr != nil:
		return "", job.Invalid("the %s position %q is no board", game, job.Brief(text)).Advise("write one like 2x3, or " + legend)
	case max(rows, cols) > maxSquares || rows*cols > maxSquares:
		return "", errTooLarge(game, maxSquares)
	case rows*cols == 0:
		return "", nil
	}
	return string(appendBlank(nil, int(rows), int(cols), '.')), nil
}

func hasDigit(text string) bool { return strings.ContainsAny(text, digits) }

const stonesLegend = "rows of x, o, . and # joined by |"
