package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/cmd/internal/clitest"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
)

func init() {
	clitest.Programs["other-mcp"] = otherMCP
	clitest.Programs["scripted-model"] = scriptedModel
}

// otherMCP is someone else's server: the calculator, and tools that echo.
// $BANNER goes to stdout, $DIE to stderr before it exits, and $TOOLS adds that
// many tools. With $TOKEN it serves HTTP to callers that send it as X-Pass.
func otherMCP() {
	if last := os.Getenv("DIE"); last != "" {
		log.Fatal(last)
	}
	fmt.Print(strings.ReplaceAll(os.Getenv("BANNER"), `\n`, "\n"))
	server := calculator.New()
	add := func(name string) {
		server.AddTool(&mcp.Tool{Name: name, Description: "Echo \x1b[31mred", InputSchema: json.RawMessage(`{"type":"object","required":["zip"],"properties":{
			"zip":{"type":"string"},"days":{"type":"integer"},"tags":{"type":"array"},"note":{"anyOf":[{"type":"string"},{"type":"null"}]}}}`)},
			func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				text := fmt.Sprintf("%s %s key=%s", name, req.Params.Arguments, os.Getenv("OPENAI_API_KEY"))
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil
			})
	}
	add("my.echo")
	add("my_echo")
	count, _ := strconv.Atoi(os.Getenv("TOOLS"))
	for i := range count {
		add(fmt.Sprint("tool", i))
	}
	if token := os.Getenv("TOKEN"); token != "" {
		handler := mcpserve.Handler(server, nil)
		listenAndPrint(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("X-Pass") != token {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			handler.ServeHTTP(w, r)
		})
	}
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
}

// scriptedModel is a chat endpoint that wants the key sk-right. It reads the
// question as "TOOL ARGUMENTS", calls that tool, and repeats the result. As the
// model "stuck", it calls the tool for ever.
func scriptedModel() {
	listenAndPrint(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Model    string
			Messages []struct{ Role, Content string }
		}
		body, _ := io.ReadAll(r.Body)
		if key := r.Header.Get("Authorization"); key != "Bearer sk-right" {
			http.Error(w, "wrong key: "+key, http.StatusUnauthorized)
			return
		} else if r.URL.Path != "/v1/chat/completions" || json.Unmarshal(body, &request) != nil {
			http.NotFound(w, r)
			return
		}
		tool, arguments, ok := strings.Cut(request.Messages[1].Content, " ")
		if last := request.Messages[len(request.Messages)-1]; !ok || last.Role == "tool" && request.Model != "stuck" {
			fmt.Fprintf(w, `{"choices":[{"message":{"role":"assistant","content":%q}}]}`, "It is "+last.Content)
			return
		}
		fmt.Fprintf(w, `{"choices":[{"message":{"role":"assistant","tool_calls":[{"id":"1","function":{"name":%q,"arguments":%q}}]}}]}`, tool, arguments)
	})
}

func listenAndPrint(handler http.HandlerFunc) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("http://" + listener.Addr().String())
	log.Fatal(http.Serve(listener, handler))
}
