package solve

import (
	"cmp"
	"context"
	"io"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/points"
	"github.com/cgt/cgt/internal/table"
	"github.com/cgt/cgt/internal/table/tablebase"
)

var _ tablebase.Owner = (*Plan)(nil)

// IsFixed implements [tablebase.Owner].
func (p *Plan) IsFixed() bool {
	return p.game.Name != nil && p.Rules.Key == nil && !p.game.Name().RunsUserCode
}

// Searched implements [tablebase.Owner].
func (p *Plan) Searched() (all []tablebase.Searched) {
	if p.exhaustive != nil && p.exhaustive.Solved() > 0 {
		all = append(all, p.exhaustive.Searched())
	}
	if p.alphabeta != nil && p.alphabeta.Positions() > 0 {
		all = append(all, p.alphabeta.Searched())
	}
	if p.reached != nil {
		all = append(all, p.reached.Searched())
	}
	if p.grundy != nil {
		all = append(all, p.grundy.Searched())
	}
	if p.Shortcut.EachTotals != nil {
		all = append(all, tablebase.Searched{Kind: tablebase.Exact, Len: p.Shortcut.Tabulated(), Sources: table.Sources{ByKey: p.tabulatedTotals}})
	}
	return all
}

// tabulatedTotals is the [table.KeySource] of the shortcut's totals. No search has led to them, so each is a root.
func (p *Plan) tabulatedTotals(visit func([]byte, table.Record) bool) {
	var key []byte
	p.Shortcut.EachTotals(func(s Position, t points.Totals) bool {
		p.base.Roots().Hold(s)
		p.base.Roots().Flush()
		key = p.Rules.Keys.AppendKey(key[:0], p.Rules.KeyOf(s))
		return visit(key, p.Rules.Scale.Record(t))
	})
}

// Keepers returns those of all the plan's results.
func (p *Plan) Keepers() file.Keepers { return append(file.Keepers{p.base}, p.Sections...) }

// header validates the rules, and describes them for a file.
func (p *Plan) header() (file.Header, error) {
	if p.Fault != nil {
		return file.Header{}, p.Fault
	}
	h := file.Header{Content: file.Results, Misere: p.Rules.Stuck == job.Win, Key: p.Rules.Keys.Signature()}
	if p.game.Name != nil {
		h.Game = p.game.Name().Text
	}
	if p.Rules.IsScoring() {
		h.Score = p.Rules.Scale.Type.Kind().String()
	}
	return h, nil
}

// withFile runs Save or Load in its turn. It refuses keys that cannot be saved, whether or not there are any yet.
func (s *solver) withFile(ctx context.Context, use func(*Plan, file.Header) error) error {
	if err := s.runner.Enter(ctx); err != nil {
		return err
	}
	defer s.runner.Leave()
	p := s.runner.State
	h, err := p.header()
	if err := cmp.Or(err, p.Rules.Keys.CheckSavable()); err != nil {
		return err
	}
	return use(p, h)
}

func (s *solver) Save(ctx context.Context, w io.Writer) error {
	return s.withFile(ctx, func(p *Plan, h file.Header) error {
		if w == nil {
			return job.Invalid("the writer is nil")
		}
		if err := p.fillGaps(); err != nil {
			return err
		}
		return file.Write(p.Job.Meter, w, h, p.Keepers().Save)
	})
}

// fillGaps readies the results for a reader that compares them with the rules. If it cannot, they are saved for one that trusts them.
func (p *Plan) fillGaps() error {
	hasEvicted := func() bool {
		return p.alphabeta != nil && p.alphabeta.HasEvicted() || p.grundy != nil && p.grundy.HasEvicted()
	}
	var err error
	if p.alphabeta != nil && !p.IsFixed() && !hasEvicted() {
		err = p.alphabeta.FillGaps()
	}
	p.base.HasGaps = err != nil || hasEvicted()
	if isOutOfReach(err) {
		return nil
	}
	return err
}

func (s *solver) Load(ctx context.Context, r io.Reader) error {
	return s.withFile(ctx, func(p *Plan, h file.Header) error {
		if r == nil {
			return job.Invalid("the reader is nil")
		}
		var loaded file.Collection
		// A file cannot be read twice, so the results of searches make way afterwards, if they must.
		err := file.Read(p.Job.Apart(), r, h, func(in *file.Reader) (err error) {
			loaded, err = p.Keepers().Load(in, p.kept)
			return err
		})
		if err == nil {
			s.keep(loaded)
		}
		return err
	})
}

// keep replaces the kept results, for the query that has its turn.
func (s *solver) keep(c file.Collection) {
	p := s.runner.State
	positions, bytes := c.Size()
	if positions == 0 {
		return
	}
	adopt := func(p *Plan) {
		p.kept = c
		if p.bot != nil {
			p.bot.prover = nil // the next one has them too
		}
		p.Keepers().Adopt(c)
	}
	s.runner.Keep(job.Kept[*Plan]{Adopt: adopt, Positions: positions, Bytes: bytes, Concurrent: p.Job.Workers() > 1 || p.IsFixed()})
}

// HeapCheckpoint returns the checkpoint of a job on heaps, whose results rest on as many as reached returns. The
// method then resumes from it, with any table that it fills. The digest is nil unless a rule for heaps has its own.
func (p *Plan) HeapCheckpoint(path string, position func(heap int) Position, digest file.Digest, reached func() int) *file.Checkpoint {
	p.alphabetaSearch().KeepsAll = true // as it may be saved in mid-search
	h, _ := p.header()                  // the job checks the game before it resumes
	if digest == nil {
		digest = p.base.HeapDigest(position)
	}
	prefix := p.base.NewPrefix(digest, true, reached)
	checkpoint := file.NewCheckpoint(p.Job.Meter, path, h, prefix, planState{p})
	p.Job.AtRest(func() error {
		if err := prefix.KeepUp(p.Job.Meter); err != nil {
			return err
		}
		return checkpoint.Update()
	})
	return checkpoint
}

// A planState is all that the methods of a plan have worked out, as a part of a checkpoint.
type planState struct{ plan *Plan }

func (s planState) Progress() int64           { return int64(s.plan.Keepers().Len()) }
func (s planState) Save(w *file.Writer) error { return s.plan.Keepers().Save(w) }

func (s planState) Load(r *file.Reader) error {
	loaded, err := s.plan.Keepers().Load(r, nil)
	if err == nil {
		s.plan.Keepers().Adopt(loaded)
	}
	return err
}
