// Package safefile writes a file so that a crash or a full disk leaves either the
// old content or the new, and never a part of one. The content goes to a temporary
// file first, which then gets the real name in one step.
package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// tempPattern is the name of a temporary file, with * for a random number.
const tempPattern = ".protocols-*.tmp"

// Write gives the file at path this content and mode, and makes its folder if
// need be. A file that exists keeps its owner, and a link to it stays a link.
// On Windows the mode keeps nobody out: the file gets its folder's permissions.
func Write(path string, data []byte, mode fs.FileMode) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() { // A device, such as /dev/null, must not be replaced.
		return os.WriteFile(path, data, mode)
	}
	draft, err := NewDraft(path, 0)
	if err != nil {
		return err
	}
	defer draft.Discard()
	return draft.Commit(data, mode)
}

// Create is like [Write] for a new file. If anything is at path already, even a
// link, its error matches [fs.ErrExist].
func Create(path string, data []byte, mode fs.FileMode) error {
	if _, err := os.Lstat(path); err == nil {
		return writeError(path, fs.ErrExist)
	}
	draft, err := NewDraft(path, 0)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := draft.fill(data, mode); err != nil {
		return writeError(path, err)
	}
	// Unlike a rename, a link fails if another program has made the file meanwhile.
	err = os.Link(draft.temp.Name(), path)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		err = Rename(draft.temp.Name(), path) // Some disks, such as USB sticks, have no links.
	}
	return writeError(path, err)
}

// A Draft is the temporary file that will replace another.
type Draft struct {
	path string
	temp *os.File
}

// NewDraft prepares to write the file at path, and takes size bytes of the disk
// for it now. Use it before a step whose result must not be lost to a full disk.
// Call [Draft.Discard] when you are done.
func NewDraft(path string, size int) (*Draft, error) {
	folder := filepath.Dir(RealPath(path))
	if err := makeFolder(folder); err != nil {
		return nil, writeError(path, err)
	}
	temp, err := os.CreateTemp(folder, tempPattern)
	if err != nil {
		return nil, writeError(path, err)
	}
	draft := &Draft{path: path, temp: temp}

	// When root writes for another user, the file must stay that user's.
	model := path
	if _, err := os.Stat(path); err != nil {
		model = folder
	}
	err = copyOwner(model, temp.Name())
	if err == nil {
		_, err = temp.Write(make([]byte, size))
	}
	if err != nil {
		draft.Discard()
		return nil, writeError(path, err)
	}
	return draft, nil
}

// Commit writes data, and puts the draft in the place of the file.
func (d *Draft) Commit(data []byte, mode fs.FileMode) error {
	if err := d.fill(data, mode); err != nil {
		return writeError(d.path, err)
	}
	return writeError(d.path, Rename(d.temp.Name(), RealPath(d.path)))
}

func (d *Draft) fill(data []byte, mode fs.FileMode) error {
	if _, err := d.temp.WriteAt(data, 0); err != nil {
		return err
	}
	return errors.Join(d.temp.Truncate(int64(len(data))), d.temp.Chmod(mode), d.temp.Sync(), d.temp.Close())
}

// Discard removes the temporary file, if it is still there.
func (d *Draft) Discard() {
	d.temp.Close()
	os.Remove(d.temp.Name())
}

// RemoveDrafts deletes the temporary files that a killed program has left in a
// folder. Call it only while no other program writes there.
func RemoveDrafts(folder string) {
	names, _ := fs.Glob(os.DirFS(folder), tempPattern) // The pattern is well formed.
	for _, name := range names {
		os.Remove(filepath.Join(folder, name))
	}
}

// writeError names the user's file, since they know nothing of the temporary one.
// A nil err stays nil.
func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// makeFolder is like os.MkdirAll, and each new folder gets its parent's owner.
func makeFolder(folder string) error {
	_, err := os.Stat(folder)
	parent := filepath.Dir(folder)
	if !errors.Is(err, fs.ErrNotExist) || parent == folder {
		return err
	}
	if err := makeFolder(parent); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	return copyOwner(parent, folder)
}

// RealPath follows links, also to a file that does not exist yet.
func RealPath(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(RealPath(filepath.Dir(path)), target)
}
