package winner

import "github.com/cgt/cgt/partizan/internal/forms"

// A gauge has the numbers that bound what a form adds to a sum, each rounded down.
type gauge struct {
	stops             [2]int64
	mean, temperature int64 // which is at least 0
	isInteger         bool
}

func gaugeOf(a forms.Analyst, g forms.ID) (_ gauge, fits bool) {
	left, leftFits := units(a.Stop(g, forms.Left))
	right, rightFits := units(a.Stop(g, forms.Right))
	own := gauge{stops: [2]int64{left, right}, mean: left, isInteger: a.IsNumber(g) && a.Stop(g, forms.Left).IsInteger()}
	if a.Stop(g, forms.Left) != a.Stop(g, forms.Right) {
		graph := a.Thermograph(g)
		own.mean, _ = units(graph.Mean) // both are within the stops
		own.temperature, _ = units(graph.Temperature)
	}
	return own, leftFits && rightFits
}

// A tally bounds the Left stop of a sum, by the gauges of its terms.
type tally struct {
	left, right, mean int64 // the sums of those
	widest, hottest   int64 // the largest gap between two stops, and the highest temperature
	rounded           int64 // the terms that may be off by a unit
}

func tallyOf(number int64) tally { return tally{left: number, right: number, mean: number} }

func (t *tally) add(g *gauge, sign forms.Side) {
	if sign == forms.Left {
		t.left, t.right, t.mean = t.left+g.stops[forms.Left], t.right+g.stops[forms.Right], t.mean+g.mean
	} else {
		t.left, t.right, t.mean = t.left-g.stops[forms.Right], t.right-g.stops[forms.Left], t.mean-g.mean
	}
	t.widest, t.hottest = max(t.widest, g.stops[forms.Left]-g.stops[forms.Right]), max(t.hottest, g.temperature)
	if !g.isInteger {
		t.rounded += 2
	}
}

// least is what Left gets by starting in one term and then answering in each, or by playing for the mean.
func (t *tally) least() int64 { return max(t.right+t.widest, t.mean) - t.rounded }

// most is what Right holds Left to by always answering, or by giving up the hottest move.
func (t *tally) most() int64 { return min(t.left, t.mean+t.hottest) + t.rounded }

// judge returns what the gauges say of a sum, which is nothing if it has a part.
func judge(items []item, o offset) verdict {
	if len(items) == 0 {
		return verdictOf(o.wins())
	}
	value, weight, isAllSmall := tallyOf(o.number), tallyOf(o.ups*one), o.number == 0
	var own, other, both int // the terms that each player wins by starting there
	count := func(left, right bool) {
		switch {
		case left && right:
			both++
		case left:
			own++
		case right:
			other++
		}
	}
	count(o.wins(), o.signed(forms.Right).wins())
	for _, it := range items {
		if !it.isForm() {
			return unknown
		}
		count(it.winsFirst[it.sign], it.winsFirst[it.sign.Other()])
		value.add(&it.score, it.sign)
		isAllSmall = isAllSmall && it.shape.IsAllSmall
		if isAllSmall {
			weight.add(&it.weight, it.sign)
		}
	}
	switch {
	case own+both == 0: // Right can answer in each term
		return loses
	case other == 0 && both <= 1: // so can Left, after a start in the one that needs it
		return wins
	// By the two-ahead rule, Left wins with the move if the weight is not at most 0, and loses even so with -2 or less.
	case value.least() > 0, isAllSmall && weight.least() > 0:
		return wins
	case value.most() < 0, isAllSmall && weight.most() <= -2*one:
		return loses
	}
	return unknown
}

func verdictOf(isWin bool) verdict {
	if isWin {
		return wins
	}
	return loses
}
