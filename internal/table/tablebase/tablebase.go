// Package tablebase holds the results of one game's positions that are kept for good: those that were loaded, or
// found for the whole game. It saves them together with the results of searches, and with a digest of how the
// rules play on each of their positions.
package tablebase

import (
	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// A Kind of result has a record of its own. A file has the kinds in this order.
type Kind int

// The kinds.
const (
	Exact  Kind = iota // verdicts and Grundy values, or totals
	Bounds             // from the alpha-beta search
	Ranges             // from the search for Grundy values
	kinds
)

// Searched is one search's results of one kind.
type Searched struct {
	Kind Kind
	Len  int // at most
	table.Sources
}

// An Owner is the plan that a tablebase belongs to.
type Owner interface {
	// Searched returns what its searches know, which is saved with the kept results.
	Searched() []Searched
	// IsFixed reports whether all of the rules are the library's, so that files need no digest of them.
	IsFixed() bool
}

// A Tablebase is one goroutine's access to the kept results of a game.
type Tablebase struct {
	Reader
	// Found, if not nil, has more verdicts, which a search has found and may yet drop. It is safe for concurrent use.
	Found func(standIn game.Position) table.Verdict
	// HasGaps says that the results of a pruning search rest on some that are not stored, so that no reader could check them.
	HasGaps bool

	rules *game.Rules
	roots *table.Roots
	owner Owner
	kept  *tables
}

var _ file.Keeper = (*Tablebase)(nil)

// New returns an empty tablebase.
func New(rules *game.Rules, roots *table.Roots, owner Owner) *Tablebase {
	b := &Tablebase{rules: rules, roots: roots, owner: owner, kept: new(tables)}
	b.Reader = b.NewReader()
	return b
}

// Section implements [file.Keeper].
func (*Tablebase) Section() string { return "positions" }

// Adopt implements [file.Keeper].
func (b *Tablebase) Adopt(kept file.Kept) { b.kept = kept.(*tables) }

// Has reports whether any result of a kind is kept.
func (b *Tablebase) Has(kind Kind) bool { return b.kept.has[kind] }

// HasBounds reports whether [Reader.Bounds] can say anything.
func (b *Tablebase) HasBounds() bool {
	return b.kept.has[Exact] || b.kept.has[Bounds] || b.Found != nil
}

// ExactLen returns how many exact results are kept.
func (b *Tablebase) ExactLen() int { return b.kept.indexed[Exact].Len() + b.kept.keyed[Exact].Len() }

// IsWhole reports whether each position of the game's list has its result.
func (b *Tablebase) IsWhole() bool { return b.kept.isWhole }

// Roots returns the positions that searches have started from.
func (b *Tablebase) Roots() *table.Roots { return b.roots }

func (b *Tablebase) isFixed() bool { return b.owner.IsFixed() }

// meet returns the function for a kind, or nil for one that the game cannot have.
func (b *Tablebase) meet(kind Kind) table.Meet {
	if b.rules.IsScoring() {
		return [kinds]table.Meet{eitherTotals, table.MeetBoundRecords, nil}[kind]
	}
	return [kinds]table.Meet{table.MeetResults, table.MeetBoundRecords, table.MeetRangeRecords}[kind]
}

// eitherTotals does not mix two records, whose floats may have been rounded differently.
func eitherTotals(a, _ table.Record) table.Record { return a }

// WithWhole returns the kept results together with a table of the whole game.
func (b *Tablebase) WithWhole(m *job.Meter, whole *table.Indexed) (_ file.Kept, err error) {
	t := *b.kept
	t.indexed[Exact], err = merge(m, whole, t.indexed[Exact], b.meet(Exact))
	t.isWhole, t.has[Exact] = true, true
	return &t, err
}

// Len implements [file.Keeper].
func (b *Tablebase) Len() int {
	n := b.kept.Positions()
	for _, searched := range b.owner.Searched() {
		n += searched.Len
	}
	return n
}
