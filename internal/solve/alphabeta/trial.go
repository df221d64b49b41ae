package alphabeta

// In a long game the search is on trial against an exhaustive one, which is several times as quick for each
// position, and also leaves a position at its first win. So the order of moves has to leave out most of the game.
type trial struct {
	moves, met int64 // that it has looked up beyond the usual depth, and those of them that it had met
}

const (
	leastEvidence = 1 << 13
	mostMet       = 0.45
	// mostWaiting is the moves along the path of a board game that lasts a thousand or two. Games on heaps soon have more.
	mostWaiting = 1 << 16
)

func (t *trial) fails() bool {
	return t.moves > leastEvidence && float64(t.met) > mostMet*float64(t.moves)
}

// Try starts a new trial.
func (s *Search) Try() {
	s.Patience = OnTrial
	s.workers[0].trial = trial{}
}

func (t *trial) add(nodes []node) {
	t.moves += int64(len(nodes))
	for i := range nodes {
		if nodes[i].mayBeStored {
			t.met++
		}
	}
}
