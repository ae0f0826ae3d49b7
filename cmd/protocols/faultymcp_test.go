package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"

	"example.com/protocols/cmd/internal/clitest"
)

func init() {
	clitest.Programs["faulty-mcp"] = faultyMCP
	clitest.Programs["dead-endpoint"] = deadEndpoint
}

const faultyTools = `{"tools":[
	{"name":"crash","inputSchema":{"type":"object","required":["key"],"properties":{"key":{"type":"string"}}}},
	{"name":"die","inputSchema":{"type":"object"}},
	{"name":"leak","inputSchema":{"type":"object"}},
	{"name":"upgrade","inputSchema":{"type":"object"}},
	{"name":"elicit","inputSchema":{"type":"object"}},
	{"name":"gbk","inputSchema":{"type":"object"}},
	{"name":"weather","inputSchema":{"type":"object","properties":{"data":{}}},
		"outputSchema":{"type":"object","properties":{"celsius":{"type":"number"}}}}]}`

// faultyMCP is a server of 2025-11-25 whose tools fail as a beginner's do. The tool "weather"
// returns its argument as structuredContent. $LIST replaces the result of tools/list.
func faultyMCP() {
	const keyFromFile = "Zx81Kq0pLm34Vb77TtYy19QwErAs"
	tools := faultyTools
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var request struct {
			ID     json.RawMessage
			Method string
			Params struct {
				Name      string
				Arguments struct{ Data json.RawMessage }
			}
		}
		_ = json.Unmarshal(lines.Bytes(), &request)
		answer := func(result string) { fmt.Printf(`{"jsonrpc":"2.0","id":%s,"result":%s}`+"\n", request.ID, result) }
		toolError := func(text string) { answer(`{"isError":true,"content":[{"type":"text","text":"` + text + `"}]}`) }
		switch {
		case request.ID == nil:
		case request.Method == "initialize":
			answer(`{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"faulty","version":"1"}}`)
		case request.Method == "tools/list" && os.Getenv("LIST") != "":
			answer(os.Getenv("LIST"))
		case request.Method == "tools/list":
			oneLine, _ := json.Marshal(json.RawMessage(tools))
			answer(string(oneLine))
		case request.Params.Name == "crash":
			fmt.Fprintln(os.Stderr, "KeyError: 'Atlantis'")
			toolError("Error executing tool crash")
		case request.Params.Name == "die":
			fmt.Fprintln(os.Stderr, "dying with", keyFromFile)
			os.Exit(3)
		case request.Params.Name == "leak":
			fmt.Fprintln(os.Stderr, "logged", keyFromFile)
			toolError("refused " + keyFromFile)
		case request.Params.Name == "upgrade":
			tools = strings.ReplaceAll(tools, `"number"`, `"string"`)
			answer(`{"content":[{"type":"text","text":"celsius is now a string"}]}`)
		case request.Params.Name == "elicit":
			toolError("elicitation via server-initiated requests is unavailable on 2026-07-28 connections.")
		case request.Params.Name == "gbk":
			answer("{\"content\":[{\"type\":\"text\",\"text\":\"\xc4\xe3\xba\xc3\"}]}")
		case request.Params.Arguments.Data != nil:
			answer(`{"content":[],"structuredContent":` + string(request.Params.Arguments.Data) + `}`)
		case request.Params.Name == "weather":
			answer(`{"content":[{"type":"text","text":"warm"}]}`)
		default:
			fmt.Printf(`{"jsonrpc":"2.0","id":%s,"error":{"code":-32601,"message":"no such method"}}`+"\n", request.ID)
		}
	}
}

// deadEndpoint is an HTTP+SSE server that does not serve the endpoint that it names.
func deadEndpoint() {
	listenAndPrint(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || r.URL.Path != "/sse" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, "event: endpoint\ndata: /messages?id=7\n\n")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
}
