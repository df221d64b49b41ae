package search

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/parts"
)

// A partSearch is the method for a game that splits.
type partSearch[S any] struct {
	engine *Engine[S]
	made   parts.Search[S]
	survey cycleSurvey
}

var (
	_ Method[int] = (*partSearch[int])(nil)
	_ Player[int] = (*partSearch[int])(nil)
)

// ByParts returns the method for a game that splits. It prunes, so it may pass a cycle by.
func (e *Engine[S]) ByParts() Method[S] { return &partSearch[S]{engine: e} }

// search is made late, as a plan may still add to the rules.
func (p *partSearch[S]) search() parts.Search[S] {
	if e := p.engine; p.made == nil {
		p.made = e.NewPartSearch(e.job, parts.Game[S]{Identity: e.stored(), Moves: e.Moves, Split: e.Split, CheckMove: e.CheckMove, CycleAdvice: cycleAdvice})
	}
	return p.made
}

func (p *partSearch[S]) hasValue(s S, goal uint32) (bool, error) {
	value, known, err := p.search().Ask(s, goal)
	return known && value == goal, err
}

func (p *partSearch[S]) Outcome(s S) (job.Outcome, error) {
	loses, err := p.hasValue(s, 0)
	return job.WinIf(!loses), err
}

func (p *partSearch[S]) Grundy(s S) (job.Nimber, error) {
	value, _, err := p.search().Ask(s, parts.AnyValue)
	return job.Nimber(value), err
}

func (p *partSearch[S]) MovesTo(s S, value job.Nimber, sink job.Sink[S]) error {
	matches := func(move S) (bool, error) { return p.hasValue(move, uint32(value)) }
	if value != 0 || sink.Room() != 1 {
		return p.engine.listMoves(s, sink, matches)
	}
	return p.engine.oneWin(p, s, sink, matches, func(move S) (bool, error) {
		heights, err := p.proofOfLoss(move)
		return heights != nil, err
	})
}
