package partizan_test

import (
	"context"
	"flag"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/partizan"
)

var games = map[string]partizan.Game[string]{
	"domineering": partizan.Domineering{}, "toads": partizan.ToadsAndFrogs{}, "clobber": partizan.Clobber{}, "hackenbush": partizan.Hackenbush{},
	"amazons": partizan.Amazons{}, "konane": partizan.Konane{}, "nogo": partizan.NoGo{}, "snort": partizan.Snort{}, "col": partizan.Col{},
	"toppling": partizan.TopplingDominoes{},
}

// The figures are from the kernel of Aaron Siegel's CGSuite: a value, outcome, mean, temperature and atomic weight.
func TestPublishedValues(t *testing.T) {
	for _, row := range []string{
		"domineering 1x5 -2 R -2 -1", "domineering 2x3 {2|-1/2} N 3/4 5/4", "domineering 2x5 1/2 L 1/2 -1/2", "domineering 3x4 -3/2 R -3/2 -1/2",
		"domineering 2x8 {{{{4|2}|2}|0}|{-1/2|-2}} R -1/8 9/8", "domineering 3x7 {-3/4|-3} R -15/8 9/8", "domineering 5x5 0 P 0 -1 0",
		"domineering 4x4 +-{0,{{2|0},{2|{2|0}}|{2|0},{{2|0}|0}}} N 0 0",
		"toads t.tftff ^2* L 0 0 2", "toads ttt..fff {1/8|-1/8} N 0 1/8", "toads tt...f 2* L 2 0", "toads tttt..fff {1*|v} N 1/2 1/2",
		"clobber xxxo ^2* L 0 0 2", "clobber xox|ox. {^2*|*,v} N 0 0 1/2", "clobber o.x.|xxxo|xxo. {0|{0|{*,0|{*,v|v2*}}}} L 0 0 2",
		"hackenbush RLLRL -5/16 R -5/16 -1/16", "hackenbush EEE *3 N 0 0 0", "hackenbush ELL {0,^*|0} N 0 0 1", "hackenbush LRE 1/2* L 1/2 0",
		"form {^3|v2} {^3|v2} N 0 0 {1|0}", "form {3|{2|1}} {3|{2|1}} L 9/4 3/4", "form {{3/8v*,3,4^*|-5,6*},2^|{-2|3/2}} {2^|0} N 1 1",
		"form +-1+-2+-3 {{{6|4}|{2|0}}|{{0|-2}|{-4|-6}}} N 0 3",
	} {
		f := strings.Fields(row)
		v, err := partizan.Parse(ctx, f[1])
		if g, isGame := games[f[0]]; isGame {
			v, err = partizan.NewSolver(g).Value(ctx, f[1])
		}
		same(t, row, must(v, err)(t), parse(t, f[2]))
		graph := must(v.Thermograph(ctx))(t)
		got := []string{string(v.Outcome()), graph.Mean.String(), graph.Temperature.String()}
		if v.IsAllSmall() {
			got = append(got, must(v.AtomicWeight(ctx))(t).String())
		}
		equal(t, row, fmt.Sprint(got), fmt.Sprint(f[3:]))
	}
}

// The figures are from the tests of CGSuite, and for Konane, of cgt-tools. Its red tint in Col is our l, as only Left may play there.
func TestPublishedValuesOfMoreGames(t *testing.T) {
	for _, row := range [][3]string{
		{"amazons", "x...|o...", "+-{3,{4|0,{1|0,*}},{4|{0,{1/2|0}|v},+-1,+-{1,{2|0}}}}"}, {"col", "l.l.r.l.l.", "7/8"},
		{"snort", "l...l", "{4|0,+-1}"}, {"snort", "1l-2-3-4-5l", "{4|0,+-1}"}, {"snort", "1-2-3-4, 3 - 5", "+-{3|2}"}, {"hackenbush", "lrlerrr", "3/4v[3]*"},
		{"toppling", "lrrlrrl", "Tiny(1/2)"}, {"toppling", "XOOXOOX", "Tiny(1/2)"}, {"toppling", "lere", "{1|0,{0|-1}}"}, {"konane", "..ox", "1"}, {"konane", ".ox.", "*"},
	} {
		same(t, row[1], must(partizan.NewSolver(games[row[0]]).Value(ctx, row[1]))(t), parse(t, row[2]))
	}
}

