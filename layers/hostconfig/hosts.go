// Package hostconfig reads and edits the files in which hosts, such as Claude
// Desktop and Cursor, list their MCP servers.
//
// Those files belong to the user and hold much else, so an edit changes one
// entry and leaves every comment and setting as it was. [Hosts] says where the
// files are, [Open] reads one, [File.Set] and [File.Remove] edit it, and
// [File.Save] writes it back. [File.Resolve] reads one entry as its host would.
// Read hosts.go first, then entry.go.
package hostconfig

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"example.com/protocols/mcp/safefile"
)

// A Host is an application that starts MCP servers.
type Host struct {
	Name string
	Key  string // the top-level key under which it lists servers
	Type string // the "type" of a stdio entry, if it wants one

	// VariableFormat is how an entry refers to an environment variable, with %s
	// for its name. It is empty if the host has no such references.
	VariableFormat string

	files func(System) []string // the usual one first
}

// Hosts lists the hosts whose files are known.
var Hosts = []Host{
	{Name: "claude-desktop", Key: "mcpServers", files: func(s System) []string {
		const name = "claude_desktop_config.json"
		files := []string{filepath.Join(s.Config, "Claude", name)}
		if s.OS == "windows" { // The Microsoft Store's build reads a copy of its own.
			folders, _ := filepath.Glob(filepath.Join(s.LocalData, "Packages", "Claude_*", "LocalCache", "Roaming", "Claude"))
			for _, folder := range folders {
				files = append(files, filepath.Join(folder, name))
			}
		}
		return files
	}},
	// We use the project's file, because a running Claude Code rewrites ~/.claude.json.
	{Name: "claude-code", Key: "mcpServers", Type: "stdio", VariableFormat: "${%s}", files: func(s System) []string {
		return []string{filepath.Join(s.Project, ".mcp.json")}
	}},
	{Name: "cursor", Key: "mcpServers", Type: "stdio", VariableFormat: "${env:%s}", files: func(s System) []string {
		return []string{filepath.Join(s.Home, ".cursor", "mcp.json")}
	}},
	// Windsurf became Devin Desktop; builds from before that read the second file.
	{Name: "windsurf", Key: "mcpServers", VariableFormat: "${env:%s}", files: func(s System) []string {
		return []string{
			filepath.Join(s.dotConfig(), "devin", "mcp_config.json"),
			filepath.Join(s.Home, ".codeium", "windsurf", "mcp_config.json"),
		}
	}},
	{Name: "zed", Key: "context_servers", files: func(s System) []string {
		if s.OS == "windows" {
			return []string{filepath.Join(s.Config, "Zed", "settings.json")}
		}
		return []string{filepath.Join(s.dotConfig(), "zed", "settings.json")}
	}},
	{Name: "vscode", Key: "servers", Type: "stdio", VariableFormat: "${env:%s}", files: func(s System) []string {
		return []string{filepath.Join(s.Config, "Code", "User", "mcp.json")}
	}},
}

// HostNamed returns the host with that name.
func HostNamed(name string) (host Host, ok bool) {
	i := slices.IndexFunc(Hosts, func(h Host) bool { return h.Name == name })
	if i < 0 {
		return Host{}, false
	}
	return Hosts[i], true
}

// GuessHost returns the host that f is probably for, by its path or else by its layout.
func (f *File) GuessHost() (host Host, ok bool) {
	path, _ := filepath.Abs(f.Path)
	folder := filepath.Base(filepath.Dir(path))
	switch {
	case filepath.Base(path) == ".mcp.json":
		return HostNamed("claude-code")
	case folder == ".cursor" || folder == ".vscode" || folder == ".zed":
		return HostNamed(folder[1:])
	}
	for _, host := range Hosts {
		if f.Entries(host.Key) != nil {
			return host, true
		}
	}
	return Host{}, false
}

// Files returns the host's config files on a system: each one whose folder
// exists, or else the usual one. A link from one to the other counts once.
func (h Host) Files(s System) []string {
	all := h.files(s)
	present := slices.DeleteFunc(slices.Clone(all), func(file string) bool {
		_, err := os.Stat(filepath.Dir(file))
		return err != nil
	})
	if len(present) == 0 {
		return all[:1]
	}
	return slices.CompactFunc(present, func(a, b string) bool { return safefile.RealPath(a) == safefile.RealPath(b) })
}

// A System says where one user's files are.
type System struct {
	OS        string // as runtime.GOOS
	Home      string
	Config    string // as os.UserConfigDir
	LocalData string // %LOCALAPPDATA%
	Project   string // the working directory
}

// ThisSystem describes the current user.
func ThisSystem() (System, error) {
	home, homeErr := os.UserHomeDir()
	config, configErr := os.UserConfigDir()
	project, projectErr := os.Getwd()
	system := System{
		OS:        runtime.GOOS,
		Home:      home,
		Config:    config,
		LocalData: os.Getenv("LOCALAPPDATA"),
		Project:   project,
	}
	return system, errors.Join(homeErr, configErr, projectErr)
}

// dotConfig is the folder of programs that use ~/.config on macOS too.
func (s System) dotConfig() string {
	if s.OS == "darwin" {
		return filepath.Join(s.Home, ".config")
	}
	return s.Config
}
