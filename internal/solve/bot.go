package solve

import (
	"errors"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/solve/check"
	"github.com/cgt/cgt/internal/solve/guess"
	"github.com/cgt/cgt/internal/table"
)

// A move by a deadline takes three steps. An exact search gets a share of the time, in case the game is small or
// near its end. Most of the rest goes to a guess. Last, exact searches look ever further for a win that the guess has
// missed, or a loss that it leads to. All that a choice claims comes from the exact searches.

// A Choice is a move, and what is proved of it.
type Choice struct {
	game.Move
	Outcome job.Outcome // Unknown for a guess
	Depth   int
	// In a game for points, these take the place of the outcome.
	Margin  points.Gain
	IsExact bool
}

// The shares of the time that is left, for each step.
const (
	checkShare = 0.125
	// The exact search gets more where a guess has little to go by, and where it has a shortcut or the end is in sight.
	solveShare, blindSolveShare, likelySolveShare = 0.06, 0.25, 0.5
	guessShare                                    = 0.93
)

const (
	// The tables take so many bytes for each second of a move and each worker: about what two moves fill.
	guessRate, proofRate = 64 << 20, 256 << 20
	leastProofBytes      = 16 << 20
	// mostCandidates is how many moves a guess chooses from.
	mostCandidates = 1 << 12
	// mostProvedDepth ends the last step in a small game that is drawn.
	mostProvedDepth = 1 << 10
)

// A bot keeps its work from move to move, in a fixed amount of memory.
type bot struct {
	*Plan
	clock   *clock
	guesser *guess.Search
	// prover is a second plan for the game, so that its results can be dropped when they fill its memory. The bot's own has the user's.
	prover               *Plan
	newPlan              func(*job.Job) *Plan
	proofs               *job.Meter // counts the prover's memory against the limit
	proofRoom, guessRoom int64
}

// chooseMove returns the best move that can be found in time. newPlan makes another plan for the same game.
func (p *Plan) chooseMove(s Position, c *clock, newPlan func(*job.Job) *Plan) (Choice, error) {
	p.Job.Watch(c.after(checkShare))
	if err := p.SpotCheck(check.Before, s); err != nil && !isUnfinished(err) {
		return Choice{}, err
	}
	p.Job.Haste = p.hasteFor(s)
	defer func() { p.Job.Haste = 0 }()
	if p.bot == nil {
		p.bot = &bot{Plan: p, guesser: guess.New(p.Job, &p.Rules, p.base), newPlan: newPlan, proofs: p.Job.Scratch()}
	}
	b := p.bot
	b.clock = c
	defer b.releaseSpareRoom()
	if err := b.reserve(s); err != nil {
		return Choice{}, err
	}
	b.guesser.Follow(s)
	choice, err := b.choose(s)
	if err == nil {
		b.guesser.Play(s, choice.To)
	}
	return choice, err
}

// hasteFor times a few moves. Searches read the clock every hundred moves or so, which is too seldom if those are slow.
func (p *Plan) hasteFor(s Position) uint8 {
	const sample, quickMove = 4, time.Microsecond
	start, moves := time.Now(), 0
	_ = p.Rules.EachMove(s, func(move game.Move) (bool, error) { // a search meets any error
		moves++
		_, err := p.Rules.Verdict(move.To)
		if p.Rules.Estimate != nil {
			p.Rules.Estimate(move.To)
		}
		return moves < sample, err
	})
	return uint8(bits.Len64(uint64(time.Since(start) / sample / quickMove)))
}

// reserve sizes the tables by the time for a move. They grow only if that does.
func (b *bot) reserve(s Position) error {
	seconds := b.clock.left().Seconds() * float64(b.Job.Workers())
	limit := float64(b.Job.Limit())
	room := int64(min(max(proofRate*seconds, leastProofBytes), limit/4))
	if room > 2*b.proofRoom {
		b.prover, b.proofRoom = nil, room
	}
	b.proofs.Close()
	b.guessRoom = int64(min(guessRate*seconds, limit/8))
	if err := b.proofs.Reserve(float64(b.proofRoom)); err != nil {
		return err
	}
	if b.prover == nil || b.prover.Job.Used() > b.proofRoom/2 && !b.prover.isSolved(s) {
		b.renewProver()
	}
	b.prover.Job.Haste = b.Job.Haste
	return nil
}

