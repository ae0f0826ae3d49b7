package a2acmd

import (
	"errors"
	"fmt"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
)

// A follower shows a task's events as they come, and then its outcome.
type follower struct {
	*call
	named   bool            // the task's id has been shown
	shown   strings.Builder // the chunks that a terminal has been shown
	midLine bool
}

func (f *follower) event(event a2a.Event) {
	if id := event.TaskInfo().TaskID; id != "" && !f.named {
		f.named = true
		f.Notef("%-15s %s", "task", id)
	}
	switch e := event.(type) {
	case *a2a.TaskStatusUpdateEvent:
		if !e.Status.State.Terminal() {
			f.endLine()
			f.Notef("%s", strings.TrimSpace(fmt.Sprintf("%-15s %s", tasks.StateName(e.Status.State), tasks.Text(e))))
		}
	case *a2a.Task: // all that an agent without streaming sends
		if tasks.Paused(e.Status.State) {
			f.Notef("%-15s %s", tasks.StateName(e.Status.State), tasks.Text(e))
		}
	case *a2a.TaskArtifactUpdateEvent:
		// A later event may replace a chunk, so a pipe gets only the outcome.
		if term.IsTerminal(f.Out) && !f.json {
			if !e.Append && f.shown.Len() > 0 {
				f.endLine()
				f.shown.WriteString("\n")
			}
			f.Printf("%s", tasks.Text(e))
			f.shown.WriteString(tasks.Text(e))
			f.midLine = true
		}
	}
}

func (f *follower) endLine() {
	if f.midLine {
		f.midLine = false
		f.Printf("\n")
	}
}

// end prints the result. Only a completed task, or a plain message, is success.
func (f *follower) end(result a2a.SendMessageResult, err error) error {
	f.endLine()
	task, _ := result.(*a2a.Task)
	if err != nil && task != nil {
		return cli.Hint(err, f.Text("a2a.watch", "url", f.url, "id", task.ID))
	} else if err != nil {
		return err
	}
	text := tasks.Text(result)
	if f.json {
		err = f.JSON(result)
	}
	switch {
	case task == nil || task.Status.State == a2a.TaskStateCompleted:
		if !f.json && text != f.shown.String() {
			f.Printf("%s\n", text)
		}
		return err
	case tasks.Paused(task.Status.State):
		err = errors.New("the task is paused at " + tasks.StateName(task.Status.State))
		return cli.Hint(err, f.Text("a2a.answer", "url", f.url, "id", task.ID))
	}
	return errors.New(strings.TrimSuffix("task "+tasks.StateName(task.Status.State)+": "+text, ": "))
}
