//go:build interop

package interop

// This file tests what Windows does in its own way: batch files, paths, killing and open files.

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/layers/hostconfig"
)

func windowsInstall(t *testing.T, f windowsFolder) {
	const config = `C:\users\root\AppData\Roaming\Claude\claude_desktop_config.json`
	list := []string{"protocols", "mcp", "list", "--config", config, "--name"}
	elsewhere := newWindowsFolder(t, "别的 目录")

	contains(t, f.run(t, "protocols", "mcp", "install", "claude-desktop"), config)
	contains(t, elsewhere.run(t, append(list, "calculator")...), "divide")

	output := f.run(t, "protocols", "mcp", "install", "claude-desktop", "--name", "mine", "--tap", "--env", "KEY=value", "--", "python", "plain_server.py")
	contains(t, output, "It starts.", "It has its folder's permissions")
	if strings.Contains(output, "only you") {
		t.Errorf("a file's mode keeps nobody out on Windows:\n%s", output)
	}
	contains(t, elsewhere.run(t, append(list, "mine")...), "arguments")
	contains(t, elsewhere.run(t, "protocols", "tap", "show"), "plain_server.py", "tools/list")

	f.run(t, "protocols", "mcp", "uninstall", "claude-desktop", "--name", "mine")
	contains(t, elsewhere.fail(t, append(list, "mine")...), `has no server "mine"`)
}

// serverBatchFile starts plain_server.py, in the way of the batch files that npm makes.
const serverBatchFile = "@python \"%~dp0\\plain_server.py\" %*\r\n"

// expectArguments calls plain_server.py, which the words of target start.
func expectArguments(t *testing.T, f windowsFolder, want []string, target ...string) {
	t.Helper()
	var stderr strings.Builder
	call := f.command(t, append([]string{"protocols", "mcp", "call", "arguments", "--timeout", "2m"}, target...)...)
	call.Stderr = &stderr
	output, _ := call.Output()
	var got []string
	if err := json.Unmarshal(output, &got); err != nil || !slices.Equal(got, want) {
		t.Errorf("want the arguments %q, got %s\n%s", want, output, &stderr)
	}
}

