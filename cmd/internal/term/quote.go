package term

import (
	"regexp"
	"runtime"
	"strings"
)

var (
	plainWord            = regexp.MustCompile(`^[\pL\pN_./:-]+$`)
	powerShellApostrophe = regexp.MustCompile(`['‘’‚‛]`) // PowerShell takes the curly ones for quotes too.
)

// ShellWord returns text as one word of a command that the user may paste into this
// system's shell, which is PowerShell on Windows.
func ShellWord(text string) string { return shellWord(text, runtime.GOOS == "windows") }

func shellWord(text string, isPowerShell bool) string {
	if plainWord.MatchString(text) {
		return text
	}
	// Double quotes work in every shell, but a few characters keep a meaning inside them.
	switch {
	case isPowerShell && strings.ContainsAny(text, "\"$`“”„"):
		return "'" + powerShellApostrophe.ReplaceAllString(text, "$0$0") + "'"
	case !isPowerShell && strings.ContainsAny(text, "\"$`“”„\\!"):
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	return `"` + text + `"`
}
