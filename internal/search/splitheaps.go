package search

import (
	"fmt"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/store"
)

// A splitRule searches the sizes of a heap whose moves are lists of parts.
type splitRule struct {
	engine    *Engine[int]
	moves     func(heap int) [][]int
	checkPart func(int) error
}

var _ Valuer[int, []int] = (*splitRule)(nil)

// NewSplitRule returns the method for one heap of a game in normal play, given the heaps
// that each move leaves.
func NewSplitRule(j *job.Job, moves func(heap int) [][]int, checkPart func(int) error) Valuer[int, []int] {
	rules := Rules[int]{Identity: store.Identity[int]{NewKeys: store.OwnKeys[int]()}, Stuck: job.Loss}
	return &splitRule{NewEngine(j, rules), moves, checkPart}
}

func (r *splitRule) Grundy(heap int) (job.Nimber, error) {
	if e := r.engine; e.values == nil {
		e.results()
		e.values = newGrundySearch(e)
		e.values.splits, e.values.moves = true, r.look
	}
	return r.engine.Grundy(heap)
}

func (r *splitRule) look(heap int) {
	g := r.engine.values
	for _, parts := range r.moves(heap) {
		first := g.startMove()
		for _, part := range parts {
			if g.Fail(r.checkPart(part)) || !g.addPart(part) {
				break
			}
		}
		if !g.endMove(first) {
			return
		}
	}
}

func (r *splitRule) MovesTo(heap int, value job.Nimber, sink job.Sink[[]int]) error {
	listed := store.NewDistinct(r.engine.job.Meter, store.OwnKeys[string]())
	defer listed.Close()
	for _, parts := range r.moves(heap) {
		var sum job.Nimber
		for _, part := range parts {
			v, err := r.Grundy(part)
			if err != nil {
				return err
			}
			sum ^= v
		}
		if sum != value {
			continue
		}
		if isNew, err := listed.Add(fmt.Sprint(parts)); err != nil || isNew && !sink.Add(parts) {
			return err
		}
	}
	return nil
}
