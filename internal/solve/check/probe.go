package check

import (
	"cmp"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/table"
)

// A probe is how one position plays.
type probe struct {
	s game.Position
	look
	result job.Outcome
	final  points.Gain // if it has no move
	count  int         // of its moves, or as many as were looked at
	// Hashes of the moves' stand-ins, by key and by index, or 0 if there are too many.
	byKey, byIndex uint64
	// While its round lasts: its moves, and its parts unless it is one.
	moves, parts []game.Position
}

// probe checks a position, unless it has been checked before.
func (c *checker) probe(s game.Position) (*probe, error) {
	p, isNew, err := c.probeAlone(s)
	if err != nil || !isNew || c.ByValue {
		return p, err
	}
	standIn := p
	if c.Canonical != nil {
		standIn, _, err = c.probeAlone(c.Canonical(s))
		if err == nil {
			err = c.compare(byCanonical, p, standIn)
		}
	}
	if err != nil {
		return nil, err
	}
	return p, c.checkIndex(standIn)
}

// probeAlone is probe without the stand-in. It reports whether the position is new.
func (c *checker) probeAlone(s game.Position) (p *probe, isNew bool, err error) {
	from := c.capture(s)
	key, err := c.keys.Number(s, true)
	err = cmp.Or(err, from.unchanged("the key function"), c.meter.Err())
	if err != nil {
		return nil, false, err
	}
	c.work += 2
	own, other := c.lookOf(s, key), c.byKey[key]
	if p := c.probed[own]; p != nil && (c.seesInside || c.Key == nil) {
		return p, false, nil
	}
	p = &probe{s: s, look: own}
	if err := c.play(p, from); err != nil {
		return nil, false, err
	}
	c.probes++
	c.hasEnded = c.hasEnded || p.count == 0
	c.probed[own], c.byKey[key], c.order = p, p, append(c.order, p)
	if other == nil {
		return p, true, nil
	}
	return p, c.seesInside, c.compare(byKey, other, p)
}

func (c *checker) lookOf(s game.Position, key int) look {
	// A position that shares a large board with all the others would take too long each time.
	const mostValues = 1 << 10
	if !c.seesInside {
		return look{key: key}
	}
	snapshot := c.snapshot(s)
	c.seesInside = c.strict || snapshot.Size <= mostValues
	return look{key, snapshot.Hash}
}

// play asks the rules about a position.
func (c *checker) play(p *probe, from captured) (err error) {
	if c.Result != nil {
		p.result, err = c.Judged(p.s, c.Result(p.s))
	}
	err = cmp.Or(err, from.unchanged("Result"))
	if err != nil || p.result != job.Unknown && !c.IgnoresResult {
		return err
	}
	moves, err := c.collect(c.moves(), from, c.strict)
	if err != nil {
		return err
	}
	p.count = len(moves.positions)
	if p.count == 0 && c.Final != nil {
		p.final = c.Final(p.s)
	}
	if p.count > 0 && p.result != job.Unknown {
		return found("Result says that %s is finished, but it has moves", from).Advise("a scoring game ends only where Moves yields nothing")
	}
	if err := c.checkSteady(p, from, moves); err != nil {
		return err
	}
	for i := 0; i < p.count && c.CheckMove != nil; i++ {
		if err := c.CheckMove(moves.positions[i]); err != nil {
			return err
		}
	}
	p.moves = moves.positions
	if err := c.sumUpMoves(p, moves); err != nil {
		return err
	}
	return c.split(p, from)
}

// checkSteady calls Moves again. A spot check does that only now and then.
func (c *checker) checkSteady(p *probe, from captured, first listing) error {
	const closelyWatched, watchEvery = 8, 8
	isDue := c.strict || c.probes < closelyWatched || c.probes%watchEvery == 0
	if err := c.checkRepeat(p, from, first, isDue); err != nil || !isDue {
		return err
	}
	return c.checkStops(c.moves(), p.s, p.count)
}

// checkRepeat lists the moves again, with all that a search may do meanwhile, if that is due or the position has changed.
func (c *checker) checkRepeat(p *probe, from captured, first listing, isDue bool) error {
	if err := c.checkAddresses(p, from, first); err != nil || first.cut {
		return err
	}
	hasChanged := c.hasOtherKey(p.s, p.key)
	if !isDue && !hasChanged {
		return nil
	}
	second, err := c.list(c.moves(), p.s, c.useMove)
	switch {
	case err != nil || second.cut || sumUp(first.keys, first.rewards) == sumUp(second.keys, second.rewards):
		return err
	case c.keysHoldPointers():
		return c.noteNewKeys(from)
	case hasChanged:
		return from.altered("Moves")
	}
	return found("the moves from %s change between calls", from).
		Advise("they may depend only on the position, and be listed in no slice that another method refills")
}

