package cgt

import (
	"reflect"
	"slices"

	"github.com/cgt/cgt/internal/inspect"
	budget "github.com/cgt/cgt/internal/job"
)

// A method is one exact way to solve a game. Apart from check, its functions may
// assume a checked position, and grundy may assume that values add. A shortcut
// returns errSearch or ErrCycle for what it cannot do.
type method[S any] interface {
	check(s S) error
	outcome(s S) (Outcome, error)
	grundy(s S) (Nimber, error)
	// movesTo lists distinct moves to a Grundy value until the list is full. The
	// value 0 stands for a loss, also where there are no Grundy values.
	movesTo(s S, value Nimber, list *moveList[S]) error
}

// A chooser is a method with its own way to pick a move.
type chooser[S any] interface {
	bestMove(s S) (S, error)
}

// A compound is a game that this package builds from others. Users see only its
// Moves, so a type that embeds one inherits no shortcut.
type compound[S any] interface {
	frozen() Game[S]
	method(j *job) method[S]
}

// frozen copies a built-in rule set, so that later changes do not reach a solver.
func frozen[S any](g Game[S]) Game[S] {
	if g = dereferenced(g); g == nil {
		return nil
	}
	switch rules := any(g).(type) {
	case Subtraction:
		return any(rules.normalized()).(Game[S])
	case compound[S]:
		return rules.frozen()
	}
	return g
}

// dereferenced makes a pointer to a built-in rule set the same as its value.
func dereferenced[G any](g G) (value G) {
	v := reflect.ValueOf(g)
	if v.Kind() != reflect.Pointer || v.Type().Elem().PkgPath() != reflect.TypeFor[Nim]().PkgPath() {
		return g
	}
	if v.IsNil() {
		return value
	}
	if value, ok := reflect.TypeAssert[G](v.Elem()); ok {
		return value
	}
	return g
}

// chooseMethod is the one switch on the game's type. Pruning by parts does not
// prove a game free of cycles, which a sum needs of its parts to play them out,
// so only a whole game may prune.
func (e *engine[S]) chooseMethod() method[S] {
	var chosen any
	switch g := any(e.game).(type) {
	case SubtractSquare:
		chosen = &sieved{job: e.job, amounts: squares, squares: true}
	case SubtractionSeq:
		chosen = &sieved{job: e.job, amounts: g}
	case Subtraction:
		chosen = newPeriodic(e.job, g)
	case Bounded:
		chosen = boundedMethod{g, e.misere}
	case Race:
		chosen = raceMethod{g, boundedMethod{Bounded{g.Max}, e.misere}}
	case Nim:
		chosen = nimMethod{&heapSum{job: e.job, rule: nimRule{}, tame: true}}
	case Octal:
		rule, err := g.rule()
		chosen = &heapSum{job: e.job, rule: newOctalRule(e.job, rule, err)}
	case GrundysGame:
		chosen = &heapSum{job: e.job, rule: newOctalRule(e.job, g.rule(), nil)}
	case Chomp:
		chosen = &chompMethod{job: e.job}
	case compound[S]:
		chosen = g.method(e.job)
	default:
		if e.splitter != nil && !e.inSum {
			return newPartSearch(e)
		}
		return e
	}
	// Where the order of the heaps does not matter, the engine stores only one.
	switch chosen.(type) {
	case *heapSum, nimMethod:
		e.canonical = any(Piles.sorted).(func(S) S)
	}
	e.shortcut = chosen.(method[S])
	return e.shortcut
}

// A moveList collects moves, up to a number and within the memory limit.
type moveList[S any] struct {
	meter *budget.Meter
	moves []S
	want  int // negative for all
	err   error
	// footprint measures a move against from, the position that it leaves.
	footprint func(s, parent *S) int
	from      S
}

func newMoveList[S any](j *job, from S, want int) *moveList[S] {
	return &moveList[S]{meter: j.Fork(), want: want, footprint: inspect.Footprint[S](), from: from}
}

// room returns how many more moves are wanted, or a negative number for all.
func (l *moveList[S]) room() int {
	if l.want < 0 {
		return l.want
	}
	return l.want - len(l.moves)
}

func (l *moveList[S]) full() bool { return l.err != nil || l.room() == 0 }

// add appends a move and reports whether more are wanted.
func (l *moveList[S]) add(s S) bool {
	if l.full() {
		return false
	}
	if l.err = budget.Append(l.meter, &l.moves, s); l.err == nil && l.footprint != nil {
		l.err = l.meter.Reserve(float64(l.footprint(&l.moves[len(l.moves)-1], &l.from)))
	}
	if l.err == nil {
		l.err = l.meter.Err()
	}
	return !l.full()
}

// expect refuses at once if so many more moves, of a known size, cannot fit.
func (l *moveList[S]) expect(moves float64, bytesEach int) bool {
	if l.want >= 0 {
		moves = min(moves, float64(l.room()))
	}
	if l.err == nil {
		l.err = l.meter.Fits(moves * (budget.SizeOf[S](1) + float64(bytesEach)))
	}
	return !l.full()
}

// movesTo returns at most n moves to a value, or all if n < 0, and never nil.
func movesTo[S any](j *job, m method[S], s S, value Nimber, n int) ([]S, error) {
	list := newMoveList(j, s, n)
	if n != 0 {
		if err := m.movesTo(s, value, list); err != nil {
			return nil, err
		}
	}
	if list.moves == nil {
		return []S{}, list.err
	}
	return slices.Clip(list.moves), list.err
}

// bestMove returns the method's choice, else a winning move, else the first move.
func bestMove[S any](j *job, g Game[S], m method[S], s S) (S, error) {
	if c, ok := m.(chooser[S]); ok {
		return c.bestMove(s)
	}
	return anyGoodMove(j, g, m, s)
}

func anyGoodMove[S any](j *job, g Game[S], m method[S], s S) (none S, err error) {
	moves, err := movesTo(j, m, s, 0, 1)
	if err != nil {
		return none, err
	}
	if len(moves) > 0 {
		return moves[0], nil
	}
	if move, ok := firstMove(g, s); ok {
		return move, nil
	}
	return none, gameOver(s)
}

func firstMove[S any](g Game[S], s S) (first S, ok bool) {
	g.Moves(s)(func(move S) bool {
		if !ok {
			first, ok = move, true
		}
		return false
	})
	return first, ok
}
