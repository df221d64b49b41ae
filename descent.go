package cgt

import (
	"fmt"

	budget "github.com/cgt/cgt/internal/job"
)

// These bound the calls of Moves that are in progress at once, and with them the
// stack and the memory that their lists of moves hold.
const (
	maxDepth  = 128
	maxPinned = 32
	maxListed = 32 << 20 // bytes, or a sixteenth of the limit if that is less
)

// yieldListed yields moves that a game has given as a list, each of which refers to
// about so many more bytes.
func yieldListed[M any](j *job, moves []M, bytesEach int, yield func(M) bool) {
	bytes := int64(budget.SizeOf[M](cap(moves))) + int64(len(moves))*int64(bytesEach)
	j.listed += bytes
	for i := 0; i < len(moves) && yield(moves[i]); i++ {
	}
	j.listed -= bytes
}

// A node is a position on the way to being solved.
type node[S any] struct {
	s     S
	id    int
	bytes uint32 // reserved for what s refers to
	goal  uint32 // the question, for a search that has several
}

// A descent drives a depth-first search of any depth. It recurses, which is
// fastest, but at maxDepth it drops all its frames and starts again from the
// deepest position. When it returns to a dropped position it calls Moves anew:
// the moves already solved are then found in the memo, in whatever order they come.
// Each restart follows maxDepth new positions, so it at most doubles the calls.
// The frame of that second call is pinned, so that a position with many moves, each
// deep, does not go through them all again for each.
type descent[S any] struct {
	*memo[S]
	// expand solves one position. It must store nothing if it ends halted.
	expand func(n node[S])
	path   []node[S]
	open   []uint64 // a bit for each position on the path
	depth  int      // frames since the last restart
	pinned int      // frames that a restart leaves in place
	pins   bool     // the frame at depth 0 is one of them
	halted bool     // frames are unwinding, to be dropped or for an error
	err    error
	moves  uint
}

// fail halts the search if there is an error, and reports whether there is.
func (d *descent[S]) fail(err error) bool {
	if err != nil && d.err == nil {
		d.err, d.halted = err, true
	}
	return err != nil
}

// step locates a move. It reports false if the search has to stop.
func (d *descent[S]) step(move S) (S, int, bool) {
	s, id, err := d.locate(move, true)
	return s, id, !d.fail(err) && !d.fail(d.tick())
}

// tick counts a move, to poll within a position that has very many.
func (d *descent[S]) tick() error {
	if d.moves++; d.moves%256 != 0 {
		return nil
	}
	return d.poll()
}

// isOpen reports whether a position is on the path, so that a move to it is a cycle.
func (d *descent[S]) isOpen(id int) bool { return resultAt(d.open, id>>6)>>(id&63)&1 != 0 }

// failOnCycle halts a search that cannot handle a move to a position on the path.
func (d *descent[S]) failOnCycle(n node[S], advice string) bool {
	return d.isOpen(n.id) && d.fail(fmt.Errorf("%w: position %s comes back; %s", ErrCycle, brief(n.s), advice))
}

// descend solves a position that is not open. It reports false if the search has
// halted, and the caller must then return at once.
func (d *descent[S]) descend(n node[S]) bool {
	if len(d.path) == 0 {
		return d.run(n)
	}
	if d.halted || d.fail(d.push(n)) {
		return false
	}
	if d.depth == 0 && d.pins {
		d.pinned++
		d.drive()
		d.pinned, d.depth, d.pins = d.pinned-1, 0, true
		return d.err == nil
	}
	if d.halted = d.depth == maxDepth || d.depth > 0 && d.holdsTooMuch(); d.halted {
		return false
	}
	d.depth++
	d.expand(n)
	d.depth--
	if !d.halted {
		d.pop()
	}
	return !d.halted
}

func (d *descent[S]) run(root node[S]) bool {
	// Deferred, so that a panic in the game's code leaves no position open.
	defer func() {
		for len(d.path) > 0 {
			d.pop()
		}
		if cap(d.path) > maxDepth {
			budget.Free(d.Meter, &d.path)
		}
	}()
	d.pinned = 0
	if !d.fail(d.push(root)) {
		d.drive()
	}
	return d.err == nil
}

func (d *descent[S]) holdsTooMuch() bool { return d.listed > min(maxListed, d.Limit()/16) }

// drive solves the deepest position, with as many restarts as that takes.
func (d *descent[S]) drive() {
	for base, returning := len(d.path)-1, false; len(d.path) > base && d.err == nil; {
		d.halted, d.depth, d.pins = false, 0, returning && d.pinned < maxPinned && !d.holdsTooMuch()
		d.expand(d.path[len(d.path)-1])
		if returning = !d.halted; returning {
			d.pop()
		}
	}
}

// reset readies the search for a question from outside.
func (d *descent[S]) reset() { d.halted, d.err = false, nil }

func (d *descent[S]) push(n node[S]) error {
	if err := d.poll(); err != nil {
		return err
	}
	if err := budget.Append(d.Meter, &d.path, n); err != nil {
		return err
	}
	d.pending++
	if err := d.markOpen(n.id); err != nil {
		return err
	}
	if last := len(d.path) - 1; d.footprint != nil && last > 0 {
		bytes := uint32(min(d.footprint(&d.path[last].s, &d.path[last-1].s), 1<<30))
		if err := d.Reserve(float64(bytes)); err != nil {
			return err
		}
		d.path[last].bytes = bytes
	}
	return nil
}

func (d *descent[S]) markOpen(id int) error {
	if id>>6 >= len(d.open) {
		if err := budget.Grow(d.Meter, &d.open, max(id, d.size)>>6+1); err != nil {
			return err
		}
		d.open = d.open[:cap(d.open)]
	}
	d.open[id>>6] |= 1 << (id & 63)
	return nil
}

func (d *descent[S]) pop() {
	top := &d.path[len(d.path)-1]
	if d.isOpen(top.id) {
		d.open[top.id>>6] &^= 1 << (top.id & 63)
	}
	d.pending--
	d.Release(int64(top.bytes))
	*top, d.path = node[S]{}, d.path[:len(d.path)-1]
}
