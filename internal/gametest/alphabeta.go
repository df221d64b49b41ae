package gametest

import (
	"github.com/cgt/cgt"
)

// AlphaBeta is the solver that a user would write for a game without cycles.
func AlphaBeta[S comparable](g cgt.Game[S], start S) cgt.Outcome {
	type bounds struct{ low, high int8 }
	memo := map[S]bounds{}
	referee, _ := g.(cgt.Referee[S])
	var search func(s S, alpha, beta int8) int8
	search = func(s S, alpha, beta int8) int8 {
		if referee != nil {
			if o := referee.Result(s); o != cgt.Unknown {
				return int8(o) - int8(cgt.Draw)
			}
		}
		known, ok := memo[s]
		switch {
		case !ok:
			known = bounds{-1, 1}
		case known.low >= beta || known.low == known.high:
			return known.low
		case known.high <= alpha:
			return known.high
		}
		alpha, beta = max(alpha, known.low), min(beta, known.high)
		best := int8(-1)
		for move := range g.Moves(s) {
			best = max(best, -search(move, -beta, -max(alpha, best)))
			if best >= beta {
				break
			}
		}
		if best > alpha {
			known.low = best
		}
		if best < beta {
			known.high = best
		}
		memo[s] = known
		return best
	}
	return cgt.Outcome(search(start, -1, 1) + int8(cgt.Draw))
}

// Deepen is the solver that a user would write for a game that repeats: it asks for a win and
// for a loss within ever more moves. It returns the outcome and the remoteness, and never ends on a draw.
func Deepen[S comparable](g cgt.Game[S], start S) (cgt.Outcome, int) {
	type bounds struct{ noWin, win int8 } // within so many moves; win is 0 if none is known
	memo := map[S]bounds{}
	referee := g.(cgt.Referee[S])
	symmetric, _ := g.(cgt.Canonicalizer[S])
	var wins, loses func(s S, moves int8) bool
	wins = func(s S, moves int8) bool {
		if o := referee.Result(s); o != cgt.Unknown || moves <= 0 {
			return o == cgt.Win
		}
		if symmetric != nil {
			s = symmetric.Canonical(s)
		}
		known := memo[s]
		if moves <= known.noWin || known.win != 0 && moves >= known.win {
			return moves > known.noWin
		}
		for move := range g.Moves(s) {
			if referee.Result(move) == cgt.Loss {
				return true
			}
		}
		if moves == 1 {
			return false
		}
		for move := range g.Moves(s) {
			if loses(move, moves-1) {
				memo[s] = bounds{known.noWin, moves}
				return true
			}
		}
		memo[s] = bounds{moves, known.win}
		return false
	}
	loses = func(s S, moves int8) bool {
		if o := referee.Result(s); o != cgt.Unknown || moves <= 0 {
			return o == cgt.Loss
		}
		for move := range g.Moves(s) {
			if !wins(move, moves-1) {
				return false
			}
		}
		return true
	}
	for moves := int8(1); ; moves++ {
		switch {
		case wins(start, moves):
			return cgt.Win, int(moves)
		case loses(start, moves):
			return cgt.Loss, int(moves)
		}
	}
}
