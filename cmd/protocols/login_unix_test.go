//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/protocols/layers/lab"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
)

// The lab's refresh tokens work once, so a reply that is not saved ends the login.
func TestALoginSurvivesAnInterruptedRefresh(t *testing.T) {
	mux := http.NewServeMux()
	site := httptest.NewServer(mux)
	defer site.Close()
	address := site.URL + "/mcp"
	issuer := lab.NewIssuer(site.URL)
	protected := issuer.Protect(address, mcpserve.Handler(calculator.New(), nil))
	mux.Handle("/mcp", protected)
	mux.Handle("/.well-known/oauth-protected-resource/mcp", protected)
	mux.Handle("/", issuer)

	var holdsReply atomic.Bool
	refreshed := make(chan struct{})
	release := make(chan struct{})
	mux.HandleFunc("/token", func(w http.ResponseWriter, r *http.Request) {
		issuer.ServeHTTP(w, r) // The reply is sent when this function returns.
		if holdsReply.Swap(false) {
			refreshed <- struct{}{}
			<-release
		}
	})

	t.Setenv("BROWSER", "agreeing-browser")
	dataHome := t.TempDir()
	mustRun := func(step string, args ...string) {
		if output, err := protocols(t, dataHome, args...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %s", step, output)
		}
		issuer.ExpireAccessTokens()
	}
	mustRun("logging in", "mcp", "login", address)

	for way, timeout := range map[string]string{"Ctrl-C": "1m", "--timeout": "2s"} {
		holdsReply.Store(true)
		cmd := protocols(t, dataHome, "mcp", "list", address, "--timeout", timeout)
		stderr, _ := cmd.StderrPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		<-refreshed
		if way == "Ctrl-C" {
			_ = cmd.Process.Signal(os.Interrupt)
		}
		for lines := bufio.NewScanner(stderr); lines.Scan(); {
			if strings.Contains(lines.Text(), "Saving the refreshed login") {
				break // It has given up on the list, and waits for the new login.
			}
		}
		release <- struct{}{}
		_, _ = io.Copy(io.Discard, stderr)
		_ = cmd.Wait()
		mustRun("after "+way, "mcp", "list", address)
	}

	full := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -f 0; exec protocols --lang en mcp list "$0"`, address)
	full.Env = append(os.Environ(), "XDG_DATA_HOME="+dataHome)
	output, _ := full.CombinedOutput()
	if !strings.Contains(string(output), "cannot be saved") || strings.Contains(string(output), "401") {
		t.Errorf("with a full disk: %s", output)
	}
	mustRun("after a full disk", "mcp", "list", address)
}
