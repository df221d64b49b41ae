package check

import (
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
)

// diveWork is for some four thousand moves of a game that has a few from each position.
const diveWork = 4 * spotWork

// needsDive reports whether sampling may have reached no end of the game. That of a part does not count.
func (c *checker) needsDive() bool { return !c.hasDived && (!c.hasEnded || c.Split != nil) }

// checkEnding is for a long game. Far from the end all its positions
// may look alike, so this plays one game out without checking it, and samples from its last moves.
func (c *checker) checkEnding(start game.Position) error {
	const lastMoves, shortGame = 16, 64
	c.hasDived = true
	line, err := c.dive(start)
	if len(line) == 0 || c.hasEnded && len(line) < shortGame {
		return err
	}
	starts := slices.Clone(line[max(len(line)-lastMoves, 0):])
	slices.Reverse(starts)
	// An earlier position with the key or the index of the last goes first, so that the two are compared.
	if i := slices.IndexFunc(line, func(s game.Position) bool { return c.countAsOne(s, starts[0]) }); i >= 0 {
		starts = slices.Insert(starts, 0, line[i])
	}
	c.end = c.work + spotWork/4
	return c.sample(starts)
}

// dive returns the positions of a random game, or none if that does not end in time.
func (c *checker) dive(s game.Position) (line []game.Position, err error) {
	c.end = c.work + diveWork
	for c.hasTime() {
		line = append(line, s)
		if c.Result != nil && !c.IgnoresResult && c.Result(s) != job.Unknown {
			return line, nil
		}
		moves, err := c.list(c.moves(), s, nil)
		if err != nil {
			return nil, err
		}
		if len(moves.positions) == 0 {
			return line, nil
		}
		s = moves.positions[c.random.IntN(len(moves.positions))]
		if c.CheckMove != nil && c.CheckMove(s) != nil {
			break
		}
	}
	return nil, nil
}

// countAsOne reports whether a search would keep one result for both positions.
func (c *checker) countAsOne(a, b game.Position) bool {
	a, b = c.StandIn(a), c.StandIn(b)
	if c.Index != nil && !c.IsPartial && (c.Result == nil || c.Result(b) == job.Unknown) {
		return c.Index(a) == c.Index(b)
	}
	first, _ := c.keys.Number(a, true) // a probe meets any error
	second, _ := c.keys.Number(b, true)
	return first == second
}
