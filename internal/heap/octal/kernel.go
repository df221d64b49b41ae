package octal

import "encoding/binary"

// hasPairGeneric reports whether low[i] XOR the i-th from the end of high is v
// for some i. The slices have the same length.
func hasPairGeneric(low, high []uint16, v uint16) bool {
	const ones = 0x0001000100010001
	want := uint64(v) * ones
	for len(low) >= 4 && len(high) >= 4 {
		h := high[len(high)-4:]
		x := want ^ (uint64(low[0]) | uint64(low[1])<<16 | uint64(low[2])<<32 | uint64(low[3])<<48) ^
			(uint64(h[3]) | uint64(h[2])<<16 | uint64(h[1])<<32 | uint64(h[0])<<48)
		if (x-ones)&^x&(ones<<15) != 0 { // some lane is zero
			return true
		}
		low, high = low[4:], high[:len(high)-4]
	}
	for i, x := range low {
		if x^high[len(high)-1-i] == v {
			return true
		}
	}
	return false
}

// packWordGeneric makes a bit of each of the first 64 bytes, which are 0 or 1.
func packWordGeneric(row []byte) (word uint64) {
	// The product has the low bit of each byte in its top byte.
	const gather = 0x0102040810204080
	bytes := (*[64]byte)(row)
	for at := 0; at < len(bytes); at += 8 {
		word = word>>8 | binary.LittleEndian.Uint64(bytes[at:])*gather>>56<<56
	}
	return word
}

// markLanesGeneric is [rows.mark] for the bytes.
func markLanesGeneric(r *rows, values []uint16, stones int, parts []int, partValues []uint16) {
	word := func(v []uint16) uint64 {
		return uint64(v[0]) | uint64(v[1])<<16 | uint64(v[2])<<32 | uint64(v[3])<<48
	}
	partValues, _ = partValues[:len(parts)], r.bytes[0]
	for i, part := range parts {
		v := (*[lanes]uint16)(values[stones-part : stones-part+lanes])
		x := uint64(partValues[i]) * 0x0001000100010001
		a, b, c, d := word(v[0:4])^x, word(v[4:8])^x, word(v[8:12])^x, word(v[12:16])^x
		r.markFour(0, a)
		r.markFour(4, b)
		r.markFour(8, c)
		r.markFour(12, d)
	}
}

// markFour takes the four values of a word to four rows.
func (r *rows) markFour(lane int, word uint64) {
	r.bytes[lane*rowSize+int(uint16(word))] = 1
	r.bytes[(lane+1)*rowSize+int(uint32(word)>>16)] = 1
	r.bytes[(lane+2)*rowSize+int(uint16(word>>32))] = 1
	r.bytes[(lane+3)*rowSize+int(word>>48)] = 1
}
