package solve

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// A win by a game's own bounds has no length to go by, and a survey can miss a long cycle. So GoodMove remembers the game
// that it is playing. From a position that has come back it plays the optimal move, so no way round is taken twice.

// played are the positions of that game, as far as those that were asked about follow one another.
type played struct {
	meter     *job.Meter
	positions *table.Memo // nil before the first move
	last      Position    // that a move has led to
}

// hasComeBack notes a position, and reports whether the game in progress has been there. If it is no reply to the last move, a new game starts.
func (p *Plan) hasComeBack(s Position) (bool, error) {
	g, isSequel := &p.played, false
	if g.positions != nil {
		isSequel, _ = p.IsMove(g.last, s) // a search meets any error that matters
	}
	if err := p.Job.Err(); err != nil {
		return false, err
	}
	if !isSequel {
		if g.meter != nil {
			g.meter.Close()
		}
		g.meter = p.Job.Scratch()
		g.positions = table.NewMemo(g.meter, p.Rules.ByKeys())
	}
	g.last = s // until there is a move
	isNew, err := g.positions.Add(p.Rules.StandIn(s))
	return !isNew, err
}
