package worker

import (
	"os/exec"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// startLax starts a program whose timers may run a little late. After each long
// native call Go's monitor thread polls every 20 µs, which would cost a
// twentieth of a core. The slack is inherited from the thread that forks.
func startLax(command *exec.Cmd) error {
	const slack, usual = 5 * time.Millisecond, 0
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(slack), 0, 0, 0)
	defer func() { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, usual, 0, 0, 0) }()
	return command.Start()
}
