package forms

// AtomicWeight returns that of an all-small form. For another, it returns what the same rule gives, and [Table.HasWeight] tells if that is right.
func (t *Table) AtomicWeight(g ID) ID {
	weights := newMemo[ID](t)
	defer weights.close()
	remote := t.Simple(Simple{Star: t.RemoteStar(g)})
	shifts := [2]ID{t.Number(Int(-2)), t.Number(Int(2))}
	var weigh func(g ID) ID
	weigh = func(g ID) ID {
		if t.IsSimple(g) {
			return t.Number(Int(t.AsSimple(g).Ups))
		}
		return weights.of(g, memoBytes, func() ID {
			var options [2][]ID
			weight := t.build(false, func(side Side) {
				for _, option := range t.Options(g, side) {
					options[side] = append(options[side], t.Add(weigh(option), shifts[side]))
					t.push(options[side][len(options[side])-1])
				}
			})
			if !t.isInteger(weight) || t.err != nil {
				return weight
			}
			switch {
			case t.AtMost(remote, g):
				return t.largestBelow(options[Right])
			case t.AtMost(g, remote):
				for i, option := range options[Left] {
					options[Left][i] = t.Neg(option)
				}
				return t.Neg(t.largestBelow(options[Left]))
			}
			return Zero
		})
	}
	return weigh(g)
}

// HasWeight reports whether g is so many ups, as far as a remote star can tell: whether the difference is between down and up, each with that star.
func (t *Table) HasWeight(g, weight ID) bool {
	rest := t.Add(g, t.Neg(t.NortonProduct(weight, t.Simple(Simple{Ups: 1}))))
	bound := t.Simple(Simple{Ups: 1, Star: t.RemoteStar(rest)})
	return t.AtMost(rest, bound) && t.AtMost(t.Neg(bound), rest)
}

// RemoteStar returns the size of a nimber that is past all those in a form. Any larger one compares with the form as it does.
func (t *Table) RemoteStar(g ID) int64 {
	known := newMemo[int64](t)
	defer known.close()
	return t.largestStar(g, known) + 1
}

// largestStar returns a bound on the nimbers among a form's followers.
func (t *Table) largestStar(g ID, known *memo[int64]) int64 {
	if t.IsSimple(g) {
		return t.AsSimple(g).Star | 1
	}
	return known.of(g, memoBytes, func() (largest int64) {
		for side := Left; side <= Right; side++ {
			for _, option := range t.Options(g, side) {
				largest = max(largest, t.largestStar(option, known))
			}
		}
		return largest
	})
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
