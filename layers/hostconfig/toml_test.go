package hostconfig_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/protocols/layers/hostconfig"
)

func writeTOML(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "config.toml")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// editEntry changes the entry "s" of a host's file, and saves the file.
func editEntry(hostName, path string, change func(hostconfig.Slot) error) error {
	file, err := hostconfig.Open(path)
	if err != nil {
		return err
	}
	host, _ := hostconfig.HostNamed(hostName)
	slot, err := file.Slot(host, "s")
	if err != nil {
		return err
	}
	if err := change(slot); err != nil {
		return err
	}
	return file.Save(backupsFor(path))
}

func put(slot hostconfig.Slot) error {
	return slot.Put(hostconfig.Entry{Command: `C:\工具\a "b".exe`, Args: []string{"x"}, Env: map[string]string{"A.B": "1"}})
}

func removeEntry(slot hostconfig.Slot) error {
	slot.Remove()
	return nil
}

func wrap(slot hostconfig.Slot) error {
	slot.Wrap("tap", []string{"-v", "--"})
	return nil
}

func unwrap(slot hostconfig.Slot) error {
	slot.Unwrap(2)
	return nil
}

func commandLine(t testing.TB, path string) []string {
	file, err := hostconfig.Open(path)
	must(t, err)
	entry, err := file.Resolve("s", hostconfig.Given{})
	must(t, err)
	return append([]string{entry.Command}, entry.Args...)
}

const cleanTOML = `# café 设置
big = 9007199254740993
note = """
[mcp_servers.s]
"""

[mcp_servers.other] # mine
command = 'x'

[[skills.config]]
when = 2026-01-02
`

func TestTOMLInstallAndRemoveLoseNothing(t *testing.T) {
	const added = "\n[mcp_servers.s]\n" + `command = "C:\\工具\\a \"b\".exe"` + "\nargs = [\"x\"]\nenv = { \"A.B\" = \"1\" }\n"
	for name, vary := range map[string]func(string) string{
		"clean":           func(text string) string { return text },
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"no last newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	} {
		for _, bom := range []string{"", "\ufeff"} {
			path := writeTOML(t, bom+vary(cleanTOML))
			must(t, editEntry("codex", path, put))
			if read(t, path) != vary(cleanTOML+added) {
				t.Errorf("%s, installed:\n%s", name, read(t, path))
			}
			must(t, editEntry("codex", path, removeEntry))
			if read(t, path) != vary(cleanTOML) {
				t.Errorf("%s, removed:\n%s", name, read(t, path))
			}
		}
	}
}

// tomlEntries are ways to write the entry "s".
var tomlEntries = []string{
	"[mcp_servers.s]\ncommand = 'C:\\bin\\a.exe' # note\n",
	"[mcp_servers.s]\n  command = \"a\"\n  args = []\n[mcp_servers.s.env] # note\nK = 'v'\n",
	"[ mcp_servers . \"s\" ]\nargs = [ # note\n  'x', # note\n  \"y\",\n]\ncommand = '''a'''\nenv.K = 'v'\n",
	"[mcp_servers.s]\ncommand = 'a'\nargs = [\n  # note\n]\nenv = {}\nenv_vars = [{name = 'V'}]\n",
	"[mcp_servers.s.env]\nK = 'v'\n\n[mcp_servers.s]\ncommand = 'a'\nargs = [ 'x' ]\n",
	"[mcp_servers]\ns = { command = 'a', env = { K = 'v', L = 'w' } } # note\n",
	"[mcp_servers]\ns.command = 'a'\nt.command = 'b' # note\ns.args = ['x']\n",
	"mcp_servers = { s = { command = 'a' }, t = { command = 'b' } }\n",
	"mcp_servers.s.command = 'a'\n",
}

