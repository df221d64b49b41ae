package job

import (
	"math/bits"
	"runtime"
)

// Settings are what the options allow a job. They never change while it runs.
type Settings struct {
	MostWorkers int  // goroutines, or 0 if the user has not said
	MayEvict    bool // results, when memory is full
	TrustsFiles bool
	isLookup    bool
}

// Workers returns how many goroutines may run the game's code.
func (s *Settings) Workers() int { return max(s.MostWorkers, 1) }

// Cores returns how many goroutines a kernel may use.
func (s *Settings) Cores() int {
	if s.MostWorkers == 0 {
		return runtime.GOMAXPROCS(0)
	}
	return min(s.MostWorkers, runtime.GOMAXPROCS(0))
}

// Evicts reports whether a search may forget results when memory is full.
func (s *Settings) Evicts() bool { return s.MayEvict }

// Trusts reports whether the job takes the results in its files without comparing them with the rules.
func (s *Settings) Trusts() bool { return s.TrustsFiles }

// Limits returns the default memory limit, and the largest. None may pass what the runtime can address, or a refusal would be a crash.
func Limits() (usual, most int64) {
	usual, most = 2<<30, maxBytes
	if bits.UintSize == 32 || runtime.GOARCH == "wasm" {
		usual, most = 768<<20, 1536<<20
	}
	// The collector can take the process to 2.2 times the limit, and the rest of it needs room too.
	const rest, least = 50 << 20, 4 << 20
	return min(usual, max((machineMemory()-rest)/11*5, least)), most
}

// CheckLimit checks a memory limit that a user has given.
func CheckLimit(bytes int64) error {
	if bytes < 1 {
		return Invalid("the memory limit is %d bytes", bytes).Advise("it must be positive")
	}
	return nil
}

// MaxWorkers is what any larger number of workers counts as.
const MaxWorkers = 1024

// CheckWorkers checks a number of workers that a user has given.
func CheckWorkers(n int) error {
	if n < 1 {
		return Invalid("the number of workers is %d", n).Advise("it must be positive")
	}
	return nil
}
