package tablebase_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// savesAnyState has solvers answer random queries and load each other's files. What one has answered, the
// next must answer without a search, and it must be right about all else.
func savesAnyState[S comparable](t Reporter, rng *rand.Rand, g cgt.Game[S], positions []S, p Promise) {
	misere := rng.IntN(3) == 0
	o := NewOracle(g, misere, positions)
	var files [][]byte
	var answered []S
	for range 3 {
		solver := cgt.NewSolver(g, Conventions(misere)...)
		for _, file := range files {
			Loaded(t, solver, file)
		}
		before := solver.Stats()
		for _, s := range answered {
			Equal(t, fmt.Sprint("Outcome of ", s), Must(solver.Outcome(Ctx, s))(t), o.Outcome[s])
		}
		if before.Positions > 0 { // a finished position or a formula leaves nothing to save
			Equal(t, "the stats after lookups", solver.Stats(), before)
		}
		for range 1 + rng.IntN(8) {
			s := positions[rng.IntN(len(positions))]
			queries := o.Queries(t, solver, s, p)
			queries[rng.IntN(len(queries))]()
			if rng.IntN(2) == 0 && !p.Prunes {
				queries[0]()
				// Smith's values are not saved.
				if method, _ := solver.LastMethod(); method != "Smith values" {
					answered = append(answered, s)
				}
			}
		}
		// The last file has all that the earlier ones do.
		files = append(files[:rng.IntN(len(files)+1)], Saved(t, solver))
		rng.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	}
}

func TestSavedSearches(t *testing.T) {
	for name, dress := range map[string]func(Graph) cgt.Game[int]{
		"plain":     func(g Graph) cgt.Game[int] { return g },
		"referee":   func(g Graph) cgt.Game[int] { return WithReferee(g) },
		"canonical": func(g Graph) cgt.Game[int] { return Mirrored{Indexed: Indexed{Graph: g}} },
		"listed":    func(g Graph) cgt.Game[int] { return ListGraph(g, true) },
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(Sized(20, 60)) {
				g := RandomGraph(Seeded(seed), 1+int(seed*seed%47+seed%10/9*600), seed%2 == 0)
				savesAnyState(t, g.Rng, dress(g), UpTo(len(g.Lists)-1), Promise{Timed: true})
			}
		})
	}
	for seed := range uint64(Sized(13, 40)) {
		g, h := RandomGraph(Seeded(seed), 8, seed%3 == 0), RandomGraph(Seeded(seed), 4, seed%4 == 0)
		savesAnyState(t, g.Rng, cgt.Heaps(g), AllPiles(2, 7), Promise{})
		savesAnyState(t, g.Rng, Tokens{Game: cgt.Heaps(g)}, AllPiles(2, 7), Promise{Prunes: true})
		var positions []cgt.Pair[int, cgt.Piles]
		for i, p := range AllPiles(2, 3) {
			positions = append(positions, cgt.Pair[int, cgt.Piles]{First: i % 8, Second: p})
		}
		savesAnyState(t, g.Rng, cgt.Sum(Indexed{Graph: g}, Tokens{Game: cgt.Heaps(h)}), positions, Promise{})
	}
}

func TestSavedBuiltInGames(t *testing.T) {
	shapes := Collect(t, cgt.NewSolver(cgt.Chomp{}).Positions(Ctx, Must(cgt.ChompBar(4, 5))(t)))
	for seed := range uint64(Sized(4, 12)) {
		rng := Seeded(seed)
		for _, g := range []cgt.Game[int]{
			cgt.SubtractSquare{}, cgt.SubtractionSeq(Primes), cgt.Subtraction{2, 5, 7}, cgt.Subtraction{}, cgt.Bounded{Max: 3}, cgt.Race{Target: 50, Max: 4},
		} {
			savesAnyState(t, rng, g, UpTo(200), Promise{})
			savesAnyState(t, rng, cgt.Heaps(g), AllPiles(2, 7), Promise{})
		}
		for _, g := range []cgt.Game[cgt.Piles]{cgt.Nim{}, cgt.Octal("0.77"), cgt.GrundysGame{}, cgt.SplitHeaps(Kayles)} {
			savesAnyState(t, rng, g, append(AllPiles(2, 4), cgt.PilesOf(8)), Promise{})
		}
		savesAnyState(t, rng, cgt.Chomp{}, shapes, Promise{})
	}
}

