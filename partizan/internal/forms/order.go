package forms

// byStops compares two games where their stops tell: those never fall as a game rises. Rounded stops that differ are in the true order.
func byStops(g, h *[2]fixed) (atMost, known bool) {
	if h[Left].less(g[Left]) || h[Right].less(g[Right]) {
		return false, true
	}
	return true, g[Left].less(h[Right])
}

// isAvoided reports whether nobody needs to move in a, to win its sum with or difference from b. That holds for a number
// beside any other game, and for a number plus an infinitesimal beside a hot one.
func isAvoided(a, b *form) bool {
	return a.isNumber || a.height == 0 && b.stops[Left] != b.stops[Right]
}

// AtMost reports whether g <= h: whether no Left option of g is at least h, and no Right option of h is at most g.
func (t *Table) AtMost(g, h ID) bool {
	if g == h {
		return true
	}
	a, b := &t.forms[g], &t.forms[h]
	if atMost, known := byStops(&a.stops, &b.stops); known {
		return atMost
	}
	if a.height|b.height == 0 {
		return t.AsSimple(g).AtMost(t.AsSimple(h))
	}
	if result, known := t.orders.get(g, h); known {
		return result != 0
	}
	if !t.enter() {
		return false
	}
	avoidsG, avoidsH := isAvoided(a, b), isAvoided(b, a)
	atMost := (avoidsG || !t.anyAtLeast(t.Options(g, Left), h)) && (avoidsH || !t.anyAtMost(t.Options(h, Right), g))
	t.leave()
	if t.err == nil {
		result := ID(0)
		if atMost {
			result = 1
		}
		t.orders.put(t.job.Meter, g, h, result)
	}
	return atMost
}

func (t *Table) anyAtLeast(options []ID, g ID) bool {
	for _, option := range options {
		if t.AtMost(g, option) {
			return true
		}
	}
	return false
}

func (t *Table) anyAtMost(options []ID, g ID) bool {
	for _, option := range options {
		if t.AtMost(option, g) {
			return true
		}
	}
	return false
}

// Favours reports whether g is at least as good as h for a side.
func (t *Table) Favours(side Side, g, h ID) bool {
	if side == Left {
		return t.AtMost(h, g)
	}
	return t.AtMost(g, h)
}
