package guess

import (
	"math"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
)

// mostMoves is how many are taken from one position, after the first.
const mostMoves = 1 << 10

// A move is one that waits for its search.
type move struct {
	to       game.Position
	gain     float64
	estimate float64 // of the position
	worth    float64 // at sight, for the player who makes it
	place    int32   // in the rules' order
	again    bool
	isFinal  bool // it ends the game, so that is what it is worth
}

// A listing is the state of one call of Moves.
type listing struct {
	from   game.Position
	listed int32
	// At the horizon only the first move is kept, in case it is forced. Of the rest it is enough to know the best.
	isGlance, isCut bool
	best, enough    float64
}

// A mark is how much a worker holds, so that it can go back to that.
type mark struct{ moves, boxes, bytes int }

func (w *worker) mark() mark { return mark{len(w.moves), w.boxes.Len, w.bytes} }

func (w *worker) popTo(m mark) {
	if w.rules.Positions.HoldsMemory() {
		clear(w.moves[m.moves:])
	}
	w.moves, w.boxes.Len, w.bytes = w.moves[:m.moves], m.boxes, m.bytes
}

// list adds the moves from a position. At the horizon it stops at one that is good enough.
func (w *worker) list(s game.Position, depth int, win window) {
	if w.team == nil {
		w.fail(w.job.Rest())
	}
	w.listing = listing{from: s, isGlance: depth == 1 && !w.needsMobility(), best: math.Inf(-1), enough: win.beta}
	w.listMoves(s)
}

func (w *worker) look(to game.Position, r game.Reward) bool {
	if w.isGlance && w.listed > 0 {
		worth, _, _ := w.judge(to, r)
		if worth > w.best {
			w.best = worth
		}
		w.listed++
		return w.tick() && w.best < w.enough && w.listed < mostMoves
	}
	if w.err != nil || w.isCut {
		return false
	}
	if t := w.rules.Positions; t.HoldsMemory() {
		w.bytes += t.Footprint(to, w.from)
		if t.IsBoxed() {
			to = w.boxes.Keep(t, to)
		}
	}
	w.add(to, r)
	// One move alone would seem to be forced.
	w.isCut = w.listed == mostMoves || w.listed > 1 && w.bytes+int(job.SizeOf[move](len(w.moves))) > w.scratch
	if w.isCut {
		w.horizons++
	}
	return w.tick() && !w.isCut
}

func (w *worker) add(to game.Position, r game.Reward) {
	worth, estimate, isFinal := w.judge(to, r)
	w.moves = append(w.moves, move{})
	m := &w.moves[len(w.moves)-1]
	m.to, m.worth, m.estimate, m.place, m.again, m.isFinal = to, worth, estimate, w.listed, r.Again, isFinal
	if w.rules.IsScoring() {
		m.gain = w.rules.Scale.Near(r.Gain)
	}
	w.listed++
	w.best = worth
}

// judge returns what a move is worth at sight, and the estimate of the position that it leads to.
func (w *worker) judge(to game.Position, r game.Reward) (worth, estimate float64, isFinal bool) {
	rules := w.rules
	if rules.Result != nil {
		if o := rules.Result(to); o != job.Unknown {
			_, err := rules.Judged(to, o)
			w.fail(err)
			return w.up(worthOf(o), &move{}), 0, true
		}
	}
	if rules.Estimate != nil {
		estimate = float64(min(max(int64(rules.Estimate(to)), -mostEstimate), mostEstimate))
	}
	if !rules.IsScoring() {
		return -estimate, estimate, false
	}
	w.fail(rules.CheckGain(to, r.Gain))
	if r.Again {
		return rules.Scale.Near(r.Gain) + estimate, estimate, false
	}
	return rules.Scale.Near(r.Gain) - estimate, estimate, false
}

// needsMobility reports whether that stands in for an estimate. Where all points come from moves, those so far are the better guide.
func (s *Search) needsMobility() bool {
	return s.rules.Estimate == nil && (!s.rules.IsScoring() || s.rules.Final != nil)
}

// countMobility judges moves by a rule that holds in most games: it is good to have more moves than the other player.
func (w *worker) countMobility(moves []move) {
	if !w.needsMobility() {
		return
	}
	for i := 0; i < len(moves) && w.err == nil; i++ {
		m := &moves[i]
		if m.isFinal {
			continue
		}
		w.counted = 0
		w.countMoves(m.to)
		lead := float64(w.counted - len(moves))
		switch {
		case w.counted == 0:
			lead, m.isFinal = w.final(m.to), true
		case w.rules.Stuck == job.Win:
			lead = -lead
		}
		m.estimate, m.worth = lead, w.up(lead, m)
	}
}

func (w *worker) count(game.Position, game.Reward) bool {
	w.counted++
	return w.tick() && w.counted < mostMoves
}
