//go:build unix && !linux

package tap

import "syscall"

// childAttributes gives the server a process group of its own.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
