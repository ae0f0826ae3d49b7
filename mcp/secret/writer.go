package secret

import (
	"bytes"
	"io"
	"sync"
)

// maxHeld is the longest word that a [Writer] holds back, in bytes.
const maxHeld = 8 << 10

// A Writer cleans a log on its way to another writer. A credential may arrive in
// two pieces, so the Writer holds back the last word until it has ended. It is safe
// for concurrent use.
type Writer struct {
	set *Set
	to  io.Writer

	mu   sync.Mutex
	held []byte
}

// Writer returns a writer that applies [Set.Clean] to whatever it passes on.
func (s *Set) Writer(to io.Writer) *Writer { return &Writer{set: s, to: to} }

func (w *Writer) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.held = append(w.held, data...)
	end := bytes.LastIndexAny(w.held, " \r\n") + 1
	if len(w.held)-end > maxHeld {
		end = len(w.held)
	}
	return len(data), w.passOn(end)
}

// Flush passes on the last word. Call it when the log has ended.
func (w *Writer) Flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.passOn(len(w.held))
}

func (w *Writer) passOn(end int) error {
	if end == 0 {
		return nil
	}
	text := string(w.held[:end])
	w.held = append(w.held[:0], w.held[end:]...)
	_, err := io.WriteString(w.to, w.set.Clean(text))
	return err
}
