//go:build unix

package safefile_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"example.com/protocols/mcp/safefile"
)

func TestWriteFollowsALinkAndSetsTheMode(t *testing.T) {
	dir := t.TempDir()
	link, target := filepath.Join(dir, "link"), filepath.Join(dir, "new", "file")
	if err := os.Symlink("new/file", link); err != nil {
		t.Fatal(err)
	}
	if err := safefile.Write(link, []byte("hello"), 0o600); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(target)
	files, _ := os.ReadDir(filepath.Dir(target))
	if string(data) != "hello" || len(files) != 1 {
		t.Fatalf("got %q among %v", data, files)
	}
	if info, _ := os.Stat(target); info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v", info.Mode())
	}
}

func TestRootWritesForTheOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	home := t.TempDir()
	if err := os.Chown(home, 1234, 1234); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(home, ".config", "file")
	for range 2 { // a new file, then one that exists
		if err := safefile.Write(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{path, filepath.Dir(path)} {
			if info, _ := os.Stat(name); info.Sys().(*syscall.Stat_t).Uid != 1234 {
				t.Errorf("%s changed its owner", name)
			}
		}
	}
}
