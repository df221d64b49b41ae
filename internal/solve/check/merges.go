package check

import (
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
)

// A hint is a way in which the rules make one position stand for another, or for several.
type hint int

const (
	byKey hint = iota
	byCanonical
	byIndex
	bySplit
)

// compare checks two positions that a hint merges. If their moves have other stand-ins, that may still
// be harmless: a Canonical that misses some symmetries only stores more. So a spot check leaves it to a test.
func (c *checker) compare(by hint, p, q *probe) error {
	ours, theirs := p.byKey, q.byKey
	if by == byIndex || c.Index != nil && c.hasNewKeys {
		ours, theirs = p.byIndex, q.byIndex
	}
	// Rules may leave out a move that is symmetric to another, so counts alone prove little.
	hasSums := ours != 0 && theirs != 0
	countsTell := c.strict || hasSums && (c.Index != nil || !c.hasNewKeys) || min(p.count, q.count) == 0
	countsDiffer := p.count != q.count && countsTell
	movesDiffer := ours != theirs && (hasSums || countsDiffer)
	endsDiffer := p.result != q.result || p.final != q.final
	switch {
	case !endsDiffer && !movesDiffer:
	case c.hasOtherKey(p.s, p.key) || c.hasOtherKey(q.s, q.key): // it is the caller's, from an earlier query
	case !c.ByValue && (c.strict || endsDiffer || countsDiffer):
		return c.merges(by, p.s, q.s)
	default:
		c.claims = append(c.claims, claim{by, p.s, []game.Position{q.s}, p.key, p.count})
	}
	return nil
}

// merges reports a hint that makes one of two positions that play differently.
func (c *checker) merges(by hint, a, b game.Position) error {
	switch by {
	case byCanonical:
		return found("Canonical merges %s with %s, which has another result or other moves", c.Name(a), c.Name(b)).
			Advise("a stand-in must play as the position does")
	case byIndex:
		return found("%s and %s both have Index %d", c.Name(a), c.Name(b), c.Index(a)).Advise("each position needs its own")
	default:
		return found("%s and %s have the same key but other results or moves", c.Name(a), c.Name(b)).
			Advise("the key must cover all that matters to play")
	}
}

// checkIndex compares a stand-in with the last that had its index.
func (c *checker) checkIndex(p *probe) error {
	if c.Index == nil || p.result != job.Unknown && !c.strict && !c.lists {
		return nil
	}
	index := c.Index(p.s)
	if !c.IsNumbered(index) {
		return nil
	}
	if c.strict && (index < 0 || index >= c.Size) {
		return c.BadIndex(p.s, index)
	}
	other := c.byIndex[index]
	c.byIndex[index] = p
	switch {
	case other == nil || other.key == p.key:
		return nil
	case c.strict:
		return c.merges(byIndex, other.s, p.s)
	}
	return c.compare(byIndex, other, p)
}

// meetings are the stand-ins of all the moves that have been listed, which are many times those that are probed.
type meetings struct {
	byKey, byIndex map[int]meeting
	twins          [][2]game.Position // that have one key or index, but may differ
}

type meeting struct {
	s       game.Position
	look    look
	hasTwin bool
}

func newMeetings() meetings {
	return meetings{byKey: map[int]meeting{}, byIndex: map[int]meeting{}}
}

// meet takes a stand-in, its key, and its index or -1.
func (c *checker) meet(s game.Position, key, index int) {
	if c.Key != nil {
		c.met.add(c.met.byKey, key, meeting{s: s, look: c.lookOf(s, key)}, c.seesInside)
	}
	if index < 0 {
		return
	}
	if _, isMet := c.met.byIndex[index]; !isMet && c.lists && index < c.Size {
		if listed, ok := c.Position(index); ok {
			listedKey, _ := c.keys.Number(listed, true) // its probe meets any error
			c.met.byIndex[index] = meeting{s: listed, look: look{key: listedKey}}
		}
	}
	c.met.add(c.met.byIndex, index, meeting{s: s, look: look{key: key}}, true)
}

// add notes a position under a number. If looks do not tell, any two may differ.
func (m *meetings) add(met map[int]meeting, number int, next meeting, looksTell bool) {
	first, isMet := met[number]
	switch {
	case !isMet:
		met[number] = next
	case !first.hasTwin && (first.look != next.look || !looksTell):
		first.hasTwin = true
		met[number], m.twins = first, append(m.twins, [2]game.Position{first.s, next.s})
	}
}

// probeTwins probes one pair, which compares the two.
func (c *checker) probeTwins() error {
	if len(c.met.twins) == 0 || !c.hasTime() {
		return nil
	}
	last := len(c.met.twins) - 1
	i := c.random.IntN(last + 1)
	pair := c.met.twins[i]
	c.met.twins[i], c.met.twins = c.met.twins[last], c.met.twins[:last]
	for _, s := range pair {
		p, _, err := c.probeAlone(s)
		if err == nil {
			err = c.checkIndex(p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
