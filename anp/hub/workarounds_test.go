package hub

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// cancelWhileWaiting dials a server that cancels the dial's context as soon as it
// has the upgrade request. The server answers only if the client stays connected
// for the time wait. It returns the error of the dial.
func cancelWhileWaiting(t *testing.T, wait time.Duration, dial func(context.Context, string) error) error {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		cancel()
		select {
		case <-r.Context().Done():
		case <-time.After(wait):
			w.WriteHeader(http.StatusTeapot)
		}
	}))
	defer server.Close()
	return dial(ctx, strings.Replace(server.URL, "http", "ws", 1))
}

func TestCancelEndsTheWaitForAnUpgrade(t *testing.T) {
	err := cancelWhileWaiting(t, time.Hour, func(ctx context.Context, url string) error {
		_, _, err := dialContext(ctx, &websocket.Dialer{}, url, nil) //nolint:bodyclose // There is none.
		return err
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestGorillaStillIgnoresCancel(t *testing.T) {
	err := cancelWhileWaiting(t, 200*time.Millisecond, func(ctx context.Context, url string) error {
		_, _, err := new(websocket.Dialer).DialContext(ctx, url, nil) //nolint:bodyclose // It is in memory.
		return err
	})
	if !errors.Is(err, websocket.ErrBadHandshake) {
		t.Errorf("gorilla/websocket now stops when the context is cancelled (%v); delete dialContext", err)
	}
}
