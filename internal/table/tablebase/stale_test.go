package tablebase_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

// valued returns a maker of solvers that have found a value, or else are new.
func valued[S any](newSolver func(Barred, ...cgt.Option) *cgt.Solver[S], s S) func(*testing.T, Barred, bool, ...cgt.Option) Keeper {
	return func(t *testing.T, g Barred, solves bool, opts ...cgt.Option) Keeper {
		solver := newSolver(g, opts...)
		if solves {
			Must(solver.Grundy(Ctx, s))(t)
		}
		return solver
	}
}

func onInts(dress func(Barred) cgt.Game[int]) func(Barred, ...cgt.Option) *cgt.Solver[int] {
	return func(g Barred, opts ...cgt.Option) *cgt.Solver[int] { return cgt.NewSolver(dress(g), opts...) }
}

func onPiles(dress func(Barred) cgt.Game[cgt.Piles]) func(Barred, ...cgt.Option) *cgt.Solver[cgt.Piles] {
	return func(g Barred, opts ...cgt.Option) *cgt.Solver[cgt.Piles] { return cgt.NewSolver(dress(g), opts...) }
}

func TestEveryStoredPositionIsCompared(t *testing.T) {
	for name, solver := range map[string]func(*testing.T, Barred, bool, ...cgt.Option) Keeper{
		"keys":  valued(onInts(func(g Barred) cgt.Game[int] { return g }), StaleHeaps),
		"index": valued(onInts(func(g Barred) cgt.Game[int] { return IndexedBarred{Barred: g} }), StaleHeaps),
		"list":  valued(onInts(func(g Barred) cgt.Game[int] { return ListedBarred{IndexedBarred: IndexedBarred{Barred: g}} }), StaleHeaps),
		"key function": valued(func(g Barred, opts ...cgt.Option) *cgt.Solver[int] {
			return cgt.NewSolverFunc(g, func(heap int) heapSize { return heapSize(-heap) }, opts...)
		}, StaleHeaps),
		"heaps":  valued(onPiles(func(g Barred) cgt.Game[cgt.Piles] { return cgt.Heaps(g) }), cgt.PilesOf(StaleHeaps)),
		"splits": valued(onPiles(func(g Barred) cgt.Game[cgt.Piles] { return cgt.SplitHeaps(g.Splits) }), cgt.PilesOf(StaleHeaps)),
		"parts":  valued(onPiles(func(g Barred) cgt.Game[cgt.Piles] { return Tokens{Game: cgt.Heaps(g)} }), cgt.PilesOf(StaleHeaps)),
	} {
		t.Run(name, func(t *testing.T) {
			file := Saved(t, solver(t, Barred{Heap: -1}, true))
			for _, workers := range []cgt.Option{nil, cgt.WithWorkers(3)} {
				Loaded(t, solver(t, Barred{Heap: -1}, false, workers), file)
				for heap := 2100; heap < Sized(2103, 2107); heap++ {
					refuses(t, fmt.Sprint("no move to ", heap), solver(t, Barred{Heap: heap}, false, workers), file, "other rules")
				}
			}
			Loaded(t, solver(t, Barred{Heap: 2100}, false, cgt.WithTrustedFiles()), file)
		})
	}
}

func TestEveryHeapOfACheckpointIsCompared(t *testing.T) {
	for name, job := range map[string]func(Barred) TableJob{
		"values":   func(g Barred) TableJob { return ValuesOf[int](g) },
		"outcomes": func(g Barred) TableJob { return OutcomesOf[int](g) },
		"splits":   func(g Barred) TableJob { return ValuesOf(cgt.SplitHeaps(g.Splits)) },
		"piles":    func(g Barred) TableJob { return OutcomesOf[cgt.Piles](Tokens{Game: cgt.Heaps(g)}) },
		"whole": func(g Barred) TableJob {
			return func(c context.Context, _ int, opts ...cgt.Option) ([]byte, error) {
				return nil, cgt.NewSolver[int](ListedBarred{IndexedBarred: IndexedBarred{Barred: g}}, opts...).SolveAll(c)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			checkpoint := cgt.WithCheckpoint(filepath.Join(t.TempDir(), "state"))
			want := Must(job(Barred{Heap: -1})(Ctx, StaleHeaps, checkpoint))(t)
			for _, heap := range []int{2100, 2101, 2105, StaleHeaps - 1} {
				Fails(t, fmt.Sprint("no move to ", heap), ErrorOf(job(Barred{Heap: heap})(Ctx, StaleHeaps, checkpoint)), cgt.ErrInvalid, "other rules")
			}
			SameBytes(t, "the table", Must(job(Barred{Heap: -1})(Ctx, StaleHeaps, checkpoint))(t), want)
		})
	}
}

