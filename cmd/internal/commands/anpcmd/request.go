package anpcmd

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/protocols/anp/auth"
	"example.com/protocols/cmd/internal/cli"
)

const maxFile = 16 << 20

// readText reads a file, or stdin for "-", as an editor or PowerShell saved it.
func readText(app *cli.App, name string) ([]byte, error) {
	in := app.In
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, cli.CannotRun(err)
		}
		defer file.Close()
		in = file
	}
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), maxFile+1))
	if len(data) > maxFile {
		err = fmt.Errorf("%s is over the limit of %d bytes", name, maxFile)
	}
	return data, cli.CannotRun(err)
}

// parseRequest reads a saved HTTP/1.1 request. Blank lines after the body are
// the file's and not the request's, and one written by hand may have no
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
	case len(bytes.TrimSpace(rest)) == 0:
	case r.Header.Get("Content-Length") != "" || r.TransferEncoding != nil:
		return auth.Message{}, fmt.Errorf("%d more bytes follow the body of %d that the headers announce", len(rest), len(body))
	default: // the digest shows whether the last line end is part of the body
		if body = rest; auth.Digest(body) != r.Header.Get("Content-Digest") {
			body = bytes.TrimRight(body, "\r\n")
		}
	}
	m := auth.FromRequest(r, "https://"+r.Host, body)
	if r.URL.IsAbs() {
		m.TargetURI = r.RequestURI
	}
	return m, nil
}

// cutHead returns the lines up to the first blank one, tidied, and the bytes
// after it, untouched.
func cutHead(data []byte) (head string, rest []byte) {
	var lines strings.Builder
	for rest = bytes.TrimLeft(data, " \t\r\n"); ; {
		var line []byte
		line, rest, _ = bytes.Cut(rest, []byte("\n"))
		line = bytes.TrimRight(line, " \t\r")
		fmt.Fprintf(&lines, "%s\r\n", line)
		if len(line) == 0 {
			return lines.String(), rest
		}
	}
}
