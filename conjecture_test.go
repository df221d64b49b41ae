package cgt_test

import (
	"fmt"
	"testing"

	"github.com/cgt/cgt"
	. "github.com/cgt/cgt/internal/gametest"
)

func TestApparentPeriodsAgreeWithTryingEach(t *testing.T) {
	found := 0
	for seed := range uint64(Sized(400, 20_000)) {
		rng := Seeded(seed)
		code := cgt.Hexadecimal(fmt.Sprintf("0.%X%X", rng.IntN(16), 1+rng.IntN(15)))
		table := Must(cgt.NewGrundyTable(Ctx, code, rng.IntN(120)))(t)
		last, want := table.Len()-1, cgt.Conjecture{}
		for length := (last - last/2) / 2; length > 0; length-- {
			saltus, n := int(table.At(last))-int(table.At(last-length)), last-length
			for n >= 0 && int(table.At(n+length)) == int(table.At(n))+saltus {
				n--
			}
			if n < last/2 && saltus >= 0 {
				want = cgt.Conjecture{Length: length, Saltus: cgt.Nimber(saltus), LastException: n, HoldsTo: last}
			}
		}
		got, err := table.ApparentPeriod(Ctx)
		Equal(t, fmt.Sprint("the conjecture for ", code, " to ", last), got, want)
		if want.Length == 0 {
			Fails(t, "its error", err, cgt.ErrNoPeriod)
		} else {
			found++
		}
	}
	Equal(t, "whether many had one", found > 50, true)
	Fails(t, "squares", ErrorOf(Must(cgt.NewOutcomeTable(Ctx, cgt.SubtractSquare{}, 1e5))(t).ApparentPeriod(Ctx)), cgt.ErrNoPeriod)
}
