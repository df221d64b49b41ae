package check

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
)

// A claim is a hint that only a search can test: that a position plays as some others do together.
type claim struct {
	by     hint
	s      game.Position
	others []game.Position
	// Of the probe that has led to it.
	key, count int
}

// errTooLong ends the test of a claim that has had its share of the work.
var errTooLong = errors.New("cgt: the claim takes too long to test")

// testClaims takes those first that are likely to be near the end of the game: the latest of those with the fewest moves.
func (c *checker) testClaims() error {
	const leastShares = 4
	slices.Reverse(c.claims)
	slices.SortStableFunc(c.claims, func(a, b claim) int { return cmp.Compare(a.count, b.count) })
	end, share := c.end, (c.end-c.work)/leastShares
	for _, claim := range c.claims {
		if c.work >= end {
			break
		}
		c.end = min(c.work+share, end)
		if err := c.test(claim); err != nil {
			return cmp.Or(c.plainestFault(), err)
		}
	}
	return nil
}

func (c *checker) test(claim claim) (err error) {
	if c.ByValue || claim.by == bySplit {
		err = c.testValues(claim)
	} else {
		err = c.testShapes(claim)
	}
	if errors.Is(err, errTooLong) {
		return nil
	}
	return err
}

// plainestFault tests the claims on positions that have been valued, in that order. The first is nearest to the end.
func (c *checker) plainestFault() error {
	if c.plain == nil {
		return nil
	}
	byKey := map[int]claim{}
	for _, claim := range c.claims {
		byKey[claim.key] = claim
	}
	for _, key := range c.plain.order {
		if claim, exists := byKey[key]; exists {
			if err := c.test(claim); err != nil {
				return err
			}
		}
	}
	return nil
}

// plainMoves lists the moves for a search that takes no hint.
func (c *checker) plainMoves(s game.Position) (listing, error) {
	if !c.hasTime() {
		return listing{}, errTooLong
	}
	moves, err := c.list(c.moves(), s, nil)
	isRefused := func(move game.Position) bool { return c.CheckMove != nil && c.CheckMove(move) != nil }
	if err == nil && (moves.cut || slices.ContainsFunc(moves.positions, isRefused)) {
		err = errTooLong
	}
	return moves, err
}

// testShapes compares the trees of play from two positions whose moves have other stand-ins, to ever
// greater depths. Under a true symmetry the trees are alike. But if the game has no end in reach and all their
// positions have as many moves, as huge heaps do, that says nothing in their favour, and the breach of the contract stands.
func (c *checker) testShapes(claim claim) (err error) {
	const deepest, leastEvidence = 32, 8
	counts := map[int]int{} // positions, by their number of moves
	for depth := 2; depth <= deepest && err == nil; depth *= 2 {
		var ours, theirs uint64
		ours, err = c.shape(claim.s, depth, counts)
		if err == nil {
			theirs, err = c.shape(claim.others[0], depth, counts)
		}
		if err == nil && ours != theirs {
			return c.merges(claim.by, claim.s, claim.others[0])
		}
	}
	if !c.hasEnded && len(counts) == 1 && counts[claim.count] >= leastEvidence && !c.keysHoldPointers() {
		return c.merges(claim.by, claim.s, claim.others[0])
	}
	return err
}

// shape returns a hash of the tree of play from a position, to a depth.
func (c *checker) shape(s game.Position, depth int, counts map[int]int) (sum uint64, err error) {
	if c.Result != nil && !c.IgnoresResult {
		if result := c.Result(s); result != job.Unknown {
			counts[0]++
			return uint64(result), nil
		}
	}
	if depth == 0 {
		return 0, nil
	}
	moves, err := c.plainMoves(s)
	if err != nil {
		return 0, err
	}
	counts[len(moves.positions)]++
	if len(moves.positions) == 0 && c.Final != nil {
		return uint64(c.Final(s)), nil
	}
	marks := make([]uint64, len(moves.positions))
	for i, move := range moves.positions {
		below, err := c.shape(move, depth-1, counts)
		if err != nil {
			return 0, err
		}
		marks[i] = position.Mix(moves.rewards[i], below)
	}
	if c.hasNewKeys {
		// Nothing has shown that the moves differ, so the rules may only have left out a symmetric one.
		slices.Sort(marks)
		marks = slices.Compact(marks)
	}
	for _, mark := range marks {
		sum += mark
	}
	return sum, nil
}

