// Cgt solves the built-in games of package cgt.
//
// Usage:
//
//	cgt VERB [flags] GAME ARGS...
//
// The verbs are solve, table, period, quotient, value, plot, play, graph and version. Run "cgt help" for the games,
// and "cgt help VERB" for a verb's flags and examples.
package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"golang.org/x/term"

	"github.com/cgt/cgt"
)

func main() {
	streams := streams{os.Stdin, os.Stdout, os.Stderr, term.IsTerminal(int(os.Stderr.Fd())), new(atomic.Bool)}
	os.Exit(untilSignalled(streams.saves, func(ctx context.Context) int { return run(ctx, os.Args[1:], streams) }))
}

type streams struct {
	in          io.Reader
	out, errors io.Writer
	terminal    bool         // errors is one
	saves       *atomic.Bool // if not nil, set while an interruption must wait for a file to be written
}

// A call is one run of a verb.
type call struct {
	streams
	bar        *bar
	progress   cgt.Option    // one for all solvers, so that they share its pace
	printer    *bufio.Writer // on out; it keeps the first error for the final flush
	game       game
	args       []string
	misere     bool
	memory     int64
	checkpoint string

	hasInputFlag bool
	layout       layout
	plainMarks   plainMarks
}

// options are for a solver that is made after the input has been read.
func (c *call) options() []cgt.Option {
	options := []cgt.Option{cgt.WithMemoryLimit(c.memory), cgt.WithCheckpoint(c.checkpoint), c.progress}
	if c.misere {
		options = append(options, cgt.WithMisere())
	}
	return options
}

func (c *call) printf(format string, args ...any) { _, _ = fmt.Fprintf(c.printer, format, args...) }

func run(ctx context.Context, args []string, s streams) int {
	c := &call{streams: s, bar: &bar{out: s.errors, isHidden: !s.terminal}, memory: cgt.DefaultMemoryLimit()}
	c.progress = cgt.WithProgress(c.bar.update)
	c.printer = bufio.NewWriterSize(c.bar.before(s.out), 1<<16)
	err := c.dispatch(ctx, args)
	c.bar.clear()
	err = cmp.Or(err, c.printer.Flush())
	if err == nil {
		return answered
	}
	_, _ = fmt.Fprintln(s.errors, "cgt:", explain(err))
	return statusOf(err)
}

func (c *call) dispatch(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return usageError("no verb given\n\n" + strings.TrimSpace(overview))
	}
	name, args := strings.ToLower(args[0]), args[1:]
	if strings.TrimLeft(name, "-") == "help" || name == "-h" {
		if len(args) == 0 || verbs()[strings.ToLower(args[0])].help == "" {
			c.printf("%s", overview)
			return nil
		}
		name, args = strings.ToLower(args[0]), []string{"-h"}
	}
	if strings.TrimLeft(name, "-") == "version" {
		c.printf("cgt %s\n", version())
		return nil
	}
	v, known := verbs()[name]
	if strings.HasPrefix(name, "-") {
		return usagef("the flag %s comes before the verb; flags go between the verb and the game", name)
	}
	if !known {
		return usagef("%q is not a verb; the first argument is solve, table, period, quotient, value, plot, play, graph, version or help", name)
	}

	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("memory", "the memory limit, a `size` such as 512MiB or 8G (default 2GiB, or less in a small container)", func(text string) (err error) {
		c.memory, err = parseBytes(text)
		return err
	})
	action := v.define(c, flags)
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		c.printf("%s\nFlags:\n", v.help)
		flags.SetOutput(c.printer)
		flags.PrintDefaults()
		return nil
	case err != nil:
		return usagef("%v; see \"cgt help %s\"", err, name)
	}
	for _, arg := range flags.Args() {
		// A partizan value may start with a minus and a letter.
		name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if strings.HasPrefix(arg, "-") && name != "" && isLetter(name[0]) && !isNonFinite(name) && (!v.readsOwnArgs || flags.Lookup(name) != nil) {
			return usagef("the flag %s comes after the game; flags go between the verb and the game", arg)
		}
	}
	c.args = flags.Args()
	if !v.readsOwnArgs {
		if err := c.setGame(c.args); err != nil {
			return err
		}
	}
	return action(ctx)
}

func (c *call) setGame(args []string) (err error) {
	if len(args) == 0 {
		return usageError(`no game given; see "cgt help"`)
	}
	c.args = args[1:]
	c.game, err = parseGame(args[0])
	c.bar.estimate.steepest = steepestOf(c.game)
	if err == nil && c.misere && c.game.kind == coinRow {
		return usageError("coins is played for points, so it has no misère form")
	}
	return err
}

func (c *call) defineMisere(flags *flag.FlagSet) {
	flags.BoolVar(&c.misere, "misere", false, "misère play: whoever makes the last move loses")
}

func (c *call) defineCheckpoint(flags *flag.FlagSet) {
	c.bar.advice = ", and -checkpoint FILE would keep its work"
	flags.Func("checkpoint", "resume from `FILE`, and keep the work in it", func(path string) error {
		c.checkpoint, c.bar.advice = path, ", and the checkpoint keeps its work"
		if path == "" {
			return errors.New("it must name a file")
		}
		return nil
	})
}

// working marks a job that writes its checkpoint when it is interrupted. The function that it returns ends that.
func (c *call) working() (done func()) {
	if c.checkpoint == "" {
		return func() {}
	}
	return c.saving()
}

// saving makes an interruption wait, until the function that it returns is called.
func (c *call) saving() (done func()) {
	if c.saves == nil {
		return func() {}
	}
	c.saves.Store(true)
	return func() { c.saves.Store(false) }
}
