package alphabeta

import (
	"math/bits"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// A move's rank starts as its place in the rules' order, and the lowest rank is searched first.
// Rewards amend it where they differ, if that pays. Elsewhere the history does, and so does the number of
// replies, where subtrees are large enough to pay for a call of Moves on every move.
//
// Sizes are logs of work. The constants were tuned on Connect Four, Domineering, Hex, k in a
// row and Kalah.
const (
	// Replies are counted from the first size on, or from the second where the rules' order is poor.
	repliesSize, poorRepliesSize = 12, 8
	// In a game for points a cutoff is rarer, so a good order is worth more. From 5 to 9 does about as well.
	marginRepliesSize = 7
	// leafSize is that of a subtree whose order matters less than the history costs.
	leafSize = 5
	// poorUpsets is the share of upsets from which it is.
	poorUpsets = 0.6
	// replyRank is the places that a move loses for each reply.
	replyRank = 30
	// mostReplies bounds those counted for a move.
	mostReplies = 64
	// sharedSize is that of a subtree which is worth telling other workers of.
	sharedSize = 7
	// memory is the refutations over which means are taken.
	memory = 512
)

// A level has the mean size of the refutations of like positions, or 0 before the first. Any order
// searches all the moves from a position that is not refuted, so those tell nothing.
type level struct{ size, seen float32 }

// An ordering is what a worker has learnt of the order of moves.
type ordering struct {
	levels  []level
	history history
	upsets  float32 // the share of refutations that were not by the first move in the rules' order
	greed   greed
	count   func(game.Position) // adds to replies
	replies int
}

func (o *ordering) init(g *game.Rules) {
	o.count = g.Moves.Borrow(func(reply game.Position, _ game.Reward) bool {
		o.replies++
		if g.Result != nil && g.Result(reply) == job.Loss {
			o.replies = mostReplies // the move lets the other player win at once
		}
		return o.replies < mostReplies
	})
}

// levelFor returns the level of the position in hand. Its subtree is like those that have as many moves to go, in a
// question of a few moves, and otherwise like those at its depth.
func (w *worker) levelFor(t int32) int {
	const nearLevels = 32
	if left := table.Won - max(t, 1-t); w.isBounded(t) && left < nearLevels {
		return int(left)
	}
	return nearLevels + w.depth
}

// passes reports whether the subtrees at a level are above a size, as far as is known.
func (o *ordering) passes(level int, size float32) bool {
	return level >= len(o.levels) || o.levels[level].size == 0 || o.levels[level].size > size
}

// record takes the work of refuting a position, and returns the log of its ratio to the usual.
func (o *ordering) record(at int, work int64, upset bool) (excess float32) {
	o.upsets -= o.upsets / memory
	if upset {
		o.upsets += 1.0 / memory
	}
	for len(o.levels) <= at {
		o.levels = append(o.levels, level{})
	}
	l := &o.levels[at]
	l.seen = min(l.seen+1, memory)
	excess = log2(work) - l.size
	l.size += excess / l.seen
	if l.seen < 4 {
		return 0
	}
	return excess
}

// log2 is linear between powers of two.
func log2(n int64) float32 {
	whole := bits.Len64(uint64(n)|1) - 1
	return float32(whole-1) + float32(n)/float32(uint64(1)<<whole)
}

// A sorting says how some choices were ordered.
type sorting struct{ byHistory, byReward, isTrial bool }

// sort orders the choices from a position with a hash. Equal ones keep their order.
func (w *worker) sort(choices []choice, hash uint64) (how sorting) {
	if len(choices) == 1 || len(choices) > maxReach {
		return how
	}
	o := &w.order
	hasEstimate := w.rules.Estimate != nil
	differ := w.scale == margins && w.rewardsDiffer(choices)
	if hasEstimate || w.scale == margins && o.greed.note(differ) {
		how.isTrial = o.passes(w.level, leastTrialSize) && !o.passes(w.level, mostTrialSize)
		how.byReward = o.greed.pays(hash, how.isTrial)
	}
	switch {
	case how.byReward && hasEstimate:
		how.byHistory = true
		w.rankByHistory(choices)
		w.rankByEstimate(choices)
	case how.byReward && differ:
		w.rankByReward(choices)
	case !w.isThrifty || w.scale == distances || o.passes(w.level, leafSize):
		how.byHistory = true
		w.rankByHistory(choices)
	}
	if !how.byReward && w.countsReplies() {
		w.rankByReplies(choices)
	}
	for i := 1; i < len(choices); i++ {
		moved, to := choices[i], i
		for ; to > 0 && moved.rank < choices[to-1].rank; to-- {
			choices[to] = choices[to-1]
		}
		choices[to] = moved
	}
	return how
}

func (w *worker) rewardsDiffer(choices []choice) bool {
	for _, c := range choices[1:] {
		if w.nodes[c.at].reward != w.nodes[choices[0].at].reward {
			return true
		}
	}
	return false
}

// rankByReward puts an extra turn first, and a move one place higher for each point.
func (w *worker) rankByReward(choices []choice) {
	const againRank = 2 * MaxGain
	first := w.nodes[choices[0].at].reward
	for i := range choices {
		r := w.nodes[choices[i].at].reward
		choices[i].rank -= float32(r.gain - first.gain)
		if r.again {
			choices[i].rank -= againRank
		}
	}
}

// rankByEstimate puts an extra turn first, and then the move that looks best. Other ranks only break ties.
func (w *worker) rankByEstimate(choices []choice) {
	const pointRank, againRank = 32, 1 << 20
	var first float32
	for i := range choices {
		n := &w.nodes[choices[i].at]
		loss := float32(w.rules.Estimate(n.s))
		if n.again {
			loss = -loss
			choices[i].rank -= againRank
		}
		loss -= float32(n.gain)
		if i == 0 {
			first = loss
		}
		choices[i].rank += pointRank * (loss - first)
	}
	w.work += int64(len(choices))
}

func (w *worker) countsReplies() bool {
	if w.looksNear {
		return false
	}
	if w.scale == margins {
		return w.order.passes(w.level, marginRepliesSize)
	}
	if w.order.upsets > poorUpsets {
		return w.order.passes(w.level, poorRepliesSize)
	}
	return w.order.passes(w.level, repliesSize)
}

func (w *worker) rankByReplies(choices []choice) {
	for i := 0; i < len(choices) && w.err == nil; i++ {
		w.order.replies = 0
		w.order.count(w.nodes[choices[i].at].s)
		choices[i].rank += replyRank * float32(w.order.replies)
		w.work += positionWork/2 + int64(w.order.replies)/4
		if w.work >= w.pollAt {
			w.poll()
		}
	}
}

// leastProved is what any move is worth at least, as play goes on after it.
const leastProved = 2 - table.Won

// promoteProved puts first the move that an earlier question has proved to be worth the most, if
// any. One that has refuted a threshold is the likeliest to refute the next.
func (w *worker) promoteProved(choices []choice) {
	best, most := 0, int32(leastProved)
	for i, c := range choices {
		n := &w.nodes[c.at]
		if worth := w.scale.up(n.own, n.reward).Lo; worth > most {
			best, most = i, worth
		}
	}
	if best > 0 {
		promoted := choices[best]
		copy(choices[1:], choices[:best])
		choices[0] = promoted
	}
}
