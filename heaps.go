package cgt

import (
	"iter"

	"github.com/cgt/cgt/internal/heap"
	"github.com/cgt/cgt/internal/heap/nim"
	"github.com/cgt/cgt/internal/heap/takebreak"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/solve"
)

// Heaps returns the sum of many heaps under one rule: a move changes one heap.
// Heaps keep their places, and [TakeOf] describes a move.
//
// In normal play a solver takes the XOR of the heaps' Grundy values, so the cost is
// that of the largest heap plus a step for each. So it does in misère play for all the built-in
// games, by Ferguson's rule. For your own it then uses their [Quotient]. A rule with cycles, such as tokens on a graph, gets [Smith] values in normal play.
// A negative heap, a move to one, or a rule with a [Referee], is [ErrInvalid].
//
// Both players must have the same moves from a heap, so it cannot hold a side to move.
func Heaps(g Game[int]) Game[Piles] { return heaps{g} }

type heaps struct{ rule Game[int] }

func (h heaps) Moves(p Piles) iter.Seq[Piles] {
	return func(yield func(Piles) bool) {
		for i := range p.Len() {
			if !forward(h.rule.Moves(p.At(i)), func(heap int) bool { return yield(p.With(i, heap)) }) {
				return
			}
		}
	}
}

var (
	_ ruleSet              = heaps{}
	_ freezer[Game[Piles]] = heaps{}
	_ heap.Method[Piles]   = (*heap.Sum[Piles, int])(nil)
	_ heap.Method[Piles]   = (*heap.Sole[Piles])(nil)
	_ heap.Method[Piles]   = (*heap.MisereSum[Piles])(nil)
)

func (h heaps) frozen() Game[Piles] { return heaps{frozen(h.rule)} }

func describeHeapsOf(p *plan[Piles], g Game[int]) {
	rule := describeInts(newSummand(p.Job, adaptInts(g), p.Rules.Stuck == job.Win), g)
	p.Sections = rule.Keepers()
	describeHeaps(p, rule.validate, func(heap int) float64 { return rule.Rules.MinDepth(position.Int(heap)) })
	p.setIsMove(func(from, to Piles) (bool, error) {
		return isHeapMove(from, to, func(from, to int) (bool, error) { return rule.IsMove(position.Int(from), position.Int(to)) })
	})
	p.Summands = []solve.Summand{{Plan: rule.Plan, AppendParts: func(heaps []position.Position, whole position.Position) []position.Position {
		for _, heap := range p.Unpack(whole).Ints() {
			heaps = append(heaps, position.Int(heap))
		}
		return heaps
	}, With: func(whole position.Position, place int, heap position.Position) position.Position {
		return p.Pack(p.Unpack(whole).With(place, heap.Int()))
	}}}
	if rule.method == nil {
		rule.Rules.CheckMove, p.Rules.CheckMove = rule.packCheck(checkLeftHeap), p.packCheck(checkLeftHeaps)
	}
	p.rule = ruleOf(rule)
	switch {
	case rule.tame != nil:
		sum := tameHeaps(p, rule.tame)
		p.method, sum.Formula = sum, rule.isFormula
	case p.Rules.Stuck == job.Win:
		describeMisere(p, func(piles Piles, i int, parts []int) (Piles, bool) { return piles.With(i, parts[0]), true })
	case rule.method == nil:
		p.method = wholeHeaps(p, onHeaps{rule.AsSummand()})
	default:
		p.method = wholeHeaps(p, rule.method)
	}
	if rule.method != nil && !rule.isFormula {
		p.method = &heap.Sole[Piles]{Rule: rule.method, With: Piles.With, Sum: p.method, CanMove: func(heap int) bool {
			_, canMove, _ := rule.Rules.FirstMove(position.Int(heap))
			return canMove
		}}
	}
}

// describeHeaps describes what all games on independent heaps share. A rule that accepts
// a heap must accept the smaller ones.
func describeHeaps(p *plan[Piles], check func(heap int) error, depth func(heap int) float64) {
	p.Rules.Reduce = func(piles position.Position) position.Position { return p.Pack(p.Unpack(piles).sorted()) }
	p.setCheck(func(piles Piles) error {
		largest := 0
		for i := range piles.Len() {
			heap := piles.At(i)
			if heap < 0 {
				return checkHeap(heap)
			}
			largest = max(largest, heap)
		}
		return check(largest)
	})
	p.Rules.Depth = p.packCount(func(piles Piles) (moves float64) {
		for i := range piles.Len() {
			moves += depth(piles.At(i))
		}
		return moves
	})
}

// wholeHeaps returns the method for heaps that never split.
func wholeHeaps(p *plan[Piles], rule heap.Valuer[int, int]) *heap.Sum[Piles, int] {
	p.heap = rule
	return &heap.Sum[Piles, int]{
		Job: p.Job, Rule: rule, Stuck: p.Rules.Stuck, Bytes: Piles.bytes,
		Replace: func(piles Piles, i, heap int) (Piles, bool) { return piles.With(i, heap), true },
	}
}

// tameHeaps is wholeHeaps for a rule that plays like Nim.
func tameHeaps(p *plan[Piles], rule heap.Valuer[int, int]) *heap.Sum[Piles, int] {
	sum := wholeHeaps(p, rule)
	p.setNimSum(sum.Values)
	return sum
}

// describeTame describes a game on one heap that plays like Nim, given its method for normal play.
func describeTame(p *plan[int], values heap.Valuer[int, int]) {
	p.tame = values
	p.setNimSum(func(heap int) (nim.Sum, error) {
		v, err := values.Grundy(heap)
		return nim.Sum{}.With(v), err
	})
}

// ruleOf returns the moves of a game on one heap as a rule, which has no options if a referee ends play.
func ruleOf(p *plan[int]) takebreak.Rule {
	rule := p.rule
	if rule.Options != nil || p.Rules.Result != nil {
		return rule
	}
	rule.Options = func(heap int, yield func(takebreak.Option) bool) error {
		err, part := p.validate(heap), make([]int, 1)
		if more := err == nil; more {
			p.Rules.Moves.From(position.Int(heap))(func(to position.Position) bool {
				if more {
					part[0] = to.Int()
					err = checkLeftHeap(part[0])
					more = err == nil && yield(takebreak.Option{Parts: part})
				}
				return more
			})
		}
		return err
	}
	return rule
}

// isHeapMove reports whether one heap has changed as the rule allows.
func isHeapMove(from, to Piles, allows func(from, to int) (bool, error)) (bool, error) {
	if from != to {
		take, err := TakeOf(from, to)
		if err != nil || take.Leaves.Len() != 1 {
			return false, nil
		}
		return allows(from.At(take.Pile), take.Leaves.At(0))
	}
	for i := range from.Len() {
		if passes, err := allows(from.At(i), from.At(i)); passes || err != nil {
			return passes, err
		}
	}
	return false, nil
}

func checkHeap(heap int) error {
	if heap < 0 {
		return job.Invalid("heap %d is negative", heap).Advise("a heap holds 0 or more")
	}
	return nil
}

// checkLeftHeap checks a heap that a move of a user's rule leaves.
func checkLeftHeap(heap int) error {
	if heap < 0 {
		return job.Invalid("a move leaves the negative heap %d", heap).Advise("a rule may take no more than the heap holds")
	}
	return nil
}

func checkLeftHeaps(p Piles) error {
	for i := range p.Len() {
		if err := checkLeftHeap(p.At(i)); err != nil {
			return err
		}
	}
	return nil
}
