package tap

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"example.com/protocols/mcp/safefile"
)

// When a recording reaches MaxFileSize, OldSuffix is added to its name and a new
// file is started. So the latest traffic is always kept.
const (
	MaxFileSize = 128 << 20
	OldSuffix   = ".old"
)

// lockWait is how long a tap waits for another to finish with a file. A host that
// restarts a server may start the new tap just before the old one has ended.
const lockWait = 2 * time.Second

var errInUse = errors.New("another tap is recording in it")

// A file is a recording on the disk. It is locked while it is open, so that other
// taps neither write to it nor delete it.
type file struct {
	path    string
	header  []byte // its first line
	maxSize int

	opened    *os.File // nil until it could be opened
	isStarted bool     // it holds this recording, and no longer an earlier one
	size      int
}

// claim refuses a path whose content must not be replaced. Other failures are left
// for write to report, because the traffic must go on without a recording.
func (f *file) claim() error {
	for _, path := range []string{f.path, f.path + OldSuffix} {
		if err := checkReplaceable(path); err != nil {
			return err
		}
	}
	info, err := os.Stat(f.path)
	if err == nil && !info.Mode().IsRegular() {
		return nil // Opening a named pipe would wait for its reader.
	}
	if err := f.open(); errors.Is(err, errInUse) {
		return err
	}
	return nil
}

func checkReplaceable(path string) error {
	isRecording := func(start []byte) bool {
		_, err := NewReader(bytes.NewReader(start))
		return err == nil
	}
	if safefile.IsForeign(path, isRecording) {
		return fmt.Errorf("%s is not a recording, so the tap will not replace it", path)
	}
	return nil
}

func (f *file) open() error {
	opened, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if isRegularFile(f.path) {
		err = f.prepare(opened)
	}
	if err == nil && !f.isStarted {
		f.size, err = opened.Write(f.header)
	}
	if err != nil {
		opened.Close()
		return err
	}
	f.opened = opened
	f.isStarted = true
	return nil
}

// prepare locks a regular file, and goes to where the next line belongs.
func (f *file) prepare(opened *os.File) error {
	deadline := time.Now().Add(lockWait)
	for isLockedByAnother(opened) {
		if time.Now().After(deadline) {
			return fmt.Errorf("cannot write %s: %w", f.path, errInUse)
		}
		time.Sleep(20 * time.Millisecond)
	}
	if f.isStarted {
		_, err := opened.Seek(0, io.SeekEnd)
		return err
	}
	if err := checkReplaceable(f.path); err != nil {
		return err
	}
	// It may have been there before, with another mode.
	return errors.Join(opened.Truncate(0), opened.Chmod(0o600))
}

func (f *file) write(data []byte) error {
	if f.opened == nil {
		if err := f.open(); err != nil {
			return err
		}
	}
	n, err := f.opened.Write(data)
	f.size += n
	return err
}

func (f *file) isFull() bool { return f.size >= f.maxSize && isRegularFile(f.path) }

// moveAside adds OldSuffix to the file's name. The next write starts a new file.
func (f *file) moveAside() error {
	f.size = 0 // If this fails, it is tried again when as much has been written.
	if err := checkReplaceable(f.path + OldSuffix); err != nil {
		return err
	}
	f.close() // Windows does not rename a file that is open.
	if err := safefile.Rename(f.path, f.path+OldSuffix); err != nil {
		return err
	}
	f.isStarted = false
	return nil
}

func (f *file) close() {
	f.opened.Close()
	f.opened = nil
}

// IsInUse reports whether a tap is recording in the file at path.
func IsInUse(path string) bool {
	opened, err := safefile.Open(path)
	if err != nil {
		return false
	}
	defer opened.Close()
	return isLockedByAnother(opened)
}

// isRegularFile is false for a pipe or a device, such as /dev/null.
func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
