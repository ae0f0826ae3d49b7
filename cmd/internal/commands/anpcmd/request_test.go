package anpcmd

import (
	"bytes"
	"testing"

	"example.com/protocols/cmd/internal/cli"
)

func TestFileLimit(t *testing.T) {
	for size, fits := range map[int]bool{maxFile: true, maxFile + 1: false, 4 * maxFile: false} {
		if _, err := readText(t.Context(), &cli.App{In: bytes.NewReader(make([]byte, size))}, "-"); (err == nil) != fits {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}
