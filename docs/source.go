package docs

import "embed"

// Source holds the files of this module that a page can link to as source code.
// Some are in [FS] and [Exercises] too; the linker stores each of them once.
//
//go:embed go.mod *.go *.md examples exercises transcripts */*.yaml */messages */scenes
var Source embed.FS
