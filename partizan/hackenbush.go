package partizan

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan/internal/forms"
	"github.com/cgt/cgt/partizan/internal/hackenbush"
)

// Hackenbush is the game in which a player cuts an edge, and all that no longer hangs together with the ground falls. An edge is L (blue) if
// Left may cut it, R (red) if Right may, and E (green) if either may. A position is a stalk from the ground up, such as "LRE", or a graph: edges
// such as "0L1 1E2 2R0", each its two ends around its colour, with spaces or commas between them. Vertex 0 is the ground. Moves keep the form and the vertices' numbers.
// It is read as in [Domineering], and an edge that hangs in the air is ErrInvalid.
//
// It may have four million edges. Trees without green, and graphs that are all green, are valued in about linear time, and so are
// their winning moves found, but for those on long cycles. Any other cycle is searched, and the time can double with each of its edges.
type Hackenbush struct{}

// LeftMoves yields the positions after the cut of a blue or green edge.
func (h Hackenbush) LeftMoves(s string) iter.Seq[string] { return movesOf(h, s, forms.Left) }

// RightMoves yields the positions after the cut of a red or green edge.
func (h Hackenbush) RightMoves(s string) iter.Seq[string] { return movesOf(h, s, forms.Right) }

// maxEdges leaves a graph within the default memory limit.
const maxEdges = 1 << 22

func isStalk(s string) bool { return !hasDigit(s) }

const hackenbushLegend = "write a stalk of L, R and E, or edges like 0L1 1E2"

func (Hackenbush) read(text string) (string, error) {
	if isStalk(text) {
		return readStalk(text)
	}
	edges, err := readEdges(text)
	if err != nil {
		return "", err
	}
	hanging := hangingEdge(edges)
	if hanging >= 0 {
		return "", job.Invalid("the Hackenbush edge %s does not hang together with the ground", writeEdges(edges[hanging:hanging+1])).
			Advise("that is vertex 0")
	}
	if mayBeGraphs(text, len(edges)) {
		return "", errTwoReadings("Hackenbush", text, "be one graph or one on each line", "write all the edges on one line, and give several graphs different vertices")
	}
	return writeEdges(edges), nil
}

// hangingEdge returns the place of the first that does not reach the ground, or -1.
func hangingEdge(edges []hackenbush.Edge) int {
	return slices.Index(hackenbush.NewGraph(edges).Standing(hackenbush.NoEdge), false)
}

func readStalk(text string) (string, error) {
	stalk, err := squaresOf("Hackenbush", text, "lre", hackenbushLegend, maxEdges)
	if err != nil {
		return "", err
	}
	if hasGroups(text) || len(linesOf(text)) > 1 {
		return "", errTwoReadings("Hackenbush", text, "be one stalk or several", "write one stalk on a line without spaces, or several as edges, like 0L1 1R2 0R3 3L4")
	}
	return strings.ToUpper(stalk), nil
}

// mayBeGraphs reports whether each line of a text of so many edges is a graph by itself, numbered from 1 again. With one edge on each line, they are just a list.
func mayBeGraphs(text string, edgeCount int) bool {
	lines := linesOf(text)
	if len(lines) < 2 || len(lines) == edgeCount {
		return false
	}
	for _, line := range lines {
		edges, _ := readEdges(line) // the whole text has been read
		hasFirstVertex := slices.ContainsFunc(edges, func(e hackenbush.Edge) bool { return e.From == 1 || e.To == 1 })
		if !hasFirstVertex || hangingEdge(edges) >= 0 {
			return false
		}
	}
	return true
}

func readEdges(text string) ([]hackenbush.Edge, error) {
	var edges []hackenbush.Edge
	for field := range strings.FieldsFuncSeq(strings.ToUpper(text), func(r rune) bool { return isSpace(r) || r == ',' }) {
		e, ok := readEdge(field)
		if !ok {
			return nil, job.Invalid("%q is no Hackenbush edge", job.Brief(field)).Advise(hackenbushLegend)
		}
		edges = append(edges, e)
		if len(edges) > maxEdges {
			return nil, errTooLarge("Hackenbush", maxEdges)
		}
	}
	return edges, nil
}

func readEdge(field string) (e hackenbush.Edge, ok bool) {
	i := strings.IndexAny(field, "LRE")
	if i < 0 {
		return e, false
	}
	from, fromErr := strconv.ParseUint(field[:i], 10, 31)
	to, toErr := strconv.ParseUint(field[i+1:], 10, 31)
	return hackenbush.Edge{From: int32(from), To: int32(to), Colour: field[i]}, fromErr == nil && toErr == nil
}

// edgesOf takes a position that has been read.
func edgesOf(s string) (edges []hackenbush.Edge) {
	if isStalk(s) {
		for i := range len(s) {
			edges = append(edges, hackenbush.Edge{From: int32(i), To: int32(i + 1), Colour: s[i]})
		}
		return edges
	}
	for field := range strings.FieldsSeq(s) {
		e, _ := readEdge(field)
		edges = append(edges, e)
	}
	return edges
}

func writeEdges(edges []hackenbush.Edge) string {
	var b []byte
	for _, e := range edges {
		b = append(strconv.AppendInt(b, int64(e.From), 10), e.Colour)
		b = append(strconv.AppendInt(b, int64(e.To), 10), ' ')
	}
	return strings.TrimSpace(string(b))
}

func (Hackenbush) moves(s string, side forms.Side) iter.Seq[string] {
	edges := edgesOf(s)
	return cuts(s, edges, func(i int) bool { return edges[i].MayCut(side) })
}

// cuts yields the position after each of some cuts.
func cuts(s string, edges []hackenbush.Edge, isChosen func(i int) bool) iter.Seq[string] {
	graph, stalk := hackenbush.NewGraph(edges), isStalk(s)
	after := func(cut int) string {
		if stalk {
			return s[:cut]
		}
		var standing []hackenbush.Edge
		for i, stands := range graph.Standing(cut) {
			if stands {
				standing = append(standing, edges[i])
			}
		}
		return writeEdges(standing)
	}
	return func(yield func(string) bool) {
		for i := range edges {
			if isChosen(i) && !yield(after(i)) {
				return
			}
		}
	}
}

func (Hackenbush) rules(t *forms.Table) textRules {
	solver := hackenbush.New(t)
	return textRules{
		Direct: func(s string) (forms.ID, bool) { return solver.Value(hackenbush.NewGraph(edgesOf(s))), true },
		GoodMoves: func(s string, side forms.Side, bound forms.ID) iter.Seq[string] {
			edges := edgesOf(s)
			isGood := solver.GoodCuts(hackenbush.NewGraph(edges), side, bound)
			// Only two like edges in a row leave the same text.
			return cuts(s, edges, func(i int) bool { return isGood[i] && (i == 0 || edges[i] != edges[i-1]) })
		},
	}
}
