// Package safefile writes a file so that a crash or a full disk leaves either the
// old content or the new, and never a part of one.
package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write gives the file at path this content and mode, and makes its folder if
// need be. A file that exists keeps its owner, and a link to it stays a link.
func Write(path string, data []byte, mode fs.FileMode) error {
	if err := write(RealPath(path), data, mode); err != nil {
		// The user knows nothing of the temporary file, so name theirs.
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			err = failed.Err
		}
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

func write(path string, data []byte, mode fs.FileMode) error {
	folder := filepath.Dir(path)
	if err := makeFolder(folder); err != nil {
		return err
	}
	temp, err := os.CreateTemp(folder, ".protocols-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	defer temp.Close()

	// When root writes for another user, the file must stay that user's.
	model := path
	if _, err := os.Stat(path); err != nil {
		model = folder
	}
	if err := copyOwner(model, temp.Name()); err != nil {
		return err
	}
	if _, err := temp.Write(data); err != nil {
		return err
	}
	if err := errors.Join(temp.Chmod(mode), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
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
