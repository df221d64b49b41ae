package partizan_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/partizan"
)

// randomTreeText has each edge stand on one of the last few vertices.
func randomTreeText(rng *rand.Rand, edges, reach int, colours string) string {
	var text strings.Builder
	for v := 1; v <= edges; v++ {
		fmt.Fprintf(&text, "%d%c%d ", max(v-1-rng.IntN(reach), 0), colours[rng.IntN(len(colours))], v)
	}
	return text.String()
}

func triangles(count int) string {
	var text strings.Builder
	for v := 1; v <= count; v++ {
		fmt.Fprintf(&text, "%dE%d %[2]dE%d %[3]dE%d %[4]dE%[2]d ", v-1, v, count+2*v, count+2*v+1)
	}
	return text.String()
}

func TestHackenbushByItsTheory(t *testing.T) {
	solver := partizan.NewSolver(partizan.Hackenbush{}, partizan.WithMemoryLimit(64<<20))
	// Each triangle is a star, so from the top down the values are (0^1)+1, (2^1)+1, and so on.
	same(t, "a path with triangles", must(solver.Value(ctx, triangles(1000)))(t), parse(t, "*2000"))
	equal(t, "its winning moves", fmt.Sprint(must(solver.WinningMoves(ctx, partizan.Left, triangles(1000)))(t)), "[{0 }]")
	// Berlekamp's rule gives LRLR... the bits 0.1010...1, which tend to 2/3.
	v := must(solver.Value(ctx, strings.Repeat("LR", 20_000)))(t).Rat()
	equal(t, "the bits of a stalk", v.Denom().BitLen(), 40_000)
	equal(t, "its first digits", v.FloatString(30), "0."+strings.Repeat("6", 29)+"7")
	equal(t, "the wins in a blue stalk", len(must(solver.WinningMoves(ctx, partizan.Left, strings.Repeat("L", 50_000)))(t)), 50_000)
	fails(t, "too many edges", errorOf(solver.Value(ctx, strings.Repeat("L", 5e6))), partizan.ErrLimit, "4194304")
}

// The values are tested against play elsewhere. Here they are the oracle for graphs that are too large for that.
func TestHackenbushMovesAgreeWithValues(t *testing.T) {
	g := partizan.Hackenbush{}
	solver := partizan.NewSolver(g)
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		colours, edges := []string{"LR", "LRR", "LR", "E"}[rng.IntN(4)], 1+rng.IntN(90)
		s := randomTreeText(rng, edges, 1+rng.IntN(5), colours)
		for range rng.IntN(6) {
			if from := rng.IntN(edges + 1); colours == "E" {
				s += fmt.Sprintf("%dE%d ", from, rng.IntN(edges+1))
			} else {
				s += fmt.Sprintf("%dL%[1]d ", from)
			}
		}
		// The negative of what one cut leaves makes the game close.
		near := slices.AppendSeq(slices.AppendSeq([]string{s}, g.LeftMoves(s)), g.RightMoves(s))
		sum := []string{s, strings.NewReplacer("L", "R", "R", "L").Replace(near[rng.IntN(len(near))]), []string{"", "", "E", "EL", "ER", "ELL", "EEEL"}[rng.IntN(7)]}
		for player, moves := range map[partizan.Player]func(string) iter.Seq[string]{partizan.Left: g.LeftMoves, partizan.Right: g.RightMoves} {
			var want []partizan.Move[string]
			for i := range sum {
				for to := range moves(sum[i]) {
					o := must(solver.Value(ctx, slices.Replace(slices.Clone(sum), i, i+1, to)...))(t).Outcome()
					move := partizan.Move[string]{Index: i, To: to}
					if (o == partizan.PreviousWins || string(o) == player.String()[:1]) && !slices.Contains(want, move) {
						want = append(want, move)
					}
				}
			}
			equal(t, fmt.Sprint("the wins of ", player, " in ", sum), fmt.Sprint(must(solver.WinningMoves(ctx, player, sum...))(t)), fmt.Sprint(want))
		}
	})
}

func BenchmarkHackenbush(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 0))
	for _, c := range [][2]string{
		{"triangles-1e3", triangles(1000)}, {"green-1e6", randomTreeText(rng, 1e6, 3, "E")},
		{"tall-1e6", randomTreeText(rng, 1e6, 3, "LR")}, {"bushy-1e6", randomTreeText(rng, 1e6, 1e4, "LR")},
	} {
		b.Run("graph="+c[0]+"/job=value", func(b *testing.B) {
			for b.Loop() {
				must(partizan.NewSolver(partizan.Hackenbush{}).Value(ctx, c[1]))(b)
			}
		})
		// With its negative beside it no move wins, so the time is that of finding so, and not of writing positions.
		negative := strings.NewReplacer("L", "R", "R", "L").Replace(c[1])
		b.Run("graph="+c[0]+"/job=moves", func(b *testing.B) {
			for b.Loop() {
				equal(b, "the winning moves", len(must(partizan.NewSolver(partizan.Hackenbush{}).WinningMoves(ctx, partizan.Left, c[1], negative))(b)), 0)
			}
		})
	}
}
