package tasks

import (
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

// WithoutTranscript returns the parts that the user has written. Google's ADK adds the
// conversation so far to a message: a part "For context:" before each thing that was said.
func WithoutTranscript(parts a2a.ContentParts) a2a.ContentParts {
	var own a2a.ContentParts
	for _, part := range parts {
		if strings.HasPrefix(part.Text(), "For context:") {
			break
		}
		own = append(own, part)
	}
	return own
}
