//go:build unix

package tune

import (
	"io"
	"os"
	"syscall"
)

// nonBlocking makes stdin non-blocking if it is a pipe or a socket. That setting
// affects everyone who has the same file open. So it is not used on a terminal,
// nor on a socket that is also stdout.
func nonBlocking(stdin io.Reader) (in io.Reader, restore func()) {
	if stdin != os.Stdin || !stdinIsOwnPipe() {
		return stdin, func() {}
	}
	if err := syscall.SetNonblock(syscall.Stdin, true); err != nil {
		return stdin, func() {}
	}
	restore = func() { _ = syscall.SetNonblock(syscall.Stdin, false) }
	return os.NewFile(uintptr(syscall.Stdin), "stdin"), restore
}

func stdinIsOwnPipe() bool {
	in, err := os.Stdin.Stat()
	if err != nil {
		return false
	}
	out, _ := os.Stdout.Stat()
	return in.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0 && !os.SameFile(in, out)
}
