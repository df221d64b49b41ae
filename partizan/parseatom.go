package partizan

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// An atom is a number, an infinitesimal and a nimber, written together, of which any may be left out.

const (
	digits       = "0123456789"
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"
	subscripts   = "₀₁₂₃₄₅₆₇₈₉"
	// eighths are the fractions that have a character, from one to seven.
	eighths = "⅛¼⅜½⅝¾⅞"
)

// startsWith reports whether one of some characters comes next.
func (p *parser) startsWith(characters string) bool {
	r, size := utf8.DecodeRuneInString(p.text[p.at:])
	return size > 0 && strings.ContainsRune(characters, r)
}

func (p *parser) startsNumber() bool { return p.startsWith(digits + "." + eighths) }

// raised consumes superscripts or subscripts, and returns them as plain digits.
func (p *parser) raised(script string) string {
	return strings.Map(func(r rune) rune { return '0' + rune(slices.Index([]rune(script), r)) }, p.span(script))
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

func (p *parser) number() (x forms.Dyadic) {
	start := p.at
	token := strings.ReplaceAll(p.span(digits+"./⁄"), "⁄", "/")
	if token != "" {
		x = p.fraction(start, token)
	}
	for i, r := range []rune(eighths) {
		if !strings.ContainsAny(token, "./") && p.take(string(r)) {
			return x.Add(forms.Fraction(big.NewInt(int64(i+1)), 3))
		}
	}
	return x
}

func (p *parser) fraction(start int, token string) forms.Dyadic {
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
func decimal(text string) (whole, scale *big.Int) {
	before, after, _ := strings.Cut(text, ".")
	whole, _ = new(big.Int).SetString(before+after, 10)
	return whole, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(len(after))), nil)
}

// count reads the digits after a sign, which stands for so many by itself.
func (p *parser) count(alone int64) int64 {
	start := p.at
	token := p.span(digits)
	if token == "" {
		return alone
	}
	n, err := strconv.ParseInt(token, 10, 64)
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

func (p *parser) star() int64 {
	if p.take("*", "∗") {
		return p.count(1)
	}
	return 0
}

func (p *parser) atom(isNegative bool) forms.ID {
	var s forms.Simple
	start := p.at
	s.Ups = p.multiple()
	if s.Ups == 0 && p.startsNumber() {
		s.Number = p.number()
	}
	if isNegative {
		s = s.Neg()
	}
	named, hasName := forms.Zero, s.Ups != 0
	if !hasName {
		named, hasName = p.named()
	}
	if !hasName {
		s.Ups = p.arrows("⇑", "^", "↑")
	}
	if !hasName && s.Ups == 0 {
		s.Ups = -p.arrows("⇓", "v", "↓")
	}
	s.Star = p.star()
	if p.at == start {
		p.refuse(start, "a value should start here", "write one like 1/2, *2, ^, +-1 or {1|0}")
	}
	return p.Add(p.Simple(s), named)
}

// multiple reads so many ups or downs as Winning Ways writes them, 3.↑ or 3·↑. It returns 0 if those do not come next.
func (p *parser) multiple() (ups int64) {
	start := p.at
	if p.span(digits) != "" && p.take(".", "·") && p.startsWith("^↑v↓") {
		p.at = start
		ups = p.count(1)
		p.take(".", "·")
		if !p.take("^", "↑") && p.take("v", "↓") {
			ups = -ups
		}
	}
	if ups == 0 {
		p.at = start
	}
	return ups
}

// named reads a tiny, a miny or a power of up, if one comes next.
func (p *parser) named() (_ forms.ID, hasName bool) {
	start := p.at
	before, _ := utf8.DecodeLastRuneInString(p.text[:start])
	isPower := func() bool { return p.startsWith("<[" + superscripts) }
	switch {
	case strings.ContainsRune("+-−–", before) && p.startsWith("_"+subscripts): // the sign has been taken for that of a term
		return p.Tiny(p.subscript()), true
	case p.take("Tiny", "tiny", "⧾"):
		return p.Tiny(p.subscript()), true
	case p.take("Miny", "miny", "⧿"):
		return p.Neg(p.Tiny(p.subscript())), true
	case p.take("^", "↑") && isPower():
		return p.power(), true
	case p.at == start && p.take("v", "↓") && (isPower() || p.startsWith(subscripts)):
		return p.Neg(p.power()), true
	}
	p.at = start
	return forms.Zero, false
}

// subscript reads that of a tiny: a number, or any value in parentheses or braces.
func (p *parser) subscript() forms.ID {
	p.take("_")
	switch start := p.at; {
	case p.startsWith(subscripts):
		return p.Number(p.fraction(start, p.raised(subscripts)))
	case p.startsNumber():
		return p.Number(p.number())
	case p.take("("):
		return p.game(start, p.body(")"))
	case p.take("{"):
		return p.game(start, p.body("}"))
	}
	p.refuse(p.at, "a tiny or a miny needs a subscript", "write one like Tiny(2) or +_2")
	return forms.Zero
}

// power reads what follows the arrow.
func (p *parser) power() forms.ID {
	start, isSum := p.at, p.startsWith("[")
	token, isClosed := p.raised(superscripts)+p.raised(subscripts), true
	if token == "" && p.take("[", "<") {
		token = p.span(digits)
		isClosed = isSum && p.take("]") || !isSum && p.take(">")
	}
	n, _ := strconv.ParseInt(token, 10, 64) // 0 for none, and the largest for too many
	switch {
	case n == 0 || !isClosed:
		p.refuse(start, "this is no power from 1 up", "write one like ^<2> or ^[2]")
		return forms.Zero
	case isSum:
		return p.PowersOfUp(n)
	}
	return p.PowerOfUp(n)
}
