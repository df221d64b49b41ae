package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cgt/cgt"
)

// maxListed is the longest list that is written out in full for a reader.
const maxListed = 100

// listed writes n items, or the two ends of a long list and its length.
func listed(n int, item func(i int) string) string {
	var items []string
	for i := 0; i < n; i++ {
		if n > maxListed && i == 10 {
			items, i = append(items, "..."), n-3
		}
		items = append(items, item(i))
	}
	if n > maxListed {
		items = append(items, fmt.Sprintf("(%d in all)", n))
	}
	return strings.Join(items, " ")
}

func sizes(p cgt.Piles) string {
	if p.Len() == 0 {
		return "none"
	}
	return listed(p.Len(), func(i int) string { return strconv.Itoa(p.At(i)) })
}

func (g *game) describePosition(p cgt.Piles) string {
	switch {
	case g.kind == race:
		return fmt.Sprintf("total %d of %d", p.At(0), g.race.Target)
	case g.kind == chomp && p.At(0) == p.At(p.Len()-1):
		return fmt.Sprintf("bar %dx%d", p.Len(), p.At(0))
	case g.kind == chomp:
		return "rows " + sizes(p)
	case p.Len() == 1:
		return "heap " + sizes(p)
	}
	return "heaps " + sizes(p)
}

// describeMove puts a move in the game's own words.
func (g *game) describeMove(from, to cgt.Piles) (string, error) {
	if g.kind == chomp {
		bite, err := cgt.BiteOf(from, to)
		return fmt.Sprintf("bite row %d, column %d", bite.Row, bite.Col), err
	}
	take, err := cgt.TakeOf(from, to)
	heap, leaves := "", "nothing"
	if from.Len() > 1 {
		heap = fmt.Sprintf(" from heap %d", take.Pile+1)
	}
	if take.Leaves.Len() > 0 {
		leaves = strings.ReplaceAll(sizes(take.Leaves), " ", " and ")
	}
	switch {
	case g.kind == race:
		return fmt.Sprintf("add %d, making %s", -take.Stones, leaves), err
	case take.Stones == 0:
		return fmt.Sprintf("split%s into %s", strings.TrimPrefix(heap, " from"), leaves), err
	}
	return fmt.Sprintf("take %d%s, leaving %s", take.Stones, heap, leaves), err
}
