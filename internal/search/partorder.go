package search

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// These constants were tuned on Cram, on boards from 4x7 to 5x8 and on some with holes.
const (
	// mostCounted bounds the moves counted to weigh a part, since counting them all
	// for every option would take time quadratic in their number.
	mostCounted = 64
	// excludedWorth is the moves by which a part ranks as easier for each value that
	// it is known not to have, as it is then likelier to have the one sought.
	excludedWorth = 8
	// lookAheadGain is how many times its own cost a search must be expected to take
	// before it looks ahead.
	lookAheadGain = 6
	mostLookedAt  = 256
	// wholeEffort and splitEffort weigh a move that is still to be refuted. One that
	// leaves several parts is the cheaper, since they are small and often met again.
	wholeEffort, splitEffort = 2, 1
)

// A searchHistory is what searches through a like number of options have cost.
type searchHistory struct{ searches, expanded int64 }

// order sorts the options from first on, so that the likeliest and cheapest to
// have a value come first. Equal ones keep the order of Moves.
func (p *partSearch[S]) order(first int, value uint32, history *searchHistory) {
	options := p.options[first:]
	expectedCost := history.searches * lookAheadGain * int64(len(options))
	lookAhead := len(options) <= mostLookedAt && history.expanded >= expectedCost
	history.searches++
	for i := range options {
		if p.Fail(p.engine.job.Step()) {
			return
		}
		o := &options[i]
		if !lookAhead || o.unvalued() > 1 {
			p.weigh(o)
		}
		switch {
		case o.unvalued() == 0:
		case lookAhead:
			o.effort = p.openMoves(int(o.to-1), value^o.sum)
		default:
			r := p.ranges.At(p.parts[o.to-1].ID)
			o.effort -= excludedWorth * (int32(r.Least) + int32(bits.OnesCount32(r.Moves)))
		}
	}
	p.Fail(job.Sort(p.engine.job.Meter, slices.SortStableFunc, options, byEffort))
}

func byEffort(a, b option) int { return cmp.Compare(a.effort, b.effort) }

// weigh counts the moves of an option's parts, and puts the one with the most last.
func (p *partSearch[S]) weigh(o *option) {
	parts, most := p.parts[o.from:o.to], 0
	for i := range parts {
		if i > 0 && p.Fail(p.engine.job.Step()) {
			return
		}
		p.count = 0
		p.engine.Moves(parts[i].S, p.yieldCount)
		o.effort += int32(p.count)
		if p.count >= most {
			most = p.count
		} else {
			parts[i-1], parts[i] = parts[i], parts[i-1]
		}
	}
}

func (p *partSearch[S]) countMove(S) bool {
	p.count++
	return p.count < mostCounted
}

// An openCount is the state of openMoves.
type openCount struct {
	value   uint32
	effort  int32
	refuted bool // a move has the value
}

// openMoves weighs the moves of a part that a proof of its value would still have to
// refute. That tells far more than their number, but costs a lookup for each.
func (p *partSearch[S]) openMoves(part int, value uint32) int32 {
	if p.ranges.At(p.parts[part].ID).Excludes(value) {
		return math.MaxInt32
	}
	p.open = openCount{value: value}
	p.engine.Moves(p.parts[part].S, p.yieldOpen)
	if !p.open.refuted || !p.makeRoom(&p.parts[part]) {
		return p.open.effort
	}
	p.ranges.Ref(p.parts[part].ID).Exclude(value)
	return math.MaxInt32
}

func (p *partSearch[S]) weighOpenMove(move S) bool {
	open, o := &p.open, p.split(move)
	switch o.unvalued() {
	case 0:
		open.refuted = open.refuted || o.sum == open.value && p.Err() == nil
	case 1:
		if !p.ranges.At(p.parts[o.from].ID).Excludes(open.value ^ o.sum) {
			open.effort += wholeEffort
		}
	default:
		open.effort += splitEffort
	}
	p.parts = p.parts[:o.from]
	if p.Fail(p.engine.job.Tick()) {
		return false
	}
	return !open.refuted && open.effort < wholeEffort*mostLookedAt && p.Err() == nil
}