// grows checks that a loaded table answers at once, and that the solver can go on past it.
func grows[S comparable](t *testing.T, g cgt.Game[S], near, far S) {
	plain := cgt.NewSolver(g)
	want := Must(plain.Grundy(Ctx, near))(t)
	solver := Loaded(t, cgt.NewSolver(g), Saved(t, plain))
	before := solver.Stats()
	Equal(t, "the value", Must(solver.Grundy(Ctx, near))(t), want)
	Equal(t, "the moves", Must(solver.WinningMoves(Ctx, near, 3))(t), Must(plain.WinningMoves(Ctx, near, 3))(t))
	Equal(t, "the stats after lookups", solver.Stats(), before)
	Equal(t, "whether positions are counted", before.Positions > 0, true)
	Equal(t, "a further value", Must(solver.Grundy(Ctx, far))(t), Must(plain.Grundy(Ctx, far))(t))
	again := Loaded(t, cgt.NewSolver(g), Saved(t, solver))
	before = again.Stats()
	Equal(t, "that value, loaded", Must(again.Grundy(Ctx, far))(t), Must(plain.Grundy(Ctx, far))(t))
	Equal(t, "the stats after that", again.Stats(), before)
}

func TestLoadedTablesGrow(t *testing.T) {
	grows[int](t, cgt.SubtractSquare{}, 70_000, 150_000)
	grows[int](t, cgt.SubtractionSeq(Cubes), 70_000, 150_000)
	grows[int](t, cgt.Subtraction{3, 500, 777}, 600, Huge)
	grows(t, TakeSquare, 9000, 12_000) // these keys move to tiles
	grows[cgt.Piles](t, cgt.Octal("0.007"), cgt.PilesOf(3000), cgt.PilesOf(5000))
	grows[cgt.Piles](t, cgt.Octal("0.77"), cgt.PilesOf(Huge), cgt.PilesOf(Huge+1))
	grows[cgt.Piles](t, cgt.Chomp{}, Must(cgt.ChompBar(7, 4))(t), Must(cgt.ChompBar(6, 9))(t))
	grows(t, cgt.SplitHeaps(Kayles), cgt.PilesOf(90), cgt.PilesOf(120))
}

func TestSavedScoringGames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := Seeded(rapid.Uint64().Draw(t, "seed"))
		size, scale := 1+rng.IntN(60), []int64{1, 1 << 30}[rng.IntN(2)]
		listed := ScoreGraph(RandomGraph(rng, size, false), func() int64 { return (rng.Int64N(7) - 3) * scale })
		g := []cgt.ScoringGame[int, int64]{listed, cgt.ScoringRules(func(s int) []cgt.ScoringMove[int, int64] { return listed[s] })}[rng.IntN(2)]
		solver, asked := cgt.NewScoringSolver(g), []int{rng.IntN(size)}
		SolverScoresAgree(t, solver, g, asked)
		solver = Loaded(t, cgt.NewScoringSolver(g), Saved(t, solver))
		before := solver.Stats()
		SolverScoresAgree(t, solver, g, asked)
		Equal(t, "the stats after lookups", solver.Stats(), before)
		SolverScoresAgree(t, solver, g, UpTo(size-1))
	})
	row := cgt.CoinRow[int](Seeded(1).Perm(15))
	for _, asked := range [][]cgt.Span{{row.Whole()}, Spans(len(row))} {
		solver := cgt.NewScoringSolver(row)
		SolverScoresAgree(t, solver, row, asked)
		solver = Loaded(t, cgt.NewScoringSolver(row), Saved(t, solver))
		Equal(t, "whether any span is kept", solver.Stats().Positions > 0, true)
		SolverScoresAgree(t, solver, row, Spans(len(row)))
	}
}

func searched[S comparable](t Reporter, g cgt.Game[S], s S, opts ...cgt.Option) *cgt.Solver[S] {
	solver := cgt.NewSolver(g, opts...)
	Must(solver.Outcome(Ctx, s))(t)
	return solver
}

