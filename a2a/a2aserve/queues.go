package a2aserve

import (
	"context"
	"sync"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/eventqueue"
)

// eventQueues passes each task's events to its readers. It implements the SDK's
// [eventqueue.Manager].
//
// A queue is a linked list. The writer adds to the end and never waits. Each
// reader follows the list at its own speed, and the garbage collector frees the
// nodes that all readers have passed. A queue lasts as long as anyone uses it, so
// a subscriber can keep listening while the task is paused.
type eventQueues struct {
	store Store

	mu     sync.Mutex
	byTask map[a2a.TaskID]*eventQueue
}

type eventQueue struct {
	last  *node // always empty: the next event goes here
	users int   // executions and subscribers
}

type node struct {
	ready   chan struct{}       // closed once the other fields are set
	message *eventqueue.Message // nil marks the end of an execution
	next    *node
}

func newEventQueues(store Store) *eventQueues {
	return &eventQueues{store: store, byTask: map[a2a.TaskID]*eventQueue{}}
}

func newNode() *node { return &node{ready: make(chan struct{})} }

// join returns a reader of the task's future events. The queue is kept until the
// matching call of leave.
func (q *eventQueues) join(id a2a.TaskID) *eventReader {
	q.mu.Lock()
	defer q.mu.Unlock()
	queue := q.byTask[id]
	if queue == nil {
		queue = &eventQueue{last: newNode()}
		q.byTask[id] = queue
	}
	queue.users++
	return &eventReader{position: queue.last}
}

func (q *eventQueues) leave(id a2a.TaskID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	queue := q.byTask[id]
	queue.users--
	if queue.users == 0 {
		delete(q.byTask, id)
	}
}

func (q *eventQueues) publish(id a2a.TaskID, message *eventqueue.Message) {
	q.mu.Lock()
	defer q.mu.Unlock()
	queue := q.byTask[id]
	if queue == nil {
		return
	}
	filled := queue.last
	queue.last = newNode()
	filled.message = message
	filled.next = queue.last
	close(filled.ready)
}

// CreateWriter is called by the SDK when an execution starts.
func (q *eventQueues) CreateWriter(_ context.Context, id a2a.TaskID) (eventqueue.Writer, error) {
	q.join(id)
	return eventWriter{queues: q, id: id}, nil
}

// CreateReader is called next, for the caller who started the execution.
func (q *eventQueues) CreateReader(ctx context.Context, id a2a.TaskID) (eventqueue.Reader, error) {
	if ctx.Value(closedQueueKey{}) != nil { // See waitForRemoval.
		end := newNode()
		close(end.ready)
		return &eventReader{position: end}, nil
	}
	defer q.leave(id) // The writer keeps the queue alive.
	return q.join(id), nil
}

// Destroy is called when the execution has ended.
func (q *eventQueues) Destroy(_ context.Context, id a2a.TaskID) error {
	q.publish(id, nil)
	q.leave(id)
	return nil
}

type eventWriter struct {
	queues *eventQueues
	id     a2a.TaskID
}

func (w eventWriter) Write(ctx context.Context, message *eventqueue.Message) error {
	if isEndMark(message.Event) {
		return nil
	}
	// The SDK stores no later event until Write returns, so this task is as the event left it.
	event, err := wholeTask(ctx, w.queues.store, message.Event)
	if err != nil {
		return err
	}
	w.queues.publish(w.id, &eventqueue.Message{Event: event, TaskVersion: message.TaskVersion})
	return nil
}

func (eventWriter) Close() error { return nil }

type eventReader struct {
	position *node
}

// Read returns the next event. At the end of an execution it returns
// [eventqueue.ErrQueueClosed] once, and can then be called again.
func (r *eventReader) Read(ctx context.Context) (*eventqueue.Message, error) {
	select {
	case <-r.position.ready:
	case <-ctx.Done():
	}
	// An event that is ready is still returned after ctx has ended.
	select {
	case <-r.position.ready:
	default:
		return nil, ctx.Err()
	}
	message := r.position.message
	r.position = r.position.next
	if message == nil {
		return nil, eventqueue.ErrQueueClosed
	}
	return message, nil
}

func (*eventReader) Close() error { return nil }
