package hub

import (
	"context"
	"net/http"
	"net/http/httptrace"

	"github.com/gorilla/websocket"
)

// dialContext is dialer.DialContext, but it also returns when ctx is cancelled.
//
// gorilla/websocket v1.5.3 ignores cancellation while it waits for the response
// to its upgrade request. So Ctrl-C would do nothing if the hub is silent. We know
// of no upstream issue for this case.
func dialContext(ctx context.Context, dialer *websocket.Dialer, url string, header http.Header) (*websocket.Conn, *http.Response, error) {
	stopWatching := func() bool { return true }
	trace := &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) {
		stopWatching = context.AfterFunc(ctx, func() { info.Conn.Close() })
	}}
	ws, resp, err := dialer.DialContext(httptrace.WithClientTrace(ctx, trace), url, header)
	closed := !stopWatching()
	if closed {
		return nil, nil, context.Cause(ctx)
	}
	return ws, resp, err
}
