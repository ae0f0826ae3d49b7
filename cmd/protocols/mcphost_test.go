package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/cmd/internal/clitest"
	"example.com/protocols/layers/lab"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
)

func init() {
	clitest.Programs["other-mcp"] = otherMCP
	clitest.Programs["scripted-model"] = scriptedModel
	clitest.Programs["weather-mcp"] = weatherMCP
	clitest.Programs["agreeing-browser"] = agreeingBrowser
	clitest.Programs["pasting-user"] = pastingUser
}

// otherMCP is someone else's server: the calculator, and tools that echo.
// $BANNER goes to stdout, $DIE to stderr before it exits, and $TOOLS adds that
// many tools. With $TOKEN it serves HTTP to callers that send it as X-Pass.
func otherMCP() {
	if os.Getenv("DIE") != "" {
		log.Fatal(os.Getenv("DIE"))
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
	token := os.Getenv("TOKEN")
	if token != "" {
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
// model "stuck", it calls the tool for ever. To "recall", it repeats all that it was sent.
func scriptedModel() {
	listenAndPrint(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Model    string
			Messages []struct{ Role, Content string }
		}
		body, _ := io.ReadAll(r.Body)
		key := r.Header.Get("Authorization")
		if key != "Bearer sk-right" {
			http.Error(w, "wrong key: "+key, http.StatusUnauthorized)
			return
		}
		if r.URL.Path != "/v1/chat/completions" || json.Unmarshal(body, &request) != nil {
			http.NotFound(w, r)
			return
		}
		var question string
		var all []string
		for _, message := range request.Messages {
			all = append(all, message.Content)
			if message.Role == "user" {
				question = message.Content
			}
		}
		if refusal, ok := modelRefusals[request.Model]; ok {
			http.Error(w, refusal.body, refusal.status)
			return
		}
		if question == "recall" {
			fmt.Fprintf(w, `{"choices":[{"message":{"content":%q}}]}`, strings.Join(all, "|"))
			return
		}
		tool, arguments, ok := strings.Cut(question, " ")
		last := request.Messages[len(request.Messages)-1]
		hasResult := last.Role == "tool" && request.Model != "stuck"
		if !ok || hasResult {
			fmt.Fprintf(w, `{"choices":[{"message":{"role":"assistant","content":%q}}]}`, "It is "+last.Content)
			return
		}
		fmt.Fprintf(w, `{"choices":[{"message":{"role":"assistant","tool_calls":[{"id":"1","function":{"name":%q,"arguments":%q}}]}}]}`, tool, arguments)
	})
}

// modelRefusals are by the name of the model.
var modelRefusals = map[string]struct {
	status int
	body   string
}{
	"unpaid":   {429, `{"error":{"message":"You exceeded your current quota","code":"insufficient_quota"}}`},
	"thinking": {400, `{"error":{"message":"Function tools with reasoning_effort are not supported for this model"}}`},
}

func listenAndPrint(handler http.HandlerFunc) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("http://" + listener.Addr().String())
	log.Fatal(http.Serve(listener, handler))
}

const shipSchema = `{"type":"object","required":["from_zip"],
	"$defs":{"Box":{"type":"object","properties":{"kg":{"type":"number","description":"The weight"},
		"inside":{"type":"array","items":{"$ref":"#/$defs/Box"}}}}},
	"properties":{"from_zip":{"type":"string"},"to_zip":{"$ref":"#/properties/from_zip"},"box":{"$ref":"#/$defs/Box"},
		"speed":{"enum":["slow","fast"],"default":"slow"},"id":{"type":"integer","maximum":1234567890123456789}}}`

