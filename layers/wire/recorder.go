package wire

import (
	"encoding/json"
	"slices"
	"sync"
	"time"
)

// Recorder numbers frames, pairs replies with requests and nests calls. It is
// safe for concurrent use.
type Recorder struct {
	// Secret names headers to redact beyond those that look like credentials.
	// Set it before the first frame.
	Secret []string

	start time.Time
	sink  func(Frame)

	mu   sync.Mutex
	seq  int
	step string
	open []call // requests not yet fully answered, oldest first
}

type call struct {
	Frame
	id string // the JSON-RPC id, where only that pairs a reply with its request
}

// NewRecorder returns a recorder that passes each frame to sink, one at a time
// and in order.
func NewRecorder(sink func(Frame)) *Recorder {
	return &Recorder{start: time.Now(), sink: sink}
}

// Step labels the frames that follow.
func (r *Recorder) Step(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.step = name
}

// Message records one JSON-RPC message from a transport with no envelope of its
// own, such as a pipe or a WebSocket.
func (r *Recorder) Message(link Link, body []byte) {
	method, id := envelope(body)
	frame := Frame{Link: link, Kind: Notification, Name: method, Body: string(body)}
	switch {
	case id == "":
		r.begin(frame, "")
	case method != "":
		frame.Kind = Request
		r.begin(frame, id)
	default:
		r.reply(r.end(func(c call) bool { return c.id == id && c.Link == link.Back() }), frame)
	}
}

// begin records a request or a notification. A request nests under the newest
// one that its sender is serving. That needs no tracing header, and is only a
// guess while the sender serves several at once.
func (r *Recorder) begin(frame Frame, id string) Frame {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range slices.Backward(r.open) {
		if c.To == frame.From && frame.Kind == Request {
			frame.Parent = c.Seq
			break
		}
	}
	frame = r.emit(frame)
	if frame.Kind == Request {
		r.open = append(r.open, call{frame, id})
	}
	return frame
}

// reply records frame as an answer to request.
func (r *Recorder) reply(request, frame Frame) {
	r.mu.Lock()
	defer r.mu.Unlock()
	frame.Kind, frame.Name = Reply, request.Name
	frame.ReplyTo, frame.Parent = request.Seq, request.Parent
	r.emit(frame)
}

// end closes the first open request that matches, and returns it.
func (r *Recorder) end(match func(call) bool) Frame {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.open, match)
	if i < 0 {
		return Frame{}
	}
	request := r.open[i].Frame
	r.open = slices.Delete(r.open, i, i+1)
	return request
}

// emit needs r.mu held.
func (r *Recorder) emit(frame Frame) Frame {
	r.seq++
	frame.Seq, frame.Step, frame.At = r.seq, r.step, time.Since(r.start)
	r.sink(frame)
	return frame
}

// envelope returns a JSON-RPC message's method and id; each is empty if absent.
func envelope(body []byte) (method, id string) {
	var message struct {
		Method string
		ID     json.RawMessage
	}
	_ = json.Unmarshal(body, &message) // What is not JSON-RPC is still worth showing.
	return message.Method, string(message.ID)
}
