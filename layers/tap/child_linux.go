package tap

import "syscall"

// childAttributes asks Linux to kill the server when we die, because we cannot
// catch SIGKILL to pass it on.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
