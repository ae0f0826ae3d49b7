package docs

import "embed"

// Examples holds the folder examples: the whole programs that the lessons build.
//
//go:embed examples
var Examples embed.FS
