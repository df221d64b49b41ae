package exhaustive

import (
	"math"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/table"
)

// Most games have whole gains of a modest size. Their totals take two words and a few instructions, where any others take five words and several calls.

// small are such totals, as the margin and the first total. The zero value stands for none.
type small struct {
	rank  uint64 // the margin plus 2^63, so that any totals are better than none
	first int64
}

// mostSmall leaves room to add a gain to a total, and to take one from the other.
const mostSmall = math.MaxInt64 / 8

func smallOf(margin, first int64) small { return small{uint64(margin) + 1<<63, first} }

func (t small) margin() int64 { return int64(t.rank - 1<<63) }

// after is [points.Scale.After].
func (t small) after(gain int64, again bool) small {
	if again {
		return smallOf(gain+t.margin(), gain+t.first)
	}
	return smallOf(gain-t.margin(), gain+t.first-t.margin())
}

func (t small) isBetter(u small) bool {
	return t.rank > u.rank || t.rank == u.rank && t.first > u.first
}

func (t small) widen(scale points.Scale) points.Totals {
	return points.Totals{First: scale.Whole(t.first), Second: scale.Whole(t.first - t.margin())}
}

// A wide entry has any totals.
type wide struct {
	totals  points.Totals
	isKnown bool
}

// A totalsColumn has those of each position in one of two columns. Pages come only when they are written, so the other costs nothing.
type totalsColumn struct {
	scale points.Scale
	most  int64 // of a small total or gain
	small table.Column[small]
	wide  table.Column[wide]
}

func newTotalsColumn(m *job.Meter, scale points.Scale, size int) totalsColumn {
	c := totalsColumn{scale, mostSmall, table.NewColumn[small](m, size), table.NewColumn[wide](m, 0)}
	if scale.IsFloat {
		c.most, c.small = points.MostSmall, table.NewColumn[small](m, 0)
	}
	return c
}

func (c *totalsColumn) has(id int) bool { return c.small.At(id).rank != 0 || c.wide.At(id).isKnown }

func (c *totalsColumn) at(id int) (_ points.Totals, isKnown bool) {
	if t := c.small.At(id); t.rank != 0 {
		return t.widen(c.scale), true
	}
	found := c.wide.At(id)
	return found.totals, found.isKnown
}

func (c *totalsColumn) setSmall(id int, t small) error {
	if max(t.first, -t.first, t.margin(), -t.margin()) > c.most {
		return c.wide.Set(id, wide{t.widen(c.scale), true})
	}
	return c.small.Set(id, t)
}

func (c *totalsColumn) set(id int, t points.Totals) error {
	margin, isMarginSmall := c.scale.SmallMargin(t, c.most)
	first, isFirstSmall := c.scale.SmallMargin(points.Totals{First: t.First}, c.most)
	if isMarginSmall && isFirstSmall {
		return c.small.Set(id, smallOf(margin, first))
	}
	return c.wide.Set(id, wide{t, true})
}
