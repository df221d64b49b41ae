package solve

import (
	"context"
	"fmt"

	"github.com/cgt/cgt/internal/file"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/solve/retrograde"
	"github.com/cgt/cgt/internal/table/tablebase"
)

func (s *solver) SolveAll(ctx context.Context) error {
	return s.runner.Run(ctx, func() error {
		p := s.runner.State
		h, err := p.header()
		if err == nil {
			err = p.checkEnumerator()
		}
		if err != nil || p.base.IsWhole() {
			return err
		}
		s.publish(ByRetrograde, nil)
		kept, err := p.solveAll(h, s.checkpoint)
		if kept != nil {
			s.keep(p.Keepers().With(p.kept, p.base, kept))
		}
		return err
	})
}

func (p *Plan) checkEnumerator() error {
	r := p.listed
	if r.Position != nil && r.Size < 0 {
		return job.Invalid("Size is %d", r.Size).Advise("it must be 0 or more")
	}
	if r.Position != nil {
		return nil
	}
	if err := p.game.Methods.Misnamed(); err != nil {
		return err
	}
	methods := fmt.Sprintf("Position(i int) (%v, bool)", r.Positions.Go())
	if r.Index == nil {
		methods = fmt.Sprintf("Index(s %v) int, Size() int and %s", r.Positions.Go(), methods)
	}
	fault := fmt.Sprintf(": SolveAll needs an Enumerator, and %v is none", p.game.Methods.Game)
	return job.New(job.ErrInvalid, fault, "write the game as a type of your own, with "+methods)
}

// solveAll returns the results to keep. They come with an error if only the last write of the checkpoint has failed.
func (p *Plan) solveAll(h file.Header, path string) (file.Kept, error) {
	// A panic in the game's code leaves nothing that can be taken up.
	solver := p.retrograde
	p.retrograde = nil
	if solver == nil {
		solver = retrograde.New(p.Job.Meter, p.listed)
	}
	defer func() {
		if p.retrograde == nil {
			solver.Close()
		}
	}()
	prefix := p.base.NewPrefix(p.base.ListDigest(), false, func() int {
		if solver.Progress() == 0 {
			return 0
		}
		return p.listed.Size
	})
	checkpoint := file.NewCheckpoint(p.Job.Meter, path, h, prefix)
	defer checkpoint.Release()
	if err := checkpoint.Resume(file.WholeCheckpoint, solver); err != nil {
		return nil, err
	}
	kept, err := p.runRetrograde(solver, prefix, checkpoint)
	if err != nil {
		if checkpoint == nil {
			p.retrograde = solver
		}
		return nil, checkpoint.Close(err)
	}
	return kept, checkpoint.Close(nil)
}

func (p *Plan) runRetrograde(solver *retrograde.Solver, prefix *tablebase.Prefix, checkpoint *file.Checkpoint) (file.Kept, error) {
	if solver.Progress() == 0 {
		if err := p.spot.CheckList(0); err != nil {
			return nil, err
		}
	}
	if checkpoint != nil {
		if err := prefix.Extend(p.Job.Meter, p.listed.Size); err != nil {
			return nil, err
		}
	}
	whole, err := solver.Solve(checkpoint)
	if err == nil && whole.Len() > 0 {
		err = p.spot.CheckList(whole.Len())
	}
	if err != nil {
		return nil, err
	}
	kept, err := p.base.WithWhole(p.Job.Apart(), whole)
	if err != nil {
		return nil, err
	}
	return kept, checkpoint.Prove(func() error { return p.base.Judge(p.Job.Meter, kept) })
}
