package hostconfig

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tailscale/hujson"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/safefile"
	"example.com/protocols/mcp/secret"
)

// Limits on a config file.
const (
	MaxSize     = 16 << 20 // bytes
	MaxBrackets = 100_000  // { and [, because the parser has no limit on nesting
)

// A File is a host's config file: JSON, with comments and trailing commas allowed.
// It may also be TOML, as Codex's is; see toml.go.
type File struct {
	Path   string
	Exists bool
	Edited bool   // since it was opened or saved
	Backup string // where [File.Save] kept what the file held before, if it existed

	// Private makes [File.Save] take away other users' access to the file. Set it
	// when adding a value that may be a secret. It does nothing on Windows.
	Private bool

	onDisk  []byte
	root    hujson.Value
	toml    string // the text of a TOML file, whose values are in root
	newline string
	usesCR  bool // lines end in CR alone on disk, and in LF in root
}

// Open reads the file at path. A file that is missing or empty has no entries.
func Open(path string) (*File, error) {
	data, err := readFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	f := &File{Path: path, Exists: err == nil, onDisk: data, newline: "\n"}
	if err := f.parse(); err != nil {
		return nil, fmt.Errorf("in the file %s: %w", path, err)
	}
	return f, nil
}

func readFile(path string) ([]byte, error) {
	file, err := safefile.Open(path)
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

func (f *File) parse() (err error) {
	// We never write a byte order mark back, because it makes some hosts forget all their servers.
	text := decode.Text(f.onDisk)
	if bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) > MaxBrackets {
		return fmt.Errorf("over the limit of %d objects and arrays", MaxBrackets)
	}
	if f.isTOML() {
		f.toml = string(text)
		f.root, err = parseTOML(f.toml)
		return err
	}

	// Hosts end a // comment at CR or LF, and our parser only at LF.
	switch {
	case !bytes.Contains(text, []byte("\n")):
		f.usesCR = bytes.Contains(text, []byte("\r"))
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	case regexp.MustCompile(`//[^\n]*\r[^\r\n]`).Match(text):
		return errors.New("its lines end in different ways; save it with LF or CRLF line endings")
	case bytes.Contains(text, []byte("\r\n")):
		f.newline = "\r\n"
	}

	f.root, err = f.parseJSON(text)
	if err == nil && f.root.Value.Kind() != '{' {
		return errors.New("the file must hold a JSON object, {…}")
	}
	return err
}

func (f *File) isTOML() bool { return strings.EqualFold(filepath.Ext(f.Path), ".toml") }

// parseJSON also accepts a text that holds only comments, or ends in a comment
// with no newline. It does so by trying to add what the parser misses.
func (f *File) parseJSON(text []byte) (hujson.Value, error) {
	root, originalErr := hujson.Parse(bytes.Clone(text))
	if originalErr == nil {
		return root, nil
	}
	for _, ending := range []string{"{}" + f.newline, f.newline, f.newline + "{}" + f.newline} {
		root, err := hujson.Parse(append(bytes.Clone(text), ending...))
		if err == nil {
			return root, nil
		}
	}
	reason := strings.TrimPrefix(originalErr.Error(), "hujson: ")
	place, literal, isLiteral := strings.Cut(reason, ": invalid literal: ")
	if isLiteral && strings.Contains(literal, `\`) {
		return hujson.Value{}, fmt.Errorf("%s: a backslash is not allowed like this in JSON; in a path, write two of them or a /", place)
	}
	if isLiteral { // It may be a key that lacks its quotes.
		reason = place + ": invalid literal: " + secret.Redacted
	}
	return hujson.Value{}, decode.Verbatim(reason)
}

// Content returns what [File.Save] would write.
func (f *File) Content() ([]byte, error) {
	switch {
	case f.isTOML():
		return f.editedTOML()
	case f.usesCR:
		return bytes.ReplaceAll(f.root.Pack(), []byte("\n"), []byte("\r")), nil
	}
	return f.root.Pack(), nil
}

// Save copies the file to backups, then writes it. It keeps the file's owner, its
// mode and any link to it. A crash leaves either the old file or the new one.
func (f *File) Save(backups Backups) error {
	data, err := f.Content()
	if err != nil {
		return err
	}
	now, _ := readFile(f.Path)
	if !bytes.Equal(now, f.onDisk) {
		return fmt.Errorf("%s was changed by another program meanwhile; try again", f.Path)
	}
	mode := fs.FileMode(0o600) // A new file is private, because entries often hold keys.
	if f.Exists {
		info, err := os.Stat(f.Path)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a regular file", f.Path)
		}
		mode = info.Mode().Perm()
		if mode&0o200 == 0 { // We replace the file, so the system would not stop us.
			return fmt.Errorf("%s is read-only", f.Path)
		}
		f.Backup, err = backups.add(f.Path, f.onDisk)
		if err != nil {
			return err
		}
	}
	if f.Private {
		mode &= 0o700
	}
	if err := safefile.Write(f.Path, data, mode); err != nil {
		return err
	}
	if f.isTOML() {
		f.toml = string(data)
	}
	f.onDisk = data
	f.Exists = true
	f.Edited = false
	return nil
}
