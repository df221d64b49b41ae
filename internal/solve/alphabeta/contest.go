package alphabeta

// In some games for points the move that gains the most is likely the best, as in Kalah. In others it is among the worst, as in
// Othello. And a game's estimate may order its moves far better than the search can, or far worse. So a search tries
// a guide against its usual order now and then, and compares the work of their refutations.

// A contest is that of one guide. The constants were tuned on those two games, dots and boxes, Connect Four and Domineering.
type contest struct {
	excess   [2]float32 // the mean without the guide and with it, of the log of that work over the usual
	seen     [2]float32
	variance float32
	// The guide is followed, or not, until a difference is beyond chance.
	isFollowed, isSure bool
}

// Orders are tried on subtrees of these sizes: large enough for replies to be counted, and small enough to waste little.
const leastTrialSize, mostTrialSize = marginRepliesSize, 11

// follows reports whether the guide orders some moves, and whether their work is to be recorded. Where a trial is possible, luck may choose the
// order that has done worse. Both are recorded equally often, so that their means are of the same part of the search.
func (c *contest) follows(luck uint64, mayTry bool) (isFollowed, isTrial bool) {
	const closeRace = 256 // trials, after which little can be at stake
	share := uint64(4)
	if c.isSure || c.seen[0] > closeRace {
		share = 128
	}
	return c.isFollowed != (mayTry && luck%share == 0), mayTry && luck%share <= 1
}

// record reports whether the other order has now won.
func (c *contest) record(isFollowed bool, excess float32) (hasChanged bool) {
	const memory, leastSeen, deviations = 1 << 11, 64, 4
	order := 0
	if isFollowed {
		order = 1
	}
	c.seen[order] = min(c.seen[order]+1, memory)
	c.excess[order] += (excess - c.excess[order]) / c.seen[order]
	c.variance += (excess*excess - c.variance) / (c.seen[0] + c.seen[1])
	lead, chance := c.excess[0]-c.excess[1], c.variance*(1/c.seen[0]+1/c.seen[1])
	if min(c.seen[0], c.seen[1]) >= leastSeen && lead*lead > deviations*deviations*chance {
		hasChanged = c.isFollowed != (lead > 0)
		c.isSure, c.isFollowed = true, lead > 0
	}
	return hasChanged
}
