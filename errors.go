package cgt

import "github.com/cgt/cgt/internal/job"

// Errors match these with [errors.Is]. Their text names the value at fault and
// the way out. A cancelled query returns its context's error.
var (
	// ErrInvalid reports bad rules, a bad position or a bad argument.
	ErrInvalid = job.ErrInvalid
	// ErrLimit reports a job that needs more than the memory limit, or passes a
	// fixed one that its call documents. A known size is refused before anything is allocated.
	ErrLimit = job.ErrLimit
	// ErrMemory is the kind of ErrLimit that a higher [WithMemoryLimit] can cure. Such an
	// error matches both.
	ErrMemory = job.ErrMemory
	// ErrCycle reports that the search for a Grundy value met a repeated position, or that endless
	// play leaves a margin unbounded or undefined.
	ErrCycle = job.ErrCycle
	// ErrNoGrundy reports a Grundy value asked where values do not add: in misère
	// play, or in a game with a [Referee].
	ErrNoGrundy = job.ErrNoGrundy
	// ErrNoPeriod reports that [FindPeriod] stopped without a proof, or that a table has no [Conjecture].
	ErrNoPeriod = job.ErrNoPeriod
	// ErrGameOver reports a move asked of a finished position.
	ErrGameOver = job.ErrGameOver
	// ErrOverflow reports a total, margin, remoteness, period or value that does not fit its type.
	ErrOverflow = job.ErrOverflow
)

// Explain takes an error apart, for a program that words the way out in its own terms,
// such as a flag. The fault is what went wrong, without the package's name. The advice is
// the way out, or "" if the error names none. For an error that does not come from this
// package, the fault is its whole text. The error must not be nil.
func Explain(err error) (fault, advice string) { return job.Explain(err) }
