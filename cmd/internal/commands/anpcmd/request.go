package anpcmd

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"example.com/protocols/anp/auth"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/decode"
)

const maxFile = 16 << 20

// readText reads a file, or stdin for "-", as an editor or PowerShell saved it.
func readText(ctx context.Context, app *cli.App, name string) ([]byte, error) {
	data, err := app.ReadInput(ctx, name, maxFile)
	return decode.Text(data), cli.CannotRun(err)
}

// parseRequest reads a saved HTTP/1.1 request. Blank lines after the body belong
// to the file, not to the request. A request that was written by hand may have no
// Content-Length.
func parseRequest(data []byte) (auth.Message, error) {
	head, rest := cutHead(data)
	in := bufio.NewReader(io.MultiReader(strings.NewReader(head), bytes.NewReader(rest)))
	r, err := http.ReadRequest(in)
	if err != nil {
		return auth.Message{}, fmt.Errorf("want a line such as POST /rpc HTTP/1.1, headers, an empty line and the body, with LF or CRLF line ends: %w", err)
	}
	if r.Host == "" {
		return auth.Message{}, errors.New("the request needs a Host header, or an absolute URL in its first line")
	}
	body, err := io.ReadAll(r.Body)
	rest, _ = io.ReadAll(in)
	switch {
	case err != nil && r.ContentLength > 0:
		return auth.Message{}, fmt.Errorf("the body is shorter than its Content-Length of %d; were its line ends changed?", r.ContentLength)
	case err != nil:
		return auth.Message{}, fmt.Errorf("reading the chunked body: %w", err)
	case len(bytes.TrimSpace(rest)) == 0: // Nothing follows the body.
	case r.Header.Get("Content-Length") != "" || r.TransferEncoding != nil:
		return auth.Message{}, fmt.Errorf("%d more bytes follow the body of %d that the headers announce", len(rest), len(body))
	default: // The body is the rest. The digest shows whether its last line end is part of it.
		body = rest
		if auth.Digest(body) != r.Header.Get("Content-Digest") {
			body = bytes.TrimRight(body, "\r\n")
		}
	}
	m := auth.FromRequest(r, "https://"+r.Host, body)
	if r.URL.IsAbs() {
		m.TargetURI = r.RequestURI
	}
	return m, nil
}

// cutHead returns the lines up to the first blank one, each ending in CRLF, and
// the bytes after it, unchanged.
func cutHead(data []byte) (head string, rest []byte) {
	var lines strings.Builder
	rest = bytes.TrimLeft(data, " \t\r\n")
	for {
		var line []byte
		line, rest, _ = bytes.Cut(rest, []byte("\n"))
		line = bytes.TrimRight(line, " \t\r")
		fmt.Fprintf(&lines, "%s\r\n", line)
		if len(line) == 0 {
			return lines.String(), rest
		}
	}
}
