//go:build linux && !race

package main

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
)

// An endpoint is one way to send a request to one of our servers.
type endpoint struct {
	// request is a valid request. $ID stands for an id of its own, and
	// $VALUE for a place that takes any JSON.
	request string
	// want is in the reply to the valid request.
	want string
	// open starts the server. The function that it returns sends one request.
	open func(*testing.T) func(body string) (reply string)
}

const (
	mcpCall = `{"jsonrpc":"2.0","id":"$ID","method":"tools/call","params":{"_meta":{` +
		`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{},"x":$VALUE},` +
		`"name":"add","arguments":{"a":123,"b":456}}}`
	mcpHandshakeCall = `{"jsonrpc":"2.0","id":"$ID","method":"tools/call","params":{"_meta":{"x":$VALUE},"name":"add","arguments":{"a":123,"b":456}}}`
	a2aMessage       = `{"message":{"messageId":"m$ID","role":"ROLE_USER","parts":[{"text":"123 + 456"}],"metadata":{"x":$VALUE}}}`
	a2aCall          = `{"jsonrpc":"2.0","id":"$ID","method":"SendMessage","params":` + a2aMessage + `}`
	a2aOldCall       = `{"jsonrpc":"2.0","id":"$ID","method":"message/send","params":{"configuration":{"blocking":true},"message":` +
		`{"kind":"message","messageId":"m$ID","role":"user","parts":[{"kind":"text","text":"123 + 456"}],"metadata":{"x":$VALUE}}}}`
	anpCall = `{"jsonrpc":"2.0","id":"$ID","method":"add","x":$VALUE,"params":{"a":123,"b":456}}`
	hubCall = `{"jsonrpc":"2.0","id":"$ID","method":"x_hub.pick","params":{"skill":"none","x":$VALUE}}`
)

var (
	mcpHeader = http.Header{
		"Accept": {"application/json, text/event-stream"}, "Mcp-Protocol-Version": {"2026-07-28"},
		"Mcp-Method": {"tools/call"}, "Mcp-Name": {"add"},
	}
	a2aHeader = http.Header{"A2a-Version": {"1.0"}}

	bridgeArgs = []string{"bridge", "--", "protocols", "mcp", "serve"}
)

var endpoints = map[string]endpoint{
	"mcp stdio":   {request: mcpCall, want: `"579"`, open: overStdio},
	"mcp http":    {request: mcpCall, want: `"579"`, open: overHTTP("/mcp", mcpHeader, "mcp", "serve", "--http", "0")},
	"mcp sse":     {request: mcpHandshakeCall, want: `"579"`, open: overSSE},
	"a2a jsonrpc": {request: a2aCall, want: `"579"`, open: overHTTP("/", a2aHeader, "a2a", "serve")},
	"a2a rest":    {request: a2aMessage, want: `"579"`, open: overHTTP("/message:send", a2aHeader, "a2a", "serve")},
	"a2a 0.3":     {request: a2aOldCall, want: `"579"`, open: overHTTP("/", http.Header{}, "a2a", "serve")},
	"anp agent":   {request: anpCall, want: `"579"`, open: overHTTP("/rpc", nil, "anp", "serve")},
	"anp hub":     {request: hubCall, want: `no agent has the skill`, open: overWebSocket},
	"bridge a2a":  {request: strings.Replace(a2aCall, "123 + 456", "add a=123 b=456", 1), want: `"579"`, open: overHTTP("/a2a", a2aHeader, bridgeArgs...)},
	"bridge anp":  {request: anpCall, want: `"579"`, open: overHTTP("/rpc", nil, bridgeArgs...)},
}

// TestServersSurviveBadRequests gives each server deep, large and malformed
// requests, and wants a valid one to succeed after each. "make soak" runs it with -scale 10.
func TestServersSurviveBadRequests(t *testing.T) {
	for name, e := range endpoints {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(*seed, 0))
			send := e.open(t)
			requests := 0
			fill := func(idPrefix, value string) string {
				requests++
				return strings.NewReplacer("$ID", fmt.Sprint(idPrefix, requests), "$VALUE", value).Replace(e.request)
			}
			request := func(value string) string { return fill("bad", value) }
			sendThenCheck := func(kind, body string) string {
				reply := send(body)
				next := send(fill("valid", "1"))
				if !strings.Contains(next, e.want) {
					t.Fatalf("after the %s request %.300q, a valid one got: %.500s", kind, body, next)
				}
				return reply
			}
			wantLimit := func(kind, value string) {
				reply := sendThenCheck(kind, request(value))
				if !namesALimit.MatchString(reply) {
					t.Errorf("the reply to the %s request names no limit: %.500s", kind, reply)
				}
			}

			wantLimit("deep", nestedArrays(200+random.IntN(800)))
			wantLimit("very deep", nestedObjects(10_500**scale))
			wantLimit("often deep", "["+strings.Repeat(nestedArrays(990)+",", 500**scale)+"1]")
			wantLimit("large", `"`+strings.Repeat("x", (20<<20)**scale)+`"`)
			// This one is within the limits of most servers, so any reply will do.
			sendThenCheck("wide", request("["+strings.Repeat(nestedArrays(40)+",", 700**scale)+"1]"))
			for range 40 * *scale {
				sendThenCheck("malformed", damage(random, request("1")))
			}
		})
	}
}

var jsonValue = regexp.MustCompile(`:("[^"]*"|\d+|\{\})`)

