package hostconfig_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"example.com/protocols/layers/hostconfig"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "mcp.json")
	must(t, os.WriteFile(path, []byte(text), 0o640))
	return path
}

func read(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func backupsFor(path string) hostconfig.Backups {
	return hostconfig.Backups{Folder: filepath.Join(filepath.Dir(path), "backups")}
}

func install(path string) error {
	file, err := hostconfig.Open(path)
	if err == nil {
		err = file.Set(hostconfig.Entry{Command: "c"}, "mcpServers", "new")
	}
	if err == nil {
		err = file.Save(backupsFor(path))
	}
	return err
}

func remove(t testing.TB, path, name string) {
	file, err := hostconfig.Open(path)
	must(t, err)
	file.Remove("mcpServers", name)
	must(t, file.Save(backupsFor(path)))
}

const clean = `{
  // café 设置
  "big": 9007199254740993,
  "mcpServers": {
    "other": {"command": "x"} // mine
  }
}
`

func TestInstallAndRemoveLoseNothing(t *testing.T) {
	installed := strings.Replace(clean, "} // mine\n", "}, // mine\n    \"new\": {\n      \"command\": \"c\"\n    }\n", 1)
	for name, vary := range map[string]*strings.Replacer{
		"clean":           strings.NewReplacer(),
		"CRLF":            strings.NewReplacer("\n", "\r\n"),
		"CR":              strings.NewReplacer("\n", "\r"),
		"tabs":            strings.NewReplacer("  ", "\t"),
		"trailing commas": strings.NewReplacer("} // mine", "}, // mine", "}\n  }", "},\n  }"),
		"Latin-1":         strings.NewReplacer(`"x"`, "\"caf\xe9\""),
	} {
		for _, bom := range []string{"", "\ufeff"} {
			path := write(t, bom+vary.Replace(clean))
			must(t, install(path))
			got := read(t, path)
			if got != vary.Replace(installed) {
				t.Errorf("%s, installed:\n%s", name, got)
			}
			backups, _ := filepath.Glob(filepath.Join(backupsFor(path).Folder, "*-mcp.json"))
			if len(backups) != 1 || read(t, backups[0]) != bom+vary.Replace(clean) {
				t.Errorf("%s: the backup differs", name)
			}
			remove(t, path, "new")
			if read(t, path) != vary.Replace(clean) {
				t.Errorf("%s, removed:\n%s", name, read(t, path))
			}
		}
	}
}

func TestRemoveKeepsTheSpaceBeforeABrace(t *testing.T) {
	for _, text := range []string{`{"mcpServers":{"a":{}}}`, "{\r\n  \"mcpServers\": {\r\n    \"a\": {}\n  }\r\n}\n"} {
		path := write(t, text)
		must(t, install(path))
		remove(t, path, "new")
		if read(t, path) != text {
			t.Errorf("%q became %q", text, read(t, path))
		}
	}
}

func TestFilesWithLittleInThem(t *testing.T) {
	const want = "{\n  \"mcpServers\": {\n    \"new\": {\n      \"command\": \"c\"\n    }\n  }\n}"
	for _, text := range []string{"", " \n", "\ufeff", "{}", "// note", "// note\n", "{} // note", "\xff\xfe{\x00}\x00", "{\n  \"mcpServers\": null\n}"} {
		path := write(t, text)
		must(t, install(path))
		got := read(t, path)
		if !strings.Contains(got, want) || strings.Contains(text, "note") != strings.Contains(got, "note") {
			t.Errorf("%q became %q", text, got)
		}
	}
	path := filepath.Join(t.TempDir(), "new", "folder", "mcp.json")
	must(t, install(path))
	if read(t, path) != want+"\n" {
		t.Errorf("a missing file became %q", read(t, path))
	}
}

func TestCROnlyFileThatStartsWithAComment(t *testing.T) {
	path := write(t, "// note\r{\r  \"a\": 1\r}\r")
	must(t, install(path))
	want := "// note\r{\r  \"a\": 1,\r  \"mcpServers\": {\r    \"new\": {\r      \"command\": \"c\"\r    }\r  }\r}\r"
	if read(t, path) != want {
		t.Errorf("got %q", read(t, path))
	}
}

func TestBadFilesAreLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		"{":                                     "line 1, column 2",
		"{\n \"a\": 1\n \"b\": 2\n}":            "line 3, column 2",
		`{"a":`:                                 "line 1, column 6",
		"// note\r{\"a\": 1}\n":                 "lines end in different ways",
		"[]":                                    "must hold a JSON object",
		`{"mcpServers": []}`:                    `"mcpServers" must be a JSON object`,
		strings.Repeat("[", hostconfig.MaxSize): "limit",
		strings.Repeat(" ", hostconfig.MaxSize*2): "limit",
	} {
		path := write(t, text)
		if err := install(path); err == nil || !strings.Contains(err.Error(), want) || read(t, path) != text {
			t.Errorf("%.20q: %v, want %s", text, err, want)
		}
	}
	for _, text := range []string{"{}" + strings.Repeat(" ", hostconfig.MaxSize-2), `{"a":[` + strings.Repeat("[],", hostconfig.MaxBrackets-2) + "]}"} {
		_, err := hostconfig.Open(write(t, text))
		must(t, err)
	}
}

