package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/cgt/cgt"
)

type quotientJSON struct {
	Order     int  `json:"order"`
	Losing    int  `json:"losing"`
	Period    int  `json:"period,omitempty"`
	Preperiod *int `json:"preperiod,omitempty"`
	Heaps     int  `json:"heaps"`
}

func defineQuotient(c *call, flags *flag.FlagSet) func(context.Context) error {
	asJSON := flags.Bool("json", false, "print one JSON object")
	// Heaps that split take some ten seconds to there.
	maxHeap := defineWhole(flags, "max", 100_000, "without N, give up past heap `M` (default 100_000)")
	return func(ctx context.Context) error {
		n, isWhole := *maxHeap, len(c.args) == 0
		err := c.needHeaps("quotient")
		switch {
		case err != nil:
		case n < 0:
			err = usagef("-max is %d; it must be 0 or more", n)
		case !isWhole:
			n, err = c.lastHeap("quotient")
		case !slices.Contains([]string{"take", "subtract", "octal", "hex"}, c.game.name):
			err = usagef("no theorem proves the whole quotient of %s; give the largest heap after the game", c.game.name)
		}
		if err != nil {
			return err
		}
		q, err := cgt.NewQuotient(ctx, c.game.rules, n, c.options()...)
		if err != nil && q != nil && ctx.Err() == nil {
			return fmt.Errorf("the quotient to heap %d has order %d, but the next is %s", q.Len()-1, q.Order(), explain(err))
		}
		if err != nil {
			return err
		}
		summary := quotientJSON{Order: q.Order(), Losing: len(q.Losing()), Heaps: n}
		p, isProved := q.Period()
		if isWhole && !isProved {
			return fmt.Errorf("no period proved in the heaps up to %d, whose quotient has order %d; a larger -max may find one", n, q.Order())
		}
		if isWhole {
			summary.Heaps = p.Computed - 1
		}
		if isProved && (isWhole || n >= p.Preperiod+p.Length) {
			summary.Period, summary.Preperiod = p.Length, &p.Preperiod
		}
		if *asJSON {
			return json.NewEncoder(c.printer).Encode(summary)
		}
		c.printQuotient(q, summary)
		return nil
	}
}

func (c *call) printQuotient(q *cgt.Quotient, s quotientJSON) {
	var losing []string
	for _, x := range q.Losing() {
		losing = append(losing, q.Name(x))
	}
	c.printf("Order: %d\nPresentation: %v\nLosing elements: %d, {%s}\n", s.Order, q, s.Losing, strings.Join(losing, ", "))
	last := s.Heaps
	if s.Period > 0 {
		c.printf("Period: %d\nPreperiod: %d\n", s.Period, *s.Preperiod)
		last = *s.Preperiod + s.Period - 1
	}
	c.printf("Elements of heaps 0 to %d:", last)
	for heap := range last + 1 {
		c.printf(" %s", q.Name(q.At(heap)))
	}
	c.printf("\n")
}