// Among any neighbours, the tap comes off without a trace, and each other edit keeps the comments.
func TestTOMLRandomLayouts(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 2))
	before := []string{"", "# note\n", "model = 'm' # note\n\n"}
	after := []string{"", "\n# note", "\n[profiles.a]\ncommand = 'a'\n"}
	for i := range 5 * len(tomlEntries) {
		original := before[r.IntN(3)] + tomlEntries[i%len(tomlEntries)] + after[r.IntN(3)]
		original = strings.ReplaceAll(original, "\n", []string{"\n", "\r\n"}[r.IntN(2)])
		path := writeTOML(t, original)
		plain := commandLine(t, path)
		must(t, editEntry("codex", path, wrap))
		wrapped := commandLine(t, path)
		must(t, editEntry("codex", path, unwrap))
		if !slices.Equal(wrapped, append([]string{"tap", "-v", "--"}, plain...)) || read(t, path) != original {
			t.Fatalf("%q was wrapped as %q, and came back as %q", original, wrapped, read(t, path))
		}

		for step, change := range []func(hostconfig.Slot) error{
			func(slot hostconfig.Slot) error { return slot.SetEnv("NEW", "1") },
			func(slot hostconfig.Slot) error { return slot.AddEnvVar("K") },
			put,
		} {
			err := editEntry("codex", path, change)
			if err != nil || strings.Count(read(t, path), "# note") != strings.Count(original, "# note") {
				t.Fatalf("step %d on %q gave %q, %v", step, original, read(t, path), err)
			}
		}
		must(t, editEntry("codex", path, removeEntry))
		if strings.Contains(read(t, path), "工具") {
			t.Fatalf("%q still has the entry", read(t, path))
		}
	}
}

func TestTOMLThatCannotBeEditedIsLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		"a = 1\nb = \n":                          "line 2, column 5",
		"[mcp_servers.s]\n[mcp_servers.s]\n":     "line 2",
		"[[mcp_servers]]\nname = 's'\n":          `"mcp_servers" must be`,
		"[[mcp_servers.s]]\ncommand = 'a'\n":     "cannot be edited safely",
		"[mcp_servers.s]\nargs = [['a'], 'x']\n": "cannot be edited safely",
		"[mcp_servers.s.env]\nK = 'v'\n":         "cannot be edited safely",
	} {
		path := writeTOML(t, text)
		err := editEntry("codex", path, put)
		if err == nil || !strings.Contains(err.Error(), want) || read(t, path) != text {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func FuzzInstallInTOML(f *testing.F) {
	for _, text := range append(tomlEntries, cleanTOML, "[servers.s]") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := writeTOML(t, text)
		if editEntry("codex", path, put) != nil {
			if read(t, path) != text {
				t.Fatal("a refused file was changed")
			}
			return
		}
		if !slices.Equal(commandLine(t, path), []string{`C:\工具\a "b".exe`, "x"}) {
			t.Fatalf("%q became %q", text, read(t, path))
		}
	})
}

func TestUnwrapGivesBackACommandThatIsAList(t *testing.T) {
	for _, original := range []string{
		`{"mcp": {"s": {"command": ["a"]}}}`,
		`{"mcp": {"s": {"command": ["\u0061",]}}}`,
		`{"mcp": {"servers": {"s": {"command": ["a", "x"]}}}}`,
		"{\"mcp\": {\"s\": {\"command\": [ // program\n  \"a\", // flags\n  \"x\"\n]}}}",
		"{\"mcp\": {\"s\": {\"command\": [\n  \"a\" // alone\n]}}}",
	} {
		path := write(t, original)
		plain := commandLine(t, path)
		must(t, editEntry("opencode", path, wrap))
		wrapped := commandLine(t, path)
		must(t, editEntry("opencode", path, unwrap))
		if !slices.Equal(wrapped, append([]string{"tap", "-v", "--"}, plain...)) || read(t, path) != original {
			t.Errorf("%q was wrapped as %q, and came back as %q", original, wrapped, read(t, path))
		}
	}
}
