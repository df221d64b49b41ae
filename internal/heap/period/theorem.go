package period

import (
	"math"

	"github.com/cgt/cgt/internal/job"
)

// A Theorem is that of Guy and Smith, for a rule whose moves take at most MaxTake stones and leave at most
// MaxParts heaps. It needs that adding Cycle stones to a heap, and to a part of at least Start, neither makes nor
// unmakes a move. If then G(n+p) = G(n) for a multiple p of Cycle, from e >= Start for as long as
// n+p < MaxParts*(e+p) + MaxTake, that holds for all n >= e. The zero value proves nothing.
type Theorem struct {
	MaxTake, MaxParts int
	// Start is at least 1 if a move can split, as an empty part is no part.
	Start, Cycle int
	// Rises says that repeats are taken up to a constant, and are only candidates for a [Confirmer].
	Rises bool
}

// Least returns a number of values that no proof can do without.
func (t Theorem) Least() int {
	if t.MaxParts == 0 {
		return math.MaxInt
	}
	return t.MaxTake
}

// A Repeat says that G(n+Length) = G(n) + Saltus from Preperiod on. The zero value says nothing.
type Repeat struct {
	Length, Preperiod int
	Saltus            job.Nimber
}

// Reduce returns the least heap that has the place of another in the repeat, and how many periods lie between them.
func (r Repeat) Reduce(heap int) (least, periods int) {
	if r.Length == 0 || heap < r.Preperiod {
		return heap, 0
	}
	return r.Preperiod + (heap-r.Preperiod)%r.Length, (heap - r.Preperiod) / r.Length
}

// Aligned returns the same repeat with a length that is a multiple of cycle, from start at the earliest.
func (r Repeat) Aligned(cycle, start int) Repeat {
	a, b := r.Length, max(cycle, 1)
	for b != 0 {
		a, b = b, a%b
	}
	times := max(cycle, 1) / a
	return Repeat{r.Length * times, max(r.Preperiod, start), r.Saltus * job.Nimber(times)}
}

// Shortest returns the least period and preperiod of a sequence with a repeat that does not rise.
func Shortest[V comparable](m *job.Meter, r Repeat, at func(heap int) V) (Repeat, error) {
	repeatsEvery := func(p int) bool {
		for i := range r.Length - p {
			if at(r.Preperiod+i) != at(r.Preperiod+i+p) || i&pollMask == 0 && m.Err() != nil {
				return false
			}
		}
		return true
	}
	for rest, prime := r.Length, 2; rest > 1; prime++ {
		if prime > rest/prime {
			prime = rest
		}
		for divides := true; rest%prime == 0; rest /= prime {
			divides = divides && repeatsEvery(r.Length/prime)
			if divides {
				r.Length /= prime
			}
		}
	}
	for r.Preperiod > 0 && at(r.Preperiod-1) == at(r.Preperiod-1+r.Length) && (r.Preperiod&pollMask != 0 || m.Err() == nil) {
		r.Preperiod--
	}
	return r, m.Err()
}

const pollMask = 1<<22 - 1

// Multiplier is that of the rolling hashes: odd, and without a pattern.
const Multiplier = 0x9E3779B97F4A7C15

// FindRepeat returns the least repeat that meets a theorem, or none. It slides the last values back with a
// rolling hash, so it takes linear time on values that almost repeat, too. The first match is the least
// period, because that divides every other and starts no later.
func FindRepeat[V Value](m *job.Meter, values []V, t Theorem) (Repeat, error) {
	if len(values) <= t.Least() {
		return Repeat{}, nil
	}
	start := min((len(values)-t.MaxTake)/t.MaxParts, len(values)-1)
	size := len(values) - start
	if t.Rises {
		size--
	}
	term := func(i int) uint64 {
		if t.Rises {
			return uint64(values[i+1] - values[i])
		}
		return uint64(values[i])
	}
	// The terms are taken four at a time, as each product has to wait for the one before.
	const (
		m2 = Multiplier * Multiplier % (1 << 64)
		m3 = m2 * Multiplier % (1 << 64)
		m4 = m3 * Multiplier % (1 << 64)
	)
	want, leaving, i := uint64(0), uint64(1), start+size
	for ; (i-start)%4 != 0; i-- {
		want, leaving = want*Multiplier+term(i-1), leaving*Multiplier
	}
	for ; i > start; i -= 4 {
		want, leaving = want*m4+(term(i-1)*m3+term(i-2)*m2+term(i-3)*Multiplier+term(i-4)), leaving*m4
		if i&pollMask < 4 && m.Err() != nil {
			return Repeat{}, m.Err()
		}
	}
	for i, hash := start-1, want; i >= t.Start; i-- {
		hash = hash*Multiplier + (term(i) - leaving*term(i+size))
		if p := start - i; hash == want && p%max(t.Cycle, 1) == 0 {
			if r := lastRepeat(values, p); r.Preperiod <= i && (t.Rises || r.Saltus == 0) {
				if t.Cycle > 1 {
					return Shortest(m, r, func(heap int) V { least, _ := r.Reduce(heap); return values[least] })
				}
				return r, nil
			}
		}
		if i&pollMask == 0 && m.Err() != nil {
			return Repeat{}, m.Err()
		}
	}
	return Repeat{}, nil
}

// lastRepeat returns how far back the last value's rise over p heaps has held.
func lastRepeat[V Value](values []V, p int) Repeat {
	i := len(values) - p
	saltus := values[i-1+p] - min(values[i-1], values[i-1+p])
	for i > 0 && uint64(values[i-1])+uint64(saltus) == uint64(values[i-1+p]) {
		i--
	}
	return Repeat{p, i, job.Nimber(saltus)}
}

// Reach is [file.Prefix.Reach] for so many values with this repeat.
func (r Repeat) Reach(values int) int {
	if r.Length > 0 {
		return math.MaxInt
	}
	return values
}
