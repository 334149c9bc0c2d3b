package testenv

import (
	"syscall"
	"time"
)

// CPUTime is what this process has used, which other programs sway less than the clock.
func CPUTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
