package hub_test

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/hub"
	"example.com/protocols/anp/message"
)

// A network is a hub behind real TLS on loopback. Documents come from memory.
type network struct {
	t         testing.TB
	url       string
	opts      hub.Options
	dialer    *websocket.Dialer
	hub       atomic.Pointer[hub.Hub]
	documents *sync.Map

	certificate *x509.Certificate
}

func newNetwork(t testing.TB, opts hub.Options) *network {
	n := &network{t: t, opts: opts, documents: new(sync.Map)}
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { n.hub.Load().ServeHTTP(w, r) }))
	n.url = server.URL
	n.certificate = server.Certificate()
	n.dialer = &websocket.Dialer{TLSClientConfig: &tls.Config{RootCAs: server.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs}}
	if n.opts.Resolver == nil {
		n.opts.Resolver = n
	}
	n.start()
	t.Cleanup(func() {
		server.Close()
		n.hub.Load().Close()
	})
	return n
}

func (n *network) start() { n.hub.Store(hub.New(n.url, &n.opts)) }

func (n *network) Resolve(_ context.Context, id string) (*did.Document, error) {
	if doc, ok := n.documents.Load(id); ok {
		return doc.(*did.Document), nil
	}
	return nil, errors.New("no such DID")
}

func (n *network) identity() *did.Identity {
	id := must(did.New("agents.example"))
	n.documents.Store(id.DID, must(did.Verify(id.DID, id.Document())))
	return id
}

func (n *network) tryJoin(id *did.Identity, skills map[string]hub.Handler) (*hub.Agent, error) {
	return n.joinWith(id, hub.AgentOptions{Skills: skills, Repeatable: slices.Collect(maps.Keys(skills))})
}

func (n *network) joinWith(id *did.Identity, opts hub.AgentOptions) (*hub.Agent, error) {
	opts.Resolver = n
	opts.Dialer = n.dialer
	opts.Heartbeat = n.opts.Heartbeat
	a, err := hub.Join(n.t.Context(), n.url, id, &opts)
	if err == nil {
		n.t.Cleanup(a.Close)
	}
	return a, err
}

// worker joins an agent whose skill "work" is handler.
func (n *network) worker(handler hub.Handler) (*hub.Agent, string) {
	id := n.identity()
	return must(n.tryJoin(id, map[string]hub.Handler{"work": handler})), id.DID
}

func (n *network) caller() *hub.Agent { return must(n.tryJoin(n.identity(), nil)) }

func echo(_ context.Context, _, text string) (string, error) { return "re: " + text, nil }

// call fails the test unless an echo answers.
func (n *network) call(a *hub.Agent, text string) *hub.Answer {
	n.t.Helper()
	answer, err := a.Call(n.t.Context(), "work", text)
	if err != nil || answer.Text != "re: "+text {
		n.t.Errorf("%.50s: got %.200v, %v", text, answer, err)
		return &hub.Answer{}
	}
	return answer
}

// A peer speaks the wire by hand, and reads only when it is told to.
type peer struct {
	*did.Identity
	ws     *websocket.Conn
	pushed []frame // notifications that came before a response
}

type frame struct {
	Method         string
	Params, Result json.RawMessage
	Error          *agent.Error
}

func (f frame) code() message.Code { return message.Code(cmp.Or(f.Error, &agent.Error{}).Code) }

func (n *network) signed(id *did.Identity, path string) http.Header {
	header := http.Header{}
	auth.Signer{Identity: id}.Sign(auth.Message{Method: "GET", TargetURI: n.url + path}).SetHeaders(header)
	return header
}

func (n *network) dial(path string, header http.Header) (*websocket.Conn, int) {
	ws, resp, err := n.dialer.Dial(strings.Replace(n.url, "http", "ws", 1)+path, header) //nolint:bodyclose // it is in memory
	if resp == nil {
		panic(err)
	}
	if err == nil {
		n.t.Cleanup(func() { ws.Close() })
	}
	return ws, resp.StatusCode
}

func (n *network) peer(path string) *peer {
	id := n.identity()
	ws, _ := n.dial(path, n.signed(id, path))
	return &peer{Identity: id, ws: ws}
}

func (p *peer) write(text string) error {
	return p.ws.WriteMessage(websocket.TextMessage, []byte(text))
}

func (p *peer) exchange(text string) frame {
	must(0, p.write(text))
	for {
		var f frame
		must(0, p.ws.ReadJSON(&f))
		if f.Method == "" {
			return f
		}
		p.pushed = append(p.pushed, f)
	}
}

func (p *peer) notification() (f frame) {
	if len(p.pushed) > 0 {
		f = p.pushed[0]
		p.pushed = p.pushed[1:]
		return f
	}
	must(0, p.ws.ReadJSON(&f))
	return f
}

func (p *peer) incoming() *message.Message { return must(message.Parse(p.notification().Params)) }

func (p *peer) ask(to, id, text string) frame {
	return p.exchange(send(question(p.Identity, to, id, text)))
}

func question(from *did.Identity, to, id, text string) []byte {
	return must(message.Sign(auth.Signer{Identity: from}, to, id, message.Body{Text: &text, Annotations: map[string]any{"skill": "work"}}))
}

func reply(from *did.Identity, to, id, text string) []byte {
	return must(message.Sign(auth.Signer{Identity: from}, to, "re-"+id, message.Body{ReplyTo: id, Text: &text}))
}

func send(params []byte) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":"1","method":"direct.send","params":%s}`, params)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
