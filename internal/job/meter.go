package job

import (
	"context"
)

// A Meter counts a job's memory against its limit. It is what each method is given, so it also carries the job's
// settings and its watch. It belongs to one goroutine, except for its Err.
type Meter struct {
	*account
	own int64 // bytes reserved through this meter
}

// An account is what a meter shares with its scratch meters.
type account struct {
	limit, used int64
	kept        int64 // bytes of results that outlast the count
	machine     bool  // the limit was lowered to the machine's memory
	Settings
	watch
}

// NewMeter returns a meter for limit bytes, or for the machine's memory if that is
// less. The reporter may be nil.
func NewMeter(ctx context.Context, limit int64, reporter *Reporter) *Meter {
	most := machineMemory()
	return &Meter{account: &account{limit: min(limit, most), machine: limit > most, watch: watch{ctx: ctx, reporter: reporter}}}
}

// Scratch returns a meter on the same count, whose reservations end with [Meter.Close].
func (m *Meter) Scratch() *Meter { return &Meter{account: m.account} }

// Close releases all that a scratch meter has reserved.
func (m *Meter) Close() { m.Release(m.own) }

// Own returns the bytes that are reserved through this meter.
func (m *Meter) Own() int64 { return m.own }

// Apart returns a meter with a count of its own, and all else the same.
func (m *Meter) Apart() *Meter {
	apart := *m.account
	apart.used = 0
	return &Meter{account: &apart}
}

// Part is [Meter.Apart] for so many bytes, beside the results that are kept.
func (m *Meter) Part(bytes int64) *Meter {
	part := m.Apart()
	part.limit, part.machine = m.kept+bytes, false
	return part
}

// Within returns a new meter that shares only the context.
func (m *Meter) Within(limit int64) *Meter { return NewMeter(m.ctx, limit, nil) }

// Beside returns a meter for work on a file, which must go on even if the job has filled its memory. It
// has a count of its own, reports no progress and never rests.
func (m *Meter) Beside() *Meter {
	const spare = 16 << 20
	beside := m.Within(m.Limit() + spare)
	beside.Settings = m.Settings
	return beside
}

// Limit returns the most bytes that may be reserved at once.
func (m *Meter) Limit() int64 { return max(m.limit-m.kept, 1) }

// Used returns the bytes now reserved.
func (m *Meter) Used() int64 { return m.used }

// Restore sets the bytes reserved. Deferred with the value of [Meter.Used], it
// frees a function's scratch space however the function ends.
func (m *Meter) Restore(used int64) { m.Release(m.used - used) }

// Release undoes a reservation.
func (m *Meter) Release(bytes int64) {
	m.used -= bytes
	m.own -= bytes
}

// Fits returns the error that reserving so many bytes would. Sizes are floats
// because callers compute them from input that can overflow any integer.
func (m *Meter) Fits(bytes float64) error {
	if need := float64(m.used+m.kept) + bytes; !(need <= float64(m.limit)) {
		return &shortage{need: need, limit: float64(m.limit), machine: m.machine}
	}
	return nil
}

// Reserve counts bytes against the limit, or returns [ErrLimit].
func (m *Meter) Reserve(bytes float64) error {
	if err := m.Fits(bytes); err != nil {
		return err
	}
	m.used += int64(bytes)
	m.own += int64(bytes)
	return nil
}
