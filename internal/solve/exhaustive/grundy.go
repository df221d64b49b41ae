package exhaustive

import (
	"math"
	"math/bits"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/heap/nim"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/depthfirst"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/internal/table/tablebase"
)

// A grundySearch takes the mex over every move, so a value proves that no cycle can
// follow. Where moves split, it values the parts.
type grundySearch struct {
	*depthfirst.Descent[struct{}, valueSet]
	engine    *Engine
	job       *job.Job
	known     *table.Results
	listMoves func(game.Position)
	solved    int // positions that no other search had solved
	splits    bool

	// Its Seen are the values below 64 that the position in hand can move to. Its frame has them
	// only while another position is in hand.
	marks game.ValueMarks
	set   *valueSet
	large []uint64 // a stack of bitsets of the other values
	terms []term   // a stack of the split moves that wait for the value of a part
	sum   job.Nimber
	kept  job.Nimber // the value of the position in hand plus one, if that needs no search
}

var _ depthfirst.Search[valueSet] = (*grundySearch)(nil)

// A valueSet holds the values that a position can move to.
type valueSet struct {
	small        uint64
	large, terms int // where its entries start in the stacks
}

// A term is a part whose value is to be added to a move. The last of each move has the
// id endOfMove, and the sum of the other parts.
type term struct {
	id  int
	sum job.Nimber
}

const endOfMove = -1

// movesPerPoll is for the listers that count their own moves.
const movesPerPoll = 256

// Grundy returns the Grundy value of a position. It visits every position or part that can follow.
func (e *Engine) Grundy(s game.Position) (job.Nimber, error) { return run(e, s, (*Engine).findValue) }

func (e *Engine) findValue(s game.Position) (job.Nimber, error) {
	if e.values == nil {
		e.values = newGrundySearch(e)
	}
	return e.values.solve(s)
}

func newGrundySearch(e *Engine) *grundySearch {
	rules := e.rules
	g := &grundySearch{engine: e, job: e.job, known: e.known, splits: rules.Split != nil || rules.Leaves != nil}
	g.Descent = depthfirst.New[struct{}](e.setting(depthfirst.NoGrundyAdvice), g)
	switch {
	case rules.Leaves != nil:
		g.listMoves = newHeapLister(g).list
	case rules.Split != nil:
		g.listMoves = g.splittingLister()
	case rules.MarkValues != nil && e.known.Index != nil:
		g.marks.Other = g.lookByIndex
		g.listMoves = rules.MarkValues(&g.marks)
	default:
		g.listMoves = rules.Moves.Borrow(g.lookByNumber)
	}
	return g
}

func (g *grundySearch) splittingLister() func(game.Position) {
	rules := g.engine.rules
	listParts := rules.Split.Borrow(func(part game.Position, _ game.Reward) bool { return g.addPart(part) })
	return rules.Moves.Borrow(func(move game.Position, _ game.Reward) bool {
		first := g.startMove()
		if !g.Fail(rules.RefuseMove(move)) {
			listParts(move)
		}
		return g.endMove(first)
	})
}

func (g *grundySearch) solve(s game.Position) (sum job.Nimber, err error) {
	rules := g.engine.rules
	if rules.Split == nil {
		return g.valueOf(s)
	}
	// The parts are listed first, as a search must not run inside the game's own code.
	var parts game.Moves
	list := rules.NewList(g.engine.meter, s, -1, &parts)
	defer list.Close()
	job.Iterate(rules.Split.From(s), 0, list.Add)
	err = list.Err()
	for i := 0; i < len(parts) && err == nil; i++ {
		var v job.Nimber
		v, err = g.valueOf(parts[i].To)
		sum ^= v
	}
	return sum, err
}

// valueOf returns the value of a position that is not split any further.
func (g *grundySearch) valueOf(s game.Position) (job.Nimber, error) {
	if e := g.engine; e.base.Has(tablebase.Exact) {
		if v, known := e.base.Value(e.rules.StoredAs(s)); known {
			return v, g.job.Tick()
		}
	}
	if err := g.job.MaySearch(); err != nil {
		return 0, err
	}
	n, err := g.engine.locate(s)
	if err != nil {
		return 0, err
	}
	if v, known := g.known.Values.At(n.ID); known {
		return v, g.job.Tick()
	}
	if err := g.known.Values.Bytes.Room(n.ID); err != nil {
		return 0, err
	}
	if g.known.Index != nil {
		g.marks.Entries = g.known.Values.Bytes.Flat()
	}
	defer depthfirst.Trim(g.engine.meter, &g.large)
	defer depthfirst.Trim(g.engine.meter, &g.terms)
	err = g.Run(n)
	v, _ := g.known.Values.At(n.ID)
	return v, err
}

func (g *grundySearch) Expand(n *depthfirst.Node, set *valueSet) bool {
	if g.IsFirstFrame() {
		g.large, g.terms = g.large[:0], g.terms[:0]
	}
	set.large, set.terms = len(g.large), len(g.terms)
	g.set, g.marks.Seen, g.kept = set, 0, 0
	if g.engine.base.Has(tablebase.Exact) {
		if v, known := g.engine.base.Value(n.S); known && v < math.MaxUint32 {
			g.kept = v + 1
			return false
		}
	}
	g.listMoves(n.S)
	set.small = g.marks.Seen
	return g.HasDeferred()
}