func TestMovesOfMoreGames(t *testing.T) {
	for _, row := range [][3]string{
		{"konane", "xo.o.|o#...|.....", "[..xo.|o#...|..... ....x|o#...|..... .o.o.|.#...|x....]"},
		{"nogo", ".o.|#x.", "[.ox|#x. .o.|#xx]"}, {"amazons", "x#|#.", "[##|#x]"},
		{"col", "x..r", "[x.xr]"}, {"snort", "9-7o 3", "[9-7 7o 3x]"},
	} {
		equal(t, "Left's moves from "+row[1], fmt.Sprint(slices.Collect(games[row[0]].LeftMoves(row[1]))), row[2])
	}
}

func randomPosition(t *rapid.T, game string) string {
	grid := func(square string, rows, cols int) string {
		return rapid.StringMatching(fmt.Sprintf(`(%s{%d}\|){%d}%[1]s{%d}`, square, cols, rows-1, cols)).Draw(t, "grid")
	}
	rows := rapid.IntRange(1, 10).Draw(t, "rows")
	switch game {
	case "domineering":
		return grid(`(\.|\.|\.|#)`, rows, rapid.IntRange(1, 20/rows).Draw(t, "columns"))
	case "clobber":
		return grid(`[xo.]`, rows, rapid.IntRange(1, 10/rows).Draw(t, "columns"))
	case "amazons":
		return grid(`[xo..#]`, min(rows, 7), rapid.IntRange(1, 7/min(rows, 7)).Draw(t, "columns"))
	case "konane":
		return grid(`(x|o|x|o|\.|\.|#)`, rows, rapid.IntRange(1, 20/rows).Draw(t, "columns"))
	case "nogo":
		s := grid(`(\.|\.|\.|\.|#)`, rows, rapid.IntRange(1, 10/rows).Draw(t, "columns"))
		for i := range rapid.IntRange(2, 5).Draw(t, "stones") {
			if moves := slices.Collect([]func(string) iter.Seq[string]{games[game].LeftMoves, games[game].RightMoves}[i%2](s)); moves != nil {
				s = rapid.SampledFrom(moves).Draw(t, "move")
			}
		}
		return s
	case "snort", "col":
		if rows > 7 {
			return rapid.StringMatching(`1[xolr]?-2 3[xolr]? ([1-7](-[1-7]){0,2} ){0,4}`).Draw(t, "graph")
		}
		return grid(`(\.|\.|[xolr#])`, rows, rapid.IntRange(1, 9/rows).Draw(t, "columns"))
	case "toppling":
		return rapid.StringMatching(`[lrexo]{0,9}`).Draw(t, "row")
	case "toads":
		return rapid.StringMatching(`(t|f|\.|ttff){0,7}`).Draw(t, "strip")
	}
	if rows > 8 {
		return rapid.StringMatching(`[LRE]{0,7}`).Draw(t, "stalk")
	}
	edges, vertices := make([]string, min(rows, 7)), 1
	colours := rapid.SampledFrom([]string{`[LRE]`, `[LR]`, `E`}).Draw(t, "colours")
	for i := range edges {
		from, to := rapid.IntRange(0, vertices-1).Draw(t, "from"), vertices-rapid.IntRange(0, vertices).Draw(t, "to")
		edges[i], vertices = fmt.Sprint(to*7, rapid.StringMatching(colours).Draw(t, "colour"), from*7), max(vertices, to+1)
	}
	return strings.Join(rapid.Permutation(edges).Draw(t, "edges"), " ")
}

