//go:build interop

package interop

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// passingModes are the values of $PSNativeCommandArgumentPassing. Legacy is how
// Windows PowerShell 5.1 passes arguments.
var passingModes = []string{"Legacy", "Standard"}

// TestPowerShellRunsTheCoreCommands types each command of the core into bash and into
// PowerShell. The programs must get the same arguments, variables and folder from both.
// If they do not, a Windows form in the same passage must give them those.
func TestPowerShellRunsTheCoreCommands(t *testing.T) {
	if !isInNamespace() {
		rerunInNamespace(t, "PATH="+os.Getenv("PATH"), "PROTOCOLS="+protocols(t), "PWSH="+installed(t, "PWSH"))
		return
	}
	useOnlyLoopback(t)

	// These show that the test sees each kind of mistake.
	mistakes := []string{
		`protocols mcp call add '{"a": 1}'`, `protocols a2a send URL ""`, `protocols a2a send URL “hello”`,
		`protocols a2a send URL @file`, `protocols run -x.y`, `protocols run && protocols docs`,
		`protocols anp id show > did.json`, `protocols example | python -`, "protocols run \\\n  11.1",
		`NAME=value protocols run`, `export NAME=value`, `source .venv/bin/activate`,
		`protocols check -- .venv/bin/python a.py`, `python3 a.py`, `make install`, `curl URL`,
	}
	const blockedByPolicy = `.venv\Scripts\Activate.ps1`

	passages := corePassages(t)
	scripts := append([]string{blockedByPolicy}, mistakes...)
	for _, p := range passages {
		scripts = slices.Concat(scripts, p.commands, p.windowsForms)
	}
	slices.Sort(scripts)
	scripts = slices.Compact(scripts)
	traces := traceScripts(t, scripts)
	t.Logf("%d scripts from %d passages", len(scripts), len(passages))

	for _, script := range mistakes {
		if traces.doesTheSame(script, script) {
			t.Errorf("the test does not see the mistake in: %s", script)
		}
	}
	if traces.doesTheSame("source .venv/bin/activate", blockedByPolicy) {
		t.Error("the test does not play the execution policy")
	}
	for _, p := range passages {
		for _, script := range p.commands {
			works := func(form string) bool { return traces.doesTheSame(script, form) }
			if !works(script) && !slices.ContainsFunc(p.windowsForms, works) {
				t.Errorf("%s: rewrite this, or put its Windows form beside it:\n%s\n%s", p.where, script, traces.show(script))
			}
		}
		for _, form := range p.windowsForms {
			if !slices.ContainsFunc(p.commands, func(script string) bool { return traces.doesTheSame(script, form) }) {
				t.Errorf("%s: no command does what this Windows form does:\n%s\n%s", p.where, form, traces.show(form))
			}
		}
	}
}

// shellTraces has what the programs got: by script, and then by "bash" or a passing mode.
type shellTraces map[string]map[string]string

func (s shellTraces) doesTheSame(inBash, inPowerShell string) bool {
	want := s[inBash]["bash"]
	for _, mode := range passingModes {
		if s[inPowerShell][mode] != want {
			return false
		}
	}
	return !strings.Contains(want, "error: ")
}

func (s shellTraces) show(script string) string {
	var text strings.Builder
	for _, shell := range append([]string{"bash"}, passingModes...) {
		fmt.Fprintf(&text, "--- %s\n%s", shell, s[script][shell])
	}
	return text.String()
}

// stubProgram stands in for every program, and only writes down what it got.
const stubProgram = `#!/bin/sh
name=${0##*/}
{ printf '<%s>' "${name%3}" "$@"; echo; export -p; } >>"$TRACE"
echo "the output"
`

// shellsOwn matches the variables that we set, or that a shell sets by itself.
var shellsOwn = regexp.MustCompile(`(?m)^export (PATH|HOME|TRACE|OLDPWD|SHLVL|_|PSModulePath|POWERSHELL_\w+|DOTNET_\w+)\b.*\n`)

// traceScripts runs the scripts with only stubs on the PATH. It starts PowerShell once.
func traceScripts(t *testing.T, scripts []string) shellTraces {
	root := t.TempDir()
	list, err := json.Marshal(scripts)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{
		"scripts.json":                    string(list),
		"traces/.keep":                    "",
		"work/.venv/bin/activate":         "export VIRTUAL_ENV=.venv",
		"work/.venv/Scripts/Activate.ps1": "if ($Policy -eq 'Restricted') { throw 'running scripts is disabled' }\n$env:VIRTUAL_ENV = '.venv'",
	}
	// "afterwards" runs last, to show the variables and the folder that a script leaves.
	for _, program := range []string{"both/protocols", "both/python", "both/go", "both/afterwards", "unix/python3", "unix/make", "unix/curl"} {
		files[program] = stubProgram
	}
	for _, folder := range exerciseFolders {
		files["work/"+folder+"/.keep"] = ""
	}
	for name, content := range files {
		file := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(content), 0o755); err != nil {
			t.Fatal(err)
		}
	}

	driver, err := filepath.Abs("testdata/powershell.ps1")
	if err != nil {
		t.Fatal(err)
	}
	pwsh := command(t, installed(t, "PWSH"), "-NoProfile", "-NonInteractive", "-File", driver, root+"/scripts.json", root+"/traces")
	pwsh.Dir = root + "/work"
	pwsh.Env = []string{"PATH=" + root + "/both", "HOME=" + root, "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off"}
	if output, err := pwsh.CombinedOutput(); err != nil {
		t.Fatalf("pwsh: %v\n%s", err, output)
	}

	traces := shellTraces{}
	for i, script := range scripts {
		traceFile := func(shell string) string { return fmt.Sprintf("%s/traces/%s-%d", root, shell, i) }
		bash := command(t, "bash", "--norc", "-ec", script+"\nafterwards")
		bash.Dir = root + "/work"
		bash.Env = []string{"PATH=" + root + "/both:" + root + "/unix", "HOME=" + root, "TRACE=" + traceFile("bash")}
		output, failure := bash.CombinedOutput()

		traces[script] = map[string]string{}
		for _, shell := range append([]string{"bash"}, passingModes...) {
			trace, _ := os.ReadFile(traceFile(shell)) // A script that bash cannot parse leaves none.
			traces[script][shell] = shellsOwn.ReplaceAllString(string(trace), "")
		}
		if failure != nil {
			traces[script]["bash"] += "error: " + string(output)
		}
	}
	return traces
}
