//go:build interop

package interop

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// A real model server accepts our requests, and we can read its replies. Its
// model is too small to call tools, so the test plays the turns that do.
func TestLlamaServerAcceptsOurRequests(t *testing.T) {
	llama := serve(t, "HOME="+t.TempDir(), installed(t, "LLAMA_SERVER"), "--model", installed(t, "LLAMA_MODEL"),
		"--chat-template-file", "models/tools.jinja", "--port", "0", "--offline", "--log-file", "/dev/stdout",
		"--temp", "0", "--threads", "1", "--parallel", "1", "--ctx-size", "4096")
	// The server holds the model to this answer, however little it understands.
	const onlyDone = `response_format={"type":"json_schema","json_schema":{"schema":{"const":"done"}}}`
	right := callMessage("call1", "add", `{"a":123,"b":456}`)
	broken := callMessage("call2", "add", `{"a":123,`)

	// Were the server to accept anything, the rest would show nothing.
	history := `{"max_tokens":1,"messages":[{"role":"user","content":"Add."},` + broken +
		`,{"role":"tool","tool_call_id":"call2","content":"Error"}]}`
	_, refusal := post(t, llama+"/v1/chat/completions", history)
	contains(t, refusal, "Failed to parse tool call arguments")

	for name, test := range map[string]struct {
		server   []string // none means our calculator
		played   []string // the model's first messages
		prompt   []string // what it is shown in the end
		refusals int
	}{
		"a question":            {prompt: []string{`"name": "divide"`, "What is 123 + 456?"}},
		"a call and its result": {played: []string{right}, prompt: []string{`{"a": 123, "b": 456}`, "returned: 579"}},
		"broken arguments":      {played: []string{broken, right}, prompt: []string{"returned: Error", "returned: 579"}},
		"an image, which this model cannot take": {
			server:   []string{"--yes", "--", "python", "py/mcp_picture.py"},
			played:   []string{callMessage("call3", "draw", "{}")},
			prompt:   []string{"image/png"},
			refusals: 1, // Then we send the request again, without the image.
		},
	} {
		t.Run(name, func(t *testing.T) {
			proxy := &turnPlayer{t: t, llama: llama, played: test.played}
			server := httptest.NewServer(proxy)
			defer server.Close()
			ask := []string{"HOME=" + t.TempDir(), protocols(t), "mcp", "ask", "What is 123 + 456?",
				"--model", "smollm2", "--base-url", server.URL + "/v1", "--model-field", onlyDone}
			contains(t, run(t, append(ask, test.server...)...), "done")
			contains(t, proxy.prompt, test.prompt...)
			if len(proxy.refusals) != test.refusals {
				t.Errorf("want %d refusals, got %q", test.refusals, proxy.refusals)
			}
		})
	}
}

// A turnPlayer passes each request on to llama-server, and each reply back. It
// puts its own messages in place of the first that the model writes.
type turnPlayer struct {
	t        *testing.T
	llama    string
	played   []string
	prompt   string // the last request that was accepted, as the chat template writes it
	refusals []string
}

func (p *turnPlayer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	request, _ := io.ReadAll(r.Body)
	status, reply := post(p.t, p.llama+r.URL.Path, string(request))
	if status == http.StatusOK {
		_, prompt := post(p.t, p.llama+"/apply-template", string(request))
		p.prompt = strings.ReplaceAll(prompt, `\"`, `"`)
	} else {
		p.refusals = append(p.refusals, reply)
	}
	if status == http.StatusOK && len(p.played) > 0 {
		reply = `{"choices":[{"finish_reason":"tool_calls","message":` + p.played[0] + `}]}`
		p.played = p.played[1:]
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	fmt.Fprint(w, reply)
}

// callMessage is a model's message that calls a tool.
func callMessage(id, tool, arguments string) string {
	return fmt.Sprintf(`{"role":"assistant","content":null,"tool_calls":[`+
		`{"id":%q,"type":"function","function":{"name":%q,"arguments":%q}}]}`, id, tool, arguments)
}

// post sends JSON. If there is no reply, it returns 502 and the error, as a proxy would.
func post(t *testing.T, url, body string) (status int, reply string) {
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return http.StatusBadGateway, err.Error()
	}
	defer resp.Body.Close()
	text, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(text)
}
