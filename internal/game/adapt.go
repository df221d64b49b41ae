package game

// Each function here is kept from inlining. That would copy its closures, and the compiler inlines nothing into such copies.

import (
	"iter"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/position"
)

// The optional methods, as the public packages declare them.
type (
	canonicalizer[S any]                 interface{ Canonical(s S) S }
	estimator[S any]                     interface{ Estimate(s S) int }
	scorer[S any, T points.Score]        interface{ FinalMargin(s S) T }
	marginBounder[S any, T points.Score] interface{ MarginBounds(s S) (least, most T) }
	splitter[S any]                      interface{ Split(s S) iter.Seq[S] }
	unmover[S any]                       interface{ Unmoves(s S) iter.Seq[S] }
	endgamer[S any]                      interface{ IsEndgame(s S) bool }
	enumerator[S any]                    interface{ Position(i int) (S, bool) }
	indexer[S any]                       interface {
		Index(s S) int
		Size() int
	}
)

// An Adapter packs the rules of a game whose positions have the type S.
type Adapter[S any] struct {
	Packer position.Packer[S]
	Rules  *Rules

	canonical func(S) S
	indexer   indexer[S]
}

// OwnKeys returns the adapter of a game whose positions are their own keys.
//
//go:noinline
func OwnKeys[S comparable]() *Adapter[S] {
	t := position.OfKey[S]()
	return &Adapter[S]{Packer: t, Rules: &Rules{Identity: Plain(t.Type)}}
}

// KeysBy returns the adapter of a game with a key function.
//
//go:noinline
func KeysBy[S any, K comparable](key func(S) K) *Adapter[S] {
	t, keys := position.Of[S](), position.OfKey[K]()
	id := Identity{Positions: t.Type, Keys: keys.Type, Key: func(s Position) Position { return keys.Pack(key(t.Unpack(s))) }}
	return &Adapter[S]{Packer: t, Rules: &Rules{Identity: id}}
}

// ReadParts adds a game's Canonical, Split and Estimate, if it has them.
//
//go:noinline
func (a *Adapter[S]) ReadParts(game any) {
	t := a.Packer
	if c, ok := game.(canonicalizer[S]); ok {
		a.canonical = c.Canonical
		a.Rules.Canonical = func(s Position) Position {
			standIn := c.Canonical(t.Unpack(s))
			if t.Type.IsInWords() {
				return t.PackWords(standIn)
			}
			return t.Pack(standIn)
		}
	}
	if g, ok := game.(splitter[S]); ok {
		a.Rules.Split = NewLister(t, func(s S, yield func(S) bool) { g.Split(s)(yield) })
	}
	if g, ok := game.(estimator[S]); ok {
		a.Rules.Estimate = func(s Position) int { return g.Estimate(t.Unpack(s)) }
	}
}

// ReadIndex adds a game's Index, Size, Position and Unmoves, if it has them. It must follow ReadParts.
//
//go:noinline
func (a *Adapter[S]) ReadIndex(game any) {
	t, r := a.Packer, a.Rules
	indexer, ok := game.(indexer[S])
	if !ok {
		return
	}
	endgames, isPartial := game.(endgamer[S])
	if _, isListed := game.(enumerator[S]); isPartial && isListed {
		indexer, r.IsPartial = partial[S]{indexer, endgames}, true
	}
	a.indexer, r.Size = indexer, indexer.Size()
	r.Index = func(s Position) int { return indexer.Index(t.Unpack(s)) }
	if g, ok := game.(enumerator[S]); ok {
		r.Position = func(index int) (Position, bool) {
			s, isListed := g.Position(index)
			if !isListed {
				return Position{}, false
			}
			if t.Type.IsInWords() {
				return t.PackWords(s), true
			}
			return t.Pack(s), true
		}
	}
	if g, ok := game.(unmover[S]); ok {
		unmoves := func(s S, yield func(S) bool) { g.Unmoves(s)(yield) }
		if r.IsPartial {
			unmoves = func(s S, yield func(S) bool) {
				g.Unmoves(s)(func(from S) bool { return !endgames.IsEndgame(from) || yield(from) })
			}
		}
		r.Unmoves, r.ListUnmoves = NewLister(t, unmoves), a.indexLister(unmoves)
	}
}

// partial is the indexer of a game that numbers only its endgames.
type partial[S any] struct {
	indexer[S]
	endgamer[S]
}

func (p partial[S]) Index(s S) int {
	if !p.IsEndgame(s) {
		return -1
	}
	return p.indexer.Index(s)
}

