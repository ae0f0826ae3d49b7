package hostconfig

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on a config file.
const (
	MaxSize     = 16 << 20 // bytes
	MaxBrackets = 100_000  // { and [, since the parser has no limit on nesting
)

// A File is a host's config file: JSON, with comments and trailing commas allowed.
type File struct {
	Path   string
	Exists bool
	Edited bool   // since it was opened or saved
	Backup string // where [File.Save] kept what the file held before, if it existed

	saved   []byte // as it is on disk
	root    hujson.Value
	newline string
}

// Open reads the file at path. One that is missing or empty has no entries.
func Open(path string) (*File, error) {
	saved, err := read(path)
	f := &File{Path: path, Exists: err == nil, saved: saved, newline: "\n"}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err := f.parse(); err != nil {
		return nil, fmt.Errorf("%s: %s", path, strings.TrimPrefix(err.Error(), "hujson: "))
	}
	return f, nil
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", path, MaxSize>>20)
	}
	return data, err
}

func (f *File) parse() error {
	// The byte order mark is not written back: it makes some hosts drop all servers.
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), f.saved)
	if err != nil {
		return err
	}
	if bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) > MaxBrackets {
		return fmt.Errorf("over the limit of %d objects and arrays", MaxBrackets)
	}
	if bytes.Contains(text, []byte("\r\n")) {
		f.newline = "\r\n"
	}
	// The parser wants a newline after a last comment, and something besides comments.
	var first error
	for _, ending := range []string{"", "{}" + f.newline, f.newline, f.newline + "{}" + f.newline} {
		f.root, err = hujson.Parse(append(bytes.Clone(text), ending...))
		if err == nil && f.root.Value.Kind() != '{' {
			return errors.New("the file must hold a JSON object, {…}")
		} else if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	return first
}

// Save writes the file, keeping its mode, a link to it and a backup. A crash
// leaves either the old file or the new one.
func (f *File) Save() error {
	if now, _ := read(f.Path); !bytes.Equal(now, f.saved) {
		return fmt.Errorf("%s was changed by another program meanwhile; try again", f.Path)
	}
	mode := fs.FileMode(0o600) // entries often hold keys
	if f.Exists {
		info, err := os.Stat(f.Path)
		if err != nil {
			return err
		}
		if mode = info.Mode().Perm(); mode&0o200 == 0 { // a rename would get around it
			return fmt.Errorf("%s is read-only", f.Path)
		}
		if err := f.backUp(mode); err != nil {
			return err
		}
	}
	data := f.root.Pack()
	if err := writeAtomically(realPath(f.Path), data, mode); err != nil {
		return err
	}
	f.saved, f.Exists, f.Edited = data, true, false
	return nil
}

// backUp never replaces an earlier backup, which may hold the only copy of an entry.
func (f *File) backUp(mode fs.FileMode) error {
	f.Backup = f.Path + ".protocols-backup"
	for n := 2; ; n++ {
		switch old, err := read(f.Backup); {
		case errors.Is(err, fs.ErrNotExist):
			return writeAtomically(f.Backup, f.saved, mode)
		case err != nil, bytes.Equal(old, f.saved):
			return err
		}
		f.Backup = fmt.Sprintf("%s.protocols-backup-%d", f.Path, n)
	}
}

// realPath follows links, also to a file that does not exist yet.
func realPath(path string) string {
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
	return filepath.Join(realPath(filepath.Dir(path)), target)
}

func writeAtomically(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".protocols-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
