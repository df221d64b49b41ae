package partizan

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// Parse returns the value of a text in the books' notation. The forms in it need not be canonical.
//
//	3  -1/2  0.75  1½   a number of any size, whose denominator is a power of two
//	*  *2               a nimber
//	^  ^2  ^^  2.^  v3  ups and downs; also ↑ ⇑ ↓ ⇓
//	^<2>  ↑²  ^[2]      the second power of up, twice, and the sum of the first two
//	Tiny(2)  +_2  +₂    {0||0|-2}; its negative is Miny(2) or -_2
//	-1^2*  1Tiny(2)     the sum of those, in that order; the sign is the number's
//	{0,*|1}  {|}        Left's and Right's options
//	{3|2||1}  3|2||1    {{3|2}|1}: the longest run of bars splits first
//	+-1  +-{0,*}        the switches {1|-1} and {0,*|0,*}; also ±
//	3+-1  ^ - (* + 1)   sums and differences, anywhere
//
// It costs what [Form] and [Value.Add] do for each form and sum, and has their errors. A mistake is ErrInvalid, with its
// place. A text of over 4 MiB, nested more than 50,000 deep, or with a number of over 700,000 digits is ErrLimit.
func Parse(ctx context.Context, text string, opts ...Option) (Value, error) {
	return parse(ctx, text, opts, func(p *parser) Value { return p.valueOf(p.game(0, p.body(""))) })
}

// ParseSum is [Parse], but returns the terms of the outermost sum without adding them, for [OutcomeOf].
func ParseSum(ctx context.Context, text string, opts ...Option) ([]Value, error) {
	return parse(ctx, text, opts, func(p *parser) (sum []Value) {
		var terms []forms.ID
		p.skipSpace()
		if !p.startsWith(bars + "·") {
			p.terms(func(term forms.ID) { terms = append(terms, term) })
		}
		if p.at < len(text) {
			p.at = 0 // it is a form without its braces, or a mistake
			terms = []forms.ID{p.game(0, p.body(""))}
		}
		p.Fail(p.Job().Reserve(job.SizeOf[Value](len(terms))))
		for i := 0; i < len(terms) && p.Err() == nil; i++ {
			sum = append(sum, p.valueOf(terms[i]))
		}
		return sum
	})
}

func parse[A any](ctx context.Context, text string, opts []Option, read func(*parser) A) (none A, err error) {
	if len(text) > maxText {
		return none, job.Errorf(job.ErrLimit, "the text has %d bytes, and the limit is %d", len(text), maxText).Advise("give less")
	}
	return calculate(ctx, opts, func(x *exchange) A {
		p := &parser{exchange: x, text: text}
		p.checkNesting()
		return read(p)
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

func (p *parser) sum() (sum forms.ID) {
	p.terms(func(term forms.ID) { sum = p.Add(sum, term) })
	return sum
}

// terms visits those of a sum, each with its sign.
func (p *parser) terms(visit func(forms.ID)) {
	visit(p.term())
	for p.Err() == nil {
		p.skipSpace()
		switch start := p.at; {
		case p.takeSwitch():
			p.at = start
			visit(p.term())
		case p.take("+"):
			visit(p.term())
		case p.takeMinus():
			visit(p.Neg(p.term()))
		default:
			return
		}
	}
}

func (p *parser) term() forms.ID {
	defer func() { p.depth-- }()
	// Signs nest too. A switch of several options has both a sign and braces.
	p.depth++
	if p.depth > 2*forms.MaxHeight+1 {
		p.refuseDepth(p.at)
	}
	const termBytes = 1600 // of stack, for a term in braces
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
		return p.game(start, p.body(")"))
	case p.take("{"):
		return p.Add(p.form(start, p.body("}")), p.Simple(forms.Simple{Star: p.star()}))
	}
	return p.atom(false)
}

func (p *parser) switchOf() forms.ID {
	var left []forms.ID
	p.skipSpace()
	start, b := p.at, body{}
	switch {
	case p.take("{"):
		b = p.body("}")
	case p.take("("):
		b = p.body(")")
	default:
		b.lists = [][]forms.ID{{p.term()}}
	}
	if len(b.lists) == 1 {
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

const bars = "|∣‖"

type run struct{ at, length int }

// body reads up to a closing brace or parenthesis, or with no such, to the end of the text.
func (p *parser) body(closing string) (b body) {
	for p.Err() == nil {
		var list []forms.ID
		p.skipSpace()
		if p.take("·") { // which the books write for no option
			p.skipSpace()
		}
		isEmpty := p.at == len(p.text) || p.startsWith(bars+"}"+closing)
		for more := !isEmpty || len(b.bars) == 0 && closing != "}" && !p.startsWith(bars); more && p.Err() == nil; more = p.take(",") {
			list = append(list, p.sum())
		}
		next := run{at: p.at}
		for _, bar := range p.span(bars) {
			next.length++
			if bar == '‖' {
				next.length++
			}
		}
		b.lists = append(b.lists, list)
		switch {
		case next.length > 0:
			b.bars = append(b.bars, next)
		case closing == "" && p.at < len(p.text):
			p.refuse(p.at, "this does not go on from what comes before", "put + or - between terms, and options in braces")
		case p.take(closing):
			return b
		case closing == ")":
			p.refuse(p.at, "a parenthesis is still open", "close it with )")
		default:
			p.refuse(p.at, "a brace is still open", "go on with a comma, a bar, + or -, or close it with }")
		}
	}
	return b
}

// game returns a body that is one value, or a form without its braces.
func (p *parser) game(start int, b body) forms.ID {
	if len(b.lists) == 1 && len(b.lists[0]) == 1 {
		return b.lists[0][0]
	}
	return p.form(start, b)
}

// form splits a body at its longest run of bars. That recurses at most as deep as the square root of twice the text.
func (p *parser) form(start int, b body) forms.ID {
	if len(b.bars) == 0 {
		p.refuse(start, "these options have no bar", "put | between Left's options and Right's")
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
