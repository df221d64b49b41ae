package partizan

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// Parse returns the value of a text in the books' notation. The forms in it need not be canonical.
//
//	3  -1/2  0.75     a number, whose denominator is a power of two
//	*  *2             a nimber
//	^  ^2  ^^  v3     ups and downs; also ↑ ⇑ ↓ ⇓
//	-1^2*             their sum, in that order; the sign is the number's
//	{0,*|1}  {|}      Left's and Right's options
//	{3|2||1}          {{3|2}|1}: the longest run of bars splits first
//	+-1  +-{0,*}      the switches {1|-1} and {0,*|0,*}; also ±
//	3+-1  ^ - (* + 1) sums and differences, anywhere
//
// It costs what [Form] and [Value.Add] do for each form and sum, and has their errors. A mistake is ErrInvalid, with its
// place. A text of over 4 MiB, or nested more than 50,000 deep, is ErrLimit.
func Parse(ctx context.Context, text string, opts ...Option) (Value, error) {
	if len(text) > maxText {
		return Value{}, job.Errorf(job.ErrLimit, "the text has %d bytes, and the limit is %d", len(text), maxText).Advise("give less")
	}
	return calculate(ctx, opts, func(x *exchange) Value {
		p := &parser{exchange: x, text: text}
		p.checkNesting()
		id := p.sum()
		p.skipSpace()
		if p.at < len(text) {
			p.refuse(p.at, "this does not go on from what comes before", "put + or - between terms, and options in braces")
		}
		return x.valueOf(id)
	})
}

type parser struct {
	*exchange
	text      string
	at, depth int
}

// place words where a byte of the text is.
func (p *parser) place(at int) string {
	if at == len(p.text) {
		return "at the end of the text"
	}
	line, before := "", p.text[:at]
	if i := strings.LastIndexByte(before, '\n'); i >= 0 {
		line, before = fmt.Sprintf("line %d, ", 1+strings.Count(before, "\n")), before[i+1:]
	}
	return fmt.Sprintf("at %scolumn %d, %.12q", line, 1+utf8.RuneCountInString(before), p.text[at:])
}

func (p *parser) refuse(at int, fault, advice string) {
	if p.Err() == nil {
		p.Fail(job.New(job.ErrInvalid, ": "+p.place(at)+": "+fault, advice))
	}
}

func (p *parser) refuseDepth(at int) {
	p.Fail(job.Errorf(job.ErrLimit, "%s: the text is nested more than %d deep", p.place(at), forms.MaxHeight).Advise("give less"))
}

// checkNesting refuses too many open braces before any work is done on what comes first.
func (p *parser) checkNesting() {
	for at, depth := 0, 0; at < len(p.text) && p.Err() == nil; at++ {
		switch p.text[at] {
		case '{', '(':
			depth++
			if depth > forms.MaxHeight {
				p.refuseDepth(at)
			}
		case '}', ')':
			depth--
		}
	}
}

func (p *parser) skipSpace() {
	p.at = len(p.text) - len(strings.TrimLeftFunc(p.text[p.at:], func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }))
}

// take consumes the first of some signs that comes next.
func (p *parser) take(signs ...string) bool {
	for _, sign := range signs {
		if strings.HasPrefix(p.text[p.at:], sign) {
			p.at += len(sign)
			return true
		}
	}
	return false
}

func (p *parser) takeMinus() bool  { return p.take("-", "−", "–") }
func (p *parser) takeSwitch() bool { return p.take("+-", "+−", "±") }

func (p *parser) sum() forms.ID {
	sum := p.term()
	for p.Err() == nil {
		p.skipSpace()
		switch start := p.at; {
		case p.takeSwitch():
			p.at = start
			sum = p.Add(sum, p.term())
		case p.take("+"):
			sum = p.Add(sum, p.term())
		case p.takeMinus():
			sum = p.Add(sum, p.Neg(p.term()))
		default:
			return sum
		}
	}
	return sum
}

func (p *parser) term() forms.ID {
	defer func() { p.depth-- }()
	// Signs nest too. A switch of several options has both a sign and braces.
	p.depth++
	if p.depth > 2*forms.MaxHeight+1 {
		p.refuseDepth(p.at)
	}
	const termBytes = 1400 // of stack, for a term in braces
	if p.Fail(p.Job().Tick()) || !p.HoldStack(p.depth, termBytes) {
		return forms.Zero
	}
	p.skipSpace()
	switch start := p.at; {
	case p.takeSwitch():
		return p.switchOf()
	case p.takeMinus():
		if p.startsNumber() {
			return p.atom(true)
		}
		return p.Neg(p.term())
	case p.take("+"):
		return p.term()
	case p.take("("):
		sum := p.sum()
		p.skipSpace()
		if !p.take(")") {
			p.refuse(p.at, "a parenthesis is still open", "close it with )")
		}
		return sum
	case p.take("{"):
		return p.form(start, p.braces())
	}
	return p.atom(false)
}

func (p *parser) switchOf() forms.ID {
	var left []forms.ID
	p.skipSpace()
	if start := p.at; !p.take("{") {
		left = []forms.ID{p.term()}
	} else if b := p.braces(); len(b.bars) == 0 {
		left = b.lists[0]
	} else {
		left = []forms.ID{p.form(start, b)}
	}
	right := slices.Clone(left)
	for i, option := range right {
		right[i] = p.Neg(option)
	}
	return p.Make(left, right)
}

