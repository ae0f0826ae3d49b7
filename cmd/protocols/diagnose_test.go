package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"testing"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/clitest"
	"example.com/protocols/cmd/internal/source"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check"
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
