// Package source reads the project's source files from the program itself.
//
// Go can embed only the files of one module at a time, so each module embeds
// its own, in the source.go at its root. [FS] joins them.
package source

import (
	"io/fs"
	"strings"

	a2asource "example.com/protocols/a2a"
	"example.com/protocols/anp"
	cmdsource "example.com/protocols/cmd"
	"example.com/protocols/docs"
	layerssource "example.com/protocols/layers"
	mcpsource "example.com/protocols/mcp"
)

// FS holds the source files by their paths from the root of the repository,
// such as "mcp/host/host.go". The root itself cannot be listed.
var FS fs.FS = modules{
	"a2a":    a2asource.Files,
	"anp":    anp.Source,
	"cmd":    cmdsource.Files,
	"docs":   docs.Source,
	"layers": layerssource.Files,
	"mcp":    mcpsource.Files,
}

// modules maps the folder of each module to its files.
type modules map[string]fs.FS

func (m modules) Open(name string) (fs.File, error) {
	folder, rest, inside := strings.Cut(name, "/")
	files, ok := m[folder]
	if !ok || !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	if !inside {
		return files.Open(".")
	}
	return files.Open(rest)
}
