// Package hostconfig reads and edits the files in which hosts, such as Claude
// Desktop and Cursor, list their MCP servers.
//
// Those files belong to the user and hold much else, so an edit changes one
// entry and leaves every comment and setting as it was. [Hosts] says where the
// files are, [Open] reads one, [File.Set] and [File.Remove] edit it, and
// [File.Save] writes it back. Read hosts.go first, then entry.go.
package hostconfig

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// A Host is an application that starts MCP servers.
type Host struct {
	Name string
	Key  string // the top-level key under which it lists servers
	Type string // the "type" of a stdio entry, if it wants one

	files func(System) []string // the usual one first
}

// Hosts lists the hosts whose files are known.
var Hosts = []Host{
	{Name: "claude-desktop", Key: "mcpServers", files: func(s System) []string {
		const name = "claude_desktop_config.json"
		files := []string{filepath.Join(s.Config, "Claude", name)}
		if s.OS == "windows" { // the Store's build reads a private copy
			folders, _ := filepath.Glob(filepath.Join(s.LocalData, "Packages", "Claude_*", "LocalCache", "Roaming", "Claude"))
			for _, folder := range folders {
				files = append(files, filepath.Join(folder, name))
			}
		}
		return files
	}},
	// The project's file: ~/.claude.json is state that a running Claude Code rewrites.
	{Name: "claude-code", Key: "mcpServers", Type: "stdio", files: func(s System) []string {
		return []string{filepath.Join(s.Project, ".mcp.json")}
	}},
	{Name: "cursor", Key: "mcpServers", Type: "stdio", files: func(s System) []string {
		return []string{filepath.Join(s.Home, ".cursor", "mcp.json")}
	}},
	// Windsurf became Devin Desktop; builds from before that read the second file.
	{Name: "windsurf", Key: "mcpServers", files: func(s System) []string {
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
	{Name: "vscode", Key: "servers", Type: "stdio", files: func(s System) []string {
		return []string{filepath.Join(s.Config, "Code", "User", "mcp.json")}
	}},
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
	return slices.CompactFunc(present, func(a, b string) bool { return realPath(a) == realPath(b) })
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
	return System{runtime.GOOS, home, config, os.Getenv("LOCALAPPDATA"), project}, cmp.Or(homeErr, configErr, projectErr)
}

// dotConfig is the folder of programs that use ~/.config on macOS too.
func (s System) dotConfig() string {
	if s.OS == "darwin" {
		return filepath.Join(s.Home, ".config")
	}
	return s.Config
}