// The files in testdata/v1/stale are from Barred{-1} on 20,000 heaps. Their samples miss the heaps that are barred here.
func TestOldFilesAreJudgedByTheirResults(t *testing.T) {
	read := func(name string) []byte {
		return Must(os.ReadFile(filepath.Join("..", "..", "..", "testdata", "v1", "stale", name+".cgt")))(t)
	}
	resume := func(name string, job TableJob) error {
		path := filepath.Join(t.TempDir(), "state")
		Succeeds(t, os.WriteFile(path, read(name), 0o600))
		_, err := job(Ctx, StaleHeaps, cgt.WithCheckpoint(path))
		SameBytes(t, "the file", Must(os.ReadFile(path))(t), read(name))
		return err
	}
	for name, open := range map[string]func(g Barred) error{
		"keys": func(g Barred) error { return cgt.NewSolver[int](g).Load(Ctx, bytes.NewReader(read("keys"))) },
		"index": func(g Barred) error {
			return cgt.NewSolver[int](IndexedBarred{Barred: g}).Load(Ctx, bytes.NewReader(read("index")))
		},
		"splits": func(g Barred) error {
			return cgt.NewSolver(cgt.SplitHeaps(g.Splits)).Load(Ctx, bytes.NewReader(read("splits")))
		},
		"heaps": func(g Barred) error { return resume("heaps", ValuesOf[int](g)) },
		"whole": func(g Barred) error {
			return resume("whole", func(c context.Context, _ int, opts ...cgt.Option) ([]byte, error) {
				return nil, cgt.NewSolver[int](ListedBarred{IndexedBarred: IndexedBarred{Barred: g}}, opts...).SolveAll(c)
			})
		},
	} {
		Succeeds(t, open(Barred{Heap: -1}))
		for heap := 2100; heap < Sized(2130, 2400); heap += 7 { // the losing ones, without which all later results change
			Fails(t, fmt.Sprint(name, " with no move to ", heap), open(Barred{Heap: heap}), cgt.ErrInvalid, "other rules")
		}
	}
}

func TestPositionsThatCannotBeFoundAgain(t *testing.T) {
	g := cgt.Rules(func(s fmt.Stringer) (moves []fmt.Stringer) {
		for to := range (Barred{Heap: -1}).Moves(int(s.(time.Duration))) {
			moves = append(moves, time.Duration(to))
		}
		return moves
	})
	newSolver := func(opts ...cgt.Option) *cgt.Solver[fmt.Stringer] {
		return cgt.NewSolverFunc(g, fmt.Stringer.String, opts...)
	}
	first := newSolver()
	Must(first.Grundy(Ctx, time.Duration(12)))(t)
	refuses(t, "positions in an interface", newSolver(), Saved(t, first), "interface", "WithTrustedFiles")
	Equal(t, "the positions", Loaded(t, newSolver(cgt.WithTrustedFiles()), Saved(t, first)).Stats().Positions, 13)
}

