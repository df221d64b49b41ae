// Package loopy values the positions of games whose play can repeat: by Smith's values, which add, or by their totals.
//
// Both list all that can follow a position, and take that graph apart into strongly connected components. Play can
// go round within a component, but never comes back to one that it has left. So each is solved after all that its moves lead to.
package loopy

import (
	"cmp"
	"math"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// A graph numbers the stand-ins that it meets, and holds the moves of those that are not solved yet. Those are the last, and are
// called nodes: node n has the number solved+n.
type graph struct {
	job   *job.Job
	meter *job.Meter // holds all its memory
	rules *game.Rules
	memo  *table.Memo

	solved    int
	positions table.List // of the nodes
	held      *job.Meter // what those refer to
	// The moves of node n are targets[first[n]:first[n+1]], by number.
	first, targets []uint32
	// components has that of each number. They count from 1.
	components []uint32
	last       uint32

	listMoves func(game.Position)
	from      game.Position
	err       error
}

func newGraph(j *job.Job, rules *game.Rules) graph {
	m := j.Scratch()
	return graph{
		job: j, meter: m, held: j.Scratch(), rules: rules,
		memo: table.NewMemo(m, rules.Stored().WithSteadyKeys().ByKeys()), positions: table.NewList(m, rules.Positions),
	}
}

// Close releases all the memory. Nothing may be asked afterwards.
func (g *graph) Close() {
	g.job.Solved -= g.solved
	g.meter.Close()
	g.held.Close()
}

// IsFinished reports whether all that it has met is solved. If not, only the question that was cut short may be asked again.
func (g *graph) IsFinished() bool { return g.memo.Len() == g.solved }

func (g *graph) nodes() int { return g.memo.Len() - g.solved }

// find returns the number of a position that is solved, or -1.
func (g *graph) find(s game.Position) int {
	if _, number, _ := g.memo.Locate(s, false); number < g.solved { // a walk meets any error
		return number
	}
	return -1
}

// meet returns the number of a position, which may be lent.
func (g *graph) meet(s game.Position) uint32 {
	met := g.memo.Len()
	standIn, number, err := g.memo.Locate(s, true)
	if number == met && err == nil {
		err = cmp.Or(g.positions.Set(number-g.solved, standIn), g.held.Reserve(float64(g.rules.Positions.Contents(standIn, g.from))))
	}
	g.fail(err)
	return uint32(max(number, 0))
}

func (g *graph) fail(err error) bool {
	if g.err == nil {
		g.err = err
	}
	return g.err != nil
}

// addTarget reports whether there has been no error.
func (g *graph) addTarget(target uint32) bool {
	if len(g.targets) == math.MaxInt32 {
		g.fail(job.TooLarge())
	}
	return !g.fail(cmp.Or(job.Append(g.meter, &g.targets, target), g.job.Tick()))
}

// walk lists the moves of all the nodes. After a pause it goes on where it was.
func (g *graph) walk(list func(node int, s game.Position)) error {
	if len(g.first) == 0 && g.fail(job.Append(g.meter, &g.first, 0)) {
		return g.err
	}
	for node := len(g.first) - 1; node < g.nodes() && g.err == nil; node++ {
		g.targets, g.from = g.targets[:g.first[node]], g.positions.At(node)
		list(node, g.from)
		if !g.fail(g.job.Tick()) {
			g.fail(job.Append(g.meter, &g.first, uint32(len(g.targets))))
		}
	}
	return g.memo.Diagnose(g.err)
}

// finish takes the nodes for solved.
func (g *graph) finish() {
	g.job.Solved += g.nodes()
	g.solved, g.from = g.memo.Len(), game.Position{}
	g.positions.Free()
	g.held.Close()
	job.Free(g.meter, &g.first)
	job.Free(g.meter, &g.targets)
}

// extend adds a zero entry for each node to a slice by number.
func extend[T any](g *graph, entries *[]T) error {
	err := job.Grow(g.meter, entries, g.memo.Len())
	if err == nil {
		*entries = (*entries)[:g.memo.Len()]
	}
	return err
}