func windowsBatchFile(t *testing.T, f windowsFolder) {
	f.write(t, "start server.cmd", serverBatchFile)
	for _, args := range [][]string{
		{"a b", "", "中文", `C:\My Files\`},
		{"a&b", "a|b", "<a>", "^1.0", "(a)", "!PATH!"},
		{`{"a": "b c"}`, `" & echo injected & "`, `a\"b`},
	} {
		expectArguments(t, f, args, append([]string{"--", `.\start server`}, args...)...)
	}
	expectArguments(t, f, []string{"a b", "a&b"}, "--", "protocols", "tap", "--out", "记录.jsonl", "--", `.\start server.cmd`, "a b", "a&b")
	for _, arg := range []string{"%PATH%", "a\nb"} {
		contains(t, f.fail(t, "protocols", "mcp", "list", "--", `.\start server.cmd`, arg), "a percent sign or a line break")
	}
}

// windowsInstallNpx uses the real C:\Program Files\nodejs\npx.cmd.
func windowsInstallNpx(t *testing.T, f windowsFolder) {
	f.write(t, "node_modules/.bin/plain", "") // npx looks for this, and runs the next.
	f.write(t, "node_modules/.bin/plain.cmd", serverBatchFile)
	f.write(t, "node_modules/.bin/plain_server.py", f.read(t, "plain_server.py"))
	npx := []string{"--", "npx", "--offline", "--prefix", `C:\` + string(f), "plain", "a b"}
	expectArguments(t, f, []string{"a b"}, npx...)

	install := append([]string{"protocols", "mcp", "install", "--config", "hosts.json", "--name", "plain", "--no-start"}, npx...)
	contains(t, f.fail(t, append(install, "a&b")...), "cannot safely start a batch file", "--env")
	f.run(t, install...)
	var file struct{ MCPServers map[string]hostconfig.Entry }
	if err := json.Unmarshal([]byte(f.read(t, "hosts.json")), &file); err != nil {
		t.Fatal(err)
	}
	if entry := file.MCPServers["plain"]; !strings.HasSuffix(entry.Command, `\cmd.exe`) || strings.Contains(entry.Command, " ") {
		t.Errorf("a host may split this command, or fail to start it: %+v", entry)
	}
	expectArguments(t, f, []string{"a b"}, "--config", "hosts.json")

	// An entry that names npx.cmd itself is the same server, so it keeps its variables.
	f.write(t, "old.json", `{"mcpServers": {"old": {"command": "c:\\program files\\nodejs\\npx.cmd", "args": ["-y", "a"], "env": {"KEY": "kept"}}}}`)
	for range 2 {
		f.run(t, "protocols", "mcp", "install", "--config", "old.json", "--name", "old", "--no-start", "--", "npx", "-y", "a")
	}
	contains(t, f.read(t, "old.json"), `cmd.exe"`, `"/d", "/c", "call", "c:`, `"KEY": "kept"`)
}

func windowsClaudeCode(t *testing.T, f windowsFolder) {
	const servers = `{"mcpServers": {"mine": {"command": "protocols", "args": ["mcp", "serve"]}}}`
	for _, drive := range []string{`C:/`, `c:/`, `C:\\`} {
		f.write(t, ".claude.json", `{"projects": {"`+drive+string(f)+`": `+servers+`, "C:/other": {"mcpServers": {"other": {"command": "other"}}}}}`)
		contains(t, f.run(t, "protocols", "mcp", "list", "--config", ".claude.json"), "divide")
	}
}

// windowsMissingProgram plays the python3 that only points to the Microsoft Store.
func windowsMissingProgram(t *testing.T, f windowsFolder) {
	f.write(t, "python3.cmd", "@exit 9009\r\n")
	contains(t, f.fail(t, "protocols", "mcp", "list", "--", `.\python3`, "server.py"), "Microsoft Store")
}

// windowsKilled kills our program, which must take its server with it.
func windowsKilled(t *testing.T, f windowsFolder) {
	const port = "8070"
	ours := f.serve(t, port, "protocols", "mcp", "list", "--timeout", "5m", "--", "python", "-m", "http.server", "--bind", "127.0.0.1", port)
	if err := ours.Kill(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); isListening(port); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the server is still running")
		}
	}
}

// closePipe stops reading our output, as "head" does, and prints our exit code.
const closePipe = `
import subprocess
ours = subprocess.Popen(["protocols", "run", "all"], stdout=subprocess.PIPE)
ours.stdout.close()
print("exit code", ours.wait())
`

func windowsClosedPipe(t *testing.T, f windowsFolder) {
	contains(t, f.run(t, "python", "-c", closePipe), "exit code 141")
}

// holdProgress keeps the progress file open until it has seen the draft that will replace it.
const holdProgress = `
import glob, time
with open("` + workspace.ProgressFile + `"):
    print("open", flush=True)
    while not glob.glob(".protocols-*.tmp"):
        time.sleep(0.01)
    time.sleep(0.3)
`

func windowsBusyFile(t *testing.T, f windowsFolder) {
	f.run(t, "protocols", "exercise", "init", "练习", "--python")
	f += "/练习"
	startAndReadLine(t, f.command(t, "python", "-c", holdProgress))
	names := []string{"11.1/divide", "11.1/logs", "11.1/loop", "11.1/weather", "11.2/card", "11.3/did"}
	var commands sync.WaitGroup
	for _, name := range names {
		commands.Go(func() {
			if output, err := f.command(t, "protocols", "exercise", "hint", name).CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%s", name, err, output)
			}
		})
	}
	commands.Wait()
	contains(t, f.read(t, workspace.ProgressFile), names...)
}