func playedOut(g partizan.Game[string], s string, known map[string]*tree) *tree {
	if known[s] == nil {
		known[s] = new(tree)
		for to := range g.LeftMoves(s) {
			known[s].left = append(known[s].left, playedOut(g, to, known))
		}
		for to := range g.RightMoves(s) {
			known[s].right = append(known[s].right, playedOut(g, to, known))
		}
	}
	return known[s]
}

func TestBuiltInsAgreeWithTheirMoves(t *testing.T) {
	for name, g := range games {
		t.Run(name, func(t *testing.T) {
			// A type that embeds a game gets only its moves.
			quick, plain := partizan.NewSolver(g), partizan.NewSolver(struct{ partizan.Game[string] }{g})
			rapid.Check(t, func(t *rapid.T) {
				s := randomPosition(t, name)
				same(t, s, must(quick.Value(ctx, s))(t), must(plain.Value(ctx, s))(t))
			})
		})
	}
}

func TestWinningMovesAgreeWithPlay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"toads", "hackenbush", "clobber"}).Draw(t, "game")
		g, sum, known := games[name], []string{randomPosition(t, name), randomPosition(t, name)}, map[string]*tree{}
		p := player{}
		for who, moves := range map[partizan.Player]func(string) iter.Seq[string]{partizan.Left: g.LeftMoves, partizan.Right: g.RightMoves} {
			var want []partizan.Move[string]
			for i, s := range sum {
				for to := range moves(s) {
					move := partizan.Move[string]{Index: i, To: to}
					if !p.wins([3]*tree{playedOut(g, to, known), playedOut(g, sum[1-i], known)}, who == partizan.Right) && !slices.Contains(want, move) {
						want = append(want, move)
					}
				}
			}
			equal(t, fmt.Sprint("the wins of ", who), fmt.Sprint(must(partizan.NewSolver(g).WinningMoves(ctx, who, sum...))(t)), fmt.Sprint(want))
		}
	})
}

func TestPositionsAsTyped(t *testing.T) {
	for _, test := range [][3]string{
		{"domineering", " 2 × 3 ", "...|..."}, {"domineering", "\uFEFF..#\r\n. . .\r\n\r\n", "..#|..."}, {"domineering", "0x9", ""}, {"clobber", "XOX/OX.", "xox|ox."},
		{"toads", "T T . F\n", "tt.f"}, {"hackenbush", "l r e", "LRE"}, {"hackenbush", "0l5, 9r5\n9e2", "LRE"},
	} {
		solver := partizan.NewSolver(games[test[0]])
		same(t, test[1], must(solver.Value(ctx, test[1]))(t), must(solver.Value(ctx, test[2]))(t))
	}
	for _, test := range [][3]string{
		{"domineering", "..|.", "row 2"}, {"domineering", "2x", "no board"}, {"domineering", "-2x3", "no board"}, {"clobber", "xy", "'y'"},
		{"toads", "t_f", "'_'"}, {"hackenbush", "0L1 2R3", "2R3"}, {"hackenbush", "0B1", "0B1"}, {"hackenbush", "BR", "L, R and E"},
		{"nogo", ".xo", "column 3 has no liberty"}, {"snort", "1-a", `"a"`}, {"col", "1x-2 1o", "both x and o"}, {"col", "1-2-", "no vertex"}, {"snort", "1 2", "paths"},
		{"toppling", "lr rl", "several"}, {"amazons", "x.q", "'q'"},
	} {
		fails(t, test[1], errorOf(partizan.NewSolver(games[test[0]]).Value(ctx, test[1])), partizan.ErrInvalid, test[2])
		equal(t, "the number of moves", len(slices.Collect(games[test[0]].LeftMoves(test[1]))), 0)
	}
	fails(t, "a vast board", errorOf(partizan.NewSolver(partizan.Domineering{}).Value(ctx, "99999x99999")), partizan.ErrLimit, "65536")
	stalks := partizan.NewSolver(partizan.Hackenbush{})
	same(t, "a long stalk", must(stalks.Value(ctx, strings.Repeat("E", 60_000)))(t), parse(t, "*60000"))
	same(t, "a fine stalk", must(stalks.Value(ctx, "L"+strings.Repeat("R", 65)))(t), parse(t, "1/36893488147419103232"))
}

