package prune

import (
	"math"
	"math/bits"

	"github.com/cgt/cgt/internal/job"
)

// A policy is a way to order the moves from a position.
type policy uint8

const (
	asYielded     policy = iota
	fewestReplies        // which costs a call of Moves for each
	largestGain          // an extra turn first; only in a game for points
	policies
)

// No policy suits every game. So the search now and then tries another on a small subtree, and
// compares the work that refuting a position has taken under each, depth by depth. One depth has
// too few positions to tell, so the differences are pooled. The best policy is then used at the
// depths where it saves more than it costs.
//
// The constants were tuned on Connect Four, Domineering, Hex, k in a row and Kalah.
const (
	// A trial is made only where a subtree is at most this share of all the work so far.
	trialShare = 64
	// Trials thin out from one position in firstGap to one in lastGap.
	firstGap, lastGap = 2, 128
	// memory is the refutations over which the mean work under a policy is taken.
	memory = 512
	// reviewEvery is the trials between choices.
	reviewEvery = 8
	// leastLogWork is that of a subtree too small for any order to matter.
	leastLogWork = 3.5
	// mostCounted bounds the replies counted for a move.
	mostCounted = 64
	// largeLogWork is that of a subtree which is worth telling other workers of.
	largeLogWork = 7
)

// A level is what the search has learnt at one depth, from the positions that it has refuted.
type level struct {
	skips   bool // the subtrees are too small for the best policy to pay
	gap     int32
	seen    [policies]int32
	logWork [policies]float32 // the mean, without the cost of ordering
	size    float32           // the same under any policy
	moves   float32           // the mean number to order
}

// An ordering chooses the policy for each position.
type ordering[S any] struct {
	levels           []level
	best, trial      policy
	policies         policy
	trials           int32
	count            func(S) // of the replies
	replies          int
	rankWork, ranked int64 // of counting replies, and for how many moves
}

func (o *ordering[S]) init(g *Game[S]) {
	count := func(reply S) bool {
		o.replies++
		if g.Result != nil && g.Result(reply) == job.Loss {
			o.replies = mostCounted // the move lets the other player win at once
		}
		return o.replies < mostCounted
	}
	o.policies, o.count = largestGain, func(s S) { g.Moves(s, count) }
	if g.ScoringMoves != nil {
		o.policies, o.count = policies, g.ScoringMoves(func(reply S, _ Reward) bool { return count(reply) })
	}
}

func (o *ordering[S]) level(depth int) *level {
	for len(o.levels) <= depth {
		o.levels = append(o.levels, level{})
	}
	return &o.levels[depth]
}

// choose returns the policy for a position, given all the work so far.
func (o *ordering[S]) choose(depth int, work int64) policy {
	l, usual := o.level(depth), o.best
	if l.skips {
		usual = asYielded
	}
	if l.gap--; l.gap > 0 {
		return usual
	}
	l.gap = min(firstGap+o.trials/32, lastGap)
	if l.size < leastLogWork || l.size > log2(work/trialShare) {
		return usual
	}
	if o.trial = (o.trial + 1) % o.policies; o.trial == usual {
		o.trial = (o.trial + 1) % o.policies
	}
	if o.trials = min(o.trials+1, math.MaxInt32/2); o.trials%reviewEvery == 0 {
		o.review()
	}
	return o.trial
}

// record takes the work of refuting a position. Any order searches all the moves of one that
// is not refuted.
func (o *ordering[S]) record(depth int, p policy, moves int, work int64) {
	l, logWork := &o.levels[depth], log2(work)
	l.seen[p] = min(l.seen[p]+1, memory)
	l.logWork[p] += (logWork - l.logWork[p]) / float32(l.seen[p])
	weight := 1 / float32(min(l.seen[asYielded]+l.seen[fewestReplies]+l.seen[largestGain], memory))
	l.size += (logWork - l.size) * weight
	l.moves += (float32(moves) - l.moves) * weight
}

