package hostconfig_test

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"example.com/protocols/layers/hostconfig"
)

// openIn writes a config file at a path in project, and opens it.
func openIn(t *testing.T, project, name, text string) *hostconfig.File {
	t.Helper()
	path := filepath.Join(project, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
	file, err := hostconfig.Open(path)
	must(t, err)
	return file
}

func TestEntriesRunAsTheirHostRunsThem(t *testing.T) {
	t.Setenv("TOKEN", "t")
	t.Chdir(t.TempDir()) // The user is somewhere else.
	here, _ := os.Getwd()
	project := filepath.Join(t.TempDir(), "shop")
	must(t, os.MkdirAll(project, 0o700))
	must(t, os.WriteFile(filepath.Join(project, ".env"), []byte("\uFEFF# keys\r\nexport A='1 2'\r\nB=file\r\n"), 0o600))
	must(t, os.WriteFile(filepath.Join(project, "key.txt"), []byte("k\n"), 0o600))
	t.Setenv("QWEN_HOME", filepath.Join(project, "elsewhere"))
	bearer := map[string]string{"Authorization": "Bearer t"}

	for name, c := range map[string]struct {
		file, text string
		want       hostconfig.Entry
	}{
		"VS Code, relative script and numbers": {
			file: ".vscode/mcp.json",
			text: `{"servers": {"s": {"command": "node", "args": ["server.js", 80], "env": {"PORT": 3000, "ON": true, "OFF": null}}}}`,
			want: hostconfig.Entry{Command: "node", Args: []string{"server.js", "80"}, Cwd: project, Env: map[string]string{"PORT": "3000", "ON": "true"}},
		},
		"VS Code, envFile": {
			file: ".vscode/mcp.json",
			text: `{"servers": {"s": {"command": "c", "cwd": "sub", "envFile": "${workspaceFolder}${/}.env", "env": {"B": "entry"}}}}`,
			want: hostconfig.Entry{Command: "c", Cwd: filepath.Join(project, "sub"), Env: map[string]string{"A": "1 2", "B": "entry"}},
		},
		"VS Code, an input with a default": {
			file: ".vscode/mcp.json",
			text: `{"inputs": [{"id": "port", "default": "81"}], "servers": {"s": {"url": "http://localhost:${input:port}/${workspaceFolderBasename}"}}}`,
			want: hostconfig.Entry{URL: "http://localhost:81/shop"},
		},
		"Cursor, relative envFile": {
			file: ".cursor/mcp.json",
			text: `{"mcpServers": {"s": {"command": "c", "envFile": ".env"}}}`,
			want: hostconfig.Entry{Command: "c", Cwd: project, Env: map[string]string{"A": "1 2", "B": "file"}},
		},
		"Claude Code, project": {
			file: ".mcp.json",
			text: `{"mcpServers": {"s": {"command": "./server"}}}`,
			want: hostconfig.Entry{Command: "./server", Cwd: project},
		},
		"Claude Code, local scope": {
			file: ".claude.json",
			text: `{"mcpServers": {"s": {"command": "user"}}, "projects": {"` + strings.ReplaceAll(here, `\`, `\\`) + `": {"mcpServers": {"s": {"command": "local"}}}}}`,
			want: hostconfig.Entry{Command: "local"},
		},
		"older Zed": {
			file: "settings.json",
			text: `{"context_servers": {"s": {"source": "custom", "command": {"path": "c", "args": ["a"], "env": {"K": "v"}}}}}`,
			want: hostconfig.Entry{Command: "c", Args: []string{"a"}, Env: map[string]string{"K": "v"}},
		},
		"Gemini CLI": {
			file: ".gemini/settings.json",
			text: `{"mcp": {"allowed": ["s"]}, "mcpServers": {"s": {"httpUrl": "https://math.example", "headers": {"Authorization": "Bearer $TOKEN"}}}}`,
			want: hostconfig.Entry{URL: "https://math.example", Headers: bearer},
		},
		"Codex": {
			file: ".codex/config.toml",
			text: "model = 'm'\n[mcp_servers.s]\ncommand = 'c'\nenv_vars = ['TOKEN']\n[mcp_servers.s.env]\nPORT = 3000\n",
			want: hostconfig.Entry{Command: "c", Cwd: project, Env: map[string]string{"PORT": "3000", "TOKEN": "t"}},
		},
		"Codex, remote": {
			file: ".codex/config.toml",
			text: "[mcp_servers.s]\nurl = 'https://math.example'\nbearer_token_env_var = 'TOKEN'\n",
			want: hostconfig.Entry{URL: "https://math.example", Headers: bearer},
		},
		"Codex, env_vars as objects": {
			file: ".codex/config.toml",
			text: "[mcp_servers.s]\ncommand = 'c'\nenv.HOME = 'mine'\nenv_vars = ['HOME', 'UNSET_', {name = 'TOKEN', source = 'local'}]\n",
			want: hostconfig.Entry{Command: "c", Cwd: project, Env: map[string]string{"HOME": "mine", "TOKEN": "t"}},
		},
		"Codex, headers from variables": {
			file: "CONFIG.TOML",
			text: "[mcp_servers.s]\nurl = 'https://math.example'\nenv_http_headers = {A = 'TOKEN', B = 'UNSET_'}\n",
			want: hostconfig.Entry{URL: "https://math.example", Headers: map[string]string{"A": "t"}},
		},
		"Codex has no variables": {
			file: "config.toml",
			text: "[mcp_servers.s]\ncommand = 'c'\nargs = ['${X}', '${TOKEN}']\n",
			want: hostconfig.Entry{Command: "c", Args: []string{"${X}", "${TOKEN}"}},
		},
		"Claude Desktop has no variables": {
			file: "claude_desktop_config.json",
			text: `{"mcpServers": {"s": {"command": "c", "args": ["${X}", "${TOKEN}"]}}}`,
			want: hostconfig.Entry{Command: "c", Args: []string{"${X}", "${TOKEN}"}},
		},
		"Zed has no variables": {
			file: "settings.json",
			text: `{"context_servers": {"s": {"command": "c", "args": ["${X}"]}}}`,
			want: hostconfig.Entry{Command: "c", Args: []string{"${X}"}},
		},
		"Cherry Studio": {
			file: "exported.json",
			text: `{"mcpServers": {"s": {"type": "streamableHttp", "baseUrl": "https://math.example", "url": "old", "headers": {"A": "${X}"}}}}`,
			want: hostconfig.Entry{Type: "streamableHttp", URL: "https://math.example", Headers: map[string]string{"A": "${X}"}},
		},
		"Gemini CLI ignores PYTHONPATH": {
			file: ".gemini/settings.json",
			text: `{"mcpServers": {"s": {"command": "c", "env": {"PYTHONPATH": "/p", "K": "${TOKEN}"}}}}`,
			want: hostconfig.Entry{Command: "c", Cwd: project, Env: map[string]string{"K": "t"}},
		},
		"Qwen Code, under QWEN_HOME": {
			file: "elsewhere/settings.json",
			text: `{"mcpServers": {"s": {"command": "c", "args": ["$TOKEN"]}}}`,
			want: hostconfig.Entry{Command: "c", Args: []string{"t"}},
		},
		"OpenCode has its own variables": {
			file: "opencode.jsonc",
			text: `{"mcp": {"s": {"command": ["c", "${X}", "{file:key.txt}"]}}}`,
			want: hostconfig.Entry{Command: "c", Args: []string{"${X}", "k"}, Cwd: project},
		},
		"OpenCode 1": {
			file: "opencode.json",
			text: `{"mcp": {"s": {"type": "local", "command": ["npx", "-y"], "environment": {"K": "{env:TOKEN}"}}}}`,
			want: hostconfig.Entry{Type: "local", Command: "npx", Args: []string{"-y"}, Cwd: project, Env: map[string]string{"K": "t"}},
		},
		"OpenCode 2": {
			file: "opencode.json",
			text: `{"mcp": {"servers": {"s": {"url": "https://math.example"}}}}`,
			want: hostconfig.Entry{URL: "https://math.example"},
		},
	} {
		file := openIn(t, project, c.file, c.text)
		got, err := file.Resolve("s", hostconfig.Given{})
		if !reflect.DeepEqual(got, c.want) || len(file.Servers()) != 1 {
			t.Errorf("%s: got %+v, %v, among %d servers", name, got, err, len(file.Servers()))
		}
	}
}

func TestCodexVariablesThatHaveNoValueHere(t *testing.T) {
	file := openIn(t, t.TempDir(), "config.toml", `
		mcp_servers.local = {command = "c", env_vars = [{name = "UNSET_", source = "remote"}]}
		mcp_servers.remote = {url = "https://math.example", bearer_token_env_var = "UNSET_"}`)
	for _, name := range []string{"local", "remote"} {
		if _, err := file.Resolve(name, hostconfig.Given{}); !errors.Is(err, hostconfig.ErrNoValue) {
			t.Errorf("%s: %v", name, err)
		}
		_, err := file.Resolve(name, hostconfig.Given{Env: map[string]string{"UNSET_": "v"}})
		must(t, err)
	}
}

func TestGivenValuesReplaceInputs(t *testing.T) {
	file := openIn(t, t.TempDir(), "mcp.json", `{"servers": {
		"local": {"command": "c", "args": ["${input:db}"], "env": {"KEY": "${input:key}"}},
		"remote": {"url": "https://math.example", "headers": {"authorization": "Bearer ${input:key}"}}
	}}`)
	given := hostconfig.Given{
		Env:     map[string]string{"KEY": "k", "db": "a.db"},
		Headers: http.Header{"Authorization": {"Bearer k"}},
	}
	for _, name := range []string{"local", "remote"} {
		if _, err := file.Resolve(name, hostconfig.Given{}); !errors.Is(err, hostconfig.ErrNoValue) {
			t.Errorf("%s with nothing given: %v", name, err)
		}
		entry, err := file.Resolve(name, given)
		if err != nil || len(entry.Env)+len(entry.Headers) != 0 {
			t.Errorf("%s: got %+v, %v", name, entry, err)
		}
		if name == "local" && entry.Args[0] != "a.db" {
			t.Errorf("the argument is %q", entry.Args[0])
		}
	}
}

func TestABadEnvFileIsNamedAndNotQuoted(t *testing.T) {
	project := t.TempDir()
	must(t, os.WriteFile(filepath.Join(project, "bad.env"), []byte("KEY=\"hunter2\n"), 0o600))
	for _, name := range []string{"bad.env", "missing.env"} {
		file := openIn(t, project, ".mcp.json", `{"mcpServers": {"s": {"command": "c", "envFile": "`+name+`"}}}`)
		_, err := file.Resolve("s", hostconfig.Given{})
		if err == nil || !strings.Contains(err.Error(), name) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEntryForMakesPathsAbsolute(t *testing.T) {
	program, err := os.Executable()
	must(t, err)
	t.Chdir(t.TempDir())
	here, _ := os.Getwd()
	must(t, os.WriteFile("old.db", nil, 0o600))
	must(t, os.Mkdir("run", 0o700))
	for arg, want := range map[string]string{
		"--db=./a.db":           "--db=" + filepath.Join(here, "a.db"),
		"--db=old.db":           "--db=" + filepath.Join(here, "old.db"),
		"./a.db":                filepath.Join(here, "a.db"),
		"../a=b.db":             filepath.Join(here, "..", "a=b.db"),
		".":                     here,
		"run":                   "run",
		"@scope/package":        "@scope/package",
		"--ratio=0.5":           "--ratio=0.5",
		"https://x.example?a=.": "https://x.example?a=.",
	} {
		entry, err := hostconfig.EntryFor([]string{program, arg})
		if err != nil || entry.Args[0] != want {
			t.Errorf("%s: got %v, %v", arg, entry.Args, err)
		}
	}
}
