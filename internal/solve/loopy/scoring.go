package loopy

import (
	"cmp"
	"math"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/table/tablebase"
)

// Scoring keeps the totals of a game for points, in which play that never ends is worth the sum of its gains.
//
// It first finds the margins, in margins.go. It then takes only the moves that keep them, whose cycles score nothing, and finds the totals in totals.go.
type Scoring struct {
	graph
	base    *tablebase.Tablebase
	scale   points.Scale
	entries []scoringEntry // by number
	rewards []game.Reward  // beside the targets
	keepers []bool         // the same
	marks   []mark         // by place, in the component in hand
	events  []event
	places  []uint32
}

type scoringEntry struct {
	totals points.Totals
	margin margin
	// depth is the most moves until best play leaves its component, or endless.
	depth uint32
}

const endless = math.MaxUint32

// A margin is a sum, or else says why there is none.
type margin struct {
	sum       points.Sum
	infinity  int8 // 1 or -1 if it has no bound
	undefined bool
}

func (m margin) isFinite() bool { return m.infinity == 0 && !m.undefined }

// NewScoring returns a search that knows nothing yet but what the tablebase does.
func NewScoring(j *job.Job, rules *game.Rules, base *tablebase.Tablebase) *Scoring {
	s := &Scoring{graph: newGraph(j, rules), base: base, scale: rules.Scale}
	s.listMoves = rules.Moves.Borrow(func(to game.Position, r game.Reward) bool {
		return !s.fail(rules.CheckGain(to, r.Gain)) && !s.fail(job.Append(s.meter, &s.rewards, r)) && s.addTarget(s.meet(to))
	})
	return s
}

// Solve finds the results of a position and of all that can follow it. After an error the search is to be closed.
func (s *Scoring) Solve(from game.Position) error {
	s.meet(from)
	if s.IsFinished() {
		return s.err
	}
	if err := s.walk(s.expand); err != nil {
		return err
	}
	if err := s.eachComponent(func(uint32) bool { return true }, s.findMargins); err != nil {
		return err
	}
	s.marks, s.events, s.places = nil, nil, nil
	err := s.markKeepers()
	if err == nil {
		err = s.eachComponent(func(move uint32) bool { return s.keepers[move] }, s.findTotals)
	}
	s.marks, s.events, s.places = nil, nil, nil
	if err == nil {
		job.Free(s.meter, &s.rewards)
		job.Free(s.meter, &s.keepers)
		s.finish()
	}
	return err
}

// expand lists the moves from a position, or else gives it its totals.
func (s *Scoring) expand(node int, from game.Position) {
	var e scoringEntry
	isKnown := false
	if s.base.Has(tablebase.Exact) {
		e.totals, isKnown = s.base.Totals(from)
	}
	if !isKnown {
		s.listMoves(from)
	}
	if !isKnown && len(s.targets) == int(s.first[node]) && s.err == nil {
		e.totals, s.err = s.rules.FinalTotals(from)
	}
	e.margin.sum = s.scale.MarginSum(e.totals)
	s.fail(job.Append(s.meter, &s.entries, e))
}

// Knows reports whether a position has been solved, and has a margin or an unbounded one.
func (s *Scoring) Knows(at game.Position) bool {
	number := s.find(at)
	return number >= 0 && !s.entries[number].margin.undefined
}

// Unbounded is the error for a margin that best play drives past any bound.
type Unbounded struct {
	error
	IsAhead bool // the player to move is
}

func (e Unbounded) Unwrap() error { return e.error }

// Totals returns those of a position that has been solved, or ErrCycle if it has none.
func (s *Scoring) Totals(at game.Position) (points.Totals, error) {
	e := &s.entries[s.find(at)]
	if e.margin.isFinite() {
		return e.totals, nil
	}
	if e.margin.undefined {
		return e.totals, job.Errorf(job.ErrCycle, "the margin of %s is undefined, as both players can score on a cycle that follows it", s.rules.Name(at)).
			Advise("end such play by a rule, such as a count of moves in the position")
	}
	who := map[int8]string{1: "the player to move", -1: "the other player"}[e.margin.infinity]
	return e.totals, Unbounded{job.Errorf(job.ErrCycle, "the margin of %s is unbounded, as %s can gain for ever", s.rules.Name(at), who).
		Advise("if play must end, give it a rule that ends it"), e.margin.infinity > 0}
}

// Rate reports whether a move from a position with totals reaches them, and if so, whether it also comes nearer to the end, where best play has one.
// It reports false for a move that has not been solved.
func (s *Scoring) Rate(from game.Position, move game.Move) (isBest, advances bool) {
	a, b := s.find(from), s.find(move.To)
	if b < 0 || !s.entries[b].margin.isFinite() {
		return false, false
	}
	own, to := &s.entries[a], &s.entries[b]
	t := s.scale.After(to.totals, move.Gain, move.Again)
	isBest = !s.scale.Worse(t, own.totals) && s.compare(s.after(to.margin, move.Reward), own.margin) == 0
	return isBest, isBest && (s.components[a] != s.components[b] || to.depth < own.depth || own.depth == endless)
}

// IsEndless reports whether best play from a position that has been solved goes round for ever, and scores no more.
func (s *Scoring) IsEndless(at game.Position) bool { return s.entries[s.find(at)].depth == endless }

func (s *Scoring) neg(m margin) margin { return margin{s.scale.Neg(m.sum), -m.infinity, m.undefined} }

func (s *Scoring) compare(a, b margin) int {
	if a.infinity|b.infinity != 0 {
		return cmp.Compare(a.infinity, b.infinity)
	}
	return s.scale.CompareSums(a.sum, b.sum)
}

func (s *Scoring) sign(m margin) int { return s.compare(m, margin{}) }

// after returns the margin of a move, given that of the position which it leads to.
func (s *Scoring) after(to margin, r game.Reward) margin {
	if !r.Again {
		to = s.neg(to)
	}
	to.sum = s.scale.Plus(to.sum, r.Gain)
	return to
}

func (s *Scoring) marginOf(move uint32) margin {
	return s.after(s.entries[s.targets[move]].margin, s.rewards[move])
}
