package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/limit"
)

// The first release's "protocols a2a serve" wrote format1.db, and then gave
// format1.json as its list of alice's tasks. Bob has two tasks, and one of them
// has metadata 199 levels deep.
func TestFileOfTheFirstReleaseOpensWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tasks.db")
	must(0, os.WriteFile(path, must(os.ReadFile("testdata/format1.db")), 0o600))
	s := open(t, path)
	alice := tasks.WithOwner(t.Context(), "alice")

	var want bytes.Buffer
	must(0, json.Compact(&want, must(os.ReadFile("testdata/format1.json"))))
	listed := must(s.List(alice, &a2a.ListTasksRequest{IncludeArtifacts: true})).Tasks
	got := must(json.Marshal(listed))
	if len(listed) != 7 || !bytes.Equal(got, want.Bytes()) {
		t.Errorf("got\n%s\nwant\n%s", got, &want)
	}
	hook := must(s.Webhooks(alice, listed[0].ID))[0]
	if hook.Token != "secret" || hook.Version != "0.3" || len(s.PendingWebhooks()) > 0 {
		t.Errorf("got %+v, and %d pending", hook, len(s.PendingWebhooks()))
	}

	bob := tasks.WithOwner(t.Context(), "bob")
	listed = must(s.List(bob, &a2a.ListTasksRequest{IncludeArtifacts: true})).Tasks
	if len(listed) != 2 || tasks.Text(listed[1]) != "42" || limit.CheckDepth(must(json.Marshal(listed))) != nil {
		t.Errorf("bob has %+v", listed)
	}
	deep := must(json.Marshal(must(s.Get(bob, listed[0].ID)).Task))
	if !bytes.Contains(deep, bytes.Repeat([]byte("["), 199)) {
		t.Errorf("the deep task is %s", deep)
	}
}

func TestAMessageFromBeforeTheUpgradeIsKnownAsARepeat(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tasks.db")
	must(0, os.WriteFile(path, must(os.ReadFile("testdata/format1.db")), 0o600))
	s := open(t, path)
	alice := tasks.WithOwner(t.Context(), "alice")
	first := must(s.List(alice, &a2a.ListTasksRequest{})).Tasks[0]

	again := &a2a.Task{ID: "again", ContextID: "new", History: first.History[:1], Status: a2a.TaskStatus{State: a2a.TaskStateSubmitted}}
	_, err := s.Create(alice, again)
	repeat, ok := errors.AsType[*tasks.RepeatError](err)
	if !ok || repeat.First != first.ID {
		t.Errorf("got %v", err)
	}
}

func TestDamagedRowHidesNoOthers(t *testing.T) {
	for _, damage := range []string{
		`task = 'null'`, `task = '{'`, `task = '{"id":"bad","history":[null]}'`, `webhooks = '[{"pending":true}]'`,
	} {
		ctx := t.Context()
		path := filepath.Join(t.TempDir(), "tasks.db")
		s := open(t, path)
		must(s.Create(ctx, task("good", a2a.TaskStateCompleted, 0)))
		must(s.Create(ctx, task("bad", a2a.TaskStateWorking, 0)))
		must(s.disk.db.Exec(`UPDATE tasks SET ` + damage + ` WHERE id = 'bad'`))
		s.Close()

		s = open(t, path)
		listed := must(s.List(ctx, &a2a.ListTasksRequest{})).Tasks
		if len(listed) != 2 || len(listed[0].History) != 1 || !strings.Contains(tasks.Text(listed[1]), "damaged") {
			t.Errorf("%s: got %+v", damage, listed)
		}
		if _, err := s.Get(ctx, "bad"); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s: got %v", damage, err)
		}
		fails(t, a2a.ErrTaskNotFound)(s.Get(tasks.WithOwner(ctx, "bob"), "bad"))
	}
}

func TestExistingFileIsMadePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	path := filepath.Join(t.TempDir(), "tasks.db")
	must(0, os.WriteFile(path, nil, 0o644))
	must(open(t, path).Create(t.Context(), task("x", a2a.TaskStateCompleted, 0)))
	for _, name := range []string{path, path + "-wal"} {
		mode := must(os.Stat(name)).Mode().Perm()
		if mode != 0o600 {
			t.Errorf("%s has mode %v", name, mode)
		}
	}
}

func TestNumbersKeepTheirDigitsOnDisk(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "tasks.db"))
	paused := task("x", a2a.TaskStateInputRequired, 0) // A paused task is only on the disk.
	paused.History[0].Parts[0] = a2a.NewDataPart([]any{int64(1234567890123456789)})
	must(s.Create(t.Context(), paused))
	got := tasks.Text(must(s.Get(t.Context(), "x")).Task.History[0])
	if got != "[1234567890123456789]" {
		t.Errorf("got %s", got)
	}
}
