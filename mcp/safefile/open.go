package safefile

// Windows does not rename, replace or delete a file while a program has it open, and
// does not open one that is being replaced. The other program may be a second copy of
// ours, or a virus scanner. It is soon done, so these functions try again, as Go's own
// tools do. On other systems they do what those of package os do.

import (
	"io"
	"os"
	"time"
)

// busyWait is how long we wait for another program to let go of a file.
const busyWait = 2 * time.Second

// Open opens a file for reading. The file can still be renamed while it is open.
func Open(path string) (file *os.File, err error) {
	err = retryWhileBusy(func() error {
		file, err = openShared(path)
		return err
	})
	return file, err
}

// ReadFile reads a file that another program may be replacing.
func ReadFile(path string) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// Rename renames a file that another program may be reading.
func Rename(from, to string) error {
	return retryWhileBusy(func() error { return os.Rename(from, to) })
}

// Remove deletes a file that another program may be reading.
func Remove(path string) error {
	return retryWhileBusy(func() error { return os.Remove(path) })
}

func retryWhileBusy(try func() error) error {
	deadline := time.Now().Add(busyWait)
	for {
		err := try()
		if !isBusy(err) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
}
