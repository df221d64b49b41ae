package partizan_test

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/cgt/cgt/partizan"
)

func checkerboard(rows, cols int) string {
	lines := make([]string, rows)
	for i := range lines {
		lines[i] = strings.Repeat("xo", cols+1)[i%2:][:cols]
	}
	return strings.Join(lines, "|")
}

// A row is a game as a user would write it: moves and a Split, and no symmetry.
type row struct {
	moves func(s string, own, other byte, yield func(string) bool)
	split func(s string) []string
}

func (g row) LeftMoves(s string) iter.Seq[string] {
	return func(yield func(string) bool) { g.moves(s, 'x', 'o', yield) }
}

func (g row) RightMoves(s string) iter.Seq[string] {
	return func(yield func(string) bool) { g.moves(s, 'o', 'x', yield) }
}

func (g row) Split(s string) iter.Seq[string] { return slices.Values(g.split(s)) }

var plainClobber = row{
	func(s string, own, other byte, yield func(string) bool) {
		for i := 1; i < len(s); i++ {
			if s[i-1] == own && s[i] == other && !yield(s[:i-1]+"."+string(own)+s[i+1:]) ||
				s[i-1] == other && s[i] == own && !yield(s[:i-1]+string(own)+"."+s[i+1:]) {
				return
			}
		}
	},
	func(s string) []string { return strings.Split(s, ".") },
}

var plainNoGo = row{
	func(s string, own, other byte, yield func(string) bool) {
		// past returns the square beyond the stones of a colour that start at a place.
		past := func(at, step int, colour byte) byte {
			for ; at >= 0 && at < len(s); at += step {
				if s[at] != colour {
					return s[at]
				}
			}
			return '#'
		}
		for i := range len(s) {
			captures := i > 0 && s[i-1] == other && past(i-1, -1, other) != '.' || i+1 < len(s) && s[i+1] == other && past(i+1, 1, other) != '.'
			if s[i] == '.' && !captures && (past(i-1, -1, own) == '.' || past(i+1, 1, own) == '.') && !yield(s[:i]+string(own)+s[i+1:]) {
				return
			}
		}
	},
	func(s string) []string {
		for _, pair := range [][2]string{{"xx", "x"}, {"oo", "o"}, {"xo", "x o"}, {"ox", "o x"}} {
			s = strings.ReplaceAll(s, pair[0], pair[1])
		}
		return strings.Fields(s)
	},
}

// The winners are from the MCGS project, and for Domineering, from Nathan Bullock's Obsequi.
func TestPublishedWinners(t *testing.T) {
	for i, test := range []string{
		"clobber 2 6 P", "clobber 2 9 P", "clobber 2 10 N", "clobber 3 6 P", "clobber 4 4 N", "nogo 1 19 N", "nogo 1 4 P", "nogo 2 7 N", "nogo 3 4 P",
		"domineering 2 13 P", "domineering 3 10 R", "domineering 4 9 L", "domineering 5 5 P", "domineering 6 6 N",
	} {
		var game, want string
		var rows, cols int
		must(fmt.Sscan(test, &game, &rows, &cols, &want))(t)
		s := fmt.Sprintf("%dx%d", rows, cols)
		if game == "clobber" {
			s = checkerboard(rows, cols)
		}
		equal(t, test, string(must(partizan.NewSolver(games[game], partizan.WithWorkers(1+i%2)).Outcome(ctx, s))(t)), want)
	}
}

func TestOutcomeGoesOnInLittleMemory(t *testing.T) {
	for workers := 1; workers <= 2; workers++ {
		solver := partizan.NewSolver(partizan.Clobber{}, partizan.WithMemoryLimit(256<<10), partizan.WithWorkers(workers))
		fails(t, "the value", errorOf(solver.Value(ctx, checkerboard(2, 9))), partizan.ErrMemory, "")
		equal(t, "the outcome", must(solver.Outcome(ctx, checkerboard(2, 9)))(t), partizan.PreviousWins)
	}
}

func TestWinningMovesWithoutTheValue(t *testing.T) {
	s := checkerboard(1, 26)
	var want []partizan.Move[string]
	values := partizan.NewSolver(partizan.Clobber{})
	for to := range plainClobber.RightMoves(s) {
		if o := must(values.Value(ctx, to, "xxo"))(t).Outcome(); o == partizan.PreviousWins || o == partizan.RightWins {
			want = append(want, partizan.Move[string]{To: to})
		}
	}
	small := partizan.WithMemoryLimit(256 << 10)
	fails(t, "the value", errorOf(partizan.NewSolver(plainClobber, small).Value(ctx, s)), partizan.ErrMemory, "")
	got := must(partizan.NewSolver(plainClobber, small).WinningMoves(ctx, partizan.Right, s, "xxo"))(t)
	equal(t, "the moves", fmt.Sprint(slices.DeleteFunc(got, func(m partizan.Move[string]) bool { return m.Index != 0 })), fmt.Sprint(want))
}

