package main

import (
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/protocols/anp/agent"
	"example.com/protocols/cmd/internal/clitest"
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
