package winner

import (
	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/partizan/internal/evaluate"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// A term is what one worker knows of a part, or of a form that is not simple.
type term struct {
	// id is the same for all workers. It is odd for a form, and 0 for a part that no search has entered.
	id       uint64
	*measure // nil for a part
	*expansion

	s     game.Position // the stand-in of a part
	hash  uint64
	era   uint32   // in which it was last among the worker's own
	moves [2]uint8 // by side, up to mostMoves
	// isOwnNegative makes its sign always Left.
	isOwnNegative bool
}

// An expansion is what a term gets once a search enters it.
type expansion struct {
	options   [2][]option // by side
	isListed  [2]bool
	value     *option // of a part, once it has one
	uses, due int64   // its value is next tried at so many uses
	work      int64   // the most that the table has been told of
}

func (p *term) isForm() bool { return p.measure != nil }
func (p *term) size() int    { return int(p.moves[forms.Left]) + int(p.moves[forms.Right]) }

// An item is a term in a sum, or with the sign Right, its negative.
type item struct {
	*term
	sign forms.Side
}

func (it item) code() uint64 { return it.id<<1 | uint64(it.sign) }

func (it item) signed(side forms.Side) item {
	if !it.isOwnNegative {
		it.sign ^= side
	}
	return it
}

// An option is what a move leaves of a term.
type option struct {
	items  []item
	offset offset
	merit  float32 // for the player who moves
}

// A catalog is the terms of one worker. Once they fill their share of the memory it forgets them all, and starts a new era.
type catalog struct {
	terms  map[uint64]*term
	values map[forms.ID]*option
	merged map[[2]uint64]*option // by the codes of two forms; nil for those that are better apart
	era    uint32
	bytes  int

	listMoves, countMoves [2]func(game.Position)
	listParts             func(game.Position)
	listed                []listedPart
	count                 int
}

// A listedPart is one of a move, or the end of the move.
type listedPart struct {
	s        game.Position
	likeness evaluate.Likeness
	isEnd    bool
}

func (w *worker) bindRules() {
	w.listParts = func(s game.Position) { w.takePart(s, game.Reward{}) }
	if w.rules.Split != nil {
		w.listParts = w.rules.Split.Bind(w.takePart)
	}
	for side, moves := range w.rules.Moves {
		if moves == nil {
			continue // the sums are of forms alone
		}
		w.listMoves[side] = moves.Bind(w.takeMove)
		w.countMoves[side] = moves.Borrow(func(game.Position, game.Reward) bool {
			w.count++
			return w.count < mostMoves
		})
	}
}

func (w *worker) forgetTerms() {
	for _, p := range w.terms {
		if p.expansion != nil {
			p.options, p.isListed = [2][]option{}, [2]bool{}
		}
	}
	w.terms, w.values, w.merged = map[uint64]*term{}, map[forms.ID]*option{}, map[[2]uint64]*option{}
	w.era, w.bytes = w.era+1, 0
}

func (w *worker) takeMove(to game.Position, _ game.Reward) bool {
	w.listParts(to)
	w.listed = append(w.listed, listedPart{isEnd: true})
	w.step(newMoveWork)
	return w.charge(int(job.SizeOf[option](1)))
}

func (w *worker) takePart(s game.Position, _ game.Reward) bool {
	if w.err != nil {
		return false
	}
	part := listedPart{s: s}
	if w.rules.Canonical != nil {
		part.s, part.likeness = w.rules.Canonical(s)
	}
	w.listed = append(w.listed, part)
	return w.charge(int(job.SizeOf[term](1)+job.SizeOf[item](1)) + w.rules.Positions.Footprint(part.s, game.Position{}))
}

// charge counts memory that the catalog holds, and so may the path after it has forgotten that.
func (w *worker) charge(bytes int) bool {
	w.bytes += bytes
	return w.hold(bytes)
}

// hold counts memory of the path, and reports whether there has been no error.
func (w *worker) hold(bytes int) bool {
	w.held += bytes
	const leastPath = 4 << 20 // which a board game does not pass, so that it goes on under any limit
	if w.held > max(w.scratch, leastPath) {
		w.fail(errTooWide)
	}
	return w.err == nil
}

// takeListed returns the moves that have been listed. The game's code may now run again.
func (w *worker) takeListed() []option {
	ends := 0
	for _, part := range w.listed {
		if part.isEnd {
			ends++
		}
	}
	options, items := make([]option, 0, ends), make([]item, 0, len(w.listed)-ends)
	var o option
	for i := 0; i < len(w.listed) && w.err == nil; i++ {
		part := w.listed[i]
		if part.isEnd {
			o.items, items = items, items[len(items):]
			options, o = append(options, o), option{}
			continue
		}
		sign := forms.Left
		if part.likeness == evaluate.Opposite {
			sign = forms.Right
		}
		p, value := w.find(part.s, part.likeness == evaluate.Both)
		if value == nil {
			items = append(items, item{p, sign})
			continue
		}
		for _, it := range value.items {
			items = append(items, it.signed(sign))
		}
		o.offset = o.offset.plus(value.offset.signed(sign))
	}
	clear(w.listed)
	w.listed = w.listed[:0]
	return options
}

// find returns the value of a stand-in, or else its term.
func (w *worker) find(s game.Position, isOwnNegative bool) (*term, *option) {
	key, parts := w.rules.KeyOf(s), w.tables[partsTable]
	hash, err := parts.Hash(key)
	if w.fail(err) {
		return nil, &option{}
	}
	fact := partFact(parts.Get(key, hash))
	if fact&isValued != 0 {
		return nil, w.valueOf(forms.ID(fact))
	}
	if p := w.terms[fact.id()]; p != nil {
		return p, nil
	}
	moves := fact.moves()
	for side := 0; side < len(moves) && fact == 0; side++ {
		w.count = 0
		w.countMoves[side](s)
		moves[side] = uint8(min(w.count, mostMoves))
	}
	if moves == [2]uint8{} {
		return nil, &option{}
	}
	p := &term{id: fact.id(), s: s, hash: hash, moves: moves, isOwnNegative: isOwnNegative}
	return p, w.valueAtSight(p)
}

// current returns the worker's own term for one that may be from another era, or may have had no ID. If enters is set it always has one then.
func (w *worker) current(p *term, enters bool) *term {
	if p.era == w.era {
		return p
	}
	if !p.isForm() {
		key := w.rules.KeyOf(p.s)
		switch fact := partFact(w.tables[partsTable].Get(key, p.hash)); {
		case fact&isValued != 0:
			p.expansion = &expansion{value: w.valueOf(forms.ID(fact))}
			return p
		case fact != 0:
			p.id = fact.id()
		case !enters:
			return p
		default:
			p.id = 2 * w.lastID.Add(1)
			w.put(partsTable, key, p.hash, table.Fact(p.fact()), 1)
		}
	}
	if own := w.terms[p.id]; own != nil {
		return own
	}
	const entryBytes = 32
	p.era, p.expansion, w.terms[p.id] = w.era, &expansion{}, p
	w.bytes += entryBytes + int(job.SizeOf[expansion](1))
	return p
}

// optionsOf returns a side's in one of the worker's own terms.
func (w *worker) optionsOf(p *term, side forms.Side) []option {
	if p.isListed[side] {
		return p.options[side]
	}
	var options []option
	if p.isForm() {
		options = w.optionsOfForm(p.form, side)
	} else {
		w.listMoves[side](p.s)
		options = w.takeListed()
	}
	for i, o := range options {
		options[i].merit = merit([]item{{term: p}}, o.items, o.offset, side)
	}
	p.options[side], p.isListed[side] = options, w.err == nil
	return options
}