func TestOutcomesOfAwkwardGames(t *testing.T) {
	down := func(n int) []int { return []int{n - 1}[:min(n, 1)] }
	equal(t, "a deep game", must(partizan.NewSolver(partizan.Rules(down, down)).Outcome(ctx, 300_001))(t), partizan.NextWins)
	around := func(n int) []int { return []int{(n + 1) % 100_000} }
	fails(t, "a cycle", errorOf(partizan.NewSolver(partizan.Rules(around, around)).Outcome(ctx, 0)), partizan.ErrCycle, "comes back")
	fails(t, "no worker", errorOf(partizan.NewSolver(plainClobber, partizan.WithWorkers(0)).Outcome(ctx)), partizan.ErrInvalid, "workers")
	equal(t, "an empty sum", must(partizan.NewSolver(plainClobber).Outcome(ctx))(t), partizan.PreviousWins)
	copies := slices.Repeat([]string{"2x3"}, 10_000)
	equal(t, "many copies", must(partizan.NewSolver(partizan.Domineering{}).Outcome(ctx, copies...))(t), partizan.LeftWins)

	// The solver goes on after a panic on any worker, and after a cancellation.
	var calls atomic.Int64
	faulty := plainClobber
	faulty.moves = func(s string, own, other byte, yield func(string) bool) {
		if len(s) > 20 && calls.Add(1) == 200 {
			panic(s)
		}
		plainClobber.moves(s, own, other, yield)
	}
	cancelled, cancel := context.WithCancel(ctx)
	solver := partizan.NewSolver(faulty, partizan.WithWorkers(2), partizan.WithProgress(func(int64) {
		if calls.Load() > 200 {
			cancel()
		}
	}))
	func() {
		defer func() { equal(t, "whether it panicked", recover() != nil, true) }()
		must(solver.Outcome(ctx, checkerboard(1, 200)))(t)
	}()
	fails(t, "the context", errorOf(solver.Outcome(cancelled, checkerboard(1, 200))), context.Canceled, "")
	equal(t, "the outcome after that", must(solver.Outcome(ctx, checkerboard(1, 36)))(t), partizan.NextWins)
}

func TestSumsThatTheirTermsSettle(t *testing.T) {
	var tinies, switches []string
	for n := 1; n <= 500; n++ {
		tinies, switches = append(tinies, fmt.Sprint("+_", n)), append(switches, fmt.Sprint("+-", n))
	}
	for text, want := range map[string]partizan.Outcome{strings.Join(tinies[:60], " "): "L", "*200000 + {1|-1}": "N", "^1000000 +-1": "N"} {
		equal(t, text, must(partizan.OutcomeOf(ctx, must(partizan.ParseSum(ctx, text))(t)))(t), want)
	}
	// The first report comes at once, and the turns after it are short.
	cancelled, cancel := context.WithCancel(ctx)
	sum := must(partizan.ParseSum(ctx, strings.Join(switches, " ")))(t)
	fails(t, "the context", errorOf(partizan.OutcomeOf(cancelled, sum, partizan.WithProgress(func(int64) { cancel() }))), context.Canceled, "")
}

// hotGames returns the stops of games of the form {a||b|c}, and the whole number that comes nearest to making their sum fair.
func hotGames(seed uint64, count int) (games [][3]int, handicap int) {
	rng := rand.New(rand.NewPCG(seed, 0))
	for range count {
		c := rng.IntN(41) - 40
		b := c + 1 + rng.IntN(40)
		a := b + 1 + rng.IntN(40)
		games, handicap = append(games, [3]int{a, b, c}), handicap-min(2*a+b+c, 4*b)
	}
	return games, handicap / 4
}

func hotText(games [][3]int, handicap int) string {
	text := fmt.Sprint(handicap)
	for _, g := range games {
		text += fmt.Sprintf(" + {%d||%d|%d}", g[0], g[1], g[2])
	}
	return text
}

