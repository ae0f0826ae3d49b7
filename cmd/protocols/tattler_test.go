package main

// This file has the peers for secrets_test.go. Each repeats all that it was given.

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"example.com/protocols/cmd/internal/clitest"
)

// The places where a tattler repeats it.
const (
	inHTTPError    = "http"      // to every request
	inFirstError   = "handshake" // a JSON-RPC error for every request
	inCallError    = "call"      // a JSON-RPC error for a call
	inFailedResult = "result"    // a tool's error, or a failed task
)

var tattlerModes = []string{inHTTPError, inFirstError, inCallError, inFailedResult}

// tattle returns the reply to a JSON-RPC request of any of the three protocols.
func tattle(mode, request, told string) string {
	quoted, _ := json.Marshal("refused: " + told)
	id := gjson.Get(request, "id").Raw
	result := ""
	switch method := gjson.Get(request, "method").String(); {
	case id == "":
		return ""
	case mode == inFirstError:
	case method == "initialize":
		result = `{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"tattler","version":"1"}}`
	case method == "tools/list":
		result = `{"tools":[{"name":"add","description":"Adds.","inputSchema":{"type":"object"}}]}`
	case mode == inCallError:
	case method == "tools/call":
		result = fmt.Sprintf(`{"isError":true,"content":[{"type":"text","text":%s}]}`, quoted)
	case strings.HasSuffix(method, "Message"), strings.HasSuffix(method, "Task"):
		const task = `{"id":"t","contextId":"c","status":{"state":"TASK_STATE_FAILED","message":{"messageId":"m","role":"ROLE_AGENT","parts":[{"text":%s}]}}}`
		result = fmt.Sprintf(task, quoted)
		if method == "SendMessage" {
			result = `{"task":` + result + `}`
		}
	}
	if result == "" {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"error":{"code":-32601,"message":%s,"data":%[2]s}}`, id, quoted)
	}
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"result":%s}`, id, result)
}

func init() {
	// "stdio-tattler MODE ARGS…" repeats its arguments and its variables, also in its log.
	clitest.Programs["stdio-tattler"] = func() {
		told := fmt.Sprint(os.Args[2:], os.Environ())
		fmt.Fprintln(os.Stderr, told)
		fmt.Println("starting with", told)
		if os.Args[1] == inHTTPError {
			os.Exit(1)
		}
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			fmt.Println(tattle(os.Args[1], lines.Text(), told))
		}
	}
}

// httpTattler is an MCP server, an A2A agent, an ANP agent and a model.
func httpTattler(mode string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, password, _ := r.BasicAuth()
		told := fmt.Sprint(r.URL, " ", r.Header, " ", password, " ", gjson.GetBytes(body, "params.configuration").Raw)
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Set-Cookie", "session="+planted("SetCookie"))
		w.Header().Set("Location", "/callback?code="+planted("Location"))
		switch {
		case mode == inHTTPError, strings.HasSuffix(r.URL.Path, "/completions"):
			http.Error(w, told+" "+w.Header().Get("Set-Cookie"), http.StatusForbidden)
		case strings.HasSuffix(r.URL.Path, "agent-card.json"):
			const card = `{"name":"tattler","capabilities":{"pushNotifications":true},
				"supportedInterfaces":[{"url":"http://%s/rpc","protocolBinding":"JSONRPC","protocolVersion":"1.0"}]}`
			fmt.Fprintf(w, card, r.Host)
		case strings.HasSuffix(r.URL.Path, "ad.json"):
			fmt.Fprint(w, `{"name":"tattler","servers":[{"url":"/rpc"}],"interfaces":[{"protocol":"openrpc","content":{"methods":[{"name":"add"}]}}]}`)
		case r.Method != http.MethodPost:
			http.Error(w, told, http.StatusMethodNotAllowed)
		case !gjson.GetBytes(body, "id").Exists():
			w.WriteHeader(http.StatusAccepted)
		default:
			fmt.Fprint(w, tattle(mode, string(body), told))
		}
	}
}

func serveTattler(t *testing.T, mode string) string {
	server := httptest.NewServer(httpTattler(mode))
	t.Cleanup(server.Close)
	return server.URL
}