// Values are those of positions that add. Equal values have equal numbers, and 0 is that of no move.
type Values interface {
	// Of returns the value of a position, given the value and the reward of each move.
	Of(options, rewards []uint64) (uint64, error)
	Add(a, b uint64) (uint64, error)
	Name(value uint64) string
}

type nimbers struct{}

func (nimbers) Add(a, b uint64) (uint64, error) { return a ^ b, nil }
func (nimbers) Name(value uint64) string        { return strconv.FormatUint(value, 10) }

func (nimbers) Of(options, _ []uint64) (mex uint64, err error) {
	slices.Sort(options)
	for _, option := range options {
		if option == mex {
			mex++
		}
	}
	return mex, nil
}

// A valuer remembers the values that Moves alone has given, by key.
type valuer struct {
	Values
	known map[int]uint64
	order []int // of the known keys
	open  map[int]bool
}

func (c *checker) testValues(claim claim) error {
	if c.plain == nil {
		c.plain = &valuer{Values: nimbers{}, known: map[int]uint64{}, open: map[int]bool{}}
		if c.NewValues != nil {
			c.plain.Values = c.NewValues(c.meter)
		}
	}
	want, err := c.valueAnew(claim.s)
	sum := uint64(0)
	for i := 0; i < len(claim.others) && err == nil; i++ {
		var v uint64
		v, err = c.valueAnew(claim.others[i])
		if err == nil {
			sum, err = c.plain.Add(sum, v)
		}
	}
	if err != nil || sum == want || claim.by == bySplit && !c.strict && c.movesInOnePart(claim) {
		return err
	}
	s, value, otherValue := c.Name(claim.s), c.plain.Name(want), c.plain.Name(sum)
	switch claim.by {
	case bySplit:
		return found("Split of %s, whose value is %s, yields %s, whose values add up to %s", s, value, c.names(claim.others), otherValue).
			Advise("a move must change just one part")
	case byCanonical:
		return found("Canonical merges %s, whose value is %s, with %s, whose value is %s", s, value, c.Name(claim.others[0]), otherValue).
			Advise("a symmetry must not swap the players")
	default:
		return c.merges(claim.by, claim.s, claim.others[0])
	}
}

func (c *checker) names(parts []game.Position) string {
	var names []string
	for _, part := range parts {
		names = append(names, c.Name(part))
	}
	return job.Brief(names)
}

// movesInOnePart reports whether the whole has just the moves of one of its parts. Moves may then have been
// written for parts alone, which is all that a search for a value asks it about.
func (c *checker) movesInOnePart(claim claim) bool {
	whole, _, err := c.probeAlone(claim.s)
	return err == nil && slices.ContainsFunc(claim.others, func(s game.Position) bool {
		part, _, err := c.probeAlone(s)
		return err == nil && part.key != whole.key && part.count > 0 && part.byKey == whole.byKey
	})
}

// valueAnew goes by the moves of this very position, whatever another with its key is worth.
func (c *checker) valueAnew(s game.Position) (uint64, error) {
	moves, err := c.plainMoves(s)
	options := make([]uint64, len(moves.positions))
	for i := 0; i < len(options) && err == nil; i++ {
		options[i], err = c.value(moves.positions[i])
	}
	if err != nil {
		return 0, err
	}
	return c.plain.Of(options, moves.rewards)
}

func (c *checker) value(s game.Position) (uint64, error) {
	const deepest = 1 << 12 // which keeps the stack to a few megabytes
	key, err := c.keys.Number(s, true)
	if v, known := c.plain.known[key]; known || err != nil {
		return v, err
	}
	if c.plain.open[key] || len(c.plain.open) == deepest {
		return 0, errTooLong
	}
	c.plain.open[key] = true
	defer delete(c.plain.open, key)
	v, err := c.valueAnew(s)
	if err == nil {
		c.plain.known[key], c.plain.order = v, append(c.plain.order, key)
	}
	return v, err
}
