package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// A Crew shares out a kernel's rounds of tasks, which may be short and follow each other closely.
// Nobody waits for a helper that has yet to take a task, and idle helpers soon end by themselves,
// so a crew needs no closing and takes little from a busy machine.
type Crew struct {
	latest  atomic.Pointer[Round]
	present []atomic.Bool // by worker
}

// NewCrew returns a crew of so many workers, of which the caller's goroutine is worker 0.
func NewCrew(workers int) *Crew { return &Crew{present: make([]atomic.Bool, workers)} }

// Size returns the number of workers.
func (c *Crew) Size() int { return len(c.present) }

// Each calls do for the tasks 0 to n-1, which the workers take in order, and waits for them all.
func (c *Crew) Each(n int, do func(worker, task int)) {
	if c.Size() > 1 && n > 1 {
		r := c.Start(n, do)
		defer r.Abandon() // in case a task of worker 0 panics
		r.Finish()
		return
	}
	for task := range n {
		do(0, task)
	}
}

// A Round is tasks that helpers work on while the caller does something else. Rounds that it starts
// meanwhile go first, and must end first. A nil Round has no tasks.
type Round struct {
	crew        *Crew
	outer       *Round
	do          func(worker, task int)
	tasks       int64
	taken, done atomic.Int64
	abandoned   atomic.Bool
	ended       sync.WaitGroup
}

// Start is [Crew.Each] without the wait.
func (c *Crew) Start(n int, do func(worker, task int)) *Round {
	if n == 0 {
		return nil
	}
	r := &Round{crew: c, outer: c.latest.Load(), do: do, tasks: int64(n)}
	r.ended.Add(1)
	c.latest.Store(r)
	for worker := 1; worker < min(c.Size(), n+1); worker++ {
		if c.present[worker].CompareAndSwap(false, true) {
			go c.help(worker)
		}
	}
	return r
}

// Finish does the tasks that are left, and waits for the others.
func (r *Round) Finish() {
	if r == nil {
		return
	}
	for r.doOne(0) {
	}
	if isDone := func() bool { return r.done.Load() == r.tasks }; !isDone() {
		spinUntil(isDone)
	}
	r.ended.Wait()
	r.crew.latest.CompareAndSwap(r, r.outer)
}

// Abandon waits for the tasks that have begun, and drops the rest.
func (r *Round) Abandon() {
	if r != nil {
		r.abandoned.Store(true)
		r.Finish()
	}
}

// doOne reports whether there was a task to do.
func (r *Round) doOne(worker int) bool {
	task := r.taken.Add(1) - 1
	if task >= r.tasks {
		return false
	}
	defer r.count()
	if !r.abandoned.Load() {
		r.do(worker, int(task))
	}
	return true
}

func (r *Round) count() {
	if r.done.Add(1) == r.tasks {
		r.ended.Done()
	}
}

func (c *Crew) help(worker int) {
	var r *Round
	hasTasks := func() bool {
		for r = c.latest.Load(); r != nil && r.taken.Load() >= r.tasks; r = r.outer {
		}
		return r != nil
	}
	for {
		// A worker that has no core of its own would spin on another's.
		for hasTasks() || worker < runtime.NumCPU() && spinUntil(hasTasks) {
			r.doOne(worker)
		}
		// A round may have begun just now, and counted on this helper.
		c.present[worker].Store(false)
		if !hasTasks() || !c.present[worker].CompareAndSwap(false, true) {
			return
		}
	}
}

// spinUntil waits for about as long as it takes to wake a sleeping core of a virtual machine, and reports
// whether the condition came true.
func spinUntil(isTrue func() bool) bool {
	const patience, looksEach = 300 * time.Microsecond, 128
	for start := time.Now(); time.Since(start) < patience; runtime.Gosched() {
		for range looksEach {
			if isTrue() {
				return true
			}
			pause()
		}
		// On a busy machine, the thread that this one waits for may be waiting for this core.
		if time.Since(start) > patience/16 {
			yieldCore()
		}
	}
	return false
}