// SetMoves sets the moves of a game that is won or lost. It must follow ReadIndex.
//
//go:noinline
func (a *Adapter[S]) SetMoves(moves, unguarded func(S, func(S) bool)) {
	t, r, indexer := a.Packer, a.Rules, a.indexer
	r.Moves, r.Unguarded, r.Stuck = NewLister(t, moves), NewLister(t, unguarded), job.Loss
	if indexer == nil {
		return
	}
	r.ListMoves = a.indexLister(moves)
	if a.canonical != nil {
		return
	}
	r.MarkValues = func(m *ValueMarks) func(Position) {
		look := func(to S) bool {
			index := indexer.Index(to)
			return m.mark(index) || m.Other(t.Pack(to), index)
		}
		return func(from Position) { moves(t.Unpack(from), look) }
	}
}

// NewLister packs a method such as Moves.
//
//go:noinline
func NewLister[S any](t position.Packer[S], list func(S, func(S) bool)) Lister {
	return func(yield Yield, lends bool) func(Position) {
		pass := func(to S) bool { return yield(t.Pack(to), Reward{}) }
		if t.Type.IsInWords() {
			pass = func(to S) bool { return yield(t.PackWords(to), Reward{}) }
		} else if lends && t.Type.IsBoxed() {
			box := new(S)
			pass = func(to S) bool {
				*box = to
				return yield(t.Lend(box), Reward{})
			}
		}
		return func(from Position) { list(t.Unpack(from), pass) }
	}
}

//go:noinline
func (a *Adapter[S]) indexLister(list func(S, func(S) bool)) func(*IndexList) func(Position) {
	t, canonical, indexer := a.Packer, a.canonical, a.indexer
	return func(l *IndexList) func(Position) {
		add := func(to S) bool {
			if canonical != nil {
				to = canonical(to)
			}
			index := indexer.Index(to)
			if !l.hasRoom(index) && !l.MakeRoom(t.Pack(to), index) {
				return false
			}
			return l.add(index)
		}
		return func(from Position) { list(t.Unpack(from), add) }
	}
}

// A ScoringMove is any type with the fields of the public one.
type ScoringMove[S any, T points.Score] interface {
	~struct {
		To    S
		Gain  T
		Again bool
	}
}

type scoringMove[S any, T points.Score] struct {
	To    S
	Gain  T
	Again bool
}

// SetScoringMoves is [Adapter.SetMoves] for a game that is played for points.
//
//go:noinline
func SetScoringMoves[S any, T points.Score, M ScoringMove[S, T]](a *Adapter[S], moves, unguarded func(S, func(M) bool)) {
	t, r, canonical, indexer := a.Packer, a.Rules, a.canonical, a.indexer
	r.Moves, r.Unguarded, r.Scale = scoringLister(t, moves), scoringLister(t, unguarded), points.ScaleOf[T]()
	if indexer == nil {
		return
	}
	r.ListMoves = func(l *IndexList) func(Position) {
		add := func(yielded M) bool {
			move := scoringMove[S, T](yielded)
			if canonical != nil {
				move.To = canonical(move.To)
			}
			index := indexer.Index(move.To)
			if !l.hasRoom(index) && !l.MakeRoom(t.Pack(move.To), index) {
				return false
			}
			l.Indexes[l.N], l.Rewards[l.N] = index, Reward{points.GainOf(move.Gain), move.Again}
			l.N++
			return true
		}
		return func(from Position) { moves(t.Unpack(from), add) }
	}
}

// ReadMargins adds a game's FinalMargin and MarginBounds, if it has them.
//
//go:noinline
func ReadMargins[S any, T points.Score](a *Adapter[S], game any) {
	t := a.Packer
	if g, ok := game.(marginBounder[S, T]); ok {
		a.Rules.MarginBounds = func(s Position) (points.Gain, points.Gain) {
			least, most := g.MarginBounds(t.Unpack(s))
			return points.GainOf(least), points.GainOf(most)
		}
	}
	if g, ok := game.(scorer[S, T]); ok {
		a.Rules.Final = func(s Position) points.Gain { return points.GainOf(g.FinalMargin(t.Unpack(s))) }
	}
}

//go:noinline
func scoringLister[S any, T points.Score, M ScoringMove[S, T]](t position.Packer[S], list func(S, func(M) bool)) Lister {
	return func(yield Yield, lends bool) func(Position) {
		var box *S
		if lends && t.Type.IsBoxed() {
			box = new(S)
		}
		pass := func(yielded M) bool {
			move := scoringMove[S, T](yielded)
			reward := Reward{points.GainOf(move.Gain), move.Again}
			if t.Type.IsInWords() {
				return yield(t.PackWords(move.To), reward)
			}
			if box == nil {
				return yield(t.Pack(move.To), reward)
			}
			*box = move.To
			return yield(t.Lend(box), reward)
		}
		return func(from Position) { list(t.Unpack(from), pass) }
	}
}
