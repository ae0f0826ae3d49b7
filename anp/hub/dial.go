package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/fetch"
)

// joinURL returns the URL that is signed. On the wire an upgrade is plain
// HTTP, so its scheme is http or https.
func joinURL(hubURL string, skills []string) (string, error) {
	u, err := url.Parse(hubURL)
	if err != nil || u.Host == "" {
		return "", fmt.Errorf("%q is not a hub's URL, such as wss://hub.example", hubURL)
	}
	u.Scheme = strings.Replace(u.Scheme, "ws", "http", 1)
	if u.Scheme != "https" && (u.Scheme != "http" || !fetch.IsLocalhost(u.Host)) {
		return "", fmt.Errorf("%s: a hub is reached by wss://, or by ws:// on localhost", u.Redacted())
	}
	rest := url.URL{Path: cmp.Or(u.Path, "/"), RawQuery: url.Values{"skill": skills}.Encode()}
	return fetch.OriginOf(u) + rest.String(), nil
}

func (a *Agent) dial(ctx context.Context) (*session, error) {
	header := http.Header{}
	a.signer.Sign(auth.Message{Method: http.MethodGet, TargetURI: a.url}).SetHeaders(header)
	dialer := *cmp.Or(a.opts.Dialer, websocket.DefaultDialer)
	dialer.ReadBufferSize, dialer.WriteBufferPool = readBuffer, &writeBuffers
	address := strings.Replace(a.url, "http", "ws", 1)
	ctx, cancel := context.WithTimeout(ctx, 2*fetch.Timeout) // the hub has our document to fetch
	defer cancel()
	ws, resp, err := dialer.DialContext(ctx, address, header) //nolint:bodyclose // it is in memory
	if errors.Is(err, websocket.ErrBadHandshake) {
		reason, _ := io.ReadAll(resp.Body)
		return nil, fmt.Errorf("%s answered %s: %.300s", address, resp.Status,
			cmp.Or(auth.Challenge(resp.Header)["error_description"], strings.TrimSpace(string(reason))))
	} else if err != nil {
		return nil, fmt.Errorf("joining %s: %w", address, err)
	}
	return newSession(newSocket(ws, a.opts.Heartbeat, func() {}), a.opts.Wrap), nil
}

// stay keeps the agent joined until it is killed.
func (a *Agent) stay() {
	for s := a.session; ; {
		err := s.read(a.ctx, a.receive)
		a.mu.Lock()
		a.session, a.lost, a.back = nil, err, make(chan struct{})
		a.mu.Unlock()
		close(s.done)
		if a.ctx.Err() != nil {
			return
		}
		a.opts.Logger.Warn("lost the hub; joining again", "cause", err)
		if s = a.rejoin(); s == nil {
			return
		}
		a.opts.Logger.Info("joined again")
	}
}

func (a *Agent) rejoin() *session {
	for try := 0; pause(a.ctx, try) == nil; try++ {
		s, err := a.dial(a.ctx)
		a.mu.Lock()
		if a.session, a.lost = s, err; err == nil {
			s.settled = time.Now().Add(2 * maxPause)
			close(a.back)
		}
		a.mu.Unlock()
		if err == nil {
			return s
		}
	}
	return nil
}

var errClosed = errors.New("the agent is closed")

// connected returns the session, waiting for one if the hub is lost.
func (a *Agent) connected(ctx context.Context) (*session, error) {
	for {
		a.mu.Lock()
		s, lost, back := a.session, a.lost, a.back
		a.mu.Unlock()
		switch {
		case a.ctx.Err() != nil:
			return nil, errClosed
		case s != nil:
			return s, nil
		case ctx.Err() != nil:
			return nil, fmt.Errorf("the hub is gone (%s): %w", lost.Error(), ctx.Err())
		}
		select {
		case <-back:
		case <-ctx.Done():
		case <-a.ctx.Done():
		}
	}
}

const maxPause = 2 * time.Second

// pause waits longer with each try, and for a random time, so that the agents
// of a restarted hub do not all come back at once.
func pause(ctx context.Context, try int) error {
	longest := min(20*time.Millisecond<<min(try, 10), maxPause)
	select {
	case <-time.After(longest/2 + rand.N(longest/2)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
