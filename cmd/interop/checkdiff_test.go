//go:build interop

package interop

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/mcpserve/revision"
)

// TestCheckAgreesWithClients changes one field at a time in the replies of a
// sound server. Each such mutant goes to the checker, to the spec's own schema,
// and to the official clients. The checker must fail every mutant that breaks
// the spec and that a client refuses, and none that the spec allows.
func TestCheckAgreesWithClients(t *testing.T) {
	node := startJudge(t, "node", "js/judge.mjs")
	python := startJudge(t, "python", "py/judge.py")
	manuals := map[string]string{}
	for _, lang := range []string{"en", "zh"} {
		manuals[lang] = string(readTestFile(t, "../../docs/"+lang+"/manual/check.md"))
	}
	for _, sound := range soundServers(t) {
		name := strings.ToUpper(string(sound.Protocol)) + " " + sound.Revision
		t.Run(name, func(t *testing.T) {
			var total, broken, refused, failed int
			for _, method := range slices.Sorted(maps.Keys(sound.Replies)) {
				sound.Method = method
				for _, j := range []*judge{node, python} {
					opinion := j.ask(t, sound)
					if opinion.Refusal != "" || opinion.Allowed != nil && !*opinion.Allowed {
						t.Fatalf("the sound reply to %s is not accepted: %+v", method, opinion)
					}
				}
				for _, m := range mutate(sound.Replies[method], "") {
					mutant := sound
					mutant.Replies = maps.Clone(sound.Replies)
					mutant.Replies[method] = m.value
					allowed, refusal := askJudges(t, node, python, mutant)
					results := mutant.inspect(t)
					worst := results[0]
					hasFailed := worst.Verdict == check.Fail
					switch {
					case allowed && hasFailed:
						t.Errorf("%s%s: the spec allows it, but %s fails: %s: want %s", method, m.change, worst.ID, worst.Path, worst.Want)
					case !allowed && refusal != "" && !hasFailed:
						t.Errorf("%s%s: no check fails, but a client says: %s", method, m.change, refusal)
					case check.Count(results, check.Fail) > 1:
						t.Errorf("%s%s: one fault fails both %s and %s", method, m.change, worst.ID, results[1].ID)
					case refusal != "" && worst.Verdict == check.Pass:
						t.Errorf("%s%s: not even a warning, but a client says: %s", method, m.change, refusal)
					}
					total++
					broken += count(!allowed)
					refused += count(!allowed && refusal != "")
					failed += count(hasFailed)
				}
			}
			row := fmt.Sprintf("| %s | %d | %d | %d | %d |", name, total, broken, refused, failed)
			for lang, manual := range manuals {
				if !strings.Contains(manual, row) {
					t.Errorf("docs/%s/manual/check.md should have the row %s", lang, row)
				}
			}
		})
	}
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func readTestFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// A cannedServer is a server given by its replies. In them "$ID" stands for the
// request's id. The reply "error" is for a tool or task that does not exist.
type cannedServer struct {
	Protocol wire.Protocol  `json:"protocol"`
	Revision string         `json:"revision"`
	Method   string         `json:"method"` // whose reply the judges should look at
	Replies  map[string]any `json:"replies"`
}

// soundServers leaves out MCP 2024-11-05, for which no package here has the schema.
func soundServers(t *testing.T) []cannedServer {
	load := func(protocol wire.Protocol, revision, file string) cannedServer {
		data := bytes.ReplaceAll(readTestFile(t, "testdata/check/"+file), []byte("$REVISION"), []byte(revision))
		s := cannedServer{Protocol: protocol, Revision: revision}
		if err := json.Unmarshal(data, &s.Replies); err != nil {
			t.Fatal(err)
		}
		return s
	}
	var servers []cannedServer
	for _, revision := range []string{revision.Stateless, revision.Handshake, revision.June2025, revision.March2025} {
		s := load(wire.MCP, revision, "mcp.json")
		s.fitMCPRevision()
		servers = append(servers, s)
	}
	return append(servers, load(wire.A2A, "1.0", "a2a-1.0.json"), load(wire.A2A, "0.3", "a2a-0.3.json"))
}

// fitMCPRevision adds what the revision requires, and takes out what it forbids.
func (s cannedServer) fitMCPRevision() {
	resultOf := func(method string) map[string]any {
		result, _ := s.Replies[method].(map[string]any)["result"].(map[string]any)
		return result
	}
	if s.Revision == "2025-03-26" { // The last block is a resource_link.
		blocks := resultOf("tools/call")["content"].([]any)
		resultOf("tools/call")["content"] = blocks[:len(blocks)-1]
	}
	if s.Revision != revision.Stateless {
		delete(s.Replies, "server/discover")
		return
	}
	delete(s.Replies, "initialize")
	delete(s.Replies, "ping")
	for method := range s.Replies {
		if method == "error" {
			continue
		}
		resultOf(method)["resultType"] = "complete"
		if method != "tools/call" && method != "prompts/get" {
			resultOf(method)["ttlMs"] = 0.0
			resultOf(method)["cacheScope"] = "private"
		}
	}
}

// RoundTrip answers in memory, since thousands of runs would use up the local ports.
func (s cannedServer) RoundTrip(req *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	w.Header().Set("Content-Type", "application/json")
	if req.Method != http.MethodPost {
		fmt.Fprint(w, probe.Encode(s.Replies["card"]))
		return w.Result(), nil
	}
	body, err := io.ReadAll(req.Body)
	request := probe.Reply{Body: string(body)}
	id := request.Get("id").Raw
	reply, isKnown := s.Replies[request.Get("method").Str]
	if request.Get("params.name").Str == "protocols_check_no_such_name" || !isKnown {
		reply = s.Replies["error"]
	}
	encode := func(message any) string { return strings.Replace(probe.Encode(message), `"$ID"`, id, 1) }
	events, isStream := reply.([]any)
	switch {
	case id == "":
		w.WriteHeader(http.StatusAccepted)
	case isStream:
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range events {
			fmt.Fprintf(w, "data: %s\n\n", encode(event))
		}
	default:
		fmt.Fprint(w, encode(reply))
	}
	return w.Result(), err
}

// inspect runs the checker. It skips the checks of how a server treats a
// wrong request, since canned replies do not depend on the request.
func (s cannedServer) inspect(t *testing.T) []check.Result {
	opts := &rules.Options{
		Probe:    probe.Probe{Client: &http.Client{Transport: s}},
		Protocol: s.Protocol,
		Calls:    []rules.Call{{Tool: "weather", Arguments: `{"city":"Paris"}`}},
		Message:  "hi",
		Skip: []string{
			"mcp.handshake", "mcp.meta", "mcp.headers", "mcp.origin", "mcp.version", "mcp.unknown-resource",
			"rpc.unknown-method", "rpc.bad-json", "a2a.version", "a2a.send-unknown-task",
		},
	}
	target := "https://peer.example/mcp"
	if s.Protocol == wire.A2A {
		target = "https://peer.example" + probe.CardPath
	}
	report, err := rules.Inspect(t.Context(), target, opts)
	if err != nil {
		t.Fatal(err)
	}
	return report.Results
}

// A mutation is a copy of a JSON value with one change.
type mutation struct {
	change string
	value  any
}

// mutate removes each field in turn, and gives each field and array element the
// value null and a value of another type.
func mutate(value any, path string) []mutation {
	var mutations []mutation
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			without := maps.Clone(value)
			delete(without, key)
			mutations = append(mutations, mutation{change: path + " ." + key + " removed", value: without})
			for _, m := range replacements(value[key], path+" ."+key) {
				changed := maps.Clone(value)
				changed[key] = m.value
				mutations = append(mutations, mutation{change: m.change, value: changed})
			}
		}
	case []any:
		for i, element := range value {
			for _, m := range replacements(element, fmt.Sprintf("%s[%d]", path, i)) {
				changed := slices.Clone(value)
				changed[i] = m.value
				mutations = append(mutations, mutation{change: m.change, value: changed})
			}
		}
	}
	return mutations
}

