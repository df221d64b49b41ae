package job

import (
	"math"
	"sync"
	"syscall"
)

// machineMemory returns the memory and swap space together. Linux refuses a larger
// allocation, and Go's runtime then crashes.
var machineMemory = sync.OnceValue(func() int64 {
	var info syscall.Sysinfo_t
	if syscall.Sysinfo(&info) != nil {
		return math.MaxInt64
	}
	return (int64(info.Totalram) + int64(info.Totalswap)) * int64(info.Unit)
})
