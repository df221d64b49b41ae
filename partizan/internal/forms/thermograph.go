package forms

import (
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// A Segment of a wall goes from a temperature up to the next segment's, or for ever.
type Segment struct {
	From, Value Dyadic
	slope       int // -1, 0 or 1
}

// A Wall starts at the temperature -1.
type Wall []Segment

// A Thermograph has the two walls, which are vertical from the temperature on.
type Thermograph struct {
	Walls             [2]Wall
	Mean, Temperature Dyadic
}

func (s Segment) at(t Dyadic) Dyadic {
	switch s.slope {
	case 1:
		return s.Value.Add(t.Sub(s.From))
	case -1:
		return s.Value.Sub(t.Sub(s.From))
	}
	return s.Value
}

// with adds a segment, unless it only goes on from the last.
func (w Wall) with(s Segment) Wall {
	if len(w) > 0 && w[len(w)-1].From == s.From {
		w = w[:len(w)-1]
	}
	if len(w) > 0 && w[len(w)-1].slope == s.slope {
		return w
	}
	return append(w, s)
}

func (w Wall) neg() Wall {
	w = slices.Clone(w)
	for i, s := range w {
		w[i].Value, w[i].slope = s.Value.Neg(), -s.slope
	}
	return w
}

// taxed returns the wall less the temperature.
func (w Wall) taxed() Wall {
	w = slices.Clone(w)
	for i, s := range w {
		w[i].Value, w[i].slope = s.Value.Sub(s.From), s.slope-1
	}
	return w
}

// stretches goes up two walls, through the stretches in which both are straight and neither passes the other.
func (t *Table) stretches(a, b Wall, visit func(x, y Segment) bool) {
	for from := Int(-1); t.err == nil; {
		for len(a) > 1 && !from.Less(a[1].From) {
			a = a[1:]
		}
		for len(b) > 1 && !from.Less(b[1].From) {
			b = b[1:]
		}
		x, y := Segment{from, a[0].at(from), a[0].slope}, Segment{from, b[0].at(from), b[0].slope}
		if !visit(x, y) {
			return
		}
		var ends []Dyadic
		if len(a) > 1 {
			ends = append(ends, a[1].From)
		}
		if len(b) > 1 {
			ends = append(ends, b[1].From)
		}
		gap, closing := x.Value.Sub(y.Value), y.slope-x.slope
		if closing < 0 {
			gap, closing = gap.Neg(), -closing
		}
		if closing == 2 {
			gap = gap.halved(1)
		}
		if closing > 0 && gap.Sign() > 0 {
			ends = append(ends, from.Add(gap))
		}
		if len(ends) == 0 {
			return
		}
		from = slices.MinFunc(ends, Dyadic.Compare)
	}
}

func (t *Table) upper(a, b Wall) (w Wall) {
	t.stretches(a, b, func(x, y Segment) bool {
		if x.Value.Less(y.Value) || x.Value == y.Value && x.slope < y.slope {
			x = y
		}
		w = w.with(x)
		return true
	})
	return w
}

// Thermograph returns that of a form.
func (a Analyst) Thermograph(g ID) Thermograph {
	t, known := a.Table, a.graphs
	if t.IsSimple(g) {
		s := t.AsSimple(g)
		if s.IsNumber() && s.Number.IsInteger() {
			mast := Wall{{From: Int(-1), Value: s.Number}}
			return Thermograph{[2]Wall{mast, mast}, s.Number, Int(-1)}
		}
		// Past a few, more ups or a larger nimber change no wall.
		g = t.Simple(Simple{s.Number, max(-4, min(s.Ups, 4)), min(s.Star, 4)})
	}
	const bytes = 256
	return known.of(g, bytes, func() (graph Thermograph) {
		// Right's scaffold is Left's in the negative.
		var scaffolds [2]Wall
		for side := Left; side <= Right; side++ {
			for _, option := range t.Options(g, side) {
				wall := a.Thermograph(option).Walls[side.Other()]
				if side == Right {
					wall = wall.neg()
				}
				if scaffolds[side] != nil {
					wall = t.upper(scaffolds[side], wall)
				}
				scaffolds[side] = wall
			}
		}
		t.stretches(scaffolds[Left].taxed(), scaffolds[Right].taxed().neg(), func(left, right Segment) bool {
			isApart := right.Value.Less(left.Value)
			if !isApart {
				left.slope, right.slope, graph.Mean, graph.Temperature = 0, 0, left.Value, left.From
			}
			graph.Walls = [2]Wall{graph.Walls[Left].with(left), graph.Walls[Right].with(right)}
			return isApart
		})
		for _, s := range slices.Concat(graph.Walls[:]...) {
			known.hold(int64(job.SizeOf[Segment](1)) + int64(s.From.Bytes()+s.Value.Bytes()))
		}
		return graph
	})
}
