package hackenbush

import (
	"encoding/binary"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// A Solver keeps the value of each block that it has had to search. Its errors are those of its table.
type Solver struct {
	table    *forms.Table
	job      *job.Job
	searched map[string]forms.ID
}

// New returns a solver that has searched nothing.
func New(t *forms.Table) *Solver { return &Solver{t, t.Job(), map[string]forms.ID{}} }

// A load is the value of all that hangs on a vertex: the sum of its fields. The first two spare the table a form for each edge of a tree.
type load struct {
	number fraction
	star   int64
	form   forms.ID
}

func (l *load) isNimber() bool { return l.number.isZero() && l.form == forms.Zero }

func (s *Solver) loadOf(g forms.ID) load {
	if t := s.table; t.IsSimple(g) && t.AsSimple(g).Ups == 0 {
		simple := t.AsSimple(g)
		return load{number: fractionOf(simple.Number, simple.Number.Shift()), star: simple.Star}
	}
	return load{form: g}
}

func (s *Solver) formOf(l load) forms.ID {
	return s.table.Add(l.form, s.table.Simple(forms.Simple{Number: l.number.dyadic(), Star: l.star}))
}

// add uses up the second load.
func (s *Solver) add(l *load, more load) {
	if len(l.number.bits) < len(more.number.bits) {
		l.number, more.number = more.number, l.number
	}
	l.number.add(more.number, 1)
	l.star ^= more.star
	l.form = s.table.Add(l.form, more.form)
}

// edgeBytes is about the memory that a pass over a graph takes for each edge, with a few frames of stack.
const edgeBytes = 256

// hold reserves that, and returns the meter to close.
func (s *Solver) hold(g Graph) *job.Meter {
	scratch := s.job.Scratch()
	s.table.Fail(scratch.Reserve(edgeBytes * float64(len(g.edges)+8)))
	s.table.Fail(s.job.Step())
	return scratch
}

// Value returns the value of a graph.
func (s *Solver) Value(g Graph) forms.ID { return s.value(g, nil, NoEdge) }

// value is for a graph whose first vertices carry further games, after a cut.
func (s *Solver) value(g Graph, carried []forms.ID, cut int) forms.ID {
	defer s.hold(g).Close()
	if s.table.Err() != nil {
		return forms.Zero
	}
	loads := make([]load, g.vertices)
	for v, form := range carried {
		loads[v] = s.loadOf(form)
	}
	s.carry(g, g.blocks(cut), loads)
	return s.formOf(loads[0])
}

// carry adds each block to the load of its root. Of the other loads, only the nimbers stay as they were.
func (s *Solver) carry(g Graph, blocks []block, loads []load) {
	for i := 0; i < len(blocks) && !s.table.Fail(s.job.Tick()); i++ {
		s.add(&loads[blocks[i].root], s.blockValue(g, blocks[i], loads))
	}
}

func (s *Solver) blockValue(g Graph, b block, loads []load) (l load) {
	if len(b.edges) == 1 {
		if len(b.above) == 1 {
			l = loads[b.above[0]]
		}
		return s.putOn(g.edges[b.edges[0]], l)
	}
	// Fusion makes each edge a loop, which is worth a star.
	l.star = int64(len(b.edges) % 2)
	mayFuse := !slices.ContainsFunc(b.edges, func(place int32) bool { return g.edges[place].Colour != Green })
	for _, v := range b.above {
		l.star ^= loads[v].star
		mayFuse = mayFuse && loads[v].isNimber()
	}
	if mayFuse {
		return l
	}
	return s.loadOf(s.search(s.detach(g, b, loads)))
}

func (s *Solver) putOn(e Edge, l load) load {
	switch {
	case e.Colour == Green && l.isNimber():
		l.star++
	case e.Colour != Green && l.form == forms.Zero:
		l.number.putOn(e.Colour)
	default:
		return s.loadOf(s.table.Ordinal([2]bool{e.MayCut(forms.Left), e.MayCut(forms.Right)}, s.formOf(l)))
	}
	return l
}

// detach returns a block as a graph, and the games on its vertices. It sorts the block's edges into the order of the graph's.
func (s *Solver) detach(g Graph, b block, loads []load) (part Graph, carried []forms.ID) {
	slices.Sort(b.edges)
	part, old := renumbered(g.pick(b.edges), b.root)
	carried = make([]forms.ID, len(old))
	for v := 1; v < len(old); v++ {
		carried[v] = s.formOf(loads[old[v]])
	}
	return part, carried
}

// search values a block by all its moves: the cuts, and those in the games that it carries.
func (s *Solver) search(g Graph, carried []forms.ID) forms.ID {
	t, key := s.table, binary.AppendUvarint(nil, uint64(len(g.edges)))
	for _, e := range g.edges {
		key = append(binary.AppendUvarint(binary.AppendUvarint(key, uint64(e.From)), uint64(e.To)), e.Colour)
	}
	for _, form := range carried {
		key = binary.AppendUvarint(key, uint64(form))
	}
	if value, isKnown := s.searched[string(key)]; isKnown {
		return value
	}
	value := t.Build(func(side forms.Side, push func(forms.ID)) {
		for cut := 0; cut < len(g.edges) && t.Err() == nil; cut++ {
			if g.edges[cut].MayCut(side) {
				push(s.value(g, carried, cut))
			}
		}
		for v, form := range carried {
			for _, option := range t.Options(form, side) {
				carried[v] = option
				push(s.value(g, carried, NoEdge))
			}
			carried[v] = form
		}
	})
	const entryBytes = 48
	if t.Err() == nil && !t.Fail(s.job.Reserve(float64(len(key)+entryBytes))) {
		s.searched[string(key)] = value
		s.job.Solved++
	}
	return value
}
