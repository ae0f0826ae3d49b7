package hub

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gorilla/websocket"

	"example.com/protocols/anp/agent"
)

// Most connections are idle, so none owns a write buffer, and the read buffer
// is small: a longer message is read past it.
const readBuffer = 256

var (
	writeBuffers sync.Pool
	readBuffers  = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

// A socket is a [Conn] that gives up on a peer that is silent, or does not read.
type socket struct {
	ws      *websocket.Conn
	silence time.Duration
}

// newSocket calls onControl for each ping and pong, on the reading goroutine.
func newSocket(ws *websocket.Conn, heartbeat time.Duration, onControl func()) *socket {
	s := &socket{ws, missedHeartbeats * heartbeat}
	ws.SetReadLimit(MaxFrame)
	heard := func(string) error {
		onControl()
		return ws.SetReadDeadline(s.deadline())
	}
	ws.SetPongHandler(heard)
	ws.SetPingHandler(func(data string) error {
		return errors.Join(ws.WriteControl(websocket.PongMessage, []byte(data), s.deadline()), heard(data))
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
	_, err = buffer.ReadFrom(r)
	return append([]byte{}, buffer.Bytes()...), err
}

// explain words the two usual ends of a connection.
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

// encode is for our own types, which cannot fail.
func encode(v any) []byte {
	data, _ := json.Marshal(v, jsontext.AllowInvalidUTF8(true)) // an error's text may have any bytes
	return data
}

// request and notification put params, which is JSON, in a frame untouched.
func request(id, method string, params []byte) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"method":"%s","params":%s}`, id, method, params)
}

func notification(method string, params []byte) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","method":"%s","params":%s}`, method, params)
}

// rpcError returns err as a peer will read it.
func rpcError(err error) *agent.Error {
	if e, ok := errors.AsType[*agent.Error](err); ok {
		return e
	}
	return &agent.Error{Code: agent.CodeFailed, Message: err.Error()}
}
