package tap

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// isLockedByAnother tries to lock file, until it is closed. Windows lets nobody
// else read a byte that is locked, so this locks one far past the end.
func isLockedByAnother(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	position := &windows.Overlapped{OffsetHigh: math.MaxInt32}
	return errors.Is(windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, position), windows.ERROR_LOCK_VIOLATION)
}
