package process

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// Command is like exec.Command, for a program that starts in the folder dir. On
// Windows it can also start a batch file, such as npx.cmd.
func Command(dir string, command []string) *exec.Cmd {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	if cmd.Err == nil {
		cmd.Err = prepareBatchFile(cmd)
	}
	return cmd
}

// IsBatchFile reports whether Windows would give the program at path to cmd.exe.
func IsBatchFile(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".cmd" || extension == ".bat"
}

// batchCommandLine returns the command line on which cmd.exe runs a batch file. Go
// quotes for other programs' rules (golang/go#17149), under which cmd.exe would split
// the file's path at a space, and take an & in an argument for a second command.
func batchCommandLine(file string, args []string) (string, error) {
	words := append([]string{file}, args...)
	for i, word := range words {
		if strings.ContainsAny(word, "%\r\n") { // cmd.exe acts on these even inside quotes.
			return "", fmt.Errorf("%s is a batch file, whose command cannot safely have a percent sign or a line break; give that value in a variable, or start the program that the file starts", file)
		}
		words[i] = quoteForBatchFile(word)
	}
	// /d skips the user's start-up commands, /v:off keeps ! as text, and /s takes off the outer quotes.
	return `cmd.exe /d /v:off /s /c "` + strings.Join(words, " ") + `"`, nil
}

func quoteForBatchFile(word string) string {
	if regexp.MustCompile(`^[\w@:./-]+$`).MatchString(word) {
		return word
	}
	// After a doubled quote, cmd.exe is still inside quotes, where & and the like are text.
	word = strings.ReplaceAll(word, `"`, `""`)
	// The program that gets the word at last takes backslashes before a quote for escapes.
	return `"` + regexp.MustCompile(`(\\+)("|$)`).ReplaceAllString(word, "$1$1$2") + `"`
}
