package main

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"
)

// filesIn returns the content of each file in a folder, by its name.
func filesIn(folder string) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() { // The folder may be changing.
			content, _ := os.ReadFile(filepath.Join(folder, name))
			files[name] = string(content)
		}
		return nil
	})
	return files
}

func TestInitMakesAWholeFolderAfterAKill(t *testing.T) {
	initialize := func(folder string) map[string]string {
		if output, err := protocols(t, t.TempDir(), "exercise", "init", folder).CombinedOutput(); err != nil {
			t.Fatalf("%s", output)
		}
		return filesIn(folder)
	}
	whole := initialize(filepath.Join(t.TempDir(), "mine"))

	for written := 1; written < len(whole); written += len(whole) / 8 {
		folder := filepath.Join(t.TempDir(), "mine")
		cmd := protocols(t, t.TempDir(), "exercise", "init", folder)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for len(filesIn(folder)) < written {
			continue
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		got := initialize(folder)
		if !maps.Equal(got, whole) {
			t.Errorf("after a kill at %d files, the folder has %d files, of %d, or one differs", written, len(got), len(whole))
		}
	}
}
