package rulecheck

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/search"
	"github.com/cgt/cgt/internal/store"
)

// splitMemory bounds the plain search that a Split is compared with.
const splitMemory = 4 << 20

// checkSplits values wholes and parts with Moves alone, the smallest first, until that
// outgrows its memory.
func (c *checker[S]) checkSplits() error {
	if c.Split == nil {
		return nil
	}
	plain := search.NewEngine(&job.Job{Meter: c.job.Within(splitMemory)},
		search.Rules[S]{Identity: store.Identity[S]{NewKeys: c.NewKeys}, Moves: c.Moves, Stuck: job.Loss})
	slices.SortStableFunc(c.order, func(p, q *probe[S]) int { return cmp.Compare(len(p.moves), len(q.moves)) })
	c.stops = 0
	split := func(s S, yield func(S) bool) { c.Split(s)(yield) }
	for _, p := range c.order {
		whole := capture(p.s)
		parts, err := c.collect("Split", whole, split)
		if err != nil || parts.cut {
			return err
		}
		if err := c.checkStops("Split", whole, split, len(parts.positions)); err != nil {
			return err
		}
		switch err := addsUp(plain, p.s, parts.positions); {
		case errors.Is(err, job.ErrLimit):
			return nil
		case err != nil && !errors.Is(err, job.ErrCycle):
			return err
		}
	}
	return nil
}

func addsUp[S any](plain *search.Engine[S], whole S, parts []S) error {
	want, err := plain.Grundy(whole)
	var sum job.Nimber
	for i := 0; i < len(parts) && err == nil; i++ {
		var v job.Nimber
		v, err = plain.Grundy(parts[i])
		sum ^= v
	}
	if err == nil && sum != want {
		return job.Invalid("Split of %s, whose value is %d, yields %s, whose values add up to %d; a move must change just one part",
			job.Brief(whole), want, job.Brief(parts), sum)
	}
	return err
}
