package cli

import (
	"slices"
	"strings"
)

// KeepNegatives puts a space before each question that starts with a minus
// sign, such as "-3 * 2", which would otherwise be read as flags. What may be a
// flag's value stays as it is, and so does a command after "--".
func KeepNegatives(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		rest, negative := strings.CutPrefix(arg, "-")
		isValue := i > 0 && strings.HasPrefix(args[i-1], "--") && !strings.ContainsAny(rest, " +-*/")
		if negative && !isValue && strings.IndexAny(rest, "0123456789.( ") == 0 {
			args[i] = " " + arg
		}
	}
	return args
}
