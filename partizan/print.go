package partizan

import (
	"context"
	"fmt"
	"strconv"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan/internal/forms"
)

const (
	// maxText is needed because a form shares its subgames and a text does not: thirty of them can take billions of characters.
	maxText = 4 << 20
	// maxBars is as many as a reader can count at a glance.
	maxBars = 3
)

func appendSimple(b []byte, s forms.Simple) []byte {
	count := func(sign byte, n int64) {
		if n > 0 {
			b = append(b, sign)
		}
		if n > 1 {
			b = strconv.AppendInt(b, n, 10)
		}
	}
	switch floor, fraction := s.Number.Near(); {
	case fraction != 0 || s.Number.Bytes() > 0:
		b = append(b, s.Number.Rat().RatString()...)
	case floor != 0 || s.IsNumber():
		b = strconv.AppendInt(b, floor, 10)
	}
	count('^', s.Ups)
	count('v', -s.Ups)
	count('*', s.Star)
	return b
}

func (v Value) length() float64 {
	if x := v.simple.Number; x.Bytes() > 0 {
		const digitsPerBit, rest = 0.30103, 50 // it would take long to count exactly
		return digitsPerBit*float64(8*x.Bytes()+int(x.Shift())) + rest
	}
	if v.form == nil {
		return float64(len(appendSimple(make([]byte, 0, 32), v.simple)))
	}
	return v.form.length[v.sign()]
}

// A printer writes the books' notation, or the plain one, which has no names and one bar in each pair of braces.
type printer struct {
	text    []byte
	isPlain bool
}

func (p *printer) value(v Value) {
	switch {
	case v.form == nil:
		p.text = appendSimple(p.text, v.simple)
	case !p.isPlain && v.hasName():
		p.name(v)
	default:
		p.text = append(p.text, '{')
		p.body(v, maxBars)
		p.text = append(p.text, '}')
	}
}

func (p *printer) name(v Value) {
	switch {
	case v.form.isSwitch && len(v.form.options[0]) == 1:
		p.text = append(p.text, "+-"...)
		p.list(v, Left)
	case v.form.isSwitch:
		p.text = append(p.text, "+-{"...)
		p.list(v, Left)
		p.text = append(p.text, '}')
	default:
		p.infinitesimal(v)
	}
}

// infinitesimal writes an uptimal, a tiny or a miny, after its number.
func (p *printer) infinitesimal(v Value) {
	x, _ := v.Stops()
	if x.simple.Number.Sign() != 0 {
		p.value(x)
	}
	if u, isUptimal := v.uptimal(x.simple.Number); isUptimal {
		arrow, brackets := '^', "<>"
		if u.power < 0 {
			arrow = 'v'
		}
		if u.isSum {
			brackets = "[]"
		}
		p.text = fmt.Appendf(p.text, "%c%c%d%c", arrow, brackets[0], max(u.power, -u.power), brackets[1])
		if u.isStar {
			p.text = append(p.text, '*')
		}
		return
	}
	name := "Tiny("
	g, isTiny := v.tiny()
	if !isTiny {
		name = "Miny("
		g, _ = v.Neg().tiny()
	}
	p.text = append(p.text, name...)
	p.value(g)
	p.text = append(p.text, ')')
}

func (p *printer) list(v Value, player Player) {
	for option := range v.Options(player) {
		p.value(option)
		p.text = append(p.text, ',')
	}
	p.text = p.text[:len(p.text)-1]
}

// bare returns a player's only option, if that can do without braces where a body has room for so many bars.
func (p *printer) bare(v Value, player Player, room int) (Value, bool) {
	options := v.form.options[player.side()^v.sign()]
	if p.isPlain || room == 1 || len(options) > 1 || options[0].form == nil || options[0].hasName() {
		return Value{}, false
	}
	if v.negated {
		return options[0].Neg(), true
	}
	return options[0], true
}

func (p *printer) bars(v Value, room int) (bars int) {
	for player := Left; player <= Right; player++ {
		if option, isBare := p.bare(v, player, room); isBare {
			bars = max(bars, p.bars(option, room-1))
		}
	}
	return bars + 1
}

func (p *printer) body(v Value, room int) {
	for player := Left; player <= Right; player++ {
		if player == Right {
			p.text = append(p.text, "|||"[:p.bars(v, room)]...)
		}
		if option, isBare := p.bare(v, player, room); isBare {
			p.body(option, room-1)
		} else {
			p.list(v, player)
		}
	}
}

// String returns the value as the books write it, such as 1/2, *2, ^*, +-1, Tiny(2), ^<2> or {3|2||1}, in time linear in the text. [Parse] reads it back.
// A value whose plain text would pass 4 MiB is only described.
func (v Value) String() string {
	if v.length() > maxText {
		return fmt.Sprintf("{a form of %.3g characters}", v.length())
	}
	var p printer
	p.value(v)
	return string(p.text)
}

// MarshalText writes the plain notation, which has no +-, tiny or power of up, and one bar in each pair of braces, as in {{3|2}|1}. JSON has that as a string.
// It returns ErrLimit at once for a text of over 4 MiB.
func (v Value) MarshalText() ([]byte, error) {
	if v.length() > maxText {
		return nil, job.Errorf(job.ErrLimit, "the value takes %.3g characters to write, and the limit is %d", v.length(), maxText).
			Advise("ask for its outcome or thermograph")
	}
	p := printer{isPlain: true}
	p.value(v)
	return p.text, nil
}

// UnmarshalText is [Parse], with the default memory limit. After an error the value is as it was.
func (v *Value) UnmarshalText(text []byte) error {
	parsed, err := Parse(context.Background(), string(text))
	if err == nil {
		*v = parsed
	}
	return err
}
