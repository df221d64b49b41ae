package forms

import "math/big"

// transform replaces each subgame of g: by what base gives for it, if anything, and otherwise by the game whose options
// are its own, transformed, with each of some bonuses added for Left and taken away for Right.
func (t *Table) transform(g ID, bonuses []ID, base func(ID) (ID, bool)) ID {
	known := newMemo[ID](t)
	defer known.close()
	var transformed func(g ID) ID
	transformed = func(g ID) ID {
		return known.of(g, memoBytes, func() ID {
			if h, isBase := base(g); isBase {
				return h
			}
			return t.build(false, func(side Side) {
				for _, option := range t.Options(g, side) {
					for _, bonus := range bonuses {
						t.push(t.Add(transformed(option), t.For(side, bonus)))
					}
				}
			})
		})
	}
	return transformed(g)
}

// For returns g for Left, and its negative for Right.
func (t *Table) For(side Side, g ID) ID {
	if side == Left {
		return g
	}
	return t.Neg(g)
}

// Cool returns g cooled by a temperature of at least -1.
func (t *Table) Cool(g ID, by Dyadic) ID {
	if by.Sign() == 0 {
		return g
	}
	a := t.NewAnalyst()
	defer a.Close()
	return t.transform(g, []ID{t.Number(by.Neg())}, func(g ID) (ID, bool) {
		if t.IsNumber(g) {
			x := t.Stop(g, Left)
			return g, x.IsInteger() || unit(x.Shift()).Neg().Less(by)
		}
		graph := a.Thermograph(g)
		return t.Number(graph.Mean), graph.Temperature.Less(by)
	})
}

// Heat returns g with a bonus for each move, down to the numbers.
func (t *Table) Heat(g, by ID) ID {
	return t.transform(g, []ID{by}, func(g ID) (ID, bool) { return g, t.IsNumber(g) })
}

// Overheat returns g with a bonus for each move, down to the integers, of which n becomes n times from.
func (t *Table) Overheat(g, from, to ID) ID { return t.transform(g, []ID{to}, t.multiples(from)) }

// NortonProduct returns g times a unit. The bonuses are the unit plus each of its incentives.
func (t *Table) NortonProduct(g, unit ID) ID {
	var bonuses []ID
	if !t.isInteger(g) {
		bonuses = append(bonuses, t.Options(unit, Left)...)
		for _, option := range t.Options(unit, Right) {
			bonuses = append(bonuses, t.Add(unit, t.Add(unit, t.Neg(option))))
		}
	}
	return t.transform(g, bonuses, t.multiples(unit))
}

func (t *Table) multiples(unit ID) func(ID) (ID, bool) {
	return func(g ID) (ID, bool) {
		if !t.isInteger(g) {
			return Zero, false
		}
		n, product := t.Stop(g, Left).Scaled(0), Zero
		count := new(big.Int).Abs(n)
		for bit := count.BitLen() - 1; bit >= 0 && !t.Fail(t.job.Tick()); bit-- {
			product = t.Add(product, product)
			if count.Bit(bit) != 0 {
				product = t.Add(product, unit)
			}
		}
		if n.Sign() < 0 {
			product = t.Neg(product)
		}
		return product, true
	}
}

// Reduced returns the simplest game that differs from g by an infinitesimal. By Calistrate's method, heating by a star leaves
// no infinitesimal but stars on the numbers, and those are then dropped.
func (t *Table) Reduced(g ID) ID {
	nearest := func(g ID) (ID, bool) { return t.Number(t.Stop(g, Left)), !t.isHot(g) }
	heated := t.transform(g, []ID{t.Simple(Simple{Star: 1})}, nearest)
	return t.transform(heated, []ID{Zero}, nearest)
}

// Tiny returns {0||0|-g}.
func (t *Table) Tiny(g ID) ID {
	return t.Make([]ID{Zero}, []ID{t.Make([]ID{Zero}, []ID{t.Neg(g)})})
}

// PowersOfUp returns the sum of the first n powers of up, which is {the sum of one fewer | *}.
func (t *Table) PowersOfUp(n int64) ID {
	if n > MaxHeight {
		t.Fail(errTooDeep)
	}
	sum, star := Zero, t.Simple(Simple{Star: 1})
	for ; n > 0 && !t.Fail(t.job.Tick()); n-- {
		sum = t.Intern([]ID{sum}, []ID{star})
	}
	return sum
}

// PowerOfUp returns the nth power of up, for n of at least 1.
func (t *Table) PowerOfUp(n int64) ID {
	star := t.Simple(Simple{Star: 1})
	return t.Make([]ID{Zero}, []ID{t.Add(star, t.Neg(t.PowersOfUp(n-1)))})
}
