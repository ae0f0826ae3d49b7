// Package process starts someone else's program, and leaves nothing of it behind.
//
// [Run] returns a [Child], by which the program and all that it starts can be
// ended: a server often runs behind a launcher such as npx or go run. [Env]
// keeps our secrets from it, and a [Tail] keeps the end of its stderr.
package process

import (
	"os"
	"strings"
)

// inherited lists the variables that a child gets from us: enough to find
// programs and folders, and nothing that could hold an API key.
const inherited = `PATH HOME USER LOGNAME SHELL TERM TMPDIR TZ LANG LC_ALL LC_CTYPE
	XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME VIRTUAL_ENV GOROOT GOPATH GOCACHE GOMODCACHE
	APPDATA LOCALAPPDATA HOMEDRIVE HOMEPATH USERNAME USERPROFILE TEMP TMP
	SYSTEMDRIVE SYSTEMROOT COMSPEC PATHEXT PROGRAMFILES PROCESSOR_ARCHITECTURE`

// Env returns the environment for a child: the harmless part of ours, and then
// extra, each as NAME=value.
func Env(extra ...string) []string {
	env := []string{} // nil would pass on everything
	for name := range strings.FieldsSeq(inherited) {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return append(env, extra...)
}