// saving returns by how much a policy has lowered the log of the work, and the standard error.
func (o *ordering[S]) saving(p policy) (mean, doubt float64) {
	var sum, weights, variance float64
	for i := range o.levels {
		l := &o.levels[i]
		a, b := float64(l.seen[asYielded]), float64(l.seen[p])
		if a == 0 || b == 0 || l.size < leastLogWork {
			continue
		}
		// Large subtrees show the most, and the log of their work spreads about a third as far as it is large.
		pairs, span := a*b/(a+b), float64(l.size-leastLogWork)
		weight := math.Sqrt(pairs) * span
		sum, weights = sum+weight*float64(l.logWork[asYielded]-l.logWork[p]), weights+weight
		variance += weight * weight * (0.5 + span/3) * (0.5 + span/3) / pairs
	}
	if weights == 0 {
		return 0, 1
	}
	return sum / weights, math.Sqrt(variance) / weights
}

func (o *ordering[S]) review() {
	var most float64
	best := asYielded
	for p := asYielded + 1; p < o.policies; p++ {
		// The rules' own order has the benefit of the doubt until it has once been beaten.
		mean, doubt := o.saving(p)
		if beats := mean > doubt || p == o.best && mean > 0; beats && mean > most {
			best, most = p, mean
		}
	}
	o.best = best
	share, rankWork := 1-math.Exp2(-most), float64(o.rankWork)/float64(o.ranked+1)
	for i := range o.levels {
		l := &o.levels[i]
		// Sizes are means of logs, and the mean itself is about twice that.
		l.skips = best == fewestReplies && l.size > 0 && 2*math.Exp2(float64(l.size))*share < float64(l.moves)*rankWork
	}
}

// log2 is linear between powers of two.
func log2(n int64) float32 {
	whole := bits.Len64(uint64(n)|1) - 1
	return float32(whole-1) + float32(n)/float32(uint64(1)<<whole)
}

// isLarge reports whether the subtrees at a depth are, as far as is known.
func (o *ordering[S]) isLarge(depth int) bool {
	l := o.level(depth)
	return l.size == 0 || l.size > largeLogWork
}

// sort orders the nodes from first on, and returns the policy. Equal ones keep their order.
func (w *worker[S, K]) sort(first int) policy {
	nodes := w.nodes[first:]
	if len(nodes) == 1 || len(nodes) > maxReach {
		w.order.level(w.depth)
		return asYielded
	}
	p := w.order.choose(w.depth, w.work)
	if p == asYielded {
		return p
	}
	for i := range nodes {
		nodes[i].rank = w.rank(&nodes[i], p)
		if i > 0 && nodes[i].rank < nodes[i-1].rank {
			moved, to := nodes[i], i
			for ; to > 0 && moved.rank < nodes[to-1].rank; to-- {
				nodes[to] = nodes[to-1]
			}
			nodes[to] = moved
		}
	}
	return p
}

func (w *worker[S, K]) rank(n *node[S, K], p policy) int32 {
	if p == largestGain {
		if n.Again {
			return -2*MaxGain - n.Gain
		}
		return -n.Gain
	}
	if w.err != nil {
		return 0
	}
	w.order.replies = 0
	w.order.count(n.s)
	work := positionWork/2 + int64(w.order.replies)/4
	w.order.rankWork, w.order.ranked = w.order.rankWork+work, w.order.ranked+1
	if w.work += work; w.work >= w.pollAt {
		w.poll()
	}
	if n.Again {
		return -int32(w.order.replies) // they are the mover's own
	}
	return int32(w.order.replies)
}

// promoteProved puts first the move that an earlier question has proved to be worth the most, if
// any. One that has refuted a threshold is the likeliest to refute the next.
func (w *worker[S, K]) promoteProved(first int) {
	nodes, best, most := w.nodes[first:], 0, int32(2-Won)
	for i := range nodes {
		if worth := w.scale.up(nodes[i].own, nodes[i].Reward).Lo; worth > most {
			best, most = i, worth
		}
	}
	if best > 0 {
		promoted := nodes[best]
		copy(nodes[1:], nodes[:best])
		nodes[0] = promoted
	}
}
