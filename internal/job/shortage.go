package job

import (
	"errors"
	"fmt"
	"math"
)

// A shortage is a reservation that a meter has refused.
type shortage struct {
	need, limit float64
	machine     bool    // the limit is all the memory there is
	whole       bool    // the need is that of a whole table, not of its next step
	replaced    float64 // bytes that were held, but that the need leaves out
	advice      string  // for a cause that more memory would not cure
}

// maxBytes is the highest limit that can be given: 64 TiB.
const maxBytes = 1 << 46

func (e *shortage) Error() string { return text(e) }

func (e *shortage) Is(kind error) bool {
	return kind == ErrLimit || kind == ErrMemory && e.need <= maxBytes && !e.machine
}

func (e *shortage) explain() (fault, advice string) {
	advice = "ask for less"
	switch {
	case math.IsInf(e.need, 1):
		fault = "the job is too large to index, whatever the memory limit"
	case e.need > maxBytes:
		fault = fmt.Sprintf("needs at least %.2g bytes of memory, more than any machine has", e.need)
	case e.machine:
		fault = fmt.Sprintf("needs at least %s of memory, and the process can have only %s", binaryUnits(e.need), binaryUnits(e.limit))
	case e.need < 1.1*e.limit && !e.whole:
		// It has failed at one more small step, which says nothing of how many were left.
		fault = fmt.Sprintf("has filled the %s of memory that it may use, and needs more", binaryUnits(e.limit))
		advice = "raise the memory limit or ask for less"
	default:
		fault = fmt.Sprintf("needs at least %s of memory and may use %s", binaryUnits(e.need), binaryUnits(e.limit))
		advice = "raise the memory limit or ask for less"
	}
	if e.advice != "" {
		advice = e.advice
	}
	return nameOf(ErrLimit) + ": " + fault, advice
}

func binaryUnits(bytes float64) string {
	units := []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for len(units) > 1 && bytes >= 1024 {
		bytes, units = bytes/1024, units[1:]
	}
	return fmt.Sprintf("%.4g %s", bytes, units[0])
}

// TooLarge reports a job whose positions are more than an index can number.
func TooLarge() error { return &shortage{need: math.Inf(1)} }

// amend returns a changed copy of a shortage, and any other error as it is.
func amend(err error, change func(*shortage)) error {
	e, ok := errors.AsType[*shortage](err)
	if !ok {
		return err
	}
	amended := *e
	change(&amended)
	return &amended
}

// WithAdvice gives a shortage of memory another way out.
func WithAdvice(err error, advice string) error {
	return amend(err, func(e *shortage) { e.advice = advice })
}

// WithOtherWayOut gives a shortage that more memory could cure one more way out, unless it has its own advice.
func WithOtherWayOut(err error, way string) error {
	if e, ok := errors.AsType[*shortage](err); !ok || e.advice != "" || !e.Is(ErrMemory) {
		return err
	}
	return WithAdvice(err, "raise the memory limit, "+way+", or ask for less")
}

// Replacing marks a shortage as that of a whole table, which was to take the place
// of one of so many bytes. Dropping that one would thus not help.
func Replacing(err error, bytes int64) error {
	return amend(err, func(e *shortage) { e.whole, e.replaced = true, float64(bytes) })
}

// Shortfall returns how many of the bytes that were held would have had to go for
// a refused reservation to fit, and whether that is all that the job lacks. For any
// other error it returns infinity, as no memory would have helped.
func Shortfall(err error) (bytes float64, certain bool) {
	if e, ok := errors.AsType[*shortage](err); ok {
		return e.need - e.limit + e.replaced, e.whole || e.need > maxBytes
	}
	return math.Inf(1), true
}
