package main

import (
	"context"
	"errors"
	"io"
	"os"
)

// A stoppingWriter is stdout or stderr. When its reader has gone, it stops the command
// as Ctrl-C would. By default Go would kill us at once, before we could stop the
// servers that we started or save a refreshed login.
type stoppingWriter struct {
	file *os.File
	stop context.CancelCauseFunc
}

func (w stoppingWriter) Write(data []byte) (int, error) {
	n, err := w.file.Write(data)
	if errors.Is(err, errReaderGone) {
		w.stop(errReaderGone)
	}
	return n, err
}

// Unwrap lets package term see whether the file is a terminal.
func (w stoppingWriter) Unwrap() io.Writer { return w.file }
