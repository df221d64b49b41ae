package winner

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parallel"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// A sum is a stretch of a worker's items, in the order of their IDs, and an offset.
type sum struct {
	from, to int
	offset   offset
}

// A choice is a move that needs a search.
type choice struct {
	to    sum
	merit float32
	by    *option // nil for a move in the offset
}

// A worker is the scratch space of one goroutine.
type worker struct {
	*Search
	catalog
	leads   bool // it runs on the caller's goroutine
	items   []item
	choices []choice
	path    []address
	scratch int // the bytes for its catalog, and as many for its path
	held    int // by the terms along the path

	work, pollAt, pauseAt int64
	// With errOvertaken, the place on the path that another worker has settled, and how.
	settledAt int
	settledAs verdict
	vainTicks int64 // that have gone into values which were not found at sight
	tallies   [tableKinds]table.Tally
	buffer    [2 * keyBytes]byte
	err       error

	_ [128]byte // keeps the next worker out of this one's cache lines
}

const (
	// Work counts the moves that are looked at. One that the rules have to make counts as several more.
	newMoveWork = 4
	pollWork    = 256
	// levelBytes is about the stack for one move of the path.
	levelBytes = 1 << 10
	maxDepth   = 1 << 11
)

func newWorker(s *Search) *worker {
	const leastScratch = 256 << 10
	w := &worker{Search: s, scratch: int(min(max(s.job.Limit()/scratchShare/int64(s.job.Workers()), leastScratch), mostScratch))}
	w.bindRules()
	w.forgetTerms()
	return w
}

// fail keeps the first error, and reports whether there has been one.
func (w *worker) fail(err error) bool {
	if w.err == nil {
		w.err = err
	}
	return w.err != nil
}

func (w *worker) step(work int64) {
	w.work += work
	if w.work >= w.pollAt {
		w.poll()
	}
}

func (w *worker) poll() {
	w.pollAt = w.work + pollWork
	w.fail(w.job.Err())
	if w.team.Heed() || w.leads && w.work >= w.pauseAt {
		w.fail(job.ErrPaused)
	}
	if w.team != nil && w.err == nil {
		w.lookAbove()
	}
	if w.leads && w.lock.TryLock() {
		defer w.lock.Unlock()
		w.fail(w.job.Report(w.job.Solved+w.tables[sumsTable].Len(), 0))
	}
}

func (w *worker) run(whole Sum, side forms.Side, pauseAt int64) (bool, error) {
	w.err, w.pauseAt, w.pollAt, w.held = nil, pauseAt, w.work, 0
	w.items, w.choices, w.path, w.listed = w.items[:0], w.choices[:0], w.path[:0], w.listed[:0]
	for _, s := range whole.Positions {
		w.listParts(s)
		w.step(newMoveWork)
	}
	w.listed = append(w.listed, listedPart{isEnd: true})
	summands := w.takeListed()
	for _, g := range whole.Forms {
		summands = append(summands, *w.valueOf(g))
	}
	var s sum
	for _, o := range summands {
		s.offset = s.offset.plus(o.offset.signed(side))
		w.add(&s, o.items, side)
	}
	if w.err != nil {
		return false, w.err
	}
	v := w.prove(s)
	return v == wins, w.err
}

// add puts some items into the last sum.
func (w *worker) add(s *sum, items []item, side forms.Side) {
	for _, it := range items {
		it = it.signed(side)
		if it.expansion == nil || it.value == nil {
			w.insert(s, it)
			continue
		}
		value := it.value
		s.offset = s.offset.plus(value.offset.signed(it.sign))
		w.add(s, value.items, it.sign)
	}
}

// insert keeps the last sum in order. A term cancels its negative, and a form may merge with another.
func (w *worker) insert(s *sum, it item) {
	at := s.to
	for at > s.from && w.items[at-1].id > it.id {
		at--
	}
	if at > s.from && it.id != 0 && w.items[at-1].code() == it.signed(forms.Right).code() {
		w.remove(s, at-1)
		return
	}
	for i := s.from; i < s.to && it.isForm(); i++ {
		if !w.items[i].isForm() {
			continue
		}
		if both := w.merge(w.items[i], it); both != nil {
			w.remove(s, i)
			s.offset = s.offset.plus(both.offset)
			w.add(s, both.items, forms.Left)
			return
		}
	}
	w.items = append(w.items, it)
	copy(w.items[at+1:], w.items[at:])
	w.items[at] = it
	s.to++
}

func (w *worker) remove(s *sum, at int) {
	w.items = append(w.items[:at], w.items[at+1:]...)
	s.to--
}

// without returns a new sum: the negative of one less its item at a place, if that is in it.
func (w *worker) without(s sum, place int) sum {
	rest := sum{from: len(w.items), offset: s.offset.signed(forms.Right)}
	for i := s.from; i < s.to; i++ {
		if i != place {
			w.items = append(w.items, w.items[i].signed(forms.Right))
		}
	}
	rest.to = len(w.items)
	return rest
}

