package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxInput is room for some twenty million numbers of any size.
	maxInput = 512 << 20
	// freeInput is the memory that input may take without counting against -memory.
	freeInput = 8 << 20
	// bytesPerNumber covers a number as it is parsed, and the solver's copy.
	bytesPerNumber = 18
)

// A layout says how positions are written. The zero one is a list that has no other likely reading.
type layout string

const (
	oneList      layout = "list"
	countedList  layout = "counted"
	cases        layout = "cases"
	lines        layout = "lines"
	countedLines layout = "counted-lines"
)

// hasLines reports whether each line is a position.
func (l layout) hasLines() bool { return l == lines || l == countedLines }

func (c *call) defineInput(flags *flag.FlagSet) {
	c.hasInputFlag = true
	const names = "list, counted, cases, lines or counted-lines"
	flags.Func("input", "the `layout` of the numbers: "+names, func(text string) error {
		c.layout = layout(strings.ToLower(text))
		if !slices.Contains([]layout{oneList, countedList, cases, lines, countedLines}, c.layout) {
			return errors.New("it must be " + names)
		}
		return nil
	})
}

func (c *call) readsStdin() bool { return len(c.args) == 1 && c.args[0] == "-" }

// A promptDecoder does not wait for more input after a first line of one digit.
// The decoder in it would, as it wants three bytes to look at.
type promptDecoder struct{ transform.Transformer }

func (d promptDecoder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	isShortLine := len(src) == 2 && isLineEnd(rune(src[1]))
	return d.Transformer.Transform(dst, src, atEOF || isShortLine)
}

// lexer reads ARGS, or standard input in place of a lone -.
func (c *call) lexer() *lexer {
	if !c.readsStdin() {
		return textLexer(strings.Join(c.args, " "), 1)
	}
	decoder := promptDecoder{encoding.BOMOverride(transform.Nop)}
	return &lexer{in: transform.NewReader(c.in, decoder), piece: make([]byte, 64<<10), line: 1, room: maxInput}
}

// text returns all of a short input as it is.
func (c *call) text() (string, error) {
	const most = 64 << 20 // a few million edges of Hackenbush
	l := c.lexer()
	for len(l.window) <= most && l.fill() {
	}
	if len(l.window) > most {
		return "", errors.New("the position is longer than the limit of 64 MiB")
	}
	return l.window, l.err
}

// A collector takes the tokens of one position. An error from it ends a sentence about the token.
type collector interface {
	add(token string) error
	takesDecimals() bool
}

// readList gives a collector all the tokens of a list, after its count if the layout has one.
func (c *call) readList(l *lexer, into collector) error {
	var a *ambiguity
	if c.layout == "" || c.layout.hasLines() {
		a = &ambiguity{plain: &c.plainMarks}
	}
	count, n := -1, 0
	if c.layout == countedList {
		var err error
		count, err = readCount(l, "the count")
		if err != nil {
			return err
		}
	}
	err := scanList(l, into.takesDecimals(), a, func(token string) error {
		n++
		if !c.hasRoom(bytesPerNumber * int64(n)) {
			return refusal{c.noRoom("standard input")}
		}
		return into.add(token)
	})
	switch {
	case err != nil:
		return err
	case count >= 0 && n != count:
		return usagef("the count is %d, but %d values follow it; correct it, or drop -input counted", count, n)
	case a != nil:
		err = a.refusal(c.hasInputFlag && c.layout == "")
	}
	if err != nil {
		return err
	}
	return c.charge("standard input", bytesPerNumber*int64(n))
}

func readCount(l *lexer, what string) (int, error) {
	followsNumber := l.midLine
	gap, token := l.gap(), unquoted(l.token())
	n, err := parseWhole(token)
	switch {
	case l.err != nil:
		return 0, l.err
	case token == "":
		return 0, usagef("line %d: the input ends where %s should be", l.line, what)
	case err != nil:
		return 0, usagef("line %d: %s %.40q %v", l.line, what, token, err)
	case followsNumber && hasEmptyField(gap):
		return 0, usagef("line %d: %s %d %v", l.line, what, n, errEmptyField)
	case n < 0:
		return 0, usagef("line %d: %s is %d; it must be 0 or more", l.line, what, n)
	}
	return n, nil
}

