package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt/cgt"
)

// A purse is a row of coins of either type.
type purse interface {
	solve(ctx context.Context, options []cgt.Option) (solution, error)
	match(options []cgt.Option) match
}

type coins[T cgt.Score] struct {
	row    cgt.CoinRow[T]
	format func(T) string
}

func (c *call) coins() (purse, error) {
	text, err := c.argsText()
	if err != nil {
		return nil, err
	}
	row, err := parseCoins(text)
	if _, rounds := row.(coins[float64]); rounds && err == nil {
		_, _ = fmt.Fprintln(c.errors, "cgt: these coins span more than 18 digits, so the totals are rounded")
	}
	return row, err
}

// parseCoins counts the coins in their smallest unit, so that 0.1 and 0.2 tie with
// 0.3 and the linear method applies. Only where that overflows does it use floats.
func parseCoins(text string) (purse, error) {
	const maxExponent = 400 // past any float64, and short enough to write out
	var (
		count     = countTokens(text)
		row       = make(cgt.CoinRow[int64], 0, count)
		exponents = make([]int16, 0, count)
		places    = -maxExponent
		magnitude float64
		exact     = true
	)
	err := scanList(text, true, func(token string) error {
		d, err := parseDecimal(token)
		switch {
		case errors.Is(err, errTooLarge) && strings.ContainsAny(token, ".eE"):
			exact, err = false, nil
		case errors.Is(err, errTooLarge) || max(d.exponent, -d.exponent) > maxExponent:
			return errors.New("is too large or too small; a coin may have 18 digits and an exponent up to 400")
		case d.digits != 0:
			places = max(places, -d.exponent)
		}
		row, exponents = append(row, d.digits), append(exponents, int16(d.exponent))
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(row) == 0 {
		return nil, usageError("coins needs the values of one or more coins")
	}
	for i := 0; i < len(row) && exact; i++ {
		if row[i] != 0 {
			row[i], exact = decimal{row[i], int(exponents[i])}.scaled(places)
		}
		magnitude += math.Abs(float64(row[i]))
	}
	if exact && (places <= 0 || magnitude < 1<<62) {
		return coins[int64]{row, func(n int64) string { return formatScaled(n, places) }}, nil
	}
	floats := coins[float64]{row: make(cgt.CoinRow[float64], 0, count), format: func(f float64) string { return strconv.FormatFloat(f, 'g', -1, 64) }}
	err = scanList(text, true, func(token string) error {
		f, err := strconv.ParseFloat(plainNumber(token), 64)
		if d, fault := parseDecimal(token); fault == nil && d.exponent == 0 {
			f, err = float64(d.digits), nil
		}
		if floats.row = append(floats.row, f); err != nil {
			return errTooLarge
		}
		return nil
	})
	return floats, err
}

// formatScaled writes n units of ten to the minus places.
func formatScaled(n int64, places int) string {
	if n == 0 {
		return "0"
	}
	if places <= 0 {
		return strconv.FormatInt(n, 10) + strings.Repeat("0", -places)
	}
	digits, negative := strings.CutPrefix(strconv.FormatInt(n, 10), "-")
	digits = strings.Repeat("0", max(places+1-len(digits), 0)) + digits
	text := strings.TrimSuffix(digits[:len(digits)-places]+"."+strings.TrimRight(digits[len(digits)-places:], "0"), ".")
	if negative {
		return "-" + text
	}
	return text
}

func (c *call) solveCoins(ctx context.Context) (solution, error) {
	row, err := c.coins()
	if err != nil {
		return solution{}, err
	}
	return row.solve(ctx, c.options())
}

func (c coins[T]) describe(s cgt.Span) string {
	return listed(s.Hi-s.Lo, func(i int) string { return c.format(c.row[s.Lo+i]) })
}

func (c coins[T]) describeMove(from cgt.Span, m cgt.ScoringMove[cgt.Span, T]) (move, error) {
	end, err := cgt.EndOf(from, m.To)
	return move{End: end, words: fmt.Sprintf("take the %s coin, %s", end, c.format(m.Gain))}, err
}

func outcomeOf[T cgt.Score](margin T) cgt.Outcome {
	switch {
	case margin > 0:
		return cgt.Win
	case margin < 0:
		return cgt.Loss
	}
	return cgt.Draw
}

func (c coins[T]) solve(ctx context.Context, options []cgt.Option) (s solution, err error) {
	solver, whole := cgt.NewScoringSolver(c.row, options...), c.row.Whole()
	totals, err := solver.Totals(ctx, whole)
	if err != nil {
		return s, err
	}
	s = solution{
		Outcome: outcomeOf(totals.Margin).String(), First: json.Number(c.format(totals.First)), Second: json.Number(c.format(totals.Second)),
		position: "coins " + c.describe(whole), margin: c.format(totals.Margin),
	}
	if err := c.checkRounding(ctx, solver, totals.Margin); err != nil {
		return s, err
	}
	best, err := solver.BestMoves(ctx, whole)
	s.moves = len(best)
	s.move = func(i int) (move, error) { return c.describeMove(whole, best[i]) }
	return s, err
}

// checkRounding refuses an answer in floats if rounding could change the winner or
// the best end.
func (c coins[T]) checkRounding(ctx context.Context, solver *cgt.ScoringSolver[cgt.Span, T], margin T) error {
	if T(1)/2 == 0 {
		return nil
	}
	n := float64(len(c.row))
	doubt := 0x1p-50 * n * n * max(float64(slices.Max(c.row)), -float64(slices.Min(c.row)))
	var ends []float64
	for move := range c.row.Moves(c.row.Whole()) {
		left, err := solver.Totals(ctx, move.To)
		if err != nil {
			return err
		}
		ends = append(ends, float64(move.Gain-left.Margin))
	}
	if math.Abs(float64(margin)) <= doubt || len(ends) == 2 && math.Abs(ends[0]-ends[1]) <= doubt {
		return errors.New("rounding could change the winner or the best end; give the coins with fewer digits")
	}
	return nil
}
