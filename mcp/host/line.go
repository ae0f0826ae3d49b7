package host

// This file reads the lines of a server's stdout, however long they are.

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/limit"
)

const (
	// maxSkipped is how long a line may be before we stop waiting for its end.
	maxSkipped = 1 << 30
	// edgeSize is how many bytes are kept of each end of a line that is too long.
	edgeSize = 256
)

var errLineTooLong = fmt.Errorf("the server sent a message %w of %s", limit.ErrExceeded, limit.FormatSize(limit.MaxReply))

type line struct {
	text      []byte // without its middle, if it is too long
	isTooLong bool
}

// readLine also returns a last line that has no newline.
func readLine(from *bufio.Reader) (line, error) {
	var l line
	for size := 0; size <= maxSkipped; {
		part, err := from.ReadSlice('\n')
		size += len(part)
		l.text = append(l.text, part...)
		if size > limit.MaxReply {
			l.isTooLong = true
			l.text = append(l.text[:edgeSize], l.text[len(l.text)-edgeSize:]...)
		}
		if l.isTooLong && !bytes.Contains(l.text[:edgeSize], []byte("{")) {
			break // It is no message, so the server is broken.
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if size == 0 {
			return line{}, err
		}
		l.text = bytes.TrimSpace(decode.TrimBOM(l.text))
		return l, nil
	}
	return line{}, errLineTooLong
}

func (l line) decode() (jsonrpc.Message, error) {
	refusal := l.check()
	if refusal == nil {
		return jsonrpc.DecodeMessage(l.text)
	}
	id, ok := responseID(l.text)
	if !ok {
		return nil, refusal
	}
	return &jsonrpc.Response{ID: id, Error: refusal}, nil
}

// check says why the line must not be decoded, if there is a reason.
func (l line) check() error {
	if l.isTooLong {
		return errLineTooLong
	}
	looksLikeMessage := bytes.HasPrefix(l.text, []byte("{")) && bytes.Contains(l.text, []byte(`"jsonrpc"`))
	if looksLikeMessage && !utf8.Valid(l.text) {
		return ErrNotUTF8
	}
	return limit.CheckDepth(l.text)
}

// responseID finds the id of a response without decoding it. Besides its result or
// error, a response has only "id" and "jsonrpc". So the id is at one of its ends.
func responseID(text []byte) (id jsonrpc.ID, ok bool) {
	const (
		version  = `"jsonrpc":"2\.0"`
		idMember = `"id":"?(\d+)"?`
		content  = `"(?:result|error)":`
	)
	withoutSpaces := func(edge []byte) []byte { return bytes.Join(bytes.Fields(edge), nil) }
	start := withoutSpaces(text[:min(len(text), edgeSize)])
	end := withoutSpaces(text[max(0, len(text)-edgeSize):])

	match := regexp.MustCompile(`^\{(?:` + version + `,)?` + idMember + `,(?:` + version + `,)?` + content).FindSubmatch(start)
	if regexp.MustCompile(`^\{(?:` + version + `,)?` + content).Match(start) {
		match = regexp.MustCompile(`,` + idMember + `(?:,` + version + `)?\}$`).FindSubmatch(end)
	}
	if match == nil {
		return jsonrpc.ID{}, false
	}
	number, _ := strconv.ParseFloat(string(match[1]), 64) // It has only digits.
	id, err := jsonrpc.MakeID(number)
	return id, err == nil
}