// refuses checks that a file leaves a solver as it was.
func refuses(t Reporter, what string, solver Keeper, file []byte, words ...string) {
	t.Helper()
	stats := solver.Stats()
	Fails(t, what, solver.Load(Ctx, bytes.NewReader(file)), cgt.ErrInvalid, words...)
	Equal(t, what+": the stats", solver.Stats(), stats)
}

func TestDamagedFiles(t *testing.T) {
	g := ListedHeap{Heaps: 40, Step: -1}
	file, solver := Saved(t, SolvedWhole(t, g)), searched(t, g, 5)
	before := Saved(t, solver)
	for i := range file {
		refuses(t, fmt.Sprint("cut at ", i), solver, file[:i], "cut short")
		for _, change := range []byte{1, 0x10, 0xFF} {
			damaged := slices.Clone(file)
			damaged[i] ^= change
			refuses(t, fmt.Sprint("changed at ", i), solver, damaged)
		}
	}
	Equal(t, "what the solver saves", Saved(t, solver), before)
	newer := slices.Clone(file)
	newer[4]++
	refuses(t, "a newer file", solver, newer, "version 3", "newer")
	refuses(t, "a text", solver, []byte("0 0\n1 2\n"), "not written by cgt")

	twice := iotest.OneByteReader(bytes.NewReader(slices.Concat(file, file)))
	Succeeds(t, errors.Join(solver.Load(Ctx, twice), solver.Load(Ctx, twice)))
	Fails(t, "a failing reader", solver.Load(Ctx, io.MultiReader(bytes.NewReader(file[:20]), iotest.ErrReader(io.ErrNoProgress))), io.ErrNoProgress)
	reader, writer := io.Pipe()
	Succeeds(t, reader.Close())
	Fails(t, "a failing writer", solver.Save(Ctx, writer), io.ErrClosedPipe)
	ended, cancel := context.WithCancel(Ctx)
	cancel()
	Fails(t, "a cancelled Save", solver.Save(ended, io.Discard), context.Canceled)
	Fails(t, "a cancelled Load", solver.Load(ended, bytes.NewReader(file)), context.Canceled)
}

type heapSize int

func TestFilesOfOtherGames(t *testing.T) {
	pile, octal := cgt.PilesOf(30), func(code cgt.Octal) Keeper { return searched(t, code, cgt.PilesOf(30)) }
	changed := ListGraph(RandomGraph(Seeded(1), 300, true), true)
	changed.Spacing = 2
	original := changed
	original.Lists = slices.Clone(changed.Lists)
	original.Lists[slices.Index(changed.Results[150:], cgt.Unknown)+150] = []int{299}
	spaced := original
	spaced.Spacing = 3
	floats := cgt.NewScoringSolver(cgt.CoinRow[float64]{1, 2})
	gaining := func(gain int64) Keeper {
		solver := cgt.NewScoringSolver(ScoredList[int64]{nil, {{Gain: gain}}})
		Must(solver.Margin(Ctx, 1))(t)
		return solver
	}
	for _, c := range []struct {
		saver, loader Keeper
		word          string
	}{
		{searched(t, TakeSquare, 30), cgt.NewSolver(TakeSquare, cgt.WithMisere()), "normal play, not misère"},
		{searched(t, TakeSquare, 30), cgt.NewSolverFunc(TakeSquare, func(heap int) heapSize { return heapSize(heap) }), "type int, not heapSize"},
		{searched(t, TakeSquare, 30), cgt.NewSolver(cgt.SubtractSquare{}), "another game"},
		{searched(t, TakeSquare, 30), cgt.NewSolver(cgt.Rules(func(int) []int { panic("no such heap") })), "other rules"},
		{searched(t, TakeSquare, 30), cgt.NewSolver(ListedHeap{Heaps: 40, Step: -1}), "other rules"},
		{searched[int](t, cgt.Subtraction{1, 2}, 30), cgt.NewSolver(cgt.Subtraction{1, 3}), "Subtraction[1 2], not Subtraction[1 3]"},
		{searched[int](t, cgt.SubtractionSeq(Primes), 30), cgt.NewSolver(cgt.SubtractionSeq(Cubes)), "the terms"},
		{searched[int](t, cgt.Bounded{Max: 2}, 30), cgt.NewSolver(cgt.Bounded{Max: 3}), "Bounded(2)"},
		{octal("0.77"), octal("0.07"), "Octal(0.77), not Octal(0.07)"},
		{searched(t, cgt.Heaps(TakeSquare), pile), cgt.NewSolver(cgt.Heaps(ListedHeap{Heaps: 40, Step: -1})), "other rules"},
		{searched(t, cgt.SplitHeaps(Kayles), pile), cgt.NewSolver(cgt.SplitHeaps(func(heap int) [][]int { return Kayles(heap)[:heap] })), "other rules"},
		{SolvedWhole[int](t, original), cgt.NewSolver[int](changed), "other rules"},
		{SolvedWhole[int](t, original), cgt.NewSolver[int](spaced), "other rules"},
		{gaining(1), gaining(2), "other rules"},
		{gaining(1), cgt.NewSolver(ListedHeap{Heaps: 2, Step: -1}), "scores of the type int64"},
		{cgt.NewScoringSolver(cgt.CoinRow[int]{1, 2}), cgt.NewScoringSolver(cgt.CoinRow[int]{2, 1}), "another game"},
		{cgt.NewScoringSolver(cgt.CoinRow[float32]{1, 2}), floats, "float32"},
	} {
		refuses(t, c.word, c.loader, Saved(t, c.saver), c.word)
	}
	Loaded(t, octal(" .770"), Saved(t, octal("0.77")))
}

