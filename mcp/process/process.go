// Package process starts someone else's program, and leaves nothing of it behind.
//
// [Run] returns a [Child], by which the program and all that it starts can be
// ended: a server often runs behind a launcher such as npx or go run. [Env]
// keeps our secrets from it, and a [Tail] keeps the end of its stderr.
package process

import (
	"os"
	"slices"
	"strings"
	"sync"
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

// A Tail keeps the end of what is written to it. It is safe for concurrent use.
type Tail struct {
	mu  sync.Mutex
	end []byte
}

func (t *Tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.end = append(t.end, p...)
	t.end = t.end[max(0, len(t.end)-16<<10):]
	return len(p), nil
}

// String returns the last 2 KiB. A Go panic has its cause at the top of a long
// trace, so of that it returns the message and the place in package main.
func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := string(t.end)
	start := max(strings.LastIndex("\n"+text, "\npanic: "), strings.LastIndex(text, "http: panic serving "))
	lines := strings.Split(strings.TrimSpace(text[max(start, 0):]), "\n")
	if start >= 0 && strings.HasPrefix(lines[len(lines)-1], "\t") { // Nothing follows the trace.
		if i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "main.") }); i > 0 {
			text = lines[0] + "\n" + lines[i+1]
		}
	}
	return strings.TrimSpace(strings.ToValidUTF8(text[max(0, len(text)-2048):], ""))
}