// A body is lists of options, with a run of bars between each two.
type body struct {
	lists [][]forms.ID
	bars  []run
}

type run struct{ at, length int }

// braces reads what follows an opening brace.
func (p *parser) braces() (b body) {
	for p.Err() == nil {
		var list []forms.ID
		p.skipSpace()
		for more := p.at < len(p.text) && !strings.ContainsRune("|}", rune(p.text[p.at])); more && p.Err() == nil; more = p.take(",") {
			list = append(list, p.sum())
		}
		bars := run{at: p.at}
		for p.take("|") {
			bars.length++
		}
		b.lists = append(b.lists, list)
		switch {
		case bars.length > 0:
			b.bars = append(b.bars, bars)
		case p.take("}"):
			return b
		default:
			p.refuse(p.at, "a brace is still open", "go on with a comma, a bar, + or -, or close it with }")
		}
	}
	return b
}

// form splits a body at its longest run of bars. That recurses at most as deep as the square root of twice the text.
func (p *parser) form(start int, b body) forms.ID {
	if len(b.bars) == 0 {
		p.refuse(start, "these braces hold no bar", "put | between Left's options and Right's")
	}
	if p.Err() != nil {
		return forms.Zero
	}
	longest := slices.MaxFunc(b.bars, func(a, b run) int { return a.length - b.length })
	i := slices.Index(b.bars, longest)
	if j := slices.IndexFunc(b.bars[i+1:], func(r run) bool { return r.length == longest.length }); j >= 0 {
		p.refuse(b.bars[i+1+j].at, "an earlier run of bars is as long, so either could split first", "add a bar to one, as in {3|2||1}")
	}
	side := func(b body) []forms.ID {
		if len(b.bars) == 0 {
			return b.lists[0]
		}
		return []forms.ID{p.form(start, b)}
	}
	return p.Make(side(body{b.lists[:i+1], b.bars[:i]}), side(body{b.lists[i+1:], b.bars[i+1:]}))
}

func (p *parser) startsNumber() bool {
	return p.at < len(p.text) && strings.ContainsRune("0123456789.", rune(p.text[p.at]))
}

// span consumes some characters.
func (p *parser) span(characters string) string {
	rest := p.text[p.at:]
	taken := rest[:len(rest)-len(strings.TrimLeft(rest, characters))]
	p.at += len(taken)
	return taken
}

// mostDigits has room for the value of a Hackenbush stalk of a million edges. Reading digits takes quadratic time.
const mostDigits = 700_000

func (p *parser) number() forms.Dyadic {
	start := p.at
	token := p.span("0123456789./")
	if len(token) > mostDigits {
		p.Fail(job.Errorf(job.ErrLimit, "%s: the number has over %d digits", p.place(start), mostDigits).Advise("give less"))
		return forms.Dyadic{}
	}
	top, bottom, isFraction := strings.Cut(token, "/")
	if !isFraction {
		bottom = "1"
	}
	numerator, topScale := decimal(top)
	denominator, bottomScale := decimal(bottom)
	if numerator == nil || denominator == nil || denominator.Sign() == 0 {
		p.refuse(start, "this is no number", "write one like 3, 1/2 or 0.75")
		return forms.Dyadic{}
	}
	x, err := quotient(numerator.Mul(numerator, bottomScale), denominator.Mul(denominator, topScale))
	if err != nil {
		p.Fail(job.About(p.place(start), err))
	}
	return x
}

// decimal returns a number as its digits, or nil, and the power of ten that they are to be divided by.
func decimal(text string) (digits, scale *big.Int) {
	whole, fraction, _ := strings.Cut(text, ".")
	digits, _ = new(big.Int).SetString(whole+fraction, 10)
	return digits, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(len(fraction))), nil)
}

// count reads the digits after a sign, which stands for so many by itself.
func (p *parser) count(alone int64) int64 {
	start := p.at
	digits := p.span("0123456789")
	if digits == "" {
		return alone
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	switch {
	case err != nil || n >= forms.Most:
		p.Fail(job.About(p.place(start), forms.ErrOverflow))
	case alone != 1:
		p.refuse(start, "a count follows several arrows", "write one arrow and the count, as in ^3")
	}
	return n
}

func (p *parser) arrows(double string, singles ...string) (n int64) {
	for {
		switch {
		case p.take(singles...):
			n++
		case p.take(double):
			n += 2
		case n == 0:
			return 0
		default:
			return p.count(n)
		}
	}
}

func (p *parser) atom(isNegative bool) forms.ID {
	var s forms.Simple
	start := p.at
	if p.startsNumber() {
		s.Number = p.number()
	}
	if isNegative {
		s.Number = s.Number.Neg()
	}
	s.Ups = p.arrows("⇑", "^", "↑")
	if s.Ups == 0 {
		s.Ups = -p.arrows("⇓", "v", "↓")
	}
	if p.take("*", "∗") {
		s.Star = p.count(1)
	}
	if p.at == start {
		p.refuse(start, "a value should start here", "write one like 1/2, *2, ^, +-1 or {1|0}")
	}
	return p.Simple(s)
}
