// Package alphabeta answers yes-or-no questions about the value of a position, by a search that
// leaves out all that cannot change the answer and stores the bounds that it proves.
//
// One search serves two kinds of game. In a game for points the value is the margin. In a game
// that is won or lost, a win in d moves is worth [table.Won]-d, a loss as much below 0, and a draw 0. So
// "does it win?", "is it at least a draw?" and "does it win within d moves?" are all one
// question, whether the value reaches a threshold, and their answers share one table.
//
// Every stored bound is a fact, whatever the path to the position. A line that repeats proves
// nothing, so the search gives up at a repeat, unless it has been asked only about so many moves.
package alphabeta

import (
	"errors"
	"math"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parallel"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/internal/table/tablebase"
)

const (
	// UsualDepth is past the length of most board games. A game that goes deeper may well be one
	// of heaps, which is better searched exhaustively. Games for points get twice as far, as they have extra turns.
	UsualDepth = 128
	// The workers together may hold twice this share of the limit in moves and stack, from
	// leastScratch to mostScratch each. The table has the rest.
	scratchShare = 32
	leastScratch = 32 << 10
	mostScratch  = 32 << 20
	frameBytes   = 1 << 10 // of the stack for one level, with room for it to double

	// A search runs in rounds, each so many times as long as the last. Each starts from the top,
	// where it finds the last one's results and can order the moves by what that has learnt.
	firstRound  = 1 << 12
	roundGrowth = 4
	// nearShare is the share of each round that goes to looking for an end that is near.
	nearShare = 32
)

// errRoundOver stops a search that has done its share of work, or whose team has.
var errRoundOver = errors.New("cgt: the round is over")

// Why the search gives up. An exhaustive one can do better, or tell the fault.
var (
	ErrRepeats   = job.GiveUp("play can repeat")
	ErrTooDeep   = job.GiveUp("play is too long to prune")
	errCrowded   = job.GiveUp("play is long, and most moves lead to positions that have been met")
	errTooWide   = job.GiveUp("the moves along its path take too much memory to prune")
	errDense     = job.GiveUp("the index is dense, so an array is the quicker store")
	errFaulty    = job.GiveUp("the rules have a fault")
	ErrLargeGain = job.GiveUp("a gain or a margin is large, or not whole")
)

// Patience is how far a search follows a game that is long.
type Patience uint8

// The degrees of patience. The last two go as deep as memory allows.
const (
	Usual   Patience = iota
	OnTrial          // while pruning seems to pay
	Patient          // for a game that no other search can hold
)

// A Search keeps what it has proved of one game.
type Search struct {
	Patience Patience
	// NeedsLength has [Search.Deepen] go on past an outcome that the game's own bounds tell.
	NeedsLength bool
	// KeepsAll has it store even the results that cost less to find again. See [Search.FillGaps].
	KeepsAll bool

	rules                   *game.Rules
	identity                game.Identity
	base                    *tablebase.Tablebase
	job                     *job.Job
	table                   *table.Transpositions
	scale                   scale
	stuck                   int32        // the value of a position with no move
	unfinished              table.Bounds // on any position that the referee lets go on
	isPlain                 bool         // each position is its own stand-in and key, and is short
	hasHints                bool         // the game knows bounds
	careful                 bool         // moves need more than a lookup
	scratch                 int          // bytes for each worker's moves, and as many for its stack
	maxDepth, mostPositions int
	minds                   bool // a repeat, as the question is of any number of moves
	looksNear               bool // the questions are of short wins, whose subtrees are unlike the rest
	balance                 balance
	counted                 int // positions in the job's count

	workers []*worker
	team    *parallel.Team // nil outside a round of them all
}

