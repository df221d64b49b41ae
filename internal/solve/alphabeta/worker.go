package alphabeta

import (
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/parallel"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/internal/table/tablebase"
)

// A node is a position that is not known to be finished, and the move to it.
type node struct {
	s    game.Position // the stand-in
	hash uint64
	own  table.Bounds // on the position
	reward
	// mayBeStored says that the large table may know more than own.
	mayBeStored bool
	isProved    bool // by a search, to be worth more than the least
}

// A choice is a node that needs a search. Sorting these spares moving the nodes.
type choice struct {
	at   int32   // in the nodes, which are in the rules' order
	rank float32 // lower goes first
}

// A mark is how much a worker holds, so that it can go back to that.
type mark struct{ nodes, choices, boxes, bytes int }

// A worker is the scratch space of one goroutine. It recurses only after Moves has returned,
// and only so deep, so that its stack and its moves are all that it holds.
type worker struct {
	*Search
	leads     bool // it runs on the caller's goroutine
	nodes     []node
	keys      []game.Position // of the nodes, if the game has a key function
	choices   []choice        // with room for one of each node
	boxes     position.Pool
	bytes     int // that the nodes refer to
	depth     int
	side      uint8 // 1 if the player to move is not the one at the top
	watch     watch
	path      path
	trial     trial
	regret    regret
	recent    recent
	isThrifty bool // it uses that
	reader    tablebase.Reader
	// isCached says that the table is small, so that nothing is gained by asking for its memory ahead.
	isCached bool
	// mayRest is set at each poll. That comes from within Moves, so the rest waits for the next position.
	mayRest bool
	// leavesGaps says that a stored result rests on one that is not.
	leavesGaps bool

	work, pollAt, askAt, stopAt int64
	allowance                   int64 // for each move while gaps are filled, and otherwise 0
	tally                       table.Tally
	err                         error

	// The position being expanded.
	expansion
	parent, level int
	listMoves     func(game.Position)
	reach         int
	order         ordering
	frontier      frontier

	_ [128]byte // keeps the next worker out of this one's cache lines
}

// An expansion sums up the moves from a position.
type expansion struct {
	threshold      int32
	best           table.Bounds // of the moves that need no search
	left           int          // moves that may still be taken
	canMove, isCut bool
	needsNoKeys    bool // as the moves will not be looked up
	isShallow      bool // so the moves are not looked up in the large table
	hasProvedMove  bool // a choice is known to be better than the worst
}

// A position counts as so many moves of work.
const positionWork = 4

// The reach is how many moves are taken from one call of Moves. It shrinks while the first of
// very many moves keeps winning, and grows when Moves has to be called again.
const (
	firstReach = 64
	maxReach   = 256
	reachStep  = 8
)

func newWorker(s *Search) *worker {
	w := &worker{Search: s, reach: firstReach, reader: s.base.NewReader()}
	w.listMoves = s.rules.Moves.Borrow(w.look)
	w.frontier.listReplies = s.rules.Moves.Borrow(w.takeReply)
	w.order.init(s.rules)
	return w
}

func (w *worker) fail(err error) bool {
	if w.err == nil {
		w.err = err
	}
	return false
}

// prove returns bounds that tell whether the value of node at is at least t, which its own
// do not. After an error they mean nothing.
func (w *worker) prove(at int, t int32) (b table.Bounds) {
	if !w.mayEnter(at, t) {
		return b
	}
	if w.base.HasBounds() {
		n := &w.nodes[at]
		n.own = n.own.Meet(w.kept(n.s))
		if n.own.Settle(t) {
			return n.own
		}
	}
	// A long line may seem shallow at each step, so the large table is asked now and then.
	if n := &w.nodes[at]; n.mayBeStored && w.work > w.askAt {
		n.own, n.mayBeStored, w.askAt = n.own.Meet(w.lookUp(at)), false, w.work+leastWork
		if n.own.Settle(t) {
			return n.own
		}
	}
	if w.depth < len(w.watch.path) {
		w.watch.path[w.depth] = question{at, t}
	}
	hash := w.nodes[at].hash
	above, repeats := w.path.enter(hash, w.depth)
	if repeats && w.minds {
		w.fail(ErrRepeats)
	}
	w.depth++
	start, workBefore := w.mark(), w.work
	for reach, done := w.reach, false; !done && w.err == nil; reach = min(reach, 1<<26) * reachStep {
		b, done = w.tryMoves(at, t, reach)
		w.popTo(start)
	}
	w.depth--
	w.path.leave(hash, above)
	if w.err != nil {
		w.base.Roots().Hold(w.nodes[at].s) // it gets no result, so only it leads to those below it
		return w.catchUp()
	}
	n := &w.nodes[at]
	b = b.Meet(n.own)
	if b.IsCrossed() && w.hasHints {
		w.fail(wrongHint{table.WrongHint(w.rules, n.s)})
		return b
	}
	if w.scale == margins && isHuge(b) {
		w.fail(ErrLargeGain)
		return b
	}
	if w.isThrifty {
		w.recent.put(w.key(at), hash, b)
	}
	if !w.isThrifty || w.work-workBefore >= leastWork || w.depth == 0 || isSampled(hash) {
		w.store(at, b, w.work-workBefore)
	}
	return b
}

