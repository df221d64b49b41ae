package search

import (
	"errors"
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// BestMove must reach the end from a win, though pruning may have hidden a cycle. One
// solver does so by following its own proof. New solvers could each find another proof
// and go round for ever, so where a cycle is near they all go by remoteness instead.
func (p *partSearch[S]) BestMove(s S) (best S, err error) {
	o, err := p.Outcome(s)
	if err != nil {
		return best, err
	}
	if o == job.Loss {
		return AnyGoodMove(p.engine.job, &p.engine.Rules, p, s)
	}
	if err := surveyCycles(&p.survey, p.engine, s); err != nil {
		return best, err
	}
	if p.survey.found {
		return best, ErrNoShortcut
	}
	best, found, err := p.earliestWin(s)
	if found || err != nil {
		return best, err
	}
	return AnyGoodMove(p.engine.job, &p.engine.Rules, p, s)
}

// earliestWin returns the win that was proved first. A proof of a loss answers each move
// with a loss that was proved earlier.
func (p *partSearch[S]) earliestWin(s S) (best S, found bool, err error) {
	var earliest []uint32
	err = p.engine.eachMove(s, func(move S) (bool, error) {
		stamps, err := p.proofOfLoss(move)
		if stamps != nil && (!found || slices.Compare(stamps, earliest) < 0) {
			best, earliest, found = move, stamps, true
		}
		if err != nil {
			return false, err
		}
		return true, p.engine.job.Step()
	})
	return best, found, err
}

// proofOfLoss returns the stamps of the parts of s, latest first, if it is known to lose.
func (p *partSearch[S]) proofOfLoss(s S) (stamps []uint32, err error) {
	stamps, sum, exact := []uint32{}, uint32(0), true
	p.engine.Split(s)(func(part S) bool {
		if !exact {
			return false
		}
		var id int
		_, id, err = p.engine.known.Locate(part, false)
		r := p.ranges.At(id)
		stamps, sum, exact = append(stamps, r.Stamp), sum^r.Least, r.Exact()
		return exact
	})
	if !exact || sum != 0 {
		return nil, err
	}
	slices.Sort(stamps)
	slices.Reverse(stamps)
	return stamps, nil
}

// surveyedMoves is how many moves a solver spends in all on looking for cycles. Ruling
// them out would take the whole game, which pruning is there to avoid; this takes some
// tens of milliseconds.
const surveyedMoves = 1 << 18

// A cycleSurvey is what a solver has learnt of the cycles near the positions it has played.
type cycleSurvey struct {
	moves int
	found bool
}

// surveyCycles looks for a cycle among the parts that can follow s, the nearest first.
func surveyCycles[S any](survey *cycleSurvey, e *Engine[S], s S) error {
	if survey.found || survey.moves >= surveyedMoves {
		return nil
	}
	scratch := e.job.Scratch()
	defer scratch.Close()
	graph := partGraph[S]{walk: newWalk(&job.Job{Meter: scratch}, &e.Rules)}
	err := graph.explore(s, surveyedMoves-survey.moves)
	survey.moves += graph.moves
	if errors.Is(err, job.ErrLimit) {
		survey.moves, err = surveyedMoves, nil
	}
	survey.found = graph.hasCycle()
	return err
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
		w.rules.Split(whole)(func(part S) bool {
			var id int
			if err != nil {
				return false
			}
			if id, err = w.meet(part, from); err == nil {
				err = met(id)
			}
			return err == nil
		})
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
