package hackenbush

import (
	"slices"

	"github.com/cgt/cgt/partizan/internal/forms"
)

// The kinds of branch, which is what hangs on one block at the ground, as a set of traits.
const (
	hasGreen = 1 << iota
	hasRedOrBlue
	hasCycle
)

// GoodCuts reports for each edge whether a side may cut it, and is then left with a value at least as good as a bound.
//
// Green branches, and trees with no green, take one pass from the ground up, in which each vertex learns what it must come to carry.
// Any other branch is valued anew for each of its edges, and so is a green block that has cycles.
func (s *Solver) GoodCuts(g Graph, side forms.Side, bound forms.ID) []bool {
	defer s.hold(g).Close()
	t, isGood := s.table, make([]bool, len(g.edges))
	// Right's cuts are Left's in the negative.
	if side == forms.Right {
		g.edges, bound = slices.Clone(g.edges), t.Neg(bound)
		for i, e := range g.edges {
			if e.Colour != Green {
				g.edges[i].Colour ^= Red ^ Blue
			}
		}
	}
	groups := g.groups()
	parts, values, lack := make([]Graph, len(groups)), make([]forms.ID, len(groups)), bound
	for i, places := range groups {
		parts[i] = NewGraph(g.pick(places))
		values[i] = s.Value(parts[i])
		lack = t.Add(lack, t.Neg(values[i]))
	}
	for i := 0; i < len(groups) && t.Err() == nil; i++ {
		cuts := s.anyCuts
		switch i {
		case greenGroup:
			cuts = s.greenCuts
		case treeGroup:
			cuts = s.treeCuts
		}
		for k, isGoodCut := range cuts(parts[i], t.Add(lack, values[i])) {
			isGood[groups[i][k]] = isGoodCut
		}
	}
	return isGood
}

const (
	greenGroup = iota
	treeGroup
	otherGroups
)

// groups returns the places of the edges in all the green branches, in all the trees with no green, and then in each other branch.
func (g Graph) groups() [][]int32 {
	blocks := g.blocks(NoEdge)
	branchOf, branches := make([]int, g.vertices), make([]int, len(blocks)) // by vertex and by block
	var traits []int
	for i, b := range slices.Backward(blocks) {
		branch := branchOf[b.root]
		if b.root == 0 {
			branch, traits = len(traits), append(traits, 0)
		}
		branches[i] = branch
		for _, v := range b.above {
			branchOf[v] = branch
		}
		if len(b.edges) > 1 {
			traits[branch] |= hasCycle
		}
		for _, place := range b.edges {
			if g.edges[place].Colour == Green {
				traits[branch] |= hasGreen
			} else {
				traits[branch] |= hasRedOrBlue
			}
		}
	}
	groups := make([][]int32, otherGroups+len(traits))
	for i, b := range blocks {
		group := otherGroups + branches[i]
		switch traits[branches[i]] {
		case hasGreen, hasGreen | hasCycle:
			group = greenGroup
		case hasRedOrBlue:
			group = treeGroup
		}
		groups[group] = append(groups[group], b.edges...)
	}
	others := slices.DeleteFunc(groups[otherGroups:], func(places []int32) bool { return places == nil })
	return groups[:otherGroups+len(others)]
}

func (s *Solver) anyCuts(g Graph, least forms.ID) []bool {
	isGood := make([]bool, len(g.edges))
	for cut := 0; cut < len(g.edges) && s.table.Err() == nil; cut++ {
		isGood[cut] = g.edges[cut].MayCut(forms.Left) && s.table.AtMost(least, s.value(g, nil, cut))
	}
	return isGood
}

// greenCuts uses that nearly all nimbers compare with a game as a remote one does. It finds the cuts to each of the others.
func (s *Solver) greenCuts(g Graph, least forms.ID) []bool {
	t, blocks, loads := s.table, g.blocks(NoEdge), make([]load, g.vertices)
	s.carry(g, blocks, loads)
	isEnough := func(star int64) bool { return t.AtMost(least, t.Simple(forms.Simple{Star: star})) }
	analyst := t.NewAnalyst()
	defer analyst.Close()
	remote := analyst.Shape(least).RemoteStar
	usual := isEnough(remote)
	isGood := slices.Repeat([]bool{usual}, len(g.edges))
	for star := int64(0); star < min(remote, int64(len(g.edges))) && !t.Fail(s.job.Tick()); star++ {
		if isEnough(star) != usual {
			s.cutsTo(g, blocks, loads, star, func(place int32) { isGood[place] = !usual })
		}
	}
	return isGood
}

