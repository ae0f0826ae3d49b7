package tap

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/secret"
)

// startProxy puts a tap in front of handler. stop ends both, and returns the recording's path.
func startProxy(t *testing.T, handler http.HandlerFunc) (tapURL string, server *httptest.Server, stop func() string) {
	server = httptest.NewServer(handler)
	target, _ := url.Parse(server.URL)
	w, path := newTestWriter(t, "http")
	proxy := httptest.NewServer(NewProxy(target, w))
	return proxy.URL, server, func() string {
		proxy.Close()
		server.Close()
		closeAndWait(w)
		return path
	}
}

type response struct {
	Status     string
	StatusCode int
	Header     http.Header
}

func do(t *testing.T, method, url string, body []byte, header http.Header) (response, []byte) {
	t.Helper()
	req, _ := http.NewRequest(method, url, bytes.NewReader(body))
	req.Header = header
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	reply, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response{Status: resp.Status, StatusCode: resp.StatusCode, Header: resp.Header}, reply
}

func TestHTTPPassesUnchanged(t *testing.T) {
	tapURL, server, stop := startProxy(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header()["Content-Type"] = r.Header["Content-Type"]
		w.Header()["Date"] = []string{"today"}
		w.Header().Set("Set-Cookie", "hunter2")
		w.Header().Set("Content-Length", fmt.Sprint(len(body)))
		w.Header().Set("X-Token-Saw", fmt.Sprint(r.Host, r.RequestURI, r.Header, r.ContentLength))
		w.WriteHeader(http.StatusTeapot)
		_, _ = w.Write(body)
	})
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		body := make([]byte, random.IntN(1<<(i/2)))
		for j := range body {
			body[j] = byte(random.Uint32())
		}
		header := http.Header{"Authorization": {"Bearer hunter2"}, "X-Forwarded-For": {"192.0.2.1"}}
		if i%2 == 0 {
			header.Set("Content-Type", "text/event-stream")
		}
		const path = "/a%2Fb//c?api_key=hunter2&x=1;y=%zz"
		direct, _ := do(t, http.MethodPut, server.URL+path, body, header)
		tapped, reply := do(t, http.MethodPut, tapURL+path, body, header)
		want := fmt.Sprint(direct.Status, direct.Header)
		got := fmt.Sprint(tapped.Status, tapped.Header)
		if got != want || !bytes.Equal(reply, body) {
			t.Fatalf("request %d: got %s\nwant %s", i, got, want)
		}
	}
	recording, _ := os.ReadFile(stop())
	if bytes.Contains(recording, []byte("hunter2")) || !bytes.Contains(recording, []byte(secret.Redacted)) {
		t.Error("the recording holds a credential")
	}
}

func TestEventsPassBeforeTheStreamEnds(t *testing.T) {
	clientGotIt := make(chan struct{})
	tapURL, _, stop := startProxy(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, "data: 1\n\n")
		w.(http.Flusher).Flush()
		<-clientGotIt
		fmt.Fprint(w, "data: 2\n\n")
	})
	resp, err := http.Get(tapURL)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	events := bufio.NewReader(resp.Body)
	_, _ = events.ReadString('\n')
	close(clientGotIt)
	_, _ = io.Copy(io.Discard, events)

	got := strings.Join(outline(readRecords(t, stop())), "|")
	if got != "|data: 1|data: 2|END" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyTheCardsOwnURLsAreRewritten(t *testing.T) {
	const card = ` { "description": "at %[2]s", "n": 12345678901234567890, "url":"%[1]s/old",
		"supportedInterfaces": [ {"url": "%[1]s/rpc"}, {"url": "https://other.example"}, {"url" : "%[1]s"} ],
		"provider": {"url": "%[2]s"} }`
	for _, wrapper := range []string{"%s", `{"jsonrpc":"2.0","id":1,"result":%s}`} {
		ownURL := ""
		tapURL, server, stop := startProxy(t, func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, wrapper, fmt.Sprintf(card, ownURL, ownURL))
		})
		ownURL = strings.Replace(server.URL, "127.0.0.1", "localhost", 1)

		method := http.MethodGet
		body := ""
		if wrapper != "%s" {
			method = http.MethodPost
			body = `{"jsonrpc":"2.0","id":1,"method":"GetExtendedAgentCard"}`
		}
		resp, got := do(t, method, tapURL+"/.well-known/agent-card.json", []byte(body), nil)
		want := fmt.Sprintf(wrapper, fmt.Sprintf(card, tapURL, ownURL))
		if string(got) != want || resp.Header.Get(ChangeHeader) != CardRewritten {
			t.Errorf("got %s\nwant %s", got, want)
		}
		stop()
	}
}

