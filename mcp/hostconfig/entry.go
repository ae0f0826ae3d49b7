package hostconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// An Entry tells a host how to reach one server: by Command or by URL.
type Entry struct {
	Type    string            `json:"type,omitempty"` // stdio, http or sse
	Command string            `json:"command,omitempty"`
	Args    []string          `json:"args,omitzero"`
	Env     map[string]string `json:"env,omitempty"`
	Cwd     string            `json:"cwd,omitempty"`
	URL     string            `json:"url,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
}

// Servers returns the file's entries by name, in any host's layout.
func (f *File) Servers() map[string]json.RawMessage {
	all := map[string]json.RawMessage{}
	for _, host := range slices.Backward(Hosts) {
		maps.Copy(all, f.Entries(host.Key))
	}
	return all
}

// Resolve decodes the entry called name, and fills in its variables as hosts
// do: ${NAME}, ${env:NAME}, ${NAME:-default}, ${userHome} and ${workspaceFolder}.
func (f *File) Resolve(name string) (Entry, error) {
	var e struct {
		Entry
		ServerURL string // Windsurf's name for url
	}
	raw, ok := f.Servers()[name]
	if !ok {
		return Entry{}, fmt.Errorf("%s has no server %q", f.Path, name)
	}
	err := json.Unmarshal(raw, &e)
	variable := regexp.MustCompile(`\$\{[^}]+\}`)
	expand := func(text string) string {
		return variable.ReplaceAllStringFunc(text, func(reference string) string {
			value, ok := f.lookUp(reference[2 : len(reference)-1])
			if !ok {
				err = fmt.Errorf("%s has no value here", reference)
			}
			return value
		})
	}
	e.Command, e.Cwd, e.URL = expand(e.Command), expand(e.Cwd), expand(cmp.Or(e.URL, e.ServerURL))
	for i, arg := range e.Args {
		e.Args[i] = expand(arg)
	}
	for _, values := range []map[string]string{e.Env, e.Headers} {
		for key, value := range values {
			values[key] = expand(value)
		}
	}
	if err != nil {
		return Entry{}, fmt.Errorf("%s: server %q: %w", f.Path, name, err)
	}
	if e.Command == "" && e.URL == "" {
		return Entry{}, fmt.Errorf("%s: server %q has neither a command nor a url", f.Path, name)
	}
	return e.Entry, nil
}

func (f *File) lookUp(variable string) (value string, ok bool) {
	switch variable {
	case "userHome":
		home, err := os.UserHomeDir()
		return home, err == nil
	case "workspaceFolder":
		folder, err := filepath.Abs(filepath.Dir(f.Path))
		if base := filepath.Base(folder); base == ".vscode" || base == ".cursor" {
			folder = filepath.Dir(folder)
		}
		return folder, err == nil
	}
	name, fallback, hasFallback := strings.Cut(strings.TrimPrefix(variable, "env:"), ":-")
	value, ok = os.LookupEnv(name)
	return cmp.Or(value, fallback), ok || hasFallback
}
