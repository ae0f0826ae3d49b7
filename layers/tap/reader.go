package tap

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"example.com/protocols/layers/wire"
)

// maxLine has room for the longest frame, since JSON may write a byte as six, and
// [Record.Bytes] may repeat it.
const maxLine = 8 * wire.MaxBody

// ErrNotARecording is the error for a file that does not start with a [Header].
var ErrNotARecording = errors.New("not a recording of the tap")

// A Reader reads a recording one record at a time, so it needs little memory
// however long the recording is.
type Reader struct {
	Header Header

	in   *bufio.Reader
	line []byte // as much of the next line as has been written so far
}

// NewReader reads the header from in. It returns [io.EOF] if in is still empty.
func NewReader(in io.Reader) (*Reader, error) {
	r := &Reader{in: bufio.NewReaderSize(in, 64<<10)}
	line, err := r.in.ReadSlice('\n')
	if len(line) == 0 {
		return nil, err
	}
	if json.Unmarshal(line, &r.Header) != nil || r.Header.Format != Format {
		return nil, ErrNotARecording
	}
	if r.Header.Version < 1 || r.Header.Version > Version {
		return nil, fmt.Errorf("the recording has format version %d, and this program reads up to version %d", r.Header.Version, Version)
	}
	return r, nil
}

// Next returns the next record, or [io.EOF] if there is none yet. To follow a
// recording that is being written, call it again after io.EOF.
func (r *Reader) Next() (Record, error) {
	for {
		part, err := r.in.ReadSlice('\n')
		if len(r.line) <= maxLine {
			r.line = append(r.line, part...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil {
			return Record{}, err
		}
		line := bytes.TrimSpace(r.line)
		r.line = r.line[:0]
		if len(line) > 0 {
			return decodeRecord(line), nil
		}
	}
}

// HasPartialLine reports whether the input so far ends in the middle of a record.
func (r *Reader) HasPartialLine() bool { return len(r.line) > 0 }

func decodeRecord(line []byte) Record {
	var record Record
	err := json.Unmarshal(line, &record)
	isEmpty := record.Frame == nil && record.Stderr == nil && record.Gap == "" && record.End == nil
	if err != nil || isEmpty {
		return Record{Gap: Damaged}
	}
	if record.Frame != nil && record.Bytes != nil {
		record.Body = string(record.Bytes)
	}
	return record
}
