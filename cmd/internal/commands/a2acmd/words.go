package a2acmd

import (
	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/docs"
)

// word returns a label, a role or a state in the reader's language. One that we
// do not know stays as the agent sent it.
func (c *client) word(english string) string {
	word, ok := docs.Messages(c.Lang, "a2a")["a2a.word."+english]
	if !ok {
		return english
	}
	return word
}

// column returns a word with spaces after it, so that it takes width columns.
func (c *client) column(english string, width int) string {
	return term.Pad(c.word(english), width)
}

// stateInFull returns the word for a state, with its name on the wire if that differs.
func (c *client) stateInFull(state a2a.TaskState) string {
	name := tasks.StateName(state)
	if c.word(name) == name {
		return name
	}
	return c.word(name) + "（" + name + "）"
}
