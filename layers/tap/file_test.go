package tap

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/protocols/layers/wire"
)

func TestTwoTapsDoNotShareAFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first, path := newTestWriter(t, "http")
		first.addFrame(wire.Frame{Body: "kept"})
		if _, err := NewWriter(path, "http", "test", nil); !errors.Is(err, errInUse) {
			t.Errorf("the second tap got %v", err)
		}
		first.Close(End{})
		if got := fmt.Sprint(outline(readRecords(t, path))); got != "[kept END]" {
			t.Errorf("got %s", got)
		}
		mustWriter(t, path, "http", nil).Close(End{}) // Now it is free.
	})
}

func TestSomeoneElsesOldFileIsNotReplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "notes")
		var reported error
		w := mustWriter(t, path, "http", func(err error) { reported = err })
		if err := os.WriteFile(path+OldSuffix, []byte("mine"), 0o600); err != nil {
			t.Fatal(err)
		}
		w.later(0, func() { w.file.maxSize = 1 })
		for _, body := range []string{"first", "second"} {
			w.addFrame(wire.Frame{Body: body})
			time.Sleep(time.Second)
		}
		w.Close(End{})

		old, _ := os.ReadFile(path + OldSuffix)
		got := fmt.Sprint(outline(readRecords(t, path)))
		if string(old) != "mine" || got != "[first second END]" || reported == nil {
			t.Errorf("the other file has %q, the recording %s, and the tap said %v", old, got, reported)
		}
		if _, err := NewWriter(path, "http", "test", nil); !strings.Contains(fmt.Sprint(err), "notes.old is not a recording") {
			t.Errorf("the next tap got %v", err)
		}
	})
}

func TestARecordingInUseIsNotDeleted(t *testing.T) {
	folder := Folder(t.TempDir())
	idlePath := folder.NewPath("idle")
	idle := mustWriter(t, idlePath, "stdio", nil)
	for i := range maxFolderFiles + 10 {
		path := folder.NewPath(fmt.Sprint("busy", i))
		closeAndWait(mustWriter(t, path, "stdio", nil))
		later := time.Now().Add(time.Hour)
		if err := os.Chtimes(path, later, later); err != nil {
			t.Fatal(err)
		}
	}
	idle.addFrame(wire.Frame{Body: "at last"})
	closeAndWait(idle)
	got := fmt.Sprint(outline(readRecords(t, idlePath)))
	if got != "[at last END]" || len(folder.files()) != maxFolderFiles+1 {
		t.Errorf("got %s, among %d files", got, len(folder.files()))
	}
}

// The files were written by the first release that had the tap.
func TestRecordingsOfVersion1OpenWhole(t *testing.T) {
	for _, path := range []string{"testdata/version1-stdio.jsonl", "testdata/version1-http.jsonl"} {
		written, _ := os.ReadFile(path)
		lines := bytes.Split(bytes.TrimSpace(written), []byte("\n"))[1:]
		records := readRecords(t, path)
		if len(records) != 7 || len(lines) != 7 {
			t.Fatalf("%s: %d records from %d lines", path, len(records), len(lines))
		}
		for i, record := range records {
			if again := bytes.TrimSpace(lineOf(record)); !bytes.Equal(again, lines[i]) {
				t.Errorf("%s was read as %s", lines[i], again)
			}
		}
	}
}