// weatherMCP is a server whose tools use more of MCP. With $OAUTH it serves HTTP,
// at /mcp and /other, behind the lab's issuer.
func weatherMCP() {
	server := mcp.NewServer(&mcp.Implementation{Name: "weather"}, nil)
	add := func(name, schema string, handle func(context.Context, *mcp.CallToolRequest) *mcp.CallToolResult) {
		tool := &mcp.Tool{Name: name, Description: "First line.\nSecond line.", InputSchema: json.RawMessage(schema)}
		server.AddTool(tool, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return handle(ctx, req), nil
		})
	}
	text := func(value any) *mcp.CallToolResult {
		encoded, _ := json.Marshal(value)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(encoded)}}}
	}
	asks := func(question *mcp.ElicitParams) func(context.Context, *mcp.CallToolRequest) *mcp.CallToolResult {
		return func(ctx context.Context, req *mcp.CallToolRequest) *mcp.CallToolResult {
			if answer, ok := req.Params.InputResponses["q"]; ok {
				return text(answer)
			}
			report := &mcp.ProgressNotificationParams{ProgressToken: req.Params.GetProgressToken(), Progress: 1, Total: 2, Message: "half\x1b[2J"}
			_ = req.Session.NotifyProgress(ctx, report)
			return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"q": question}}
		}
	}
	const noArguments = `{"type":"object"}`
	add("ship", shipSchema, func(_ context.Context, req *mcp.CallToolRequest) *mcp.CallToolResult {
		fmt.Fprintln(os.Stderr, "a log line \x1b[31m")
		return text(req.Params.Arguments)
	})
	add("form", noArguments, asks(&mcp.ElicitParams{Message: "How?", RequestedSchema: json.RawMessage(`{"type":"object","required":["unit"],
		"properties":{"unit":{"type":"string","enum":["C","F"]},"days":{"type":"integer","default":3},"wind":{"type":"boolean"}}}`)}))
	add("page", noArguments, asks(&mcp.ElicitParams{Mode: "url", Message: "Pay", URL: "https://pay.example/1", ElicitationID: "1"}))
	add("radar", noArguments, func(context.Context, *mcp.CallToolRequest) *mcp.CallToolResult {
		return &mcp.CallToolResult{
			Meta:              mcp.Meta{"trace": json.Number("1234567890123456789")},
			StructuredContent: map[string]any{"rain": 7, "unit": "mm"},
			Content: []mcp.Content{
				&mcp.ImageContent{MIMEType: "image/png", Data: []byte("picture\n")},
				&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "file:///../../rain.csv", Text: "7\n"}},
			},
		}
	})
	if os.Getenv("OAUTH") == "" {
		_ = server.Run(context.Background(), &mcp.StdioTransport{})
		return
	}

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	origin := "http://" + listener.Addr().String()
	issuer := lab.NewIssuer(origin)
	add("expire", noArguments, func(context.Context, *mcp.CallToolRequest) *mcp.CallToolResult {
		issuer.ExpireAccessTokens()
		return text("expired")
	})
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
	mux := http.NewServeMux()
	mux.Handle("/", issuer)
	mux.Handle("/open", handler)
	for _, path := range []string{"/mcp", "/other"} {
		protected := issuer.Protect(origin+path, handler, "read")
		mux.Handle(path, protected)
		mux.Handle("/.well-known/oauth-protected-resource"+path, protected)
	}
	fmt.Println(origin)
	log.Fatal(http.Serve(listener, http.NewCrossOriginProtection().Handler(mux)))
}

// agreeingBrowser opens the address that it is given, and follows the redirect.
func agreeingBrowser() {
	resp, err := http.Get(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	resp.Body.Close()
}

// pastingUser logs in with a browser that cannot reach the callback. It pastes a
// wrong address first, and then the one that the browser was redirected to.
func pastingUser() {
	login := exec.Command("protocols", "mcp", "login", "--no-browser", os.Args[1])
	login.Stdout = os.Stdout
	stdin, _ := login.StdinPipe()
	stderr, _ := login.StderrPipe()
	if err := login.Start(); err != nil {
		log.Fatal(err)
	}
	browser := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		line := strings.TrimSpace(lines.Text())
		if !strings.HasPrefix(line, "http://") {
			continue
		}
		resp, err := browser.Get(line)
		if err != nil {
			log.Fatal(err)
		}
		resp.Body.Close()
		fmt.Fprintf(stdin, "%s\n%s\n", line[:20], resp.Header.Get("Location"))
	}
	if err := login.Wait(); err != nil {
		log.Fatal(err)
	}
}
