package a2aserve_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	legacy "github.com/a2aproject/a2a-go/a2a"
	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/mcp/httpserve"
)

const cardPath = "/.well-known/agent-card.json"

func TestCardNamesAURLThatWorks(t *testing.T) {
	site := serveMath(t, nil)
	contains(t, httpCall(site.URL+cardPath, ""), `"url":"`+site.URL+`"`)
	named := strings.Replace(site.URL, "127.0.0.1", "localhost", 1)
	contains(t, httpCall(named+cardPath, ""), `"url":"`+named+`"`)

	// On all interfaces, whatever address a caller came by is the right one.
	req := httptest.NewRequest(http.MethodGet, "http://box.example:8080"+cardPath, nil)
	req = req.WithContext(context.WithValue(req.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1)}))
	reply := httptest.NewRecorder()
	site.Server.ServeHTTP(reply, req)
	contains(t, reply.Body.String(), `"url":"http://box.example:8080"`)
}

func TestBehindAProxy(t *testing.T) {
	server := a2atest.Must(a2aserve.New(echo, mathagent.Card(), &a2aserve.Options{PublicURL: "https://agents.example/math/"}))
	site := httptest.NewServer(server)
	defer site.Close()
	for _, base := range []string{site.URL, site.URL + "/math"} { // the path stripped, and not
		contains(t, httpCall(base+cardPath, "", "Host: agents.example"), `"url":"https://agents.example/math"`)
		contains(t, httpCall(base, rpc("SendMessage", message("hi"))), "COMPLETED")
		contains(t, httpCall(base+"/message:send", message("hi")), "COMPLETED")
	}
}

func TestCardIsReadByBothVersions(t *testing.T) {
	site := serveMath(t, &a2aserve.Options{Auth: a2aserve.Bearer(httpserve.Tokens{"secret": "alice"})})
	body := []byte(strings.TrimPrefix(httpCall(site.URL+cardPath, "", "A2A-Version: "), "200 OK"))
	var modern a2a.AgentCard
	if err := json.Unmarshal(body, &modern); err != nil || len(modern.SecurityRequirements) != 1 || modern.SecuritySchemes["bearer"] == nil {
		t.Errorf("as 1.0: %+v, %v", modern, err)
	}
	var old legacy.AgentCard
	a2atest.Must(0, json.Unmarshal(body, &old))
	if old.URL != site.URL || len(old.Security) != 1 || old.SecuritySchemes["bearer"] == nil {
		t.Errorf("as 0.3: %+v", old)
	}
}

