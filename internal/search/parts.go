package search

import (
	"math"

	"github.com/cgt/cgt/internal/descent"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/store"
)

// anyValue is the goal of finding a value, whatever it is.
const anyValue = math.MaxUint32

// An option is a position, as the XOR of its parts of known value and a range of the
// others in partSearch.parts.
type option struct {
	sum      uint32
	from, to int32
	effort   int32 // a guess at the work that those take
}

// unvalued returns the number of parts whose values are unknown.
func (o option) unvalued() int32 { return o.to - o.from }

// A partSearch is the method for a game that splits. After Lemoine and Viennot, it asks
// "does this part have value n?", which is who wins the part beside a Nim heap of n. One
// move of value n says no, so most positions are never valued. Of a position's parts it
// values all but the hardest, and only asks about that one.
type partSearch[S any] struct {
	*descent.Descent[S, struct{}, partState]
	engine   *Engine[S]
	ranges   *store.Column[store.ValueRange]
	stamps   uint32
	expanded int64
	history  [mostCounted + 1]searchHistory // by the number of options
	survey   cycleSurvey

	// Two stacks hold the open options of the positions on the path. The parts of the
	// position that was asked about lie at the bottom.
	options []option
	parts   []descent.Node[S]
	asked   int

	// State of the callbacks, which never nest.
	yieldMove, yieldPart, yieldCount, yieldOpen func(S) bool
	open                                        openCount
	parent                                      *descent.Node[S]
	sum                                         uint32
	count                                       int
}

// A partState is how far the search of one part has come.
type partState struct {
	options, parts int    // where its entries start in the stacks
	next           int    // the option to try
	value          uint32 // that is sought among the options
	history        *searchHistory
	expanded       int64 // positions before it
}

var (
	_ descent.Search[int, partState] = (*partSearch[int])(nil)
	_ Method[int]                    = (*partSearch[int])(nil)
	_ Player[int]                    = (*partSearch[int])(nil)
)

// ByParts returns the method for a game that splits. It prunes, so it may pass a cycle by.
func (e *Engine[S]) ByParts() Method[S] {
	p := &partSearch[S]{engine: e, ranges: &e.results().Ranges}
	p.Descent = descent.New[S, struct{}](e.job, e.Size, p, cycleAdvice)
	p.yieldMove, p.yieldPart, p.yieldCount, p.yieldOpen = p.lookAtMove, p.lookAtPart, p.countMove, p.weighOpenMove
	return p
}

// ask finds out whether a position has a value. It returns the position with the parts
// folded in whose values it has learnt, which with anyValue is all.
func (p *partSearch[S]) ask(s S, value uint32) (option, error) {
	p.Reset()
	p.popStacks(0, 0)
	defer p.trimStacks()
	o := p.split(s)
	if p.asked = len(p.parts); o.unvalued() > 1 {
		p.weigh(&o)
	}
	for p.Err() == nil {
		part := p.nextPart(&o, value)
		if part == nil {
			break
		}
		p.Fail(p.Run(*part))
	}
	return o, p.engine.known.Diagnose(p.Err())
}

func (p *partSearch[S]) popStacks(options, parts int) {
	clear(p.parts[parts:])
	p.options, p.parts = p.options[:options], p.parts[:parts]
}

func (p *partSearch[S]) trimStacks() {
	p.popStacks(0, 0)
	descent.Trim(p.engine.job, &p.options)
	descent.Trim(p.engine.job, &p.parts)
}

func (p *partSearch[S]) hasValue(s S, value uint32) (bool, error) {
	o, err := p.ask(s, value)
	return o.unvalued() == 0 && o.sum == value, err
}

func (p *partSearch[S]) Outcome(s S) (job.Outcome, error) {
	loses, err := p.hasValue(s, 0)
	return job.WinIf(!loses), err
}

func (p *partSearch[S]) Grundy(s S) (job.Nimber, error) {
	o, err := p.ask(s, anyValue)
	return job.Nimber(o.sum), err
}

func (p *partSearch[S]) MovesTo(s S, value job.Nimber, sink job.Sink[S]) error {
	matches := func(move S) (bool, error) { return p.hasValue(move, uint32(value)) }
	if value != 0 || sink.Room() != 1 {
		return p.engine.listMoves(s, sink, matches)
	}
	return p.engine.oneWin(p, s, sink, matches, func(move S) (bool, error) {
		stamps, err := p.proofOfLoss(move)
		return stamps != nil, err
	})
}

// split pushes the parts of s whose values are unknown.
func (p *partSearch[S]) split(s S) option {
	from := len(p.parts)
	p.sum = 0
	p.engine.Split(s)(p.yieldPart)
	return option{sum: p.sum, from: int32(from), to: int32(len(p.parts))}
}

