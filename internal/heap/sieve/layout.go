package sieve

import (
	"github.com/cgt/cgt/internal/heap/sorted"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/simd/window"
)

// Rows come in the tiles of the kernel.
const tileWords, tileBits, tileBytes = window.TileWords, window.TileBits, window.TileBytes

const (
	// blocksInTable weighs two costs. In a longer block more heaps stay open for want of the moves
	// within it, and have to be pulled. In a shorter one a link has fewer pushes for each search.
	blocksInTable = 32
	// wishedBlockRows repay the start of a link. A table may have half as many blocks to come nearer to that.
	wishedBlockRows = 24 * tileBits
	// mostBlockRows keeps the marks of a class in the second cache.
	mostBlockRows = 1 << 20
	// listedShare is the rows of a target for each place in its list. Pulling more would cost more than windows.
	listedShare = 128
)

// A layout is the shape of a table. All its counts of rows are multiples of a tile.
type layout struct {
	last      int // the largest heap
	modulus   int
	rows      int
	leafRows  int // are finished at once, by the wheels
	blockRows int // are marked at once, from all the rows before
}

func newLayout(last, modulus, leafRows int) layout {
	rows := ceilDiv(last/modulus+1, tileBits) * tileBits
	leaves := max(min(max(rows/blocksInTable, wishedBlockRows), 2*rows/blocksInTable, mostBlockRows)/leafRows, 1)
	return layout{last, modulus, rows, leafRows, leaves * leafRows}
}

// plainLayout is the one that takes the least memory.
func plainLayout(last int) layout { return newLayout(last, 1, tileBits) }

// heapsBelow returns the number of the table's heaps in the first rows.
func (l layout) heapsBelow(row int) int { return min(row*l.modulus, l.last+1) }

// shape returns a set without its bits. A window may start a block before a class, and pass its end by a word.
func (l layout) shape() *Set {
	const line = 64
	margin := l.blockRows/8 + line
	// With an odd number of lines, classes fall in different sets of the cache.
	return &Set{modulus: l.modulus, last: l.last, margin: margin, stride: margin + l.rows/8 + 2*line}
}

func (l layout) newSet() *Set {
	s := l.shape()
	s.bits, s.counts = make([]byte, l.modulus*s.stride), make([]int, l.modulus)
	return s
}

func (l layout) setBytes() float64 { return float64(l.modulus) * float64(l.shape().stride) }

// nearMoves returns the number of moves that stay within a leaf.
func (l layout) nearMoves(amounts []int) int { return len(sorted.Below(amounts, l.leafRows*l.modulus)) }

// sieveBytes returns the least memory that a sieve takes, besides its set.
func (l layout) sieveBytes(amounts []int) float64 {
	const headers = 768 // of a class's lists, groups and targets
	each := job.SizeOf[uint64](l.marksStride()) + job.SizeOf[int32](l.blockRows/listedShare) + headers
	return float64(l.modulus)*each + job.SizeOf[int](2*l.nearMoves(amounts))
}

func movesBytes(amounts []int) float64 { return 2 * job.SizeOf[int](len(amounts)) }

// A plan is what the sieves of one table share.
type plan struct {
	layout
	groups      []group
	nearMoves   int
	costPerMove float64 // for each row, about
	listed      int     // the most rows that a census may list
	spokes      int     // the most offsets that the wheels may hold
}

// newPlan reserves the moves, and so many sieves without their sets. It takes no more than room for
// them, unless they need it.
func newPlan(m *job.Meter, amounts []int, c choice, sieves int, room float64) (*plan, error) {
	least := movesBytes(amounts) + float64(sieves)*c.sieveBytes(amounts)
	// A list of more than a heap in 2048 would seldom be pushed, but a small table can afford it.
	spare := min(max(room-least, 0)/float64(sieves), float64(c.last)/256+min(float64(c.last)/4, 1<<20)) / job.SizeOf[int](1)
	p := &plan{layout: c.layout, nearMoves: c.nearMoves(amounts), costPerMove: c.costPerMove}
	more := int(min(spare/2, float64(c.modulus)*float64(p.nearMoves)))
	p.spokes, p.listed = 2*p.nearMoves+more, int(spare)-more
	err := m.Reserve(least + float64(sieves)*job.SizeOf[int](int(spare)))
	if err == nil {
		p.groups, err = groupMoves(m, amounts, p.modulus)
	}
	return p, err
}

// roomIn returns the memory that a meter has left.
func roomIn(m *job.Meter) float64 { return float64(m.Limit() - m.Used()) }
