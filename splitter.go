package cgt

import (
	"math"
	"math/bits"
	"slices"

	budget "github.com/cgt/cgt/internal/job"
)

// anyValue is the goal of finding a value, whatever it is.
const anyValue = math.MaxUint32

// A valueRange is what is known of the Grundy value of a part.
type valueRange struct {
	least uint32 // the value is no less, and is this once stamp is set
	moves uint32 // bit i: a move has value least+i, so the part does not
	stamp uint32 // the order in which values became known, from 1
}

func (r valueRange) excludes(v uint32) bool { return v < r.least || r.moves>>(v-r.least)&1 != 0 }

// settles reports whether it is known if the value is goal.
func (r valueRange) settles(goal uint32) bool { return r.stamp != 0 || r.excludes(goal) }

// exclude notes a move of value v. It reports false if v is too large to note yet.
func (r *valueRange) exclude(v uint32) bool {
	if v >= r.least+32 {
		return false
	}
	if v >= r.least {
		r.moves |= 1 << (v - r.least)
		skip := uint32(bits.TrailingZeros32(^r.moves))
		r.least, r.moves = r.least+skip, r.moves>>skip
	}
	return true
}

// An option is a position, as the XOR of its parts of known value and a range of
// the others in partSearch.parts.
type option struct {
	sum      uint32
	from, to int32
	effort   int32 // a guess at the work that those take
}

// A partSearch is the method for a [Splitter]. After Lemoine and Viennot, it asks
// "does this part have value n?", which is who wins the part beside a Nim heap of
// n. One move of value n says no, so most positions are never valued. Of a
// position's parts it values all but the hardest, and only asks about that one.
type partSearch[S any] struct {
	descent[S]
	engine   *engine[S]
	results  []valueRange
	stamps   uint32
	expanded int64
	history  [mostCounted + 1]searchHistory // by the number of options
	// Two stacks hold the open options of the positions in hand.
	options []option
	parts   []node[S]
	// State of the callbacks, which never nest.
	yieldMove, yieldPart, yieldCount func(S) bool
	count                            int
	parent                           node[S]
	sum                              uint32
}

func newPartSearch[S any](e *engine[S]) *partSearch[S] {
	p := &partSearch[S]{engine: e}
	p.memo, p.expand, p.yieldMove, p.yieldPart, p.yieldCount = e.memo, p.solveNode, p.visitMove, p.visitPart, p.countMove
	return p
}

func (p *partSearch[S]) check(S) error { return nil }

// start readies the search for a question from outside, and splits its position.
func (p *partSearch[S]) start(s S) option {
	p.reset()
	p.options, p.parts, p.listed = p.options[:0], p.parts[:0], 0
	o := p.split(s)
	if o.to-o.from > 1 {
		p.weigh(&o)
	}
	return o
}

func (p *partSearch[S]) outcome(s S) (Outcome, error) {
	o := p.start(s)
	loses := p.hasValue(&o, 0)
	return winIf(!loses), p.err
}

func (p *partSearch[S]) grundy(s S) (Nimber, error) {
	o := p.start(s)
	p.hasValue(&o, anyValue)
	return Nimber(o.sum), p.err
}

func (p *partSearch[S]) movesTo(s S, value Nimber, list *moveList[S]) error {
	return p.engine.eachMove(s, func(move S) (bool, error) {
		o := p.start(move)
		more := !p.hasValue(&o, uint32(value)) || list.add(move)
		return more, p.err
	})
}

// bestMove takes the win that was proved first. A proof of a loss answers each
// move with a loss proved earlier, so play ends even if pruning has hidden a cycle.
func (p *partSearch[S]) bestMove(s S) (S, error) {
	for searched := false; ; searched = true {
		var best S
		var earliest []uint32
		err := p.engine.eachMove(s, func(move S) (bool, error) {
			stamps, err := p.proofOfLoss(move)
			if stamps != nil && (earliest == nil || slices.Compare(stamps, earliest) < 0) {
				best, earliest = move, stamps
			}
			return true, err
		})
		if earliest != nil || err != nil {
			return best, err
		}
		if best, err = anyGoodMove(p.job, p.engine.game, p, s); searched || err != nil {
			return best, err
		}
	}
}

// proofOfLoss returns the stamps of the parts of s, latest first, if it is known to lose.
func (p *partSearch[S]) proofOfLoss(s S) (stamps []uint32, err error) {
	stamps, sum := []uint32{}, uint32(0)
	for part := range p.engine.splitter.Split(s) {
		_, id, err := p.locate(part, false)
		r := resultAt(p.results, id)
		if r.stamp == 0 || err != nil {
			return nil, err
		}
		stamps, sum = append(stamps, r.stamp), sum^r.least
	}
	if sum != 0 {
		return nil, nil
	}
	slices.Sort(stamps)
	slices.Reverse(stamps)
	return stamps, nil
}