// lookAtPart gives a part no number yet. Most are never searched, and leaving them out
// keeps the memo small enough for the cache.
func (p *partSearch[S]) lookAtPart(part S) bool {
	s, known := part, p.engine.known
	if known.Canonical != nil {
		s = known.Canonical(part)
	}
	id, err := known.Number(s, false)
	if id >= 0 {
		if r := p.ranges.At(id); r.Exact() {
			p.sum ^= r.Least
			return true
		}
	}
	if p.Fail(err) || len(p.parts) == cap(p.parts) && p.Fail(job.Grow(p.engine.job.Meter, &p.parts, len(p.parts)+1)) {
		return false
	}
	p.parts = append(p.parts, descent.Node[S]{S: s, ID: id})
	return true
}

// lookAtMove only looks a move up, in case a later one settles the goal for free.
func (p *partSearch[S]) lookAtMove(move S) bool {
	if p.Fail(p.engine.checkMove(move)) {
		return false
	}
	o := p.split(move)
	if p.Err() != nil || p.Fail(p.engine.job.Tick()) {
		return false
	}
	if o.unvalued() == 0 {
		if r := p.ranges.Ref(p.parent.ID); r.Exclude(o.sum) {
			return !r.Excludes(p.parent.Goal)
		}
	}
	p.Hold(int(job.SizeOf[option](1) + job.SizeOf[descent.Node[S]](int(o.unvalued()))))
	for i := o.from; i < o.to; i++ {
		p.HoldContents(&p.parts[i].S)
	}
	if len(p.options) == cap(p.options) && p.Fail(job.Grow(p.engine.job.Meter, &p.options, len(p.options)+1)) {
		return false
	}
	p.options = append(p.options, o)
	return p.Err() == nil
}

func (p *partSearch[S]) Expand(n *descent.Node[S], state *partState) bool {
	if p.IsFirstFrame() {
		p.popStacks(0, p.asked)
	}
	state.options, state.parts, state.next = len(p.options), len(p.parts), len(p.options)
	p.parent = n
	p.expanded++
	p.engine.Moves(n.S, p.yieldMove)
	r := p.ranges.At(n.ID)
	if p.Err() != nil || r.Settles(n.Goal) {
		return false
	}
	// A move to the goal itself settles it in one step, so that is sought first.
	state.value = r.Least
	if canBeNoted := n.Goal-r.Least < 32; canBeNoted {
		state.value = n.Goal
	}
	state.history, state.expanded = &p.history[min(len(p.options)-state.options, mostCounted)], p.expanded
	p.order(state.options, state.value, state.history)
	return true
}

// Resume seeks one value after another among the options, until the goal is settled.
func (p *partSearch[S]) Resume(n *descent.Node[S], state *partState) *descent.Node[S] {
	for p.Err() == nil && !p.ranges.At(n.ID).Settles(n.Goal) {
		if state.next == len(p.options) {
			p.noMoveHas(n.ID, state.value)
			state.value, state.next = p.ranges.At(n.ID).Least, state.options
			continue
		}
		o := &p.options[state.next]
		if part := p.nextPart(o, state.value); part != nil {
			return part
		}
		state.next++
		if r := p.ranges.Ref(n.ID); o.unvalued() == 0 && r.Exclude(o.sum) && r.Excludes(state.value) {
			state.value, state.next = r.Least, state.options
		}
		p.Fail(p.engine.job.Tick())
	}
	return nil
}

// noMoveHas makes a part's value exact, if it has moves to all the smaller values.
func (p *partSearch[S]) noMoveHas(id int, value uint32) {
	if p.ranges.At(id).Least == value {
		p.engine.count(id)
		p.stamps++
		*p.ranges.Ref(id) = store.ValueRange{Least: value, Stamp: p.stamps}
	}
}

func (p *partSearch[S]) Finish(_ *descent.Node[S], state *partState) {
	if state.history != nil {
		state.history.expanded += p.expanded - state.expanded
	}
	p.popStacks(state.options, state.parts)
}

// nextPart folds the parts whose values are known into an option. It returns the part
// that must be searched to tell whether the option has a value, or nil if none.
func (p *partSearch[S]) nextPart(o *option, value uint32) *descent.Node[S] {
	for ; o.unvalued() > 0; o.from++ {
		part := &p.parts[o.from]
		if !p.makeRoom(part) {
			return nil
		}
		part.Goal = anyValue
		if o.unvalued() == 1 && value != anyValue {
			part.Goal = value ^ o.sum
		}
		r := p.ranges.At(part.ID)
		if !r.Settles(part.Goal) {
			return part
		}
		if !r.Exact() {
			return nil
		}
		o.sum ^= r.Least
	}
	return nil
}

// makeRoom readies a part for a result. It reports false after an error.
func (p *partSearch[S]) makeRoom(part *descent.Node[S]) bool {
	return !p.Fail(p.engine.number(part)) && !p.Fail(p.ranges.Room(part.ID))
}
