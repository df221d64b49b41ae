package tablebase

import (
	"reflect"
	"slices"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
	"github.com/cgt/cgt/internal/table"
)

const (
	// mostMoves take a second or two. A position with more counts as having no end of them.
	mostMoves = 1 << 26
	// A move that comes twice counts once, in a position with up to mostSorted moves.
	mostSorted = 1 << 16
)

var errEndless = job.New(job.ErrInvalid, ": a position has too many moves to compare a file with the rules", "use WithTrustedFiles")

// An examiner is one worker of an audit. docs/format.md defines the digests that it finds.
type examiner struct {
	audit *audit
	rules *game.Rules
	sums
	err error

	// Left for the audit: the indexes that have no position, and the missing positions that were met.
	unlisted []int
	found    []found
	sifted   int // of those
	isFound  map[uint64]bool

	// The position in hand.
	moves     int
	marks     []uint64 // of its first moves
	allMarks  uint64
	hintMarks uint64
	parts     uint64 // of the move in hand

	key       []byte
	listMoves func(game.Position)
	split     func(game.Position) // nil unless the table has parts
	reader    Reader

	_ [128]byte // keeps the next worker out of this one's cache lines
}

// sums are those of the digests of some positions, and of the game's own bounds on them. A file has the two added. One
// without the second is just as true, so a game that has gained bounds can still load it.
type sums struct{ sum, hints uint64 }

// A found position was missing.
type found struct {
	standIn game.Position
	name    uint64
	bytes   int // that it refers to
}

func newExaminer(a *audit) *examiner {
	x := &examiner{audit: a, rules: a.base.rules, isFound: map[uint64]bool{}, reader: a.base.NewReader()}
	x.listMoves = bindMoves(x.rules, x.look)
	if a.kind == Ranges && x.rules.Split != nil {
		x.split = x.rules.Split.Bind(x.addPart)
	}
	return x
}

// heed reports whether the work goes on.
func (x *examiner) heed() bool {
	if x.err == nil {
		x.err = x.audit.meter.Err()
	}
	return x.err == nil
}

func (x *examiner) examineIndex(i int) {
	s, isListed := x.rules.Position(i)
	if !isListed {
		x.unlisted = append(x.unlisted, i)
	} else if !x.isCovered(s) {
		x.examine(s)
	}
}

func (x *examiner) examineKey(key []byte) {
	s, ok := x.rules.Keys.ReadKey(key)
	if !ok {
		x.err = errOtherType(x.rules.Keys)
	} else if !x.isCovered(s) {
		x.examine(s)
	}
}

func (x *examiner) isCovered(s game.Position) bool {
	isHeap := x.audit.covered > 0 && x.rules.Positions.Go() == reflect.TypeFor[int]()
	return isHeap && s.Int() >= 0 && s.Int() < x.audit.covered
}

// examine adds the digest of a stand-in to the sum.
func (x *examiner) examine(s game.Position) {
	x.sum += x.digest(s)
	x.hints += x.hintMarks
	if x.audit.judges && x.err == nil && !x.reader.agrees(x.audit.kind, s) {
		x.err = file.OtherRules("the result of " + x.rules.Name(s) + " does not follow from its moves, so they")
	}
}

func (x *examiner) digest(s game.Position) uint64 {
	x.moves, x.marks, x.allMarks, x.hintMarks = 0, x.marks[:0], 0, 0
	result := x.resultOf(s)
	if result == job.Unknown {
		x.addHint(s, 0)
		x.listMoves(s)
	}
	if x.moves == 0 && x.rules.Final != nil {
		x.allMarks = uint64(x.rules.Final(s))
	}
	if x.moves <= mostSorted {
		slices.Sort(x.marks)
		for i := 1; i < len(x.marks); i++ {
			if x.marks[i] == x.marks[i-1] {
				x.allMarks -= x.marks[i]
			}
		}
	}
	return position.Mix(position.Mix(x.nameOf(s), uint64(result)), x.allMarks)
}

func (x *examiner) resultOf(s game.Position) job.Outcome {
	if x.rules.Result == nil {
		return job.Unknown
	}
	return x.rules.Result(s)
}

func (x *examiner) nameOf(standIn game.Position) uint64 {
	if x.audit.byIndex {
		return uint64(x.rules.Index(standIn))
	}
	x.key = x.rules.Keys.AppendKey(x.key[:0], x.rules.KeyOf(standIn))
	return nameOfKey(x.key)
}

// look takes a move from the position in hand.
func (x *examiner) look(to game.Position, reward uint64) bool {
	const heedEvery = 256
	x.moves++
	if x.moves > mostMoves && x.err == nil {
		x.err = errEndless
	}
	if x.err != nil || x.moves%heedEvery == 0 && !x.heed() {
		return false
	}
	result := x.resultOf(to)
	x.parts = 0
	switch {
	case result != job.Unknown:
		// Nothing else of a finished position matters, but it may have a result of its own.
		if x.audit.missing.left > 0 && x.audit.kind == Exact {
			x.meet(x.rules.StoredAs(to))
		}
	case x.split != nil:
		x.split(to)
	default:
		x.addPart(to, game.Reward{})
		x.addHint(to, x.parts)
	}
	mark := position.Mix(x.parts, reward<<8|uint64(result))
	x.allMarks += mark
	if x.moves <= mostSorted {
		x.marks = append(x.marks, mark)
	}
	return true
}

// addHint takes the game's own bounds on the position in hand or on a move, as the bounds of a search rest on them.
func (x *examiner) addHint(s game.Position, mark uint64) {
	if x.audit.kind == Bounds && x.rules.HasBounds() {
		x.hintMarks += position.Mix(mark, uint64(table.Hint(x.rules, s).Fact()))
	}
}

func (x *examiner) addPart(part game.Position, _ game.Reward) bool {
	x.parts += position.Mix(0, x.meet(x.rules.StoredAs(part)))
	return true
}

// meet returns the name of a stand-in, and keeps it in case it is missing.
func (x *examiner) meet(standIn game.Position) (name uint64) {
	const mostUnsifted = 64
	name = x.nameOf(standIn)
	if x.audit.missing.left == 0 {
		return name
	}
	x.audit.missing.expect(name)
	x.found = append(x.found, found{standIn: standIn, name: name})
	if len(x.found) == x.sifted+mostUnsifted {
		x.sift()
	}
	return name
}

// sift drops the positions that are not missing, or have been met before.
func (x *examiner) sift() {
	for _, f := range x.found[x.sifted:] {
		if x.audit.missing.has(f.name) && !x.isFound[f.name] {
			x.isFound[f.name] = true
			x.found[x.sifted] = f
			x.sifted++
		}
	}
	x.found = x.found[:x.sifted]
}

// start meets a root. One that is not missing may have been open when its search was stopped, so its moves are met.
func (x *examiner) start(root game.Position) {
	if !x.audit.missing.has(x.meet(root)) {
		x.digest(root)
	}
}

func (x *examiner) forgetFound() {
	// Clearing the map would take as long as it has ever been large.
	for i := range x.found {
		delete(x.isFound, x.found[i].name)
	}
	clear(x.found)
	x.found, x.sifted = x.found[:0], 0
}
