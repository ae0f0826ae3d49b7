//go:build unix

package main

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/protocols/layers/lab"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
	"example.com/protocols/mcp/oauth"
)

// serveWithLogin serves the calculator at address, behind the lab's authorization server.
func serveWithLogin(t *testing.T) (address string, issuer *lab.Issuer, mux *http.ServeMux) {
	t.Setenv("BROWSER", "agreeing-browser")
	mux = http.NewServeMux()
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	address = site.URL + "/mcp"
	issuer = lab.NewIssuer(site.URL)
	protected := issuer.Protect(address, mcpserve.Handler(calculator.New(), nil))
	mux.Handle("/mcp", protected)
	mux.Handle("/.well-known/oauth-protected-resource/mcp", protected)
	mux.Handle("/", issuer)
	return address, issuer, mux
}

func TestLoggingOutAlsoEndsALoginOfVersion1(t *testing.T) {
	address, _, _ := serveWithLogin(t)
	dataHome := t.TempDir()
	mustRun := func(args ...string) {
		if output, err := protocols(t, dataHome, args...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %s", args, output)
		}
	}
	mustRun("mcp", "login", address)
	logins := oauth.Store{Dir: filepath.Join(dataHome, "protocols", "logins")}
	older, err := logins.Load(address)
	if err != nil {
		t.Fatal(err)
	}
	older.Version = 1
	if err := logins.Save(t.Context(), older); err != nil {
		t.Fatal(err)
	}

	mustRun("mcp", "login", address+"?project=a")
	mustRun("mcp", "logout", address+"?project=a")
	if _, err := logins.Load(address + "?project=a"); !errors.Is(err, oauth.ErrNoLogin) {
		t.Errorf("there is still a login: %v", err)
	}
}

// The lab's refresh tokens work once, so a reply that is not saved ends the login.
func TestALoginSurvivesAnInterruptedRefresh(t *testing.T) {
	address, issuer, mux := serveWithLogin(t)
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
	if !strings.Contains(string(output), "cannot be saved") || strings.Contains(string(output), "Unauthorized") {
		t.Errorf("with a full disk: %s", output)
	}
	mustRun("after a full disk", "mcp", "list", address)
}

// As in "protocols ... | head". Dying of SIGPIPE would skip the wait for a refresh.
func TestACommandStopsCleanlyWhenItsReaderHasGone(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer writer.Close()
	var stderr strings.Builder
	cmd := protocols(t, t.TempDir(), "run", "all")
	cmd.Stdout = writer
	cmd.Stderr = &stderr
	_ = cmd.Run()
	if cmd.ProcessState.ExitCode() != 141 || stderr.Len() > 0 { // After a signal, the code would be -1.
		t.Errorf("%v: %s", cmd.ProcessState, &stderr)
	}
}
