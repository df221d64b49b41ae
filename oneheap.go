package cgt

import (
	"cmp"
	"context"

	budget "github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/nimbers"
	"github.com/cgt/cgt/internal/sieve"
)

// oneHeap is a game on ints or on Piles, seen as a game on the heaps 0 to last.
type oneHeap struct {
	*job
	last     int
	shortcut any // the method, or the rule of a heapSum
	noGrundy error
	outcome  func(heap int) (Outcome, error)
	grundy   func(heap int) (Nimber, error)
	// direct is a searched game on ints. Its moves are looked up in the table itself
	// while they only lower the heap.
	direct *engine[int]
}

// withHeaps checks a game and a last heap, and runs a job on them.
func withHeaps[S int | Piles, T any](ctx context.Context, g Game[S], last int, opts []Option, run func(*oneHeap) (T, error)) (none T, err error) {
	if h, ok := any(g).(heaps); ok {
		if _, refereed := h.rule.(Referee[int]); !refereed {
			return withHeaps(ctx, h.rule, last, opts, run)
		}
	}
	c := newConfig(opts)
	if err := cmp.Or(ctx.Err(), c.check(), checkHeap(last)); err != nil {
		return none, err
	}
	j := c.newJob()
	j.Watch(ctx)
	solver := &Solver[S]{engine: newEngine(j, frozen(g), ownKeys[S])}
	solver.method = solver.engine.chooseMethod()
	position, ok := any(func(heap int) int { return heap }).(func(int) S)
	if !ok {
		position = any(func(heap int) Piles { return PilesOf(heap) }).(func(int) S)
	}
	if err := solver.method.check(position(0)); err != nil {
		return none, err
	}
	h := &oneHeap{
		job: j, last: last, shortcut: solver.method, noGrundy: solver.engine.checkGrundy(),
		outcome: func(heap int) (Outcome, error) { return solver.outcome(position(heap)) },
		grundy:  func(heap int) (Nimber, error) { return solver.method.grundy(position(heap)) },
	}
	var rule heapRule
	switch m := h.shortcut.(type) {
	case *engine[int]:
		h.direct = m
	case nimMethod:
		rule = m.rule
	case *heapSum:
		rule = m.rule
	}
	if rule != nil {
		h.shortcut, h.grundy = rule, rule.value
	}
	return run(h)
}

// each visits the heaps in order, and reports them as the job's progress.
func (h *oneHeap) each(visit func(heap int) error) error {
	switch h.shortcut.(type) {
	case *periodic, *octalRule:
		// A sequence reports its own progress, and sizes its memory, best in one go.
		if !h.misere {
			if _, err := h.grundy(h.last); err != nil {
				return err
			}
		}
	}
	for h.total = h.last + 1; h.done < h.total; h.done++ {
		if err := cmp.Or(visit(h.done), h.poll()); err != nil {
			return err
		}
	}
	return nil
}

func (h *oneHeap) outcomeTable() (t *OutcomeTable, err error) {
	if err := fitsTable(h.job, h.last, losingBytes(1)); err != nil {
		return nil, err
	}
	t = new(OutcomeTable)
	if s, ok := h.shortcut.(interface {
		losingHeaps(n int) (*sieve.Set, error)
	}); ok {
		t.losing, err = s.losingHeaps(h.last)
		return t, err
	}
	if t.losing, err = sieve.NewSet(h.Meter, h.last); err != nil {
		return nil, err
	}
	outcome := h.outcome
	if h.direct != nil {
		outcome = h.directOutcomes(t)
	}
	return t, h.each(func(heap int) error {
		o, err := outcome(heap)
		if o == Draw && t.drawn == nil && err == nil {
			t.drawn, err = sieve.NewSet(h.Meter, h.last)
		}
		switch {
		case err != nil:
		case o == Loss:
			t.losing.Add(heap)
		case o == Draw:
			t.drawn.Add(heap)
		}
		return err
	})
}

func (h *oneHeap) directOutcomes(t *OutcomeTable) func(heap int) (Outcome, error) {
	var children uint8
	yield := func(to int) bool {
		o := undecided
		if uint(to) < uint(h.done) {
			o = t.At(to)
		}
		children |= 1 << o
		return o == Win || o == Draw
	}
	return func(heap int) (Outcome, error) {
		if o, err := h.direct.result(heap); o != Unknown || err != nil {
			return o, err
		}
		children = 0
		h.direct.game.Moves(heap)(yield)
		if o := outcomeAfter(children, h.misere); o != undecided {
			return o, nil
		}
		return h.outcome(heap)
	}
}

func (h *oneHeap) grundyTable() (t *GrundyTable, err error) {
	if err := cmp.Or(h.noGrundy, fitsTable(h.job, h.last, 1)); err != nil {
		return nil, err
	}
	t = new(GrundyTable)
	if s, ok := h.shortcut.(*sieved); ok {
		t.values, err = s.grundyValues(h.last)
		return t, err
	}
	if t.values, err = nimbers.New(h.Meter, h.last+1); err != nil {
		return nil, err
	}
	grundy := h.grundy
	if h.direct != nil {
		grundy = h.directValues(t.values)
	}
	return t, h.each(func(heap int) error {
		v, err := grundy(heap)
		if err != nil {
			return err
		}
		return t.values.Set(h.Meter, heap, uint64(v))
	})
}

func (h *oneHeap) directValues(values *nimbers.Array) func(heap int) (Nimber, error) {
	var seen []uint64 // as long as the largest value needs
	var lowers bool
	yield := func(to int) bool {
		if uint(to) >= uint(h.done) {
			lowers = false
			return false
		}
		v := values.At(to)
		seen[v/64] |= 1 << (v % 64)
		return true
	}
	return func(heap int) (v Nimber, err error) {
		clear(seen)
		lowers = true
		if h.direct.game.Moves(heap)(yield); lowers {
			v = mexOf(seen)
		} else {
			v, err = h.grundy(heap)
		}
		for err == nil && int(v/64) >= len(seen) {
			err = budget.Append(h.Meter, &seen, 0)
		}
		return v, err
	}
}
