package cgt

import (
	"context"

	"github.com/cgt/cgt/internal/job"
)

// An Option adjusts a solver, a table or a search for a period.
type Option func(*config)

type config struct {
	isMisere   bool
	limit      int64
	reporter   *job.Reporter
	workers    *int
	eviction   bool
	trusted    bool
	checkpoint string
}

// WithMisere selects misère play: a player with no move wins, and the Win and
// Loss of a [Referee] swap.
func WithMisere() Option { return func(c *config) { c.isMisere = true } }

// DefaultMemoryLimit returns 2 GiB, or 768 MiB on 32-bit systems and WebAssembly. On Linux it is less where the
// process would not otherwise fit what the machine, its container and ulimit allowed at the first call.
func DefaultMemoryLimit() int64 {
	usual, _ := job.Limits()
	return usual
}

// WithMemoryLimit sets the bytes past which a job stops with [ErrLimit]. Without it the limit is
// [DefaultMemoryLimit]. A limit below 1 makes every query [ErrInvalid]. On Linux no limit passes
// what the machine, its container and ulimit allow.
//
// The limit counts tables, the search's own state and lists of moves, the moves that
// a query returns and the contents of keys. Go's collector can take the process to about
// twice that.
func WithMemoryLimit(bytes int64) Option { return func(c *config) { c.limit = bytes } }

// WithWorkers lets a search for outcomes, remoteness, margins or the values of a [Splitter] run the
// game's code on n goroutines at once, so that code must be safe for concurrent use. No outcome, value
// or margin depends on n. With n above 1, the choice among equal moves and the memory needed can differ
// from run to run. A panic in the game's code reaches the caller, and that code never runs after its query has returned.
//
// A table of a game on ints uses them too. Other Grundy values, and long games in which pruning does not pay,
// are searched on one goroutine. The built-in sieves, octal games and Chomp, which use all cores by default, use at most n. An n below 1
// makes every query [ErrInvalid], and one above 1,024 counts as that.
func WithWorkers(n int) Option { return func(c *config) { c.workers = new(min(n, job.MaxWorkers)) } }

// WithEviction lets a search for outcomes, remoteness, margins or the values of a [Splitter] go on
// when memory is full, by forgetting the results that took the least work. Its answers stay exact,
// and come more slowly the less fits. Other Grundy values, and draws by endless play, need all their
// results, so they can still be [ErrLimit].
func WithEviction() Option { return func(c *config) { c.eviction = true } }

// WithCheckpoint has [NewOutcomeTable], [NewGrundyTable], [FindPeriod] and its kin, and [Solver.SolveAll] resume
// from a file, for any number of heaps, and keep it current. They write it at the start if it is
// missing or empty, then at intervals that take about a hundredth of the time, and when they end for
// any reason but a panic. It is replaced only by a whole file with more in it, so a crash or a full disk
// leaves the last one. An empty path means none. [NewQuotient], and a solver's searches before
// SolveAll, would keep nothing, so they are [ErrInvalid].
//
// A file that is damaged, is in use by another job, or is for another game or kind of job, is [ErrInvalid]
// and is left as it is. A user's rules are told apart as in [Solver.Load], which takes one more call of Moves
// for each heap or position. A write that fails ends the job with its error. If that was the
// last write, the job also returns its table or period, and SolveAll keeps its results.
func WithCheckpoint(path string) Option { return func(c *config) { c.checkpoint = path } }

// WithTrustedFiles has [Solver.Load] and [WithCheckpoint] take a file's results without comparing them with
// your rules, which costs a call of Moves for each position. It is for a program that ships its own file and must
// start at once: if the rules have changed, the answers are wrong. Damage, and another built-in game or type of
// key, are still refused. A checkpoint of your rules that is written with this option needs it to resume.
func WithTrustedFiles() Option { return func(c *config) { c.trusted = true } }

// Progress says how far the current step of a long job has come, in heaps or
// positions. A job may take several steps, each of which counts from 0.
type Progress struct {
	Done  int64
	Total int64 // 0 if unknown
}

// WithProgress has report called about 20 times a second during long work, on the
// goroutine that asked for the work, however many queries and jobs share the option. It
// must not query the same solver.
func WithProgress(report func(Progress)) Option {
	var reporter *job.Reporter
	if report != nil {
		reporter = job.NewReporter(func(done, total int64) { report(Progress{done, total}) })
	}
	return func(c *config) { c.reporter = reporter }
}

func newConfig(opts []Option) config {
	usual, most := job.Limits()
	c := config{limit: usual}
	for _, opt := range opts {
		if opt != nil {
			opt(&c)
		}
	}
	c.limit = min(c.limit, most)
	return c
}

func (c config) check() error {
	if err := job.CheckLimit(c.limit); err != nil {
		return err
	}
	if c.workers != nil {
		return job.CheckWorkers(*c.workers)
	}
	return nil
}

func (c config) newMeter(ctx context.Context) *job.Meter {
	m := job.NewMeter(ctx, c.limit, c.reporter)
	m.Settings = job.Settings{MayEvict: c.eviction, TrustsFiles: c.trusted}
	if c.workers != nil {
		m.MostWorkers = *c.workers
	}
	return m
}
