package httpserve

import (
	"net/http"
	"time"
)

// Impatient returns a writer that drops a caller who stops reading. The deadline
// runs from a write to its flush, so a stream may be quiet for as long as it likes.
func Impatient(w http.ResponseWriter, timeout time.Duration) http.ResponseWriter {
	return impatient{w, timeout}
}

type impatient struct {
	http.ResponseWriter
	timeout time.Duration
}

func (w impatient) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w impatient) Write(p []byte) (int, error) {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(w.timeout)) // not every writer has one
	return w.ResponseWriter.Write(p)
}

func (w impatient) Flush() {
	control := http.NewResponseController(w.ResponseWriter)
	if control.Flush() == nil {
		_ = control.SetWriteDeadline(time.Time{})
	}
}
