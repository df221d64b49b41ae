package forms

// AtomicWeight returns that of an all-small form. For another, it returns what the same rule gives, and [Analyst.HasWeight] tells if that is right.
func (a Analyst) AtomicWeight(g ID) ID {
	if a.IsSimple(g) {
		return a.Number(Int(a.AsSimple(g).Ups))
	}
	return a.weights.of(g, memoBytes, func() ID {
		var options [2][]ID
		weight := a.build(false, func(side Side) {
			for _, option := range a.Options(g, side) {
				options[side] = append(options[side], a.Add(a.AtomicWeight(option), a.For(side, a.Number(Int(-2)))))
				a.push(options[side][len(options[side])-1])
			}
		})
		if !a.isInteger(weight) || a.err != nil {
			return weight
		}
		switch remote := a.Simple(Simple{Star: a.Shape(g).RemoteStar}); {
		case a.AtMost(remote, g):
			return a.largestBelow(options[Right])
		case a.AtMost(g, remote):
			for i, option := range options[Left] {
				options[Left][i] = a.Neg(option)
			}
			return a.Neg(a.largestBelow(options[Left]))
		}
		return Zero
	})
}

// HasWeight reports whether g is so many ups, as far as a remote star can tell: whether the difference is between down and up, each with that star.
func (a Analyst) HasWeight(g, weight ID) bool {
	rest := a.Add(g, a.Neg(a.NortonProduct(weight, a.Simple(Simple{Ups: 1}))))
	bound := a.Simple(Simple{Ups: 1, Star: a.Shape(rest).RemoteStar})
	return a.AtMost(rest, bound) && a.AtMost(a.Neg(bound), rest)
}

// largestBelow returns the largest integer that is at least none of some games.
func (t *Table) largestBelow(games []ID) ID {
	n := t.bestStop(Right, games).Floor()
	if t.anyAtMost(games, t.Number(n)) {
		n = n.Sub(Int(1))
	}
	return t.Number(n)
}

func (t *Table) isInteger(g ID) bool { return t.IsNumber(g) && t.Stop(g, Left).IsInteger() }
