package cgt

import (
	"iter"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/solve"
)

// A Pair is a position of a [Sum].
type Pair[A, B any] struct {
	First  A
	Second B
}

// Sum returns two games played side by side: a move is a move in one of them.
// Nest it for more games, or see [Heaps] for many under one rule.
//
// In normal play a solver takes the XOR of the two Grundy values, each found by its
// game's own method, and finds winning moves part by part. Where play can repeat it adds
// [Smith] values instead. Misère play is searched as a whole. A game with a [Referee] is [ErrInvalid].
//
// Both players must have the same moves in each game. One that holds a side to move would
// be solved as if that side changed only when someone moved in it, so write a sum of such
// games, two Domineering regions say, as one game with one side to move, or see package partizan.
func Sum[A, B comparable](first Game[A], second Game[B]) Game[Pair[A, B]] {
	return sum[A, B]{first, second}
}

type sum[A, B comparable] struct {
	first  Game[A]
	second Game[B]
}

func (g sum[A, B]) Moves(s Pair[A, B]) iter.Seq[Pair[A, B]] {
	return func(yield func(Pair[A, B]) bool) {
		if forward(g.first.Moves(s.First), func(a A) bool { return yield(Pair[A, B]{a, s.Second}) }) {
			forward(g.second.Moves(s.Second), func(b B) bool { return yield(Pair[A, B]{s.First, b}) })
		}
	}
}

// forward passes on what a user's iterator yields, and reports whether more is wanted.
// Unlike a range loop, it gets out of an iterator that goes on when told to stop.
func forward[M any](moves iter.Seq[M], yield func(M) bool) (more bool) {
	more = true
	job.Iterate(moves, 0, func(move M) bool {
		more = yield(move)
		return more
	})
	return more
}

var (
	_ ruleSet                       = sum[int, int]{}
	_ pairedGame                    = sum[int, int]{}
	_ freezer[Game[Pair[int, int]]] = sum[int, int]{}
)

func (g sum[A, B]) frozen() Game[Pair[A, B]] { return sum[A, B]{frozen(g.first), frozen(g.second)} }

// A pairedGame is a sum, whatever its types of position.
type pairedGame interface {
	summands(whole *position.Type) (first, second adapted, pairing solve.Pairing)
}

func (g sum[A, B]) summands(whole *position.Type) (first, second adapted, pairing solve.Pairing) {
	pairs, a, b := position.Packer[Pair[A, B]]{Type: whole}, game.OwnKeys[A](), game.OwnKeys[B]()
	pairing.Split = func(whole position.Position) (first, second position.Position) {
		s := pairs.Unpack(whole)
		return a.Packer.Pack(s.First), b.Packer.Pack(s.Second)
	}
	pairing.Join = func(first, second position.Position) position.Position {
		return pairs.Pack(Pair[A, B]{a.Packer.Unpack(first), b.Packer.Unpack(second)})
	}
	return adapt(a, g.first), adapt(b, g.second), pairing
}

func describeSum(p *solve.Plan, g pairedGame) {
	first, second, pairing := g.summands(p.Rules.Positions)
	var plans []*solve.Plan
	for _, part := range []adapted{first, second} {
		summand := newSummand(p.Job, part, false)
		describe(summand, part.value)
		plans = append(plans, summand)
	}
	p.DescribeSum(pairing, plans[0], plans[1])
}
