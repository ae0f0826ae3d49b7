package mcpserve

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// sseHandler serves the older HTTP+SSE transport. There a client opens a stream
// with GET, sends each request with POST, and gets the replies on the stream.
type sseHandler struct {
	sdk        http.Handler
	publicPath string   // the path of /sse as clients see it
	streams    sync.Map // session id → *sseStream
}

func newSSEHandler(server *mcp.Server, publicURL string) *sseHandler {
	getServer := func(*http.Request) *mcp.Server { return server }
	h := &sseHandler{
		sdk:        mcp.NewSSEHandler(getServer, &mcp.SSEOptions{DisableLocalhostProtection: true}),
		publicPath: "/sse",
	}
	public, err := url.Parse(publicURL)
	if err == nil {
		h.publicPath = strings.TrimRight(public.Path, "/") + "/sse"
	}
	return h
}

func (h *sseHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodPost {
		h.servePost(w, r)
		return
	}
	// The SDK tells the client to post to the path of this request. Behind a
	// proxy, that must be the public path.
	r = r.Clone(r.Context())
	r.URL.Path = h.publicPath
	stream := &sseStream{ResponseWriter: w, handler: h, idle: make(chan struct{}, 1)}
	stream.idle <- struct{}{}
	h.sdk.ServeHTTP(stream, r)
	h.streams.Delete(stream.sessionID)
	stream.exclusively(func() { stream.ended = true })
}

func (h *sseHandler) servePost(w http.ResponseWriter, r *http.Request) {
	value, _ := h.streams.Load(r.URL.Query().Get("sessionid"))
	stream, hasStream := value.(*sseStream)
	if hasStream {
		// A client that sends requests and reads no replies would fill our memory with
		// them. So its requests wait while a write to its stream is blocked.
		stream.exclusively(func() {})
	}
	body, messages, ok := readBody(w, r)
	if !ok {
		return
	}
	if hasStream {
		w = withErrorReplies(w, messages.request(), stream.sendReply)
	}
	h.sdk.ServeHTTP(w, withBody(r, body))
}

// An sseStream is the writer of one client's stream.
type sseStream struct {
	http.ResponseWriter
	handler   *sseHandler
	sessionID string
	idle      chan struct{} // holds a value while nothing is being written
	ended     bool          // the GET is over, so nothing may be written; guarded by idle
}

// sendReply is a [replySender]. On this transport every reply goes on the
// stream, and the POST itself is only accepted.
func (s *sseStream) sendReply(post http.ResponseWriter, _ int, reply []byte) {
	s.exclusively(func() {
		if !s.ended { // These two fail only if the client has gone.
			_, _ = fmt.Fprintf(s.ResponseWriter, "event: message\ndata: %s\n\n", reply)
			_ = http.NewResponseController(s.ResponseWriter).Flush()
		}
	})
	post.WriteHeader(http.StatusAccepted)
}

// exclusively waits until nothing is being written, and then calls do.
func (s *sseStream) exclusively(do func()) {
	<-s.idle
	do()
	s.idle <- struct{}{}
}

func (s *sseStream) Write(event []byte) (n int, err error) {
	if s.sessionID == "" { // The first event gives the URL to post to.
		_, id, _ := bytes.Cut(event, []byte("sessionid="))
		s.sessionID = string(bytes.TrimSpace(id))
		s.handler.streams.Store(s.sessionID, s)
	}
	s.exclusively(func() { n, err = s.ResponseWriter.Write(event) })
	return n, err
}

func (s *sseStream) Flush() {
	// If this fails, so does the next Write.
	s.exclusively(func() { _ = http.NewResponseController(s.ResponseWriter).Flush() })
}
