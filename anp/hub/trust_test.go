package hub_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/hub"
	"example.com/protocols/anp/message"
)

func TestUpgradeIsSigned(t *testing.T) {
	banned := must(did.New("agents.example"))
	n := newNetwork(t, hub.Options{MaxAgents: 2, Allow: func(id string) bool { return id != banned.DID }})
	n.documents.Store(banned.DID, must(did.Verify(banned.DID, banned.Document())))
	alice := n.identity()
	first := n.signed(alice, "/?skill=add")
	skills := func(count, length int) string {
		query := url.Values{}
		for i := range count {
			query.Add("skill", fmt.Sprintf("%0*d", length, i))
		}
		return "/?" + query.Encode()
	}
	most := skills(hub.MaxSkills, hub.MaxSkill)
	tooMany := skills(hub.MaxSkills+1, 1)
	tooLong := skills(1, hub.MaxSkill+1)
	for _, c := range []struct {
		name, path string
		header     map[string][]string
		want       int
	}{
		{name: "unsigned", path: "/", header: nil, want: 401},
		{name: "unpublished", path: "/", header: n.signed(must(did.New("agents.example")), "/"), want: 401},
		{name: "not allowed", path: "/", header: n.signed(banned, "/"), want: 403},
		{name: "skill added on the way", path: "/?skill=add&skill=pay", header: first, want: 401},
		{name: "good", path: "/?skill=add", header: first, want: 101},
		{name: "replayed", path: "/?skill=add", header: first, want: 401},
		{name: "joined twice", path: "/", header: n.signed(alice, "/"), want: 409},
		{name: "too many skills", path: tooMany, header: n.signed(n.identity(), tooMany), want: 400},
		{name: "too long a skill", path: tooLong, header: n.signed(n.identity(), tooLong), want: 400},
		{name: "at the limits", path: most, header: n.signed(n.identity(), most), want: 101},
		{name: "full", path: "/", header: n.signed(n.identity(), "/"), want: 503},
	} {
		_, status := n.dial(c.path, c.header)
		if status != c.want {
			t.Errorf("%s: status %d, want %d", c.name, status, c.want)
		}
	}
	if _, err := n.tryJoin(banned, nil); err == nil || !strings.Contains(err.Error(), "not allowed here") {
		t.Errorf("Join gives no reason: %v", err)
	}
	if _, err := hub.Join(t.Context(), "ws://hub.example", alice, nil); err == nil || !strings.Contains(err.Error(), "wss://") {
		t.Errorf("plain text beyond localhost: %v", err)
	}
}

