package hostconfig

// This file fills in the variables of an entry, such as ${env:NAME}.

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/protocols/mcp/decode"
)

// The ways in which hosts write a variable.
const (
	usualVariable    = `\$\{[^}]+\}`              // ${NAME}, ${env:NAME}
	openCodeVariable = `\{(env|file):[^}]+\}`     // {env:NAME}, {file:PATH}
	geminiVariable   = `\$[A-Za-z_][A-Za-z0-9_]*` // $NAME
)

// variablePattern returns what a variable looks like to the entry's host, or nil
// if that host has no variables.
func (f *File) variablePattern(entry writtenEntry) *regexp.Regexp {
	host, isKnown := HostNamed(f.hostName())
	isCherryStudio := entry.BaseURL != "" || entry.IsActive != nil
	switch {
	case isKnown && host.VariableFormat == "", !isKnown && isCherryStudio:
		return nil
	case host.Name == "opencode":
		return regexp.MustCompile(openCodeVariable)
	case host.Name == "gemini", host.Name == "qwen":
		return regexp.MustCompile(usualVariable + `|` + geminiVariable)
	}
	return regexp.MustCompile(usualVariable + `|\{env:[^}]+\}`)
}

func (r *resolver) expand(text string) string {
	if r.variable == nil {
		return text
	}
	return r.variable.ReplaceAllStringFunc(text, func(reference string) string {
		name := strings.TrimSuffix(strings.TrimLeft(reference, "${"), "}")
		value, ok := r.lookUp(name)
		if !ok {
			r.noValue(reference)
		}
		return value
	})
}

func (r *resolver) noValue(variable string) {
	r.err = fmt.Errorf("the variable %s %w", variable, ErrNoValue)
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
	if path, ok := strings.CutPrefix(variable, "file:"); ok {
		return r.fileText(ExpandHome(path))
	}
	name, fallback, hasFallback := strings.Cut(strings.TrimPrefix(variable, "env:"), ":-")
	value, ok = r.env(name)
	if value == "" && hasFallback {
		return fallback, true
	}
	return value, ok
}

func (r *resolver) env(name string) (value string, ok bool) {
	if value, ok := r.given.Env[name]; ok {
		return value, true
	}
	return os.LookupEnv(name)
}

// fileText returns what is in a file. A relative path starts beside the config file.
func (r *resolver) fileText(path string) (text string, ok bool) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(r.file.Path), path)
	}
	data, err := readFile(path)
	return strings.TrimSpace(string(decode.Text(data))), err == nil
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
