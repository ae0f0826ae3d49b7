package main

import (
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/protocols/cmd/internal/clitest"
)

func init() {
	// "firstword VAR" sets VAR to the first word of stdout, such as a task's id.
	clitest.Commands["firstword"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Setenv(args[0], strings.Fields(ts.ReadFile("stdout"))[0])
	}
}
