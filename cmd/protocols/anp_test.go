package main

import (
	"os"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/protocols/cmd/internal/clitest"
)

func init() {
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
