//go:build unix

package tap

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// hasInput reports whether there is something to read from pipe. If wait is true, it
// first waits until there is, or until the pipe closes.
func hasInput(pipe *os.File, wait bool) bool {
	timeout := 0
	if wait {
		timeout = -1
	}
	asked := []unix.PollFd{{Fd: int32(pipe.Fd()), Events: unix.POLLIN}}
	for {
		if _, err := unix.Poll(asked, timeout); !errors.Is(err, unix.EINTR) {
			return asked[0].Revents&unix.POLLIN != 0
		}
	}
}