func TestRefusalIsLogged(t *testing.T) {
	var log bytes.Buffer
	n := newNetwork(t, hub.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	n.hub.Load().ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/", nil))
	if !strings.Contains(log.String(), "not signed") {
		t.Errorf("the log has %q", &log)
	}
}

func TestHubRefusesBadFrames(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	alice := n.peer("/")
	bob := n.peer("/")
	good := send(question(alice.Identity, bob.DID, "q", "hello"))
	for text, want := range map[string]message.Code{
		``:  agent.CodeParse,
		`{`: agent.CodeParse,
		`{"jsonrpc":"2.0","id":"1","method":"x_hub.pick","params":{"x":` + strings.Repeat("[", 99) + strings.Repeat("]", 99) + `}}`: agent.CodeInvalidRequest,

		`7`:              agent.CodeInvalidRequest,
		"[" + good + "]": message.BatchNotSupported,
		strings.Replace(good, `"id":"1"`, `"id":1`, 1):               message.InvalidRequestID,
		strings.Replace(good, `"id":"1",`, ``, 1):                    message.InvalidRequestID,
		strings.Replace(good, `direct.send`, `direct.incoming`, 1):   agent.CodeMethodNotFound,
		strings.Replace(good, `hello`, `goodbye`, 1):                 message.InvalidOriginProof,
		`{"jsonrpc":"2.0","id":"1","method":"direct.send"}`:          message.InvalidParamsShape,
		`{"jsonrpc":"2.0","id":"1","method":"x_hub.pick"}`:           message.InvalidParamsShape,
		send(question(n.identity(), bob.DID, "q", "overheard")):      message.Forbidden,
		send(question(alice.Identity, n.identity().DID, "q", "hi")):  message.RecipientUnreachable,
		send(reply(alice.Identity, bob.DID, "never asked", "hello")): message.DeliveryRejected,
	} {
		got := alice.exchange(text)
		if got.code() != want {
			t.Errorf("%.70s: got %v, want %d", text, got.Error, want)
		}
	}
	got := alice.exchange(good)
	if !bytes.Contains(got.Result, []byte(`"accepted":true,"message_id":"q"`)) {
		t.Errorf("got %s, %v", got.Result, got.Error)
	}
	got = bob.notification()
	if got.Method != "direct.incoming" || send(got.Params) != good {
		t.Errorf("the first thing to reach bob is %s %s", got.Method, got.Params)
	}
}

func TestCapabilities(t *testing.T) {
	alice := newNetwork(t, hub.Options{DID: "did:wba:hub.example"}).peer("/")
	const good = `{"jsonrpc":"2.0","id":"1","method":"anp.get_capabilities","params":` +
		`{"meta":{"profile":"anp.core.binding.v1","security_profile":"transport-protected"},"body":{}}}`
	const want = `{"service_did":"did:wba:hub.example","supported_profiles":["anp.core.binding.v1","anp.direct.base.v1"],` +
		`"supported_security_profiles":["transport-protected"],"supported_content_types":["text/plain","application/json"],` +
		`"limits":{"max_request_bytes":"65536"}}`
	got := alice.exchange(good)
	if string(got.Result) != want {
		t.Errorf("got %s, %v", got.Result, got.Error)
	}
	for word, want := range map[string]message.Code{
		"meta": message.InvalidParamsShape, "core": message.UnsupportedProfile, "transport": message.UnsupportedSecurityProfile,
	} {
		got := alice.exchange(strings.Replace(good, word, "other", 1))
		if got.code() != want {
			t.Errorf("with another %s: got %v, want %d", word, got.Error, want)
		}
	}
}

// rewritingConn is a hub that rewrites the messages it passes on.
type rewritingConn struct {
	hub.Conn
	rewrite func(m *message.Message) []byte
}

func (l rewritingConn) WriteMessage(data []byte) error {
	const head = `{"jsonrpc":"2.0","method":"direct.incoming","params":`
	if params, ok := bytes.CutPrefix(data, []byte(head)); ok {
		lie := l.rewrite(must(message.Parse(params[:len(params)-1])))
		if lie != nil {
			data = fmt.Appendf(nil, "%s%s}", head, lie)
		}
	}
	return l.Conn.WriteMessage(data)
}

func TestHubCannotForge(t *testing.T) {
	const altered = "JSON-RPC error 2005"
	const misdirected = "written to another agent"
	type parties struct{ alice, bob, eve *did.Identity }
	swap := func(params []byte, from, to string) []byte { return bytes.Replace(params, []byte(from), []byte(to), 1) }
	for name, c := range map[string]struct {
		onReply bool
		lie     func(parties, *message.Message) []byte
		want    string
	}{
		"alters the question": {onReply: false, lie: func(_ parties, m *message.Message) []byte { return swap(m.Params, "pay 5", "pay 9") }, want: altered},
		"forges the question": {onReply: false, lie: func(c parties, m *message.Message) []byte {
			return swap(question(c.eve, c.bob.DID, m.Meta.MessageID, "pay 9"), c.eve.DID, c.alice.DID)
		}, want: altered},
		"passes on a question that was for another": {onReply: false, lie: func(c parties, m *message.Message) []byte {
			return question(c.alice, c.eve.DID, m.Meta.MessageID, "pay 9")
		}, want: misdirected},
		"alters the reply": {onReply: true, lie: func(_ parties, m *message.Message) []byte { return swap(m.Params, "pay 5", "pay 9") }, want: altered},
		"forges the reply": {onReply: true, lie: func(c parties, m *message.Message) []byte {
			return swap(reply(c.eve, c.alice.DID, m.Body.ReplyTo, "pay 9"), c.eve.DID, c.bob.DID)
		}, want: altered},
		"passes on the reply to an older question": {onReply: true, lie: func(c parties, m *message.Message) []byte {
			return swap(reply(c.bob, c.alice.DID, "older", "pay 9"), `"older"`, `"`+m.Body.ReplyTo+`"`)
		}, want: altered},
		"passes on a reply that it got for itself": {onReply: true, lie: func(c parties, m *message.Message) []byte {
			return reply(c.bob, c.eve.DID, m.Body.ReplyTo, "pay 9")
		}, want: misdirected},
	} {
		t.Run(name, func(t *testing.T) {
			var people atomic.Pointer[parties]
			n := newNetwork(t, hub.Options{Wrap: func(_ string, conn hub.Conn) hub.Conn {
				return rewritingConn{Conn: conn, rewrite: func(m *message.Message) []byte {
					if (m.Body.ReplyTo != "") != c.onReply {
						return nil
					}
					return c.lie(*people.Load(), m)
				}}
			}})
			people.Store(&parties{alice: n.identity(), bob: n.identity(), eve: n.identity()})
			var ran atomic.Bool
			must(n.tryJoin(people.Load().bob, map[string]hub.Handler{"work": func(ctx context.Context, caller, text string) (string, error) {
				ran.Store(true)
				return echo(ctx, caller, text)
			}}))
			answer, err := must(n.tryJoin(people.Load().alice, nil)).Call(t.Context(), "work", "pay 5")
			wantError(t, err, c.want)
			if answer != nil || ran.Load() != c.onReply {
				t.Errorf("got %v; the skill ran: %t", answer, ran.Load())
			}
		})
	}
}

func TestRetryRunsOnce(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	var runs atomic.Int32
	release := make(chan struct{})
	_, bob := n.worker(func(_ context.Context, caller, _ string) (string, error) {
		<-release
		return fmt.Sprint("run ", runs.Add(1), " for ", caller), nil
	})
	alice := n.peer("/")
	carol := n.peer("/")
	want := "run 1 for " + alice.DID

	first := alice.ask(bob, "q", "pay 5")
	retry := alice.ask(bob, "q", "pay 5")
	if first.Error != nil || retry.Error != nil {
		t.Error(first.Error, retry.Error)
	}
	got := alice.ask(bob, "q", "pay 9")
	if got.code() != message.IdempotencyConflict {
		t.Errorf("other content, while the first runs: %v", got.Error)
	}
	close(release)
	for range 2 { // the reply, and the reply to a later retry
		got := *alice.incoming().Body.Text
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		alice.ask(bob, "q", "pay 5")
	}
	alice.incoming()
	got = alice.ask(bob, "q", "pay 9")
	if got.code() != message.IdempotencyConflict {
		t.Errorf("other content, afterwards: %v", got.Error)
	}
	carol.ask(bob, "q", "pay 5")
	forCarol := *carol.incoming().Body.Text
	if forCarol != "run 2 for "+carol.DID {
		t.Errorf("another caller with the same id: %q", forCarol)
	}
}
