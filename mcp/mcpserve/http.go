package mcpserve

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	quickjson "github.com/segmentio/encoding/json"

	"example.com/protocols/mcp/httpserve"
)

const stallTime = 10 * time.Second // for a client to take one event of its stream

// checkPosts refuses a bad body with the error that stdio gives for a bad line,
// where the SDK would answer in plain text.
func checkPosts(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			next.ServeHTTP(w, r)
			return
		}
		body, err := io.ReadAll(io.LimitReader(r.Body, MaxMessage+1))
		if err != nil {
			http.Error(w, "the body was cut short", http.StatusBadRequest)
			return
		}
		p := parse(body)
		if len(p.replies) > 0 {
			status := http.StatusBadRequest
			if len(body) > MaxMessage {
				status = http.StatusRequestEntityTooLarge
			}
			writeJSON(w, status, p.replies[0])
			return
		}
		if r.URL.Path == "/mcp" && !p.batch && r.Header.Get("Mcp-Method") == "" { // a handshake revision
			w = &unknownMethods{ResponseWriter: w, request: body}
		}

		if body = trim(body); r.Header.Get("Mcp-Name") != "" {
			body = quoteHugeNumbers(body)
		}
		checked := *r
		checked.Body = io.NopCloser(bytes.NewReader(body))
		// `curl --json` accepts only JSON. The SDK wants every client to
		// accept a stream too, even when it will send none.
		if accept := r.Header.Get("Accept"); accept == "" || accept == "application/json" {
			checked.Header = r.Header.Clone()
			checked.Header.Set("Accept", "application/json, text/event-stream")
		}
		next.ServeHTTP(w, &checked)
	})
}

func writeJSON(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body)
}

// unknownMethods turns the SDK's plain-text 400 for an unknown method into the
// error -32601, by which a client knows a missing feature from a broken link.
type unknownMethods struct {
	http.ResponseWriter
	request []byte
	refused bool // a 400 is held back until its text shows the cause
}

func (w *unknownMethods) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *unknownMethods) WriteHeader(status int) {
	plain := strings.HasPrefix(w.Header().Get("Content-Type"), "text/plain")
	if w.refused = plain && status == http.StatusBadRequest; !w.refused {
		w.ResponseWriter.WriteHeader(status)
	}
}

func (w *unknownMethods) Write(text []byte) (int, error) {
	if w.refused {
		w.refused = false
		var call struct{ ID json.RawMessage }
		if bytes.HasPrefix(text, []byte("JSON RPC not handled")) && json.Unmarshal(trim(w.request), &call) == nil && call.ID != nil {
			var p parcel
			p.refuse(call.ID, jsonrpc.CodeMethodNotFound, "method not found")
			writeJSON(w.ResponseWriter, http.StatusOK, p.replies[0])
			return len(text), nil
		}
		w.ResponseWriter.WriteHeader(http.StatusBadRequest)
	}
	return w.ResponseWriter.Write(text)
}

// quoteHugeNumbers turns 1e400 into "1e400", so that the tool gets to judge it.
// To compare Mcp-Name with the body, the SDK reads each argument as a float64,
// and blames the header if one does not fit.
func quoteHugeNumbers(body []byte) (quoted []byte) {
	var call struct{ Params struct{ Arguments any } }
	if quickjson.Unmarshal(body, &call) == nil {
		return body
	}
	tokens, copied := json.NewDecoder(bytes.NewReader(body)), 0
	tokens.UseNumber()
	for token, err := tokens.Token(); err == nil; token, err = tokens.Token() {
		if number, ok := token.(json.Number); ok {
			if _, err := number.Float64(); err != nil {
				end := int(tokens.InputOffset())
				quoted, copied = fmt.Appendf(quoted, "%s%q", body[copied:end-len(number)], number), end
			}
		}
	}
	return append(quoted, body[copied:]...)
}

// tendStream mends two things in HTTP+SSE. The stream names the path to post
// to, which behind a proxy must be the public one. And a client that stops
// reading is dropped, or its answers would pile up for ever.
func tendStream(publicURL string, next http.Handler) http.Handler {
	public, _ := url.Parse(strings.TrimRight(publicURL, "/") + "/sse")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			w, r = httpserve.WithWriteTimeout(w, stallTime), r.Clone(r.Context())
			if publicURL != "" && public != nil {
				r.URL.Path = public.Path
			}
		}
		next.ServeHTTP(w, r)
	})
}
