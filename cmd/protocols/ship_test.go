package main

import (
	"io/fs"
	"net"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/shelltest"
)

// finishLessons leaves the reader where ship.md starts.
const finishLessons = `
protocols exercise init ../my-exercises
cd ../my-exercises
protocols example calculator/main.go
`

// prepareCI does what the page asks for in words: it adds ci/protocols, and puts the
// agent's check at the end of the workflow. ci.sh is the workflow's last step.
const prepareCI = `
cd ../../my-server
mkdir ci
cp "$(sh -c 'command -v protocols')" ci/protocols
sed '1,/run: |/d' .github/workflows/go.yaml > ci.sh
echo 'bash check-agent.bash http://127.0.0.1:8080 bin/agent -port 8080' >> ci.sh
`

// addCoresTool makes get_weather report how many cores the server uses.
const addCoresTool = `
perl -pi -e 's|"context"|"context"; "fmt"; "runtime"|; s|"Sunny in " \+ in.City|fmt.Sprint("cores=", runtime.GOMAXPROCS(0), ".")|' tools/tools.go
go build -o weather .
mkdir plain
echo 'package main; import ("fmt"; "runtime"); func main() { fmt.Print("cores=", runtime.GOMAXPROCS(0), ".") }' > plain/main.go
protocols mcp call get_weather city=Paris -- ./weather | grep -F "$(go run ./plain)"
`

// shipFaults are mistakes that must each fail the reader's CI, with the given output.
var shipFaults = []struct{ file, edit, output string }{
	{"calculator/main.go", `s/in.A \+ in.B/in.A - in.B/`, "FAIL: TestAdd"},
	{"calculator/main.go", `s/errors.New\(.*\)/errors.Join()/`, "FAIL: TestDivideByZero"},
	{"calculator/main.go", `s/Name: "multiply",/$& InputSchema: map[string]any{"type": "object", "minProperties": -1},/`, "FAIL mcp.tool-schema"},
	{"agent/main.go", `s/NewAgentInterface\(url/$& + "\/wrong"/`, "FAIL a2a.card-url"},
	{"agent/main.go", `s/"Hello, "/"Bye, "/`, "want Hello, Alice!"},
}

// testShipPage follows ship.md as a Go reader would, and then tests what the page promises.
func testShipPage(t *testing.T, checkout fs.FS) {
	blocks := shelltest.Blocks(readRepo(t, "docs/en/manual/ship.md"))
	if !slices.Equal(blocks, shelltest.Blocks(readRepo(t, "docs/zh/manual/ship.md"))) {
		t.Error("the Chinese page has other commands than the English one")
	}
	sh := shelltest.New(t, os.Getenv("PATH"))
	if err := os.CopyFS(sh.Dir, checkout); err != nil {
		t.Fatal(err)
	}
	port := freePort(t)
	run := func(script string) {
		sh.Run(shelltest.Block{Script: strings.ReplaceAll(script, "8080", port)})
	}

	run(finishLessons)
	for _, block := range blocks {
		if block.Language != shelltest.Python {
			run(block.Script)
		}
	}

	// GitHub Actions runs a step with "bash -e".
	run(prepareCI + "bash -e ci.sh")
	for _, fault := range shipFaults {
		run("perl -pi.good -e '" + fault.edit + "' " + fault.file)
		run("if bash -e ci.sh > ci.log 2>&1; then exit 1; fi; cat ci.log; grep -F '" + fault.output + "' ci.log")
		run("mv " + fault.file + ".good " + fault.file)
	}

	// A block leaves out "go test", unless "command" comes before it.
	run("cd ../weather; command go test ./...")
	run(addCoresTool)
}

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}
