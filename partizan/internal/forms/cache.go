package forms

import "github.com/cgt/cgt/internal/job"

// A cache remembers results for pairs of forms, each in one place, so a newer one may push an older out. It doubles
// once it has taken in half as many as it holds, up to a share of the limit.
type cache struct {
	entries []entry
	stored  int
}

// An entry is for two forms that are not both Zero.
type entry struct{ g, h, result ID }

const cacheShare = 8

// at puts the two orders of a pair side by side, since a comparison one way is mostly followed by the other.
func (c *cache) at(g, h ID) *entry {
	hash := mix(0, uint64(min(g, h))<<32|uint64(max(g, h)))
	return &c.entries[(hash^uint64(g-h)>>31)&uint64(len(c.entries)-1)]
}

func (c *cache) get(g, h ID) (ID, bool) {
	if len(c.entries) == 0 {
		return Zero, false
	}
	e := c.at(g, h)
	return e.result, e.g == g && e.h == h
}

func (c *cache) put(m *job.Meter, g, h, result ID) {
	c.stored++
	if 2*c.stored > len(c.entries) {
		c.grow(m)
	}
	if len(c.entries) > 0 {
		*c.at(g, h) = entry{g, h, result}
	}
}

func (c *cache) grow(m *job.Meter) {
	size, old := max(2*len(c.entries), 64), c.entries
	c.stored = 0
	if job.SizeOf[entry](size) > float64(m.Limit()/cacheShare) {
		return
	}
	entries, err := job.Make[entry](m, size)
	if err != nil {
		return // a small cache costs only time
	}
	c.entries = entries
	for _, e := range old {
		if e.g|e.h != 0 {
			*c.at(e.g, e.h) = e
		}
	}
	job.Free(m, &old)
}