func TestLoadKeepsToTheLimit(t *testing.T) {
	g := ListedHeap{Heaps: 200_000, Step: -1}
	file := Saved(t, SolvedWhole(t, g))
	small := cgt.NewSolver(g, cgt.WithMemoryLimit(500_000))
	Fails(t, "a large file", small.Load(Ctx, bytes.NewReader(file)), cgt.ErrMemory)
	Equal(t, "the stats", small.Stats(), cgt.Stats{})

	// A query that fails for lack of memory drops all but what was loaded.
	calls := 0
	counted := SeqOf[int](func(heap int, yield func(int) bool) { calls++; TakeSquare.Moves(heap)(yield) })
	first := cgt.NewSolver(counted)
	want := Must(first.Grundy(Ctx, 500))(t)
	solver := Loaded(t, cgt.NewSolver(counted, cgt.WithMemoryLimit(100_000)), Saved(t, first))
	for range 2 {
		Fails(t, "a large heap", ErrorOf(solver.Grundy(Ctx, 1_000_000)), cgt.ErrLimit)
		calls = 0
		Equal(t, "a loaded value", Must(solver.Grundy(Ctx, 500))(t), want)
		Equal(t, "the calls of Moves", calls, 0)
		Must(solver.Grundy(Ctx, 501))(t)
		Equal(t, "the calls for one more heap", calls < 30, true)
	}
}

// A search that prunes is saved with its bounds, which answer the same queries again.
func TestSavedProofs(t *testing.T) {
	calls := 0
	board := NewQuixo(3) // played only with blank cubes, so that it ends
	g := refereedSeq[Marks]{func(p Marks, yield func(Marks) bool) {
		calls++
		for move := range board.Moves(p) {
			if move.Count() > p.Count() && !yield(move) {
				return
			}
		}
	}, board.Result}
	first := cgt.NewSolver(g)
	good, best := Must(first.GoodMove(Ctx, Marks{}))(t), Must(first.BestMove(Ctx, Marks{}))(t)
	solver := Loaded(t, cgt.NewSolver(g), Saved(t, first))
	calls = 0
	Equal(t, "whether the moves are as good", Must(solver.Remoteness(Ctx, Must(solver.BestMove(Ctx, Marks{}))(t)))(t), Must(first.Remoteness(Ctx, best))(t))
	Equal(t, "the outcome of a good move", Must(solver.Outcome(Ctx, Must(solver.GoodMove(Ctx, Marks{}))(t)))(t), Must(first.Outcome(Ctx, good))(t))
	Equal(t, "the calls of Moves", calls, 2)
}

type refereedSeq[S any] struct {
	moves  SeqOf[S]
	result func(S) cgt.Outcome
}

func (g refereedSeq[S]) Moves(s S) iter.Seq[S]  { return g.moves.Moves(s) }
func (g refereedSeq[S]) Result(s S) cgt.Outcome { return g.result(s) }
