package alphabeta

// Most positions are near the end of the game. Where few are met twice, as in Othello, it is quicker to search them again
// than to store them. Where many are, as in Kalah, that would double the time. So a search for a margin stores all its
// results at first, and counts how many are of use.
type thrift struct {
	stored, used int64
	isOn         bool
}

const (
	// For each result that is stored, a move is settled by one about 0.15 times in Othello, and 0.4 times in Kalah.
	leastStored, mostUsed = 1 << 14, 0.25
	// leastWork is what a result must then have cost. From 30 to 120 does about as well, in a fifth to a tenth of the memory.
	leastWork = 60
)

// reviewThrift turns it on once there is reason to.
func (w *worker) reviewThrift() {
	t := &w.thrift
	isDue := t.stored > leastStored && float64(t.used) < mostUsed*float64(t.stored)
	t.isOn = w.scale == margins && !w.KeepsAll && (t.isOn || isDue)
	if t.isOn != w.table.ForgetsCheap.Load() && w.leads {
		w.table.ForgetsCheap.Store(t.isOn)
	}
	w.leavesGaps = w.leavesGaps || t.isOn
}
