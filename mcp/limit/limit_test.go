package limit_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"example.com/protocols/mcp/limit"
)

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

// FuzzCheckDepth compares the count on raw bytes with one made by a real parser.
func FuzzCheckDepth(f *testing.F) {
	f.Add(nested(limit.MaxDepth))
	f.Add(nested(limit.MaxDepth + 1))
	f.Add(`["\"` + nested(500) + `"]`)
	f.Add(`["\\",` + nested(limit.MaxDepth) + `]`)
	f.Fuzz(func(t *testing.T, text string) {
		got := limit.CheckDepth([]byte(text))
		if !json.Valid([]byte(text)) {
			return
		}
		depth, deepest := 0, 0
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
			switch token {
			case json.Delim('['), json.Delim('{'):
				depth++
				deepest = max(deepest, depth)
			case json.Delim(']'), json.Delim('}'):
				depth--
			}
		}
		if (deepest > limit.MaxDepth) != errors.Is(got, limit.ErrTooDeep) {
			t.Errorf("depth %d: %v", deepest, got)
		}
	})
}

func get(t *testing.T, transport limit.Transport, handler http.HandlerFunc) (string, error) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	resp, err := (&http.Client{Transport: transport}).Get(server.URL)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	return string(body), err
}

func TestTransportLimitsEachMessage(t *testing.T) {
	event := "data: " + strings.Repeat("1", 900) + "\r\n\r\n"
	for name, test := range map[string]struct{ contentType, body, wantError string }{
		"a reply at the limit":    {"application/json", strings.Repeat("1", 1024), ""},
		"a large reply":           {"application/json", strings.Repeat("1\n\n", 1024), "over the limit of 1 KiB"},
		"a deep reply":            {"text/plain", nested(101), "over the limit of 100 levels"},
		"a long stream":           {"text/event-stream", strings.Repeat(event, 50), ""},
		"an event of many lines":  {"text/event-stream", strings.Repeat("data: 1\n", 200), "over the limit of 1 KiB"},
		"a deep event":            {"text/event-stream", event + "data: " + nested(101), "100 levels"},
		"a quote before an event": {"text/event-stream", ": \"\ndata: " + nested(101), "100 levels"},
	} {
		body, err := get(t, limit.Transport{MaxBytes: 1024}, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", test.contentType)
			_, _ = io.WriteString(w, test.body)
		})
		if test.wantError == "" && (err != nil || body != test.body) {
			t.Errorf("%s: %d bytes, %v", name, len(body), err)
		}
		if test.wantError != "" && (!errors.Is(err, limit.ErrExceeded) || !strings.Contains(err.Error(), test.wantError)) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTransportStopsWaiting(t *testing.T) {
	for _, sendHeader := range []bool{false, true} {
		_, err := get(t, limit.Transport{Timeout: 50 * time.Millisecond}, func(w http.ResponseWriter, r *http.Request) {
			if sendHeader {
				w.(http.Flusher).Flush()
			}
			<-r.Context().Done()
		})
		if !errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "no reply within 50ms") {
			t.Errorf("header sent: %v, got %v", sendHeader, err)
		}
	}
}
