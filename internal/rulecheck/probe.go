package rulecheck

import (
	"cmp"
	"slices"

	"github.com/cgt/cgt/internal/inspect"
	"github.com/cgt/cgt/internal/job"
)

// A probe is how one position plays.
type probe[S any] struct {
	s       S
	key     int
	result  job.Outcome
	moves   []S
	options []uint64 // the keys of the moves' stand-ins, sorted; nil if there are too many
}

func (p *probe[S]) playsLike(q *probe[S]) bool {
	return p.result == q.result && (p.options == nil || q.options == nil || slices.Equal(p.options, q.options))
}

// captured is a position and how it looked.
type captured[S any] struct {
	s        S
	snapshot inspect.Snapshot
	text     string
}

func capture[S any](s S) captured[S] { return captured[S]{s, inspect.SnapshotOf(s), job.Brief(s)} }

func (c captured[S]) unchanged(by string) error {
	if inspect.SnapshotOf(c.s) != c.snapshot {
		return job.Invalid("%s alters its input %s; work on a copy", by, c.text)
	}
	return nil
}

// play asks the rules about a position, and checks that they leave it alone.
func (c *checker[S]) play(s S) (p *probe[S], err error) {
	p = &probe[S]{s: s}
	before := capture(s)
	p.key, err = c.keys.Number(s, true)
	if err = cmp.Or(err, before.unchanged("the key function")); err != nil {
		return nil, err
	}
	if c.Canonical != nil {
		c.Canonical(s)
		if err := before.unchanged("Canonical"); err != nil {
			return nil, err
		}
	}
	p.result, err = c.Verdict(s)
	if err = cmp.Or(err, before.unchanged("Result")); err != nil || p.result != job.Unknown {
		return p, err
	}
	return p, c.playMoves(p, before)
}

// playMoves lists the moves twice.
func (c *checker[S]) playMoves(p *probe[S], from captured[S]) (err error) {
	var lists [2]listing[S]
	var keys [2][]uint64
	for i := range lists {
		lists[i], err = c.collect("Moves", from, c.Moves)
		if p.moves = lists[i].positions; err != nil || lists[i].cut {
			return err
		}
		if keys[i], err = c.keySet(lists[i], nil); err != nil {
			return err
		}
	}
	if !slices.Equal(keys[0], keys[1]) {
		if advice := c.keys.Advice(); advice != "" && slices.Equal(lists[0].snapshots, lists[1].snapshots) {
			return job.New(job.ErrInvalid, ": the same moves from "+from.text+" get new keys at each call", advice)
		}
		return job.Invalid("the moves from %s change between calls; they may depend only on the position", from.text)
	}
	for i := 0; i < len(p.moves) && c.CheckMove != nil; i++ {
		if err := c.CheckMove(p.moves[i]); err != nil {
			return err
		}
	}
	if p.options, err = c.keySet(lists[1], c.Canonical); err != nil {
		return err
	}
	return c.checkStops("Moves", from, c.Moves, len(p.moves))
}

// keySet returns the distinct keys of some moves, or of their stand-ins, mixed with their rewards.
func (c *checker[S]) keySet(moves listing[S], canonical func(S) S) ([]uint64, error) {
	keys := make([]uint64, len(moves.positions))
	for i, move := range moves.positions {
		if canonical != nil {
			move = canonical(move)
		}
		key, err := c.keys.Number(move, true)
		if err != nil {
			return nil, err
		}
		keys[i] = uint64(key) + moves.rewards[i]
	}
	slices.Sort(keys)
	return slices.Compact(keys), nil
}