func TestUsersGames(t *testing.T) {
	down := func(n int) []int { return []int{n - 1}[:min(n, 1)] }
	none := func(int) []int { return nil }
	same(t, "a deep game", must(partizan.NewSolver(partizan.Rules(down, none)).Value(ctx, 300_000))(t), parse(t, "300000"))
	fails(t, "its memory", errorOf(partizan.NewSolver(partizan.Rules(down, down), partizan.WithMemoryLimit(1<<20)).Value(ctx, 1e9)), partizan.ErrMemory, "")
	fails(t, "a nil game", errorOf(partizan.NewSolver(partizan.Rules(down, nil)).Value(ctx, 0)), partizan.ErrInvalid, "nil")
	fails(t, "a zero solver", errorOf(new(partizan.Solver[int]).Value(ctx, 0)), partizan.ErrInvalid, "zero value")

	panics := true
	solver := partizan.NewSolver(partizan.Rules(down, func(n int) []int {
		if n == 5 && panics {
			panic(n)
		}
		if n == 20 {
			return []int{25}
		}
		return down(n)
	}))
	func() {
		defer func() { equal(t, "whether it panicked", recover() != nil, true) }()
		must(solver.Value(ctx, 9))(t)
	}()
	panics = false
	for range 2 {
		fails(t, "a cycle", errorOf(solver.Value(ctx, 30)), partizan.ErrCycle, "comes back")
		same(t, "the value after that", must(solver.Value(ctx, 9))(t), parse(t, "*"))
	}
	fails(t, "a third player", errorOf(solver.WinningMoves(ctx, 2, 9)), partizan.ErrInvalid, "player")

	rows := partizan.Rules(func(row []bool) [][]bool { return [][]bool{row[min(len(row), 1):]}[:min(len(row), 1)] }, func([]bool) [][]bool { return nil })
	same(t, "slices", must(partizan.NewSolverFunc(rows, func(row []bool) int { return len(row) }).Value(ctx, make([]bool, 7), nil))(t), parse(t, "7"))
}

func TestSolverGoesOnAfterErrors(t *testing.T) {
	cancelled, cancel := context.WithCancel(ctx)
	defer cancel()
	solver := partizan.NewSolver(partizan.Domineering{}, partizan.WithMemoryLimit(2<<20), partizan.WithProgress(func(int64) { cancel() }))
	fails(t, "the context", errorOf(solver.Value(cancelled, "9x9")), context.Canceled, "")
	fails(t, "memory", errorOf(solver.Value(ctx, "8x8")), partizan.ErrMemory, "")
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if v, err := solver.Value(ctx, "3x7", "2x5"); err != nil || v.String() != "{-1/4|-5/2}" {
				t.Errorf("got %v, %v", v, err)
			}
		})
	}
	group.Wait()
}

var slow = flag.Bool("slow", false, "also run the benchmarks that take from seconds to minutes")

func BenchmarkValues(b *testing.B) {
	for _, test := range []struct {
		game, position, want string
		isSlow               bool
	}{
		{"domineering", "4x7", "1", false}, {"domineering", "5x6", "-3/2", false}, {"domineering", "6x6", "", true},
		{"toads", "tttttt....ffffff", "*", false}, {"clobber", "xoxo|oxox|xoxo", "", false},
	} {
		b.Run("game="+test.game+"/size="+test.position, func(b *testing.B) {
			if test.isSlow && !*slow {
				b.Skip("needs -slow")
			}
			for b.Loop() {
				v := must(partizan.NewSolver(games[test.game]).Value(ctx, test.position))(b)
				// Where no value is published, the board's symmetry says that it is its own negative.
				if want := v.Neg(); test.want != "" {
					same(b, "the value", v, parse(b, test.want))
				} else {
					same(b, "the value", v, want)
				}
			}
		})
	}
}
