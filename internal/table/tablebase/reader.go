package tablebase

import (
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/table"
)

// A Reader looks up the results of stand-ins for one goroutine.
type Reader struct {
	base *Tablebase
	key  []byte
}

// NewReader returns a reader that sees whatever the tablebase comes to keep.
func (b *Tablebase) NewReader() Reader { return Reader{base: b} }

func (r *Reader) find(kind Kind, standIn game.Position) (record table.Record, found bool) {
	rules, kept := r.base.rules, r.base.kept
	if t := kept.indexed[kind]; t != nil {
		record, found = t.Find(rules.Index(standIn))
	}
	t := kept.keyed[kind]
	if t == nil {
		return record, found
	}
	r.key = rules.Keys.AppendKey(r.key[:0], rules.KeyOf(standIn))
	byKey, hasKey := t.Find(r.key)
	switch {
	case hasKey && found:
		return r.base.meet(kind)(record, byKey), true
	case hasKey:
		return byKey, true
	}
	return record, found
}

// Verdict returns the outcome and the remoteness in a game that is won or lost, or 0.
func (r *Reader) Verdict(standIn game.Position) table.Verdict {
	if r.base.Found != nil {
		if v := r.base.Found(standIn); v != 0 {
			return v
		}
	}
	kept := r.base.kept
	if t := kept.indexed[Exact]; t != nil && kept.keyed[Exact] == nil {
		return table.Verdict(t.First(r.base.rules.Index(standIn)))
	}
	record, _ := r.find(Exact, standIn)
	return table.Verdict(record[0])
}

// Bounds returns what is kept of the outcome and remoteness, or else of the margin.
func (r *Reader) Bounds(standIn game.Position) table.Bounds {
	b := table.Unbounded()
	switch rules := r.base.rules; {
	case !r.base.Has(Exact) && r.base.Found == nil:
	case !rules.IsScoring():
		b = r.Verdict(standIn).Bounds()
	default:
		if t, isKnown := r.Totals(standIn); isKnown {
			if margin, isSmall := rules.Scale.SmallMargin(t, table.Infinity/8); isSmall {
				b = table.Exactly(int32(margin))
			}
		}
	}
	if !b.IsExact() && r.base.Has(Bounds) {
		if record, found := r.find(Bounds, standIn); found {
			return b.Meet(record.Bounds())
		}
	}
	return b
}

// Value returns the Grundy value that an exhaustive search has found.
func (r *Reader) Value(standIn game.Position) (v job.Nimber, isKnown bool) {
	record, _ := r.find(Exact, standIn)
	return record[1] - 1, record[1] != 0
}

// Range returns what a search that prunes has found of the Grundy value.
func (r *Reader) Range(standIn game.Position) table.Range {
	record, _ := r.find(Ranges, standIn)
	return record.Range()
}

// Totals returns those of a game that is played for points.
func (r *Reader) Totals(standIn game.Position) (t points.Totals, isKnown bool) {
	record, found := r.find(Exact, standIn)
	if !found {
		return t, false
	}
	return r.base.rules.Scale.TotalsOf(record), true
}
