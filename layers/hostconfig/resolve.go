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
	// Editing keeps a file's bytes in any encoding. To start an entry, we must be able to read it.
	if _, err := decode.CheckedText(raw); err != nil {
		return Entry{}, fmt.Errorf("%s: server %q: %w", f.Path, name, err)
	}
	entry, err := f.newResolver(given).resolve(raw)
	if err != nil {
		return Entry{}, fmt.Errorf("%s: server %q: %w", f.Path, name, err)
	}
	return entry, nil
}

type resolver struct {
	file      *File
	given     Given
	variable  *regexp.Regexp
	workspace string // the project's folder
	inProject bool   // the host starts the server in workspace
	err       error  // about a variable that has no value
}

func (f *File) newResolver(given Given) *resolver {
	r := &resolver{file: f, given: given}
	r.workspace, r.inProject = workspaceOf(f.Path)
	return r
}

// workspaceOf returns the project that a config file is for. inProject is false
// for a file that is not where hosts look for a project's settings.
func workspaceOf(path string) (folder string, inProject bool) {
	path, _ = filepath.Abs(path)
	folder = filepath.Dir(path)
	system, _ := ThisSystem() // Without a home folder, no path matches.
	openCode, _ := HostNamed("opencode")
	if slices.Contains(openCode.files(system), path) { // The user's file is for whichever project is open.
		return system.Project, true
	}
	settingsFolders := []string{".vscode", ".cursor", ".zed", ".gemini", ".qwen", ".codex", ".devin", ".roo", ".opencode"}
	if !slices.Contains(settingsFolders, filepath.Base(folder)) {
		return folder, slices.Contains([]string{".mcp.json", "opencode.json", "opencode.jsonc"}, filepath.Base(path))
	}
	folder = filepath.Dir(folder)
	if folder == system.Home || folder == system.GeminiHome { // So is a file such as ~/.cursor/mcp.json.
		folder = system.Project
	}
	return folder, true
}

func (r *resolver) resolve(raw json.RawMessage) (Entry, error) {
	var written writtenEntry
	if err := json.Unmarshal(raw, &written); err != nil {
		return Entry{}, explainJSON(err)
	}
	entry, err := written.entry()
	if err != nil {
		return Entry{}, err
	}
	r.variable = r.file.variablePattern(written)
	host, _ := HostNamed(r.file.hostName())

	entry.Command = ExpandHome(r.expand(entry.Command))
	entry.URL = r.expand(entry.URL)
	for i, arg := range entry.Args {
		entry.Args[i] = ExpandHome(r.expand(arg))
	}
	for name, value := range entry.Env {
		if _, ok := r.given.Env[name]; ok || slices.Contains(host.IgnoredEnv, name) {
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
	r.addNamedVariables(&entry, written)
	if entry.Command != "" && (entry.Cwd != "" || r.inProject) {
		entry.Cwd = r.path(entry.Cwd)
	}
	envFile := written.EnvFile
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

// addNamedVariables adds the variables and headers for which Codex takes only a
// variable's name. As Codex does, it leaves out those that are not set, but for the token.
func (r *resolver) addNamedVariables(entry *Entry, written writtenEntry) {
	for _, variable := range written.EnvVars {
		_, isInEntry := entry.Env[variable.Name]
		_, isGiven := r.given.Env[variable.Name]
		value, isSet := os.LookupEnv(variable.Name)
		switch {
		case isInEntry || isGiven:
		case variable.Source == "remote":
			r.noValue(variable.Name)
		case isSet:
			entry.Env = addValue(entry.Env, variable.Name, value)
		}
	}
	for header, name := range written.EnvHTTPHeaders {
		value, _ := r.env(name)
		if value != "" && r.given.Headers.Get(header) == "" {
			entry.Headers = addValue(entry.Headers, header, value)
		}
	}
	if written.TokenVariable != "" && r.given.Headers.Get("Authorization") == "" {
		token, _ := r.env(written.TokenVariable)
		if token == "" {
			r.noValue(written.TokenVariable)
		}
		entry.Headers = addValue(entry.Headers, "Authorization", "Bearer "+token)
	}
}

// addEnvFile adds the variables of a .env file, apart from those that e sets itself.
func (e *Entry) addEnvFile(path string) error {
	data, err := readFile(path)
	if err != nil {
		return err
	}
	text, err := decode.CheckedText(data)
	if err != nil {
		return fmt.Errorf("in the file %s: %w", path, err)
	}
	values, err := godotenv.UnmarshalBytes(text)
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

// ExpandHome replaces the ~ at the start of a path such as ~/mcp.json.
func ExpandHome(path string) string {
	home, err := os.UserHomeDir()
	if err != nil || !strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return path
	}
	return filepath.Join(home, path[2:])
}
