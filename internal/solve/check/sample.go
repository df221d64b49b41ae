package check

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// Work is counted in moves of small positions.
const (
	callWork = 16 // for a call of one of the game's iterators
	// strictWork takes about a second, and covers some ten thousand positions of a board game.
	strictWork = 6_000_000
	// longestGame cuts short a random game that goes round.
	longestGame = 500
	// roamEvery is the moves of random games after which the nearest positions are taken from there.
	roamEvery = 64
)

// A checker samples positions and compares how they play.
type checker struct {
	Rules
	meter     *job.Meter
	strict    bool
	lists     bool // the game's list of positions is under test too
	roams     bool // the positions nearest to the starts have been checked before
	random    *rand.Rand
	work, end int // the work so far, and that at which the step in hand stops

	keys      *table.Memo
	isMutable bool
	// seesInside says that a snapshot may tell apart the positions with one key.
	seesInside bool
	// hasNewKeys says that the same move has been seen to get another key, which is a new address.
	hasNewKeys bool
	// hasEnded says that a position has been probed at which the game is over.
	hasEnded bool
	hasDived bool

	probed         map[look]*probe
	byKey, byIndex map[int]*probe
	probes         int // made so far
	// Of one round of sampling.
	order   []*probe
	met     meetings
	claims  []claim
	answers map[question]bool

	plain *valuer // nil until a claim needs it
}

// A look is how a position appears from outside.
type look struct {
	key      int
	snapshot uint64
}

func newChecker(m *job.Meter, r Rules, strict bool, seed uint64) *checker {
	// Behind a pointer may lie what other goroutines are changing, and a spot check must not read that.
	isSelfContained := !r.Positions.Has(reflect.Map, reflect.Pointer, reflect.Interface)
	return &checker{
		Rules: r, meter: m, strict: strict, random: rand.New(rand.NewPCG(1, seed)),
		keys: table.NewMemo(m, r.Distinct()), isMutable: r.Positions.IsMutable(),
		seesInside: strict || r.Key != nil && isSelfContained,
		probed:     map[look]*probe{}, byKey: map[int]*probe{}, byIndex: map[int]*probe{},
	}
}

// Strictly checks the rules on positions that can follow the starts, and on some of the game's list.
func Strictly(m *job.Meter, r Rules, starts []game.Position) error {
	c := newChecker(m.Scratch(), r, true, 0)
	defer c.meter.Close()
	c.lists = r.Position != nil
	return c.run(starts, strictWork)
}

// run spends about so much work on a round of sampling.
func (c *checker) run(starts []game.Position, work int) error {
	defer c.endRound()
	c.met = newMeetings()
	begin := c.work
	var steps []func() error
	if len(starts) > 0 {
		steps = append(steps, func() error { return c.sample(starts) })
	}
	if c.lists {
		steps = append(steps, c.sampleList, c.checkUnmoves)
	}
	if c.Bounded != nil {
		steps = append(steps, c.testBounds)
	}
	steps = append(steps, c.testClaims)
	for i, step := range steps {
		// The first step has two shares, and each gets what those before it have left.
		c.end = begin + work*(i+2)/(len(steps)+1)
		if err := step(); err != nil {
			return err
		}
		if i == 0 && len(starts) > 0 && work >= spotWork && c.needsDive() {
			before := c.work
			if err := c.checkEnding(starts[0]); err != nil {
				return err
			}
			begin += c.work - before
		}
	}
	return nil
}

// endRound lets go of the moves, which may share memory with positions that the caller goes on to change.
func (c *checker) endRound() {
	for _, p := range c.order {
		p.moves, p.parts = nil, nil
	}
	c.order, c.met, c.claims, c.answers = nil, meetings{}, nil, nil
}

func (c *checker) hasTime() bool { return c.work < c.end }

// weigh returns the work of handling a position once.
func (c *checker) weigh(s, parent game.Position) int {
	const bytesEach = 64
	return 1 + (c.Positions.Size()+c.Positions.Contents(s, parent))/bytesEach
}

// sample shares its work between the positions nearest to the starts, which often transpose, and those
// of random games to their ends, where most rules have their special cases.
func (c *checker) sample(starts []game.Position) error {
	nearest, game := slices.Clone(starts), randomGame{starts: starts}
	followed := map[look]bool{}
	lead := 0 // of the work on the nearest positions over that on games
	for isFirst := true; isFirst || c.hasTime(); isFirst = false {
		before, isExhausted := c.work, len(nearest)+len(c.met.twins) == 0
		if isExhausted && !c.roams {
			break
		}
		if lead > 0 || isExhausted {
			p, err := c.probe(game.next(c.random))
			if err != nil {
				return err
			}
			game.path, lead = append(game.path, p), lead-(c.work-before)
			if c.roams && len(p.moves) > 0 && c.random.IntN(roamEvery) == 0 {
				nearest = slices.Clone(p.moves)
			}
			continue
		}
		if len(nearest) > 0 {
			p, err := c.probe(nearest[0])
			if err != nil {
				return err
			}
			nearest = nearest[1:]
			if !followed[p.look] {
				followed[p.look] = true
				nearest = append(append(nearest, p.parts...), p.moves...)
			}
		}
		if err := c.probeTwins(); err != nil {
			return err
		}
		lead += c.work - before
	}
	return nil
}

// A randomGame goes on from the last position of its path.
type randomGame struct {
	starts []game.Position
	path   []*probe
	length int // of the path when the game last branched off
}

// next returns the position after a random move. A game that is over mostly goes back only part of the way,
// as endings take the least work and tell the most.
func (g *randomGame) next(random *rand.Rand) game.Position {
	const oneIn = 4
	for len(g.path) > 0 {
		last := g.path[len(g.path)-1]
		switch {
		case len(g.path) == g.length+longestGame:
		case len(last.parts) > 0 && random.IntN(oneIn) == 0:
			return last.parts[random.IntN(len(last.parts))] // as a search goes on with the parts
		case len(last.moves) > 0:
			return last.moves[random.IntN(len(last.moves))]
		}
		g.length = random.IntN(len(g.path))
		if random.IntN(oneIn) == 0 {
			g.length = 0
		}
		g.path = g.path[:g.length]
	}
	return g.starts[random.IntN(len(g.starts))]
}

// A finding is a fault of the rules. A spot check passes over any other error, which the search
// reports if it matters.
type finding struct{ error }

func (f finding) Unwrap() error { return f.error }

func found(format string, args ...any) finding { return finding{job.Invalid(format, args...)} }

// Advise is [job.Error.Advise].
func (f finding) Advise(advice string) error {
	fault, _ := errors.AsType[*job.Error](f.error)
	return finding{fault.Advise(advice)}
}

// certain returns a finding or the context's error, and nil for any other.
func certain(err error, m *job.Meter) error {
	f, _ := errors.AsType[finding](err)
	return cmp.Or(f.error, m.Err())
}
