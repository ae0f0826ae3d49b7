package hostconfig

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"example.com/protocols/mcp/decode"
)

// ErrNoValue is the error for a variable in an entry that cannot be filled in.
var ErrNoValue = errors.New("has no value here")

// Given holds what the user gave on the command line. It replaces the entry's
// own variables and headers of the same name, and Env also fills in ${NAME} and
// ${input:NAME}.
type Given struct {
	Env     map[string]string
	Headers http.Header
}

// Resolve returns the entry called name as its host would run it: with its
// variables filled in, its envFile read, and the right working folder.
func (f *File) Resolve(name string, given Given) (Entry, error) {
	raw, ok := f.Servers()[name]
	if !ok {
		return Entry{}, fmt.Errorf("%s has no server %q", f.Path, name)
	}
	entry, err := f.newResolver(given).resolve(raw)
	if err != nil {
		return Entry{}, fmt.Errorf("%s: server %q: %w", f.Path, name, err)
	}
	return entry, nil
}

// The ways in which hosts write a variable.
const (
	usualVariable    = `\$\{[^}]+\}`              // ${NAME}, ${env:NAME}
	openCodeVariable = `\{env:[^}]+\}`            // {env:NAME}
	geminiVariable   = `\$[A-Za-z_][A-Za-z0-9_]*` // $NAME
	anyVariable      = usualVariable + `|` + openCodeVariable
)

type resolver struct {
	file      *File
	given     Given
	variable  *regexp.Regexp
	workspace string // the project's folder
	inProject bool   // the host starts the server in workspace
	err       error  // about a variable that has no value
}

func (f *File) newResolver(given Given) *resolver {
	r := &resolver{file: f, given: given, variable: regexp.MustCompile(anyVariable)}
	r.workspace, r.inProject = workspaceOf(f.Path)
	if filepath.Base(filepath.Dir(f.Path)) == ".gemini" {
		r.variable = regexp.MustCompile(anyVariable + `|` + geminiVariable)
	}
	return r
}

// workspaceOf returns the project that a config file is for. inProject is false
// for a file that is not where hosts look for a project's settings.
func workspaceOf(path string) (folder string, inProject bool) {
	path, _ = filepath.Abs(path)
	folder = filepath.Dir(path)
	settingsFolders := []string{".vscode", ".cursor", ".zed", ".gemini", ".codex", ".devin", ".roo", ".opencode"}
	if !slices.Contains(settingsFolders, filepath.Base(folder)) {
		return folder, slices.Contains([]string{".mcp.json", "opencode.json", "opencode.jsonc"}, filepath.Base(path))
	}
	folder = filepath.Dir(folder)
	home, _ := os.UserHomeDir()
	if folder == home { // A file such as ~/.cursor/mcp.json is for whichever project is open.
		folder, _ = os.Getwd()
	}
	return folder, true
}

func (r *resolver) resolve(raw json.RawMessage) (Entry, error) {
	entry, envFile, err := decodeEntry(raw)
	if err != nil {
		return Entry{}, err
	}
	entry.Command = ExpandHome(r.expand(entry.Command))
	entry.URL = r.expand(entry.URL)
	for i, arg := range entry.Args {
		entry.Args[i] = ExpandHome(r.expand(arg))
	}
	for name, value := range entry.Env {
		if _, ok := r.given.Env[name]; ok {
			delete(entry.Env, name)
		} else {
			entry.Env[name] = r.expand(value)
		}
	}
	for name, value := range entry.Headers {
		if r.given.Headers.Get(name) != "" {
			delete(entry.Headers, name)
		} else {
			entry.Headers[name] = r.expand(value)
		}
	}
	if entry.Command != "" && (entry.Cwd != "" || r.inProject) {
		entry.Cwd = r.path(entry.Cwd)
	}
	if envFile != "" {
		envFile = r.path(envFile)
	}
	if r.err != nil {
		return Entry{}, r.err
	}
	if envFile != "" {
		err = entry.addEnvFile(envFile)
	}
	return entry, err
}

// addEnvFile adds the variables of a .env file, apart from those that e sets itself.
func (e *Entry) addEnvFile(path string) error {
	data, err := readFile(path)
	if err != nil {
		return err
	}
	values, err := godotenv.UnmarshalBytes(decode.Text(data))
	if err != nil { // That error would quote the file, which holds secrets.
		return fmt.Errorf("%s has a line that is not NAME=value", path)
	}
	for name, value := range values {
		if _, ok := e.Env[name]; !ok {
			e.Env = addValue(e.Env, name, value)
		}
	}
	return nil
}

// path fills in a path. A relative one starts at the workspace.
func (r *resolver) path(text string) string {
	path := ExpandHome(r.expand(text))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.workspace, path)
}

func (r *resolver) expand(text string) string {
	return r.variable.ReplaceAllStringFunc(text, func(reference string) string {
		name := strings.TrimSuffix(strings.TrimLeft(reference, "${"), "}")
		value, ok := r.lookUp(name)
		if !ok {
			r.err = fmt.Errorf("the variable %s %w", reference, ErrNoValue)
		}
		return value
	})
}

func (r *resolver) lookUp(variable string) (value string, ok bool) {
	switch variable {
	case "userHome":
		home, err := os.UserHomeDir()
		return home, err == nil
	case "workspaceFolder", "workspaceRoot", "cwd":
		return r.workspace, true
	case "workspaceFolderBasename":
		return filepath.Base(r.workspace), true
	case "/", "pathSeparator":
		return string(filepath.Separator), true
	}
	if id, ok := strings.CutPrefix(variable, "input:"); ok {
		return r.input(id)
	}
	name, fallback, hasFallback := strings.Cut(strings.TrimPrefix(variable, "env:"), ":-")
	value, ok = r.given.Env[name]
	if !ok {
		value, ok = os.LookupEnv(name)
	}
	if value == "" && hasFallback {
		return fallback, true
	}
	return value, ok
}

// input returns a value that VS Code would ask the user for: the one given, or
// else the default in the file's "inputs".
func (r *resolver) input(id string) (value string, ok bool) {
	if value, ok := r.given.Env[id]; ok {
		return value, true
	}
	var inputs []struct{ ID, Default string }
	r.file.decode(&inputs, "inputs")
	for _, input := range inputs {
		if input.ID == id && input.Default != "" {
			return input.Default, true
		}
	}
	return "", false
}

// ExpandHome replaces the ~ at the start of a path such as ~/mcp.json.
func ExpandHome(path string) string {
	home, err := os.UserHomeDir()
	if err != nil || !strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return path
	}
	return filepath.Join(home, path[2:])
}
