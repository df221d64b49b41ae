package gametest

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/cgt/cgt"
)

// Sides is an Othello board, a byte a row. The zero value stands for a game that has been scored.
type Sides struct{ mine, theirs uint64 }

type flipping = cgt.ScoringMove[Sides, int]

// Othello is played on these squares, for the final lead in discs. Empty squares go to the winner.
// The score takes a made-up last move, which [ScoredOthello] does without.
type Othello uint64

// Positions 1, 40 and 41 of the French Othello Federation's endgame suite, with X to move.
// They have 14, 20 and 22 empty squares, and the margins 18, 38 and 0.
const (
	FFO1  = "--XXXXX--OOOXX-O-OOOXXOX-OXOXXXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO--"
	FFO40 = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X--------"
	FFO41 = "-OOOOO----OOOOX--OOOOOO-XXXXXOO--XXOOX--OOXOXX----OXXO---OOO--O-"
)

// SidesOf reads a board, with X to move.
func SidesOf(squares string) (s Sides) {
	for i, square := range squares {
		switch square {
		case 'X':
			s.mine |= 1 << i
		case 'O':
			s.theirs |= 1 << i
		}
	}
	return s
}

// runs returns the discs of through that stand in an unbroken line from start, each way.
func runs(start, through uint64, step uint) (up, down uint64) {
	if step != 8 {
		through &= 0x7E7E7E7E7E7E7E7E
	}
	up, down = start<<step&through, start>>step&through
	for range 5 {
		up |= up << step & through
		down |= down >> step & through
	}
	return up, down
}

func (g Othello) legal(s Sides) (squares uint64) {
	for _, step := range [...]uint{1, 7, 8, 9} {
		up, down := runs(s.mine, s.theirs, step)
		squares |= up<<step | down>>step
	}
	return squares & uint64(g) &^ (s.mine | s.theirs)
}

func (s Sides) after(square uint64) Sides {
	var flips uint64
	for _, step := range [...]uint{1, 7, 8, 9} {
		up, down := runs(square, s.theirs, step)
		if up<<step&s.mine != 0 {
			flips |= up
		}
		if down>>step&s.mine != 0 {
			flips |= down
		}
	}
	return Sides{s.theirs ^ flips, s.mine | flips | square}
}

func (g Othello) empty(s Sides) int { return bits.OnesCount64(uint64(g) &^ (s.mine | s.theirs)) }

func (g Othello) score(s Sides) int {
	lead := s.Lead()
	return lead + max(-1, min(lead, 1))*g.empty(s)
}

func (g Othello) Moves(s Sides) iter.Seq[flipping] {
	return func(yield func(flipping) bool) {
		squares, passed := g.legal(s), Sides{s.theirs, s.mine}
		switch {
		case squares != 0 || s == Sides{}:
		case g.legal(passed) != 0:
			yield(flipping{To: passed})
		default:
			yield(flipping{Gain: g.score(s)})
		}
		for ; squares != 0; squares &= squares - 1 {
			if !yield(flipping{To: s.after(squares & -squares)}) {
				return
			}
		}
	}
}

// ScoredOthello is Othello with a FinalMargin.
type ScoredOthello struct{ Othello }

func (g ScoredOthello) Moves(s Sides) iter.Seq[flipping] {
	return func(yield func(flipping) bool) {
		squares := g.legal(s)
		if passed := (Sides{s.theirs, s.mine}); squares == 0 && g.legal(passed) != 0 {
			yield(flipping{To: passed})
		}
		for ; squares != 0 && yield(flipping{To: s.after(squares & -squares)}); squares &= squares - 1 {
		}
	}
}

func (g ScoredOthello) FinalMargin(s Sides) int { return g.score(s) }

// FlippingOthello counts each disc as a gain when it is placed or flipped. So its margin leaves out the [Sides.Lead] so far.
type FlippingOthello struct{ Othello }

// Lead returns that of the player to move, in discs.
func (s Sides) Lead() int { return bits.OnesCount64(s.mine) - bits.OnesCount64(s.theirs) }

func (g FlippingOthello) Moves(s Sides) iter.Seq[flipping] {
	return func(yield func(flipping) bool) {
		squares := g.legal(s)
		if passed := (Sides{s.theirs, s.mine}); squares == 0 && g.legal(passed) != 0 {
			yield(flipping{To: passed})
		}
		for ; squares != 0; squares &= squares - 1 {
			if to := s.after(squares & -squares); !yield(flipping{To: to, Gain: -to.Lead() - s.Lead()}) {
				return
			}
		}
	}
}

func (g FlippingOthello) FinalMargin(s Sides) int { return g.score(s) - s.Lead() }

// OthelloSearch is the solver that a user would write: principal-variation search, the fewest
// replies first, with a map of bounds above seven empty squares.
func OthelloSearch(g Othello, start Sides) int {
	type option struct {
		to      Sides
		replies int
	}
	memo := map[Sides][2]int8{}
	var search func(s Sides, alpha, beta int) int
	search = func(s Sides, alpha, beta int) int {
		squares, empty, known := g.legal(s), g.empty(s), [2]int8{-64, 64}
		if squares == 0 {
			if passed := (Sides{s.theirs, s.mine}); g.legal(passed) != 0 {
				return -search(passed, -beta, -alpha)
			}
			return g.score(s)
		}
		if empty > 7 {
			if stored, ok := memo[s]; ok {
				known = stored
			}
			switch low, high := int(known[0]), int(known[1]); {
			case low >= beta || low == high:
				return low
			case high <= alpha:
				return high
			}
		}
		options := make([]option, 0, 16)
		for ; squares != 0; squares &= squares - 1 {
			o := option{to: s.after(squares & -squares)}
			if empty > 4 {
				o.replies = bits.OnesCount64(g.legal(o.to))
			}
			options = append(options, o)
		}
		slices.SortFunc(options, func(a, b option) int { return a.replies - b.replies })
		best := -65
		for i, o := range options {
			floor, value := max(alpha, best), 0
			if i > 0 {
				value = -search(o.to, -floor-1, -floor)
			}
			if i == 0 || value > floor && value < beta {
				value = -search(o.to, -beta, -floor)
			}
			if best = max(best, value); best >= beta {
				break
			}
		}
		if empty > 7 {
			if best > alpha {
				known[0] = int8(best)
			}
			if best < beta {
				known[1] = int8(best)
			}
			memo[s] = known
		}
		return best
	}
	return search(start, -64, 64)
}
