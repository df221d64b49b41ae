package coins

import "github.com/cgt/cgt/internal/job"

// Totals are what the player to move and the other one get from a row. Carrying
// both makes each a plain sum of coins, where deriving them from the margin would
// let a large one swamp a small one.
type Totals struct{ First, Second float64 }

// IntervalOptions is [Options] by the dynamic program over sub-rows, in quadratic
// time and linear memory.
func IntervalOptions(m *job.Meter, coins []float64) (left, right Totals, err error) {
	totals, err := intervals(m, coins, len(coins)-1, nil)
	if err != nil {
		return left, right, err
	}
	return totals[1], totals[0], nil
}

// IntervalLine calls take for each move of a line of best play. It keeps a bit for
// each sub-row.
func IntervalLine(m *job.Meter, coins []float64, take func(right bool)) error {
	defer m.Restore(m.Used())
	n := len(coins)
	if err := m.Reserve(float64(n) * (float64(n)/16 + 32)); err != nil {
		return err
	}
	rights := make([][]byte, n+1) // by length, a bit for each first coin
	if _, err := intervals(m, coins, n, rights); err != nil {
		return err
	}
	for first, length := 0, n; length > 0; length-- {
		right := rights[length][first/8]>>(first%8)&1 != 0
		if take(right); !right {
			first++
		}
	}
	return nil
}

// intervals returns the totals of the sub-rows of one length, by their first coin.
func intervals(m *job.Meter, coins []float64, longest int, rights [][]byte) ([]Totals, error) {
	defer m.Restore(m.Used())
	totals, err := job.Make[Totals](m, len(coins)+1)
	for length := 1; length <= longest && err == nil; length++ {
		if rights != nil {
			rights[length] = make([]byte, (len(coins)-length)/8+1)
		}
		for i, last := range coins[length-1:] {
			best := Totals{coins[i] + totals[i+1].Second, totals[i+1].First}
			right := Totals{last + totals[i].Second, totals[i].First}
			if a, b := best.First-best.Second, right.First-right.Second; a < b || a == b && best.First < right.First {
				best = right
				if rights != nil {
					rights[length][i/8] |= 1 << (i % 8)
				}
			}
			totals[i] = best
		}
		err = m.Poll(length, len(coins))
	}
	return totals, err
}
