package main

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"

	"example.com/protocols/cmd/internal/clitest"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
)

func init() { clitest.Programs["odd-provider"] = oddProvider }

// oddProvider is an MCP server and its authorization server, with the habits of real ones.
// It answers unknown paths with its home page, has only OpenID's metadata, and accepts
// only a redirect URL on localhost. A file named after a path, such as "token", replaces
// that path's reply with its own status and body. The file "denied" holds the browser's error.
func oddProvider() {
	mcp := mcpserve.Handler(calculator.New(), nil)
	listenAndPrint(func(w http.ResponseWriter, r *http.Request) {
		site := "http://" + r.Host
		name := strings.TrimPrefix(strings.TrimPrefix(r.URL.Path, "/.well-known"), "/")
		w.Header().Set("Content-Type", "application/json")
		if reply, err := os.ReadFile(name); err == nil {
			status, _ := strconv.Atoi(string(reply[:3]))
			w.WriteHeader(status)
			fmt.Fprint(w, strings.ReplaceAll(string(reply[3:]), "SITE", site))
			return
		}
		switch name {
		case "mcp":
			if r.Header.Get("Authorization") != "Bearer the-access-token" {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			mcp.ServeHTTP(w, r)
		case "oauth-protected-resource":
			fmt.Fprintf(w, `{"resource":"%[1]s/mcp","authorization_servers":["%[1]s"]}`, site)
		case "openid-configuration":
			fmt.Fprintf(w, `{"issuer":"%[1]s","authorization_endpoint":"%[1]s/agree","token_endpoint":"%[1]s/token",
				"registration_endpoint":"%[1]s/register","response_types_supported":["code"],"code_challenge_methods_supported":["S256"]}`, site)
		case "agree":
			answer := url.Values{"state": {r.FormValue("state")}, "code": {"the-code"}}
			denied, _ := os.ReadFile("denied")
			if !strings.HasPrefix(r.FormValue("redirect_uri"), "http://localhost:") {
				denied = []byte("invalid_request")
			}
			if denied != nil {
				answer.Del("code")
				answer.Set("error", strings.TrimSpace(string(denied)))
			}
			http.Redirect(w, r, r.FormValue("redirect_uri")+"?"+answer.Encode(), http.StatusFound)
		case "token":
			fmt.Fprint(w, `{"access_token":"the-access-token","refresh_token":"the-refresh-token"}`)
		default:
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, "<html>Welcome</html>")
		}
	})
}