func TestSaveRespectsTheFile(t *testing.T) {
	path := write(t, "{}")
	file, err := hostconfig.Open(path)
	must(t, err)
	must(t, os.WriteFile(path, []byte(clean), 0o640))
	if file.Save(backupsFor(path)) == nil || read(t, path) != clean {
		t.Error("another program's change was overwritten")
	}
	if runtime.GOOS == "windows" {
		t.Skip("links and modes are for Unix")
	}
	for _, target := range []string{path, filepath.Join(t.TempDir(), "missing.json")} {
		link := filepath.Join(t.TempDir(), "link.json")
		must(t, os.Symlink(target, link))
		must(t, install(link))
		got, _ := os.Readlink(link)
		if got != target || !strings.Contains(read(t, target), `"new"`) {
			t.Errorf("the link to %s was replaced", target)
		}
	}
	info, _ := os.Stat(path)
	if info.Mode() != 0o640 {
		t.Errorf("the mode became %v", info.Mode())
	}
	must(t, os.Chmod(path, 0o440))
	if install(path) == nil {
		t.Error("a read-only file was replaced")
	}
}

func decode(t testing.TB, text string) (v map[string]any) {
	plain, err := hujson.Standardize([]byte(text + "\n"))
	must(t, err)
	decoder := json.NewDecoder(strings.NewReader(string(plain)))
	decoder.UseNumber()
	must(t, decoder.Decode(&v))
	return v
}

// Wherever the comments are, each survives an edit, and JSON without them stays plain JSON.
func TestRandomLayouts(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 1))
	for i := range 100 {
		gaps := []string{"", " ", "\n  ", "\r\n\t", "/*note*/", " // note\n"}[:4+i%2*2]
		words := strings.Fields(`{ "k" : 1 , "mcpServers" : { "a":1 , "b":2 , "c":3 } }`)
		for i := range words {
			words[i] += gaps[r.IntN(len(gaps))]
		}
		text := strings.Join(words, "")
		path := write(t, text)
		name := string("abc"[r.IntN(3)])
		want := decode(t, text)
		delete(want["mcpServers"].(map[string]any), name)
		want["mcpServers"].(map[string]any)["new"] = map[string]any{"command": "c"}
		remove(t, path, name)
		must(t, install(path))
		got := read(t, path)
		if !reflect.DeepEqual(decode(t, got), want) || strings.Count(got, "note") != strings.Count(text, "note") || json.Valid([]byte(text)) != json.Valid([]byte(got)) {
			t.Fatalf("without %s,\n%s\nbecame\n%s", name, text, got)
		}
	}
}

