package cli

import (
	"slices"
	"strings"
)

// KeepNegatives puts a space before each question that starts with a minus
// sign, such as "-3 * 2", which would otherwise be read as flags. A command
// after "--" stays as it is.
func KeepNegatives(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if rest, negative := strings.CutPrefix(arg, "-"); negative && strings.IndexAny(rest, "0123456789.(（ ") == 0 {
			args[i] = " " + arg
		}
	}
	return args
}
