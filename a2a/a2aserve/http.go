package a2aserve

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/log"

	"example.com/protocols/a2a/store"
	"example.com/protocols/mcp/httpserve"
)

// Limits on what a caller sends.
const (
	MaxBody    = 1 << 20 // bytes in a request
	MaxHistory = 200     // messages in a task
)

// ServeHTTP serves the card at its well-known path, JSON-RPC at the root and
// REST below it. A proxy may leave the public URL's path on or strip it.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.guarded.ServeHTTP(w, r) }

func (s *Server) route(w http.ResponseWriter, r *http.Request) {
	if s.path(r) == a2asrv.WellKnownAgentCardPath && (r.Method == http.MethodGet || r.Method == http.MethodHead) {
		s.serveCard(w, r)
		return
	}
	s.api.ServeHTTP(w, r)
}

func (s *Server) path(r *http.Request) string {
	if rest, ok := strings.CutPrefix(r.URL.Path, s.prefix); ok && (rest == "" || rest[0] == '/') {
		return cmp.Or(rest, "/")
	}
	return r.URL.Path
}

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	body, status, err := readBody(w, r)
	if err != nil {
		http.Error(w, err.Error(), status)
		return
	}
	ctx := store.WithOwner(r.Context(), s.opts.Auth.Caller(r.Context()))
	ctx = log.AttachLogger(ctx, s.opts.Logger)

	path := s.path(r)
	binding, served := s.rest, a2a.Version
	if path == "/" {
		if r.Method != http.MethodPost {
			w.Header().Set("Allow", http.MethodPost)
			http.Error(w, "this is an A2A agent: POST JSON-RPC here, or GET "+a2asrv.WellKnownAgentCardPath, http.StatusMethodNotAllowed)
			return
		}
		var method string
		method, body = peek(body)
		if binding = s.jsonrpc; strings.Contains(method, "/") { // as in 0.3's message/send
			binding, served = s.legacy, a2av0.Version
		}
	}
	// The SDK would refuse a wrong version without saying what to do. Instead
	// the gate refuses it, and the SDK words that in the binding's own format.
	if asked := version(r); asked != served {
		ctx = context.WithValue(ctx, refusalKey{}, fmt.Errorf(
			"%w: this is an A2A %s call sent as version %q (no header means 0.3); add the header %q",
			a2a.ErrVersionNotSupported, served, asked, a2a.SvcParamVersion+": "+string(served)))
	}

	r = r.Clone(ctx)
	r.URL.Path, r.Body = path, io.NopCloser(bytes.NewReader(body))
	r.Header.Set(a2a.SvcParamVersion, string(served))
	// Without this an early error goes out inside a "200 OK" stream, which
	// some clients take for an empty success.
	if strings.Contains(r.Header.Get("Accept"), "text/event-stream") {
		r.Header.Add("Accept", "application/json")
	}
	w.Header().Set("Content-Type", "application/json") // the 0.3 binding's errors set none
	binding.ServeHTTP(httpserve.WithWriteTimeout(w, s.opts.WriteTimeout), r)
}

type refusalKey struct{}

// version returns the version that a request asks for, without the patch
// number, which the spec says to ignore.
func version(r *http.Request) a2a.ProtocolVersion {
	asked := r.Header.Get(a2a.SvcParamVersion)
	if asked == "" {
		asked = cmp.Or(r.URL.Query().Get(a2a.SvcParamVersion), string(a2av0.Version))
	}
	if strings.Count(asked, ".") == 2 {
		asked = asked[:strings.LastIndex(asked, ".")]
	}
	return a2a.ProtocolVersion(asked)
}

// readBody returns the body, or the status to refuse it with. Insisting on
// JSON also stops web pages, which may send other types to any site unasked.
func readBody(w http.ResponseWriter, r *http.Request) ([]byte, int, error) {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if r.ContentLength != 0 && mediaType != "application/json" && mediaType != "application/a2a+json" {
		return nil, http.StatusUnsupportedMediaType, errors.New(`send the header "Content-Type: application/json"`)
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBody))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, http.StatusRequestEntityTooLarge, fmt.Errorf("the request is over %d bytes; send a large file as a URL", MaxBody)
	}
	return bytes.TrimPrefix(body, []byte("\ufeff")), http.StatusBadRequest, err
}

// peek returns a JSON-RPC call's method, and the call with "params" filled in:
// JSON-RPC lets a caller leave them out, but the SDK does not.
func peek(body []byte) (string, []byte) {
	var call struct {
		JSONRPC string          `json:"jsonrpc"`
		ID      json.RawMessage `json:"id"`
		Method  string          `json:"method"`
		Params  json.RawMessage `json:"params"`
	}
	if json.Unmarshal(body, &call) == nil && (call.Params == nil || lacksMessage(call.Method, call.Params)) {
		call.Params = json.RawMessage("{}")
		body, _ = json.Marshal(call) // it was just decoded
	}
	return call.Method, body
}

// lacksMessage spots a 0.3 send with no message. Its other params have to go:
// given a webhook too, the SDK would panic before the gate could refuse it.
func lacksMessage(method string, params []byte) bool {
	var send struct{ Message *struct{} }
	return strings.HasPrefix(method, "message/") && json.Unmarshal(params, &send) == nil && send.Message == nil
}