// New returns a search that knows nothing yet but what the tablebase does.
func New(j *job.Job, rules *game.Rules, base *tablebase.Tablebase) *Search {
	s := &Search{rules: rules, identity: rules.Stored().WithSteadyKeys(), base: base, job: j, unfinished: table.Unbounded()}
	switch rules.Stuck {
	case job.Win:
		s.stuck, s.unfinished.Lo = table.Won, 1-table.Won
	case job.Loss:
		s.stuck, s.unfinished.Hi = -table.Won, table.Won-1
	default:
		s.scale = margins
	}
	s.careful = rules.Positions.HoldsMemory() || s.identity.Keys.HoldsMemory() || rules.CheckMove != nil
	s.isPlain = !s.careful && s.identity.Canonical == nil && s.identity.Key == nil && s.identity.Keys.IsShort()
	s.KeepsAll, s.hasHints = s.identity.Key != nil, rules.HasBounds()
	s.scratch = int(min(max(j.Limit()/scratchShare/int64(j.Workers()), leastScratch), mostScratch))
	s.workers = []*worker{newWorker(s)}
	s.workers[0].leads = true
	return s
}

// Positions returns the number that have bounds.
func (s *Search) Positions() int {
	if s.table == nil {
		return 0
	}
	return s.table.Len()
}

// Bytes returns the memory that those take.
func (s *Search) Bytes() int64 {
	if s.table == nil {
		return 0
	}
	return s.table.Bytes()
}

// Searched returns those bounds for a file.
func (s *Search) Searched() tablebase.Searched {
	source := s.table.Source(func(f table.Fact) table.Record { return f.Bounds().Record() })
	return tablebase.Searched{Kind: tablebase.Bounds, Len: s.Positions(), Sources: table.Sources{ByKey: source}}
}

// Work returns the work so far, which counts moves and, several times, positions.
func (s *Search) Work() (work int64) {
	for _, w := range s.workers {
		work += w.work
	}
	return work
}

// Forget releases the table.
func (s *Search) Forget() {
	if s.table != nil {
		s.table.Free()
		s.table = nil
		s.recount()
		for _, w := range s.workers {
			job.Free(s.job.Meter, (*[]recentEntry)(&w.recent))
			w.isThrifty = false
		}
	}
}

func (s *Search) recount() {
	s.job.Solved += s.Positions() - s.counted
	s.counted = s.Positions()
}

// begin readies the table, and the leader with the position as its only node.
func (s *Search) begin(root game.Position) (table.Bounds, error) {
	if s.table == nil {
		s.table = table.NewTranspositions(s.job.Meter, s.identity.Keys, s.job.Limit()-2*s.job.Limit()/scratchShare, table.MeetBounds)
		if err := s.table.MakeRoom(); err != nil {
			s.Forget()
			return table.Bounds{}, err
		}
	}
	b, err := s.workers[0].begin(root)
	return b, s.keepFault(err)
}

// keepFault has each later query return a wrong hint.
func (s *Search) keepFault(err error) error {
	if fault, isWrong := errors.AsType[wrongHint](err); isWrong {
		s.job.Fault = fault.error
		return fault.error
	}
	return err
}

func (w *worker) begin(root game.Position) (table.Bounds, error) {
	w.popTo(mark{})
	w.expansion = expansion{}
	w.depth, w.side, w.parent, w.err, w.mayRest = 0, 0, 0, nil, false
	if result := w.rules.Result; result != nil {
		if o := result(root); o != job.Unknown {
			b := w.finished(o)
			return b, w.err
		}
	}
	if !w.push(root, reward{}, w.hint(root)) {
		return table.Unbounded(), w.err
	}
	w.nodes[0].own, w.nodes[0].mayBeStored = w.nodes[0].own.Meet(w.lookUp(0)), false
	if w.base.HasBounds() {
		w.nodes[0].own = w.nodes[0].own.Meet(w.kept(w.nodes[0].s))
	}
	return w.nodes[0].own, w.err
}

// Known returns what the search has proved of a stand-in at which the game goes on.
func (s *Search) Known(standIn game.Position) table.Bounds {
	if s.table == nil {
		return table.Unbounded()
	}
	key := s.identity.KeyOf(standIn)
	hash, err := s.table.Hash(key)
	if err != nil {
		return table.Unbounded() // a search meets the error
	}
	return s.table.Get(key, hash).Bounds()
}

// depthFor returns how deep the search for a threshold may go.
func (s *Search) depthFor(t int32) int {
	switch {
	case s.isBounded(t) || s.Patience != Usual:
		return max(s.scratch/frameBytes, 2*UsualDepth)
	case s.scale == margins:
		return 2 * UsualDepth
	}
	return UsualDepth
}

