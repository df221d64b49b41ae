package job

import "context"

// A watch is how a job hears from outside: its context, its progress, and the points at which others may step in.
type watch struct {
	ctx      context.Context
	reporter *Reporter
	rules    *rulesTurn   // nil unless the job has to let lookups run the game's code
	atRest   func() error // may be nil
}

// Watch makes ctx the context of the work that follows.
func (w *watch) Watch(ctx context.Context) { w.ctx = ctx }

// Context returns the context that is watched.
func (w *watch) Context() context.Context { return w.ctx }

// Err returns the context's error. Any goroutine may call it.
func (w *watch) Err() error { return w.ctx.Err() }

// Report reports progress, if a report is due, and returns the context's error.
// A total of 0 means that the size of the job is unknown.
func (w *watch) Report(done, total int) error {
	if w.reporter != nil {
		w.reporter.offer(done, total)
	}
	return w.ctx.Err()
}

// Poll is [Meter.Report] and then [Meter.Rest].
func (w *watch) Poll(done, total int) error {
	if err := w.Report(done, total); err != nil {
		return err
	}
	return w.Rest()
}

// Rest marks a point between two positions, at which lookups may run and results may be saved.
func (w *watch) Rest() error {
	if w.atRest == nil {
		return nil
	}
	return w.atRest()
}

// AtRest sets what [Meter.Rest] does.
func (w *watch) AtRest(do func() error) { w.atRest = do }

// Mute stops the reports of progress until the returned function is called, for work on another goroutine than the caller's.
func (w *watch) Mute() (unmute func()) {
	reporter := w.reporter
	w.reporter = nil
	return func() { w.reporter = reporter }
}