// hotByHand is the search that a user would write: a map, the hottest game first, and a cut when the rest cannot make up the lead.
func hotByHand(games [][3]int, handicap int) partizan.Outcome {
	games = slices.SortedFunc(slices.Values(games), func(g, h [3]int) int { return 2*(h[0]-g[0]) - h[1] - h[2] + g[1] + g[2] })
	type turn struct {
		whole, half uint32
		lead        int
		isLeft      bool
	}
	known := map[turn]bool{}
	var leftWins func(turn) bool
	leftWins = func(s turn) bool {
		least, most := s.lead, s.lead
		for i, g := range games {
			if s.whole>>i&1 != 0 {
				least, most = least+g[2], most+g[0]
			} else if s.half>>i&1 != 0 {
				least, most = least+g[2], most+g[1]
			}
		}
		if least > 0 || most < 0 || least == most {
			return least > 0 || most == 0 && !s.isLeft
		}
		wins, isKnown := known[s]
		if isKnown {
			return wins
		}
		wins = !s.isLeft
		for i := 0; i < len(games) && wins != s.isLeft; i++ {
			g, bit, next := games[i], uint32(1)<<i, s
			next.whole, next.half, next.isLeft = s.whole&^bit, s.half&^bit, !s.isLeft
			switch {
			case s.whole&bit != 0 && s.isLeft:
				next.lead += g[0]
			case s.whole&bit != 0:
				next.half |= bit
			case s.half&bit == 0:
				continue
			case s.isLeft:
				next.lead += g[1]
			default:
				next.lead += g[2]
			}
			wins = leftWins(next)
		}
		known[s] = wins
		return wins
	}
	all := uint32(1)<<len(games) - 1
	return map[[2]bool]partizan.Outcome{{true, true}: "L", {true, false}: "N", {false, true}: "P", {false, false}: "R"}[[2]bool{
		leftWins(turn{all, 0, handicap, true}), leftWins(turn{all, 0, handicap, false}),
	}]
}

func TestHotSumsAgreeWithPlay(t *testing.T) {
	for seed := range uint64(30) {
		games, fair := hotGames(seed, 9)
		for handicap := fair - 12; handicap <= fair+12; handicap += 3 {
			text := hotText(games, handicap)
			equal(t, text, must(partizan.OutcomeOf(ctx, must(partizan.ParseSum(ctx, text))(t)))(t), hotByHand(games, handicap))
		}
	}
	for text, want := range map[string]string{"1 - ^ +-2": "[1 v +-2]", "1+1|0": "[{2|0}]", " |0": "[-1]", "(1+*) + +_2": "[1* Tiny(2)]"} {
		equal(t, text, fmt.Sprint(must(partizan.ParseSum(ctx, text))(t)), want)
	}
	fails(t, "a mistake", errorOf(partizan.ParseSum(ctx, "1 + 2 ?")), partizan.ErrInvalid, "column 7")
}

func BenchmarkOutcome(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	var paths, rows []string
	for n := 1; n <= 10; n++ {
		paths = append(paths, strings.Repeat(".", n))
	}
	for range 17 {
		rows = append(rows, strings.Map(func(rune) rune { return rune("xo"[rng.IntN(2)]) }, "123456789012"))
	}
	dots := func(n int) []string { return []string{strings.Repeat(".", n)} }
	board := func(rows, cols int) []string { return []string{checkerboard(rows, cols)} }
	for _, c := range []struct {
		name   string
		game   partizan.Game[string]
		sum    []string
		want   partizan.Outcome
		isSlow bool
	}{
		{"clobber-1x48", partizan.Clobber{}, board(1, 48), "N", false}, {"plainClobber-1x48", plainClobber, board(1, 48), "N", false},
		{"clobber-1x60", partizan.Clobber{}, board(1, 60), "N", true}, {"plainClobber-1x60", plainClobber, board(1, 60), "N", true},
		{"nogo-1x24", partizan.NoGo{}, dots(24), "N", false}, {"plainNoGo-1x24", plainNoGo, dots(24), "N", true},
		{"nogo-1x30", partizan.NoGo{}, dots(30), "N", true},
		{"clobber-2x14", partizan.Clobber{}, board(2, 14), "N", true}, {"clobber-3x9", partizan.Clobber{}, board(3, 9), "N", true},
		{"clobber-4x6", partizan.Clobber{}, board(4, 6), "P", true},
		{"snort-paths", partizan.Snort{}, paths, "N", false}, {"clobber-17rows", partizan.Clobber{}, rows, "R", false},
	} {
		for workers := 1; workers <= 2; workers++ {
			b.Run(fmt.Sprintf("game=%s/workers=%d", c.name, workers), func(b *testing.B) {
				if c.isSlow && !*slow {
					b.Skip("needs -slow")
				}
				for b.Loop() {
					equal(b, "the outcome", must(partizan.NewSolver(c.game, partizan.WithWorkers(workers)).Outcome(ctx, c.sum...))(b), c.want)
				}
			})
		}
	}
	games, handicap := hotGames(1, 16)
	want := hotByHand(games, handicap)
	b.Run("game=hot-16/method=byHand", func(b *testing.B) {
		for b.Loop() {
			hotByHand(games, handicap)
		}
	})
	b.Run("game=hot-16/method=cgt", func(b *testing.B) {
		for b.Loop() {
			equal(b, "the outcome", must(partizan.OutcomeOf(ctx, must(partizan.ParseSum(ctx, hotText(games, handicap)))(b)))(b), want)
		}
	})
}
