package partizan

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// An exchange takes values into a table, where the work is done, and out again. A value refers to no table, so it keeps only its own forms alive.
type exchange struct {
	*forms.Table
	ids    map[*form]forms.ID
	values map[forms.ID]Value
}

func newExchange(j *job.Job) *exchange {
	return &exchange{forms.NewTable(j), map[*form]forms.ID{}, map[forms.ID]Value{}}
}

// calculate does some work in a table of its own.
func calculate[A any](ctx context.Context, opts []Option, work func(*exchange) A) (none A, err error) {
	m, err := newMeter(ctx, opts)
	if err != nil {
		return none, err
	}
	x := newExchange(&job.Job{Meter: m})
	answer := work(x)
	if x.Err() != nil {
		return none, x.Err()
	}
	return answer, nil
}

// entryBytes is about what a map takes for an entry, beside its value.
const entryBytes = 32

func (x *exchange) idOf(v Value) forms.ID {
	if v.form == nil {
		return x.Simple(v.simple)
	}
	id, known := x.ids[v.form]
	if !known && !x.Fail(x.Job().Tick()) && !x.Fail(x.Job().Reserve(entryBytes)) {
		id = x.Intern(x.idsOf(v.form.options[forms.Left]), x.idsOf(v.form.options[forms.Right]))
		x.ids[v.form] = id
	}
	if v.negated {
		return x.Neg(id)
	}
	return id
}

func (x *exchange) idsOf(values []Value) []forms.ID {
	ids := make([]forms.ID, len(values))
	for i, v := range values {
		ids[i] = x.idOf(v)
	}
	return ids
}

func (x *exchange) valueOf(id forms.ID) Value {
	if x.IsSimple(id) {
		return Value{simple: x.AsSimple(id)}
	}
	if v, known := x.values[id]; known || x.Fail(x.Job().Tick()) {
		return v
	}
	f := &form{isSwitch: x.Neg(id) == id}
	for side := forms.Left; side <= forms.Right; side++ {
		f.stops[side], f.options[side] = x.Stop(id, side), make([]Value, len(x.Options(id, side)))
		for i, option := range x.Options(id, side) {
			f.options[side][i] = x.valueOf(option)
		}
		slices.SortFunc(f.options[side], byAge)
	}
	f.sumUp()
	f.uptimal = findUptimal(f)
	if !x.Fail(x.Job().Reserve(entryBytes + job.SizeOf[form](1) + job.SizeOf[Value](1+len(f.options[0])+len(f.options[1])))) {
		x.values[id] = Value{form: f}
	}
	return Value{form: f}
}

// sumUp works out what a form keeps of its options.
func (f *form) sumUp() {
	f.isAllSmall, f.length = true, [2]float64{1, 1}
	for side, options := range f.options {
		for _, option := range options {
			f.birthday, f.isAllSmall = max(f.birthday, forms.Later(option.Birthday(), 1)), f.isAllSmall && option.IsAllSmall()
			f.winsFirst[side] = f.winsFirst[side] || !option.winsFirst(forms.Side(side).Other())
			for sign, v := range [2]Value{option, option.Neg()} {
				f.hash[sign] += mix(v.hash(), uint64(side^sign))
				f.length[sign] += v.length() + 1
			}
		}
	}
}

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0x243F6A8885A308D3, b^0x9E3779B97F4A7C15)
	return hi ^ lo
}

// hash is the same for equal values, wherever they come from.
func (v Value) hash() uint64 {
	if s := v.simple; v.form == nil {
		return mix(s.Number.Hash(), mix(uint64(s.Ups), uint64(s.Star)))
	}
	return v.form.hash[v.sign()]
}

// byAge is the order of options. It means nothing beyond the birthdays.
func byAge(a, b Value) int {
	return cmp.Or(cmp.Compare(a.Birthday(), b.Birthday()), cmp.Compare(a.hash(), b.hash()))
}