// split pushes the parts of s whose values are unknown.
func (p *partSearch[S]) split(s S) option {
	from := len(p.parts)
	p.sum = 0
	p.engine.splitter.Split(s)(p.yieldPart)
	return option{sum: p.sum, from: int32(from), to: int32(len(p.parts))}
}

// visitPart gives a part no number yet. Most are never searched, and leaving them
// out keeps the memo small enough for the cache.
func (p *partSearch[S]) visitPart(part S) bool {
	s, id, err := p.locate(part, false)
	if r := resultAt(p.results, id); r.stamp != 0 {
		p.sum ^= r.least
		return true
	}
	if p.fail(err) || p.fail(budget.Append(p.Meter, &p.parts, node[S]{s: s, id: id})) {
		return false
	}
	if p.listed += int64(budget.SizeOf[node[S]](1)); p.footprint != nil {
		p.listed += int64(p.footprint(&p.parts[len(p.parts)-1].s, &p.parent.s))
	}
	return true
}

// visitMove only looks a move up, in case a later one settles the goal for free.
func (p *partSearch[S]) visitMove(move S) bool {
	o := p.split(move)
	if p.halted || p.fail(p.tick()) {
		return false
	}
	if r := &p.results[p.parent.id]; o.from == o.to && r.exclude(o.sum) {
		return !r.excludes(p.parent.goal)
	}
	return !p.fail(budget.Append(p.Meter, &p.options, o))
}

// solveNode finds out whether a part has the value n.goal.
func (p *partSearch[S]) solveNode(n node[S]) {
	options, parts, listed := len(p.options), len(p.parts), p.listed
	p.parent = n
	p.expanded++
	if p.engine.moves(n.s, p.yieldMove); !p.halted && !p.results[n.id].settles(n.goal) {
		p.searchOptions(n, options)
	}
	clear(p.parts[parts:])
	p.options, p.parts, p.listed = p.options[:options], p.parts[:parts], listed
}

// searchOptions goes through the options from first on until the goal is settled.
func (p *partSearch[S]) searchOptions(n node[S], first int) {
	// A move to the goal itself settles it in one step, so that is tried first.
	value := p.results[n.id].least
	if n.goal-value < 32 {
		value = n.goal
	}
	history, before := &p.history[min(len(p.options)-first, mostCounted)], p.expanded
	p.order(first, value, history)
	for ; !p.halted && !p.results[n.id].settles(n.goal); value = p.results[n.id].least {
		if !p.findMove(n, first, value) && !p.halted && p.results[n.id].least == value {
			p.stamps++
			p.results[n.id] = valueRange{least: value, stamp: p.stamps}
			p.solved++
		}
	}
	history.expanded += p.expanded - before
}

// findMove looks among the options from first on for one of the given value, or
// one that settles the goal. It reports whether it found any.
func (p *partSearch[S]) findMove(n node[S], first int, value uint32) bool {
	for i, end := first, len(p.options); i < end && !p.halted; i++ {
		o := p.options[i]
		p.hasValue(&o, value)
		if p.options[i] = o; o.from == o.to && !p.halted {
			r := &p.results[n.id]
			if r.exclude(o.sum); r.excludes(value) || r.excludes(n.goal) {
				return true
			}
		}
	}
	return false
}

// hasValue reports whether an option has a value, and folds in the parts whose
// values it learns. With anyValue it learns them all.
func (p *partSearch[S]) hasValue(o *option, value uint32) bool {
	for ; o.from < o.to && !p.halted; o.from++ {
		n := &p.parts[o.from]
		if !p.number(n) {
			return false
		}
		part := *n
		if part.goal = anyValue; o.to-o.from == 1 && value != anyValue {
			part.goal = value ^ o.sum
		}
		if !p.results[part.id].settles(part.goal) && (p.failOnCycle(part, cycleAdvice) || !p.descend(part)) {
			return false
		}
		r := p.results[part.id]
		if r.stamp == 0 {
			return false
		}
		o.sum ^= r.least
	}
	return !p.halted && o.sum == value
}

// number makes room for a result about a part. It reports false after an error.
func (p *partSearch[S]) number(n *node[S]) bool {
	var err error
	if n.id < 0 {
		n.id, err = p.keys.Number(n.s, true)
	}
	return !p.fail(err) && (n.id < len(p.results) || !p.fail(extend(p.memo, &p.results, n.id)))
}
