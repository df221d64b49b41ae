package check

import (
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
)

// placeOf returns the index of the stand-in of a position, and whether the game's list has one there.
func (c *checker) placeOf(s game.Position) (index int, isListed bool, err error) {
	s = c.StandIn(s)
	index = c.Index(s)
	if index < 0 || index >= c.Size {
		return index, false, c.BadIndex(s, index)
	}
	listed, isListed := c.Position(index)
	if !isListed || !c.strict {
		return index, isListed, nil
	}
	want, err := c.keys.Number(s, true)
	if err != nil {
		return index, true, err
	}
	got, err := c.keys.Number(c.StandIn(listed), true)
	if err == nil && got != want {
		err = found("the Index of %s is %d, but Position(%d) is %s", c.Name(s), index, index, c.Name(listed)).Advise("Position must undo Index")
	}
	return index, true, err
}

// sampleList probes some of the game's list. A strict check also looks in it for all that has been probed.
func (c *checker) sampleList() error {
	// A list up to this size is taken in a random order, and any longer one at random.
	const shortList = 1 << 12
	var order []int
	if c.Size <= shortList {
		order = c.random.Perm(max(c.Size-1, 0))
	}
	for n := 0; n < c.Size && c.hasTime(); n++ {
		index := int(c.random.Int64N(int64(c.Size))) // which is the same on every platform
		switch {
		case n == 0:
			index = 0 // where a fault of all the list is plainest
		case order != nil:
			index = 1 + order[n-1]
		}
		if err := c.probeListed(index); err != nil {
			return err
		}
	}
	for i := 0; i < len(c.order) && c.strict; i++ {
		p := c.order[i]
		if !c.IsNumbered(c.Index(c.StandIn(p.s))) {
			continue
		}
		for _, s := range append([]game.Position{p.s}, p.moves...) {
			switch _, isListed, err := c.placeOf(s); {
			case err != nil:
				return err
			case !isListed:
				return found("Position reports false for the Index of %s, or of its stand-in", c.Name(s)).Advise("it must list all that can follow")
			}
		}
		if err := c.meter.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) probeListed(index int) error {
	c.work++
	s, ok := c.Position(index)
	if !ok {
		return c.meter.Err()
	}
	// With symmetries, only the index of a stand-in need be its own.
	if c.Canonical == nil && c.Index(s) != index {
		return c.WrongPosition(index, s)
	}
	if _, err := c.probe(s); err != nil {
		return err
	}
	return c.probeTwins()
}

// checkUnmoves compares Unmoves with Moves, both ways, on the probes in a random order.
func (c *checker) checkUnmoves() error {
	if c.Unmoves == nil {
		return nil
	}
	for _, i := range c.random.Perm(len(c.order)) {
		if !c.hasTime() {
			break
		}
		p := c.order[i]
		if !c.IsNumbered(c.Index(c.StandIn(p.s))) {
			continue
		}
		index, isListed, err := c.placeOf(p.s)
		if isListed && err == nil {
			err = c.checkChildren(p, index)
		}
		if isListed && err == nil {
			err = c.checkParents(c.StandIn(p.s), index)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// some returns a few of the positions for a spot check, which thus gets to more probes, and all for a strict one.
func (c *checker) some(positions []game.Position) []game.Position {
	const few = 3
	if c.strict || len(positions) <= few {
		return positions
	}
	return []game.Position{positions[0], positions[c.random.IntN(len(positions))], positions[len(positions)-1]}
}

// leadsTo reports whether a listing may have a position whose stand-in has the index.
func (c *checker) leadsTo(list listing, index int) bool {
	return list.cut || slices.ContainsFunc(list.positions, func(s game.Position) bool { return c.Index(c.StandIn(s)) == index })
}

// checkChildren looks for a move that Unmoves does not take back.
func (c *checker) checkChildren(p *probe, index int) error {
	for _, move := range c.some(p.moves) {
		if !c.hasTime() {
			break
		}
		parents, err := c.collect(iterator{"Unmoves", c.Unmoves}, c.capture(c.StandIn(move)), c.strict)
		if err != nil {
			return err
		}
		if !c.leadsTo(parents, index) {
			return found("%s has a move to %s, but Unmoves of that does not yield it", c.Name(p.s), c.Name(move))
		}
	}
	return nil
}

// checkParents looks for a position that Unmoves yields, but that has no move back.
func (c *checker) checkParents(s game.Position, index int) error {
	unmoves := iterator{"Unmoves", c.Unmoves}
	parents, err := c.collect(unmoves, c.capture(s), c.strict)
	if err == nil && c.strict {
		err = c.checkStops(unmoves, s, len(parents.positions))
	}
	if err != nil {
		return err
	}
	for _, parent := range c.some(parents.positions) {
		_, isListed, err := c.placeOf(parent)
		if err != nil || !c.hasTime() {
			return err
		}
		if !isListed || c.Result != nil && c.Result(parent) != job.Unknown {
			continue
		}
		moves, err := c.list(c.moves(), parent, nil)
		if err != nil {
			return err
		}
		if !c.leadsTo(moves, index) {
			return found("Unmoves of %s yields %s, which has no move to it", c.Name(s), c.Name(parent))
		}
	}
	return nil
}
