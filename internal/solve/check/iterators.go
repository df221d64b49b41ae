package check

import (
	"cmp"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
)

// An iterator is Moves, Split or Unmoves.
type iterator struct {
	name string
	list game.Lister
}

func (r *Rules) moves() iterator { return iterator{"Moves", r.Moves} }

// markOf returns a hash of all that tells one move from another besides its position.
func markOf(r game.Reward) uint64 {
	if r.Again {
		return position.Mix(1, uint64(r.Gain))
	}
	return uint64(r.Gain)
}

// runIterator runs an iterator, and fails if it goes on for more than so many values after yield has returned false.
func (r *Rules) runIterator(it iterator, s game.Position, patience int, yield func(game.Position, game.Reward) bool) error {
	moves := func(yield func(game.Move) bool) {
		it.list.Bind(func(to game.Position, r game.Reward) bool { return yield(game.Move{To: to, Reward: r}) })(s)
	}
	if job.Iterate(moves, patience, func(move game.Move) bool { return yield(move.To, move.Reward) }) {
		return found("%s of %s goes on after yield has returned false", it.name, r.Name(s)).Advise("return as soon as it does")
	}
	return nil
}

func (c *checker) iterate(it iterator, s game.Position, yield func(game.Position, game.Reward) bool) error {
	c.work += callWork
	patience := job.Endless // a search copes with an iterator that goes on a little
	if c.strict {
		patience = 0
	}
	return cmp.Or(c.runIterator(it, s, patience, yield), c.meter.Err())
}

// A listing is what one call of an iterator has yielded.
type listing struct {
	positions []game.Position
	given     []game.Reward
	rewards   []uint64            // their marks
	keys      []int               // at the time
	snapshots []position.Snapshot // likewise, if they were asked for
	cut       bool                // for its size
}

// list runs an iterator, and shows each position to a function, which may be nil.
func (c *checker) list(it iterator, s game.Position, each func(*listing, game.Position) error) (list listing, err error) {
	mostMoves, mostWork := 1<<10, spotWork/4
	if c.strict {
		mostMoves, mostWork = 1<<12, strictWork/16
	}
	end := c.work + mostWork
	stopped := c.iterate(it, s, func(to game.Position, reward game.Reward) bool {
		list.positions, list.given, list.rewards = append(list.positions, to), append(list.given, reward), append(list.rewards, markOf(reward))
		c.work += c.weigh(to, s)
		if each != nil {
			err = each(&list, to)
		}
		list.cut = len(list.positions) >= mostMoves || c.work >= end
		return !list.cut && err == nil && c.meter.Err() == nil
	})
	return list, cmp.Or(err, stopped)
}

// collect is list with the keys, and with snapshots if it watches. It checks that what has been yielded stays as it is.
func (c *checker) collect(it iterator, from captured, watches bool) (listing, error) {
	list, err := c.list(it, from.s, func(list *listing, to game.Position) error {
		key, err := c.keys.Number(to, true)
		list.keys = append(list.keys, key)
		if watches {
			list.snapshots = append(list.snapshots, c.snapshot(to))
		}
		// A game that makes a move, yields and takes it back is caught in the act.
		if len(list.keys) == 1 {
			return cmp.Or(err, from.unchanged(it.name))
		}
		return err
	})
	err = cmp.Or(err, from.unchanged(it.name))
	if err != nil {
		return list, err
	}
	for i, s := range list.positions {
		if watches && c.snapshot(s) != list.snapshots[i] || c.hasOtherKey(s, list.keys[i]) {
			return list, found("%s of %s alters a position after it has yielded it", it.name, from).Advise("yield a copy")
		}
	}
	return list, nil
}

// hasOtherKey reports whether a position has changed so that its key has.
func (c *checker) hasOtherKey(s game.Position, key int) bool {
	if !c.isMutable {
		return false
	}
	now, err := c.keys.Number(s, true)
	return err == nil && now != key && !c.keysHoldPointers()
}

func (c *checker) keysHoldPointers() bool { return c.keys.HoldsAddresses() }

func (c *checker) snapshot(s game.Position) position.Snapshot {
	snapshot := c.Positions.Snapshot(s)
	c.work += 1 + snapshot.Size/4
	return snapshot
}

// sumUp returns a hash of the set of moves, given a number for each position. It is never 0.
func sumUp(numbers []int, rewards []uint64) (sum uint64) {
	marks := make([]uint64, len(numbers))
	for i, number := range numbers {
		marks[i] = position.Mix(rewards[i], uint64(number))
	}
	slices.Sort(marks)
	for _, mark := range slices.Compact(marks) {
		sum += mark
	}
	return sum | 1
}

// checkStops stops an iterator that yields so many positions at several of them, since
// each of its loops has to heed yield. The stops move on from one position to the next.
func (c *checker) checkStops(it iterator, s game.Position, count int) error {
	const (
		closelyWatched = 64 // the first positions, which may be all that a game has
		manyStops      = 32
	)
	stops := 1
	if c.strict && c.probes <= closelyWatched {
		stops = manyStops
	}
	stops = min(stops, count)
	for i := range stops {
		left := (c.probes + i*count/stops) % count
		if err := c.iterate(it, s, func(game.Position, game.Reward) bool { left--; return left >= 0 }); err != nil {
			return err
		}
	}
	return nil
}

// captured is a position and, in a strict check, how it looked.
type captured struct {
	t        *position.Type
	s        game.Position
	snapshot position.Snapshot
	text     string
}

func (c *checker) capture(s game.Position) captured {
	if !c.strict {
		return captured{t: c.Positions, s: s}
	}
	return captured{c.Positions, s, c.snapshot(s), c.Name(s)}
}

func (c captured) String() string {
	if c.text == "" {
		return c.t.Name(c.s)
	}
	return c.text
}

func (c captured) unchanged(by string) error {
	if c.snapshot.Size > 0 && c.t.Snapshot(c.s) != c.snapshot {
		return c.altered(by)
	}
	return nil
}

func (c captured) altered(by string) error {
	return found("%s alters its input %s", by, c).Advise("work on a copy")
}