func (b *bot) releaseSpareRoom() {
	if b.prover != nil {
		b.proofs.Release(max(b.proofs.Own()-b.prover.Job.Used(), 0))
	}
}

func (b *bot) renewProver() {
	b.prover = b.newPlan(&job.Job{Meter: b.Job.Part(b.proofRoom), Haste: b.Job.Haste})
	if b.kept != nil {
		b.prover.Keepers().Adopt(b.kept)
	}
}

// isSolved reports whether the outcome or the margin of a position takes no search.
func (p *Plan) isSolved(s Position) bool {
	if !p.Rules.IsScoring() {
		return p.known(s).Outcome() != job.Unknown
	}
	_, hasTotals := p.knownTotals(s)
	return hasTotals || p.known(s).IsExact()
}

// isUnfinished reports whether an error of an exact search leaves room for a guess.
func isUnfinished(err error) bool {
	return isOutOfReach(err) || errors.Is(err, errTimeUp) || errors.Is(err, job.ErrCycle) || errors.Is(err, job.ErrOverflow)
}

func (b *bot) choose(s Position) (Choice, error) {
	share := solveShare
	if b.Shortcut.Outcome != nil || b.Shortcut.Totals != nil || b.isSolved(s) || b.prover.isSolved(s) {
		share = likelySolveShare
	} else if b.Rules.Estimate == nil {
		share = blindSolveShare
	}
	if choice, err := b.solve(s, share); !isUnfinished(err) {
		return choice, err
	}
	for {
		if choice, err := b.guessAndVerify(s); !errors.Is(err, errAllRefuted) {
			return choice, err
		}
	}
}

// solve gives the exact search a share of the time. The tables of a built-in game, and results that the user has asked for, are in the bot's own plan.
func (b *bot) solve(s Position, share float64) (Choice, error) {
	p := b.prover
	if b.game.Name != nil || b.isSolved(s) {
		p = b.Plan
	}
	p.Job.Watch(b.clock.after(share))
	p.start()
	choice, err := p.exactChoice(s)
	b.method, b.gaveUp = p.method, p.gaveUp
	if errors.Is(err, job.ErrLimit) && p == b.prover && !p.isSolved(s) {
		b.renewProver()
	}
	if err == nil && choice.Outcome == job.Win && p.Shortcut.Outcome == nil && !p.known(s).IsExact() {
		return b.verify(s, choice)
	}
	return choice, err
}

// exactChoice returns a move that keeps the outcome or the margin. It is the optimal one, unless that is out of reach in a game that is not lost.
func (p *Plan) exactChoice(s Position) (c Choice, err error) {
	if p.Rules.IsScoring() {
		c = Choice{Depth: math.MaxInt, IsExact: true}
		c.Move, err = p.GoodScoringMove(s)
		if err == nil {
			c.Margin, err = p.Margin(s)
		}
		return c, err
	}
	c.Outcome, err = p.Outcome(s)
	if err != nil {
		return c, err
	}
	c.To, err = p.GoodMove(s)
	if err != nil {
		return c, err
	}
	if !p.hasNoQuickerMove() {
		best, err := p.BestMove(s)
		if err == nil {
			c.To = best
		} else if c.Outcome == job.Loss || !isUnfinished(err) {
			return c, err
		}
	}
	c.Depth = depthOf(p.known(s))
	if p.Shortcut.Outcome != nil { // whose move may be a slower win than one that a search has found
		c.Depth = depthOf(p.known(c.To).Before())
	}
	return c, nil
}

// depthOf returns the moves within which a game that is solved ends, as far as the bounds tell.
func depthOf(b table.Bounds) int {
	if moves, isKnown := b.Length(); isKnown {
		return moves
	}
	return math.MaxInt
}

var errAllRefuted = errors.New("cgt: each of the moves that were tried loses")

