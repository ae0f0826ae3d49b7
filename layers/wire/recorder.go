package wire

import (
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/protocols/mcp/secret"
)

// These limits keep a recorder small, whatever a peer sends.
const (
	maxOpenCalls = 4096 // Past this, the oldest unanswered request is forgotten.
	maxName      = 256  // bytes of a method or an id
)

// Recorder numbers frames, pairs replies with requests and nests calls. It is
// safe for concurrent use. Set its fields before the first frame.
type Recorder struct {
	// Secrets, if set, holds more credentials to hide than the traffic itself
	// shows, such as those in a server's environment.
	Secrets *secret.Set
	// Elapsed returns the time to give a frame. By default it is the time since
	// the recorder was made.
	Elapsed func() time.Duration

	sink func(Frame)
	seen secret.Set // the credentials in the frames so far

	mu   sync.Mutex
	seq  int
	step string
	open []call // requests that are not fully answered, oldest first
}

// A call is what a reply needs to know about its request.
type call struct {
	link   Link
	seq    int
	parent int
	name   string
	id     string // the JSON-RPC id; empty over HTTP, where the response is known without it
}

// NewRecorder returns a recorder that passes each frame to sink, one at a time
// and in order.
func NewRecorder(sink func(Frame)) *Recorder {
	start := time.Now()
	return &Recorder{sink: sink, Elapsed: func() time.Duration { return time.Since(start) }}
}

// Step labels the frames that follow.
func (r *Recorder) Step(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.step = name
}

// Message records one JSON-RPC message from a transport that has no headers,
// such as a pipe or a WebSocket.
func (r *Recorder) Message(link Link, body []byte) {
	kept := body[:min(len(body), MaxBody)]
	r.message(Frame{Link: link, Body: string(kept), Truncated: len(kept) < len(body)})
}

func (r *Recorder) message(frame Frame) {
	method, id := MethodAndID(frame.Body)
	frame.Name = method
	switch {
	case id == "":
		frame.Kind = Notification
		r.begin(frame, "")
	case method != "":
		frame.Kind = Request
		r.begin(frame, id)
	default:
		back := frame.Back()
		request := r.end(func(c *call) bool { return c.id == id && c.link == back })
		r.reply(request, frame)
	}
}

// begin records a request or a notification.
func (r *Recorder) begin(frame Frame, id string) call {
	frame = r.hide(frame)
	r.mu.Lock()
	defer r.mu.Unlock()
	if frame.Kind != Request {
		r.emit(frame)
		return call{}
	}
	frame.Parent = r.servedBy(frame.From)
	r.emit(frame)

	request := call{link: frame.Link, seq: r.seq, parent: frame.Parent, name: frame.Name, id: id}
	if len(r.open) == maxOpenCalls {
		r.open = r.open[1:]
	}
	r.open = append(r.open, request)
	return request
}

// servedBy returns the newest request that a program is serving, or 0. We assume
// that the program makes its own calls for that request. This needs no tracing
// header, but it is only a guess while the program serves several at once.
func (r *Recorder) servedBy(program string) int {
	for i := range slices.Backward(r.open) {
		if r.open[i].link.To == program {
			return r.open[i].seq
		}
	}
	return 0
}

// reply records frame as an answer to request.
func (r *Recorder) reply(request call, frame Frame) {
	frame.Kind = Reply
	frame = r.hide(frame)
	r.mu.Lock()
	defer r.mu.Unlock()
	frame.Name = request.name
	frame.ReplyTo = request.seq
	frame.Parent = request.parent
	r.emit(frame)
}

// end closes the first open request that matches, and returns it.
func (r *Recorder) end(matches func(*call) bool) call {
	r.mu.Lock()
	defer r.mu.Unlock()
	for i := range r.open {
		if matches(&r.open[i]) {
			request := r.open[i]
			r.open = slices.Delete(r.open, i, i+1)
			return request
		}
	}
	return call{}
}

// emit passes frame to the sink. The caller holds r.mu.
func (r *Recorder) emit(frame Frame) {
	r.seq++
	frame.Seq = r.seq
	frame.Step = r.step
	frame.At = r.Elapsed()
	r.sink(frame)
}

// shortCopy copies the start of text, so that the message around it can be freed.
func shortCopy(text string) string {
	return strings.Clone(text[:min(len(text), maxName)])
}
