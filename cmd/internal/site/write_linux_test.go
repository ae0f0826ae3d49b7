package site

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// A limit on file size makes writes fail partway, as they do on a full disk.
// The limit applies to a whole process, so the test starts itself again to set it.
func TestFullDiskLosesNothing(t *testing.T) {
	const dirVariable = "SITE_TEST_FULL_DISK"
	s := smallSite()
	if os.Getenv(dirVariable) != "" {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 10, Max: 10}); err != nil {
			t.Fatal(err)
		}
		if err := s.Write(os.Getenv(dirVariable), "en"); !errors.Is(err, syscall.EFBIG) {
			t.Fatalf("got %v, want a failed write", err)
		}
		return
	}

	dir := t.TempDir()
	notFound := filepath.Join(dir, "404.html") // the first file to be written
	earlier := []byte("<!-- " + mark + " --> an earlier copy")
	if err := os.WriteFile(notFound, earlier, 0o644); err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), dirVariable+"="+dir)
	if output, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	left, _ := os.ReadDir(dir)
	kept, _ := os.ReadFile(notFound)
	if len(left) != 1 || !bytes.Equal(kept, earlier) {
		t.Errorf("the failed write left %v, and the earlier page is now %q", left, kept)
	}

	if err := s.Write(dir, "en"); err != nil {
		t.Fatal(err)
	}
	for name, want := range allFiles(t, s) {
		got, _ := os.ReadFile(filepath.Join(dir, name))
		if !bytes.Equal(got, want) {
			t.Errorf("%s is wrong after the second run", name)
		}
	}
}
