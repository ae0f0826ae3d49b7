// Package cmdsource holds the text of this module's source files, so that
// "protocols docs" can show them without a checkout.
package cmdsource

import "embed"

// Files holds the module's source files, by their paths within the module.
// The folder bench is missing because it is another module, which Go cannot embed.
//
//go:embed go.mod protocols/*.go internal/*/*.go internal/*/*/*.go
//go:embed interop/*.go interop/js/*.mjs interop/py/*.py
var Files embed.FS
