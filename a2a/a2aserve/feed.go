package a2aserve

import (
	"context"
	"sync"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/eventqueue"
)

// feeds carries each task's events to its readers, in place of the SDK's
// queues, where one reader that stops can halt the whole agent.
//
// A feed is a linked list. The writer adds to the end and never waits; each
// reader walks it at its own pace; and what all have passed is garbage.
type feeds struct {
	mu    sync.Mutex
	tasks map[a2a.TaskID]*feed
}

type feed struct {
	end   *link
	users int // executions and subscribers
}

type link struct {
	ready   chan struct{}       // closed once the rest is set
	message *eventqueue.Message // nil where an execution ended
	next    *link
}

func newLink() *link { return &link{ready: make(chan struct{})} }

// join keeps a task's feed until the matching leave, and starts reading it.
func (f *feeds) join(id a2a.TaskID) *cursor {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.tasks[id] == nil {
		f.tasks[id] = &feed{end: newLink()}
	}
	f.tasks[id].users++
	return &cursor{f.tasks[id].end}
}

func (f *feeds) leave(id a2a.TaskID) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.tasks[id].users--; f.tasks[id].users == 0 {
		delete(f.tasks, id)
	}
}

func (f *feeds) publish(id a2a.TaskID, message *eventqueue.Message) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if feed := f.tasks[id]; feed != nil {
		last := feed.end
		feed.end = newLink()
		last.message, last.next = message, feed.end
		close(last.ready)
	}
}

// CreateWriter is called by the SDK when an execution starts.
func (f *feeds) CreateWriter(_ context.Context, id a2a.TaskID) (eventqueue.Writer, error) {
	f.join(id)
	return writer{f, id}, nil
}

// CreateReader is called next, for the caller who started it.
func (f *feeds) CreateReader(_ context.Context, id a2a.TaskID) (eventqueue.Reader, error) {
	defer f.leave(id) // the writer keeps the feed
	return f.join(id), nil
}

// Destroy is called when the execution has ended.
func (f *feeds) Destroy(_ context.Context, id a2a.TaskID) error {
	f.publish(id, nil)
	f.leave(id)
	return nil
}

type writer struct {
	feeds *feeds
	id    a2a.TaskID
}

func (w writer) Write(_ context.Context, message *eventqueue.Message) error {
	w.feeds.publish(w.id, message)
	return nil
}

func (writer) Close() error { return nil }

// A cursor is one reader's place in a feed.
type cursor struct{ at *link }

// Read returns [eventqueue.ErrQueueClosed] once where an execution ended.
func (c *cursor) Read(ctx context.Context) (*eventqueue.Message, error) {
	select {
	case <-c.at.ready:
	case <-ctx.Done():
	}
	select { // what is waiting still goes out, even if ctx has ended
	case <-c.at.ready:
	default:
		return nil, ctx.Err()
	}
	message := c.at.message
	if c.at = c.at.next; message == nil {
		return nil, eventqueue.ErrQueueClosed
	}
	return message, nil
}

func (*cursor) Close() error { return nil }
