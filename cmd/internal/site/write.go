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

	"example.com/protocols/cmd/internal/site/figure"
	"example.com/protocols/docs"
	"example.com/protocols/mcp/safefile"
)

// ErrNotOurs is why [Site.Write] refuses to replace a file.
var ErrNotOurs = errors.New("it is not a file of the site")

// markWithin is how many bytes from the start of a file its mark may be.
const markWithin = 300

// Files returns every file of a static copy, by its path. Its index.html leads to lang.
func (s *Site) Files(lang string) (map[string][]byte, error) {
	index, err := execute(lang, "redirect", lang+"/index.html")
	if err != nil {
		return nil, err
	}
	notFound, err := s.notFoundPage(both)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"index.html": []byte(index), "404.html": []byte(notFound)}

	assets := []string{"assets/site.css", "assets/site.js", "assets/icon.svg", searchIndexFile}
	for _, lang := range docs.Languages {
		for _, name := range figure.Names() {
			assets = append(assets, figure.Path(lang, name))
		}
	}
	for _, name := range assets {
		files[name], err = s.File(name)
		if err != nil {
			return nil, err
		}
	}

	// Start with the pages, and add each source page that a link leads to.
	var queue []string
	for _, view := range views() {
		for _, name := range s.Pages() {
			queue = append(queue, view+"/"+name+".html")
		}
	}
	for i := 0; i < len(queue); i++ {
		name := queue[i]
		if files[name] != nil {
			continue
		}
		html, linked, err := s.htmlFile(name)
		if err != nil {
			return nil, err
		}
		files[name] = []byte(html)
		queue = append(queue, linked...)
	}
	return files, nil
}

// Write stores a static copy of the site in dir, with an index.html that leads
// to lang. It replaces an earlier copy. If any other file is in the way, it
// writes nothing. If the disk fills up, each file is either old or new, never
// half written, and running Write again finishes the job.
func (s *Site) Write(dir, lang string) error {
	files, err := s.Files(lang)
	if err != nil {
		return err
	}
	var changed []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		target := filepath.Join(dir, name)
		old, err := os.ReadFile(target)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		// Replacing an empty file loses nothing.
		if len(old) > 0 && !bytes.Contains(old[:min(len(old), markWithin)], []byte(mark)) {
			return fmt.Errorf("%s is in the way: %w", target, ErrNotOurs)
		}
		if !bytes.Equal(old, files[name]) {
			changed = append(changed, name)
		}
	}
	for _, name := range changed {
		if err := safefile.Write(filepath.Join(dir, name), files[name], 0o644); err != nil {
			return err
		}
	}
	return nil
}
