package check

import (
	"cmp"
	"context"
	"net/url"
)

// mcpSSE opens a connection on the deprecated HTTP+SSE transport: responses
// come on one long GET, whose first event says where to POST requests.
func (p Probe) mcpSSE(ctx context.Context, streamURL, revision string) (*MCP, error) {
	base, err := url.Parse(streamURL)
	if err != nil {
		return nil, err
	}
	return openMCP(ctx, cmp.Or(revision, Handshake), func(ctx context.Context) (*MCP, error) {
		read, hangUp := p.subscribe(ctx, streamURL)
		wait, cancel := p.wait(ctx)
		defer cancel()
		first, err := read(wait)
		var endpoint *url.URL
		if err == nil {
			endpoint, err = base.Parse(first)
		}
		if err != nil {
			hangUp()
			return nil, err
		}
		write := func(ctx context.Context, message string) Reply {
			return p.Do(ctx, Request{URL: endpoint.String(), Body: message})
		}
		pipe := &duplex{write: write, read: read, abandoned: map[string]bool{}}
		return &MCP{Transport: HTTPSSE, probe: p, url: streamURL, pipe: pipe, hangUp: hangUp}, nil
	})
}

// subscribe reads an event stream in the background, until hangUp is called.
func (p Probe) subscribe(ctx context.Context, url string) (read func(context.Context) (string, error), hangUp func()) {
	ctx, cancel := context.WithCancel(ctx)
	events, done := make(chan string), make(chan struct{})
	var end Reply // set before done is closed
	go func() {
		defer close(done)
		end = p.exchange(ctx, Request{URL: url, Header: map[string]string{"Accept": "text/event-stream"},
			OnEvent: func(event Reply) bool {
				select {
				case events <- event.Body:
				case <-ctx.Done():
				}
				return ctx.Err() == nil
			}})
	}()
	read = func(ctx context.Context) (string, error) {
		select {
		case event := <-events:
			return event, nil
		case <-done:
			return "", end.Expect(false, "text/event-stream")
		case <-ctx.Done():
			return "", p.late(ctx, Evidence{Cause: Silent, Sent: "GET " + shown(url)})
		}
	}
	return read, func() { cancel(); <-done }
}
