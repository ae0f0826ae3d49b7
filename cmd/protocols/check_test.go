package main

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"

	"example.com/protocols/cmd/internal/clitest"
	"example.com/protocols/cmd/internal/mcpclient"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/lab"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
	"example.com/protocols/mcp/oauth"
)

func init() {
	clitest.Programs["chatty-server"] = func() {
		fmt.Printf("\x1b[32mstarted\x1b[0m key=%s mode=%s\n", os.Getenv("API_KEY"), os.Getenv("MODE"))
		os.Args = []string{"protocols", "mcp", "serve"}
		main()
	}
	clitest.Programs["sloppy-server"] = sloppyServer
	clitest.Programs["check-login-server"] = serveWithSavedLogin
	clitest.Programs["leaky-program"] = func() {
		fmt.Fprintln(os.Stderr, "cannot reach", os.Getenv("DATABASE_URL"))
		fmt.Fprintln(os.Stderr, "ModuleNotFoundError: No module named 'mcp'")
		os.Exit(1)
	}
	clitest.Programs["tattling-server"] = func() {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, "bad token "+r.Header.Get("Authorization")+" for "+r.URL.String(), http.StatusUnauthorized)
		}))
		fmt.Println(server.URL)
		select {}
	}
}

// sloppyServer answers an unknown tool as the Python SDK does, and its tool
// reports an error as a success. $FIELDS is added to that tool's entry.
func sloppyServer() {
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		request := probe.Reply{Body: lines.Text()}
		outcome := `"error":{"code":-32601,"message":"no such method"}`
		switch request.Get("method").Str + " " + request.Get("params.name").Str {
		case "initialize ":
			outcome = `"result":{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"a","version":"1"}}`
		case "ping ":
			outcome = `"result":{}`
		case "tools/list ":
			outcome = `"result":{"tools":[{"name":"divide","inputSchema":{"type":"object"}` + os.Getenv("FIELDS") + `}]}`
		case "tools/call divide":
			outcome = `"result":{"content":[{"type":"text","text":"Error: division by zero"}]}`
		case "tools/call protocols_check_no_such_name":
			outcome = `"result":{"isError":true,"content":[{"type":"text","text":"Unknown tool: protocols_check_no_such_name"}]}`
		}
		if request.Get("id").Exists() {
			fmt.Printf(`{"jsonrpc":"2.0","id":%s,%s}`+"\n", request.Get("id").Raw, outcome)
		}
	}
}

// serveWithSavedLogin serves the calculator behind OAuth, logs in to it, and
// saves that login for the user. Its one prompt fails, and repeats the token.
func serveWithSavedLogin() {
	mux := http.NewServeMux()
	site := httptest.NewServer(mux).URL
	issuer := lab.NewIssuer(site)
	server := mcpserve.Handler(calculator.New(), nil)
	protected := issuer.Protect(site+"/mcp", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Method") == "prompts/get" {
			http.Error(w, "failed for "+r.Header.Get("Authorization"), http.StatusInternalServerError)
			return
		}
		server.ServeHTTP(w, r)
	}))
	mux.Handle("/", issuer)
	mux.Handle("/mcp", protected)
	mux.Handle("/.well-known/oauth-protected-resource/", protected)

	browser := func(ctx context.Context, address string) (url.Values, error) {
		w := httptest.NewRecorder()
		issuer.ServeHTTP(w, httptest.NewRequestWithContext(ctx, http.MethodGet, address, nil))
		return oauth.ReadAnswer(address, w.Header().Get("Location"))
	}
	login, err := oauth.LogIn(context.Background(), site+"/mcp", "http://127.0.0.1/callback", browser, oauth.Options{})
	if err != nil {
		panic(err)
	}
	logins, _ := mcpclient.Logins() // A script always has a home folder.
	if err := logins.Save(context.Background(), login); err != nil {
		panic(err)
	}
	fmt.Println(site + "/mcp")
	select {}
}
