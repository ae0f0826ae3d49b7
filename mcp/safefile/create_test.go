package safefile_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"example.com/protocols/mcp/safefile"
)

func TestOnlyOneOfManyCreatesAFile(t *testing.T) {
	folder := t.TempDir()
	var created atomic.Int32
	var writers sync.WaitGroup
	for i := range 20 {
		writers.Go(func() {
			err := safefile.Create(filepath.Join(folder, "file"), fmt.Append(nil, i), 0o600)
			if err == nil {
				created.Add(1)
			} else if !errors.Is(err, fs.ErrExist) {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	entries, _ := os.ReadDir(folder)
	if created.Load() != 1 || len(entries) != 1 {
		t.Errorf("%d succeeded, and the folder has %v", created.Load(), entries)
	}
}

func TestADraftHoldsItsRoomAndLeavesNoPadding(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "file")
	draft, err := safefile.NewDraft(path, 1000)
	if err != nil {
		t.Fatal(err)
	}
	defer draft.Discard()
	entries, _ := os.ReadDir(folder)
	info, _ := entries[0].Info()
	err = draft.Commit([]byte("new"), 0o600)
	content, _ := os.ReadFile(path)
	if info.Size() != 1000 || err != nil || string(content) != "new" {
		t.Errorf("it held %d bytes, and the file has %q: %v", info.Size(), content, err)
	}
}
