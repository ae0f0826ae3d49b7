//go:build interop

package interop

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/shelltest"
	"example.com/protocols/docs"
)

// finishLessons leaves the reader where ship.md starts.
const finishLessons = `
protocols exercise init my-exercises --python
cd my-exercises
protocols example calculator.py
`

// prepareCI does what the page asks for in words: it adds ci/protocols, and puts the
// agent's check at the end of the workflow. ci.sh is the workflow's last step.
const prepareCI = `
mkdir ci
cp "$(sh -c 'command -v protocols')" ci/protocols
sed '1,/run: |/d' .github/workflows/python.yaml > ci.sh
echo 'bash check-agent.bash http://127.0.0.1:8080 python agent.py 8080' >> ci.sh
`

// shipFaults are mistakes that must each fail the reader's CI, with the given output.
var shipFaults = []struct{ file, edit, output string }{
	{"calculator.py", `s/return a \+ b/return a - b/`, "FAIL: test_add"},
	{"calculator.py", `s/raise ToolError/raise ValueError/`, "FAIL: test_divide_by_zero"},
	{"calculator.py", `s/server.run\(\)/print("starting", flush=True); $&/`, "FAIL mcp.stdout"},
	{"agent.py", `s/Hello, /Bye, /`, "want Hello, Alice!"},
}

// TestShipInPython follows ship.md as a Python reader would, with no checkout.
// TestShellExamples does the Go commands, and compares the English and Chinese pages.
func TestShipInPython(t *testing.T) {
	page, err := fs.ReadFile(docs.FS, "en/manual/ship.md")
	if err != nil {
		t.Fatal(err)
	}
	sh := shelltest.New(t, filepath.Dir(protocols(t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	port := strings.TrimSpace(run(t, "python", "-c", `import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])`))
	runScript := func(script string) {
		sh.Run(shelltest.Block{Script: strings.ReplaceAll(script, "8080", port)})
	}

	runScript(finishLessons)
	for _, block := range shelltest.Blocks(string(page)) {
		if block.Language == shelltest.Python {
			runScript(block.Script)
		}
	}

	// The workflow's install step would download. This only checks that the pins are what is installed.
	runScript("python -m pip install --no-index --dry-run -r requirements.txt")

	// GitHub Actions runs a step with "bash -e".
	runScript(prepareCI + "bash -e ci.sh")
	for _, fault := range shipFaults {
		runScript("perl -pi.good -e '" + fault.edit + "' " + fault.file)
		runScript("if bash -e ci.sh > ci.log 2>&1; then exit 1; fi; cat ci.log; grep -F '" + fault.output + "' ci.log")
		runScript("mv " + fault.file + ".good " + fault.file)
	}
}
