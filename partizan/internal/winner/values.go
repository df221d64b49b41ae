package winner

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// These were tuned with the constants of the order, and matter as little.
const (
	// A new part with at most fewMoves gets sightTicks for its value, while those that fail take under one part in vainShare of the work.
	fewMoves, sightTicks, vainShare = 5, 512, 16
	// Any other gets useTicks for each time that it has been met, from firstUses on.
	firstUses, useTicks = 16, 64
	// Two forms are added if the product of their sizes is at most mergeSize. Larger sums cost far more than they spare.
	mergeSize, mergeTicks = 12, 1 << 14
)

// A measure is what tells how large a form is.
type measure struct {
	form, neg     forms.ID
	shape         forms.Shape
	winsFirst     [2]bool // by side
	score, weight gauge   // the second if it is all-small
}

// alone runs work on the forms, which the workers take turns at.
func (w *worker) alone(work func()) {
	w.lock.Lock()
	defer w.lock.Unlock()
	if !w.leads {
		defer w.job.Mute()()
	}
	work()
	w.fail(w.analyst.Err())
	w.analyst.Reset()
}

// valueOf returns a form as an offset or a term.
func (w *worker) valueOf(g forms.ID) (value *option) {
	if value = w.values[g]; value == nil {
		w.alone(func() { value = w.describe(g) })
	}
	return value
}

// describe is valueOf for a worker that has the forms to itself.
func (w *worker) describe(g forms.ID) *option {
	a, value := w.analyst, w.values[g]
	if value != nil {
		return value
	}
	value, fits := new(option), true
	switch neg := a.Neg(g); {
	case a.IsSimple(g):
		value.offset, fits = offsetOf(a.AsSimple(g))
	case neg < g:
		for _, it := range w.describe(neg).items {
			value.items = []item{it.signed(forms.Right)}
		}
	default:
		m := &measure{form: g, neg: neg, shape: a.Shape(g), winsFirst: [2]bool{!a.AtMost(g, forms.Zero), !a.AtMost(forms.Zero, g)}}
		m.score, fits = gaugeOf(a, g)
		if m.shape.IsAllSmall && fits {
			m.weight, fits = gaugeOf(a, a.AtomicWeight(g))
		}
		value.items = []item{{term: w.current(&term{id: 2*uint64(g) + 1, hash: uint64(g), measure: m, isOwnNegative: neg == g}, true)}}
	}
	if !w.fail(a.Err()) && !fits {
		w.fail(errTooLarge)
	}
	if w.err != nil {
		w.forgetTerms()
		return &option{}
	}
	w.values[g] = value
	w.bytes += int(job.SizeOf[option](2) + job.SizeOf[measure](1) + job.SizeOf[term](1))
	return value
}

func (w *worker) optionsOfForm(g forms.ID, side forms.Side) (options []option) {
	w.alone(func() {
		for _, to := range w.analyst.Options(g, side) {
			options = append(options, *w.describe(to))
		}
	})
	w.bytes += int(job.SizeOf[option](len(options)))
	return options
}

// tryValue returns that of a part, if it takes at most so many ticks.
func (w *worker) tryValue(p *term, ticks int64) (value *option) {
	var g forms.ID
	w.alone(func() {
		isDone, err := w.TryValues(ticks, valuesShare, func() { g = w.evaluator.Value(p.s) })
		if !w.fail(err) && isDone {
			value = w.describe(g)
		}
	})
	if value != nil && w.err == nil {
		w.put(partsTable, w.rules.KeyOf(p.s), p.hash, table.Fact(isValued|partFact(g)), 1<<10+ticks)
	}
	return value
}

// valueAtSight returns that of a new part, if it has few moves and is quick to value. Where such parts are not, it seldom tries.
func (w *worker) valueAtSight(p *term) *option {
	if p.size() > fewMoves || w.vainTicks > w.work/vainShare+16*sightTicks {
		return nil
	}
	value := w.tryValue(p, sightTicks)
	if value == nil {
		w.vainTicks += sightTicks
	}
	return value
}

// use counts that a search has met a part. Whenever that has happened twice as often, the part's value gets as much work as those searches did.
func (w *worker) use(p *term) {
	p.uses++
	if p.uses < max(p.due, firstUses) {
		return
	}
	p.due = 2 * p.uses
	p.value = w.tryValue(p, p.uses*useTicks)
}

// merge returns the sum of two forms, if that is simpler than they are apart.
func (w *worker) merge(a, b item) *option {
	if int64(a.shape.Size)*int64(b.shape.Size) > mergeSize {
		return nil
	}
	codes := [2]uint64{a.code(), b.code()}
	sum, isKnown := w.merged[codes]
	if isKnown {
		return sum
	}
	w.step(newMoveWork)
	if w.err != nil {
		return nil
	}
	w.alone(func() {
		var g forms.ID
		var size int32
		isDone, err := w.TryValues(mergeTicks, valuesShare, func() {
			g = w.analyst.Add(a.signedForm(), b.signedForm())
			size = w.analyst.Shape(g).Size
		})
		if !w.fail(err) && isDone && size <= a.shape.Size+b.shape.Size {
			sum = w.describe(g)
		}
	})
	if w.err != nil {
		return nil
	}
	const entryBytes = 48
	w.merged[codes], w.bytes = sum, w.bytes+entryBytes
	return sum
}

func (it item) signedForm() forms.ID {
	if it.sign == forms.Right {
		return it.neg
	}
	return it.form
}
