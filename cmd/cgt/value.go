package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"regexp"
	"runtime"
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
	onlyOutcome := flags.Bool("outcome", false, "print only who wins, which is often far quicker")
	var out picture
	out.define(flags, "also draw the thermograph in `FILE`, which ends in .svg, .png or .pdf")
	return func(ctx context.Context) error {
		if out.path != "" && *onlyOutcome {
			return usageError("-o draws the value's thermograph, which -outcome does not find; leave one out")
		}
		if out.path != "" {
			err := checkWritable(out.path)
			if err != nil {
				return err
			}
		}
		out.title = cmp.Or(out.title, strings.Join(c.args, " "))
		options := []partizan.Option{partizan.WithMemoryLimit(c.memory), partizan.WithWorkers(runtime.GOMAXPROCS(0))}
		if c.terminal {
			options = append(options, partizan.WithProgress(func(done int64) { c.bar.update(cgt.Progress{Done: done}) }))
		}
		p, err := c.partizanPosition()
		if err != nil {
			return err
		}
		found := new(analysis)
		if *onlyOutcome {
			found.Outcome, err = p.outcome(ctx, options)
		} else {
			found, err = c.analyze(ctx, p, &out, options)
		}
		if err != nil {
			return err
		}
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
func (c *call) analyze(ctx context.Context, p partizanPosition, out *picture, options []partizan.Option) (*analysis, error) {
	v, err := p.value(ctx, options)
	if err != nil {
		return nil, err
	}
	found := &analysis{Value: &v, Outcome: v.Outcome()}
	if left, right := v.Stops(); left.Equal(right) && left.Outcome() == partizan.PreviousWins {
		weight, err := v.AtomicWeight(ctx, options...)
		if err == nil {
			found.AtomicWeight = &weight
		} else if !errors.Is(err, partizan.ErrInvalid) { // which says that it has none
			found.miss("atomic weight", explain(err))
		}
	}
	// The walls of a number have a corner for each bit, so they are left out unless they are to be drawn.
	if x := v.Rat(); x != nil && out.path == "" {
		temperature, err := partizan.Parse(ctx, "-1/"+x.Denom().String(), options...)
		if err == nil {
			found.Mean, found.Temperature = &v, &temperature
			return found, nil
		}
	}
	graph, err := v.Thermograph(ctx, options...)
	if err != nil {
		found.miss("mean, temperature or thermograph", explain(err))
		return found, nil
	}
	found.Mean, found.Temperature = &graph.Mean, &graph.Temperature
	if out.path != "" {
		err = c.drawThermograph(ctx, out, graph)
	}
	if err != nil {
		found.miss("picture", explain(err))
	}
	return found, nil
}

// signedLine matches a line such as -1 or +-2 after a whole value. The parser would add the two.
var signedLine = regexp.MustCompile(`[^-\s+−–±,|{(]\s*[\r\n]\s*([-−–±]\S|\+[-−])`)

// A partizanPosition is that of a game, or with none, a value as it is written.
type partizanPosition struct {
	game partizan.Game[string]
	text string
}

func (p partizanPosition) value(ctx context.Context, options []partizan.Option) (partizan.Value, error) {
	if p.game == nil {
		return partizan.Parse(ctx, p.text, options...)
	}
	return partizan.NewSolver(p.game, options...).Value(ctx, p.text)
}

func (p partizanPosition) outcome(ctx context.Context, options []partizan.Option) (partizan.Outcome, error) {
	if p.game != nil {
		return partizan.NewSolver(p.game, options...).Outcome(ctx, p.text)
	}
	sum, err := partizan.ParseSum(ctx, p.text, options...)
	if err != nil {
		return "", err
	}
	return partizan.OutcomeOf(ctx, sum, options...)
}

func (c *call) partizanPosition() (none partizanPosition, err error) {
	const kinds = "choose domineering, toads, clobber, hackenbush, amazons, konane, nogo, snort, col, toppling or form"
	if len(c.args) == 0 {
		return none, usageError("no kind of game given; " + kinds)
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
		return none, usagef("%.40q is not a partizan game; %s", kind, kinds)
	case len(c.args) == 0:
		return none, usagef("%s needs a position; see \"cgt help value\"", kind)
	}
	text, err := c.text()
	switch {
	case err != nil:
		return none, err
	case strings.TrimSpace(text) == "":
		return none, usagef("the position of %s is empty", kind)
	case !isGame && signedLine.MatchString(text):
		return none, usageError("a line that starts with a sign may be another value or go on with a sum; give one value, and end the line before with the sum's + or -")
	}
	return partizanPosition{game, text}, nil
}

func (c *call) printAnalysis(a *analysis) {
	winner := map[partizan.Outcome]string{
		partizan.LeftWins: "Left wins, whoever starts", partizan.RightWins: "Right wins, whoever starts",
		partizan.NextWins: "whoever starts wins", partizan.PreviousWins: "whoever starts loses",
	}[a.Outcome]
	if a.Value != nil {
		c.printf("Value: %v\n", a.Value)
	}
	c.printf("Outcome: %s, %s\n", a.Outcome, winner)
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
	a.Mean, a.Temperature = ifWritable("mean", a.Mean), ifWritable("temperature", a.Temperature)
	a.AtomicWeight = ifWritable("atomic weight", a.AtomicWeight)
	return json.NewEncoder(c.printer).Encode(a)
}