func replacements(value any, path string) []mutation {
	var otherType any = "text"
	if _, ok := value.(string); ok {
		otherType = 987654
	}
	return append(mutate(value, path),
		mutation{change: path + " = null", value: nil},
		mutation{change: path + " = " + probe.Encode(otherType), value: otherType},
	)
}

// A judge is a program that gives its opinion on one case after another.
type judge struct {
	cases    *json.Encoder
	opinions *json.Decoder
}

type opinion struct {
	Refusal string // why a client refused the reply; empty if none did
	Allowed *bool  // by the spec; Node knows this for MCP, and Python for A2A
}

func startJudge(t *testing.T, argv ...string) *judge {
	cmd := command(t, argv...)
	cmd.Stderr = os.Stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // The end of the test's context has killed it.
	return &judge{cases: json.NewEncoder(stdin), opinions: json.NewDecoder(stdout)}
}

func (j *judge) ask(t *testing.T, s cannedServer) opinion {
	t.Helper()
	var answer opinion
	if err := j.cases.Encode(s); err != nil {
		t.Fatal(err)
	}
	if err := j.opinions.Decode(&answer); err != nil {
		t.Fatal(err)
	}
	return answer
}

// askJudges asks Python, the slower of the two, only when its answer can matter.
func askJudges(t *testing.T, node, python *judge, s cannedServer) (allowed bool, refusal string) {
	first := node.ask(t, s)
	if first.Allowed != nil && (*first.Allowed || first.Refusal != "") {
		return *first.Allowed, first.Refusal
	}
	second := python.ask(t, s)
	return second.Allowed != nil && *second.Allowed, first.Refusal + second.Refusal
}
