package search

import (
	"errors"

	"github.com/cgt/cgt/internal/job"
)

// surveyedMoves is how many moves a solver spends in all on looking for cycles. Ruling
// them out would take the whole game, which pruning is there to avoid; this takes some
// tens of milliseconds.
const surveyedMoves = 1 << 18

// A cycleSurvey is the moves that a solver has spent on looking for cycles in vain. Once they are
// used up it goes by its own proofs for good, and those are sure to end the game.
type cycleSurvey struct{ moves int }

// seesCycle looks for a cycle among the parts that can follow s, the nearest first, until the
// survey has had its allowance of moves. A position that does not split is one part.
func seesCycle[S any](survey *cycleSurvey, e *Engine[S], s S, allowance int) (bool, error) {
	if survey.moves >= allowance {
		return false, nil
	}
	scratch := e.job.Scratch()
	defer scratch.Close()
	graph := partGraph[S]{walk: newWalk(&job.Job{Meter: scratch}, &e.Rules)}
	err := graph.explore(s, allowance-survey.moves)
	if errors.Is(err, job.ErrLimit) {
		graph.moves, err = allowance, nil
	}
	found := graph.hasCycle()
	if !found {
		survey.moves += graph.moves
	}
	return found, err
}

// A partGraph has an edge from each part to the parts of its moves.
type partGraph[S any] struct {
	walk    *Walk[S]
	targets []int32 // of the edges, in order of their sources
	ends    []int32 // by source, in targets
	moves   int
}

func (g *partGraph[S]) explore(s S, mostMoves int) error {
	w := g.walk
	meetParts := func(whole S, from *S, met func(id int) error) (err error) {
		meet := func(part S) bool {
			var id int
			if err != nil {
				return false
			}
			if id, err = w.meet(part, from); err == nil {
				err = met(id)
			}
			return err == nil
		}
		if w.rules.Split == nil {
			meet(whole)
		} else {
			w.rules.Split(whole)(meet)
		}
		return err
	}
	addEdge := func(id int) error { return job.Append(w.job.Meter, &g.targets, int32(id)) }
	err := meetParts(s, &s, func(int) error { return nil })
	for err == nil && g.moves < mostMoves {
		part, _, ok := w.Next()
		if !ok {
			break
		}
		err = w.rules.eachMove(part, func(move S) (bool, error) {
			g.moves++
			return g.moves < mostMoves, meetParts(move, &part, addEdge)
		})
		if err == nil {
			err = job.Append(w.job.Meter, &g.ends, int32(len(g.targets)))
		}
	}
	return err
}

func (g *partGraph[S]) edgesFrom(source int32) []int32 {
	switch {
	case int(source) >= len(g.ends):
		return nil
	case source == 0:
		return g.targets[:g.ends[0]]
	}
	return g.targets[g.ends[source-1]:g.ends[source]]
}

// hasCycle removes parts that no edge leads to, until none is left or each has one.
func (g *partGraph[S]) hasCycle() bool {
	incoming := make([]int32, g.walk.Met())
	for source := range int32(len(g.ends)) {
		for _, target := range g.edgesFrom(source) {
			incoming[target]++
		}
	}
	var free []int32
	for part, count := range incoming {
		if count == 0 {
			free = append(free, int32(part))
		}
	}
	for i := 0; i < len(free); i++ {
		for _, target := range g.edgesFrom(free[i]) {
			if incoming[target]--; incoming[target] == 0 {
				free = append(free, target)
			}
		}
	}
	return len(free) < len(incoming)
}
