package job

import "errors"

// GaveUp is how a method says that a question is not for it. It never reaches a user: the planner goes on to another method.
type GaveUp struct {
	Reason string // as it follows "because"
	Cause  error  // may be nil
}

func (e *GaveUp) Error() string { return prefix + "a method gave up, because " + e.Reason }

// GiveUp returns a [GaveUp] that has no cause.
func GiveUp(reason string) error { return &GaveUp{Reason: reason} }

// ErrPaused is how a method says that it has used up the work that it was allowed. It keeps what it has found.
var ErrPaused = errors.New(prefix + "the work has had its turn")

// Allow runs work, which gets ErrPaused from [Job.Tick] after about so many ticks. It returns how many it took.
func (j *Job) Allow(ticks int64, work func() error) (taken int64, err error) {
	start, outer := j.ticks, j.pauseAt
	j.pauseAt = start + ticks
	if outer > 0 {
		j.pauseAt = min(j.pauseAt, outer)
	}
	defer func() { j.pauseAt = outer }()
	err = work()
	return j.ticks - start, err
}

// Ticks returns about how many there have been.
func (j *Job) Ticks() int64 { return j.ticks }
