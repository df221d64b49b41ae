// Package job holds what every layer shares: the errors, the outcomes, and the
// meter of a job's memory, cancellation and progress.
package job