// cutsTo visits the cuts that leave a green graph with a nimber.
func (s *Solver) cutsTo(g Graph, blocks []block, loads []load, star int64, visit func(place int32)) {
	const none = -1
	wanted := slices.Repeat([]int64{none}, g.vertices)
	wanted[0] = star
	for _, b := range slices.Backward(blocks) {
		if wanted[b.root] == none || s.table.Fail(s.job.Tick()) {
			continue
		}
		change := wanted[b.root] ^ loads[b.root].star
		want := change ^ s.blockValue(g, b, loads).star
		if len(b.edges) == 1 {
			if want == 0 {
				visit(b.edges[0])
			} else if len(b.above) == 1 {
				wanted[b.above[0]] = want - 1
			}
			continue
		}
		for _, v := range b.above {
			wanted[v] = change ^ loads[v].star
		}
		part, carried := s.detach(g, b, loads)
		for cut, place := range b.edges {
			if s.value(part, carried, cut) == s.table.Simple(forms.Simple{Star: want}) {
				visit(place)
			}
		}
	}
}

// A limb is an edge of a tree, with all that it carries.
type limb struct {
	block
	size  int
	value fraction
	least fraction  // that it must be left with
	seen  agreement // of those two
}

// treeCuts is for blue and red. At each vertex the largest limb takes over the fractions, and the others get theirs rounded
// to the bits that they can tell apart. So all take n log n steps.
func (s *Solver) treeCuts(g Graph, least forms.ID) []bool {
	blocks, isGood := g.blocks(NoEdge), make([]bool, len(g.edges))
	limbs, on := make([]limb, len(blocks)), make([][]*limb, g.vertices) // by vertex, the largest first
	load := func(limbs []*limb) (sum fraction, size int) {
		for i, l := range limbs {
			size += l.size
			if i == 0 {
				sum = l.value
			} else {
				sum.add(l.value, 1)
			}
		}
		return sum, size
	}
	above := func(l *limb) []*limb {
		if len(l.above) == 0 {
			return nil
		}
		return on[l.above[0]]
	}
	for i, b := range blocks {
		l := &limbs[i]
		l.block = b
		l.value, l.size = load(above(l))
		l.size++
		l.value.putOn(g.edges[b.edges[0]].Colour)
		on[b.root] = append(on[b.root], l)
		if siblings := on[b.root]; l.size > siblings[0].size {
			siblings[0], siblings[len(siblings)-1] = l, siblings[0]
		}
	}
	total, _ := load(on[0])
	share(on[0], total, s.leastNumber(least, len(limbs)), agreement{})
	// Past these, every cut or none is good.
	far := int64(4*len(limbs) + 4)
	for i := len(limbs) - 1; i >= 0 && !s.table.Fail(s.job.Tick()); i-- {
		l := &limbs[i]
		colour := g.edges[l.edges[0]].Colour
		l.value.takeOff(colour)
		switch {
		case colour == Blue && !l.least.isPositive():
			isGood[l.edges[0]], l.least = true, fraction{whole: -far}
		case colour == Red && l.least.whole >= 0:
			l.least = fraction{whole: far}
		default:
			l.least.takeOff(colour)
		}
		share(above(l), l.value, l.least, l.seen)
	}
	return isGood
}

// leastNumber returns the least with so many bits that is at least a game.
func (s *Solver) leastNumber(g forms.ID, bits int) fraction {
	stop := s.table.Stop(g, forms.Left)
	least := fractionOf(stop, uint(bits))
	if stop.Shift() > uint(bits) || !s.table.AtMost(g, s.table.Number(stop)) {
		least.add(leastBit(bits), 1)
	}
	return least
}

// share tells the limbs on a vertex what each must be left with, given their sum and what that must.
func share(limbs []*limb, sum, least fraction, seen agreement) {
	if len(limbs) == 0 {
		return
	}
	for _, l := range limbs[1:] {
		l.least.add(l.value, 1)
		l.least.add(gap(sum, least, l.size, &seen), -1)
		sum.add(l.value, -1)
		least.add(l.value, -1)
	}
	limbs[0].value, limbs[0].least, limbs[0].seen = sum, least, seen
}
