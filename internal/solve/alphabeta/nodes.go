package alphabeta

import (
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// look takes a move from the position being expanded.
func (w *worker) look(to game.Position, given game.Reward) bool {
	if w.left == 0 {
		w.isCut = true
		return false
	}
	w.left--
	w.canMove = true
	w.work++
	if w.work >= w.pollAt {
		w.poll()
	}
	var r reward
	if w.scale == margins {
		var fits bool
		r, fits = rewardOf(w.rules.Scale, given)
		if !fits {
			return w.fail(ErrLargeGain)
		}
	}
	if result := w.rules.Result; result != nil {
		if o := result(to); o != job.Unknown {
			w.best = w.best.Better(w.scale.up(w.finished(o), r))
			return w.best.Lo < w.threshold && w.err == nil
		}
	}
	own := w.unfinished
	if w.hasHints {
		own = w.hint(to)
		if move := w.scale.up(own, r); move.Settle(w.threshold) {
			w.best = w.best.Better(move)
			return w.best.Lo < w.threshold && w.err == nil
		}
	}
	return w.push(to, r, own)
}

// hint returns what the game knows of a position that its referee lets go on.
func (w *worker) hint(s game.Position) table.Bounds {
	b := table.Hint(w.rules, s).Meet(w.unfinished)
	if b.IsCrossed() {
		w.fail(wrongHint{table.WrongHint(w.rules, s)})
	}
	return b
}

// A wrongHint is a fault that results so far may rest on.
type wrongHint struct{ error }

func (e wrongHint) Unwrap() error { return e.error }

// finished returns the value of a game that the referee has ended.
func (w *worker) finished(o job.Outcome) table.Bounds {
	if o > job.Win {
		w.fail(errFaulty)
	}
	return table.Exactly(table.Worth(o))
}

// final returns the value of a position that has no move.
func (w *worker) final(s game.Position) table.Bounds {
	if w.rules.Final == nil {
		return table.Exactly(w.stuck)
	}
	margin, fits := w.rules.Scale.Small(w.rules.Final(s), MaxGain)
	if !fits {
		w.fail(ErrLargeGain)
	}
	return table.Exactly(int32(margin))
}

// push adds a node for a position, which may be lent, and reports whether there has been no error.
func (w *worker) push(to game.Position, r reward, own table.Bounds) bool {
	at := len(w.nodes)
	if at == cap(w.nodes) && !w.growNodes() {
		return false
	}
	if w.needsNoKeys {
		if w.careful {
			to = w.hold(to, to, true)
		}
		w.nodes = w.nodes[:at+1]
		w.nodes[at].s = to
		return w.err == nil
	}
	if !w.isPlain {
		return w.pushAny(to, r, own)
	}
	hash := w.table.HashShort(to)
	w.nodes = w.nodes[:at+1]
	n := &w.nodes[at]
	n.s, n.hash, n.reward, n.own = to, hash, r, own
	w.prefetch(hash)
	return w.err == nil
}

// pushAny is push for a game with symmetries, a key function, or positions that are not a few whole numbers.
func (w *worker) pushAny(to game.Position, r reward, own table.Bounds) bool {
	at, standIn := len(w.nodes), w.identity.StandIn(to)
	if w.careful {
		standIn = w.hold(to, standIn, w.identity.Canonical == nil)
	}
	key := standIn
	if w.identity.Key != nil {
		key = w.keyOf(standIn)
		w.keys[at] = key
	}
	hash, err := w.table.Hash(key)
	w.fail(err)
	w.nodes = w.nodes[:at+1]
	n := &w.nodes[at]
	n.s, n.hash, n.reward, n.own = standIn, hash, r, own
	w.prefetch(hash)
	return w.err == nil
}

// prefetch lets the lookups of several moves wait for memory together.
func (w *worker) prefetch(hash uint64) {
	if w.isThrifty {
		w.recent.prefetch(hash)
	}
	if !w.isCached && !w.isShallow {
		w.table.Prefetch(hash)
	}
}

// hold is the part of push that most games do not need. It returns a stand-in that is not lent.
func (w *worker) hold(to, standIn game.Position, isLent bool) game.Position {
	if w.rules.RefuseMove(to) != nil {
		w.fail(errFaulty)
	}
	t := w.rules.Positions
	if len(w.nodes) > 0 {
		w.charge(t.Footprint(standIn, w.nodes[w.parent].s))
	}
	if t.IsBoxed() && isLent {
		return w.boxes.Keep(t, standIn)
	}
	return standIn
}

func (w *worker) keyOf(standIn game.Position) game.Position {
	key := w.identity.Key(standIn)
	if w.careful && len(w.nodes) > 0 {
		w.charge(w.identity.Keys.Footprint(key, w.keys[w.parent]))
	}
	return key
}

func (w *worker) charge(bytes int) {
	w.bytes += bytes
	if w.bytes > w.scratch {
		w.fail(errTooWide)
	}
}

func (w *worker) growNodes() bool {
	size := max(2*cap(w.nodes), 32)
	if job.SizeOf[node](size) > float64(w.scratch) {
		return w.fail(errTooWide)
	}
	w.nodes = append(make([]node, 0, size), w.nodes...)
	w.choices = append(make([]choice, 0, size), w.choices...)
	if w.identity.Key != nil {
		w.keys = append(w.keys, make([]game.Position, size-len(w.keys))...)
	}
	return true
}

func (w *worker) mark() mark { return mark{len(w.nodes), len(w.choices), w.boxes.Len, w.bytes} }

func (w *worker) popTo(m mark) {
	if w.careful {
		clear(w.nodes[m.nodes:])
		clear(w.keys[min(m.nodes, len(w.keys)):min(len(w.nodes), len(w.keys))])
	}
	w.nodes, w.choices, w.boxes.Len, w.bytes = w.nodes[:m.nodes], w.choices[:m.choices], m.boxes, m.bytes
}
