package site

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// smallSite links to no source file. One such link leads on to all of them, which takes seconds to write.
func smallSite() *Site {
	home := &fstest.MapFile{Data: []byte("# Home\n")}
	return New(fstest.MapFS{"en/index.md": home, "zh/index.md": home})
}

func TestWriteReplacesOnlyItsOwnFiles(t *testing.T) {
	s := smallSite()
	dir := t.TempDir()
	mine := filepath.Join(dir, "notes.txt")
	if err := errors.Join(os.WriteFile(mine, []byte("mine"), 0o644), s.Write(dir, "en"), s.Write(dir, "zh")); err != nil {
		t.Fatal(err)
	}
	index := filepath.Join(dir, "index.html")
	if err := os.Rename(mine, filepath.Join(dir, "zh", "index.html")); err != nil {
		t.Fatal(err)
	}
	if err := s.Write(dir, "en"); !errors.Is(err, ErrNotOurs) {
		t.Errorf("got %v, want a refusal", err)
	}
	for name, want := range map[string]string{index: "url=zh/index.html", filepath.Join(dir, "zh", "index.html"): "mine"} {
		data, _ := os.ReadFile(name)
		if !strings.Contains(string(data), want) {
			t.Errorf("%s was changed: %s", name, data)
		}
	}
}

func TestWriteReplacesAnEmptyFile(t *testing.T) {
	dir := t.TempDir()
	index := filepath.Join(dir, "index.html")
	if err := errors.Join(os.WriteFile(index, nil, 0o644), smallSite().Write(dir, "en")); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(index)
	if !strings.Contains(string(data), "url=en/index.html") {
		t.Errorf("index.html holds %q", data)
	}
}
