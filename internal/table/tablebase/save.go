package tablebase

import (
	"errors"
	"iter"
	"reflect"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// A seal comes before each table of a file, and lets a reader tell whether the rules have changed.
type seal struct {
	isSet bool
	sum   uint64   // of the digests of all the table's positions
	roots []string // from which play reaches those whose names do not tell them
}

func (s seal) save(w *file.Writer) {
	w.Bool(s.isSet)
	if !s.isSet {
		return
	}
	w.Uint(s.sum)
	w.Int(len(s.roots))
	for _, root := range s.roots {
		w.Text(root)
	}
}

// Save implements [file.Keeper].
func (b *Tablebase) Save(w *file.Writer) error {
	if err := b.rules.Keys.CheckSavable(); err != nil {
		return err
	}
	all := b.kept.sources(b.owner.Searched())
	w.Bool(b.kept.isWhole)
	for kind := range kinds {
		if b.meet(kind) == nil {
			continue
		}
		if err := b.saveByIndex(w, kind, all.byIndex[kind]); err != nil {
			return err
		}
		if err := b.saveByKey(w, kind, all.byKey[kind]); err != nil {
			return err
		}
	}
	return w.Err()
}

func (b *Tablebase) saveByIndex(w *file.Writer, kind Kind, sources []table.IndexSource) error {
	union := table.Union{Size: b.rules.Size, Sources: sources, Meet: b.meet(kind)}
	a := b.newAudit(w.Meter, kind, byIndex, w.Covered)
	omits, err := b.seal(w, a, func() error { return union.Each(w.Meter, a.addIndex) })
	if err != nil {
		return err
	}
	for i, source := range sources {
		if omits {
			union.Sources[i] = a.missing.indexesBut(source)
		}
	}
	return union.Save(w)
}

func (b *Tablebase) saveByKey(w *file.Writer, kind Kind, sources []table.KeySource) error {
	a := b.newAudit(w.Meter, kind, byKey, w.Covered)
	omits, err := b.seal(w, a, func() error {
		return table.EachKeyed(w.Meter, sources, func(key []byte, _ table.Record) { a.addKey(key) })
	})
	if err != nil {
		return err
	}
	for i, source := range sources {
		if omits {
			sources[i] = a.missing.keysBut(source)
		}
	}
	return table.SaveKeyed(w, sources)
}

// seal writes the seal of a table, whose names a function gives to the audit. It reports whether the
// table must leave out the positions that play has not reached. Those lie below results that were
// never finished, and no reader could check them.
func (b *Tablebase) seal(w *file.Writer, a *audit, addAll func() error) (omits bool, err error) {
	if b.isFixed() || w.SkipsDigests || b.HasGaps && a.kind != Exact {
		seal{}.save(w)
		return false, nil
	}
	if err := addAll(); err != nil {
		return false, err
	}
	roots, err := b.playFromRoots(a)
	// Then it is better to save all the results, for a reader that trusts them.
	isUncheckable := errors.Is(err, errEndless) || errors.Is(err, job.ErrLimit) || errors.Is(err, errPanicked) && w.Trusts()
	if err != nil && !isUncheckable {
		return false, err
	}
	if a.missing.left > 0 && (b.kept.lacksRoots || b.roots.IsLost() || a.missing.left > a.added-a.added/4) {
		isUncheckable = true
	}
	seal{!isUncheckable, a.sum + a.hints, roots}.save(w)
	return !isUncheckable && a.missing.left > 0, nil
}

var errPanicked = job.New(job.ErrInvalid, ": the rules panic on a copy of a position",
	"if they compare pointers by address, use WithTrustedFiles here and to load the file")

// playFromRoots ends an audit. A root is a copy, and the rules may well panic on one that holds pointers.
func (b *Tablebase) playFromRoots(a *audit) (used []string, err error) {
	if err := a.flush(); err != nil {
		return nil, err
	}
	if b.rules.Positions.Has(reflect.Pointer) {
		defer func() {
			if fault := recover(); fault != nil {
				err = job.About("panic "+job.Brief(fault), errPanicked)
			}
		}()
	}
	return a.finish(func(yield func([]byte) bool) {
		for root := range b.roots.Latest() {
			if !yield(root) {
				return
			}
		}
		eachRoot(b.kept.roots)(yield)
	})
}

func eachRoot(roots []string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for i := 0; i < len(roots) && yield([]byte(roots[i])); i++ {
		}
	}
}
