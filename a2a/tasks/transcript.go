package tasks

import (
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

// WithoutTranscript returns the parts of a message that its user has written. Google's ADK
// puts what other agents did among them: a part "For context:", and then parts such as
// "[root] said: …". The user's own parts may come before or after those.
func WithoutTranscript(message *a2a.Message) []*a2a.Part {
	var own []*a2a.Part
	inTranscript := false
	for _, part := range message.Parts {
		startsTranscript := strings.HasPrefix(part.Text(), "For context:")
		continuesIt := inTranscript && strings.HasPrefix(part.Text(), "[")
		inTranscript = (startsTranscript || continuesIt) && part.Metadata["is_user_input"] != true
		if !inTranscript {
			own = append(own, part)
		}
	}
	return own
}
