package store

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/prefetch"
)

// Loads in sixteenths. A lookup that misses reads 4 slots on average at the first, and 13 at
// the second, which is thus only for a table that can grow no more.
const (
	usualLoad = 10
	lastLoad  = 13
	// firstSlots keeps a solver for a tiny game quick to make.
	firstSlots = 64
	firstBytes = 64 << 10
)

// MakeRoom grows the table or else, if it evicts, forgets the half of its entries that took
// the least work. It runs on so many goroutines. After an error the table is whole, but full.
func (t *Transpositions[K]) MakeRoom(goroutines int) error {
	for t.fresh != nil || !t.Note(0, 0) {
		err := t.grow(goroutines)
		if err == nil {
			continue
		}
		if !t.evicts || t.Len() == 0 || t.meter.Err() != nil {
			return err
		}
		if err := t.evict(goroutines); err != nil {
			return err
		}
	}
	return nil
}

func (t *Transpositions[K]) slots() int64 {
	if len(t.segments) == 0 {
		return 0
	}
	return int64(len(t.segments)) * int64(len(t.segments[0]))
}

func (t *Transpositions[K]) reserve(bytes float64) error {
	if job.SizeOf[slot[K]](1)*float64(t.slots())+float64(t.mostContents)+bytes > float64(t.budget) {
		return t.meter.Fits(float64(t.meter.Limit()-t.meter.Used()) + max(bytes, 1))
	}
	return t.meter.Reserve(bytes)
}

func (t *Transpositions[K]) grow(goroutines int) error {
	if err := t.meter.Err(); err != nil {
		return err
	}
	if short := t.contents.Load() - t.mostContents; short > 0 && t.fresh == nil {
		more := short + t.mostContents/8
		err := t.reserve(float64(more))
		if err == nil {
			t.mostContents += more
		}
		return err
	}
	var err error
	if t.slots() < int64(t.full) || t.slots() == 0 {
		err = t.lengthen()
	} else {
		err = t.split(goroutines)
	}
	switch last := t.slots() * lastLoad / 16; {
	case err == nil:
		t.mostKeys = t.slots() * usualLoad / 16
	case t.mostKeys < last && t.fresh == nil:
		t.mostKeys, err = last, nil
	}
	return err
}

// lengthen grows the only segment.
func (t *Transpositions[K]) lengthen() error {
	old := t.segments
	least := min(firstSlots, 1+firstBytes/int(job.SizeOf[slot[K]](1)))
	length := max(min(max(4*int(t.slots()), least), t.full), 4)
	if err := t.reserve(job.SizeOf[slot[K]](length - int(t.slots()))); err != nil {
		return err
	}
	t.segments, t.shift = [][]slot[K]{make([]slot[K], length)}, 32
	for _, segment := range old {
		t.insertAll(segment, 0)
	}
	return nil
}

// split doubles the segments. Each keeps its memory, so that growing leaves no garbage. Until
// one has been split it serves both halves, so a cancelled split can be taken up later.
func (t *Transpositions[K]) split(goroutines int) error {
	if t.fresh == nil {
		if err := t.reserve(job.SizeOf[slot[K]](1) * float64(t.slots())); err != nil {
			return err
		}
		doubled := make([][]slot[K], 2*len(t.segments))
		for i := range doubled {
			doubled[i] = t.segments[i/2]
		}
		t.fresh = make([]slot[K], t.slots())
		prefetch.HugePages(t.fresh)
		t.segments, t.shift = doubled, t.shift-1
	}
	err := t.eachOf(len(t.segments)/2, goroutines, func(i int, entries []slot[K]) {
		if low, high := t.segments[2*i], &t.segments[2*i+1]; &low[0] == &(*high)[0] {
			*high = t.fresh[i*len(low):][:len(low)]
			t.refill(low, entries, 0)
		}
	})
	if err == nil {
		t.fresh = nil
	}
	return err
}

func (t *Transpositions[K]) evict(goroutines int) error {
	return t.eachOf(len(t.segments), goroutines, func(i int, entries []slot[K]) {
		t.refill(t.segments[i], entries, medianWork(t.segments[i]))
	})
}

// medianWork returns the least work that at most half of the entries pass.
func medianWork[K comparable](entries []slot[K]) uint8 {
	var counts [math.MaxUint8 + 1]int
	for i := range entries {
		counts[entry(entries[i].entry).work()]++
	}
	all := len(entries) - counts[vacant]
	work, passing := uint8(claimed), all
	for passing > all/2 {
		work++
		passing -= counts[work]
	}
	return work
}

// eachOf does so many jobs on segments until the context ends. Each is given room for a copy of one.
func (t *Transpositions[K]) eachOf(count, goroutines int, do func(i int, entries []slot[K])) error {
	var next atomic.Int64
	length := len(t.segments[0])
	work := func() {
		entries := make([]slot[K], length)
		for i := int(next.Add(1) - 1); i < count && t.meter.Err() == nil; i = int(next.Add(1) - 1) {
			do(i, entries)
		}
	}
	var group sync.WaitGroup
	for range min(goroutines, count/16) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
	return t.meter.Err()
}

// refill empties a segment into entries, and puts back those that took more than so much work.
func (t *Transpositions[K]) refill(segment, entries []slot[K], work uint8) {
	copy(entries, segment)
	clear(segment)
	t.insertAll(entries, work)
}

func (t *Transpositions[K]) insertAll(entries []slot[K], work uint8) {
	lost, contents := 0, 0
	for from := range entries {
		s := &entries[from]
		if s.entry == uint64(vacant) {
			continue
		}
		if entry(s.entry).work() <= work {
			lost, contents = lost+1, contents+t.Contents(&s.key)
			continue
		}
		hash, _ := t.Hash(&s.key) // it has been hashed before
		segment, i := t.home(hash)
		for segment[i].entry != uint64(vacant) {
			if i++; i == len(segment) {
				i = 0
			}
		}
		segment[i].entry, segment[i].key = s.entry, s.key
	}
	t.Note(-lost, -contents)
}