func TestRequests(t *testing.T) {
	url := serveMath(t, nil).URL
	const sum = "9007199254740992+1"
	const exact = `"text":"9007199254740993"`
	const addHeader, noVersion = `add the header \"A2A-Version: 1.0\"`, "A2A-Version: "
	send := rpc("SendMessage", message(sum))
	padded := send + strings.Repeat(" ", a2aserve.MaxBody-len(send))
	for _, c := range []struct{ name, path, body, header, want string }{
		{name: "JSON-RPC", body: send, want: exact},
		{name: "JSON-RPC stream", body: rpc("SendStreamingMessage", message(sum)), want: exact},
		{name: "REST", path: "/message:send", body: message(sum), want: exact},
		{name: "REST stream", path: "/message:stream", body: message(sum), want: exact},
		{name: "0.3", body: rpc("message/send", legacyMessage(sum)), header: noVersion, want: exact},
		{name: "0.3 stream", body: rpc("message/stream", legacyMessage(sum)), header: "A2A-Version: 0.3.0", want: exact},
		{name: "version in the query", path: "/?A2A-Version=1.0", body: send, header: noVersion, want: exact},
		{name: "patch version", body: send, header: "A2A-Version: 1.0.1", want: exact},
		{name: "byte order mark", body: "\ufeff" + send, want: exact},
		{name: "largest body", body: padded, want: exact},
		{name: "no params", body: `{"jsonrpc":"2.0","id":1,"method":"ListTasks"}`, want: `"totalSize"`},

		{name: "no version", body: send, header: noVersion, want: addHeader},
		{name: "no version, code", body: send, header: noVersion, want: "-32009"},
		{name: "no version, REST", path: "/message:send", body: message(sum), header: noVersion, want: addHeader},
		{name: "future version", body: send, header: "A2A-Version: 2.0", want: addHeader},
		{name: "0.3 call as 1.0", body: rpc("message/send", legacyMessage(sum)), want: "A2A-Version: 0.3"},
		{name: "foreign origin", body: send, header: "Origin: https://evil.example", want: "403"},
		{name: "foreign host", body: send, header: "Host: evil.example", want: "403"},
		{name: "plain text", body: send, header: "Content-Type: text/plain", want: "415"},
		{name: "body too large", body: padded + " ", want: "413"},
		{name: "null part", body: strings.Replace(send, `[{"text":"`+sum+`"}]`, "[null]", 1), want: "-32602"},
		{name: "agent's role", body: strings.Replace(send, "ROLE_USER", "ROLE_AGENT", 1), want: "-32602"},
		{name: "image", body: strings.Replace(send, `"text":`, `"mediaType":"image/png","url":`, 1), want: "-32005"},
		{name: "no message", body: rpc("SendMessage", "{}"), want: "-32602"},
		{name: "no message, 0.3", body: rpc("message/stream", `{"configuration":{"pushNotificationConfig":{}}}`), header: noVersion, want: "message is required"},
		{name: "not JSON", body: "{bad", want: "-32700"},
		{name: "early stream error", path: "/tasks/none:subscribe", body: "{}", header: "Accept: text/event-stream", want: "404"},
		{name: "a browser's GET", want: cardPath},
	} {
		t.Run(c.name, func(t *testing.T) {
			contains(t, httpCall(url+c.path, c.body, cmp.Or(c.header, "X-None: x")), c.want)
		})
	}
}

func TestHugeBodyIsRefusedUnread(t *testing.T) {
	body := strings.NewReader(strings.Repeat(" ", 50<<20))
	req := httptest.NewRequest(http.MethodPost, "http://localhost/", body)
	req.Header.Set("Content-Type", "application/json")
	reply := httptest.NewRecorder()
	serveMath(t, nil).Server.ServeHTTP(reply, req)
	read := body.Size() - int64(body.Len())
	if reply.Code != http.StatusRequestEntityTooLarge || read > a2aserve.MaxBody+1 {
		t.Errorf("status %d after reading %d bytes", reply.Code, read)
	}
}

// No body may cause an internal error.
func FuzzBody(f *testing.F) {
	for _, seed := range []string{
		rpc("SendMessage", message("1")), rpc("message/send", legacyMessage("1")), rpc("ListTasks", `{"pageToken":"e30"}`),
		rpc("SendStreamingMessage", "null"), rpc("GetTask", `{"id":"x","historyLength":-1}`), "[]", "null",
		rpc("message/send", `{"configuration":{"pushNotificationConfig":{}}}`),
		rpc("message/stream", `{"message":{"parts":[null]}}`),
	} {
		f.Add(seed)
	}
	opts := &a2aserve.Options{Push: a2aserve.Push{Origins: []string{"https://hook.example"}, Client: &http.Client{Transport: loopbackOnly{}}}}
	server := a2atest.Must(a2aserve.New(echo, mathagent.Card(), opts))
	f.Fuzz(func(t *testing.T, body string) {
		for _, version := range []string{"1.0", "0.3"} {
			req := httptest.NewRequest(http.MethodPost, "http://localhost/?A2A-Version="+version, strings.NewReader(body))
			req.Header.Set("Content-Type", "application/json")
			reply := httptest.NewRecorder()
			server.ServeHTTP(reply, req)
			got := reply.Body.String()
			if strings.Contains(got, "runtime/debug") || strings.Contains(got, `"code":-32603`) {
				t.Errorf("%s: %s", version, reply.Body)
			}
		}
	})
}

// loopbackOnly keeps a test from posting anywhere but to its own listeners.
type loopbackOnly struct{}

func (loopbackOnly) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.Hostname() != "127.0.0.1" {
		return nil, errors.New("tests post only to loopback")
	}
	return http.DefaultTransport.RoundTrip(req)
}
