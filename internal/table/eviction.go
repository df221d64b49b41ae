package table

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/simd/prefetch"
)

// Loads in sixteenths. The second is only for a table that can grow no more.
const (
	usualLoad = 12
	lastLoad  = 14
	// firstGroups keeps a solver for a tiny game quick to make.
	firstGroups = 8
	firstBytes  = 64 << 10
)

// MakeRoom grows the table or else, if it evicts, forgets the half of its entries that took
// the least work. It runs on the job's workers. After an error the table is whole, but full.
func (t *Transpositions) MakeRoom() error {
	for t.isSplitting() || !t.hasRoom() {
		if t.isMostlyCheap() {
			if err := t.evict(); err != nil {
				return err
			}
			continue
		}
		err := t.grow()
		if err == nil {
			continue
		}
		if !t.meter.Evicts() || t.Len() == 0 || t.meter.Err() != nil {
			return err
		}
		t.HasEvicted = true
		if err := t.evict(); err != nil {
			return err
		}
	}
	return nil
}

// isMostlyCheap reports whether a table that is large, and would have to double, can forget cheap entries instead.
func (t *Transpositions) isMostlyCheap() bool {
	const largeBytes, cheapWork = 64 << 20, 1 << 12
	isDue := t.ForgetsCheap.Load() && t.Bytes() > min(largeBytes, t.budget/2) && t.Len() > 0 && !t.isSplitting()
	return isDue && medianWork(&t.segments[len(t.segments)-1].slots) < logWork(cheapWork)
}

func (t *Transpositions) isSplitting() bool { return t.fresh.tags != nil }

func (t *Transpositions) groups() int {
	if len(t.segments) == 0 {
		return 0
	}
	return len(t.segments) * len(t.segments[0].tags)
}

func (t *Transpositions) reserve(bytes float64) error {
	if t.groupBytes(t.groups())+float64(t.mostContents)+bytes > float64(t.budget) {
		return t.meter.Fits(float64(t.meter.Limit()-t.meter.Used()) + max(bytes, 1))
	}
	return t.meter.Reserve(bytes)
}

func (t *Transpositions) grow() error {
	if err := t.meter.Err(); err != nil {
		return err
	}
	if short := t.contents.Load() - t.mostContents; short > 0 && !t.isSplitting() {
		more := short + t.mostContents/8
		err := t.reserve(float64(more))
		if err == nil {
			t.mostContents += more
		}
		return err
	}
	var err error
	if t.groups() < t.full {
		err = t.lengthen()
	} else {
		err = t.split()
	}
	slots := int64(t.groups()) * groupSlots
	switch last := slots * lastLoad / 16; {
	case err == nil:
		t.mostKeys = slots * usualLoad / 16
	case t.mostKeys < last && !t.isSplitting():
		t.mostKeys, err = last, nil
	}
	return err
}

// lengthen grows the only segment.
func (t *Transpositions) lengthen() error {
	old := t.segments
	least := min(firstGroups, 1+firstBytes/int(t.groupBytes(1)))
	groups := min(max(4*t.groups(), least), t.full)
	if err := t.reserve(t.groupBytes(groups - t.groups())); err != nil {
		return err
	}
	t.segments, t.shift = []segment{newSegment(t.keyType, groups)}, 32
	for _, s := range old {
		t.insertAll(&s.slots, 0)
	}
	return nil
}

// split doubles the segments. Each keeps its memory, so that growing leaves no garbage. Until
// one has been split it serves both halves, so a cancelled split can be taken up later.
func (t *Transpositions) split() error {
	if !t.isSplitting() {
		if err := t.reserve(t.groupBytes(t.groups())); err != nil {
			return err
		}
		doubled := make([]segment, 2*len(t.segments))
		for i := range doubled {
			doubled[i] = t.segments[i/2]
		}
		t.fresh = newSegment(t.keyType, t.groups())
		prefetch.HugePages(t.fresh.tags)
		t.fresh.slots.UseHugePages()
		t.segments, t.shift = doubled, t.shift-1
	}
	err := t.eachOf(len(t.segments)/2, func(i int, entries *position.Array) {
		if low, high := t.segments[2*i], &t.segments[2*i+1]; &low.tags[0] == &high.tags[0] {
			*high = t.fresh.part(i, len(low.tags))
			t.refill(low, entries, 0)
		}
	})
	if err == nil {
		t.fresh = segment{}
	}
	return err
}

func (t *Transpositions) evict() error {
	return t.eachOf(len(t.segments), func(i int, entries *position.Array) {
		t.refill(t.segments[i], entries, medianWork(&t.segments[i].slots))
	})
}

// medianWork returns the least work that at most half of the entries pass.
func medianWork(entries *position.Array) uint8 {
	var counts [math.MaxUint8 + 1]int
	for i := range entries.Len() {
		counts[entry(*entries.Tag(i)).work()]++
	}
	all := entries.Len() - counts[vacant]
	work, passing := uint8(vacant), all
	for passing > all/2 {
		work++
		passing -= counts[work]
	}
	return work
}

// eachOf does so many jobs on segments until the context ends. Each is given room for a copy of one.
func (t *Transpositions) eachOf(count int, do func(i int, entries *position.Array)) error {
	var next atomic.Int64
	length := t.segments[0].slots.Len()
	work := func() {
		entries := t.keyType.MakeArray(length, true)
		for i := int(next.Add(1) - 1); i < count && t.meter.Err() == nil; i = int(next.Add(1) - 1) {
			do(i, &entries)
		}
	}
	var group sync.WaitGroup
	for range min(t.meter.Workers(), count/16) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
	return t.meter.Err()
}

// refill empties a segment into entries, and puts back those that took more than so much work.
func (t *Transpositions) refill(s segment, entries *position.Array, work uint8) {
	entries.Copy(&s.slots)
	s.slots.Clear()
	clear(s.tags)
	t.insertAll(entries, work)
}

func (t *Transpositions) insertAll(entries *position.Array, work uint8) {
	lost, contents := 0, 0
	for from := range entries.Len() {
		e := entry(*entries.Tag(from))
		if e == vacant {
			continue
		}
		key := entries.At(from)
		if e.work() <= work {
			lost, contents = lost+1, contents+t.contentsOf(key)
			continue
		}
		hash, _ := t.Hash(key) // it has been hashed before
		t.segment(hash).restore(key, hash, e)
	}
	t.count(-lost, -contents)
}
