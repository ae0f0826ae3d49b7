//go:build interop

package interop

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/message"
)

// The SDK parses our ad.json and OpenRPC and checks our DID document, and we
// accept its document and its signed requests.
func TestANPPythonClient(t *testing.T) {
	url := serve(t, "XDG_DATA_HOME="+t.TempDir(), protocols(t), "anp", "serve")
	contains(t, run(t, "python", "py/anp_client.py", url, t.TempDir()),
		"tools: add divide multiply subtract", "sum: 579", "error: RPC -32000", "resolved: True",
		`first: 200 {"jsonrpc":"2.0","id":1,"result":"3"}`,
		`replay: 401 {"error":"invalid_nonce"`,
		`legacy: 401 {"error":"invalid_request","error_description":"the legacy`)
}

// The SDK's verifier accepts our documents and signed requests, and we read
// its description, its OpenRPC (which needs a signed GET) and its document.
func TestANPPythonAgent(t *testing.T) {
	url := serve(t, "python", "py/anp_agent.py")

	t.Run("command", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "id.json")
		caller := strings.TrimSpace(run(t, protocols(t), "anp", "id", "new", "--id", file))
		call := func(args ...string) string {
			return run(t, append([]string{protocols(t), "anp", "call", "--id", file}, args...)...)
		}
		var remote struct{ DID string }
		if err := json.Unmarshal([]byte(call(url, "--json")), &remote); err != nil {
			t.Fatal(err)
		}
		contains(t, call(url), "add(a, b)", "greet(word)")
		contains(t, call(remote.DID, "add", "a=123", "b=456"), "579")
		contains(t, call(url, "greet", "word=123"), `"word":"123"`, caller)
		contains(t, run(t, protocols(t), "anp", "resolve", remote.DID), "X25519")
	})

	t.Run("library", func(t *testing.T) {
		mux := http.NewServeMux()
		site := httptest.NewServer(mux)
		defer site.Close()
		id, err := did.New(strings.Replace(site.URL, "http://127.0.0.1", "localhost", 1))
		if err != nil {
			t.Fatal(err)
		}
		mux.Handle("/", id.Handler(did.Service{ID: "#ad", Type: "AgentDescription", ServiceEndpoint: "https://a.example/计算?a=1&b=<2>"}))
		if _, err := agent.NewClient(id, fetch.Local()).Open(t.Context(), url); err != nil {
			t.Errorf("a document with & and Chinese in it: %v", err)
		}

		// The verifier is really at work: it refuses the same DID with another key.
		other, _ := did.New("localhost")
		id.Key = other.Key
		_, err = agent.NewClient(id, fetch.Local()).Open(t.Context(), url)
		if status, ok := errors.AsType[*fetch.StatusError](err); !ok || status.StatusCode != http.StatusUnauthorized {
			t.Errorf("an impostor: %v", err)
		}
	})
}

// Our hub finds a message service in a document that the SDK wrote. The SDK
// verifies the request that our hub forwards there, and the origin proof in it.
func TestANPPythonVerifiesAForwardedMessage(t *testing.T) {
	service := serve(t, "python", "py/anp_hub.py")
	bob, err := fetch.Get(t.Context(), fetch.Local(), service, did.MaxLength)
	if err != nil {
		t.Fatal(err)
	}
	hubURL := serve(t, "XDG_DATA_HOME="+t.TempDir(), protocols(t), "anp", "hub")
	output, _ := command(t, protocols(t), "anp", "hub", "ask", hubURL, "math", "1 < 2 & 你好", "--to", string(bob)).CombinedOutput()
	hubDID := strings.Replace(hubURL, "http://localhost:", "did:wba:localhost%3A", 1)
	contains(t, string(output), "verified '1 < 2 & 你好' from the hub "+hubDID)

	// The verifier is really at work: it refuses the same hub with another key.
	alice := publishedIdentity(t, hubURL)
	params, err := message.Sign(auth.Signer{Identity: alice}, string(bob), "m-1", message.Body{Text: new("hi")})
	if err != nil {
		t.Fatal(err)
	}
	name, _ := did.Parse(hubDID)
	impostor := auth.NewClient(name.WithKey(alice.Key), fetch.Local())
	body := fmt.Appendf(nil, `{"jsonrpc":"2.0","id":"1","method":"direct.send","params":%s}`, params)
	response, err := fetch.Post(t.Context(), impostor, service+"messages", body, 1<<20)
	contains(t, fmt.Sprint(string(response), err), "refused: ")
}

// The SDK's second server framework, FastANP, publishes other shapes than OpenANP.
func TestANPPythonFastAgent(t *testing.T) {
	url := serve(t, "python", "py/anp_fast_agent.py")
	contains(t, run(t, protocols(t), "anp", "call", url), "ship(zip_code, parcel)", "count(")
	contains(t, run(t, protocols(t), "anp", "call", url, "ship", "zip_code=94105", `parcel={"grams":1234567890123456789}`),
		`"zip_code":"94105"`, `"grams":1234567890123456789`)
	contains(t, run(t, protocols(t), "anp", "call", url, "count", "word=12345"), "5")
}
