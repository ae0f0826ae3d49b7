//go:build unix

package tap

import (
	"errors"
	"os"
	"syscall"
)

// isLockedByAnother tries to lock file, until it is closed. On a disk that has no
// locks, the answer is always false.
func isLockedByAnother(file *os.File) bool {
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
