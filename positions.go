package cgt

import (
	"cmp"
	"context"
	"iter"

	budget "github.com/cgt/cgt/internal/job"
)

// A walk visits the positions that can follow a start, breadth first. It numbers
// them itself, so it neither needs nor disturbs a solver's results.
type walk[S any] struct {
	*engine[S]
	queue []node[S]
	head  int // the next position of the queue to leave
	count int // positions met
}

// newWalk gives the walk a limit of its own, since it outlives the query.
func newWalk[S any](solver *engine[S], start S) (*walk[S], error) {
	j := &job{Meter: solver.Fork(), misere: solver.misere}
	j.Restore(0)
	w := &walk[S]{engine: newEngine(j, solver.game, solver.newKeys)}
	w.keys = nil // an index may be far larger than the walk, and gives no order
	_, err := w.meet(start, &start)
	return w, err
}

// meet returns the number of a position, and queues it if it is new.
func (w *walk[S]) meet(s S, parent *S) (int, error) {
	_, id, err := w.locate(s, true)
	if err != nil || id < w.count {
		return id, cmp.Or(err, w.poll())
	}
	if w.head > len(w.queue)/2 {
		kept := copy(w.queue, w.queue[w.head:])
		clear(w.queue[kept:])
		w.queue, w.head = w.queue[:kept], 0
	}
	if err := budget.Append(w.Meter, &w.queue, node[S]{s: s, id: id}); err != nil {
		return id, err
	}
	w.count++
	w.solved++
	if n := &w.queue[len(w.queue)-1]; w.footprint != nil {
		n.bytes = uint32(min(w.footprint(&n.s, parent), 1<<30))
		err = w.Reserve(float64(n.bytes))
	}
	return id, cmp.Or(err, w.poll())
}

// next takes the next position off the queue, if there is one.
func (w *walk[S]) next() (n node[S], ok bool) {
	if w.head == len(w.queue) {
		return n, false
	}
	w.head++
	w.Release(int64(w.queue[w.head-1].bytes))
	return w.queue[w.head-1], true
}

// follow meets the moves from a position, and shows visit the number of each.
func (w *walk[S]) follow(s S, visit func(id int) error) error {
	o, err := w.result(s)
	if o != Unknown || err != nil {
		return err
	}
	for move := range w.game.Moves(s) {
		id, err := w.meet(move, &s)
		if err == nil && visit != nil {
			err = visit(id)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Positions yields start and every position that can follow it, each once and the
// nearest first. With a [Canonicalizer] it yields one of each symmetric family. The
// walk keeps a key for each position, within a memory limit as large as the solver's.
// An error ends it.
//
// The body of the loop may query the solver.
func (solver *Solver[S]) Positions(ctx context.Context, start S) iter.Seq2[S, error] {
	return func(yield func(S, error) bool) {
		var none S
		w, err := query(ctx, solver, start, func() (*walk[S], error) { return newWalk(solver.engine, start) })
		for err == nil {
			n, ok := w.next()
			if !ok || !yield(n.s, nil) {
				return
			}
			if err = solver.runner.enter(ctx); err == nil {
				func() {
					defer solver.runner.leave()
					err = w.follow(n.s, nil)
				}()
			}
		}
		yield(none, err)
	}
}

// LosingPositions yields those of [Solver.Positions] that the player to move
// loses, at the cost of an outcome for each. For [Chomp] it reads them from one
// table instead, in an order of its own, also where formulas answer other queries.
// An error ends it.
//
// The body of the loop may query the solver.
func (solver *Solver[S]) LosingPositions(ctx context.Context, start S) iter.Seq2[S, error] {
	return func(yield func(S, error) bool) {
		var none S
		listed, err := query(ctx, solver, start, func() (iter.Seq[S], error) {
			if l, ok := solver.method.(interface{ losing(S) (iter.Seq[S], error) }); ok {
				return l.losing(start)
			}
			return nil, nil
		})
		switch {
		case err != nil:
			yield(none, err)
		case listed != nil:
			for s := range listed {
				if err := ctx.Err(); err != nil {
					yield(none, err)
					return
				}
				if !yield(s, nil) {
					return
				}
			}
		default:
			solver.filterLosing(ctx, start, yield)
		}
	}
}

func (solver *Solver[S]) filterLosing(ctx context.Context, start S, yield func(S, error) bool) {
	for s, err := range solver.Positions(ctx, start) {
		o := Unknown
		if err == nil {
			o, err = solver.Outcome(ctx, s)
		}
		if err != nil {
			var none S
			yield(none, err)
			return
		}
		if o == Loss && !yield(s, nil) {
			return
		}
	}
}
