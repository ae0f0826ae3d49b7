package hostconfig

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An Entry tells a host how to reach one server: by Command or by URL.
type Entry struct {
	Type    string            `json:"type,omitempty"` // stdio, http or sse
	Command string            `json:"command,omitempty"`
	Args    []string          `json:"args,omitzero"`
	Env     map[string]string `json:"env,omitempty"`
	EnvVars []string          `json:"env_vars,omitempty"` // see [Host.ListsEnvVars]
	Cwd     string            `json:"cwd,omitempty"`
	URL     string            `json:"url,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
}

// Servers returns the file's entries by name, in any host's layout.
func (f *File) Servers() map[string]json.RawMessage {
	layouts := [][]string{ // If two have the same name, the later one wins.
		{"mcp", "servers"}, // OpenCode 2, and VS Code's settings.json
		{"mcp_servers"},    // Codex
		{"context_servers"},
		{"servers"},
		{"mcpServers"},
	}
	for _, project := range f.projectsHere() {
		layouts = append(layouts, []string{"projects", project, "mcpServers"})
	}
	if host, ok := HostNamed(f.hostName()); ok && host.Name != "opencode" {
		layouts = append(layouts, []string{host.Key}) // The host's own list wins over the rest.
	}
	all := map[string]json.RawMessage{}
	for _, path := range layouts {
		maps.Copy(all, f.Entries(path...))
	}
	// OpenCode 1 lists its servers right under "mcp". Other hosts keep settings there.
	if f.hostName() == "opencode" || len(all) == 0 && !f.hasNestedServers() {
		for name, entry := range f.Entries("mcp") {
			isSetting := f.hasNestedServers() && (name == "servers" || name == "timeout")
			if !isSetting {
				all[name] = entry
			}
		}
	}
	return all
}

// projectsHere returns the names under which Claude Code's ~/.claude.json has the current
// folder. On Windows it writes C:/a or c:/a for C:\a, and one file may have several of these.
func (f *File) projectsHere() []string {
	here, _ := os.Getwd()
	var names []string
	for _, name := range slices.Sorted(maps.Keys(f.Entries("projects"))) {
		if relative, _ := filepath.Rel(here, name); relative == "." {
			names = append(names, name)
		}
	}
	return names
}

// hasNestedServers reports whether mcp.servers is a list of servers, and not one called "servers".
func (f *File) hasNestedServers() bool {
	return f.Entries("mcp", "servers") != nil && f.valueAt("mcp", "servers", "type") == nil
}

// writtenEntry has the fields of an entry under every name that a host gives them.
type writtenEntry struct {
	Type    string
	Command json.RawMessage // a string, a list of words (OpenCode) or an object (older Zed)
	Args    []scalar
	Cwd     string

	Env         map[string]*scalar
	Environment map[string]*scalar // OpenCode
	EnvFile     string             // VS Code and Cursor
	EnvVars     []envVar           `json:"env_vars"` // Codex

	URL       string
	ServerURL string // Windsurf
	HTTPURL   string // Gemini CLI
	BaseURL   string // Cherry Studio
	IsActive  *bool  // Cherry Studio

	Headers        map[string]*scalar
	HTTPHeaders    map[string]*scalar `json:"http_headers"`         // Codex
	EnvHTTPHeaders map[string]string  `json:"env_http_headers"`     // Codex: a variable for each header
	TokenVariable  string             `json:"bearer_token_env_var"` // Codex
}

// An envVar is a variable that Codex passes on. It is written as a name, or as an object.
type envVar struct {
	Name   string
	Source string // "remote" if the value is on another machine
}

func (v *envVar) UnmarshalJSON(data []byte) error {
	type object envVar // without this method
	if json.Unmarshal(data, &v.Name) != nil && json.Unmarshal(data, (*object)(v)) != nil || v.Name == "" {
		return errors.New("each item of env_vars must be a name, or a table with a name")
	}
	return nil
}

// A scalar is a JSON string, number or boolean, as text. People write "PORT": 3000.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, (*string)(s))
	case '{', '[':
		return errors.New("each value in args, env and headers must be a string or a number")
	}
	*s = scalar(data)
	return nil
}

// entry returns the usual fields, with their variables as they are.
func (written writtenEntry) entry() (Entry, error) {
	entry := Entry{Type: written.Type, Cwd: written.Cwd}
	if err := entry.setCommand(written.Command); err != nil {
		return Entry{}, err
	}
	entry.addArgs(written.Args)

	entry.Env = addValues(entry.Env, written.Env)
	entry.Env = addValues(entry.Env, written.Environment)

	entry.URL = cmp.Or(written.HTTPURL, written.BaseURL, written.URL, written.ServerURL)
	entry.Headers = addValues(entry.Headers, written.Headers)
	entry.Headers = addValues(entry.Headers, written.HTTPHeaders)

	if entry.Command == "" && entry.URL == "" {
		return Entry{}, errors.New("it has neither a command nor a url")
	}
	return entry, nil
}

func (e *Entry) setCommand(raw json.RawMessage) error {
	var words []scalar
	var object struct {
		Path string
		Args []scalar
		Env  map[string]*scalar
	}
	switch {
	case raw == nil:
	case json.Unmarshal(raw, &e.Command) == nil:
	case json.Unmarshal(raw, &words) == nil && len(words) > 0:
		e.Command = string(words[0])
		e.addArgs(words[1:])
	case json.Unmarshal(raw, &object) == nil:
		e.Command = object.Path
		e.addArgs(object.Args)
		e.Env = addValues(e.Env, object.Env)
	default:
		return errors.New("its command must be a string")
	}
	return nil
}

func (e *Entry) addArgs(args []scalar) {
	for _, arg := range args {
		e.Args = append(e.Args, string(arg))
	}
}

// addValues adds those values that are not null, and returns the map.
func addValues(to map[string]string, values map[string]*scalar) map[string]string {
	for name, value := range values {
		if value != nil {
			to = addValue(to, name, string(*value))
		}
	}
	return to
}

func addValue(to map[string]string, name, value string) map[string]string {
	if to == nil {
		to = map[string]string{}
	}
	to[name] = value
	return to
}

// explainJSON names the field at fault, where the decoder would name our Go types.
func explainJSON(err error) error {
	wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case wrongType.Field == "":
		return errors.New("it must be a JSON object, {…}")
	}
	return fmt.Errorf("its field %q cannot be a JSON %s", strings.ToLower(wrongType.Field), wrongType.Value)
}