// lookByIndex is [game.ValueMarks.Other].
func (g *grundySearch) lookByIndex(move game.Position, id int) bool {
	if g.marks.Credit < 0 {
		g.marks.Credit = movesPerPoll
		if g.Fail(g.job.PollNow(movesPerPoll)) {
			return false
		}
	}
	if uint(id) >= uint(len(g.marks.Entries)) {
		return !g.Fail(g.known.BadIndex(move, id))
	}
	if g.marks.Entries[id] == 0 && g.engine.rules.CheckMove == nil {
		return g.Require(move, id, struct{}{})
	}
	return g.look(move, move, id)
}

// lookByNumber takes a move. Nearly all have a small value already, and a lookup takes so
// little that each call on the way to it counts.
func (g *grundySearch) lookByNumber(move game.Position, _ game.Reward) bool {
	s, known := move, g.known
	if known.Canonical != nil {
		s = known.Canonical(move)
	}
	id, err := known.Number(s, true)
	if v := known.Values.Bytes.At(id) - 1; v < 64 && g.job.Quiet() {
		g.marks.Seen |= 1 << v
		return true
	}
	return !g.Fail(err) && g.look(move, s, id)
}

// look takes a move, its stand-in and its number.
func (g *grundySearch) look(move, s game.Position, id int) bool {
	if g.Fail(g.job.Tick()) {
		return false
	}
	if v, known := g.known.Values.At(id); known {
		return g.mark(v)
	}
	return !g.Fail(g.engine.rules.RefuseMove(move)) && g.Require(s, id, struct{}{})
}

func (g *grundySearch) mark(v job.Nimber) bool {
	if v < 64 {
		g.marks.Seen |= 1 << v
		return true
	}
	word := g.set.large + int(v/64) - 1
	for len(g.large) <= word {
		if g.Fail(job.Append(g.engine.meter, &g.large, 0)) {
			return false
		}
		g.Hold(8)
	}
	g.large[word] |= 1 << (v % 64)
	return true
}

// startMove begins a move that splits. Its parts then go to addPart.
func (g *grundySearch) startMove() (firstTerm int) {
	g.sum = 0
	return len(g.terms)
}

func (g *grundySearch) addPart(part game.Position) bool {
	s, id, err := g.known.Locate(part, true)
	if g.Fail(err) {
		return false
	}
	if v, known := g.known.Values.At(id); known {
		g.sum ^= v
		return true
	}
	// The move is incomplete if Defer is full, but then the position is expanded again.
	g.addTerm(term{id: id})
	return g.Require(s, id, struct{}{})
}

func (g *grundySearch) addTerm(t term) {
	g.Fail(job.Append(g.engine.meter, &g.terms, t))
	g.Hold(int(job.SizeOf[term](1)))
}

// endMove reports whether Moves may go on.
func (g *grundySearch) endMove(firstTerm int) bool {
	if len(g.terms) == firstTerm {
		g.mark(g.sum)
	} else {
		g.addTerm(term{endOfMove, g.sum})
	}
	return !g.Fail(g.job.Tick()) && g.Err() == nil && !g.IsCut()
}

func (g *grundySearch) Resume(_ *depthfirst.Node, set *valueSet) *depthfirst.Node {
	g.set, g.marks.Seen = set, set.small
	for moves := g.Deferred(); len(moves) > 0; moves = g.Advance() {
		entry := g.known.Values.Bytes.At(moves[0].ID)
		if entry == 0 && len(moves) > 1 {
			depthfirst.MiddleFirst(moves)
			entry = g.known.Values.Bytes.At(moves[0].ID)
		}
		switch {
		case entry == 0:
			set.small = g.marks.Seen
			return &moves[0].Node
		case g.splits:
		case entry <= 64:
			g.marks.Seen |= 1 << (entry - 1)
		default:
			v, _ := g.known.Values.At(moves[0].ID)
			g.mark(v)
		}
	}
	if g.IsCut() {
		g.popStacks(set)
	}
	return nil
}

func (g *grundySearch) popStacks(set *valueSet) {
	g.large, g.terms = g.large[:set.large], g.terms[:set.terms]
}

func (g *grundySearch) markTerms(terms []term) {
	var sum job.Nimber
	for _, t := range terms {
		if t.id == endOfMove {
			g.mark(sum ^ t.sum)
			sum = 0
			continue
		}
		v, _ := g.known.Values.At(t.id)
		sum ^= v
	}
}

func (g *grundySearch) Finish(n *depthfirst.Node, set *valueSet) {
	if g.splits {
		g.markTerms(g.terms[set.terms:])
	}
	v := job.Nimber(bits.TrailingZeros64(^g.marks.Seen))
	if v == 64 {
		v += nim.Mex(g.large[set.large:])
	}
	if g.kept != 0 {
		v, g.kept = g.kept-1, 0
	}
	g.popStacks(set)
	wasSolved := g.engine.solved > g.solved && g.known.IsSolved(n.ID)
	if g.Err() == nil && !g.Fail(g.known.Values.Set(n.ID, v)) && !wasSolved {
		g.solved++
		g.engine.countSolved()
	}
}