// useMove asks about a move what a search does, while Moves is still running.
func (c *checker) useMove(list *listing, to game.Position) error {
	key, err := c.keys.Number(to, true)
	list.keys = append(list.keys, key)
	if c.Result != nil && err == nil && (c.CheckMove == nil || c.CheckMove(to) == nil) {
		c.Result(to)
	}
	return err
}

// noteNewKeys is for moves that are new pointers at each call. They are never met again, which costs only time.
func (c *checker) noteNewKeys(from captured) error {
	c.hasNewKeys = true
	if c.strict {
		return job.New(job.ErrInvalid, ": the same moves from "+from.String()+" get new keys at each call", table.AddressAdvice)
	}
	return nil
}

// checkAddresses is for keys that are addresses, which stay the same when a buffer is filled again. It looks
// inside the positions if one address comes twice.
func (c *checker) checkAddresses(p *probe, from captured, moves listing) error {
	if !c.isMutable || c.Key != nil {
		return nil
	}
	keys := append([]int{p.key}, moves.keys...)
	slices.Sort(keys)
	if len(slices.Compact(keys)) > len(moves.keys) {
		return nil
	}
	var sums [2]uint64
	for i := range sums {
		again, err := c.collect(c.moves(), from, true)
		if err != nil || again.cut {
			return err
		}
		if j := slices.Index(again.keys, p.key); j >= 0 {
			sums[i] = again.snapshots[j].Hash
		}
	}
	if sums[0] != sums[1] {
		return from.altered("Moves")
	}
	return nil
}

// sumUpMoves hashes the stand-ins of the moves.
func (c *checker) sumUpMoves(p *probe, moves listing) (err error) {
	standIns, keys := moves.positions, moves.keys
	if c.Canonical != nil && !c.ByValue {
		standIns, keys, err = c.standIns(moves)
		if err != nil {
			return err
		}
	}
	var indexes []int
	for i, s := range standIns {
		index := -1
		// A search need not number a position at which the game is over.
		if c.Index != nil && (c.Result == nil || c.strict || c.lists || c.Result(s) == job.Unknown) {
			index = c.Index(s)
		}
		indexes = append(indexes, index)
		c.meet(s, keys[i], index)
	}
	if !moves.cut {
		p.byKey, p.byIndex = sumUp(keys, moves.rewards), sumUp(indexes, moves.rewards)
	}
	return nil
}

// standIns returns those of some positions, and their keys.
func (c *checker) standIns(of listing) (standIns []game.Position, keys []int, err error) {
	for i, s := range of.positions {
		input := captured{t: c.Positions, s: s}
		if i == 0 {
			input = c.capture(s)
		}
		standIn := c.Canonical(s)
		key, err := c.keys.Number(standIn, true)
		err = cmp.Or(err, input.unchanged("Canonical"))
		if err != nil {
			return nil, nil, err
		}
		if c.hasOtherKey(s, of.keys[i]) {
			return nil, nil, input.altered("Canonical")
		}
		standIns, keys = append(standIns, standIn), append(keys, key)
		c.work++
	}
	for i, s := range standIns {
		if c.hasOtherKey(s, keys[i]) {
			return nil, nil, found("Canonical alters what it has returned for %s when it is called again", c.Name(of.positions[i])).
				Advise("return a copy")
		}
	}
	return standIns, keys, nil
}

// split finds the parts of a position, and notes what the rules claim of their values.
func (c *checker) split(p *probe, from captured) (err error) {
	parts := listing{positions: []game.Position{p.s}, keys: []int{p.key}}
	if c.Split != nil {
		it := iterator{"Split", c.Split}
		parts, err = c.collect(it, from, c.strict)
		if err != nil || parts.cut {
			return err
		}
		if c.strict {
			err = c.checkStops(it, p.s, len(parts.positions))
		}
	}
	if !slices.Equal(parts.keys, []int{p.key}) {
		p.parts = parts.positions
		c.claims = append(c.claims, claim{bySplit, p.s, p.parts, p.key, p.count})
	}
	if err != nil || !c.ByValue || c.Canonical == nil {
		return err
	}
	standIns, keys, err := c.standIns(parts)
	for i, standIn := range standIns {
		if keys[i] != parts.keys[i] {
			c.claims = append(c.claims, claim{byCanonical, parts.positions[i], []game.Position{standIn}, p.key, p.count})
		}
	}
	return err
}
