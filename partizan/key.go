package partizan

import (
	"encoding/binary"
	"slices"
)

// A Key stands for a value in a map. Keys are == exactly when their values are equal, whichever solver or call those come from.
// The zero Key is that of no value.
type Key struct{ subgames string }

// Key returns the value's key, in time and memory linear in its distinct subgames, however long its text.
func (v Value) Key() Key {
	w := keyWriter{}
	if v.form == nil {
		return Key{string(w.entry(v))}
	}
	w.places, w.written = map[signedForm]uint64{}, map[string]uint64{}
	w.place(v)
	return Key{string(w.key)}
}

// A keyWriter lists each distinct subgame once, after its options, which it refers to by their places in the list.
type keyWriter struct {
	key     []byte
	places  map[signedForm]uint64
	written map[string]uint64 // by entry, since equal subgames need not share their memory
}

type signedForm struct {
	*form
	negated bool
}

func (w *keyWriter) entry(v Value) (entry []byte) {
	if s := v.simple; v.form == nil {
		entry = s.Number.AppendKey(append(make([]byte, 0, 16), 0))
		return binary.AppendVarint(binary.AppendVarint(entry, s.Ups), s.Star)
	}
	for player := Left; player <= Right; player++ {
		var places []uint64
		for option := range v.Options(player) {
			places = append(places, w.place(option))
		}
		slices.Sort(places)
		entry = binary.AppendUvarint(entry, uint64(len(places))) // which is not 0, as a simple entry starts
		for _, place := range places {
			entry = binary.AppendUvarint(entry, place)
		}
	}
	return entry
}

func (w *keyWriter) place(v Value) uint64 {
	if place, isKnown := w.places[signedForm{v.form, v.negated}]; isKnown {
		return place
	}
	entry := w.entry(v)
	place, isWritten := w.written[string(entry)]
	if !isWritten {
		place = uint64(len(w.written))
		w.key, w.written[string(entry)] = append(w.key, entry...), place
	}
	if v.form != nil {
		w.places[signedForm{v.form, v.negated}] = place
	}
	return place
}
