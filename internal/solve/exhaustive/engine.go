// Package exhaustive has the searches that work for every game, however long it is and whether or not play
// repeats: for outcomes, remoteness, Grundy values, genera and totals. They keep a result for each position
// that they solve, and run on one goroutine.
package exhaustive

import (
	"errors"
	"math"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/depthfirst"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/internal/table/tablebase"
)

// An Engine has those searches for one game, and the store that they share. Each is made when first used.
type Engine struct {
	// HasCycles says that a search for an outcome has seen play repeat.
	HasCycles bool

	job    *job.Job
	meter  *job.Meter // holds all its memory
	rules  *game.Rules
	base   *tablebase.Tablebase
	known  *table.Results
	solved int

	outcomes   *outcomeSearch
	values     *grundySearch
	remoteness *remotenessSearch
	genera     *genusSearch
	minimax    *minimax
}

// New returns an engine that knows nothing yet but what the tablebase does.
func New(j *job.Job, rules *game.Rules, base *tablebase.Tablebase) *Engine {
	e := &Engine{job: j, rules: rules, base: base}
	e.start(rules.Size <= smallIndex)
	return e
}

// An index is valid however sparse it is, and then an array is mostly waste. So an engine goes by keys until it has
// met enough positions to fill a share of one, and then starts again. A smallIndex is not worth that.
const smallIndex = 1 << 16

func (e *Engine) start(byIndex bool) {
	id := e.rules.Stored()
	if !byIndex {
		id = id.WithSteadyKeys().ByKeys()
	}
	m := e.job.Scratch()
	*e = Engine{job: e.job, meter: m, rules: e.rules, base: e.base, known: table.NewResults(m, id)}
	if e.mayMoveToIndex() {
		e.known.MostKeys = min(table.DenseFrom(e.rules.Size)*min(e.bytesPerIndex(), 2), math.MaxInt32-1)
	}
}

func (e *Engine) bytesPerIndex() int {
	if e.rules.IsScoring() {
		return int(job.SizeOf[small](1))
	}
	return 1
}

func (e *Engine) mayMoveToIndex() bool {
	fits := float64(e.rules.Size)*float64(e.bytesPerIndex()) < float64(e.job.Limit())
	return e.rules.Index != nil && e.known.Index == nil && fits
}

// movesToIndex starts again with an array, if that may cure an error.
func (e *Engine) movesToIndex(err error) bool {
	if err == nil || !e.mayMoveToIndex() || !errors.Is(err, table.ErrFull) && !errors.Is(err, job.ErrLimit) {
		return false
	}
	e.Close()
	e.start(true)
	return true
}

// run runs a search, and again if the engine moves to its index.
func run[A any](e *Engine, s game.Position, search func(*Engine, game.Position) (A, error)) (A, error) {
	a, err := search(e, s)
	if e.movesToIndex(err) {
		a, err = search(e, s)
	}
	return a, e.known.Diagnose(err)
}

// Close releases all the engine's memory. It must not be used again.
func (e *Engine) Close() {
	e.meter.Close()
	e.job.Solved -= e.solved
}

func (e *Engine) setting(cycleAdvice string) depthfirst.Setting {
	return depthfirst.Setting{Job: e.job, Meter: e.meter, Positions: e.rules.Positions, Size: e.known.Size, Roots: e.base.Roots(), CycleAdvice: cycleAdvice}
}

// Searched returns the outcomes, values or totals that it has found, for a file.
func (e *Engine) Searched() tablebase.Searched {
	record := e.known.Record
	if e.minimax != nil {
		record = e.minimax.record
	}
	return tablebase.Searched{Kind: tablebase.Exact, Len: e.solved, Sources: e.known.Sources(record)}
}

// IsDense reports whether its positions crowd together, as in a game on heaps.
func (e *Engine) IsDense() bool { return e.known.IsDense() }

// Bytes returns the memory that it holds.
func (e *Engine) Bytes() int64 { return e.meter.Own() }

// Solved returns the number of positions with a stored outcome, value or totals.
func (e *Engine) Solved() int { return e.solved }

// countSolved is for a position that gets its first result.
func (e *Engine) countSolved() {
	e.solved++
	e.job.Solved++
}

// locate gives a position its number.
func (e *Engine) locate(s game.Position) (depthfirst.Node, error) {
	s, id, err := e.known.Locate(s, true)
	return depthfirst.Node{S: s, ID: id}, err
}

// numberOf returns that of a stand-in that has been met, or -1. A search meets any error.
func (e *Engine) numberOf(standIn game.Position) int {
	if e.solved == 0 {
		return -1
	}
	id, _ := e.known.Number(standIn, false)
	return id
}

// Known returns what the engine has found of the outcome and remoteness of a stand-in.
func (e *Engine) Known(standIn game.Position) table.Bounds {
	return e.known.Verdict(e.numberOf(standIn)).Bounds()
}

// KnownValue returns its Grundy value, if the engine has found that.
func (e *Engine) KnownValue(standIn game.Position) (v job.Nimber, isKnown bool) {
	return e.known.Values.At(e.numberOf(standIn))
}

// checkDepth refuses a search whose first descent alone would pass the limit.
func (e *Engine) checkDepth(s game.Position) error {
	const leastBytes = 16 // for a position on the path
	if need := leastBytes * e.rules.MinDepth(s); need > float64(e.job.Limit()) {
		return e.job.Fits(need)
	}
	return nil
}
