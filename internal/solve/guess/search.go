package guess

import (
	"math"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/parallel"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/table/tablebase"
)

// A worker is the scratch space of one goroutine.
type worker struct {
	*Search
	moves []move // of the positions on the path
	boxes position.Pool
	bytes int      // that the moves refer to
	path  []uint64 // the hashes of the game so far, and of the positions above the one in hand
	ply   int
	// killers has for each ply the place of the move that last refuted. Positions side by side mostly list their moves alike.
	killers [mostDepth + 1]int
	swing   float64 // the mean change that a move makes to the estimate
	// horizons counts the values that did not come from the end of the game.
	horizons     int64
	guess        Guess
	work, pollAt int64
	err          error

	listing
	listMoves, countMoves func(game.Position)
	counted               int
	reader                tablebase.Reader

	_ [128]byte // keeps the next worker out of this one's cache lines
}

func newWorker(s *Search) *worker {
	w := &worker{Search: s, reader: s.base.NewReader()}
	w.listMoves, w.countMoves = s.rules.Moves.Borrow(w.look), s.rules.Moves.Borrow(w.count)
	return w
}

// search returns the value of the position after a move, or a bound if that is outside the window. After an error it means nothing.
func (w *worker) search(m *move, depth int, win window) float64 {
	// At the horizon the table costs more than it saves.
	if depth == 1 && !w.base.HasBounds() {
		value, _ := w.expand(m.to, m.estimate, -1, depth, win)
		return value
	}
	s := w.identity.StandIn(m.to)
	hash := w.hashStandIn(s)
	if slices.Contains(w.path, hash) {
		w.horizons++
		return 0
	}
	if value, isKept := w.kept(s); isKept {
		return value
	}
	stored := w.table.get(hash)
	if stored.depth >= depth && stored.settles(win) {
		if stored.depth != toTheEnd {
			w.horizons++
		}
		return stored.value
	}

	horizons := w.horizons
	w.path = append(w.path, hash)
	value, best := w.expand(s, m.estimate, stored.move, depth, win)
	w.path = w.path[:len(w.path)-1]

	found := entry{value, best, depth, value > win.alpha, value < win.beta}
	if w.horizons == horizons {
		found.depth = toTheEnd
	}
	if !found.isLower {
		found.move = stored.move // as all that is known of each move is that it is no good
	}
	if w.err == nil {
		w.table.put(hash, found)
	}
	return value
}

// expand lists the moves from a position and searches them.
func (w *worker) expand(s game.Position, estimate float64, favourite, depth int, win window) (value float64, best int) {
	start := w.mark()
	w.list(s, depth, win)
	if len(w.moves) == start.moves {
		return w.final(s), -1
	}
	if w.isGlance && w.listed > 1 {
		w.horizons++
		w.popTo(start)
		return w.best, -1
	}
	w.countMobility(w.moves[start.moves:])
	if depth > 1 {
		w.noteSwings(w.moves[start.moves:], estimate)
	}
	w.ply++
	value, best = w.searchMoves(start.moves, favourite, depth, win)
	w.ply--
	w.popTo(start)
	return value, best
}

func (w *worker) noteSwings(moves []move, estimate float64) {
	const memory = 256
	for i := range moves {
		if !moves[i].isFinal {
			w.swing += (math.Abs(moves[i].worth-estimate) - w.swing) / memory
		}
	}
}

