package main

import (
	"os/exec"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/protocols/cmd/internal/clitest"
)

func init() {
	// "gocaches" lets a script build with what the tests were built with, and nothing more.
	clitest.Commands["gocaches"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
			value, err := exec.Command("go", "env", name).Output()
			ts.Check(err)
			ts.Setenv(name, strings.TrimSpace(string(value)))
		}
		ts.Setenv("GOPROXY", "off")
		ts.Setenv("GOSUMDB", "off")
	}
	// "await FILE TEXT" waits until a command in the background has written the text.
	clitest.Commands["await"] = func(ts *testscript.TestScript, _ bool, args []string) {
		for start := time.Now(); !strings.Contains(ts.ReadFile(args[0]), args[1]); time.Sleep(20 * time.Millisecond) {
			if time.Since(start) > 2*time.Minute {
				ts.Fatalf("no %q in %s", args[1], args[0])
			}
		}
	}
}
