package modelcmd

import (
	"context"
	"hash/maphash"
	"strings"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/interact"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/planner"
)

// maxRemembered bounds the memory of which messages have been shown.
const maxRemembered = 100_000

// A shownModel is a [host.Model] that prints each request and its reply. It takes one
// request at a time, so that two callers' lines do not mix.
type shownModel struct {
	app *cli.App
	// userContext is set if the user writes the replies. It ends with the command.
	userContext context.Context

	turn chan struct{} // a lock that a caller can stop waiting for; it guards the rest

	requests  int
	lastSetup string // the system prompt and the tools, as last shown
	shown     map[uint64]bool
	seed      maphash.Seed
}

func newShownModel(app *cli.App) *shownModel {
	return &shownModel{app: app, turn: make(chan struct{}, 1), shown: map[uint64]bool{}, seed: maphash.MakeSeed()}
}

func (m *shownModel) Next(ctx context.Context, request host.Request) (host.Message, error) {
	select {
	case m.turn <- struct{}{}:
		defer func() { <-m.turn }()
	case <-ctx.Done():
		return host.Message{}, ctx.Err()
	}
	m.requests++
	m.print("\n" + m.app.Text("model.request", "number", m.requests))
	m.showSetup(request)
	m.showMessages(request.Messages)

	reply, err := m.reply(ctx, request)
	if err == nil {
		m.print(m.app.Text("model.reply", "number", m.requests) + "\n" + describe(reply))
	}
	return reply, err
}

func (m *shownModel) reply(ctx context.Context, request host.Request) (reply host.Message, err error) {
	if m.userContext == nil {
		reply, err = planner.StandIn{}.Next(ctx, request)
	} else {
		// The prompts outlive the caller. If they did not, a half-typed line would
		// become the reply to the next request.
		stop := context.AfterFunc(ctx, func() { m.app.Notef("\n%s", m.app.Text("model.hung_up")) })
		defer stop()
		reply, err = interact.UserModel{App: m.app}.Reply(m.userContext, request.Tools)
	}
	reply.Role = host.RoleModel
	return reply, err
}

func (m *shownModel) showSetup(request host.Request) {
	setup := m.app.Text("model.tools", "count", len(request.Tools))
	if len(request.Tools) > 0 {
		setup += "\n" + interact.ToolList(request.Tools)
	}
	if request.System != "" {
		setup = labelled("system", request.System) + "\n" + setup
	}
	if setup == m.lastSetup && m.userContext == nil { // The user needs the list to pick from.
		m.print(m.app.Text("model.same_setup"))
		return
	}
	m.lastSetup = setup
	m.print(setup)
}

// showMessages leaves out the start of a conversation if it has been shown. Each request
// repeats all the messages before it, and a reader needs them only once.
func (m *shownModel) showMessages(messages []host.Message) {
	if len(m.shown) > maxRemembered {
		clear(m.shown)
	}
	key := func(message host.Message) uint64 { return maphash.String(m.seed, describe(message)) }
	old := 0
	for old < len(messages)-1 && m.shown[key(messages[old])] {
		old++
	}
	if old > 0 {
		m.print(m.app.Text("model.earlier", "count", old))
	}
	for _, message := range messages[old:] {
		m.shown[key(message)] = true
		m.print(describe(message))
	}
}

func (m *shownModel) print(text string) { m.app.Notef("%s", m.app.Secrets.Hide(text)) }

func describe(message host.Message) string {
	var lines []string
	if message.Text != "" || len(message.Calls) == 0 {
		lines = append(lines, labelled(strings.TrimSpace(string(message.Role)+" "+message.CallID), message.Text))
	}
	for _, call := range message.Calls {
		lines = append(lines, labelled(strings.TrimSpace(string(message.Role)+" "+call.ID), call.String()))
	}
	return strings.Join(lines, "\n")
}

// labelled indents every line after the first, so that a text cannot pose as another message.
func labelled(label, text string) string {
	return "  " + strings.ReplaceAll(label+": "+text, "\n", "\n    | ")
}
