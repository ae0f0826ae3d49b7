package main

import (
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/clitest"
	"example.com/protocols/cmd/internal/source"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check"
	"example.com/protocols/mcp/host"
)

func init() { clitest.Programs["no-server"] = noServer }

// noServer writes its second argument to stderr, and exits with its first. If
// that is "never", it waits for the end of its stdin.
func noServer() {
	fmt.Fprintln(os.Stderr, os.Args[2])
	if os.Args[1] == "never" {
		_, _ = io.Copy(io.Discard, os.Stdin)
	}
	status, _ := strconv.Atoi(os.Args[1])
	os.Exit(status)
}

func TestEveryDiagnosisHasItsWords(t *testing.T) {
	declarations, err := fs.ReadFile(source.FS, "layers/check/diagnose/diagnose.go")
	if err != nil {
		t.Fatal(err)
	}
	causes := append(regexp.MustCompile(`slip\.[\w-]+`).FindAllString(string(declarations), -1), string(check.NotStarted))
	for _, lang := range docs.Languages {
		app := &cli.App{Lang: lang}
		for _, cause := range causes {
			if why, next := app.Diagnosis(check.Cause(cause)); why == "" || next == "" {
				t.Errorf("%s has why %q and next %q for %s", lang, why, next, cause)
			}
		}
		if got := len(docs.Messages(lang, "diagnose")); got != 2*len(causes) {
			t.Errorf("%s has %d messages for %d causes", lang, got, len(causes))
		}
	}
}

func TestABrokenAnswerIsNotTakenForASlowOne(t *testing.T) {
	app := &cli.App{Lang: "en"}
	for stdout, want := range map[string]string{
		`starting…{"jsonrpc":"2.0","id":1,"result":{}}`: "Logs belong on stderr",
		`{'jsonrpc': '2.0', 'result': {}}`:              "not JSON",
		"{\n  \"jsonrpc\": \"2.0\"\n}":                  "Turn off indenting",
	} {
		if hint := app.ServerHint(&host.SilentError{Stdout: stdout}); !strings.Contains(hint, want) {
			t.Errorf("%s: got the hint %q", stdout, hint)
		}
	}
}

func TestHTTPSToAPlainServerSuggestsHTTP(t *testing.T) {
	site := httptest.NewServer(http.NotFoundHandler())
	defer site.Close()
	url := strings.Replace(site.URL, "http:", "https:", 1)
	for _, command := range [][]string{{"mcp", "list", url}, {"a2a", "card", url}} {
		output, _ := exec.Command("protocols", command...).CombinedOutput() // It fails.
		if !strings.Contains(string(output), "start its URL with http://") {
			t.Errorf("%v: %s", command, output)
		}
	}
}
