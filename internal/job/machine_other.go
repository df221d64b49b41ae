//go:build !linux

package job

import "math"

// machineMemory sets no bound where swap space grows on demand.
func machineMemory() int64 { return math.MaxInt64 }
