package tap

import (
	"os/exec"
	"syscall"
)

// endWithUs asks Linux to kill the server when we die, because we cannot
// catch SIGKILL to pass it on.
func endWithUs(server *exec.Cmd) {
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
