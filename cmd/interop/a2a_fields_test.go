//go:build interop

package interop

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/protocols/a2a/remote"
)

const wholeAnswer = "Hello, world"

// Each sample has a card, a finished task, and the same task as a stream.
const modernSample = `{
"card": {"name": "peer", "description": "d", "version": "1", "documentationUrl": "https://a.example", "iconUrl": "https://a.example",
	"provider": {"organization": "o", "url": "https://a.example"},
	"supportedInterfaces": [{"url": "URL", "protocolBinding": "JSONRPC", "protocolVersion": "1.0", "tenant": ""}],
	"capabilities": {"streaming": true, "pushNotifications": false, "extendedAgentCard": false,
		"extensions": [{"uri": "urn:x", "required": false, "params": {"a": 1}}]},
	"securitySchemes": {"key": {"apiKeySecurityScheme": {"location": "header", "name": "X-Key"}},
		"login": {"oauth2SecurityScheme": {"flows": {"clientCredentials": {"tokenUrl": "https://a.example", "scopes": {"read": "r"}}}}}},
	"securityRequirements": [{"schemes": {"login": {"list": ["read"]}}}],
	"signatures": [{"protected": "e30", "signature": "e30"}],
	"defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"],
	"skills": [{"id": "s", "name": "n", "description": "d", "tags": ["t"], "examples": ["e"], "inputModes": ["text/plain"]}]},
"result": {"task": {"id": "t", "contextId": "c", "metadata": {"a": 1},
	"status": {"state": "TASK_STATE_COMPLETED", "timestamp": "2027-01-02T10:00:00Z",
		"message": {"messageId": "s", "role": "ROLE_AGENT", "parts": [{"text": "done"}]}},
	"history": [{"messageId": "m", "role": "ROLE_USER", "taskId": "t", "referenceTaskIds": ["r"], "extensions": ["urn:x"], "parts": [{"text": "hello"}]}],
	"artifacts": [{"artifactId": "a", "name": "n", "description": "d", "parts": [{"text": "Hello, ", "mediaType": "text/plain"}, {"text": "world"}]},
		{"artifactId": "b", "parts": [{"data": {"a": 1}, "metadata": {"a": 1}}, {"raw": "aGk=", "filename": "f"}, {"url": "https://a.example"}]}]}},
"events": [{"task": {"id": "t", "contextId": "c", "status": {"state": "TASK_STATE_SUBMITTED"}}},
	{"statusUpdate": {"taskId": "t", "contextId": "c", "status": {"state": "TASK_STATE_WORKING"}, "metadata": {"a": 1}}},
	{"artifactUpdate": {"taskId": "t", "contextId": "c", "append": false, "artifact": {"artifactId": "a", "parts": [{"text": "Hello, "}]}}},
	{"artifactUpdate": {"taskId": "t", "contextId": "c", "append": true, "lastChunk": true, "artifact": {"artifactId": "a", "parts": [{"text": "world"}]}}},
	{"statusUpdate": {"taskId": "t", "contextId": "c", "status": {"state": "TASK_STATE_COMPLETED"}}}]}`

const legacySample = `{
"card": {"name": "peer", "description": "d", "version": "1", "url": "URL", "protocolVersion": "0.3.0", "preferredTransport": "JSONRPC",
	"additionalInterfaces": [{"url": "URL", "transport": "JSONRPC"}], "supportsAuthenticatedExtendedCard": false,
	"capabilities": {"streaming": true, "stateTransitionHistory": false},
	"securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}, "login": {"type": "oauth2", "flows": {
		"implicit": {"authorizationUrl": "https://a.example", "scopes": {}}, "password": {"tokenUrl": "https://a.example", "scopes": {}}}}},
	"security": [{"login": ["read"]}], "defaultInputModes": ["text"], "defaultOutputModes": ["text"],
	"skills": [{"id": "s", "name": "n", "description": "d", "tags": ["t"], "security": [{"bearer": []}]}]},
"result": {"kind": "task", "id": "t", "contextId": "c", "metadata": {"a": 1},
	"status": {"state": "completed", "timestamp": "2027-01-02T10:00:00Z",
		"message": {"kind": "message", "messageId": "s", "role": "agent", "parts": [{"kind": "text", "text": "done"}]}},
	"history": [{"kind": "message", "messageId": "m", "role": "user", "parts": [{"kind": "text", "text": "hello"}]}],
	"artifacts": [{"artifactId": "a", "name": "n", "parts": [{"kind": "text", "text": "Hello, "}, {"kind": "text", "text": "world"}]},
		{"artifactId": "b", "parts": [{"kind": "data", "data": {"a": 1}}, {"kind": "file", "file": {"bytes": "aGk=", "name": "f", "mimeType": "text/plain"}},
			{"kind": "file", "file": {"uri": "https://a.example"}}]}]},
"events": [{"kind": "task", "id": "t", "contextId": "c", "status": {"state": "submitted"}},
	{"kind": "status-update", "taskId": "t", "contextId": "c", "final": false, "status": {"state": "working"}},
	{"kind": "artifact-update", "taskId": "t", "contextId": "c", "append": false, "artifact": {"artifactId": "a", "parts": [{"kind": "text", "text": "Hello, "}]}},
	{"kind": "artifact-update", "taskId": "t", "contextId": "c", "append": true, "lastChunk": true, "artifact": {"artifactId": "a", "parts": [{"kind": "text", "text": "world"}]}},
	{"kind": "status-update", "taskId": "t", "contextId": "c", "final": true, "status": {"state": "completed"}}]}`

