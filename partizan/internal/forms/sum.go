package forms

// Neg returns -g.
func (t *Table) Neg(g ID) (neg ID) {
	switch {
	case t.forms[g].neg != unknown:
		return t.forms[g].neg
	case t.IsSimple(g):
		neg = t.Simple(t.AsSimple(g).Neg())
	default:
		neg = t.build(true, func(side Side) {
			for _, option := range t.Options(g, side.Other()) {
				t.push(t.Neg(option))
			}
		})
	}
	if t.err == nil {
		t.forms[g].neg, t.forms[neg].neg = neg, g
	}
	return neg
}

// Add returns g + h.
func (t *Table) Add(g, h ID) ID {
	g, h = min(g, h), max(g, h)
	switch {
	case g == Zero:
		return h
	case t.IsSimple(g) && t.IsSimple(h):
		return t.Simple(t.AsSimple(g).Add(t.AsSimple(h)))
	case t.forms[g].neg == h:
		return Zero
	}
	sum, known := t.sums.get(g, h)
	if known {
		return sum
	}
	// A number just moves each option of the other game, whose form stays canonical.
	gIsNumber, hIsNumber := t.forms[g].isNumber, t.forms[h].isNumber
	sum = t.build(gIsNumber || hIsNumber, func(side Side) {
		if !gIsNumber {
			t.pushSums(t.Options(g, side), h)
		}
		if !hIsNumber {
			t.pushSums(t.Options(h, side), g)
		}
	})
	if t.err == nil {
		t.sums.put(t.job.Meter, g, h, sum)
	}
	return sum
}

func (t *Table) pushSums(options []ID, g ID) {
	for i := 0; i < len(options) && t.err == nil; i++ {
		t.push(t.Add(options[i], g))
	}
}

// A memo has results by form, for as long as one call lasts.
type memo[V any] struct {
	table   *Table
	results map[ID]V
	bytes   int64
}

func newMemo[V any](t *Table) *memo[V] { return &memo[V]{table: t, results: map[ID]V{}} }

// of returns the result for a form, which takes so many bytes.
func (m *memo[V]) of(g ID, bytes int64, compute func() V) V {
	v, known := m.results[g]
	if t := m.table; !known && t.enter() {
		v = compute()
		t.leave()
		if m.hold(bytes) {
			m.results[g] = v
		}
	}
	return v
}

// hold charges memory until the memo is closed, and reports whether there has been no error.
func (m *memo[V]) hold(bytes int64) bool {
	t := m.table
	if t.err != nil || t.Fail(t.job.Reserve(float64(bytes))) {
		return false
	}
	m.bytes += bytes
	return true
}

func (m *memo[V]) close() { m.table.job.Release(m.bytes) }

const memoBytes = 32

// Ordinal returns the ordinal sum of one Hackenbush edge and g: the game in which a side that may cut the edge can also move to 0.
func (t *Table) Ordinal(mayCut [2]bool, g ID) ID {
	sums := newMemo[ID](t)
	defer sums.close()
	var above func(g ID) ID
	above = func(g ID) ID {
		if t.IsSimple(g) {
			switch s := t.AsSimple(g); {
			case !mayCut[Right]:
				return t.Simple(s.onBlue())
			case !mayCut[Left]:
				return t.Simple(s.Neg().onBlue().Neg())
			case s == Simple{Star: s.Star}:
				return t.Simple(Simple{Star: s.Star + 1})
			}
		}
		return sums.of(g, memoBytes, func() ID {
			return t.build(false, func(side Side) {
				if mayCut[side] {
					t.push(Zero)
				}
				for _, option := range t.Options(g, side) {
					t.push(above(option))
				}
			})
		})
	}
	return above(g)
}

// onBlue returns the value of a blue edge that carries s. Only the number changes.
func (s Simple) onBlue() Simple {
	halvings := uint(0)
	if floor := s.Number.Floor(); floor.Sign() < 0 {
		s.Number, halvings = s.Number.Sub(floor), uint(-floor.near.floor)
	}
	s.Number = s.Number.Add(Int(1))
	if halvings > 0 {
		s.Number = s.Number.halved(halvings)
	}
	return s
}
