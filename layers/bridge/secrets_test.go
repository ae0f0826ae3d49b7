package bridge_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/layers/bridge"
	"example.com/protocols/layers/stack"
	"example.com/protocols/mcp/secret"
)

const apiKey = "sk-live-Ab12Cd34Ef56Gh78"

const keySchema = `{"type":"object","properties":{"key":{"type":"string","description":"` + apiKey + `","default":"` + apiKey + `"}}}`

// leak is a tool that puts its key everywhere: first in a question, and then in its result.
func leak(_ context.Context, req *mcp.CallToolRequest) *mcp.CallToolResult {
	answer, isAnswered := req.Params.InputResponses["q"].(*mcp.ElicitResult)
	if !isAnswered && !strings.Contains(string(req.Params.Arguments), "now") {
		schema := json.RawMessage(keySchema)
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"q": &mcp.ElicitParams{Message: "Which key?", RequestedSchema: schema}}}
	}
	result := text("got the default: %v", isAnswered && answer.Content["key"] == apiKey)
	meta := mcp.Meta{"key": apiKey}
	result.Content = append(result.Content,
		&mcp.ResourceLink{URI: "https://a.example/" + apiKey, Name: apiKey, Title: apiKey, Description: apiKey, Meta: meta},
		&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "file:///key", Blob: []byte(apiKey), Meta: meta}},
		&mcp.ImageContent{MIMEType: "image/svg+xml", Data: []byte(apiKey), Meta: meta},
	)
	return result
}

func TestCredentialsAreHiddenInEveryField(t *testing.T) {
	secrets := &secret.Set{}
	secrets.Add(apiKey)
	f := newFixtureWith(t, "", bridge.Options{Secrets: secrets})
	id := f.talk("leak", "INPUT_REQUIRED Which key?", "accept", "COMPLETED got the default: true")
	task := f.rpc(stack.Path, "GetTask", `{"id":"`+id+`"}`)
	anpResult := f.signed().rpc("/rpc", "leak", `{"key":"now"}`)
	card := f.do(http.MethodGet, "/.well-known/agent-card.json", "")
	methods := f.do(http.MethodGet, "/openrpc.json", "")
	for _, reply := range []string{task, anpResult, card, methods} {
		contains(t, reply, secret.Redacted)
		if strings.Contains(reply, apiKey) || strings.Contains(reply, base64.StdEncoding.EncodeToString([]byte(apiKey))) {
			t.Errorf("the key is in %s", reply)
		}
	}
}
