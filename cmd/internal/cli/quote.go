package cli

import (
	"regexp"
	"runtime"
	"strings"
)

var plainPath = regexp.MustCompile(`^[\pL\pN_./\\:-]+$`)

// QuotePath returns a path as one word of a command that the user may paste into sh
// or PowerShell.
func QuotePath(path string) string {
	switch {
	case plainPath.MatchString(path):
		return path
	case strings.ContainsAny(path, "$`!\"“”„"): // These keep a meaning between double quotes.
		return "'" + escapeApostrophes(path) + "'"
	}
	return `"` + path + `"`
}

// PowerShell takes curly apostrophes for quotes too.
var powerShellApostrophe = regexp.MustCompile(`['‘’‚‛]`)

// escapeApostrophes prepares text for single quotes. The two shells have no common
// way to do that, so it uses the way of this system's shell.
func escapeApostrophes(text string) string {
	if runtime.GOOS == "windows" {
		return powerShellApostrophe.ReplaceAllString(text, "$0$0")
	}
	return strings.ReplaceAll(text, "'", `'\''`)
}
