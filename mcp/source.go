// Package mcpsource holds the text of this module's Go files, so that
// "protocols docs" can show them without a checkout. Nothing in this module
// imports it: if you copy the module, you can delete this file.
package mcpsource

import "embed"

// Files holds the module's Go files, by their paths within the module.
//
//go:embed go.mod README*.md */*.go */*/*.go
var Files embed.FS
