//go:build unix

package host

import (
	"os/exec"
	"syscall"
)

// ownGroup puts the child in a process group of its own, so that a signal also
// reaches the real server behind a launcher such as npx or go run.
func ownGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// The only likely error is that the group is already gone.
func terminate(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
func kill(cmd *exec.Cmd)      { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
