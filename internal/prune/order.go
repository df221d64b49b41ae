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

// No policy suits every game, or every stage of one. So at each depth the search now and then
// tries another, and keeps to the one under which positions have been refuted with the least
// work, its own cost included. Depths with too few positions to tell follow the next below.
const (
	// leastTrials is the refutations under each policy from which a depth decides for itself.
	leastTrials = 12
	// Trials thin out as refutations mount, down to one in rarestTrial.
	firstTrialGap = 3
	rarestTrial   = 512
	// memory is the refutations over which the mean work under a policy is taken.
	memory = 256
	// mostCounted bounds the replies counted for a move.
	mostCounted = 64
	// largeWork is the log of the work from which a subtree is worth telling other workers of.
	largeWork = 7
)

// A level is what the search has learnt at one depth.
type level struct {
	policy  policy
	decided bool
	trial   policy // the last that was tried
	gap     int32  // positions until the next trial
	seen    int32
	trials  [policies]int32
	logWork [policies]float32 // the mean, of refutations
}

// An ordering chooses the policy for each position.
type ordering[S any] struct {
	levels   []level
	policies policy
	count    func(S) // of the replies
	replies  int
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
		o.levels = append(o.levels, level{gap: firstTrialGap})
	}
	return &o.levels[depth]
}

func (o *ordering[S]) choose(depth int) policy {
	l := o.level(depth)
	if l.gap--; l.gap > 0 {
		return l.policy
	}
	l.gap = min(firstTrialGap+l.seen/(4*leastTrials), rarestTrial)
	if l.trial = (l.trial + 1) % o.policies; l.trial == l.policy {
		l.trial = (l.trial + 1) % o.policies
	}
	return l.trial
}

// record takes the work that a position has cost under a policy.
func (o *ordering[S]) record(depth int, p policy, refuted bool, work int64) {
	if !refuted {
		return // every order searches all the moves
	}
	l := &o.levels[depth]
	l.seen = min(l.seen+1, math.MaxInt32-1)
	l.trials[p] = min(l.trials[p]+1, memory)
	l.logWork[p] += (log2(work) - l.logWork[p]) / float32(l.trials[p])
	if p == l.policy {
		return
	}
	best := l.policy
	for p := range o.policies {
		if l.trials[p] < leastTrials {
			return
		}
		if l.logWork[p] < l.logWork[best] {
			best = p
		}
	}
	l.policy, l.decided = best, true
	for above := depth - 1; above >= 0 && !o.levels[above].decided; above-- {
		o.levels[above].policy = best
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
	return !l.decided || l.logWork[l.policy] > largeWork
}

// sort orders the nodes from first on, and returns the policy. Equal ones keep their order.
func (w *worker[S, K]) sort(first int) policy {
	nodes := w.nodes[first:]
	if len(nodes) == 1 || len(nodes) > maxReach {
		w.order.level(w.depth)
		return asYielded
	}
	p := w.order.choose(w.depth)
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
	if w.work += positionWork/2 + int64(w.order.replies)/2; w.work >= w.pollAt {
		w.poll()
	}
	if n.Again {
		return -int32(w.order.replies) // they are the mover's own
	}
	return int32(w.order.replies)
}
