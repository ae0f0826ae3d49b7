package tap

import (
	"bytes"
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"example.com/protocols/layers/wire"
)

const (
	maxQueued    = 32 << 20             // bytes waiting to be recorded; more leaves a gap
	writeEvery   = 5 * time.Millisecond // how long traffic is collected before it is written
	closeTimeout = 2 * time.Second      // for the last write
)

// A Writer writes a recording from a goroutine of its own. None of its methods
// but Close ever waits for the disk.
type Writer struct {
	header      Header
	onError     func(error)
	stdinClosed atomic.Bool

	wake    chan struct{} // signals that the queue is no longer empty; never closed
	closing chan struct{} // closed by Close
	done    chan struct{} // closed when the goroutine has ended

	mu          sync.Mutex // guards the next three fields
	queue       []func()   // work for the goroutine, in the order of the traffic
	queuedBytes int
	dropping    bool // the queue is full, and a gap is already in it

	// Only the goroutine uses the rest.
	file     *file
	lines    bytes.Buffer // encoded, and not yet written
	failed   bool         // the last write failed
	reported bool         // onError has been called
}

// NewWriter starts a recording at path, which only this user can read. It replaces
// an earlier recording. It refuses any other file, and one that a tap is writing.
// If writing fails, it calls onError once and keeps trying.
func NewWriter(path, transport, target string, onError func(error)) (*Writer, error) {
	w := &Writer{
		header:  Header{Format: Format, Version: Version, Transport: transport, Target: target, Started: time.Now()},
		onError: onError,
		wake:    make(chan struct{}, 1),
		closing: make(chan struct{}),
		done:    make(chan struct{}),
	}
	w.file = &file{path: path, header: lineOf(w.header), maxSize: MaxFileSize}
	if err := w.file.claim(); err != nil {
		return nil, err
	}
	go w.run()
	return w, nil
}

// Close writes what is left, and the end record, whose At and StdinClosed it fills in.
func (w *Writer) Close(end End) {
	end.At = w.elapsed()
	end.StdinClosed = w.stdinClosed.Load()
	w.later(0, func() { w.encode(Record{End: &end}) })
	close(w.closing)
	select {
	case <-w.done:
	case <-time.After(closeTimeout): // The disk hangs, and the tap must not.
	}
}

func (w *Writer) elapsed() time.Duration { return time.Since(w.header.Started) }

// later queues work that holds size bytes of traffic. If there is no room, it
// marks a gap and returns false.
func (w *Writer) later(size int, work func()) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.queue) == 0 {
		select {
		case w.wake <- struct{}{}:
		default: // A signal is already waiting.
		}
	}
	if size > 0 && w.queuedBytes > maxQueued {
		if !w.dropping {
			w.queue = append(w.queue, func() { w.encode(Record{Gap: TooSlow}) })
		}
		w.dropping = true
		return false
	}
	const overhead = 128 // bytes that each item costs by itself
	w.queue = append(w.queue, work)
	w.queuedBytes += size + overhead
	return true
}

// addFrame queues a frame.
func (w *Writer) addFrame(frame wire.Frame) {
	w.later(frame.Size()+1, func() { w.encodeFrame(frame) })
}

func (w *Writer) run() {
	defer close(w.done)
	w.write() // This makes the file, so that a viewer can open it at once.
	for {
		select {
		case <-w.wake:
			// Handling many messages together costs far less than one at a time.
			time.Sleep(writeEvery)
			w.runQueue()
		case <-w.closing:
			w.runQueue()
			w.file.close()
			return
		}
	}
}

func (w *Writer) runQueue() {
	w.mu.Lock()
	queue := w.queue
	w.queue = nil
	w.queuedBytes = 0
	w.dropping = false
	w.mu.Unlock()

	for _, work := range queue {
		work()
	}
	w.write()
}

func (w *Writer) encodeFrame(frame wire.Frame) {
	frame = HideKeysInFailure(frame)
	record := Record{Frame: &frame}
	if !utf8.ValidString(frame.Body) {
		record.Bytes = []byte(frame.Body)
	}
	w.encode(record)
}

func (w *Writer) encode(record any) {
	encodeLine(&w.lines, record)
	if w.lines.Len() > 256<<10 {
		w.write()
	}
}

func encodeLine(to *bytes.Buffer, record any) {
	encoder := json.NewEncoder(to)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(record) // Our own types cannot fail to encode.
}

func lineOf(record any) []byte {
	var line bytes.Buffer
	encodeLine(&line, record)
	return line.Bytes()
}

// write writes the encoded lines. If that fails they are lost, and the next write
// that succeeds starts with a gap.
func (w *Writer) write() {
	err := w.prepareFile()
	if err == nil {
		err = w.file.write(w.lines.Bytes())
	}
	w.lines.Reset()
	w.failed = err != nil
	w.report(err)
}

// report tells of the first failure.
func (w *Writer) report(err error) {
	if err != nil && !w.reported {
		w.reported = true
		w.onError(err)
	}
}

// prepareFile writes whatever must come before the next frames.
func (w *Writer) prepareFile() error {
	if w.file.isFull() {
		err := w.file.moveAside()
		if err == nil {
			return w.file.write(lineOf(Record{Gap: FileFull}))
		}
		w.report(err) // The file goes on growing, so that nothing is lost.
	}
	if w.failed {
		// The failed write may have left half a line, so end that first.
		return w.file.write(append([]byte("\n"), lineOf(Record{Gap: WriteFailed})...))
	}
	return nil
}
