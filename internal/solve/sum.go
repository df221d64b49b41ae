package solve

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
)

// A Summand is a game within a sum, and the way to its positions from those of the whole.
type Summand struct {
	Plan        *Plan
	AppendParts func(parts []Position, whole Position) []Position
	// With returns the whole with another position in the place of one of those.
	With func(whole Position, place int, part Position) Position
}

func (s Summand) partsOf(wholes []Position) (parts []Position) {
	for _, whole := range wholes {
		parts = s.AppendParts(parts, whole)
	}
	return parts
}

// A Pairing takes the position of two games side by side apart, and puts one together.
type Pairing struct {
	Split func(whole Position) (first, second Position)
	Join  func(first, second Position) Position
}

type pair struct {
	Pairing
	plans     [2]*Plan
	shortcuts [2]Shortcut
}

// DescribeSum adds to the plan of two games side by side what follows from theirs, which are for normal play.
func (p *Plan) DescribeSum(pairing Pairing, first, second *Plan) {
	sum := &pair{pairing, [2]*Plan{first, second}, [2]Shortcut{first.AsSummand(), second.AsSummand()}}
	for i, part := range sum.plans {
		p.Sections = append(p.Sections, part.Keepers()...)
		p.Summands = append(p.Summands, Summand{part, func(parts []Position, whole Position) []Position {
			return append(parts, sum.parts(whole)[i])
		}, func(whole Position, _ int, part Position) Position {
			parts := sum.parts(whole)
			parts[i] = part
			return sum.Join(parts[0], parts[1])
		}})
		if part.Rules.CheckMove != nil {
			p.Rules.CheckMove = sum.validate
		}
	}
	p.CheckPosition, p.Rules.Depth, p.Rules.IsMove = sum.validate, sum.depth, sum.isMove
	if p.Rules.Stuck == job.Loss {
		p.Shortcut = byValues(sum.value, sum.movesTo)
	}
}

func (sum *pair) parts(whole Position) (parts [2]Position) {
	parts[0], parts[1] = sum.Split(whole)
	return parts
}

func (sum *pair) validate(whole Position) error {
	first, second := sum.Split(whole)
	return cmp.Or(sum.plans[0].Validate(first), sum.plans[1].Validate(second))
}

func (sum *pair) depth(whole Position) float64 {
	first, second := sum.Split(whole)
	return sum.plans[0].Rules.MinDepth(first) + sum.plans[1].Rules.MinDepth(second)
}

func (sum *pair) isMove(from, to Position) (bool, error) {
	before, after := sum.parts(from), sum.parts(to)
	for moved, part := range sum.plans {
		other := 1 - moved
		if !sum.plans[other].Rules.Keys.Equal(before[other], after[other]) {
			continue
		}
		if isMove, err := part.IsMove(before[moved], after[moved]); isMove || err != nil {
			return isMove, err
		}
	}
	return false, nil
}

func (sum *pair) values(first, second Position) (a, b job.Nimber, err error) {
	a, err = sum.shortcuts[0].Grundy(first)
	if err == nil {
		b, err = sum.shortcuts[1].Grundy(second)
	}
	return a, b, err
}

func (sum *pair) value(whole Position) (job.Nimber, error) {
	a, b, err := sum.values(sum.Split(whole))
	return a ^ b, err
}

func (sum *pair) movesTo(whole Position, value job.Nimber, sink job.Sink[Position]) error {
	first, second := sum.Split(whole)
	a, b, err := sum.values(first, second)
	if err != nil || a^b == value {
		return err
	}
	err = sum.shortcuts[0].MovesTo(first, b^value, job.Map(sink, func(to Position) Position { return sum.Join(to, second) }))
	if err != nil || sink.Room() == 0 {
		return err
	}
	return sum.shortcuts[1].MovesTo(second, a^value, job.Map(sink, func(to Position) Position { return sum.Join(first, to) }))
}

// A SplitRule is the method for one heap of a game in normal play, whose moves each leave a list of heaps.
type SplitRule struct{ plan *Plan }

// NewSplitRule returns the method for the heaps that each move leaves. Pairs may be nil. It shows checkPart the negative ones.
func NewSplitRule(j *job.Job, leaves func(int) iter.Seq[[]int], pairs func(int, func(a, b int) bool), checkPart func(int) error) SplitRule {
	rules := &game.Rules{Identity: game.Plain(position.Ints.Type), Stuck: job.Loss, Leaves: leaves, Pairs: pairs}
	rules.CheckMove = func(part Position) error { return checkPart(part.Int()) }
	return SplitRule{NewPlan(j, Game{Rules: rules}, false)}
}

// Keeper returns the keeper of its results.
func (r SplitRule) Keeper() file.Keeper { return r.plan.base }

// Grundy returns the value of a heap.
func (r SplitRule) Grundy(heap int) (job.Nimber, error) {
	return r.plan.exhaustiveValue(position.Int(heap))
}

// MovesTo lists the distinct moves to a value.
func (r SplitRule) MovesTo(heap int, value job.Nimber, sink job.Sink[[]int]) error {
	// With the heap's value those of its parts are known, so the rule is not called again below.
	if _, err := r.Grundy(heap); err != nil {
		return err
	}
	listed := map[string]bool{} // no larger than what the rule returns
	for parts := range r.plan.Rules.Leaves(heap) {
		var sum job.Nimber
		for _, part := range parts {
			v, err := r.Grundy(part)
			if err != nil {
				return err
			}
			sum ^= v
		}
		if sum != value || listed[fmt.Sprint(parts)] {
			continue
		}
		listed[fmt.Sprint(parts)] = true
		if !sink.Add(parts) {
			break
		}
	}
	return nil
}
