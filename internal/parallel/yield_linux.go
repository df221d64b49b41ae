package parallel

import "syscall"

// yieldCore lets the system run another thread on this core, if one is waiting for it.
func yieldCore() { _, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) }
