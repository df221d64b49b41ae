package job

import (
	"cmp"
	"sync/atomic"
	"time"
)

// reportEvery is often enough for a progress bar and too rare to cost anything.
const reportEvery = 50 * time.Millisecond

// A Reporter paces the calls of one progress function, however many queries and
// jobs share it. The first report is due at once.
type Reporter struct {
	report func(done, total int64)
	start  time.Time
	due    atomic.Int64 // nanoseconds from the start
}

// NewReporter returns the reporter of a function.
func NewReporter(report func(done, total int64)) *Reporter {
	return &Reporter{report: report, start: time.Now()}
}

func (r *Reporter) offer(done, total int) {
	now, due := time.Since(r.start), r.due.Load()
	if int64(now) >= due && r.due.CompareAndSwap(due, int64(now+reportEvery)) {
		r.report(int64(done), int64(total))
	}
}

// A Job is the meter that all the methods of one solver share, with their counts
// of positions.
type Job struct {
	*Meter
	Solved int // positions with a stored result
	Open   int // positions on the paths of searches
	// While a table is filled heap by heap, progress counts its heaps.
	Heap, Heaps int
	// Fault is a fault of the rules that the results may rest on. Each later query returns it.
	Fault error
	// IsFleeting says that positions are known by addresses, and that moves make new ones. No later query
	// could use the results, and its caller may have changed what is at an address, so they are dropped.
	IsFleeting bool
	// Haste halves the steps between two polls so many times, for slow rules under a deadline.
	Haste          uint8
	untilPoll      int
	ticks, pauseAt int64 // as of the last poll; 0 for no pause
}

// pollEvery is the number of ticks between polls: a few microseconds of the quickest steps.
const pollEvery = 256

// Gap returns the steps until the next poll, given the usual number.
func (j *Job) Gap(usual int) int { return max(usual>>j.Haste, 1) }

// Tick counts a small step of work, such as a move. It polls at the first, and then now and again.
func (j *Job) Tick() error {
	if j.Quiet() {
		return nil
	}
	return j.poll()
}

// Quiet is [Job.Tick] for an inner loop, where even a call that is not made costs registers.
// If it reports false, a poll is due, and the caller must call Tick.
func (j *Job) Quiet() bool {
	j.untilPoll--
	return j.untilPoll > 0
}

func (j *Job) poll() error {
	j.untilPoll = j.Gap(pollEvery)
	j.ticks += int64(j.untilPoll)
	if j.pauseAt > 0 && j.ticks >= j.pauseAt {
		return cmp.Or(j.Err(), ErrPaused) // or a run of short turns would never see the context end
	}
	if j.Heaps > 0 {
		return j.Report(j.Heap, j.Heaps)
	}
	return j.Report(j.Solved+j.Open, 0)
}

// PollNow is [Job.Tick] for a caller that has counted so many steps by itself.
func (j *Job) PollNow(steps int) error {
	j.ticks += int64(steps - j.Gap(pollEvery))
	return j.poll()
}

// Step is [Job.Tick] for a step that may be slow: it always looks at the context.
func (j *Job) Step() error {
	if err := j.Tick(); err != nil {
		return err
	}
	return j.Err()
}