func FuzzInstall(f *testing.F) {
	f.Add(clean)
	f.Add(`{"mcpServers":1,"mcpServers":{"new":1,/**/"new":{},},}`)
	f.Fuzz(func(t *testing.T, text string) {
		path := write(t, text)
		if install(path) != nil {
			if read(t, path) != text {
				t.Fatal("a refused file was changed")
			}
			return
		}
		file, err := hostconfig.Open(path)
		must(t, err)
		entry, err := file.Resolve("new", hostconfig.Given{})
		if entry.Command != "c" {
			t.Fatalf("%v in %q", err, read(t, path))
		}
		remove(t, path, "new")
		file, err = hostconfig.Open(path)
		if err != nil || file.Entries("mcpServers")["new"] != nil {
			t.Fatalf("%v in %q", err, read(t, path))
		}
	})
}

func TestResolve(t *testing.T) {
	t.Setenv("TOKEN", "t")
	path := write(t, `{"servers": {
		"local": {"command": "${workspaceFolder}", "args": ["${UNSET_:-x}", "$TOKEN"], "env": {"K": "${env:TOKEN}"}},
		"remote": {"serverUrl": "https://math.example", "headers": {"Authorization": "Bearer ${TOKEN}"}},
		"asks": {"command": "${input:key}"}, "empty": {}, "wrong": {"command": "x", "args": "y"},
	}}`)
	file, err := hostconfig.Open(path)
	must(t, err)
	for name, want := range map[string]hostconfig.Entry{
		"local":  {Command: filepath.Dir(path), Args: []string{"x", "$TOKEN"}, Env: map[string]string{"K": "t"}},
		"remote": {URL: "https://math.example", Headers: map[string]string{"Authorization": "Bearer t"}},
	} {
		got, err := file.Resolve(name, hostconfig.Given{})
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{"asks": "${input:key}", "empty": "neither", "wrong": "args", "absent": "no server"} {
		if _, err := file.Resolve(name, hostconfig.Given{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestFilesOnEachSystem(t *testing.T) {
	root := t.TempDir()
	for system, want := range map[[2]string]string{
		{"linux", ".config"}:                      ".config/Claude/claude_desktop_config.json project/.mcp.json .cursor/mcp.json .config/devin/mcp_config.json .config/zed/settings.json .config/Code/User/mcp.json",
		{"darwin", "Library/Application Support"}: "Library/Application Support/Claude/claude_desktop_config.json project/.mcp.json .cursor/mcp.json .config/devin/mcp_config.json .config/zed/settings.json Library/Application Support/Code/User/mcp.json",
		{"windows", "Roaming"}:                    "Local/Packages/Claude_x/LocalCache/Roaming/Claude/claude_desktop_config.json project/.mcp.json .cursor/mcp.json Roaming/devin/mcp_config.json Roaming/Zed/settings.json Roaming/Code/User/mcp.json",
	} {
		must(t, os.MkdirAll(root+"/Local/Packages/Claude_x/LocalCache/Roaming/Claude", 0o700))
		must(t, os.MkdirAll(root+"/Roaming/devin", 0o700))
		var files []string
		for _, host := range hostconfig.Hosts {
			files = append(files, host.Files(hostconfig.System{
				OS: system[0], Home: root, Config: filepath.Join(root, system[1]), LocalData: root + "/Local", Project: root + "/project",
			})...)
		}
		got := filepath.ToSlash(strings.ReplaceAll(strings.Join(files, " "), root+string(filepath.Separator), ""))
		if got != want+" .codex/config.toml .gemini/settings.json .qwen/settings.json .config/opencode/opencode.json" {
			t.Errorf("%s: %s", system[0], got)
		}
	}
}

func TestTemporary(t *testing.T) {
	for path, want := range map[string]bool{
		filepath.Join(os.TempDir(), "unzipped", "protocols"):       true,
		"/scratch/go-build123/b001/exe/protocols":                  true,
		"/home/me/.cache/go-build/ab/x/protocols":                  true,
		"/gocache/ab/" + strings.Repeat("ab", 32) + "-d/protocols": true,
		"/home/me/go/bin/protocols":                                false,
		"/home/me/go-builder/protocols":                            false,
	} {
		got := (hostconfig.System{Home: "/home/me"}).Temporary(path)
		if got != want {
			t.Errorf("%s: got %v", path, got)
		}
	}
}
