package table

import (
	"cmp"
	"math/bits"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/position"
)

// A List is a [Column] of positions, each in its own size.
type List struct {
	pages []position.Array
	shift uint
	mask  int
	room  int
	t     *position.Type
	meter *job.Meter
}

// NewList returns an empty list.
func NewList(m *job.Meter, t *position.Type) List { return newList(m, t, pageBytes) }

func newList(m *job.Meter, t *position.Type, pageBytes int) List {
	shift := uint(bits.Len(uint(pageBytes/t.ElementBytes(false)|1)) - 1)
	return List{shift: shift, mask: 1<<shift - 1, t: t, meter: m}
}

func (l *List) page(i int) *position.Array { return &l.pages[i>>(l.shift&63)] }

// At is [position.Array.At].
func (l *List) At(i int) position.Position { return l.page(i).At(i & l.mask) }

// Holds is [position.Array.Holds].
func (l *List) Holds(i int, key position.Position) bool { return l.page(i).Holds(i&l.mask, key) }

// Forget is [position.Array.Forget].
func (l *List) Forget(i int) { l.page(i).Forget(i & l.mask) }

// Set stores a position, at most one place past the last that has been set.
func (l *List) Set(i int, p position.Position) error {
	if i == l.room {
		if err := l.grow(); err != nil {
			return err
		}
	}
	l.page(i).Set(i&l.mask, p)
	return nil
}

func (l *List) bytes(positions int) int64 { return int64(positions) * int64(l.t.ElementBytes(false)) }

// grow doubles the first page until that is whole, and then adds pages.
func (l *List) grow() error {
	whole, isFirst := l.mask+1, l.room <= l.mask
	length := whole
	if isFirst {
		length = min(max(2*l.room, 8), whole)
	}
	if err := cmp.Or(job.Grow(l.meter, &l.pages, len(l.pages)+1), l.meter.Fits(float64(l.bytes(length)))); err != nil {
		return err
	}
	page := l.t.MakeArray(length, false)
	page.UseHugePages()
	if isFirst && l.room > 0 {
		page.Copy(&l.pages[0])
		l.shrink(0)
	}
	l.pages, l.room = append(l.pages, page), l.room+length
	return l.meter.Reserve(float64(l.bytes(length)))
}

func (l *List) shrink(pages int) {
	for len(l.pages) > pages {
		last := &l.pages[len(l.pages)-1]
		l.meter.Release(l.bytes(last.Len()))
		l.room -= last.Len()
		*last, l.pages = position.Array{}, l.pages[:len(l.pages)-1]
	}
}

// Trim releases all but the first page.
func (l *List) Trim() { l.shrink(1) }

// Free releases all the positions.
func (l *List) Free() {
	l.shrink(0)
	job.Free(l.meter, &l.pages)
}
