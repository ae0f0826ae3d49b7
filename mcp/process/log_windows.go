package process

// On Windows, Python and many other programs write to a pipe in the system's code
// page, such as GBK. That is allowed for stderr, so we convert it. We do not set
// PYTHONUTF8 instead. That would also mend a server's stdout, but only for us, and
// the server would then fail in a real host.

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/sys/windows"
)

// DecodeLog returns a log as UTF-8. A line that is not UTF-8 is in the system's code page.
func DecodeLog(log string) string {
	var decoded strings.Builder
	for line := range strings.Lines(log) {
		if !utf8.ValidString(line) {
			line = fromCodePage([]byte(line))
		}
		decoded.WriteString(line)
	}
	return decoded.String()
}

func fromCodePage(text []byte) string {
	wide := make([]uint16, len(text))
	n, err := windows.MultiByteToWideChar(windows.GetACP(), 0, &text[0], int32(len(text)), &wide[0], int32(len(wide)))
	if err != nil {
		return string(text)
	}
	return string(utf16.Decode(wide[:n]))
}

// decodingWriter returns a writer that applies [DecodeLog]. Call flush after the last write.
func decodingWriter(to io.Writer) (w io.Writer, flush func()) {
	decoder := &logDecoder{to: to}
	return decoder, func() { _ = decoder.pass(len(decoder.held)) }
}

// A logDecoder holds back an unfinished word, which may end in half a character.
type logDecoder struct {
	to   io.Writer
	held []byte
}

func (d *logDecoder) Write(p []byte) (int, error) {
	d.held = append(d.held, p...)
	if len(d.held) > 2*keptBytes {
		return len(p), d.pass(len(d.held))
	}
	return len(p), d.pass(bytes.LastIndexAny(d.held, " \r\n") + 1)
}

// pass decodes and writes the first n bytes that are held.
func (d *logDecoder) pass(n int) error {
	_, err := io.WriteString(d.to, DecodeLog(string(d.held[:n])))
	d.held = d.held[n:]
	return err
}