func TestASignedRequestKeepsTheHostThatWasSigned(t *testing.T) {
	tapURL, _, stop := startProxy(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "http://"+r.Host) })
	_, got := do(t, http.MethodPost, tapURL, nil, http.Header{"Signature-Input": {"sig1=()"}})
	if string(got) != tapURL || readRecords(t, stop())[0].Protocol != wire.ANP {
		t.Errorf("the server saw %s, want %s", got, tapURL)
	}
}

func TestWebPagesAreRefusedAndADeadServerIsReported(t *testing.T) {
	tapURL, server, stop := startProxy(t, nil)
	server.Close()
	resp, _ := do(t, http.MethodGet, tapURL, nil, http.Header{"Origin": {"https://page.example"}})
	if resp.StatusCode != http.StatusForbidden {
		t.Errorf("a web page got %s", resp.Status)
	}
	resp, _ = do(t, http.MethodGet, tapURL, nil, nil)
	reply := readRecords(t, stop())[1]
	if resp.StatusCode != http.StatusBadGateway || reply.Header.Get(ChangeHeader) != Unreachable {
		t.Errorf("got %s, recorded as %+v", resp.Status, reply.Frame)
	}
}

func TestAWebSocketPassesThrough(t *testing.T) {
	tapURL, _, stop := startProxy(t, func(w http.ResponseWriter, r *http.Request) {
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err == nil {
			defer conn.Close()
			_ = conn.WriteMessage(websocket.TextMessage, []byte("hello"))
		}
	})
	defer stop()
	conn, resp, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(tapURL, "http"), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	defer conn.Close()
	_, message, err := conn.ReadMessage()
	if string(message) != "hello" {
		t.Errorf("got %q, %v", message, err)
	}
}

func TestACardsURLOnAnotherPortIsNotTheServers(t *testing.T) {
	const card = `{"supportedInterfaces":[{"url":"http://127.0.0.1:1/rpc"},{"url":"http://localhost/rpc"}]}`
	tapURL, _, stop := startProxy(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, card) })
	defer stop()
	_, got := do(t, http.MethodGet, tapURL+"/.well-known/agent-card.json", nil, nil)
	if string(got) != card {
		t.Errorf("got %s", got)
	}
}

func TestACardMayNameTheAddressThatItsServerListensOn(t *testing.T) {
	for _, name := range []string{"0.0.0.0", "[::]"} {
		ownURL := ""
		tapURL, server, stop := startProxy(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, `{"url":%q}`, ownURL) })
		ownURL = strings.Replace(server.URL, "127.0.0.1", name, 1)
		_, got := do(t, http.MethodGet, tapURL+"/.well-known/agent-card.json", nil, nil)
		if string(got) != fmt.Sprintf(`{"url":%q}`, tapURL) {
			t.Errorf("%s: got %s", name, got)
		}
		stop()
	}
}

func TestARecordingHasNoCredentialAndAllOrdinaryWords(t *testing.T) {
	tapURL, _, stop := startProxy(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Location", "/callback?code=SECRET1&state=s")
		w.Header().Set("Set-Cookie", "sid=SECRET2; Path=/")
		bearer := strings.ReplaceAll(r.Header.Get("Authorization"), "/", `\/`)
		fmt.Fprintf(w, `{"seen":"%s %s %s %s SECRET1 SECRET2","sent":%q,"text":"weather in europe"}`,
			r.URL.RawQuery, bearer, r.Header.Get("Auth"), r.Header.Get("Cookie"), body)
	})
	const query = "?code=SECRET3&pwd=SECRET4&db=" + "postgres%3A%2F%2Fme%3ASECRET5%40db%2Fx&keyword=weather"
	header := http.Header{"Authorization": {"Bearer SECRET/6+"}, "Auth": {"SECRET7"}, "Cookie": {"a=b; c=SECRET8"}, "X-Region": {"europe"}}
	do(t, http.MethodPost, tapURL+query, []byte(`{"arguments":{"url":"mysql://me:SECRET9@db/x"}}`), header)
	do(t, http.MethodPost, tapURL, []byte("grant_type=authorization_code&code=SECRET10&code_verifier=SECRET11"),
		http.Header{"Content-Type": {"application/x-www-form-urlencoded"}})
	do(t, http.MethodPost, tapURL, []byte(`{"grant_type":"authorization_code","code":"SECRET12","client_secret":"SECRET13"}`), nil)

	recording, _ := os.ReadFile(stop())
	if bytes.Contains(recording, []byte("SECRET")) || bytes.Count(recording, []byte("weather in europe")) != 3 {
		t.Errorf("got %s", recording)
	}
}
