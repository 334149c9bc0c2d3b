//go:build !linux

package worker

import "os/exec"

// startLax just starts a program: only Linux has timer slack.
func startLax(command *exec.Cmd) error { return command.Start() }
