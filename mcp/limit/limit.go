// Package limit bounds what a peer can make us read: how many bytes, how deeply
// nested, and for how long.
//
// Decoding deep JSON costs far more time and memory than its size suggests, so
// the depth is checked first, on the raw bytes. A server calls [CheckDepth] on
// each message. A client sends its requests through a [Transport].
package limit

import (
	"errors"
	"fmt"
)

// MaxDepth is how many arrays and objects a message may have inside one another.
// Real messages, with their schemas, stay below 40.
const MaxDepth = 100

// ErrExceeded matches, with errors.Is, every refusal that this package makes.
var ErrExceeded = errors.New("over the limit")

// ErrTooDeep is the refusal of JSON that is nested deeper than [MaxDepth].
var ErrTooDeep = fmt.Errorf("the JSON is nested %w of %d levels", ErrExceeded, MaxDepth)

// CheckDepth returns [ErrTooDeep] if data is nested too deeply. It does not
// check that data is valid JSON.
func CheckDepth(data []byte) error {
	if IsDeeperThan(data, MaxDepth) {
		return ErrTooDeep
	}
	return nil
}

// IsDeeperThan is the test behind [CheckDepth], for a caller with a lower limit.
func IsDeeperThan(data []byte, levels int) bool {
	counter := depthCounter{max: levels}
	return counter.add(data) != nil
}

// A depthCounter follows the nesting of JSON text that arrives in pieces.
type depthCounter struct {
	max      int
	depth    int
	inString bool
	escaped  bool // the previous byte was a backslash in a string
}

func (c *depthCounter) add(data []byte) error {
	for _, b := range data {
		switch {
		case c.escaped:
			c.escaped = false
		case b == '"':
			c.inString = !c.inString
		case c.inString:
			c.escaped = b == '\\'
		case b == '[' || b == '{':
			c.depth++
			if c.depth > c.max {
				return ErrTooDeep
			}
		case b == ']' || b == '}':
			c.depth = max(0, c.depth-1)
		}
	}
	return nil
}

// FormatSize writes a number of bytes as the manual does, such as "16 MiB".
func FormatSize(bytes int64) string {
	switch {
	case bytes%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", bytes>>20)
	case bytes%(1<<10) == 0:
		return fmt.Sprintf("%d KiB", bytes>>10)
	}
	return fmt.Sprintf("%d B", bytes)
}
