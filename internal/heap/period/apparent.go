package period

import (
	"context"
	"math/bits"
)

// Apparent returns the least repeat of the later half of some terms that shows twice there, and where it starts. It returns
// none if there is no such, or if the terms fall. It takes a few passes over them, and no memory.
func Apparent(ctx context.Context, terms int, at func(int) uint64) (Repeat, error) {
	// A repeat with a saltus is a plain one of the steps from each term to the next.
	step := func(i int) uint64 { return at(i+1) - at(i) }
	first, end := (terms-1)/2, terms-1
	most := (end - first) / 2
	// A rolling hash finds the lengths by which the last steps come again. If the least of them fails, so does any other, by the theorem of Fine and Wilf.
	const base = 0x1F3D5B79A1C3E5
	var last, power uint64 = 0, 1
	for i := end - 1; i >= end-most; i-- {
		last, power = mulAdd(last, base, step(i)%prime), mulAdd(power, base, 0)
		if err := poll(ctx, i); err != nil {
			return Repeat{}, err
		}
	}
	for length, hash := 1, last; length <= most; length++ {
		hash = mulAdd(step(end-length)%prime, prime-power, mulAdd(hash, base, step(end-most-length)%prime))
		from, err := end-length, poll(ctx, length)
		for ; hash == last && err == nil && from > 0 && step(from-1) == step(from-1+length); from-- {
			err = poll(ctx, from)
		}
		switch saltus := int64(at(end) - at(end-length)); {
		case err != nil:
			return Repeat{}, err
		case from <= first && saltus >= 0:
			return Repeat{Length: length, Preperiod: from, Saltus: uint64(saltus)}, nil
		case from <= end-length-most:
			return Repeat{}, nil
		}
	}
	return Repeat{}, nil
}

func poll(ctx context.Context, step int) error {
	if step%(1<<16) != 0 {
		return nil
	}
	return ctx.Err()
}

// Hashes are modulo a prime, since those modulo 2^64 collide on sequences such as Thue and Morse's, which games do have.
const prime = 1<<61 - 1

// mulAdd returns a*b+c modulo the prime.
func mulAdd(a, b, c uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return ((hi<<3 | lo>>61) + lo&prime + c) % prime
}
