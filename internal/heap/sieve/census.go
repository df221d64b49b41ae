package sieve

import (
	"cmp"
	"math/bits"
	"slices"
)

// A census describes the cold heaps that have been found.
type census struct {
	counts []int   // by class
	rows   [][]int // by class: all of them, unless they were too many
	first  int     // the least row of any, or -1
	room   int     // for more entries in rows
	order  []int   // the classes, the fullest first as of the last sort
}

func newCensus(p *plan) census {
	c := census{counts: make([]int, p.modulus), rows: make([][]int, p.modulus), order: make([]int, p.modulus), first: -1, room: p.listed}
	for class := range c.order {
		c.order[class] = class
	}
	return c
}

func (c *census) clear() {
	clear(c.counts)
	c.first = -1
	for class := range c.rows {
		c.rows[class] = c.rows[class][:0]
	}
}

// recall takes in the first rows of a set, whose number is a multiple of 64.
func (c *census) recall(cold *Set, rows int) {
	for heap := range cold.between(0, rows) {
		c.add(heap%cold.modulus, heap/cold.modulus)
	}
}

func (c *census) isListed(class int) bool { return len(c.rows[class]) == c.counts[class] }

// add notes a cold heap, which is larger than all before it.
func (c *census) add(class, row int) {
	if c.first < 0 {
		c.first = row
	}
	if list := c.rows[class]; c.isListed(class) && (len(list) < cap(list) || c.grow(class)) {
		c.rows[class] = append(c.rows[class], row)
	}
	c.counts[class]++
}

// addWord notes the cold heaps of 64 rows.
func (c *census) addWord(class, row int, heaps uint64) {
	for ; heaps != 0 && c.isListed(class); heaps &= heaps - 1 {
		c.add(class, row+bits.TrailingZeros64(heaps))
	}
	c.counts[class] += bits.OnesCount64(heaps)
}

// grow lengthens a list, at the cost of longer ones, which are the least use. It reports whether this one is left.
func (c *census) grow(class int) bool {
	more := max(cap(c.rows[class]), 8)
	for c.room < more {
		longest := class
		for other, list := range c.rows {
			if cap(list) > cap(c.rows[longest]) {
				longest = other
			}
		}
		c.room += cap(c.rows[longest])
		c.rows[longest] = nil
		if longest == class {
			return false
		}
	}
	c.room -= more
	c.rows[class] = append(make([]int, 0, cap(c.rows[class])+more), c.rows[class]...)
	return true
}

// density returns the share of a class's rows that are cold, from the first cold heap to a row past the last.
func (c *census) density(class, end int) float64 {
	return float64(c.counts[class]) / float64(max(end-c.first, 1))
}

func (c *census) sort() {
	slices.SortFunc(c.order, func(a, b int) int { return cmp.Or(c.counts[b]-c.counts[a], a-b) })
}
