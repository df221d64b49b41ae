package main

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"

	"github.com/cgt/cgt"
)

type periodJSON struct {
	Period    int         `json:"period"`
	Preperiod int         `json:"preperiod"`
	Saltus    *cgt.Nimber `json:"saltus,omitempty"`
}

func definePeriod(c *call, flags *flag.FlagSet) func(context.Context) error {
	c.defineMisere(flags)
	c.defineCheckpoint(flags)
	asJSON := flags.Bool("json", false, "print one JSON object")
	outcomes := flags.Bool("outcomes", false, "the period of wins and losses instead")
	apparent := flags.Bool("apparent", false, "the unproved period that the heaps up to -max show, for any game on heaps; -max must be given")
	// The default leaves room for 0.354, whose proof takes some 20 million heaps.
	maxHeap := defineWhole(flags, "max", 25_000_000, "give up past heap `N` (default 25_000_000)")
	return func(ctx context.Context) error {
		switch err := c.needHeaps("period"); {
		case err != nil:
			return err
		case len(c.args) > 0:
			return usageError("period takes nothing after the game; -max bounds the search")
		case *maxHeap < 0:
			return usagef("-max is %d; it must be 0 or more", *maxHeap)
		case *apparent && !isSet(flags, "max"):
			return usageError("-apparent looks at a table, so give its last heap, as in -max 10000")
		case c.misere && !*outcomes:
			return usageError("misère play has no Grundy values; add -outcomes, or try the verb quotient")
		}
		if *apparent {
			return c.printConjecture(ctx, *maxHeap, *outcomes, *asJSON)
		}
		p, err := c.findPeriod(ctx, *maxHeap, *outcomes)
		if p.Period == 0 {
			return err
		}
		if *asJSON {
			return cmp.Or(json.NewEncoder(c.printer).Encode(p), err)
		}
		c.printf("Period: %d\nPreperiod: %d\n", p.Period, p.Preperiod)
		if p.Saltus != nil {
			c.printf("Saltus: %d\n", *p.Saltus)
		}
		return err // of the last write of the checkpoint
	}
}

func (c *call) findPeriod(ctx context.Context, maxHeap int, outcomes bool) (periodJSON, error) {
	defer c.working()()
	if outcomes {
		p, err := cgt.FindOutcomePeriod(ctx, c.game.rules, maxHeap, c.options()...)
		return periodJSON{Period: p.Length, Preperiod: p.Preperiod}, err
	}
	p, err := cgt.FindArithmeticPeriod(ctx, c.game.rules, maxHeap, c.options()...)
	found := periodJSON{Period: p.Length, Preperiod: p.Preperiod}
	if p.Saltus > 0 || c.game.name == "hex" {
		found.Saltus = &p.Saltus
	}
	return found, err
}

func isSet(flags *flag.FlagSet, name string) (isFound bool) {
	flags.Visit(func(f *flag.Flag) { isFound = isFound || f.Name == name })
	return isFound
}

type conjectureJSON struct {
	Proved        bool       `json:"proved"`
	Period        int        `json:"period"`
	Saltus        cgt.Nimber `json:"saltus"`
	LastException *int       `json:"last_exception"`
	HoldsTo       int        `json:"holds_to"`
}

func (c *call) printConjecture(ctx context.Context, last int, outcomes, asJSON bool) error {
	found, err := c.conjecture(ctx, last, outcomes)
	if found.Length == 0 {
		return err
	}
	shown, exception := conjectureJSON{Period: found.Length, Saltus: found.Saltus, HoldsTo: found.HoldsTo}, "none"
	if found.LastException >= 0 {
		shown.LastException, exception = &found.LastException, fmt.Sprint("heap ", found.LastException)
	}
	if asJSON {
		return cmp.Or(json.NewEncoder(c.printer).Encode(shown), err)
	}
	c.printf("Apparent period, not proved: %d\n", found.Length)
	if !outcomes {
		c.printf("Saltus: %d\n", found.Saltus)
	}
	c.printf("Last exception: %s\nHolds to: heap %d\n", exception, found.HoldsTo)
	return err // of the last write of the checkpoint
}

func (c *call) conjecture(ctx context.Context, last int, outcomes bool) (cgt.Conjecture, error) {
	defer c.working()()
	if outcomes {
		t, err := cgt.NewOutcomeTable(ctx, c.game.rules, last, c.options()...)
		if t == nil {
			return cgt.Conjecture{}, err
		}
		found, noPeriod := t.ApparentPeriod(ctx)
		return found, cmp.Or(err, noPeriod)
	}
	t, err := cgt.NewGrundyTable(ctx, c.game.rules, last, c.options()...)
	if t == nil {
		return cgt.Conjecture{}, err
	}
	found, noPeriod := t.ApparentPeriod(ctx)
	return found, cmp.Or(err, noPeriod)
}
