package partizan

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt/cgt/internal/job"
)

// A graph is a position of Snort or Col.
type graph struct {
	marks []byte // by vertex; of a grid, its text
	names []int  // the numbers that the vertices are written with, or nil for a grid
	edges [][2]int
}

const graphLegend = "write paths like 1x-2-3 2-4, with x, o, l or r after a vertex that has a mark"

func isGraph(s string) bool { return strings.Contains(s, "-") }

func readColouring(game, text string) (string, error) {
	if !isGraph(text) {
		return readBoard(game, text, "xolr.#", "rows of x, o, l, r, . and # joined by |, or paths like 1-2-3")
	}
	g, err := readGraph(game, text)
	if err == nil && startsAgainOnEachLine(text, len(g.edges)) {
		return "", errTwoReadings(game, text, "be one graph or one on each line", "write all the paths on one line, and give several graphs different vertices")
	}
	return g.String(), err
}

// startsAgainOnEachLine reports whether each line of a text of so many edges is a graph that is numbered from 0 or 1.
// With one edge on each line, they are just a list.
func startsAgainOnEachLine(text string, edgeCount int) bool {
	lines := linesOf(text)
	if len(lines) < 2 || len(lines) >= edgeCount {
		return false
	}
	return !slices.ContainsFunc(lines, func(line string) bool {
		g, err := readGraph("", line)
		return err != nil || len(g.edges) == 0 || slices.Min(g.names) > 1
	})
}

func readGraph(game, text string) (g graph, err error) {
	vertices := map[int]int{}
	// Spaces around a dash do not end a path.
	text = strings.NewReplacer(" - ", "-", "- ", "-", " -", "-").Replace(strings.Join(wordsOf(strings.ToLower(text)), " "))
	for path := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == ',' }) {
		last := -1
		for field := range strings.SplitSeq(path, "-") {
			number := strings.TrimRight(field, "xolr")
			name, err := strconv.ParseUint(number, 10, 31)
			if err != nil || len(field) > len(number)+1 {
				return graph{}, job.Invalid("%q in the %s path %q is no vertex", job.Brief(field), game, job.Brief(path)).Advise(graphLegend)
			}
			v, isKnown := vertices[int(name)]
			if !isKnown {
				v = len(g.names)
				vertices[int(name)], g.names, g.marks = v, append(g.names, int(name)), append(g.marks, '.')
			}
			if mark := field[len(number):]; mark != "" {
				if g.marks[v] != '.' && g.marks[v] != mark[0] {
					return graph{}, job.Invalid("the %s vertex %d is both %c and %s", game, name, g.marks[v], mark).Advise("give it one mark")
				}
				g.marks[v] = mark[0]
			}
			if last >= 0 {
				g.edges = append(g.edges, [2]int{last, v})
			}
			last = v
			if max(len(g.edges), len(g.names)) > maxSquares {
				return graph{}, errTooLarge(game, maxSquares)
			}
		}
	}
	return g, nil
}

// graphOf takes a position that has been read.
func graphOf(s string) (g graph) {
	if isGraph(s) {
		g, _ = readGraph("", s)
		return g
	}
	g.marks = []byte(s)
	stride := strideOf(s)
	g.edges = make([][2]int, 0, 2*len(s))
	for at := range len(s) {
		for _, to := range [2]int{at + 1, at + stride} {
			if s[at] != '|' && squareAt(s, to) != '|' {
				g.edges = append(g.edges, [2]int{at, to})
			}
		}
	}
	return g
}

func (g graph) String() string {
	if g.names == nil {
		return string(g.marks)
	}
	var b []byte
	isWritten := make([]bool, len(g.names))
	for _, e := range g.edges {
		b = append(strconv.AppendInt(b, int64(g.names[e[0]]), 10), '-')
		b = append(strconv.AppendInt(b, int64(g.names[e[1]]), 10), ' ')
		isWritten[e[0]], isWritten[e[1]] = true, true
	}
	for v, mark := range g.marks {
		if mark != '.' {
			b = append(strconv.AppendInt(b, int64(g.names[v]), 10), mark, ' ')
		} else if !isWritten[v] {
			b = append(strconv.AppendInt(b, int64(g.names[v]), 10), ' ')
		}
	}
	return string(b[:len(b)-1])
}

// components yields each group of linked vertices, numbered from 0 in their order. One vertex alone is a grid.
func (g graph) components(l *links) iter.Seq[string] {
	return func(yield func(string) bool) {
		edges := slices.DeleteFunc(g.edges, func(e [2]int) bool { return l.kinds[g.marks[e[0]]]&l.kinds[g.marks[e[1]]] == 0 })
		leaders := make([]int, len(g.marks)) // each is one more than a vertex of the same group, or 0
		leader := func(v int) int {
			for ; leaders[v] != 0; v = leaders[v] - 1 {
				leaders[v] = cmp.Or(leaders[leaders[v]-1], leaders[v])
			}
			return v
		}
		for _, e := range edges {
			if a, b := leader(e[0]), leader(e[1]); a != b {
				leaders[a] = b + 1
			}
		}
		parts, numbers := make([]graph, len(g.marks)), make([]int, len(g.marks))
		for v, mark := range g.marks {
			part := &parts[leader(v)]
			numbers[v] = len(part.marks)
			part.marks, part.names = append(part.marks, mark), append(part.names, numbers[v])
		}
		for _, e := range edges {
			part := &parts[leader(e[0])]
			part.edges = append(part.edges, [2]int{numbers[e[0]], numbers[e[1]]})
		}
		for _, part := range parts {
			if part.edges == nil {
				part.names = nil
			}
			if part.marks != nil && !yield(part.String()) {
				return
			}
		}
	}
}
