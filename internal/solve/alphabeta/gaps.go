package alphabeta

import (
	"errors"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// HasGaps reports whether a stored result may rest on one that is not stored.
func (s *Search) HasGaps() bool {
	return s.table != nil && slices.ContainsFunc(s.workers, func(w *worker) bool { return w.leavesGaps })
}

// HasEvicted reports whether results have been dropped that there is no room to find again.
func (s *Search) HasEvicted() bool { return s.table != nil && s.table.HasEvicted }

// FillGaps finds and stores the small results that the stored ones rest on. A file needs them, since its reader
// compares only stored positions with the rules. A key does not tell its position, so a game with keys has no gaps.
func (s *Search) FillGaps() error {
	if !s.HasGaps() {
		return nil
	}
	scratch := s.job.Beside()
	stored, count, err := table.NewList(scratch, s.identity.Keys), 0, error(nil)
	s.table.Each(func(key game.Position, _ table.Fact) bool {
		err = stored.Set(count, key)
		count++
		return err == nil
	})
	s.KeepsAll, s.Patience, s.minds, s.mostPositions = true, Patient, true, math.MaxInt
	s.maxDepth = s.depthFor(0)
	defer func() {
		s.KeepsAll, s.workers[0].allowance = false, 0
		s.workers[0].trim()
		s.recount()
	}()
	for i := 0; i < count && err == nil; i++ {
		err = s.workers[0].proveAgain(stored.At(i))
	}
	for _, w := range s.workers {
		w.leavesGaps = err != nil
	}
	return err
}

// proveAgain proves the stored bounds on a position from those on its moves.
func (w *worker) proveAgain(standIn game.Position) error {
	b, err := w.begin(standIn)
	if err != nil || len(w.nodes) == 0 {
		return err
	}
	w.review()
	own := w.hint(standIn)
	for _, t := range []int32{b.Lo, b.Hi + 1} {
		for w.allowance = firstAllowance; !own.Settle(t) && w.err == nil; w.allowance *= 4 {
			if w.allowance > mostAllowance {
				return errGap
			}
			w.stopAt, w.nodes[0].own = math.MaxInt64, own
			own = w.prove(0, t)
		}
	}
	return w.err
}

// The proof that was not stored is a small one, but the order of moves may now lead first to one that is huge, or that repeats. So
// each move gets only so much work, and then more.
const firstAllowance, mostAllowance = 4 * leastWork, 1 << 26

var errGap = job.GiveUp("a result that was not stored cannot be found again")

// proveBriefly is prove, which may leave the question open.
func (w *worker) proveBriefly(at int, t int32) table.Bounds {
	isTop := w.depth == 1
	if isTop {
		w.stopAt = w.work + w.allowance
		defer func() { w.stopAt = math.MaxInt64 }()
	}
	b := w.prove(at, t)
	if errors.Is(w.err, ErrRepeats) || errors.Is(w.err, ErrTooDeep) || isTop && errors.Is(w.err, errRoundOver) {
		w.err = nil
		return w.nodes[at].own
	}
	return b
}
