// Package mex finds the Grundy values of a subtraction game heap by heap, from every option of each.
//
// That is quickest while a heap has few options for each value. Each option is compared only with the
// groups of values that the heap has yet to see. The options by long moves are known well
// ahead, so helpers mark those for the next run of heaps while the caller finishes this one.
package mex

import (
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/heap/nimbers"
	"github.com/cgt/cgt/internal/heap/sorted"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parallel"
)

const (
	// longestRun weighs reuse of the options in the cache against the moves within two runs, which take one core.
	longestRun = 1 << 14
	// mostGroups is those that a byte can name.
	mostGroups = 256
	mostValues = mostGroups * groupValues
	// leastMoves pays for the time that each heap takes on one core, which a sieve of so few values does not need.
	leastMoves = 48
	// mostMovesEach is the moves for each value past which a sieve, which skips most of them, is quicker.
	mostMovesEach = 16
)

// A table is the state of [Fill].
type table struct {
	meter   *job.Meter
	amounts []int
	values  *nimbers.Array
	codes   *codes
	crew    *parallel.Crew
	known   int // heaps
	bound   int // above all their values
	told    func(known int) error
	// struck has, by value, the heaps of the tile in hand with a move to that value within the tile.
	struck []uint64
}

// Fill extends the values of the first known heaps, for increasing amounts, and tells how many are known as it
// goes. It stops early, without an error, where a sieve would be quicker or it has too little memory.
func Fill(m *job.Meter, amounts []int, values *nimbers.Array, known int, told func(known int) error) error {
	if !isQuick() || len(amounts) < leastMoves {
		return nil
	}
	return fill(m, amounts, values, known, told)
}

// fill is [Fill] on any machine.
func fill(m *job.Meter, amounts []int, values *nimbers.Array, known int, told func(known int) error) error {
	scratch := m.Scratch()
	defer scratch.Close()
	t := &table{meter: m, amounts: amounts, values: values, told: told}
	// A table of less than a run is done before a helper has woken.
	t.crew = parallel.NewCrew(min(m.Cores(), 1+values.Len()/longestRun))
	// The values may come to need a second byte each.
	need := codesBytes(values.Len())
	if m.Fits(need+float64(values.Len())) != nil {
		return nil
	}
	if err := scratch.Reserve(need); err != nil {
		return err
	}
	for t.codes = newCodes(values.Len()); t.known < known; t.known++ {
		v := values.At(t.known)
		if v >= mostValues || t.known%(1<<20) == 0 && m.Err() != nil {
			return m.Err()
		}
		t.record(uint(v))
	}
	return t.fill()
}

func (t *table) record(v uint) {
	t.codes.record(t.known, v)
	t.bound = max(t.bound, int(v)+1)
}

// fill goes by stages, each with runs of one length and room for the same groups.
func (t *table) fill() error {
	for t.known < t.values.Len() {
		end := min(max(t.known+t.known/2, 4*lanes), t.values.Len())
		if t.bound >= mostValues || len(sorted.Below(t.amounts, t.known)) > mostMovesEach*max(t.bound, 8) {
			return nil
		}
		// The runs are short enough for most moves to be long.
		length := min(max(1<<bits.Len(uint(t.known))/64, lanes), longestRun)
		groups := min(t.bound/(groupValues-1)+4, mostGroups)
		if t.meter.Fits(job.SizeOf[slot](2*length/lanes*groups)+float64(t.values.Len())) != nil {
			return nil
		}
		if err := t.stage(end, length, groups); err != nil {
			return err
		}
	}
	return nil
}

// stage goes as far as end, unless the values outgrow the groups.
func (t *table) stage(end, length, groups int) error {
	scratch := t.meter.Scratch()
	defer scratch.Close()
	room, err := job.Make[slot](scratch, 2*length/lanes*groups)
	if err != nil {
		return err
	}
	var tiles []tile
	for slots := range slices.Chunk(room, groups) {
		tiles = append(tiles, tile{slots: slots})
	}
	t.struck = make([]uint64, groups*groupValues)
	now, next := tiles[:len(tiles)/2], tiles[len(tiles)/2:]
	near := sorted.Below(t.amounts, 2*length)
	first := t.known &^ (lanes - 1)
	round := t.start(next, first, len(near))
	defer func() { round.Abandon() }()
	for ; first < end; first += length {
		round.Finish()
		now, next, round = next, now, nil
		if first+length < end {
			round = t.start(next, first+length, len(near))
		}
		// A round that was cancelled leaves too few marks.
		err := t.meter.Err()
		for i := 0; i < len(now) && t.known < t.values.Len() && t.bound < len(t.struck) && err == nil; i++ {
			err = t.finish(now[i:i+1], first+i*lanes, near)
		}
		if err == nil {
			err = t.told(t.known)
		}
		if err != nil || t.known < first+length {
			return err
		}
	}
	return nil
}

// start has the crew mark a run by all but the first amounts.
func (t *table) start(run []tile, first, skipped int) *parallel.Round {
	// A task is long, to use whole lines and pages of the options, but the last one is waited for.
	each := max(len(run)/(2*t.crew.Size()), min(len(run), 4))
	codes := *t.codes // with the groups so far
	return t.crew.Start((len(run)+each-1)/each, func(_, task int) {
		lo, hi := task*each, min((task+1)*each, len(run))
		for i := lo; i < hi; i++ {
			run[i].clear()
		}
		if amounts := sorted.Below(t.amounts[skipped:], first+hi*lanes); len(amounts) > 0 && t.meter.Err() == nil {
			codes.mark(run[lo:hi], first+lo*lanes, amounts)
		}
	})
}

// finish finds the values of one tile, which has the marks of all but the near amounts. It stops after
// a value that leaves no room for a larger.
func (t *table) finish(tiles []tile, first int, near []int) error {
	if amounts := sorted.Below(near, first+lanes); len(amounts) > 0 {
		t.codes.mark(tiles, first, amounts)
	}
	var short uint64
	for _, a := range sorted.Below(near, lanes) {
		short |= 1 << a
	}
	tiles[0].widenTo(len(t.struck) / groupValues)
	defer clear(t.struck)
	for end := min(first+lanes, t.values.Len()); t.known < end && t.bound < len(t.struck); t.known++ {
		lane := uint(t.known-first) % lanes
		v := tiles[0].mex(lane, t.struck)
		if err := t.values.Set(t.meter, t.known, uint64(v)); err != nil {
			return err
		}
		t.struck[v] |= short << lane
		t.record(v)
	}
	return nil
}
