// Package forms computes with the canonical forms of short partizan games, after Winning Ways and
// Siegel's Combinatorial Game Theory. A table holds each form once, so equal values have equal IDs.
package forms

import (
	"math"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// An ID is the place of a form in its table.
type ID uint32

// Zero is in every table.
const Zero ID = 0

const (
	// MaxHeight bounds the nesting of forms that are not simple, and with maxDepth keeps recursion within 100 MB of stack.
	MaxHeight = 50_000
	maxDepth  = 4 * MaxHeight
	// maxOptions refuses at once a nimber whose options' options would fill any memory.
	maxOptions = 1 << 17
	unknown    = math.MaxUint32
)

type form struct {
	stops             [2]fixed // by side; rounded, if they are large
	first             uint32   // its first option in the table; unknown for a simple one that has not needed them
	counts            [2]uint32
	neg               ID     // or unknown
	extra             uint32 // its place in the extras, or 0
	height            uint16 // 0 if it is simple
	isNumber, isLarge bool
}

// An extra is what few forms need: the ups and star of a simple one, and stops that are large.
type extra struct {
	ups, star int64
	stops     *[2]Dyadic
}

// A Table belongs to one goroutine. It keeps the first error, after which results mean nothing and none is stored.
type Table struct {
	job   *job.Job
	err   error
	depth int

	forms        []form
	options      []ID
	extras       []extra  // the first is empty
	slots        []uint64 // half of a hash, and an ID plus one
	orders, sums cache

	stack      []ID  // of the options of sums in progress
	stackBytes int64 // reserved for recursion
	draft      draft
}

// NewTable returns a table that charges a job.
func NewTable(j *job.Job) *Table {
	t := &Table{job: j, forms: []form{{isNumber: true}}, extras: []extra{{}}}
	t.slots = make([]uint64, 2)
	t.place(uint32(Simple{}.Hash()), Zero)
	return t
}

// Job returns the job that the table charges.
func (t *Table) Job() *job.Job { return t.job }

// Err returns the first error since the last [Table.Reset].
func (t *Table) Err() error { return t.err }

// Reset forgets the error, and any work that a panic has left.
func (t *Table) Reset() {
	t.job.Release(t.stackBytes)
	t.err, t.depth, t.stack, t.stackBytes = nil, 0, t.stack[:0], 0
}

// Fail keeps an error, and reports whether there has been one.
func (t *Table) Fail(err error) bool {
	if t.err == nil {
		t.err = err
	}
	return t.err != nil
}

// enter starts a recursive step, which must end with leave if this reports true.
func (t *Table) enter() bool {
	if !t.job.Quiet() && t.Fail(t.job.Tick()) || t.err != nil {
		return false
	}
	if t.depth == maxDepth {
		return !t.Fail(errTooDeep)
	}
	if t.depth >= freeStack/levelBytes && !t.HoldStack(t.depth, levelBytes) {
		return false
	}
	t.depth++
	return true
}

const (
	// A level of recursion takes about levelBytes of stack. Its first few megabytes are not counted.
	levelBytes = 512
	freeStack  = 4 << 20
)

// HoldStack charges the stack of a recursion of so many levels until [Table.Reset], and reports whether it fits.
func (t *Table) HoldStack(levels, bytesEach int) bool {
	more := int64(levels)*int64(bytesEach) - freeStack - t.stackBytes
	if more > 0 && !t.Fail(t.job.Reserve(float64(more))) {
		t.stackBytes += more
	}
	return t.err == nil
}

func (t *Table) leave() { t.depth-- }

var errTooDeep = job.Errorf(job.ErrLimit, "the work needs forms nested more than %d deep, as a large multiple of up does beside another form", MaxHeight).
	Advise("ask for less")

// ErrOverflow reports a multiple of up or a nimber that does not fit.
var ErrOverflow = job.Errorf(job.ErrOverflow, "a value does not fit").Advise("ups and nimbers must be below 2^61")

func mix(hash, x uint64) uint64 {
	hi, lo := bits.Mul64(hash^x^0x243F6A8885A308D3, 0x9E3779B97F4A7C15)
	return hi ^ lo
}

func (t *Table) place(hash uint32, id ID) {
	mask := uint32(len(t.slots) - 1)
	i := hash & mask
	for t.slots[i] != 0 {
		i = (i + 1) & mask
	}
	t.slots[i] = uint64(hash)<<32 | uint64(id+1)
}

func (t *Table) find(hash uint32, matches func(ID) bool) (ID, bool) {
	mask := uint32(len(t.slots) - 1)
	for i := hash & mask; t.slots[i] != 0; i = (i + 1) & mask {
		if slot := t.slots[i]; uint32(slot>>32) == hash && matches(ID(slot)-1) {
			return ID(slot) - 1, true
		}
	}
	return Zero, false
}

func (t *Table) add(hash uint32, f form) ID {
	const mostForms = 1 << 30
	if len(t.forms) == mostForms || len(t.options) >= math.MaxInt32 {
		t.Fail(job.TooLarge())
	}
	if t.err != nil || t.Fail(job.Grow(t.job.Meter, &t.forms, len(t.forms)+1)) {
		return Zero
	}
	if 4*(len(t.forms)+1) > 3*len(t.slots) {
		old := t.slots
		slots, err := job.Make[uint64](t.job.Meter, 2*len(old))
		if t.Fail(err) {
			return Zero
		}
		t.slots = slots
		for _, slot := range old {
			if slot != 0 {
				t.place(uint32(slot>>32), ID(slot)-1)
			}
		}
		job.Free(t.job.Meter, &old)
	}
	t.forms = append(t.forms, f)
	t.place(hash, ID(len(t.forms)-1))
	return ID(len(t.forms) - 1)
}

// Simple returns the ID of a simple value.
func (t *Table) Simple(s Simple) ID {
	hash := uint32(s.Hash())
	id, found := t.find(hash, func(id ID) bool { return t.IsSimple(id) && t.AsSimple(id) == s })
	if found {
		return id
	}
	if !s.Fits() {
		t.Fail(ErrOverflow)
	}
	f := t.newForm([2]Dyadic{s.Number, s.Number}, extra{ups: s.Ups, star: s.Star})
	f.isNumber = s.IsNumber()
	return t.add(hash, f)
}

func (t *Table) newForm(stops [2]Dyadic, more extra) form {
	f := form{stops: [2]fixed{stops[Left].near, stops[Right].near}, first: unknown, neg: unknown}
	if bytes := stops[Left].Bytes() + stops[Right].Bytes(); bytes > 0 {
		f.isLarge, more.stops = true, new(stops)
		t.Fail(t.job.Reserve(float64(bytes) + job.SizeOf[Dyadic](2)))
		t.Fail(t.job.Err()) // such steps are too long to poll only now and again
	}
	if more != (extra{}) && t.err == nil {
		f.extra = uint32(len(t.extras))
		t.Fail(job.Append(t.job.Meter, &t.extras, more))
	}
	return f
}

// Number returns the ID of a number.
func (t *Table) Number(x Dyadic) ID { return t.Simple(Simple{Number: x}) }

// IsSimple reports whether a form is a [Simple].
func (t *Table) IsSimple(g ID) bool { return t.forms[g].height == 0 }

// IsNumber reports whether a form is one.
func (t *Table) IsNumber(g ID) bool { return t.forms[g].isNumber }

// AsSimple returns a form that is simple.
func (t *Table) AsSimple(g ID) Simple {
	more := &t.extras[t.forms[g].extra]
	return Simple{t.Stop(g, Left), more.ups, more.star}
}

// Stop returns the number that play reaches if a side starts.
func (t *Table) Stop(g ID, side Side) Dyadic {
	f := &t.forms[g]
	if f.isLarge {
		return t.extras[f.extra].stops[side]
	}
	return Dyadic{near: f.stops[side]}
}

// isHot reports whether the stops differ.
func (t *Table) isHot(g ID) bool { return t.Stop(g, Left) != t.Stop(g, Right) }

// Options returns a side's options, which must not be changed.
func (t *Table) Options(g ID, side Side) []ID {
	if t.forms[g].first == unknown && !t.expand(g) {
		return nil
	}
	f := &t.forms[g]
	if f.counts[side] > 256 {
		t.Fail(t.job.Err()) // a step is then too long to poll only now and again
	}
	return t.options[f.first+f.counts[Left]*uint32(side):][:f.counts[side]]
}

func (t *Table) expand(g ID) bool {
	s, first := t.AsSimple(g), len(t.options)
	if s.Ups == 0 && s.Star > maxOptions {
		t.Fail(job.Errorf(job.ErrLimit, "the work needs the options of *%d, and the limit is *%d", s.Star, maxOptions).Advise("ask for less"))
	}
	var counts [2]uint32
	for side := Left; side <= Right && t.err == nil; side++ {
		s.Options(side, func(option Simple) bool {
			counts[side]++
			return !t.Fail(job.Append(t.job.Meter, &t.options, t.Simple(option)))
		})
	}
	if t.err == nil {
		t.forms[g].first, t.forms[g].counts = uint32(first), counts
	}
	return t.err == nil
}

// Intern returns the ID of a form that is canonical, and no number. It sorts the options.
func (t *Table) Intern(left, right []ID) ID {
	if t.err != nil {
		return Zero
	}
	slices.Sort(left)
	slices.Sort(right)
	if s, ok := t.recognize(left, right); ok {
		return t.Simple(s)
	}
	sum := uint64(len(left))
	for _, options := range [2][]ID{left, right} {
		for _, option := range options {
			sum = mix(sum, uint64(option))
		}
	}
	id, found := t.find(uint32(sum), func(id ID) bool {
		return !t.IsSimple(id) && slices.Equal(t.Options(id, Left), left) && slices.Equal(t.Options(id, Right), right)
	})
	if found {
		return id
	}
	f := t.newForm(t.stopsOf(left, right), extra{})
	f.first, f.counts = uint32(len(t.options)), [2]uint32{uint32(len(left)), uint32(len(right))}
	if t.Fail(job.Grow(t.job.Meter, &t.options, len(t.options)+len(left)+len(right))) {
		return Zero
	}
	t.options = append(append(t.options, left...), right...)
	for _, option := range t.options[f.first:] {
		f.height = max(f.height, t.forms[option].height+1)
	}
	if f.height > MaxHeight {
		t.Fail(errTooDeep)
	}
	return t.add(uint32(sum), f)
}

// stopsOf is for options of both sides, of a game that is no number.
func (t *Table) stopsOf(left, right []ID) [2]Dyadic {
	return [2]Dyadic{t.bestStop(Left, left), t.bestStop(Right, right)}
}

// bestStop returns the number that play reaches after the best of a side's options.
func (t *Table) bestStop(side Side, options []ID) Dyadic {
	best := options[0]
	for _, option := range options[1:] {
		a, b := best, option
		if side == Right {
			a, b = b, a
		}
		x, y := t.forms[a].stops[side.Other()], t.forms[b].stops[side.Other()]
		if x.less(y) || x == y && (t.forms[a].isLarge || t.forms[b].isLarge) && t.Stop(a, side.Other()).Less(t.Stop(b, side.Other())) {
			best = option
		}
	}
	return t.Stop(best, side.Other())
}

// recognize undoes [Simple.Options], or one value would have two IDs.
func (t *Table) recognize(left, right []ID) (Simple, bool) {
	if s, ok := t.mex(left, right); ok {
		return s, true
	}
	if len(left)+len(right) > 3 || !t.IsSimple(left[0]) || !t.IsSimple(right[0]) || t.Stop(left[0], Left) != t.Stop(right[0], Left) {
		return Simple{}, false
	}
	l, r := t.AsSimple(left[0]), t.AsSimple(right[0])
	if len(left)+len(right) == 3 {
		two, one, ups := left, r, int64(1)
		if len(right) == 2 {
			two, one, ups = right, l, -1
		}
		s, isStars := t.mex(two, two)
		return Simple{l.Number, ups, 1}, isStars && s.Star == 2 && one.IsNumber()
	}
	if l.IsNumber() && r.Ups >= 0 {
		return Simple{l.Number, r.Ups + 1, r.Star ^ 1}, true
	}
	return Simple{l.Number, l.Ups - 1, l.Star ^ 1}, r.IsNumber() && l.Ups <= 0
}

// mex is for sorted, distinct options that are the same for both sides, and each one number plus a nimber.
func (t *Table) mex(left, right []ID) (Simple, bool) {
	if len(left) == 0 || !slices.Equal(left, right) {
		return Simple{}, false
	}
	x, stars := t.Stop(left[0], Left), make([]int64, 0, 16)
	for _, option := range left {
		if !t.IsSimple(option) || t.AsSimple(option).Number != x || t.AsSimple(option).Ups != 0 {
			return Simple{}, false
		}
		stars = append(stars, t.AsSimple(option).Star)
	}
	slices.Sort(stars)
	s := Simple{Number: x}
	for int(s.Star) < len(stars) && stars[s.Star] == s.Star {
		s.Star++
	}
	// Without x itself the game is some number, which need not be x.
	return s, s.Star > 0
}