// guessAndVerify goes on to the next best guess for as long as one is proved to lose.
func (b *bot) guessAndVerify(s Position) (Choice, error) {
	moves, proved, err := b.candidates(s)
	if err != nil {
		return Choice{}, err
	}
	if proved.Outcome == job.Win {
		return b.verify(s, proved)
	}
	if err := b.guesser.Reserve(b.guessRoom); err != nil {
		return Choice{}, err
	}
	if len(moves) == 1 {
		b.clock.cut(solveShare)
	}
	for len(moves) > 0 {
		b.Job.Watch(b.clock.after(guessShare))
		g, err := b.guesser.Best(s, moves)
		if err != nil && !errors.Is(err, errTimeUp) {
			return Choice{}, err
		}
		if g.IsSettled {
			if choice, err := b.solve(s, likelySolveShare); !isUnfinished(err) {
				return choice, err
			}
		}
		b.method, b.gaveUp = ByGuess, errNoTime
		if b.Rules.IsScoring() {
			return Choice{Move: moves[g.Index], Depth: g.Depth, Margin: b.Rules.Scale.Round(g.Value)}, nil
		}
		if proved.Outcome == job.Loss {
			proved.Move = moves[g.Index]
			return proved, nil
		}
		choice, err := b.verify(s, Choice{Move: moves[g.Index]})
		if choice.Outcome != job.Loss || err != nil {
			return choice, err
		}
		moves = slices.Delete(moves, g.Index, g.Index+1)
	}
	return Choice{}, errAllRefuted
}

var errNoTime = &job.GaveUp{Reason: "no exact search ended by the deadline"}

// candidates returns the moves that are not proved to lose, or else all. If one is proved to win, or all to lose, so does it say.
func (b *bot) candidates(s Position) (moves []game.Move, proved Choice, err error) {
	var lost []game.Move
	best, room := table.Exactly(-table.Infinity), b.proofRoom/8
	timer := b.clock.overtime()
	err = b.Rules.EachMove(s, func(move game.Move) (bool, error) {
		worth := table.Unbounded()
		if !b.Rules.IsScoring() {
			worth = b.known(move.To).Meet(b.prover.known(move.To)).Before()
		}
		if worth.Lo > max(best.Lo, 0) {
			proved.Move = move
		}
		best = best.Better(worth)
		if worth.Hi >= 0 {
			moves = append(moves, move)
			room -= int64(b.Rules.Positions.Footprint(move.To, s))
		} else if len(lost) < mostListedLosses {
			lost = append(lost, move)
		}
		if len(moves) == mostCandidates || room < 0 || timer.Err() != nil {
			best.Hi = table.Infinity // as the rest are not seen
			return false, nil
		}
		return true, nil
	})
	if len(moves) == 0 {
		moves = lost
	}
	if len(moves) == 0 && err == nil {
		err = b.Rules.GameOver(s)
	}
	proved.Outcome, proved.Depth = best.Outcome(), depthOf(best)
	return moves, proved, err
}

// mostListedLosses is how many moves a guess chooses from in a game that is lost.
const mostListedLosses = 256

// verify looks ever further for a win from s, and for a loss after a guess. It returns the first that it finds. Otherwise
// it returns the choice that it is given, which is a guess or a win that may not be the quickest.
func (b *bot) verify(s Position, choice Choice) (Choice, error) {
	p, isGuess, most := b.prover, choice.Outcome == job.Unknown, mostProvedDepth
	if !isGuess {
		most = min(choice.Depth-1, most)
	}
	p.start()
	for depth := 1; depth <= most; depth++ {
		// To pass over a win in one move would look foolish.
		p.Job.Watch(b.clock.after(1))
		if depth == 1 {
			p.Job.Watch(b.clock.overtime())
		}
		wins, err := p.WinsWithin(s, depth)
		if wins && err == nil {
			p.Job.Watch(b.clock.overtime())
			win := Choice{Outcome: job.Win, Depth: depth}
			win.To, err = p.moveWorth(s, table.Won-int32(depth))
			if err == nil {
				b.method, b.gaveUp = ByAlphaBeta, nil
				return win, nil
			}
		}
		loses := false
		if err == nil && isGuess {
			loses, err = p.WinsWithin(choice.To, depth-1)
		}
		switch {
		case isUnfinished(err):
			return choice, nil
		case loses || err != nil:
			return Choice{Move: choice.Move, Outcome: job.Loss, Depth: depth}, err
		case isGuess:
			choice.Depth = depth
		}
	}
	return choice, nil
}
