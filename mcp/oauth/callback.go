package oauth

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Callback is the small web server, on this machine only, that the user's
// browser is sent back to at the end of a login.
type Callback struct {
	listener net.Listener
	url      string
}

// Listen opens a callback on port, or on any free port if it is 0.
func Listen(port int) (*Callback, error) {
	return ListenAt("http://127.0.0.1:" + strconv.Itoa(port) + "/callback")
}

// ListenAt opens a callback for an app that was registered with redirectURL. Providers
// compare that letter for letter, so localhost and 127.0.0.1 are not the same to them.
func ListenAt(redirectURL string) (*Callback, error) {
	u, err := url.Parse(redirectURL)
	if err != nil || u.Scheme != "http" || u.Port() == "" || !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, u.Hostname()) {
		return nil, errors.New("a redirect URL must be on this machine and have a port, as in http://localhost:8765/callback")
	}
	listener, err := net.Listen("tcp", u.Host)
	if err != nil {
		return nil, fmt.Errorf("listening for the browser: %w", err)
	}
	if u.Port() == "0" {
		u.Host = net.JoinHostPort(u.Hostname(), strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return &Callback{listener: listener, url: u.String()}, nil
}

// URL returns the redirect URL to give to [LogIn].
func (c *Callback) URL() string { return c.url }

// Close stops listening.
func (c *Callback) Close() error { return c.listener.Close() }

// Wait waits until the browser that was sent to address comes back, and returns
// the query that it brings. It can be called once.
func (c *Callback) Wait(ctx context.Context, address string) (url.Values, error) {
	answers := make(chan url.Values, 1)
	handler := func(w http.ResponseWriter, r *http.Request) {
		answer, err := ReadAnswer(address, r.URL.String())
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = io.WriteString(w, "You can close this page and go back to the terminal.\n可以关闭此页面，回到终端。\n")
		select {
		case answers <- answer:
		default: // The page was loaded twice.
		}
	}
	server := &http.Server{Handler: http.HandlerFunc(handler), ReadHeaderTimeout: 10 * time.Second}
	go server.Serve(c.listener) //nolint:errcheck // It ends when the server is closed.
	defer server.Close()

	select {
	case answer := <-answers:
		shutdownCtx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		_ = server.Shutdown(shutdownCtx) // This only gives the page time to arrive.
		return answer, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// ReadAnswer returns the query of returnedTo, the address that the browser came
// back to. It must carry the same random state as the address that the browser
// was sent to. Otherwise another web page could finish the login for the user.
func ReadAnswer(sentTo, returnedTo string) (url.Values, error) {
	answer := queryOf(returnedTo)
	if answer.Get("state") != queryOf(sentTo).Get("state") {
		return nil, errors.New("that address does not belong to this login")
	}
	return answer, nil
}

func queryOf(address string) url.Values {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return url.Values{}
	}
	return u.Query()
}
