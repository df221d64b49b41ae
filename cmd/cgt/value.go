package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"regexp"
	"strings"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/partizan"
)

// An analysis is what value prints. A part that is nil does not apply, or could not be found.
type analysis struct {
	Value        *partizan.Value  `json:"value,omitempty"`
	Outcome      partizan.Outcome `json:"outcome"`
	Mean         *partizan.Value  `json:"mean,omitempty"`
	Temperature  *partizan.Value  `json:"temperature,omitempty"`
	AtomicWeight *partizan.Value  `json:"atomic_weight,omitempty"`

	missing []string // for each part that could not be had, what it is and why
}

func (a *analysis) miss(part, why string) { a.missing = append(a.missing, "no "+part+": "+why) }

func defineValue(c *call, flags *flag.FlagSet) func(context.Context) error {
	asJSON := flags.Bool("json", false, "print one JSON object")
	var out picture
	out.define(flags, "also draw the thermograph in `FILE`, which ends in .svg, .png or .pdf")
	return func(ctx context.Context) error {
		if out.path != "" {
			err := checkWritable(out.path)
			if err != nil {
				return err
			}
		}
		out.title = cmp.Or(out.title, strings.Join(c.args, " "))
		options := []partizan.Option{partizan.WithMemoryLimit(c.memory)}
		if c.terminal {
			options = append(options, partizan.WithProgress(func(done int64) { c.bar.update(cgt.Progress{Done: done}) }))
		}
		v, err := c.partizanValue(ctx, options)
		if err != nil {
			return err
		}
		found := c.analyze(ctx, v, &out, options)
		if *asJSON {
			err = c.printAnalysisJSON(found)
		} else {
			c.printAnalysis(found)
		}
		if err != nil || len(found.missing) == 0 {
			return err
		}
		return errors.New(strings.Join(found.missing, "\ncgt: "))
	}
}

// analyze goes on past a part that fails, so that all that is known can be printed.
func (c *call) analyze(ctx context.Context, v partizan.Value, out *picture, options []partizan.Option) *analysis {
	found := &analysis{Value: &v, Outcome: v.Outcome()}
	if v.IsAllSmall() {
		weight, err := v.AtomicWeight(ctx, options...)
		if err != nil {
			found.miss("atomic weight", explain(err))
		} else {
			found.AtomicWeight = &weight
		}
	}
	graph, err := v.Thermograph(ctx, options...)
	if err != nil {
		found.miss("mean, temperature or thermograph", explain(err))
		return found
	}
	found.Mean, found.Temperature = &graph.Mean, &graph.Temperature
	if out.path != "" {
		err = c.drawThermograph(ctx, out, graph)
	}
	if err != nil {
		found.miss("picture", explain(err))
	}
	return found
}

// signedLine matches a line such as -1 or +-2 after a whole value. The parser would add the two.
var signedLine = regexp.MustCompile(`[^-\s+−–±,|{(]\s*[\r\n]\s*([-−–±]\S|\+[-−])`)

func (c *call) partizanValue(ctx context.Context, options []partizan.Option) (partizan.Value, error) {
	const kinds = "choose domineering, toads, clobber, hackenbush, amazons, konane, nogo, snort, col, toppling or form"
	if len(c.args) == 0 {
		return partizan.Value{}, usageError("no kind of game given; " + kinds)
	}
	kind := strings.ToLower(strings.TrimSpace(c.args[0]))
	game, isGame := map[string]partizan.Game[string]{
		"domineering": partizan.Domineering{}, "toads": partizan.ToadsAndFrogs{}, "clobber": partizan.Clobber{}, "hackenbush": partizan.Hackenbush{},
		"amazons": partizan.Amazons{}, "konane": partizan.Konane{}, "nogo": partizan.NoGo{}, "snort": partizan.Snort{}, "col": partizan.Col{},
		"toppling": partizan.TopplingDominoes{},
	}[kind]
	c.args = c.args[1:]
	switch {
	case !isGame && kind != "form":
		return partizan.Value{}, usagef("%.40q is not a partizan game; %s", kind, kinds)
	case len(c.args) == 0:
		return partizan.Value{}, usagef("%s needs a position; see \"cgt help value\"", kind)
	}
	text, err := c.text()
	switch {
	case err != nil:
		return partizan.Value{}, err
	case strings.TrimSpace(text) == "":
		return partizan.Value{}, usagef("the position of %s is empty", kind)
	case isGame:
		return partizan.NewSolver(game, options...).Value(ctx, text)
	case signedLine.MatchString(text):
		return partizan.Value{}, usageError("a line that starts with a sign may be another value or go on with a sum; give one value, and end the line before with the sum's + or -")
	}
	return partizan.Parse(ctx, text, options...)
}

func (c *call) printAnalysis(a *analysis) {
	winner := map[partizan.Outcome]string{
		partizan.LeftWins: "Left wins, whoever starts", partizan.RightWins: "Right wins, whoever starts",
		partizan.NextWins: "whoever starts wins", partizan.PreviousWins: "whoever starts loses",
	}[a.Outcome]
	c.printf("Value: %v\nOutcome: %s, %s\n", a.Value, a.Outcome, winner)
	if a.Mean != nil {
		c.printf("Mean: %v\nTemperature: %v\n", a.Mean, a.Temperature)
	}
	if a.AtomicWeight != nil {
		c.printf("Atomic weight: %v\n", a.AtomicWeight)
	}
}

// printAnalysisJSON leaves out a value whose text is too long.
func (c *call) printAnalysisJSON(a *analysis) error {
	ifWritable := func(part string, v *partizan.Value) *partizan.Value {
		if v == nil {
			return nil
		}
		_, err := v.MarshalText()
		if err == nil {
			return v
		}
		fault, _ := cgt.Explain(err) // its advice is to ask for what is printed anyway
		a.miss(part, fault)
		return nil
	}
	a.Value = ifWritable("value", a.Value)
	a.AtomicWeight = ifWritable("atomic weight", a.AtomicWeight)
	return json.NewEncoder(c.printer).Encode(a)
}