func (w *worker) store(at int, b table.Bounds, work int64) {
	if w.table.Put(*w.key(at), w.nodes[at].hash, b.Fact(), work, &w.tally) {
		w.tellTable()
	}
}

// mayEnter does what is due between two positions, and reports whether the search goes on to node at.
func (w *worker) mayEnter(at int, t int32) bool {
	if w.depth >= w.maxDepth {
		return w.fail(ErrTooDeep)
	}
	// The gains on the way shift a threshold. Past infinity, any bounds would seem to settle it.
	if w.scale == margins && max(t, -t) > maxMargin {
		return w.fail(ErrLargeGain)
	}
	if id := &w.identity; id.Index != nil && uint(id.Index(w.nodes[at].s)) >= uint(max(id.Size, 0)) {
		return w.fail(errFaulty)
	}
	if w.mayRest {
		w.mayRest = false
		w.fail(w.job.Rest())
	}
	return true
}

// kept returns what the tablebase says. An outcome alone is left out, since play that follows the
// bounds must come to an end, unless the game has such bounds of its own anyway.
func (w *worker) kept(standIn game.Position) table.Bounds {
	b := w.reader.Bounds(standIn)
	if w.scale == distances && !w.hasHints && (b.Lo == 1 || b.Hi == -1) {
		return table.Unbounded()
	}
	return b
}

// isHuge reports whether one more gain could make a bound look infinite.
func isHuge(b table.Bounds) bool {
	huge := func(v int32) bool { return v > maxMargin && v != table.Infinity }
	return huge(b.Lo) || huge(-b.Lo) || huge(b.Hi) || huge(-b.Hi)
}

// tryMoves is prove on the first moves. It reports whether those were enough.
func (w *worker) tryMoves(at int, t int32, reach int) (b table.Bounds, done bool) {
	firstNode, firstChoice := len(w.nodes), len(w.choices)
	w.work += positionWork
	w.parent, w.expansion = at, expansion{threshold: t, best: table.Exactly(-table.Infinity), left: reach}
	isLastMove := w.scale == distances && t == table.Won-1
	w.needsNoKeys = isLastMove && !w.KeepsAll
	w.level = w.levelFor(t)
	w.isShallow = w.isThrifty && !w.order.passes(w.level, shallowSize)
	if !w.isShallow && !w.isCached {
		w.table.Expect(w.nodes[at].hash)
	}
	w.listMoves(w.nodes[at].s)
	best, isCut := w.best, w.isCut
	if !w.canMove {
		return w.final(w.nodes[at].s), true
	}
	if best.Lo < t && w.err == nil && isLastMove {
		best = w.tryLastMoves(firstNode, best)
	} else if best.Lo < t && w.err == nil {
		best = w.chooseUnsettled(firstNode, t, best)
	}
	tried := 0
	if best.Lo < t && len(w.choices) > firstChoice && w.err == nil {
		best, tried = w.searchChoices(at, firstChoice, t, best)
	}
	switch {
	case best.Lo >= t:
		if isCut && tried <= 1 {
			w.reach = max(w.reach/2, 1)
		}
		return table.Bounds{Lo: best.Lo, Hi: table.Infinity}, true
	case isCut:
		w.reach = min(2*w.reach, maxReach)
	}
	return best, !isCut
}

