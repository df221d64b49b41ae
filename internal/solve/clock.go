package solve

import (
	"context"
	"errors"
	"time"

	"github.com/cgt/cgt/internal/job"
)

// A clock is the time for a move. It is read directly, since a context's timer can be many milliseconds late on busy cores.
type clock struct {
	ctx      context.Context
	deadline time.Time
}

const (
	// leastTime is what a move gets even if its deadline has passed: enough to see a move or two ahead.
	leastTime = time.Millisecond
	// mostWait is how long after its deadline a move waits for another query to end.
	mostWait = 50 * time.Millisecond
)

func (c *clock) left() time.Duration { return max(time.Until(c.deadline), 0) }

// after returns a context that ends after a share of the time that is left.
func (c *clock) after(share float64) alarm {
	return alarm{c.ctx, time.Now().Add(time.Duration(share * float64(c.left())))}
}

// cut gives up all but a share of the time that is left.
func (c *clock) cut(share float64) { c.deadline = c.after(share).at }

// overtime is for a small step that is worth being late for.
func (c *clock) overtime() alarm { return alarm{c.ctx, time.Now().Add(c.left() + leastTime)} }

var errTimeUp = errors.New("cgt: the time for this step is up")

// An alarm is a context that ends with errTimeUp at a time of its own, and not at its parent's deadline.
type alarm struct {
	context.Context
	at time.Time
}

func (a alarm) Err() error {
	if err := canceled(a.Context); err != nil || time.Until(a.at) > 0 {
		return err
	}
	return errTimeUp
}

func canceled(ctx context.Context) error {
	if err := ctx.Err(); err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}

func (s *solver) ChooseMove(ctx context.Context, at Position) (choice Choice, err error) {
	deadline, isTimed := ctx.Deadline()
	if !isTimed {
		return query(ctx, s, at, (*Plan).exactChoice)
	}
	if err := canceled(ctx); err != nil {
		return Choice{}, err
	}
	// The runner would take the deadline for an error.
	patient, stop := context.WithTimeout(context.WithoutCancel(ctx), max(time.Until(deadline), 0)+mostWait)
	defer stop()
	defer context.AfterFunc(ctx, func() {
		if canceled(ctx) != nil {
			stop()
		}
	})()
	if s.runner.Keeps() {
		if choice, err := lookUp(patient, s, at, true, (*Plan).exactChoice); !job.IsCold(err) && !isUnfinished(err) {
			return choice, err
		}
	}
	err = s.runner.Run(patient, func() (err error) {
		p := s.runner.State
		if err := s.admit(at); err != nil {
			return err
		}
		c := &clock{ctx, time.Now().Add(max(time.Until(deadline), leastTime))}
		choice, err = p.chooseMove(at, c, s.newPlan)
		s.publish(p.method, p.gaveUp)
		return err
	})
	if err != nil {
		return Choice{}, err
	}
	return choice, nil
}
