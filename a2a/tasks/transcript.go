package tasks

import (
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

// StartsTranscript reports whether a part is the one with which Google's ADK
// introduces the conversation so far. It adds that to every message.
func StartsTranscript(part *a2a.Part) bool { return strings.HasPrefix(part.Text(), "For context:") }
