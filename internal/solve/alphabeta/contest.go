package alphabeta

// In some games for points the move that gains the most is likely the best, as in Kalah. In others it is among the worst,
// as in Othello, and moves are better ordered as in a game that is won or lost. So where rewards differ a search
// tries both orders, and compares the work of their refutations. The constants were tuned on those two and dots and boxes.
type greed struct {
	differ   float32    // the share of positions whose moves have different rewards
	excess   [2]float32 // the mean for each order, of the log of that work over the usual
	seen     [2]float32
	variance float32
	// Rewards are trusted until the difference is beyond chance.
	isSure, fails bool
}

// Orders are tried on subtrees of these sizes: large enough for replies to be counted, and small enough to waste little.
const leastTrialSize, mostTrialSize = marginRepliesSize, 11

// note takes whether the rewards of some moves differ, and reports whether that is so often enough to go by.
func (g *greed) note(differ bool) (isCommon bool) {
	g.differ -= g.differ / memory
	if differ {
		g.differ += 1.0 / memory
	}
	return differ || g.differ > 0.05
}

// pays reports whether the moves from a position go by their rewards. In a trial its hash may choose the order that has done worse.
func (g *greed) pays(hash uint64, isTrial bool) bool {
	share := uint64(4)
	if g.isSure {
		share = 128
	}
	return !g.fails != (isTrial && hash%share == 0)
}

func (g *greed) record(byReward bool, excess float32) {
	const memory, leastSeen, deviations = 1 << 11, 64, 3.5
	order := 0
	if byReward {
		order = 1
	}
	g.seen[order] = min(g.seen[order]+1, memory)
	g.excess[order] += (excess - g.excess[order]) / g.seen[order]
	g.variance += (excess*excess - g.variance) / (g.seen[0] + g.seen[1])
	lead, chance := g.excess[1]-g.excess[0], g.variance*(1/g.seen[0]+1/g.seen[1])
	if min(g.seen[0], g.seen[1]) >= leastSeen && lead*lead > deviations*deviations*chance {
		g.isSure, g.fails = true, lead > 0
	}
}
