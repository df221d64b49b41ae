package loopy

import (
	"cmp"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// Smith keeps the values of the parts of an impartial game, after C. A. B. Smith (1966) and Winning Ways, chapter 12.
//
// A part has the finite value n if it can move to each smaller value and not to n, and if each other move can be answered by one to n.
// So one retrograde analysis finds the parts of value 0, another among the rest those of value 1, and so on. A part that
// neither has a value nor can move to it is infinite.
type Smith struct {
	graph
	entries []smithEntry // by number
	exits   []uint32     // of the infinite ones

	listParts func(game.Position)
	parts     []uint32 // of the position in hand
	labels    labels
}

type smithEntry struct {
	// For an infinite one, these are where its exits start and end.
	value uint32
	depth uint32 // the moves within its component by which the opponent can put off a move to a smaller value, halved
	state uint8
}

const (
	hasNoMove = iota
	isFinite
	isInfinite
)

// ErrMultiplies is for the one kind of game that Smith's theory leaves out.
var ErrMultiplies = job.GiveUp("a part can come back with more parts beside it")

// NewSmith returns a search that has valued nothing. Split may be nil.
func NewSmith(j *job.Job, rules *game.Rules, split game.Lister) *Smith {
	s := &Smith{graph: newGraph(j, rules)}
	takePart := func(part game.Position, _ game.Reward) bool {
		return s.err == nil && !s.fail(job.Append(s.meter, &s.parts, s.meet(part)))
	}
	s.listParts = func(whole game.Position) { takePart(whole, game.Reward{}) }
	if split != nil {
		s.listParts = split.Borrow(takePart)
	}
	s.listMoves = rules.Moves.Borrow(s.takeMove)
	return s
}

func (s *Smith) takeMove(to game.Position, _ game.Reward) bool {
	if s.fail(s.rules.RefuseMove(to)) {
		return false
	}
	s.parts = s.parts[:0]
	s.listParts(to)
	if len(s.parts) == 0 {
		return s.addTarget(nothing)
	}
	for _, part := range s.parts[1:] {
		s.addTarget(part | continues)
	}
	return s.addTarget(s.parts[0])
}

// Knows reports whether all the parts of a position have their values. Split may be nil.
func (s *Smith) Knows(whole game.Position, split game.Lister) bool {
	if split == nil {
		return s.find(whole) >= 0
	}
	knows := true
	job.Iterate(split.From(whole), 0, func(part game.Position) bool {
		knows = s.find(part) >= 0
		return knows
	})
	return knows
}

// Value returns that of a position. After [job.ErrPaused] it may be asked again. After any other error the search is to be closed.
func (s *Smith) Value(whole game.Position) (v Value, err error) {
	s.err, s.parts = nil, s.parts[:0]
	s.listParts(whole)
	if !s.IsFinished() && !s.fail(s.solve()) {
		s.parts = s.parts[:0]
		s.listParts(whole)
	}
	if s.err == nil && !s.IsFinished() {
		s.fail(job.Invalid("the parts of %s get new keys at each call", s.rules.Name(whole)).Advise(table.AddressAdvice))
	}
	for i := 0; i < len(s.parts) && s.err == nil; i++ {
		v = v.Add(s.valueOf(s.parts[i]))
	}
	return v, s.err
}

// A Standing tells how far a position is from the end, for a winner who must not go round for ever.
type Standing struct {
	components     []uint32 // of its parts, in order
	values, depths int64    // the sums of those of its finite parts
}

// Standing returns that of the position whose value was last asked for.
func (s *Smith) Standing() (at Standing) {
	for _, part := range s.parts {
		e := s.entries[part]
		if e.state != hasNoMove {
			at.components = append(at.components, s.components[part])
		}
		if e.state == isFinite {
			at.values, at.depths = at.values+int64(e.value), at.depths+int64(e.depth)
		}
	}
	slices.Sort(at.components)
	return at
}

// Progress is how near a move comes to the end. Less is better.
//
// A winner who always takes the least of the winning moves wins. Only so many moves can leave a component. After any other by the loser, there is
// a winning move that leaves one, or that lessens the sum of the values, or that restores it with less depth.
type Progress [3]int64

// Leaves is the progress of a move that can never be undone.
func Leaves() Progress { return Progress{-1} }

// ProgressTo returns that of a move.
func (at Standing) ProgressTo(to Standing) Progress {
	if !slices.Equal(at.components, to.components) {
		return Leaves()
	}
	return Progress{0, to.values - at.values, to.depths - at.depths}
}

func (s *Smith) valueOf(number uint32) Value {
	if number == nothing {
		return Value{}
	}
	e := s.entries[number]
	if e.state == isInfinite {
		return Value{IsInfinite: true, exits: s.exits[e.value:e.depth]}
	}
	return Value{Nimber: job.Nimber(e.value)}
}

// valueOfMove returns that of a move whose parts all have theirs, and the next move.
func (s *Smith) valueOfMove(move uint32) (v Value, next uint32) {
	for more := true; more; move++ {
		more = s.targets[move]&continues != 0
		v = v.Add(s.valueOf(s.targets[move] &^ continues))
	}
	return v, move
}

func (s *Smith) solve() error {
	if err := cmp.Or(s.walk(func(_ int, from game.Position) { s.listMoves(from) }), extend(&s.graph, &s.entries)); err != nil {
		return err
	}
	s.dropDeadParts()
	s.labels = labels{}
	err := s.eachComponent(func(uint32) bool { return true }, func(c *component) error {
		if c.hasCycle() {
			return s.label(c)
		}
		return s.settleAlone(c)
	})
	s.labels = labels{}
	if err == nil {
		s.finish()
	}
	return err
}

// dropDeadParts takes those that have no move out of the moves, lest a move on a cycle seem to multiply.
func (s *Smith) dropDeadParts() {
	for node := range s.nodes() {
		if s.first[node] < s.first[node+1] {
			s.entries[s.solved+node].state = isFinite
		}
	}
	kept, move := s.targets[:0], uint32(0)
	for node := range s.nodes() {
		for start := len(kept); move < s.first[node+1]; move++ {
			target := s.targets[move]
			if part := target &^ continues; part != nothing && s.entries[part].state != hasNoMove {
				kept = append(kept, part|continues)
			}
			if target&continues != 0 {
				continue
			}
			if len(kept) == start {
				kept = append(kept, nothing)
			}
			kept[len(kept)-1] &^= continues
			start = len(kept)
		}
		s.first[node+1] = uint32(len(kept))
	}
}

// settleAlone values a part whose moves all have values.
func (s *Smith) settleAlone(c *component) error {
	from, end := c.moves(0)
	seen := &s.labels.seen
	if err := refill(c.scratch, seen, int(end-from)+1); err != nil {
		return err
	}
	hasInfinite := false
	for move := from; move < end; {
		var v Value
		v, move = s.valueOfMove(move)
		hasInfinite = hasInfinite || v.IsInfinite
		if !v.IsInfinite && v.Nimber < job.Nimber(len(*seen)) {
			(*seen)[v.Nimber] = true
		}
	}
	mex := slices.Index(*seen, false)
	for move := from; move < end && hasInfinite; {
		var v Value
		v, move = s.valueOfMove(move)
		if v.IsInfinite && !v.hasExit(job.Nimber(mex)) {
			return s.settleInfinite(c, 0)
		}
	}
	s.entries[c.number(0)].value = uint32(mex)
	return nil
}

// settleInfinite lists the exits of a part. Its moves must be known to be finite or not.
func (s *Smith) settleInfinite(c *component, place int) error {
	start := len(s.exits)
	move, end := c.moves(place)
	if err := job.Grow(s.meter, &s.exits, start+int(end-move)); err != nil {
		return err
	}
	for move < end {
		var v Value
		v, move = s.valueOfMove(move)
		if !v.IsInfinite {
			s.exits = append(s.exits, uint32(v.Nimber))
		}
	}
	slices.Sort(s.exits[start:])
	s.exits = s.exits[:start+len(slices.Compact(s.exits[start:]))]
	s.entries[c.number(place)] = smithEntry{uint32(start), uint32(len(s.exits)), isInfinite}
	return c.tick()
}
