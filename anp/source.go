// Package anp holds the source of this module, so that a program can hand out a
// copy: the module is not published. The protocol is in the packages below;
// start with did, then auth, agent and hub.
package anp

import "embed"

// Source holds go.mod, the READMEs and the packages' files.
//
//go:embed go.mod README*.md */*.go */*/*.go
var Source embed.FS
