package httpserve

import (
	"net/http"
	"time"
)

// WithWriteTimeout returns a writer that drops a caller who stops reading. The deadline
// runs from a write to its flush, so a stream may be quiet for as long as it likes.
func WithWriteTimeout(w http.ResponseWriter, timeout time.Duration) http.ResponseWriter {
	return timeoutWriter{w, timeout}
}

type timeoutWriter struct {
	http.ResponseWriter
	timeout time.Duration
}

func (w timeoutWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w timeoutWriter) Write(p []byte) (int, error) {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(w.timeout)) // not every writer has one
	return w.ResponseWriter.Write(p)
}

func (w timeoutWriter) Flush() {
	control := http.NewResponseController(w.ResponseWriter)
	if control.Flush() == nil {
		_ = control.SetWriteDeadline(time.Time{})
	}
}
