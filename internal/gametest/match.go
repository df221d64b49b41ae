package gametest

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/cgt/cgt"
)

// A BoardGame has all that a plain bot needs.
type BoardGame[S any] interface {
	cgt.Game[S]
	cgt.Referee[S]
	cgt.Estimator[S]
}

// PlainBot is the bot that a user would write: alpha-beta on the estimate, deepened until the deadline, the last best move first.
func PlainBot[S any](g BoardGame[S], start S, deadline time.Time) S {
	const won, mostDepth = 1 << 30, 100
	calls, isLate := 0, false
	var search func(s S, depth, alpha, beta int) int
	search = func(s S, depth, alpha, beta int) int {
		if o := g.Result(s); o != cgt.Unknown {
			return (int(o) - int(cgt.Draw)) * (won + depth)
		}
		if depth == 0 {
			return g.Estimate(s)
		}
		calls++
		isLate = isLate || calls%256 == 0 && time.Now().After(deadline)
		best := -won - depth
		for move := range g.Moves(s) {
			best = max(best, -search(move, depth-1, -beta, -max(alpha, best)))
			if best >= beta || isLate {
				break
			}
		}
		return best
	}
	moves := slices.Collect(g.Moves(start))
	for depth, value := 0, 0; depth < mostDepth && !isLate && max(value, -value) < won; depth++ {
		value = -math.MaxInt
		for i, move := range moves {
			if worth := -search(move, depth, -math.MaxInt, -value); worth > value && !isLate {
				value = worth
				copy(moves[1:], moves[:i])
				moves[0] = move
			}
		}
	}
	return moves[0]
}

// Opening returns a position after so many random moves.
func Opening[S any](rng *rand.Rand, g cgt.Game[S], s S, moves int) S {
	for range moves {
		all := slices.Collect(g.Moves(s))
		s = all[rng.IntN(len(all))]
	}
	return s
}

// PlayOut returns the outcome for the first of two players. The third time at one position is a draw, and so are 200 moves.
func PlayOut[S comparable](g BoardGame[S], s S, players [2]func(S) S) cgt.Outcome {
	seen := map[S]int{}
	for turn := 0; turn < 200 && seen[s] < 2; turn++ {
		seen[s]++
		o := g.Result(s)
		if o == cgt.Unknown && len(slices.Collect(g.Moves(s))) == 0 {
			o = cgt.Loss
		}
		if o != cgt.Unknown {
			return [2]cgt.Outcome{o, flip(o)}[turn%2]
		}
		s = players[turn%2](s)
	}
	return cgt.Draw
}
