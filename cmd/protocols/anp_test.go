package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/cmd/internal/clitest"
	"example.com/protocols/cmd/internal/identity"
)

func init() {
	// anp-directory URL... lists the given agents, two to a page.
	clitest.Programs["anp-directory"] = func() {
		server := httptest.NewUnstartedServer(nil)
		origin := "http://" + server.Listener.Addr().String()
		var items []agent.Item
		for _, url := range os.Args[1:] {
			items = append(items, agent.Item{Name: "two\nlines\x1b[2J", URL: url})
		}
		server.Config.Handler = agent.Directory(origin, items, 2)
		fmt.Println(origin)
		log.Fatal(server.Config.Serve(server.Listener))
	}
	// anp-zip-agent has one method, whose parameter is a string by way of $ref. It
	// answers with the params that it got. Another of its interfaces is missing.
	clitest.Programs["anp-zip-agent"] = func() {
		mux := http.NewServeMux()
		mux.HandleFunc("/ad.json", func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `{"name":"Zip","security":1234567890123456789,"servers":[{"url":"/zip"}],"interfaces":[
				{"protocol":"openrpc","url":"/missing.json"},
				{"protocol":"openrpc","content":{"components":{"schemas":{"Zip":{"type":"string"}}},
				"methods":[{"name":"ship","params":[{"name":"zip","schema":{"$ref":"#/components/schemas/Zip"}}]}]}}]}`)
		})
		mux.HandleFunc("/zip", func(w http.ResponseWriter, r *http.Request) {
			var call agent.Request
			_ = json.NewDecoder(r.Body).Decode(&call)
			fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%s,"result":%s}`, call.ID, call.Params)
		})
		fmt.Println(httptest.NewServer(mux).URL + "/ad.json")
		select {}
	}
	// capture VAR FILE [REGEXP] sets $VAR to the first match, or first word, in FILE.
	clitest.Commands["capture"] = func(ts *testscript.TestScript, _ bool, args []string) {
		pattern := append(args, `\S+`)[2]
		match := regexp.MustCompile(pattern).FindString(ts.ReadFile(args[1]))
		if match == "" {
			ts.Fatalf("no %s in %s", pattern, args[1])
		}
		ts.Setenv(args[0], match)
	}
	// replace FROM TO OLD NEW copies a file with one piece of text changed.
	clitest.Commands["replace"] = func(ts *testscript.TestScript, _ bool, args []string) {
		text := strings.Replace(ts.ReadFile(args[0]), args[2], args[3], 1)
		ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(text), 0o600))
	}
}

func TestANPReplayIsRefusedAfterAKill(t *testing.T) {
	alice, err := identity.Temporary(t.Context(), "alice")
	if err != nil {
		t.Fatal(err)
	}
	for command, c := range map[string]struct{ path, body string }{
		"serve": {path: "/rpc", body: `{"jsonrpc":"2.0","id":1,"method":"add","params":{"a":1,"b":2}}`},
		"hub":   {path: "/", body: `{"jsonrpc":"2.0","id":"1","method":"anp.get_capabilities"}`},
	} {
		t.Run(command, func(t *testing.T) {
			dataHome := t.TempDir()
			origin, kill := startServer(t, dataHome, "anp", command)
			sign := func(skew time.Duration) auth.Proof {
				signer := auth.Signer{Identity: alice, Now: func() time.Time { return time.Now().Add(skew) }}
				return signer.Sign(auth.Message{Method: http.MethodPost, TargetURI: origin + c.path, Body: []byte(c.body)})
			}
			send := func(proof auth.Proof) error {
				req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, origin+c.path, strings.NewReader(c.body))
				req.Close = true
				proof.SetHeaders(req.Header)
				_, err := fetch.Do(fetch.Local(), req, 1<<20)
				return err
			}

			skews := []time.Duration{0, 50 * time.Second}
			var captured []auth.Proof
			for _, skew := range skews {
				proof := sign(skew)
				if err := send(proof); err != nil {
					t.Fatal(err)
				}
				captured = append(captured, proof)
			}
			kill()
			_, kill = startServer(t, dataHome, "anp", command, "--addr", strings.TrimPrefix(origin, "http://localhost:"))
			for i, skew := range skews {
				refusal := fmt.Sprint(send(captured[i]))
				if !strings.Contains(refusal, "401 Unauthorized") || !strings.Contains(refusal, "invalid_nonce") {
					t.Errorf("a replay with a clock skew of %v: %s", skew, refusal)
				}
				if err := send(sign(skew)); err != nil {
					t.Errorf("a new request with a clock skew of %v: %v", skew, err)
				}
			}

			// A container starts again with an empty data folder.
			last := sign(0)
			if err := send(last); err != nil {
				t.Fatal(err)
			}
			kill()
			startServer(t, t.TempDir(), "anp", command, "--addr", strings.TrimPrefix(origin, "http://localhost:"))
			if refusal := fmt.Sprint(send(last)); !strings.Contains(refusal, "401 Unauthorized") {
				t.Errorf("a replay after the record was lost: %s", refusal)
			}
			if err := send(sign(0)); err != nil {
				t.Errorf("a new request after the record was lost: %v", err)
			}
		})
	}
}

// silentServer accepts requests and never answers. It signals each on asked.
func silentServer(t *testing.T) (host string, asked <-chan struct{}) {
	requests := make(chan struct{}, 10)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		requests <- struct{}{}
		<-r.Context().Done()
	}))
	t.Cleanup(server.Close)
	return strings.Replace(server.URL, "http://127.0.0.1", "localhost", 1), requests
}

// anpClients returns each client command, aimed at host.
func anpClients(host string) [][]string {
	return [][]string{
		{"call", host},
		{"discover", host},
		{"resolve", "did:wba:" + strings.Replace(host, ":", "%3A", 1)},
		{"hub", "join", host},
		{"hub", "ask", host, "math", "1 + 1"},
	}
}

func TestANPClientsHaveATimeout(t *testing.T) {
	host, _ := silentServer(t)
	for _, args := range anpClients(host) {
		cmd := protocols(t, t.TempDir(), slices.Concat([]string{"anp"}, args, []string{"--timeout", "200ms"})...)
		output, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(output), "no answer within 200ms") {
			t.Errorf("%s: %s\n%s", args, cmd.ProcessState, output)
		}
	}
}

func TestANPCommandsEndOnTheFirstInterrupt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a test cannot send Ctrl-C on Windows")
	}
	// Without Ctrl-C, the shortest of these waits would end after 20 seconds.
	interrupt := func(cmd *exec.Cmd, waitUntilBlocked func()) {
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		waitUntilBlocked()
		_ = cmd.Process.Signal(os.Interrupt)
		timer := time.AfterFunc(15*time.Second, func() { _ = cmd.Process.Kill() })
		defer timer.Stop()
		_ = cmd.Wait()
		if cmd.ProcessState.ExitCode() != 130 {
			t.Errorf("%s: %s", cmd, cmd.ProcessState)
		}
	}
	host, asked := silentServer(t)
	for _, args := range anpClients(host) {
		interrupt(protocols(t, t.TempDir(), append([]string{"anp"}, args...)...), func() { <-asked })
	}

	verify := protocols(t, t.TempDir(), "anp", "verify", "--did", "did:wba:a.example", "--document", "-")
	stdin, err := verify.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	// This is more than a pipe holds, so the write ends only once the command is reading.
	interrupt(verify, func() { _, _ = stdin.Write(make([]byte, 2<<20)) })
}