// searchMoves returns the value of the best of the moves from first on, and its place in their list. The favourite goes first.
func (w *worker) searchMoves(first, favourite, depth int, win window) (value float64, best int) {
	end := len(w.moves)
	// A forced move is no choice, and often half of an exchange.
	if end-first > 1 {
		depth--
	}
	if depth == 0 || w.ply >= mostDepth {
		return w.bestAtSight(w.moves[first:])
	}
	w.promoteFavourite(w.moves[first:], favourite)
	value = math.Inf(-1)
	isShared, putOff := w.team != nil && depth >= sharedDepth, 0
	for i := first; i < end && value < win.beta; i++ {
		for i > first {
			promoteBest(w.moves[i:max(end-putOff, i+1)])
			if !isShared || !parallel.PutOffBusy(w.team, w.hashOf(w.moves[i].to), w.moves[i:end], &putOff) {
				break
			}
		}
		m := w.moves[i]
		worth := w.searchMove(&m, i == first, depth, win, isShared)
		if w.err != nil {
			break
		}
		if worth > value || i == first {
			value, best, win.alpha = worth, int(m.place), max(win.alpha, worth)
			if w.ply == 0 {
				w.guess.Index, w.guess.Value = best, value
			}
		}
	}
	if value >= win.beta {
		w.killers[w.ply] = best
	}
	return value, best
}

const (
	// sharedDepth is that of a subtree which is worth telling other workers of.
	sharedDepth = 3
	// Up to futileDepth from the horizon, a move is passed over if a usual swing at each move would not make it good enough.
	// Searching late moves less deeply elsewhere too won a few more games of Lines of Action, and lost more of Breakthrough.
	futileDepth = 2
)

// searchMove returns the worth of a move. All but the first are expected to be no better. That is cheap
// to test, and only if the test fails do they get a full search.
func (w *worker) searchMove(m *move, isFirst bool, depth int, win window, isShared bool) float64 {
	if m.isFinal {
		return m.worth
	}
	if !isFirst && !win.isOpen && depth <= futileDepth && m.worth+float64(depth)*w.swing < win.alpha && !w.isDecisive(win.alpha) {
		w.horizons++
		return m.worth
	}
	if isShared {
		if hash := w.hashOf(m.to); w.team.Enter(hash) {
			defer w.team.Leave(hash)
		}
	}
	if !isFirst && win.isOpen {
		worth := w.up(w.search(m, depth, w.down(win.null(), m)), m)
		if worth <= win.alpha || worth >= win.beta {
			return worth
		}
	}
	return w.up(w.search(m, depth, w.down(win, m)), m)
}

func (w *worker) bestAtSight(moves []move) (value float64, best int) {
	promoteBest(moves)
	if slices.ContainsFunc(moves, func(m move) bool { return !m.isFinal }) {
		w.horizons++
	}
	return moves[0].worth, int(moves[0].place)
}

// promoteFavourite puts first the move that has been the best here. Without one, that is the killer, unless another looks far better.
func (w *worker) promoteFavourite(moves []move, favourite int) {
	if killer := w.killers[w.ply]; favourite < 0 && killer < len(moves) {
		isOutdone := func(m move) bool { return m.worth > moves[killer].worth+w.swing }
		if !slices.ContainsFunc(moves, isOutdone) {
			favourite = killer
		}
	}
	if favourite < 0 || favourite >= len(moves) {
		promoteBest(moves)
		return
	}
	moves[0], moves[favourite] = moves[favourite], moves[0]
}

// promoteBest puts first the move that looks best. Most positions are left after a move or two, so a sort would be wasted.
func promoteBest(moves []move) {
	best := 0
	for i := range moves {
		if moves[i].worth > moves[best].worth {
			best = i
		}
	}
	moves[0], moves[best] = moves[best], moves[0]
}

func (w *worker) hashOf(s game.Position) uint64 { return w.hashStandIn(w.identity.StandIn(s)) }

func (w *worker) hashStandIn(standIn game.Position) uint64 {
	hash, err := w.hasher.Hash(w.identity.KeyOf(standIn))
	w.fail(err)
	return hash
}

func (w *worker) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

// pollWork is enough moves that reading the clock costs little.
const pollWork = 64

// tick counts a move, and reports whether the search goes on.
func (w *worker) tick() bool {
	w.work++
	if w.work >= w.pollAt {
		w.pollAt = w.work + int64(w.job.Gap(pollWork))
		w.fail(w.job.Err())
		if w.team.Heed() {
			w.fail(errRoundOver)
		}
	}
	return w.err == nil
}
