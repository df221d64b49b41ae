package tablebase

import (
	"cmp"
	"iter"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parallel"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/table"
)

// An audit runs the rules on every position of one table, and sums up their digests.
//
// A position that is its own key is read from that, and an Enumerator gives that of an index. Any other
// is missing, until play from a root reaches it. A key may stand for positions whose moves differ, so that
// walk goes the same way whatever the number of workers.
type audit struct {
	base    *Tablebase
	kind    Kind
	byIndex bool
	covered int // heaps that need no digest

	recovers bool // a panic of the rules shows that they have changed
	judges   bool // each result must also agree with those of its moves

	meter     *job.Meter // for progress and rests
	scratch   *job.Meter
	team      *parallel.Team
	examiners []*examiner

	// The batch: indexes, or else the ends of keys.
	batch []int
	keys  []byte

	missing     missing
	added, done int
	sums
	err error
}

// A table goes by one of these.
const byIndex, byKey = true, false

// batchSize positions are worth starting the workers for, and soon done. Files depend on it, by the order of the walk.
const batchSize = 1 << 12

func (b *Tablebase) newAudit(m *job.Meter, kind Kind, byIndex bool, covered int) *audit {
	a := &audit{base: b, kind: kind, byIndex: byIndex, covered: covered, meter: m, scratch: m.Beside()}
	a.missing = newMissing(a.scratch, byIndex, b.rules.Size)
	return a
}

func (a *audit) fail(err error) { a.err = cmp.Or(a.err, err) }

func (a *audit) addTable(t *table.Indexed) {
	if t != nil {
		t.Each(0, t.Size(), func(i, _ int) bool { a.addIndex(i); return a.err == nil })
	}
}

func (a *audit) addIndex(i int) {
	a.added++
	if a.base.rules.Position == nil {
		a.addMissing(uint64(i))
	} else {
		a.addToBatch(i)
	}
}

func (a *audit) addKey(key []byte) {
	a.added++
	if a.base.rules.Key != nil {
		a.addMissing(nameOfKey(key))
		return
	}
	a.keys = append(a.keys, key...)
	a.addToBatch(len(a.keys))
}

func (a *audit) addMissing(name uint64) {
	if a.err == nil {
		a.err = a.missing.add(name)
	}
}

func (a *audit) addToBatch(n int) {
	const mostKeyBytes = 1 << 20
	a.batch = append(a.batch, n)
	if len(a.batch) == batchSize || len(a.keys) > mostKeyBytes {
		_ = a.flush() // the error stays
	}
}

// flush examines the batch.
func (a *audit) flush() error {
	if a.byIndex {
		a.run(len(a.batch), func(x *examiner, i int) { x.examineIndex(a.batch[i]) })
	} else {
		a.run(len(a.batch), func(x *examiner, i int) { x.examineKey(a.keyAt(i)) })
	}
	for _, x := range a.examiners {
		for _, i := range x.unlisted {
			a.addMissing(uint64(i))
		}
		x.unlisted = x.unlisted[:0]
	}
	a.batch, a.keys = a.batch[:0], a.keys[:0]
	return a.err
}

func (a *audit) keyAt(i int) []byte {
	if i == 0 {
		return a.keys[:a.batch[0]]
	}
	return a.keys[a.batch[i-1]:a.batch[i]]
}

// run shares n pieces of work among the examiners, in order.
func (a *audit) run(n int, work func(x *examiner, i int)) {
	const leastShare = 64
	if a.err != nil || n == 0 {
		return
	}
	if a.recovers {
		defer file.RefuseAfterPanic(&a.err)
	}
	workers := min(a.meter.Workers(), (n+leastShare-1)/leastShare)
	for len(a.examiners) < workers {
		a.examiners = append(a.examiners, newExaminer(a))
	}
	share := func(worker int) (isOver bool) {
		x := a.examiners[worker]
		for i, end := n*worker/workers, n*(worker+1)/workers; i < end && x.heed(); i++ {
			work(x, i)
		}
		x.sift()
		return false
	}
	if workers == 1 {
		share(0)
	} else {
		a.team = cmp.Or(a.team, new(parallel.Team))
		a.team.Run(workers, share)
	}
	for _, x := range a.examiners {
		a.fail(x.err)
		a.sums, x.sums = sums{a.sum + x.sum, a.hints + x.hints}, sums{}
	}
	a.done += n
	a.fail(a.meter.Poll(a.done, 0))
}

// finish examines what is left, and plays on from roots until no position is missing. It returns the
// roots that led to any.
func (a *audit) finish(roots iter.Seq[[]byte]) (used []string, err error) {
	if a.flush() != nil || a.missing.left == 0 {
		return nil, a.err
	}
	var stack []found
	t := a.base.rules.Positions
	for root := range roots {
		s, ok := t.ReadValue(root)
		if !ok {
			return nil, errOtherType(t)
		}
		left := a.missing.left
		a.run(1, func(x *examiner, _ int) { x.start(s) })
		for a.claimFound(&stack, s); len(stack) > 0 && a.err == nil; a.claimFound(&stack, s) {
			stack = a.examineTop(stack)
		}
		if a.missing.left < left {
			used = append(used, string(root))
		}
		if a.missing.left == 0 || a.err != nil {
			break
		}
	}
	return used, a.err
}

func errOtherType(t *position.Type) error {
	return job.Invalid("a position in the file is not of the type %v, or is too large for this platform", t.Go()).
		Advise("the file was saved with other rules, so solve the game again")
}

// claimFound stacks the missing positions that the examiners have met, the first of each name.
func (a *audit) claimFound(stack *[]found, root game.Position) {
	for _, x := range a.examiners {
		for i := range x.found {
			f := &x.found[i]
			if a.err != nil || !a.missing.claim(f.name) {
				continue
			}
			f.bytes = a.base.rules.Positions.Footprint(f.standIn, root)
			a.err = cmp.Or(a.scratch.Reserve(float64(f.bytes)), job.Append(a.scratch, stack, *f))
		}
		x.forgetFound()
	}
}

// examineTop examines a batch from the top of the stack, and returns the rest.
func (a *audit) examineTop(stack []found) []found {
	rest := max(len(stack)-batchSize, 0)
	top := stack[rest:]
	a.run(len(top), func(x *examiner, i int) { x.examine(top[i].standIn) })
	for i := range top {
		a.scratch.Release(int64(top[i].bytes))
	}
	clear(top)
	return stack[:rest]
}