// eachPosition reads the input by its layout. For each position it fills a new collector and has that answered.
func eachPosition[C collector](c *call, newCollector func() C, answer func(C) error) error {
	answerList := func(l *lexer) error {
		into := newCollector()
		err := c.readList(l, into)
		if err != nil {
			return err
		}
		return answer(into)
	}
	l := c.lexer()
	switch c.layout {
	case cases:
		return eachCase(c, l, newCollector, answer)
	case lines, countedLines:
		return eachLine(c, l, answerList)
	}
	return answerList(l)
}

func eachLine(c *call, l *lexer, answer func(line *lexer) error) error {
	total := -1 // any number of positions
	if c.layout == countedLines {
		var err error
		total, err = readCount(l, "the number of positions")
		if err != nil {
			return err
		}
		if !l.atLineEnd() {
			return usagef("line %d: the number of positions must be alone on its line", l.line)
		}
	}
	done := 0
	for text, line := l.nextLine(); text != ""; text, line = l.nextLine() {
		if done == total {
			return usagef("line %d: more follows the last of the %d positions; correct their number, or use -input lines if the first line is a position", line, total)
		}
		err := answer(textLexer(text, line))
		if err != nil {
			return lineError{line, err}
		}
		done++
	}
	if l.err == nil && done < total {
		return usagef("the input ends after %d of the %d positions; correct their number, or use -input lines if the first line is a position", done, total)
	}
	return l.err
}

func eachCase[C collector](c *call, l *lexer, newCollector func() C, answer func(C) error) error {
	total, err := readCount(l, "the number of cases")
	if err != nil {
		return err
	}
	// Where cases start on lines of their own, a wrong count shows at once.
	startLines := l.atLineEnd()
	for i := 1; i <= total; i++ {
		l.room = maxInput
		count, err := readCount(l, "a case's count")
		if err != nil {
			return fmt.Errorf("case %d of %d: %w", i, total, err)
		}
		line, into := l.line, newCollector()
		if err := c.readCase(l, count, into); err != nil {
			return lineError{l.line, err}
		}
		if startLines && !l.atLineEnd() {
			return usagef("line %d: more values follow than the %d that line %d counts", l.line, count, line)
		}
		if err := answer(into); err != nil {
			return lineError{line, err}
		}
	}
	l.gap()
	if l.token() != "" {
		return usagef("line %d: more follows the last of the %d cases", l.line, total)
	}
	return l.err
}

func (c *call) readCase(l *lexer, count int, into collector) error {
	if !c.hasRoom(bytesPerNumber * min(int64(count), 1<<50)) {
		return c.noRoom("the case")
	}
	for n := range count {
		gap, token := l.gap(), unquoted(l.token())
		if token == "" {
			return cmp.Or(l.err, usagef("the input ends after %d of the case's %d values", n, count))
		}
		err := into.add(token)
		if n > 0 || hasEmptyField(gap) {
			err = cmp.Or(checkGap(gap, token), err)
		}
		if err != nil {
			return usagef("%.40q %v%s", token, err, adviceFor(token, err, false, true))
		}
	}
	return nil
}

func (c *call) note(text string) { _, _ = io.WriteString(c.bar.before(c.errors), "cgt: "+text+"\n") }

func (c *call) hasRoom(bytes int64) bool { return bytes < c.memory+freeInput }

func (c *call) noRoom(input string) error {
	return fmt.Errorf("%s takes more than the memory limit of %d MiB; raise -memory or give less", input, (c.memory+1<<20-1)>>20)
}

// charge takes the memory that the input needs out of the limit of the solvers that are yet to be made.
func (c *call) charge(input string, bytes int64) error {
	if !c.hasRoom(bytes) {
		return c.noRoom(input)
	}
	if !c.layout.hasLines() && c.layout != cases {
		c.memory = min(c.memory, c.memory+freeInput-bytes)
	}
	return nil
}
