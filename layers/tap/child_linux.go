package tap

import "syscall"

// childAttributes gives the server a process group of its own. We cannot catch
// SIGKILL to pass it on, so Linux is asked to kill the server when we die.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
