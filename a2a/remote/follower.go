package remote

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/limit"
)

// MaxTask is how much the events of one stream may add to a task, by [tasks.Size].
const MaxTask = 256 << 20

// A follower builds a task from its events.
//
// [tasks.Apply] does that too, but strictly, and with a copy for each event. A
// follower accepts missing ids, and adds a chunk in constant time.
type follower struct {
	task             *a2a.Task    // nil before the first event
	messages         *a2a.Message // the agent's message events, joined into one
	endedWithMessage bool         // the latest event was one of those

	onEvent          func(a2a.Event)
	isSubscription   bool
	artifacts        map[a2a.ArtifactID]*a2a.Artifact // those of task
	size             int
	missedFirstChunk bool // an event appended to an artifact that we had not seen

	// The timer cancels the call if the task does not change for too long.
	stallTimer   *time.Timer
	stallTimeout time.Duration
	lastStatus   string
	cancel       context.CancelCauseFunc
}

func (a *Agent) newFollower(ctx context.Context, onEvent func(a2a.Event)) (context.Context, *follower) {
	ctx, cancel := context.WithCancelCause(ctx)
	f := &follower{onEvent: onEvent, stallTimeout: totalTimeoutFactor * a.timeout, cancel: cancel}
	f.stallTimer = time.AfterFunc(f.stallTimeout, func() {
		cancel(fmt.Errorf("the task has not changed for %s", f.stallTimeout))
	})
	return ctx, f
}

func (f *follower) close() {
	f.stallTimer.Stop()
	f.cancel(nil)
}

// follow handles events until the task finishes or pauses, or the stream ends.
func (f *follower) follow(events iter.Seq2[a2a.Event, error]) error {
	for event, err := range events {
		if errors.Is(err, context.DeadlineExceeded) && f.lacksAnswer() {
			return nil // The task is complete, and nothing more has come.
		}
		if err != nil {
			return err
		}
		if err := f.handle(event); err != nil {
			return err
		}
		if f.task == nil {
			return nil
		}
		// Some agents say "completed" first, and send the answer afterwards.
		state := tasks.State(event)
		if state.Terminal() && !f.lacksAnswer() {
			return nil
		}
		// The reply to an answer may start with the task as it was: still paused.
		_, isUpdate := event.(*a2a.TaskStatusUpdateEvent)
		if tasks.Paused(state) && (isUpdate || f.isSubscription) {
			return nil
		}
	}
	return nil
}

// lacksAnswer reports whether the task is complete, but has no result so far.
func (f *follower) lacksAnswer() bool {
	if f.task == nil || f.task.Status.State != a2a.TaskStateCompleted {
		return false
	}
	artifacts, messages := tasks.Answer(f.task)
	return len(artifacts) == 0 && len(messages) == 0
}

func (f *follower) handle(event a2a.Event) error {
	sizeBefore := f.size
	f.apply(event)
	if f.size > MaxTask {
		return fmt.Errorf("the task is %w of %s", limit.ErrExceeded, limit.FormatSize(MaxTask))
	}
	if f.onEvent != nil {
		f.onEvent(event)
	}
	if f.task == nil {
		return nil
	}
	status := f.task.Status.State.String() + tasks.Text(f.task.Status.Message)
	if f.size != sizeBefore || status != f.lastStatus {
		f.lastStatus = status
		f.stallTimer.Reset(f.stallTimeout)
	}
	return nil
}

func (f *follower) apply(event a2a.Event) {
	f.endedWithMessage = false
	switch event := event.(type) {
	case *a2a.Message:
		f.applyMessage(event)
	case *a2a.Task:
		f.setTask(event)
	case *a2a.TaskStatusUpdateEvent:
		f.ensureTask(event)
		f.applyStatus(event)
	case *a2a.TaskArtifactUpdateEvent:
		f.ensureTask(event)
		f.applyArtifact(event)
	}
}