// enter returns a sum in the worker's own terms, with the values that those now have.
func (w *worker) enter(s sum) sum {
	if w.bytes > w.scratch {
		w.forgetTerms()
	}
	for {
		items, isSame := w.items[s.from:s.to], true
		for i, it := range items {
			id := it.id
			p := w.current(it.term, true)
			if !p.isForm() && p.value == nil {
				w.use(p)
			}
			items[i].term = p
			isSame = isSame && p.id == id && p.value == nil && (i == 0 || items[i-1].id < id || items[i-1] == items[i] && !p.isOwnNegative)
		}
		if isSame || w.err != nil {
			return s
		}
		s = sum{len(w.items), len(w.items), s.offset}
		w.add(&s, items, forms.Left)
	}
}

// prove returns the verdict on a sum. After an error that means nothing.
func (w *worker) prove(s sum) (v verdict) {
	items, choices, held, workBefore := len(w.items), len(w.choices), w.held, w.work
	defer func() { w.items, w.choices, w.held = w.items[:items], w.choices[:choices], held }()
	s = w.enter(s)
	if v = judge(w.items[s.from:s.to], s.offset); v != unknown || w.err != nil {
		return v
	}
	at, _ := w.locate(s, 1)
	if v = w.lookUp(&at); v != unknown {
		return v
	}
	if len(w.path) == maxDepth {
		w.fail(errTooDeep)
	}
	w.path = append(w.path, at)
	v = w.listChoices(s)
	if v == unknown && w.hold(levelBytes) {
		v = w.searchChoices(choices)
	}
	w.path = w.path[:len(w.path)-1]
	switch {
	case w.err == nil:
		w.store(s, v, w.work-workBefore+1)
	case errors.Is(w.err, errOvertaken) && len(w.path) == w.settledAt:
		v, w.err = w.settledAs, nil
	}
	return v
}

// listChoices makes a choice of each move whose verdict is unknown, unless it finds one that wins.
func (w *worker) listChoices(s sum) verdict {
	hasForm := false
	for i := s.from; i < s.to && w.err == nil; i++ {
		it := w.items[i]
		hasForm = hasForm || it.isForm()
		if i > s.from && it == w.items[i-1] {
			continue
		}
		isOld := it.isListed[it.sign]
		options := w.optionsOf(it.term, it.sign)
		for k := 0; k < len(options) && w.err == nil; k++ {
			o := &options[k]
			for j := 0; j < len(o.items) && isOld; j++ {
				o.items[j].term = w.current(o.items[j].term, false)
			}
			to := w.without(s, i)
			to.offset = to.offset.plus(o.offset.signed(it.sign.Other()))
			w.add(&to, o.items, it.sign.Other())
			if w.consider(choice{to: to, merit: o.merit, by: o}) {
				return wins
			}
		}
	}
	// Beside a form that is no number, nobody needs to move in a number.
	if hasForm && s.offset.isNumber() {
		return unknown
	}
	v := unknown
	s.offset.options(func(o offset) bool {
		to := w.without(s, -1)
		to.offset = o.signed(forms.Right)
		if w.consider(choice{to: to, merit: merit(nil, nil, o.plus(s.offset.signed(forms.Right)), forms.Left)}) {
			v = wins
		}
		return v == unknown && w.err == nil
	})
	return v
}

// consider takes a move to the last sum, and reports whether it is known to win.
func (w *worker) consider(c choice) bool {
	w.step(1 + int64(c.to.to-c.to.from)/8)
	v := judge(w.items[c.to.from:], c.to.offset)
	if v == unknown {
		if at, exists := w.locate(c.to, 0); exists {
			v = w.lookUp(&at)
		}
	}
	if v == unknown {
		w.choices = append(w.choices, c)
		w.hold(int(job.SizeOf[choice](1) + job.SizeOf[item](c.to.to-c.to.from)))
	} else {
		w.items = w.items[:c.to.from]
	}
	return v == loses
}

// searchChoices searches those from first on, the likeliest first, until one wins.
func (w *worker) searchChoices(first int) verdict {
	end, putOff := len(w.choices), 0
	slices.SortStableFunc(w.choices[first:], func(a, b choice) int { return cmp.Compare(b.merit, a.merit) })
	for i := first; i < end && w.err == nil; i++ {
		if w.team != nil && i > first {
			if v := w.lookUp(&w.path[len(w.path)-1]); v != unknown {
				return v
			}
			for parallel.PutOffBusy(w.team, w.markOf(w.choices[i].to), w.choices[i:end], &putOff) {
			}
		}
		if w.proveMarked(w.choices[i].to) == loses && w.err == nil {
			learn(w.choices[first : i+1])
			return wins
		}
	}
	return loses
}
