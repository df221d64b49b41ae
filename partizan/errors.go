package partizan

import "github.com/cgt/cgt/internal/job"

// Errors match these with [errors.Is]. They are those of package cgt, so a program needs only one of the two
// packages. A cancelled query returns its context's error.
var (
	// ErrInvalid reports a bad position, text or argument, or faulty rules.
	ErrInvalid = job.ErrInvalid
	// ErrOverflow reports a multiple of up or a nimber of 2^61 or more. Numbers have any size.
	ErrOverflow = job.ErrOverflow
	// ErrLimit reports work past the memory limit, forms nested more than 50,000 deep, and work
	// that needs the options of a nimber above *131072.
	ErrLimit = job.ErrLimit
	// ErrMemory is the kind of ErrLimit that a higher [WithMemoryLimit] can cure. Such an error matches both.
	ErrMemory = job.ErrMemory
	// ErrCycle reports play that repeats.
	ErrCycle = job.ErrCycle
)
