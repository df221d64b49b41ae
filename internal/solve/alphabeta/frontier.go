package alphabeta

import (
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// Most of the work on a win within so many moves is at its frontier, where only a move that ends the game will do. It takes
// less to see that the other player has a reply than to look each position up. A reply that does not lose at once also rules
// out a win in two moves, which spares a deepening search every other round.

// A frontier is the replies to one such move.
type frontier struct {
	listReplies func(game.Position)
	best        table.Bounds
}

func (w *worker) takeReply(to game.Position, _ game.Reward) bool {
	f, b := &w.frontier, w.unfinished
	if result := w.rules.Result; result != nil {
		if o := result(to); o != job.Unknown {
			b = w.finished(o)
		}
	}
	f.best = f.best.Better(b.Before())
	if b.Lo < table.Won {
		f.best.Hi = table.Won - 1 // as the rest are not seen
	}
	w.work++
	if w.work >= w.pollAt {
		w.poll()
	}
	return b.Lo == table.Won && w.err == nil
}

// tryLastMoves returns the bounds on the best of the nodes from first on, as far as a reply to each tells.
func (w *worker) tryLastMoves(first int, best table.Bounds) table.Bounds {
	f := &w.frontier
	w.leavesGaps = w.leavesGaps || !w.KeepsAll
	for i := first; i < len(w.nodes) && best.Lo < table.Won-1 && w.err == nil; i++ {
		f.best = table.Exactly(-table.Infinity)
		f.listReplies(w.nodes[i].s)
		if f.best.Hi == -table.Infinity {
			f.best = table.Exactly(w.stuck)
		}
		best = best.Better(f.best.Before())
		if w.KeepsAll && w.err == nil {
			w.store(i, f.best, 1)
		}
	}
	return best
}