// isBounded reports whether a threshold asks for a win or a loss within so many moves.
func (s *Search) isBounded(t int32) bool { return s.scale == distances && (t > 1 || t < 0) }

// mostPositionsFor returns the positions from which an exhaustive search is quicker. That leaves out nearly
// as much in a game with no referee, and an index that is dense is a far better store.
func (s *Search) mostPositionsFor(t int32) int {
	r := s.rules
	fits := float64(r.Size) < float64(s.job.Limit())/2
	if r.Index == nil || r.Result != nil || s.hasHints || s.scale == margins || s.isBounded(t) || s.Patience == Patient || !fits {
		return math.MaxInt
	}
	return table.DenseFrom(r.Size)
}

// Prove returns bounds that tell whether the value of a position is at least t.
func (s *Search) Prove(root game.Position, t int32) (table.Bounds, error) {
	// In a long game a near end is worth as much of the work as the rest, since that may never finish.
	growth, share := int64(roundGrowth), int64(nearShare)
	if s.Patience != Usual && s.scale == distances {
		growth, share = 2, 1
	}
	b, err := s.begin(root)
	for work := int64(firstRound); err == nil && !b.Settle(t); work = min(work, math.MaxInt64/16) * growth {
		b, err = s.round(root, t, work)
		if err == nil && !b.Settle(t) && s.scale == distances && !s.isBounded(t) {
			b, err = s.LookNear(root, work/share)
		}
	}
	return b, err
}

// StartQuery forgets how the last query went, but none of its results.
func (s *Search) StartQuery() { s.Patience, s.balance = Usual, balance{} }

// round searches for at most so much work, and returns what is then known.
func (s *Search) round(root game.Position, t int32, work int64) (b table.Bounds, err error) {
	defer s.recount()
	defer s.base.Roots().Flush()
	s.maxDepth, s.mostPositions, s.minds = s.depthFor(t), s.mostPositionsFor(t), !s.isBounded(t)
	s.workers[0].review()
	if s.job.Workers() > 1 && work >= teamRound {
		b, err = s.runTeam(root, t, work)
	} else {
		b, err = s.workers[0].run(root, t, work)
	}
	if errors.Is(err, errRoundOver) {
		return s.begin(root)
	}
	return b, s.keepFault(err)
}

func (w *worker) run(root game.Position, t int32, work int64) (table.Bounds, error) {
	defer w.trim()
	b, err := w.begin(root)
	if err != nil || b.Settle(t) {
		return b, err
	}
	w.stopAt, w.pollAt, w.path = w.work+work, w.work, path{}
	w.base.Roots().Hold(w.nodes[0].s)
	w.tellTable()
	if w.err == nil {
		b = w.prove(0, t)
	}
	return b, w.err
}

// trim leaves a worker holding little between rounds.
func (w *worker) trim() {
	w.table.Note(&w.tally)
	w.popTo(mark{})
	if job.SizeOf[node](cap(w.nodes)) > 64<<10 {
		w.nodes, w.keys, w.choices, w.boxes = nil, nil, nil, position.Pool{}
	}
}

// pollWork is a few dozen positions, so that even slow rules are soon stopped.
const pollWork = 128

func (w *worker) poll() {
	w.pollAt = w.work + int64(w.job.Gap(pollWork))
	switch {
	case w.leads && w.work >= w.stopAt:
		w.fail(errRoundOver)
	case w.leads && w.table.Len() > w.mostPositions:
		w.fail(errDense)
	case w.leads && w.Patience == OnTrial && w.trial.fails():
		w.fail(errCrowded)
	case w.Patience == OnTrial && len(w.nodes) > mostWaiting:
		w.fail(errTooWide)
	case w.leads:
		w.mayRest = w.team == nil
		w.fail(w.job.Report(w.job.Solved-w.counted+w.table.Len(), 0))
	}
	if w.team.Heed() {
		w.fail(errRoundOver)
	}
	if w.team != nil && w.err == nil {
		w.lookAbove()
	}
}

func (w *worker) tellTable() {
	const cachedKeys = 1 << 14
	w.isCached = w.table.Len() < cachedKeys
	if !w.table.Note(&w.tally) {
		w.fail(w.team.Alone(w.table.MakeRoom))
	}
}
