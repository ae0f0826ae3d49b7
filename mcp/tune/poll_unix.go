//go:build unix

package tune

import (
	"io"
	"os"
	"syscall"
)

// pollable makes a pipe or socket non-blocking. That mode is shared by all who
// have it open, so it leaves alone a terminal and a socket that is stdout too.
func pollable(stdin io.Reader) (in io.Reader, restore func()) {
	info, err := os.Stdin.Stat()
	out, _ := os.Stdout.Stat()
	if stdin != os.Stdin || err != nil || info.Mode()&(os.ModeNamedPipe|os.ModeSocket) == 0 ||
		os.SameFile(info, out) || syscall.SetNonblock(syscall.Stdin, true) != nil {
		return stdin, func() {}
	}
	return os.NewFile(uintptr(syscall.Stdin), "stdin"), func() { _ = syscall.SetNonblock(syscall.Stdin, false) }
}