// A variant is a JSON value with one change.
type variant struct {
	change string
	value  any
}

// variants returns value with each field in turn removed, renamed to snake case,
// and replaced by a value of each type.
func variants(value any) []variant {
	var all []variant
	for _, other := range []any{nil, "", "x", 3, true, []any{}, map[string]any{}} {
		all = append(all, variant{change: fmt.Sprintf(" = %#v", other), value: other})
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			all = append(all, variant{change: fmt.Sprintf("[%d] removed", i), value: slices.Delete(slices.Clone(value), i, i+1)})
			for _, inner := range variants(item) {
				changed := slices.Clone(value)
				changed[i] = inner.value
				all = append(all, variant{change: fmt.Sprintf("[%d]%s", i, inner.change), value: changed})
			}
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			without := maps.Clone(value)
			delete(without, key)
			all = append(all, variant{change: "." + key + " removed", value: without})
			snake := strings.ToLower(capitalLetter.ReplaceAllString(key, "_$0"))
			if snake != key {
				all = append(all, variant{change: "." + key + " in snake case", value: withField(without, snake, value[key])})
			}
			for _, inner := range variants(value[key]) {
				all = append(all, variant{change: "." + key + inner.change, value: withField(value, key, inner.value)})
			}
		}
	}
	return all
}

var capitalLetter = regexp.MustCompile(`[A-Z]`)

func withField(object map[string]any, key string, value any) map[string]any {
	changed := maps.Clone(object)
	changed[key] = value
	return changed
}

// An oddAgent is a sample with one change.
type oddAgent struct {
	change   string
	isLegacy bool
	sample   map[string]any
}

func oddAgents(t *testing.T, sampleJSON string, isLegacy bool) []oddAgent {
	var streaming map[string]any
	if err := json.Unmarshal([]byte(sampleJSON), &streaming); err != nil {
		t.Fatal(err)
	}
	blocking := withField(streaming, "card", withField(streaming["card"].(map[string]any), "capabilities", map[string]any{}))
	agents := []oddAgent{
		{change: "none", isLegacy: isLegacy, sample: streaming},
		{change: "none", isLegacy: isLegacy, sample: blocking},
	}
	for field, sample := range map[string]map[string]any{"card": streaming, "events": streaming, "result": blocking} {
		for _, v := range variants(sample[field]) {
			agents = append(agents, oddAgent{change: field + v.change, isLegacy: isLegacy, sample: withField(sample, field, v.value)})
		}
	}
	return agents
}

func (a oddAgent) serve(w http.ResponseWriter, r *http.Request, url string) {
	encode := func(value any) string {
		encoded, _ := json.Marshal(value)
		return strings.ReplaceAll(string(encoded), `"URL"`, strconv.Quote(url))
	}
	w.Header().Set("Content-Type", "application/json")
	if r.Method == http.MethodGet {
		fmt.Fprint(w, encode(a.sample["card"]))
		return
	}
	var call struct{ ID, Method string }
	_ = json.NewDecoder(r.Body).Decode(&call)
	reply := func(result any) string {
		return encode(map[string]any{"jsonrpc": "2.0", "id": call.ID, "result": result})
	}

	send := "SendMessage"
	stream := "SendStreamingMessage"
	if a.isLegacy {
		send = "message/send"
		stream = "message/stream"
	}
	switch call.Method {
	case send:
		fmt.Fprint(w, reply(a.sample["result"]))
	case stream:
		w.Header().Set("Content-Type", "text/event-stream")
		events, _ := a.sample["events"].([]any)
		for _, event := range events {
			fmt.Fprintf(w, "data: %s\n\n", reply(event))
		}
	default:
		fmt.Fprint(w, `{"jsonrpc":"2.0","id":null,"error":{"code":-32601,"message":"no such method"}}`)
	}
}

// Wherever the official Python client gets the answer from an odd agent, so do we.
func TestA2AEveryFieldAgainstPython(t *testing.T) {
	agents := append(oddAgents(t, modernSample, false), oddAgents(t, legacySample, true)...)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		number := strings.Split(r.URL.Path, "/")[1]
		index, err := strconv.Atoi(number)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		agents[index].serve(w, r, "http://"+r.Host+"/"+number)
	}))
	defer site.Close()

	answers := slices.Collect(strings.Lines(run(t, "python", "py/a2a_answers.py", site.URL, strconv.Itoa(len(agents)))))
	if len(answers) != len(agents) {
		t.Fatalf("Python gave %d answers for %d agents", len(answers), len(agents))
	}
	pythonCount := 0
	ourCount := 0
	for i, agent := range agents {
		ours, err := askA2A(t, fmt.Sprint(site.URL, "/", i))
		weHaveIt := strings.Contains(ours, wholeAnswer)
		pythonHasIt := strings.Contains(answers[i], wholeAnswer)
		if weHaveIt {
			ourCount++
		}
		if pythonHasIt {
			pythonCount++
		}
		if pythonHasIt && !weHaveIt {
			t.Errorf("0.3: %t, %s: we got %q, %v", agent.isLegacy, agent.change, ours, err)
		}
		if agent.change == "none" && !pythonHasIt {
			t.Errorf("Python cannot read the unchanged sample: %s", answers[i])
		}
	}
	t.Logf("of %d agents, Python gets the answer from %d, and we from %d", len(agents), pythonCount, ourCount)
}

func askA2A(t *testing.T, url string) (string, error) {
	agent, err := remote.Find(t.Context(), nil, url)
	if err != nil {
		return "", err
	}
	return agent.Ask(t.Context(), "hello")
}
