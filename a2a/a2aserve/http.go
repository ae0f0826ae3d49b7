package a2aserve

import (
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

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/limit"
)

// Limits on a request.
const (
	// MaxBody is its size in bytes.
	MaxBody = 1 << 20
	// MaxDepth is how deeply its JSON may be nested. A reply holds the message a
	// few levels deeper, and must stay within what clients read.
	MaxDepth = limit.MaxDepth - 10
)

// ServeHTTP serves the card at its well-known path, JSON-RPC at the root, and
// REST below the root. A proxy may keep the public URL's path or remove it.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.everything.ServeHTTP(w, r) }

func (s *Server) route(w http.ResponseWriter, r *http.Request) {
	isRead := r.Method == http.MethodGet || r.Method == http.MethodHead
	if isRead && s.localPath(r) == a2asrv.WellKnownAgentCardPath {
		s.serveCard(w, r)
		return
	}
	s.authenticated.ServeHTTP(w, r)
}

// localPath returns the request's path without the public URL's path in front.
func (s *Server) localPath(r *http.Request) string {
	if r.URL.Path == s.publicPath {
		return "/"
	}
	if strings.HasPrefix(r.URL.Path, s.publicPath+"/") {
		return strings.TrimPrefix(r.URL.Path, s.publicPath)
	}
	return r.URL.Path
}

// An rpcCall is a JSON-RPC request. It is empty for a REST request.
type rpcCall struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params"`
}

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	body, status, err := readBody(w, r)
	if err != nil {
		http.Error(w, err.Error(), status)
		return
	}
	path := s.localPath(r)
	if path == "/" && r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		http.Error(w, "this is an A2A agent: POST JSON-RPC here, or GET "+a2asrv.WellKnownAgentCardPath, http.StatusMethodNotAllowed)
		return
	}

	// The path tells REST from JSON-RPC. The method tells 1.0 from 0.3, whose
	// methods have a slash, as in "message/send".
	binding := s.rest
	version := a2a.Version
	var call rpcCall
	if path == "/" {
		binding = s.jsonrpc
		_ = json.Unmarshal(body, &call) // The SDK answers bad JSON with the right error.
	}
	if strings.Contains(call.Method, "/") {
		binding = s.legacy
		version = a2av0.Version
	}

	ctx := tasks.WithOwner(r.Context(), s.opts.Auth.Caller(r.Context()))
	ctx = log.AttachLogger(ctx, s.opts.Logger)
	if err := checkStatusFilter(r, call); err != nil {
		ctx = withRefusal(ctx, err)
	}
	if err := checkVersion(r, version); err != nil {
		ctx = withRefusal(ctx, err)
	}

	r = r.Clone(ctx)
	r.URL.Path = path
	r.Header.Set(a2a.SvcParamVersion, string(version))
	w = httpserve.WithWriteTimeout(w, s.opts.WriteTimeout)
	serveWithRepairs(binding, w, r, call, body)
}

type refusalKey struct{}

// withRefusal makes the validator refuse the call. That way the SDK writes the
// error in the format of the caller's binding.
func withRefusal(ctx context.Context, err error) context.Context {
	return context.WithValue(ctx, refusalKey{}, err)
}

// checkVersion does what the SDK does, with an error that says how to fix the call.
func checkVersion(r *http.Request, version a2a.ProtocolVersion) error {
	requested := requestedVersion(r)
	if requested == version {
		return nil
	}
	return fmt.Errorf(`%w: this is an A2A %s call sent as version %q (no header means 0.3); add the header "A2A-Version: %s"`,
		a2a.ErrVersionNotSupported, version, requested, version)
}

// requestedVersion leaves out the patch number, which the spec says to ignore.
func requestedVersion(r *http.Request) a2a.ProtocolVersion {
	version := r.Header.Get(a2a.SvcParamVersion)
	if version == "" {
		version = r.URL.Query().Get(a2a.SvcParamVersion)
	}
	if version == "" {
		return a2av0.Version
	}
	if strings.Count(version, ".") == 2 {
		version = version[:strings.LastIndex(version, ".")]
	}
	return a2a.ProtocolVersion(version)
}

// readBody returns the body, or an error and the status to send it with.
func readBody(w http.ResponseWriter, r *http.Request) ([]byte, int, error) {
	// Requiring JSON also stops web pages, which may post other types to any site.
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	isJSON := mediaType == "application/json" || mediaType == "application/a2a+json"
	if r.ContentLength != 0 && !isJSON {
		return nil, http.StatusUnsupportedMediaType, errors.New(`send the header "Content-Type: application/json"`)
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBody))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, http.StatusRequestEntityTooLarge, fmt.Errorf("the request is over the limit of %s; send a large file as a URL", limit.FormatSize(MaxBody))
	}
	if err != nil {
		return nil, http.StatusBadRequest, err
	}
	if limit.IsDeeperThan(body, MaxDepth) {
		return nil, http.StatusBadRequest, fmt.Errorf("the JSON is nested over the limit of %d levels", MaxDepth)
	}
	return decode.TrimBOM(body), http.StatusOK, nil
}
