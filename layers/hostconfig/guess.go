package hostconfig

import (
	"path/filepath"
	"slices"
	"strings"
)

// GuessHost returns the host that f is probably for, by its path or else by its layout.
func (f *File) GuessHost() (host Host, ok bool) {
	host, ok = HostNamed(f.hostName())
	if ok {
		return host, true
	}
	for _, host := range Hosts {
		// Several hosts keep settings under "mcp", so that key does not tell.
		if host.Key != "mcp" && f.Entries(host.Key) != nil {
			return host, true
		}
	}
	return Host{}, false
}

// hostName returns the name of the host that f is surely for, or "".
func (f *File) hostName() string {
	path, _ := filepath.Abs(f.Path)
	name := strings.ToLower(filepath.Base(path))
	folder := strings.ToLower(filepath.Base(filepath.Dir(path)))
	var schema string
	f.decode(&schema, "$schema")
	switch {
	case f.isTOML():
		return "codex"
	case name == ".mcp.json":
		return "claude-code"
	case name == "claude_desktop_config.json":
		return "claude-desktop"
	case name == "opencode.json", name == "opencode.jsonc", schema == "https://opencode.ai/config.json":
		return "opencode"
	case slices.Contains([]string{".cursor", ".vscode", ".zed", ".gemini", ".qwen"}, folder):
		return folder[1:]
	case f.Entries("context_servers") != nil:
		return "zed"
	}
	system, _ := ThisSystem() // Without a home folder, no path matches.
	for _, host := range Hosts {
		if slices.Contains(host.files(system), path) {
			return host.Name
		}
	}
	return ""
}
