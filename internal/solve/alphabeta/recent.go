package alphabeta

import (
	"math/bits"
	"unsafe"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/simd/prefetch"
	"github.com/cgt/cgt/internal/table"
)

// Most positions are near the end of the game. Their results take less time to find than a large table takes to answer, and if they
// are met again, that is mostly soon. So once the table has outgrown the processor's cache, each worker keeps them in a small one of
// its own, where each takes the place of an older one. The large table then has about a fifth of the keys, and is asked far less often.

// The constants were tuned on Connect Four, Domineering, Gobblers and Othello. Twice leastWork, or half of recentBytes, does about as well.
const (
	// largeKeys is how many the large table has when the small ones come into use.
	largeKeys = 1 << 17
	// leastWork is what a result must have cost to go in the large table.
	leastWork = 100
	// Up to shallowSize, the moves from a position are not looked up there.
	shallowSize = 6
	recentBytes = 256 << 10
)

// recent is such a table, for keys of up to three words. Its length is a power of two, or 0 until it is needed.
type recent []recentEntry

type recentEntry struct {
	a, b, c uint64
	fact    table.Fact
}

func (r recent) get(key *game.Position, hash uint64) table.Fact {
	e := &r[hash&uint64(len(r)-1)]
	if a, b, c := key.Words(); (e.a^a)|(e.b^b)|(e.c^c) != 0 {
		return 0
	}
	return e.fact
}

func (r recent) prefetch(hash uint64) {
	at := unsafe.Pointer(&r[hash&uint64(len(r)-1)])
	prefetch.Lines(at, at)
}

func (r recent) put(key *game.Position, hash uint64, b table.Bounds) {
	e := &r[hash&uint64(len(r)-1)]
	e.a, e.b, e.c = key.Words()
	e.fact = b.Fact()
}

// A regret measures what the small table misses. In some games, such as Kalah, positions come back much later, or are far larger
// than their depth suggests. So a sample of the keys always goes to the large table, to see how much work that would spare.
type regret struct{ lookups, spared int64 }

func isSampled(hash uint64) bool { return hash>>40%32 == 0 }

// isHigh reports whether the large table is worth asking for every key. A lookup spares 0.5 of work in Othello, 4 to 15 in
// Kalah, where the later questions about a margin make more use of it yet, and 1 to 10 in Connect Four, which is still quicker without.
func (r regret) isHigh(sc scale) bool {
	const enough, mostSpared, mostForMargins = 1 << 11, 24, 3
	if sc == margins {
		return r.lookups > enough && r.spared > mostForMargins*r.lookups
	}
	return r.lookups > enough && r.spared > mostSpared*r.lookups
}

// sample looks in the large table for a node that the small one has not settled.
func (w *worker) sample(at int, t int32) {
	n := &w.nodes[at]
	fact, work := w.table.GetWork(*w.key(at), n.hash)
	n.own = n.own.Meet(fact.Bounds())
	if w.scale.up(n.own, n.reward).Settle(t) {
		const mostCounted = 1 << 12 // as a position that proves to be large is looked up after all
		w.regret.spared += min(work, mostCounted)
	}
	w.regret.lookups++
	if w.regret.isHigh(w.scale) {
		w.isThrifty = false
		w.table.ForgetsCheap.Store(false)
	}
}

// review is for a worker at rest. It gives it its small table once that is due, if there is room.
func (w *worker) review() {
	isDue := w.table.Len() >= largeKeys || w.recent != nil
	needsAll := w.KeepsAll || w.Patience == OnTrial // which counts the positions that are met again
	w.isThrifty = isDue && !needsAll && w.identity.Keys.IsShort() && !w.regret.isHigh(w.scale)
	if w.isThrifty && w.recent == nil {
		entries := min(recentBytes, w.scratch/2) / int(job.SizeOf[recentEntry](1))
		w.recent, _ = job.Make[recentEntry](w.job.Meter, 1<<(bits.Len(uint(entries))-1))
		w.isThrifty = w.recent != nil
	}
	w.leavesGaps = w.leavesGaps || w.isThrifty
	// Where so few results are of use again, a larger table would gain nothing.
	w.table.ForgetsCheap.Store(w.isThrifty && w.scale == margins)
}