// chooseUnsettled looks up the nodes from first on, and makes a choice of each that needs a search.
func (w *worker) chooseUnsettled(first int, t int32, best table.Bounds) table.Bounds {
	nodes, choices := w.nodes[first:], w.choices
	firstRank := len(choices) + 2 // its place among all that wait, after the root
	for i := range nodes {
		nodes[i].mayBeStored = w.isShallow || w.table.MayHold(nodes[i].hash)
	}
	if w.depth > UsualDepth {
		w.trial.add(nodes)
	}
	// Most nodes are new, and then settle nothing, unless it is enough that play goes on.
	areNewOpen := !w.scale.up(w.unfinished, reward{}).Settle(t)
	for i := range nodes {
		n := &nodes[i]
		given := n.own
		if n.mayBeStored || w.isThrifty {
			w.recall(first+i, t)
		}
		n.isProved = false
		if n.own != given || !areNewOpen {
			move := w.scale.up(n.own, n.reward)
			if move.Settle(t) {
				best = best.Better(move)
				if best.Lo >= t {
					break
				}
				continue
			}
			n.isProved = move.Lo > max(w.scale.up(given, n.reward).Lo, w.leastProof(t))
			w.hasProvedMove = w.hasProvedMove || n.isProved
		}
		choices = choices[:len(choices)+1]
		choices[len(choices)-1] = choice{int32(first + i), float32(firstRank + i)}
	}
	w.choices = w.choices[:len(choices)]
	return best
}

// recall adds to a node what the tables that are worth asking know of it.
func (w *worker) recall(at int, t int32) {
	n := &w.nodes[at]
	if w.isThrifty {
		n.own = n.own.Meet(w.recent.get(w.key(at), n.hash).Bounds())
	}
	switch {
	case !w.isShallow && n.mayBeStored:
		n.own, n.mayBeStored = n.own.Meet(w.lookUp(at)), false
	case w.isShallow && isSampled(n.hash) && !w.scale.up(n.own, n.reward).Settle(t):
		w.sample(at, t)
	}
}

// searchChoices searches the choices from first on until one is worth t, and counts them.
func (w *worker) searchChoices(at, first int, t int32, best table.Bounds) (_ table.Bounds, tried int) {
	favourite, level, isShallow := w.choices[first].at, w.level, w.isShallow
	how := w.sort(w.choices[first:])
	if w.hasProvedMove {
		w.promoteProved(w.choices[first:])
	}
	workBefore, end, side := w.work, len(w.choices), w.side
	isShared, putOff := w.team != nil && w.order.passes(level, sharedSize), 0
	for i := first; i < end && best.Lo < t && w.err == nil; i++ {
		// Another worker may have got there first, or the position may be larger than it seemed.
		if n := &w.nodes[at]; i > first && (isShared || n.mayBeStored && w.work-workBefore > leastWork) {
			n.mayBeStored = false
			if own := w.lookUp(at); own.Settle(t) {
				return own, tried
			}
		}
		if isShared && i > first {
			for parallel.PutOffBusy(w.team, w.nodes[w.choices[i].at].hash, w.choices[i:end], &putOff) {
			}
		}
		next := int(w.choices[i].at)
		n := &w.nodes[next]
		if i > first && !isShallow {
			n.own = n.own.Meet(w.lookUp(next)) // an earlier move may have led to it
		}
		own, r := n.own, n.reward
		if threshold := w.scale.down(t, r); !own.Settle(threshold) {
			if !r.again {
				w.side ^= 1
			}
			own = w.proveMarked(next, threshold, isShared)
			w.side = side
		}
		best = best.Better(w.scale.up(own, r))
		tried++
	}
	if w.err != nil && !w.looksNear && w.Patience == Usual {
		w.order.recordOpen(level, w.work-workBefore)
	}
	if w.err == nil && end-first > 1 && !w.looksNear && best.Lo >= t {
		excess := w.order.record(level, w.work-workBefore, w.choices[first+tried-1].at != favourite)
		if how.triesRewards {
			w.order.rewards.record(how.byReward, excess)
		}
		if how.triesEstimate && w.order.estimates.record(how.byEstimate, excess) && w.allowance == 0 {
			w.stopAt = w.work // so that the moves at the top get the better order too
		}
		if how.byHistory {
			w.learn(w.choices[first : first+tried])
		}
	}
	return best, tried
}

func (w *worker) lookUp(at int) table.Bounds {
	return w.table.Get(*w.key(at), w.nodes[at].hash).Bounds().Meet(w.unfinished)
}

func (w *worker) key(at int) *game.Position {
	if w.keys != nil {
		return &w.keys[at]
	}
	return &w.nodes[at].s
}
