package wire

// A Socket carries whole messages, as a WebSocket does.
type Socket interface {
	ReadMessage() ([]byte, error)
	WriteMessage([]byte) error
}

// Socket taps one end of a WebSocket: what is written travels along link, and
// what is read came back. Each message is a frame. A tap on the bytes beneath
// would see what a client sends only masked.
func (r *Recorder) Socket(link Link, socket Socket) Socket { return socketTap{socket, r, link} }

type socketTap struct {
	Socket
	recorder *Recorder
	link     Link
}

func (t socketTap) ReadMessage() ([]byte, error) {
	message, err := t.Socket.ReadMessage()
	if err == nil {
		t.recorder.Message(t.link.Back(), message)
	}
	return message, err
}

func (t socketTap) WriteMessage(message []byte) error {
	t.recorder.Message(t.link, message) // Record first, or the reply could overtake.
	return t.Socket.WriteMessage(message)
}
