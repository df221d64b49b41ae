package alphabeta

import (
	"math/bits"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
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
	guides
	count   func(game.Position) // adds to replies
	replies int
}

// guides are what the game tells of its moves. Each is followed until it proves not to help. But an estimate must first
// prove to help in a game for points, where the gains are already a guide.
type guides struct {
	rewards, estimates contest
	differ             float32 // the share of positions whose moves have different rewards
}

func (o *ordering) init(g *game.Rules) {
	o.rewards.isFollowed, o.estimates.isFollowed = true, !g.IsScoring()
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

func (o *ordering) level(at int) *level {
	for len(o.levels) <= at {
		o.levels = append(o.levels, level{})
	}
	return &o.levels[at]
}

// recordOpen takes the work on a position at which a round has ended. Near the top only the easiest positions
// are ever finished, so those alone would make the largest subtrees seem small.
func (o *ordering) recordOpen(at int, work int64) {
	l := o.level(at)
	if size := log2(work); size > max(l.size, mostTrialSize) {
		l.size, l.seen = size, max(l.seen, 4)
	}
}

// record takes the work of refuting a position, and returns the log of its ratio to the usual.
func (o *ordering) record(at int, work int64, upset bool) (excess float32) {
	o.upsets -= o.upsets / memory
	if upset {
		o.upsets += 1.0 / memory
	}
	l := o.level(at)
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
type sorting struct{ byHistory, byReward, byEstimate, triesRewards, triesEstimate bool }

// sort orders the choices from a position. Equal ones keep their order.
func (w *worker) sort(choices []choice) (how sorting) {
	if len(choices) == 1 || len(choices) > maxReach {
		return how
	}
	luck := position.Mix(0, uint64(w.work)) // which is the same on each run
	// A near win is found by moves that leave few replies, however they look.
	if o := &w.order; w.rules.Estimate != nil && !w.isBounded(w.threshold) {
		how.byEstimate, how.triesEstimate = o.estimates.follows(luck>>8, w.mayTry())
	}
	if how.byEstimate {
		w.rankByEstimate(choices)
	} else {
		w.rankAsUsual(choices, luck, &how)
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

func (w *worker) mayTry() bool {
	return w.order.passes(w.level, leastTrialSize) && !w.order.passes(w.level, mostTrialSize)
}

func (w *worker) rankAsUsual(choices []choice, luck uint64, how *sorting) {
	o, differ := &w.order, false
	if w.scale == margins {
		const common = 0.05
		differ = w.rewardsDiffer(choices)
		o.differ -= o.differ / memory
		if differ {
			o.differ += 1.0 / memory
		}
		if differ || o.differ > common {
			how.byReward, how.triesRewards = o.rewards.follows(luck, w.mayTry())
		}
	}
	switch {
	case how.byReward && differ:
		w.rankByReward(choices)
	case !w.isThrifty || w.scale == distances || o.passes(w.level, leafSize):
		how.byHistory = true
		w.rankByHistory(choices)
	}
	if !how.byReward && w.countsReplies() {
		w.rankByReplies(choices)
	}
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

// rankByEstimate puts an extra turn first, and then the move that looks best. The rules' order breaks ties.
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

// leastProof returns what a move must be proved to pass, for that to say anything about a threshold. Not to lose soon says nothing of the outcome.
func (w *worker) leastProof(t int32) int32 {
	if w.scale == distances && !w.isBounded(t) {
		return -1
	}
	return leastProved
}

// promoteProved puts first the move that an earlier question has proved to be worth the most, if
// any. One that has refuted a threshold is the likeliest to refute the next.
func (w *worker) promoteProved(choices []choice) {
	best, most := 0, int32(leastProved)
	for i, c := range choices {
		n := &w.nodes[c.at]
		if worth := w.scale.up(n.own, n.reward).Lo; n.isProved && worth > most {
			best, most = i, worth
		}
	}
	if best > 0 {
		promoted := choices[best]
		copy(choices[1:], choices[:best])
		choices[0] = promoted
	}
}
