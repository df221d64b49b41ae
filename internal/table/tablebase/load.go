package tablebase

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/table"
)

// rootBytes is what a kept root takes beside its text.
const rootBytes = 16

func loadSeal(r *file.Reader) (s seal) {
	s.isSet = r.Version > 1 && r.Bool()
	if !s.isSet {
		return s
	}
	s.sum = r.Uint()
	for count := r.Len(rootBytes); count > 0 && r.Err() == nil; count-- {
		root := r.Text(position.MaxValue)
		s.roots = append(s.roots, root)
		r.Fail(r.Reserve(float64(rootBytes + len(root))))
	}
	return s
}

// Load implements [file.Keeper].
func (b *Tablebase) Load(r *file.Reader) (_ file.Kept, err error) {
	t := *b.kept
	if err := b.rules.Keys.CheckSavable(); err != nil {
		return nil, err
	}
	t.roots = slices.Clone(t.roots)
	if r.Version == 1 {
		witnesses, err := b.replay(r)
		if err != nil {
			return nil, err
		}
		t.roots = append(t.roots, witnesses...)
	}
	t.isWhole = r.Bool() || t.isWhole
	for kind := range kinds {
		if b.meet(kind) == nil {
			continue
		}
		if err := b.loadByIndex(r, &t, kind); err != nil {
			return nil, err
		}
		if err := b.loadByKey(r, &t, kind); err != nil {
			return nil, err
		}
		t.has[kind] = t.indexed[kind] != nil || t.keyed[kind] != nil
	}
	slices.Sort(t.roots)
	t.roots = slices.Compact(t.roots)
	if r.Version == 1 && b.compares(r) {
		err = b.Judge(r.Meter, &t)
	}
	return &t, err
}

// compares reports whether a file is to be compared with the rules.
func (b *Tablebase) compares(r *file.Reader) bool { return !b.isFixed() && !r.Trusts() }

func (b *Tablebase) loadByIndex(r *file.Reader, t *tables, kind Kind) error {
	s := loadSeal(r)
	indexed, err := table.LoadIndexed(r, b.rules.Size)
	if indexed == nil || err != nil {
		return err
	}
	t.takeRoots(s)
	if r.Version > 1 && b.compares(r) {
		a := b.newAudit(r.Meter, kind, byIndex, r.Covered)
		a.recovers = true
		if s.isSet {
			a.addTable(indexed)
		}
		if err := a.compare(s); err != nil {
			return err
		}
	}
	t.indexed[kind], err = merge(r.Meter, indexed, t.indexed[kind], b.meet(kind))
	return err
}

func (b *Tablebase) loadByKey(r *file.Reader, t *tables, kind Kind) (err error) {
	s, old := loadSeal(r), t.keyed[kind]
	a := b.newAudit(r.Meter, kind, byKey, r.Covered)
	a.recovers = true
	compares := r.Version > 1 && b.compares(r)
	t.keyed[kind], err = table.LoadKeyed(r, old, b.meet(kind), func(key []byte) {
		if compares && s.isSet {
			a.addKey(key)
		}
	})
	if err != nil || t.keyed[kind] == old {
		return err
	}
	t.takeRoots(s)
	if !compares {
		return nil
	}
	return a.compare(s)
}

// compare ends the audit of a table that is being loaded.
func (a *audit) compare(s seal) error {
	if !s.isSet {
		return file.Uncheckable("it does not tell all its positions (as when they hold an interface or a function, are very large, or have endless moves)")
	}
	_, err := a.finish(eachRoot(s.roots))
	switch {
	case err != nil && !errors.Is(err, errEndless):
		return err
	case a.missing.left > 0 && len(s.roots) == 0 && a.missing.left == a.added:
		return file.Uncheckable("it was saved by a game that lists its positions or has no key function, unlike this one")
	case a.missing.left > 0 || a.sum != s.sum && a.sum+a.hints != s.sum || err != nil:
		return cmp.Or(a.meter.Err(), file.OtherRules("the moves, results, bounds, keys or indexes of some of its positions"))
	}
	return nil
}

// Judge compares results that have no digest with the rules: each must follow from those of its moves.
// It passes over any whose position it cannot find.
func (b *Tablebase) Judge(m *job.Meter, kept file.Kept) error {
	t := kept.(*tables)
	judged := New(b.rules, b.roots, b.owner)
	judged.kept = t
	for kind := range kinds {
		for _, isByIndex := range []bool{byIndex, byKey} {
			a := judged.newAudit(m, kind, isByIndex, 0)
			a.recovers, a.judges = true, true
			if isByIndex {
				a.addTable(t.indexed[kind])
			} else if t.keyed[kind] != nil {
				t.keyed[kind].Source(func(key []byte, _ table.Record) bool { a.addKey(key); return a.err == nil })
			}
			if _, err := a.finish(eachRoot(t.roots)); err != nil && !errors.Is(err, errEndless) {
				return err
			}
		}
	}
	return nil
}