// A search that is stopped leaves results which no other stored position leads to.
func TestUnfinishedSearchesAreSaved(t *testing.T) {
	g := NewDotsAndBoxes(3, 3)
	for _, opts := range [][]cgt.Option{nil, {cgt.WithWorkers(2)}} {
		solver := cgt.NewScoringSolverFunc(g, func(lines uint32) uint32 { return ^lines }, opts...)
		Fails(t, "the search", ErrorOf(solver.Margin(EndingAfter(int64(Sized(6000, 20_000))), 0)), context.Canceled)
		again := Loaded(t, cgt.NewScoringSolverFunc(g, func(lines uint32) uint32 { return ^lines }), Saved(t, solver))
		Equal(t, fmt.Sprint("whether ", again.Stats(), " is most of ", solver.Stats()), again.Stats().Positions > solver.Stats().Positions/2, true)
		if opts == nil {
			Equal(t, "the positions", again.Stats().Positions, solver.Stats().Positions)
		}
	}
}

// Such a search has set aside the positions that wait for a cycle.
func TestAnUnfinishedSearchOfCyclesIsSaved(t *testing.T) {
	const width, depth = 86, 150
	g := Layers(width, depth)
	for calls := 1000; calls < 20_000; calls += calls / 2 {
		ctx, cancel := context.WithCancel(Ctx)
		left := calls
		solver := cgt.NewSolverFunc(cgt.Rules(func(v int) []int {
			if left--; left == 0 {
				cancel()
			}
			return slices.Collect(g.Moves(v))
		}), func(v int) int { return v })
		_, _ = solver.Outcome(ctx, width*depth/2) // it may finish
		cancel()
		Loaded(t, cgt.NewSolverFunc(g, func(v int) int { return v }), Saved(t, solver))
	}
}

// Its results rest on positions that are gone, so a change to the rules there would go unseen.
func TestASearchThatHasEvictedMustBeTrusted(t *testing.T) {
	g := NewDotsAndBoxes(2, 3)
	solver := cgt.NewScoringSolver(g, cgt.WithEviction(), cgt.WithMemoryLimit(128<<10))
	want := Must(solver.Margin(Ctx, 0))(t)
	refuses(t, "the file", cgt.NewScoringSolver(g), Saved(t, solver), "WithTrustedFiles")
	Equal(t, "the margin", Must(Loaded(t, cgt.NewScoringSolver(g, cgt.WithTrustedFiles()), Saved(t, solver)).Margin(Ctx, 0))(t), want)
}

func TestComparingCostsACallEach(t *testing.T) {
	var calls atomic.Int64
	var panics atomic.Bool
	g := cgt.Rules(func(heap int) []int {
		calls.Add(1)
		if panics.Load() {
			panic("a slip")
		}
		return slices.Collect(Barred{Heap: -1}.Moves(heap))
	})
	solver := cgt.NewSolver(g)
	Must(solver.Grundy(Ctx, 9999))(t)
	file := Saved(t, solver)
	for want, option := range map[int64]cgt.Option{10_000: nil, 0: cgt.WithTrustedFiles()} {
		calls.Store(0)
		Loaded(t, cgt.NewSolver(g, option), file)
		Equal(t, "the calls of Moves", calls.Load(), want)
	}
	panics.Store(true)
	defer func() { Equal(t, "the panic of Save", fmt.Sprint(recover()), "a slip") }()
	_ = solver.Save(Ctx, io.Discard)
}

// A cachingHeap remembers its moves, as the positions of chess packages do.
type cachingHeap struct {
	size   int
	listed bool
	moves  []*cachingHeap
}

func TestCachesAreNotSaved(t *testing.T) {
	newSolver := func(most int) *cgt.Solver[*cachingHeap] {
		return cgt.NewSolverFunc(cgt.Rules(func(h *cachingHeap) []*cachingHeap {
			for take := 1; take <= min(most, h.size) && !h.listed; take++ {
				h.moves = append(h.moves, &cachingHeap{size: h.size - take})
			}
			h.listed = true
			return h.moves
		}), func(h *cachingHeap) int { return h.size })
	}
	for _, size := range []int{3, 10, 40, 30_000} {
		first := newSolver(3)
		Must(first.Grundy(Ctx, &cachingHeap{size: size}))(t)
		file := Saved(t, first)
		refuses(t, "takes of up to 2", newSolver(2), file, "other rules")
		Equal(t, "the positions", Loaded(t, newSolver(3), file).Stats().Positions, int64(size+1))
	}
}
