package site

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// mark is in every file of the site, which is how Write knows its own.
const mark = "Made by protocols docs"

// ErrNotOurs is why [Site.Write] refuses to replace a file.
var ErrNotOurs = errors.New("is in the way, and is no file of the site")

// Write stores the site in dir, with an index.html that leads to lang. It
// replaces an earlier copy; if any other file is in the way, it writes nothing.
func (s *Site) Write(dir, lang string) error {
	index, err := s.draw(lang, "redirect", lang+"/index.html")
	if err != nil {
		return err
	}
	files := map[string][]byte{filepath.Join(dir, "index.html"): []byte(index)}
	for _, name := range s.Files() {
		if files[filepath.Join(dir, name)], err = s.File(name); err != nil {
			return err
		}
	}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		old, err := os.ReadFile(name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err == nil && !bytes.Contains(old[:min(len(old), 300)], []byte(mark)) {
			return fmt.Errorf("%s %w", name, ErrNotOurs)
		}
	}
	for _, name := range names {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, files[name], 0o644); err != nil {
			return err
		}
	}
	return nil
}
