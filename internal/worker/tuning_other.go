//go:build !linux

package worker

import (
	"os"
	"os/exec"
)

// Only Linux can tune pipes and timers.

func widen(*os.File) {}

func startLax(command *exec.Cmd) error { return command.Start() }