// applyMessage handles a message event. The spec allows one only in place of a
// task, but some agents send them in a task's stream.
func (f *follower) applyMessage(message *a2a.Message) {
	if f.task != nil && message.Role == a2a.MessageRoleUser {
		return
	}
	f.endedWithMessage = true
	f.size += tasks.Size(message)
	if f.task != nil {
		f.task.History = append(f.task.History, message)
	}
	if f.messages != nil {
		f.messages.Parts = append(f.messages.Parts, message.Parts...)
		return
	}
	first := *message
	first.Parts = slices.Clip(message.Parts)
	f.messages = &first
}

// setTask replaces the task with a copy of snapshot, which the follower may change.
func (f *follower) setTask(snapshot *a2a.Task) {
	task := *snapshot
	task.Metadata = maps.Clone(snapshot.Metadata)
	task.History = slices.Clip(snapshot.History)
	task.Artifacts = nil
	if f.task != nil && len(snapshot.Artifacts) == 0 {
		task.Artifacts = f.task.Artifacts // A last snapshot may leave out what was streamed.
	} else {
		f.artifacts = map[a2a.ArtifactID]*a2a.Artifact{}
	}
	f.task = &task
	for _, artifact := range snapshot.Artifacts {
		f.addArtifact(artifact)
	}
	f.size = tasks.Size(f.task) + tasks.Size(f.messages)
}

// ensureTask handles a stream that starts with an update, as a resumed task's may.
func (f *follower) ensureTask(event a2a.Event) {
	if f.task == nil {
		f.setTask(&a2a.Task{})
	}
	if f.task.ID == "" {
		f.task.ID = event.TaskInfo().TaskID
	}
	if f.task.ContextID == "" {
		f.task.ContextID = event.TaskInfo().ContextID
	}
}

func (f *follower) applyStatus(update *a2a.TaskStatusUpdateEvent) {
	status := update.Status
	if status.State == a2a.TaskStateUnspecified && tasks.Running(f.task.Status.State) {
		status.State = f.task.Status.State
	}
	f.task.Status = status
	if tasks.Paused(status.State) && status.Message != nil {
		f.task.History = append(f.task.History, status.Message)
	}
	f.task.Metadata = f.merge(f.task.Metadata, update.Metadata)
}

func (f *follower) applyArtifact(update *a2a.TaskArtifactUpdateEvent) {
	chunk := update.Artifact
	if len(chunk.Parts) == 0 {
		return
	}
	f.size += tasks.Size(chunk)
	existing := f.artifacts[chunk.ID]
	switch {
	case existing != nil && update.Append:
		existing.Parts = append(existing.Parts, chunk.Parts...)
		existing.Metadata = f.merge(existing.Metadata, chunk.Metadata)
	case existing != nil && chunk.ID != "":
		f.size -= tasks.Size(existing)
		*existing = *copyArtifact(chunk)
	default:
		if update.Append {
			f.missedFirstChunk = true
		}
		f.addArtifact(chunk)
	}
}

func (f *follower) addArtifact(artifact *a2a.Artifact) {
	copied := copyArtifact(artifact)
	f.task.Artifacts = append(f.task.Artifacts, copied)
	f.artifacts[artifact.ID] = copied
}

func copyArtifact(artifact *a2a.Artifact) *a2a.Artifact {
	copied := *artifact
	copied.Parts = slices.Clip(artifact.Parts) // The first append will copy them.
	copied.Metadata = maps.Clone(artifact.Metadata)
	return &copied
}

// merge adds the entries of more to metadata, and counts their size.
func (f *follower) merge(metadata, more map[string]any) map[string]any {
	if metadata == nil && len(more) > 0 {
		metadata = map[string]any{}
	}
	for key, entry := range more {
		if old, ok := metadata[key]; ok {
			f.size -= len(key) + tasks.Size(old)
		}
		f.size += len(key) + tasks.Size(entry)
		metadata[key] = entry
	}
	return metadata
}
