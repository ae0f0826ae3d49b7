package docs

import "embed"

// Exercises holds the folder exercises, in which each solution is a program
// that marks what its starter has instead. A learner's folder needs the same
// libraries as these programs, so this module's go.mod and go.sum come too.
//
//go:embed exercises go.mod go.sum
var Exercises embed.FS