// damage breaks a request's syntax, or gives one of its fields a wrong value.
func damage(random *rand.Rand, request string) string {
	at := 1 + random.IntN(len(request)-1)
	switch random.IntN(4) {
	case 0:
		return request[:at]
	case 1:
		return request[:at] + []string{"\xff", "\x00", `"`, `\`, "{", "]"}[random.IntN(6)] + request[at:]
	}
	values := jsonValue.FindAllStringIndex(request, -1)
	value := values[random.IntN(len(values))]
	wrong := []string{"null", "true", "[]", "{}", `""`, "-1", "1e999", "[null]", `"\ud800"`}[random.IntN(9)]
	return request[:value[0]] + ":" + wrong + request[value[1]:]
}

// post returns the status and body of the reply, or the error in their place.
func post(client *http.Client, address string, header http.Header, body string) string {
	req, err := http.NewRequest(http.MethodPost, address, strings.NewReader(body))
	if err != nil {
		return err.Error()
	}
	maps.Copy(req.Header, header)
	req.Header.Set("Content-Type", "application/json")
	resp, err := client.Do(req)
	if err != nil {
		return err.Error()
	}
	defer resp.Body.Close()
	reply, _ := io.ReadAll(resp.Body) // A part of the reply is worth showing too.
	return resp.Status + " " + string(reply)
}

// originOf cuts the path off a server's URL, and spells ws as http.
func originOf(t *testing.T, address string) string {
	u, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return "http://" + u.Host
}

// overHTTP posts to path on the server that args start. With a nil header, it signs each request.
func overHTTP(path string, header http.Header, args ...string) func(*testing.T) func(string) string {
	return func(t *testing.T) func(string) string {
		address := originOf(t, serveCapped(t, args...)) + path
		client := &http.Client{}
		if header == nil {
			client.Transport = &auth.Transport{Signer: auth.Signer{Identity: publishIdentity(t)}, Base: http.DefaultTransport}
		}
		return func(body string) string { return post(client, address, header, body) }
	}
}

// publishIdentity returns a new identity whose DID document is served on localhost.
func publishIdentity(t *testing.T) *did.Identity {
	mux := http.NewServeMux()
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	id, err := did.New(strings.Replace(site.URL, "http://127.0.0.1", "localhost", 1))
	if err != nil {
		t.Fatal(err)
	}
	mux.Handle("/", id.Handler())
	return id
}

// marker is a request that is always answered. A bad request may get no reply,
// so on a stream this one follows it, and we read up to the reply to this one.
const marker = `{"jsonrpc":"2.0","id":"marker","method":"ping"}`

// exchange sends body on a stream, and returns the replies that it causes.
func exchange(body string, write func(string), read func() (string, error)) string {
	write(body)
	lastID := `"id":"valid`
	if !strings.Contains(body, lastID) {
		write(marker)
		lastID = `"id":"marker"`
	}
	var replies strings.Builder
	for {
		reply, err := read()
		replies.WriteString(reply)
		if err != nil {
			return replies.String() + err.Error()
		}
		if strings.Contains(reply, lastID) {
			return replies.String()
		}
	}
}

func overStdio(t *testing.T) func(string) string {
	stdin, stdout := startCapped(t, "mcp", "serve")
	write := func(line string) { fmt.Fprintln(stdin, line) } // If the server is gone, the read fails too.
	read := func() (string, error) { return stdout.ReadString('\n') }
	return func(body string) string { return exchange(body, write, read) }
}

// overSSE sends each request in a session of its own, on MCP's old HTTP+SSE transport.
func overSSE(t *testing.T) func(string) string {
	origin := originOf(t, serveCapped(t, "mcp", "serve", "--http", "0"))
	return func(body string) string {
		resp, err := http.Get(origin + "/sse")
		if err != nil {
			return err.Error()
		}
		defer resp.Body.Close()
		events := bufio.NewReader(resp.Body)
		read := func() (string, error) {
			for {
				line, err := events.ReadString('\n')
				if data, ok := strings.CutPrefix(line, "data: "); ok || err != nil {
					return strings.TrimSpace(data), err
				}
			}
		}
		path, _ := read() // A broken stream fails the later reads too.
		statuses := ""
		write := func(body string) { statuses += post(http.DefaultClient, origin+path, nil, body) }
		write(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2024-11-05","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`)
		_, _ = read()
		write(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
		replies := exchange(body, write, read)
		return statuses + replies
	}
}

// overWebSocket joins the hub as a new agent for each request, since the hub may hang up on a bad one.
func overWebSocket(t *testing.T) func(string) string {
	address := originOf(t, serveCapped(t, "anp", "hub")) + "/"
	return func(body string) string {
		header := http.Header{}
		auth.Signer{Identity: publishIdentity(t)}.Sign(auth.Message{Method: http.MethodGet, TargetURI: address}).SetHeaders(header)
		conn, _, err := websocket.DefaultDialer.Dial(strings.Replace(address, "http", "ws", 1), header) //nolint:bodyclose // The dialer does.
		if err != nil {
			return err.Error()
		}
		defer conn.Close()
		// A write fails if the hub has hung up, and its reason is then still there to read.
		write := func(text string) { _ = conn.WriteMessage(websocket.TextMessage, []byte(text)) }
		read := func() (string, error) {
			_, reply, err := conn.ReadMessage()
			return string(reply), err
		}
		return exchange(body, write, read)
	}
}
