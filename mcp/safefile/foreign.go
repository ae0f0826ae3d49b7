package safefile

import (
	"io"
	"os"
)

// startSize is how many bytes [IsForeign] reads.
const startSize = 256 << 10

// IsForeign reports whether path is a file that this program did not write, and
// so must not replace. isOurs gets the start of the file. A file that is missing
// or empty is not foreign, and neither is a device, since they hold nothing to lose.
func IsForeign(path string, isOurs func(start []byte) bool) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	file, err := Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, startSize))
	return err != nil || !isOurs(start)
}
