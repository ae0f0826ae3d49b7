package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"example.com/protocols/mcp/mcpserve/revision"
)

// build is set by "make install" and "make dist".
var build string

// version names the build and the protocol revisions that it speaks.
func version() string {
	commit := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				commit = fmt.Sprintf("%.7s", setting.Value)
			}
		}
	}
	return fmt.Sprintf("%s (%s, %s/%s)\nMCP %s\nA2A 1.0, 0.3\nANP 1.2",
		cmp.Or(build, commit, "devel"), runtime.Version(), runtime.GOOS, runtime.GOARCH, strings.Join(revision.All(), ", "))
}
