package a2acmd

import (
	"context"
	"fmt"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
)

// A printer shows a task as it runs: its states on stderr, and its result on
// stdout, chunk by chunk.
type printer struct {
	*client
	showedID  bool
	isResumed bool // the task began before this command did
	arrivals  map[a2a.ArtifactID]arrival

	printed    strings.Builder // the result so far, as it is on stdout
	lineIsOpen bool            // stdout does not end with our newline yet

	// Text can only be added at the end of stdout, so only the last artifact can
	// grow there. If another one changes, we wait and print the result at the end.
	seenArtifacts map[a2a.ArtifactID]bool
	lastArtifact  a2a.ArtifactID
	lastPart      *a2a.Part
	lastStart     int // where the last artifact starts in printed
	isWaiting     bool
}

func newPrinter(c *client) *printer {
	return &printer{
		client:        c,
		arrivals:      map[a2a.ArtifactID]arrival{},
		seenArtifacts: map[a2a.ArtifactID]bool{},
		isWaiting:     c.json,
	}
}

func (p *printer) showEvent(event a2a.Event) {
	id := event.TaskInfo().TaskID
	if id != "" && !p.showedID {
		p.showedID = true
		p.Notef("%s %s", p.column("task", 15), term.OneLine(string(id)))
	}
	switch event := event.(type) {
	case *a2a.TaskStatusUpdateEvent:
		if !event.Status.State.Terminal() {
			p.showStatus(event)
		}
	case *a2a.TaskArtifactUpdateEvent:
		p.arrivals[event.Artifact.ID] = p.arrivals[event.Artifact.ID].after(event)
		p.showChunk(event.Artifact, event.Append)
	case *a2a.Task:
		if p.printed.Len() == 0 && tasks.Running(event.Status.State) {
			for _, artifact := range event.Artifacts {
				p.showChunk(artifact, false)
			}
		}
		if tasks.Paused(event.Status.State) { // An agent that does not stream sends only tasks.
			p.showStatus(event)
		}
	}
}

func (p *printer) showStatus(event a2a.Event) {
	state := tasks.State(event)
	text := p.Secrets.HideCertain(tasks.Text(event))
	if p.lineIsOpen && term.IsTerminal(p.Out) && term.IsTerminal(p.Err) {
		if text == "" && tasks.Running(state) {
			return // Do not break the line for a status that says nothing.
		}
		fmt.Fprintln(p.Err)
		p.lineIsOpen = false
	}
	p.Notef("%s", strings.TrimSpace(p.column(tasks.StateName(state), 15)+" "+text))
}

func (p *printer) showChunk(artifact *a2a.Artifact, isAppend bool) {
	if p.isWaiting || !tasks.AddsToAnswer(artifact) {
		return
	}
	text := tasks.ArtifactText(artifact.Parts)
	isNew := !p.seenArtifacts[artifact.ID] || (artifact.ID == "" && !isAppend)
	switch {
	case isNew && isAppend && p.isResumed: // Its beginning comes only with the result.
		p.isWaiting = true
	case isNew:
		if p.lastPart != nil {
			p.startNewLine()
		}
		p.lastStart = p.printed.Len()
		p.print(text)
	case artifact.ID != p.lastArtifact:
		p.isWaiting = true
	case isAppend:
		// Whether a new line starts here depends on the part before.
		before := a2a.ContentParts{p.lastPart}
		p.print(strings.TrimPrefix(tasks.ArtifactText(append(before, artifact.Parts...)), tasks.ArtifactText(before)))
	default:
		// Some agents send the whole text so far each time.
		more, ok := strings.CutPrefix(text, p.printed.String()[p.lastStart:])
		p.isWaiting = !ok
		if ok {
			p.print(more)
		}
	}
	p.seenArtifacts[artifact.ID] = true
	p.lastArtifact = artifact.ID
	p.lastPart = artifact.Parts[len(artifact.Parts)-1]
}

func (p *printer) print(text string) {
	if text != "" {
		p.Printf("%s", text)
		p.printed.WriteString(text)
		p.lineIsOpen = true
	}
}

func (p *printer) startNewLine() {
	if p.lineIsOpen || p.printed.Len() == 0 {
		p.Printf("\n")
	}
	p.printed.WriteString("\n")
	p.lineIsOpen = false
}

func (p *printer) endLine() {
	if p.lineIsOpen {
		p.Printf("\n")
		p.lineIsOpen = false
	}
}

// showRest prints what is still missing of the result.
func (p *printer) showRest(text string) {
	rest, ok := strings.CutPrefix(text, p.printed.String())
	if !ok {
		p.endLine()
		p.Say("a2a.replaced")
		rest = text
	}
	p.print(rest)
	p.endLine()
}

// finish prints the result, and returns an error unless it is a completed task
// or a message.
func (p *printer) finish(ctx context.Context, result a2a.SendMessageResult, err error) error {
	task, _ := result.(*a2a.Task)
	if err != nil && task == nil {
		return err
	}
	if err != nil {
		if p.printed.Len() == 0 {
			p.showEvent(task) // Show what there is. The exit code says that it is not all.
		}
		p.endLine()
		return cli.Hint(err, p.Text("a2a.watch", "url", p.shownURL(), "id", term.OneLine(string(task.ID))))
	}

	text := tasks.Text(result)
	isSuccess := task == nil || task.Status.State == a2a.TaskStateCompleted
	if p.json {
		if err := p.JSON(p.withoutSecrets(result)); err != nil {
			return err
		}
	} else if isSuccess {
		p.showRest(text)
	}
	p.endLine()
	if err := p.saveFiles(ctx, result, p.arrivals); err != nil {
		return err
	}
	if isSuccess {
		if text == "" {
			p.Say("a2a.empty")
		}
		return nil
	}

	if tasks.Paused(task.Status.State) {
		return p.pausedError(task)
	}
	state := p.stateInFull(task.Status.State)
	if text == "" {
		return taskError(state)
	}
	return taskError(state + ": " + text)
}

// pausedError says how to answer a task later.
func (c *client) pausedError(task *a2a.Task) error {
	hint := c.Text("a2a.answer", "url", c.shownURL(), "id", term.OneLine(string(task.ID)))
	return cli.Hint(fmt.Errorf("the task is paused at %s", c.stateInFull(task.Status.State)), hint)
}

// A taskError is the state of a task that did not complete, with the agent's reason.
type taskError string

func (e taskError) Error() string { return fmt.Sprintf("task %s", string(e)) }
