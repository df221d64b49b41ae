package forms

import (
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// A draft is the game that is being simplified. It is no number, and has no ID yet.
type draft struct {
	options [2][]ID // undominated
	stops   [2]fixed
	// known has how other forms compare with it, by twice the form plus a side.
	known         map[ID]bool
	kept, pending [2][]ID
}

// Make returns the canonical form of a game whose options are canonical. It may change the slices.
func (t *Table) Make(left, right []ID) ID {
	slices.Sort(left)
	slices.Sort(right)
	left, right = slices.Compact(left), slices.Compact(right)
	if s, ok := t.mex(left, right); ok {
		return t.Simple(s)
	}
	left, right = t.undominated(Left, left), t.undominated(Right, right)
	var lo, hi bound
	if len(left) > 0 {
		lo.Dyadic = t.bestStop(Left, left)
	}
	if len(right) > 0 {
		hi.Dyadic = t.bestStop(Right, right)
	}
	if x, isNumber := t.numberBetween(left, right, lo, hi); isNumber || t.err != nil {
		return t.Number(x)
	}
	d := &t.draft
	d.options, d.stops = [2][]ID{left, right}, [2]fixed{lo.near, hi.near}
	if len(d.known) > 64 {
		d.known = nil
	}
	clear(d.known)
	return t.Intern(t.bypass(Left), t.bypass(Right))
}

// undominated drops each of some distinct options that another is as good as.
func (t *Table) undominated(side Side, options []ID) []ID {
	// Among many, the likeliest to dominate goes first, which spares comparing all the others with each other.
	const many = 16
	if len(options) > many {
		stop := t.bestStop(side, options)
		best := slices.IndexFunc(options, func(g ID) bool { return t.Stop(g, side.Other()) == stop })
		options[0], options[best] = options[best], options[0]
	}
	kept := options[:0]
next:
	for _, option := range options {
		for _, other := range kept {
			if t.Favours(side, other, option) {
				continue next
			}
		}
		n := 0
		for _, other := range kept {
			if !t.Favours(side, option, other) {
				kept[n] = other
				n++
			}
		}
		kept = append(kept[:n], option)
		if n > many && t.Fail(t.job.Step()) {
			break
		}
	}
	return kept
}

// numberBetween returns the simplest number that is at most no Left option and at least no Right option, if there is one.
// By the simplicity theorem, that is the game. The bounds start as the best stops of the options.
func (t *Table) numberBetween(left, right []ID, lo, hi bound) (x Dyadic, isNumber bool) {
	// A side that has no move sets no bound, which is as good as one past both 0 and the other.
	switch {
	case len(left) == 0:
		lo.Dyadic = slices.MinFunc([]Dyadic{{}, hi.Sub(Int(1))}, Dyadic.Compare)
	case len(right) == 0:
		hi.Dyadic = slices.MaxFunc([]Dyadic{{}, lo.Add(Int(1))}, Dyadic.Compare)
	case hi.Less(lo.Dyadic):
		return x, false
	}
	lo.isOpen = len(left) > 0 && t.anyAtLeast(left, t.Number(lo.Dyadic))
	hi.isOpen = len(right) > 0 && t.anyAtMost(right, t.Number(hi.Dyadic))
	if lo.Dyadic == hi.Dyadic {
		return lo.Dyadic, !lo.isOpen && !hi.isOpen
	}
	return simplest(lo, hi), true
}

// bypass returns a side's options of the draft, with each reversible one replaced by those that it reverses to.
func (t *Table) bypass(side Side) []ID {
	d := &t.draft
	d.pending[side] = append(d.pending[side][:0], d.options[side]...)
	kept, pending := d.kept[side][:0], d.pending[side]
	var seen map[ID]bool
	for len(pending) > 0 && t.err == nil {
		option := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		reply, reverses := t.reversingReply(side, option)
		if !reverses {
			kept = append(kept, option)
			continue
		}
		if seen == nil {
			seen = map[ID]bool{}
		}
		for _, next := range t.Options(reply, side) {
			if !seen[next] {
				seen[next], pending = true, append(pending, next)
			}
		}
	}
	d.kept[side], d.pending[side] = kept, pending
	if seen == nil {
		return kept
	}
	slices.Sort(kept)
	return t.undominated(side, slices.Compact(kept))
}

// reversingReply returns an answer to a side's option that leaves the opponent at least as well off as in the draft.
// A number that has one is dominated too, so it is left to that.
func (t *Table) reversingReply(side Side, option ID) (ID, bool) {
	if t.forms[option].isNumber {
		return Zero, false
	}
	for _, reply := range t.Options(option, side.Other()) {
		if t.favoursOverDraft(side.Other(), reply) {
			return reply, true
		}
	}
	return Zero, false
}

// favoursOverDraft reports whether g is at least as good for a side as the draft is.
func (t *Table) favoursOverDraft(side Side, g ID) bool {
	d, f := &t.draft, &t.forms[g]
	worse, better := &d.stops, &f.stops
	if side == Right {
		worse, better = better, worse
	}
	if favours, known := byStops(worse, better); known {
		return favours
	}
	isNumber := f.isNumber
	for _, option := range d.options[side] {
		if t.Favours(side, option, g) {
			return false
		}
	}
	if isNumber {
		return true
	}
	favours, known := d.known[2*g+ID(side)]
	if known || !t.enter() {
		return favours
	}
	favours = !slices.ContainsFunc(t.Options(g, side.Other()), func(reply ID) bool { return t.favoursOverDraft(side.Other(), reply) })
	t.leave()
	if d.known == nil {
		d.known = map[ID]bool{}
	}
	d.known[2*g+ID(side)] = favours
	return favours
}

func (t *Table) push(g ID) {
	if t.err == nil {
		t.Fail(job.Append(t.job.Meter, &t.stack, g))
	}
}

// Build returns the canonical form of a game whose options a function pushes for each side. That may build others, up to [MaxHeight] deep.
func (t *Table) Build(pushOptions func(side Side, push func(ID))) ID {
	if t.depth > MaxHeight {
		t.Fail(errTooDeep)
	}
	return t.build(false, func(side Side) { pushOptions(side, t.push) })
}

// build returns a form whose options are those that a function pushes for each side, which may build others.
// If they are known to be canonical, and the form to be no number, it is not simplified.
func (t *Table) build(isCanonical bool, pushOptions func(Side)) (g ID) {
	if !t.enter() {
		return Zero
	}
	first := len(t.stack)
	pushOptions(Left)
	middle := len(t.stack)
	pushOptions(Right)
	switch left, right := t.stack[first:middle], t.stack[middle:]; {
	case t.err != nil:
	case isCanonical:
		g = t.Intern(left, right)
	default:
		g = t.Make(left, right)
	}
	t.stack = t.stack[:first]
	t.leave()
	return g
}
