package depthfirst

import (
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
)

// NoGrundyAdvice is the [Setting.CycleAdvice] of a search for Grundy values.
const NoGrundyAdvice = "such a game has outcomes and Smith values, but no Grundy values"

// IsOpen reports whether a position is on the path or set aside, so that a move to it
// may close a cycle.
func (d *Descent[T, A]) IsOpen(id int) bool { return d.open.Has(id) }

// Require is [Descent.Defer] for a search that needs every move, and so ends at once if
// this one is known to lead to a cycle.
func (d *Descent[T, A]) Require(s game.Position, id int, tag T) bool {
	if d.open.Has(id) || d.cyclic != nil {
		d.checkCycle(&Node{S: s, ID: id})
	}
	return d.Defer(s, id, tag)
}

// checkCycle ends the search if a position that it needs is open, or has led to a cycle before.
func (d *Descent[T, A]) checkCycle(n *Node) {
	switch {
	case d.open.Has(n.ID):
		d.failOnCycle(n, "comes back")
	case d.cyclic != nil:
		if d.cyclic[question{n.ID, n.Goal}] {
			d.failOnCycle(n, "can lead to one that comes back")
		}
	}
}

// failOnCycle remembers the whole path, so that no later query goes down it again.
func (d *Descent[T, A]) failOnCycle(n *Node, fault string) {
	d.Fail(job.New(job.ErrCycle, ": position "+d.t.Name(n.S)+" "+fault, d.advice))
	if d.cyclic == nil {
		d.cyclic = map[question]bool{}
	}
	const entryBytes = 48
	for depth := range d.path.Len {
		above := d.path.steps.At(depth)
		if d.meter.Reserve(entryBytes) != nil {
			return // forgetting costs only time
		}
		d.cyclic[question{above.id, above.goal}] = true
	}
}

// SetAside takes over the position in hand from Finish. It stays open, with its memory
// reserved, until [Descent.CloseAside].
func (d *Descent[T, A]) SetAside() {
	aside := &d.Aside
	if d.Fail(aside.prepare(d.node.S)) {
		return
	}
	if d.node == &d.fresh && d.Fail(d.openFresh()) {
		return
	}
	aside.add(d.node)
	d.node.ID, d.node.bytes = -1, 0
}

// mostAsideNoted keeps them from using up the room for roots.
const mostAsideNoted = 1 << 15

// CloseAside releases the positions that were set aside. If they got no result, only they lead to those below them that have one.
func (d *Descent[T, A]) CloseAside(areSolved bool) {
	aside := &d.Aside
	for i := max(aside.Len-mostAsideNoted, 0); i < aside.Len && !areSolved; i++ {
		d.roots.Hold(aside.At(i).S)
		d.roots.Flush()
	}
	for ; aside.Len > 0; aside.Len-- {
		s := aside.steps.At(aside.Len - 1)
		d.release(&Node{ID: s.id, bytes: s.bytes})
	}
	aside.steps.Free()
	aside.positions.Free()
}
