package hub

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// Most connections are idle. To save memory they share their write buffers, and
// each has only a small read buffer. A longer message does not pass through it.
const readBuffer = 256

var (
	writeBuffers sync.Pool
	readBuffers  = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

// A socket is a [Conn] that gives up on a peer that is silent, or does not read.
type socket struct {
	ws      *websocket.Conn
	silence time.Duration // the longest wait for the peer
}

// newSocket calls onControl for each ping and pong, on the reading goroutine.
func newSocket(ws *websocket.Conn, heartbeat time.Duration, onControl func()) *socket {
	s := &socket{ws: ws, silence: missedHeartbeats * heartbeat}
	extendDeadline := func(string) error {
		onControl()
		return ws.SetReadDeadline(s.deadline())
	}
	ws.SetPongHandler(extendDeadline)
	ws.SetPingHandler(func(data string) error {
		if err := ws.WriteControl(websocket.PongMessage, []byte(data), s.deadline()); err != nil {
			return err
		}
		return extendDeadline(data)
	})
	return s
}

func (s *socket) deadline() time.Time { return time.Now().Add(s.silence) }

func (s *socket) ReadMessage() ([]byte, error) {
	_ = s.ws.SetReadDeadline(s.deadline()) // if this fails, so does the read
	_, r, err := s.ws.NextReader()
	if err != nil {
		return nil, s.explain(err)
	}
	// The length is not known yet, and growing a new slice costs more than a copy.
	buffer := readBuffers.Get().(*bytes.Buffer)
	defer readBuffers.Put(buffer)
	buffer.Reset()
	if _, err := buffer.ReadFrom(io.LimitReader(r, MaxFrame+1)); err != nil {
		return nil, s.explain(err)
	}
	if buffer.Len() > MaxFrame {
		reason := websocket.FormatCloseMessage(websocket.CloseMessageTooBig, errTooLarge.Error())
		_ = s.ws.WriteControl(websocket.CloseMessage, reason, s.deadline()) // The connection ends either way.
		return nil, errTooLarge
	}
	return append([]byte{}, buffer.Bytes()...), nil
}

var errTooLarge = fmt.Errorf("the message is over the limit of %d KiB", MaxFrame>>10)

// explain gives a short text to the two usual ways in which a connection ends.
func (s *socket) explain(err error) error {
	if failed, ok := errors.AsType[net.Error](err); ok && failed.Timeout() {
		return fmt.Errorf("silent for %v", s.silence)
	}
	if websocket.IsCloseError(err, websocket.CloseAbnormalClosure) || errors.Is(err, net.ErrClosed) {
		return errors.New("connection closed")
	}
	return err
}

func (s *socket) WriteMessage(data []byte) error {
	_ = s.ws.SetWriteDeadline(s.deadline())
	return s.ws.WriteMessage(websocket.TextMessage, data)
}

func (s *socket) ping() error { return s.ws.WriteControl(websocket.PingMessage, nil, s.deadline()) }

// close unblocks reads and writes. It is safe to repeat.
func (s *socket) close() { s.ws.Close() }
