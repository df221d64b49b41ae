package cgt

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/cgt/cgt/internal/job"
)

// Past these sizes nobody can read a graph, and Graphviz takes minutes to draw it.
const (
	maxGraphPositions = 500
	maxGraphMoves     = 2500
)

// WriteDOT writes the graph of [Solver.Positions] in Graphviz's DOT language.
// Losing positions are filled red, drawn ones grey, and winning moves are bold.
// A position's label is label(s), or fmt.Sprint(s) if label is nil; whatever it
// holds is shown as text.
//
// A graph of more than 500 positions or 2,500 moves is refused with [ErrLimit]
// before anything is solved or written.
func (solver *Solver[S]) WriteDOT(ctx context.Context, w io.Writer, start S, label func(S) string) error {
	g, err := query(ctx, solver, start, func(p *plan[S]) (graph[S], error) { return p.graph(start) })
	if err != nil {
		return err
	}
	if label == nil {
		label = func(s S) string { return fmt.Sprint(s) }
	}
	var b bytes.Buffer
	b.WriteString("digraph game {\n\tnode [shape=box, style=rounded, fontname=\"Helvetica\"];\n\tedge [color=gray60];\n")
	styles := map[Outcome]string{
		Loss: `, style="rounded,filled", fillcolor=lightcoral`,
		Draw: `, style="rounded,filled", fillcolor=lightgray`,
	}
	for id, s := range g.positions {
		fmt.Fprintf(&b, "\tn%d [label=%s%s];\n", id, quoteDOT(label(s)), styles[g.outcomes[id]])
	}
	for _, move := range g.moves {
		style := ""
		if g.outcomes[move[1]] == Loss {
			style = " [color=darkgreen, penwidth=2.5]"
		}
		fmt.Fprintf(&b, "\tn%d -> n%d%s;\n", move[0], move[1], style)
	}
	b.WriteString("}\n")
	_, err = b.WriteTo(w)
	return err
}

type graph[S any] struct {
	positions []S
	outcomes  []Outcome
	moves     [][2]int
}

func (p *plan[S]) graph(start S) (g graph[S], err error) {
	tooLarge := func() error {
		return job.Errorf(ErrLimit, "the graph from %s has more than %d positions or %d moves, too many to read; start nearer the end",
			job.Brief(start), maxGraphPositions, maxGraphMoves)
	}
	if p.engine.MinDepth(start) >= maxGraphPositions {
		return g, tooLarge()
	}
	w, err := p.engine.Walk(start)
	if err != nil {
		return g, err
	}
	seen := map[[2]int]bool{}
	for s, from, ok := w.Next(); ok; s, from, ok = w.Next() {
		g.positions = append(g.positions, s)
		err := w.Follow(s, func(to int) error {
			if move := [2]int{from, to}; !seen[move] {
				seen[move], g.moves = true, append(g.moves, move)
			}
			if w.Met() > maxGraphPositions || len(g.moves) > maxGraphMoves {
				return tooLarge()
			}
			return nil
		})
		if err != nil {
			return g, err
		}
	}
	for _, s := range g.positions {
		o, err := p.engine.Outcome(s)
		if err != nil {
			return g, err
		}
		g.outcomes = append(g.outcomes, Outcome(o))
	}
	return g, nil
}

// quoteDOT makes a label in which Graphviz finds no escape, entity or markup.
func quoteDOT(text string) string {
	// Graphviz cannot scan a string much longer than this, but it can join several.
	const piece = 4000
	var b strings.Builder
	b.WriteByte('"')
	start := 0
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if b.Len()-start > piece {
			b.WriteString(`" + "`)
			start = b.Len()
		}
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '&':
			b.WriteString("&amp;")
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\t':
			b.WriteByte(' ')
		case unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF:
			b.WriteRune(unicode.ReplacementChar)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}
