package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

func parseWholes(text string) (numbers []int, err error) {
	numbers = make([]int, 0, countTokens(text))
	err = scanList(text, false, func(token string) error {
		n, err := parseWhole(token)
		numbers = append(numbers, n)
		return err
	})
	return numbers, err
}

func isSeparator(r rune) bool {
	return r <= ';' && (r <= ' ' || r == ',' || r == ';') && r != 0 || r > unicode.MaxASCII && (unicode.IsSpace(r) || r == '\uFEFF')
}

// countTokens returns about the number of tokens in a list, in a tenth of the time that
// reading them takes.
func countTokens(text string) (count int) {
	inGap := true
	for _, r := range text {
		separator := isSeparator(r)
		if inGap && !separator {
			count++
		}
		inGap = separator
	}
	return count
}

// scanList visits the tokens of a list of numbers, and refuses a list that has two
// readings. An error from visit ends a sentence about its token.
func scanList(text string, decimals bool, visit func(token string) error) error {
	s := scanner{text: text, decimals: decimals}
	if err := s.dropBrackets(); err != nil {
		return err
	}
	for count := 0; ; count++ {
		gap := s.take(true)
		start := s.at
		token := s.take(false)
		if token == "" {
			return s.checkCommas(start)
		}
		if len(token) > 2 && (token[0] == '"' || token[0] == '\'') && token[len(token)-1] == token[0] {
			token = token[1 : len(token)-1]
		}
		var err error
		if count > 0 {
			err = checkGap(gap, token)
		} else if strings.ContainsAny(gap, ",;") && !s.hasLines() {
			err = errEmptyField
		}
		if err = cmp.Or(err, visit(token)); err != nil {
			return s.explain(start, token, count == 0, err)
		}
		if count == 0 || gap != "," {
			s.endField(start-len(gap), start)
		}
		s.semicolons = s.semicolons || count > 0 && gap != " " && strings.Contains(gap, ";")
		if count > 0 && gap == " " && len(token) == 3 && isDigits(token) {
			s.spaced = token
		}
	}
}

// A scanner also reads the list as fields, in which a comma without a space is not
// a separator, to see if that reading makes sense too.
type scanner struct {
	text     string
	at       int
	decimals bool

	fields     int
	fieldStart int
	example    string // a field with a comma that could be one number
	grouped    bool   // such a field could have commas between its thousands
	listed     bool   // some field with a comma cannot be one number
	semicolons bool
	spaced     string // three digits after a single space
}

// take consumes separators, or else anything but them.
func (s *scanner) take(separators bool) string {
	rest := s.text[s.at:]
	for i, r := range rest {
		if isSeparator(r) != separators {
			rest = rest[:i]
			break
		}
	}
	s.at += len(rest)
	return rest
}

func (s *scanner) dropBrackets() error {
	inner := strings.TrimFunc(s.text, isSeparator)
	if len(inner) >= 2 && slices.Contains([]string{"[]", "()", "{}"}, inner[:1]+inner[len(inner)-1:]) {
		s.at = strings.Index(s.text, inner[:1]) + 1
		s.text, inner = s.text[:s.at+len(inner)-2], inner[1:len(inner)-1]
	}
	if strings.HasPrefix(inner, "[") || strings.HasPrefix(inner, "(") || strings.HasPrefix(inner, "{") {
		return usageError("the brackets are nested or do not match; give one list, in one pair of brackets or none")
	}
	return nil
}

var errEmptyField = errors.New("follows an empty field; give the missing number, or remove a separator")

// checkGap looks for signs that a token and the one before are not two neighbouring numbers.
func checkGap(gap, token string) error {
	if len(gap) == 1 && token[0] != '0' {
		return nil
	}
	digits := len(token) - len(strings.TrimLeft(token, "0123456789"))
	switch {
	case token[0] == '0' && (gap == "," && digits > 1 || gap == " " && digits == 3):
		return errors.New("has a leading zero, so it may be a group of digits as in 1,000; write one number as 1000 or 1_000")
	case digits == 3 && (gap == "\u00A0" || gap == "\u202F" || gap == "\u2009"):
		return errors.New("follows a no-break space, so it may be a group of digits; write one number as 1000 or 1_000")
	case !strings.ContainsAny(gap, "\r\n") && strings.Count(gap, ",")+strings.Count(gap, ";") > 1:
		return errEmptyField
	}
	return nil
}

var (
	decimalComma  = regexp.MustCompile(`^[-+−]?(\d+|\d{1,3}(\.\d{3})+),\d+$`)
	groupedCommas = regexp.MustCompile(`^[-+−]?\d{1,3}(,\d{3}){1,6}(\.\d+)?$`)
)

// endField notes the field that ends at end, and that the next one starts at next.
func (s *scanner) endField(end, next int) {
	if field := s.text[min(s.fieldStart, end):end]; s.fields > 0 && !s.listed && strings.Contains(field, ",") {
		field = strings.TrimRightFunc(field, isSeparator)
		grouped := groupedCommas.MatchString(field)
		s.listed = !grouped && !decimalComma.MatchString(field) && strings.Contains(field, ",")
		if strings.Contains(field, ",") {
			s.example, s.grouped = cmp.Or(s.example, field), s.grouped || grouped
		}
	}
	s.fields, s.fieldStart = s.fields+1, next
}

func (s *scanner) checkCommas(end int) error {
	if s.semicolons && s.spaced != "" {
		return usagef("%q may be a group of digits, as semicolons separate the other numbers; write one number as 1000 or 1_000", s.spaced)
	}
	if s.endField(end, end); s.fields <= 2 || s.example == "" || s.listed || !s.decimals && !s.grouped && !s.semicolons {
		return nil
	}
	return usagef("%.40q may be one number, with a decimal comma or a comma between its thousands, or several; "+
		"write 3.5 and 1000, and separate all the numbers in the same way", s.example)
}

func (s *scanner) hasLines() bool { return strings.Contains(strings.TrimSpace(s.text), "\n") }

// explain says what is wrong with the token at start.
func (s *scanner) explain(start int, token string, first bool, err error) error {
	where := ""
	if s.hasLines() {
		where = fmt.Sprintf("line %d: ", 1+strings.Count(s.text[:start], "\n"))
	}
	advice := ""
	switch {
	case !errors.Is(err, errNotNumber):
	case isNonFinite(token):
		advice = "; each must be finite"
	case token == "-":
		advice = "; a - for standard input must be the only argument"
	case strings.Count(token, `"`) == 1:
		advice = "; quotes may hold only one number, written like 3.5 or 1000"
	case strings.ContainsAny(token, "[](){}"):
		advice = "; give one list, in one pair of brackets or none"
	case first && where != "":
		advice = "; if this line is a title, remove it"
	case first && isLetter(token[0]):
		advice = "; give only the numbers, or - to read them from standard input"
	}
	return usagef("%s%.40q %v%s", where, token, err, advice)
}
