package a2acmd

import (
	"fmt"
	"strings"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

func TestOnlyChunksAreJoined(t *testing.T) {
	const png = "\x89PNG\r\n\x1a\n"
	raw := func(name, content string) *a2a.Part { return &a2a.Part{Content: a2a.Raw(content), Filename: name} }
	script := &a2a.Part{Content: a2a.Text("print(1)"), Filename: "a.py"}
	for _, c := range []struct {
		events           [][]*a2a.Part // each after the first appends
		state            a2a.TaskState // if the task is not completed
		streamed, stored string
	}{
		{events: [][]*a2a.Part{{raw("a", "1")}, {raw("", "2")}, {raw("a", "3")}}, streamed: "a=123", stored: "a=123"},
		{events: [][]*a2a.Part{{raw("a", "1")}, {raw("b", "2")}, {raw("a", "3"), raw("b", "4")}}, streamed: "a=13 b=24", stored: "a=13 b=24"},
		{events: [][]*a2a.Part{{raw("a", "1"), raw("a", "2")}}, streamed: "a=1 a=2", stored: "a=12"},
		{events: [][]*a2a.Part{{raw("a", png+"1")}, {raw("a", png+"2")}}, streamed: "a=1 a=2", stored: "a=1 a=2"},
		{events: [][]*a2a.Part{{raw("", png+"1")}, {raw("", png+"2")}}, streamed: "=1 =2", stored: "=1 =2"},
		{events: [][]*a2a.Part{{script, a2a.NewTextPart("Here it is.")}}, streamed: "a.py=print(1)", stored: "a.py=print(1)…"},
		{events: [][]*a2a.Part{{script}, {a2a.NewTextPart(";")}}, streamed: "a.py=print(1);", stored: "a.py=print(1)…"},
		{events: [][]*a2a.Part{{raw("a", "1"), raw("a", "2")}, {raw("a", "3")}}, streamed: "a=123", stored: "a=123"},
		{events: [][]*a2a.Part{{raw("a.tar", "1")}, {raw("a.tar", "%PDF-")}}, streamed: "a.tar=1%PDF-", stored: "a.tar=1%PDF-"},
		{events: [][]*a2a.Part{{raw("a", "1")}}, state: a2a.TaskStateFailed, streamed: "a=1…", stored: "a=1…"},
		{events: [][]*a2a.Part{{raw("a", "1")}, {raw("a", "2")}}, state: a2a.TaskStateInputRequired, streamed: "a=12…", stored: "a=12"},
		{events: [][]*a2a.Part{{raw("a", "1")}, {{Content: a2a.Raw("2"), Filename: "a", MediaType: "application/octet-stream"}}}, streamed: "a=12", stored: "a=12"},
		{events: [][]*a2a.Part{{raw("", "1")}, {raw("", "2")}}, streamed: "=12", stored: "=1… =2…"},
	} {
		artifact := &a2a.Artifact{ID: "id"}
		var seen arrival
		for i, parts := range c.events {
			artifact.Parts = append(artifact.Parts, parts...)
			seen = seen.after(&a2a.TaskArtifactUpdateEvent{Artifact: &a2a.Artifact{Parts: parts}, Append: i > 0})
		}
		task := &a2a.Task{Artifacts: []*a2a.Artifact{artifact}, Status: a2a.TaskStatus{State: a2a.TaskStateCompleted}}
		if c.state != "" {
			task.Status.State = c.state
		}
		list := func(arrivals map[a2a.ArtifactID]arrival) string {
			var files []string
			for _, f := range filesIn(task, arrivals) {
				files = append(files, fmt.Sprintf("%s=%s", f.name, strings.TrimPrefix(string(f.content), png)))
				if f.isPartial {
					files[len(files)-1] += "…"
				}
			}
			return strings.Join(files, " ")
		}
		streamed, stored := list(map[a2a.ArtifactID]arrival{"id": seen}), list(nil)
		if streamed != c.streamed || stored != c.stored {
			t.Errorf("got %q and %q, want %q and %q", streamed, stored, c.streamed, c.stored)
		}
	}
}
