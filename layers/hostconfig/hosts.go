// Package hostconfig reads and edits the files in which hosts, such as Claude
// Desktop and Cursor, list their MCP servers.
//
// Those files belong to the user and hold much else, so an edit changes one
// entry and leaves every comment and setting as it was. [Hosts] says where the
// files are, [Open] reads one, a [Slot] edits one of its entries, and
// [File.Save] writes it back. [File.Resolve] reads one entry as its host would.
// Read hosts.go first, then entry.go.
package hostconfig

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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
	// ListsEnvVars means that an entry lists the variables to pass on, in "env_vars".
	ListsEnvVars bool
	// IgnoredEnv holds common variables that the host does not let an entry set.
	IgnoredEnv []string
	// MergesFiles means that the host reads all of its files, so an entry belongs in one only.
	MergesFiles bool

	usesTOML      bool
	commandIsList bool   // "command" holds the arguments too, and "env" is called "environment"
	badInName     string // a pattern for what an entry's name must not hold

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
	{
		Name: "codex", Key: "mcp_servers", ListsEnvVars: true, usesTOML: true, badInName: `[^a-zA-Z0-9_:@/.-]`,
		files: func(s System) []string {
			return []string{filepath.Join(cmp.Or(s.CodexHome, filepath.Join(s.Home, ".codex")), "config.toml")}
		},
	},
	{
		Name: "gemini", Key: "mcpServers", VariableFormat: "${%s}",
		IgnoredEnv: []string{"PYTHONPATH", "NODE_PATH", "NODE_OPTIONS", "CLASSPATH", "LD_LIBRARY_PATH", "ENV"},
		badInName:  "_", // Its rules on which tools may run take the first _ for the end of the name.
		files: func(s System) []string {
			return []string{filepath.Join(cmp.Or(s.GeminiHome, s.Home), ".gemini", "settings.json")}
		},
	},
	{Name: "qwen", Key: "mcpServers", VariableFormat: "${%s}", files: func(s System) []string {
		return []string{filepath.Join(cmp.Or(s.QwenHome, filepath.Join(s.Home, ".qwen")), "settings.json")}
	}},
	{
		Name: "opencode", Key: "mcp", Type: "local", VariableFormat: "{env:%s}", MergesFiles: true, commandIsList: true,
		files: func(s System) []string {
			folder := filepath.Join(cmp.Or(s.XDGConfig, filepath.Join(s.Home, ".config")), "opencode") // on Windows too
			return []string{filepath.Join(folder, "opencode.json"), filepath.Join(folder, "opencode.jsonc")}
		},
	},
}

// HostNamed returns the host with that name.
func HostNamed(name string) (host Host, ok bool) {
	i := slices.IndexFunc(Hosts, func(h Host) bool { return h.Name == name })
	if i < 0 {
		return Host{}, false
	}
	return Hosts[i], true
}

// CheckName refuses a name that the host cannot use for an entry.
func (h Host) CheckName(name string) error {
	bad := regexp.MustCompile(h.badInName).FindString(name)
	if bad != "" {
		return fmt.Errorf("%s cannot use a server whose name has %q in it; choose a name of a-z, 0-9 and -", h.Name, bad)
	}
	return nil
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

	// These move a host's files. Each is empty if its variable is not set.
	CodexHome  string // $CODEX_HOME
	GeminiHome string // $GEMINI_CLI_HOME
	QwenHome   string // $QWEN_HOME
	XDGConfig  string // $XDG_CONFIG_HOME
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

		CodexHome:  os.Getenv("CODEX_HOME"),
		GeminiHome: os.Getenv("GEMINI_CLI_HOME"),
		QwenHome:   ExpandHome(os.Getenv("QWEN_HOME")),
		XDGConfig:  os.Getenv("XDG_CONFIG_HOME"),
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
