package cli

import (
	"regexp"
	"strings"
)

var plainPath = regexp.MustCompile(`^[\pL\pN_./\\:-]+$`)

// QuotePath returns a path as one word of a command that the user may paste into sh
// or PowerShell. They share no form for a path that has both a $ and an apostrophe.
func QuotePath(path string) string {
	switch {
	case plainPath.MatchString(path):
		return path
	case strings.ContainsAny(path, "$`!\"“”„"): // These keep a meaning between double quotes.
		return "'" + path + "'"
	}
	return `"` + path + `"`
}
