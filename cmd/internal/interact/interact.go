// Package interact is the user's side of a tool call, in a terminal.
//
// interact.go shows a call's progress, asks the server's questions, and has the
// form in which the user fills in fields. describe.go shows a tool, and bemodel.go
// lets the user take the model's place.
package interact

import (
	"context"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/arguments"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/httpserve"
)

// Callbacks shows a call's progress on stderr, and asks its questions there.
func Callbacks(app *cli.App, session *host.Session) host.Callbacks {
	serverName := ""
	info := session.InitializeResult().ServerInfo
	if info != nil {
		serverName = term.Truncate(term.OneLine(info.Name), 60)
	}
	return host.Callbacks{
		Progress: func(report *mcp.ProgressNotificationParams) { showProgress(app, report) },
		Elicit: func(ctx context.Context, question *mcp.ElicitParams) (*mcp.ElicitResult, error) {
			app.Say("mcphost.elicit.question", "server", serverName, "message", term.OneLine(question.Message))
			answer, err := elicit(ctx, app, question)
			if errors.Is(err, io.EOF) {
				app.Say("mcphost.elicit.nobody")
				return &mcp.ElicitResult{Action: "cancel"}, nil
			}
			return answer, err
		},
	}
}

func showProgress(app *cli.App, report *mcp.ProgressNotificationParams) {
	amount := host.ProgressText(report)
	app.Notef("%s", term.Truncate(term.OneLine("["+amount+"] "+report.Message), 200))
}

// elicit gets the user's answer. The user can decline, and sees all that would
// be sent before it is.
func elicit(ctx context.Context, app *cli.App, question *mcp.ElicitParams) (*mcp.ElicitResult, error) {
	if question.Mode == "url" {
		return elicitByURL(ctx, app, question.URL)
	}
	fields := arguments.Fields(question.RequestedSchema)
	if len(fields) == 0 {
		agreed, err := confirm(ctx, app, app.Text("mcphost.elicit.agree"))
		return acceptIf(agreed), err
	}
	for {
		willAnswer, err := confirm(ctx, app, app.Text("mcphost.elicit.answer"))
		if err != nil || !willAnswer {
			return acceptIf(false), err
		}
		content, err := fillIn(ctx, app, fields)
		if err != nil {
			return nil, err
		}
		send, err := confirm(ctx, app, app.Text("mcphost.elicit.send", "content", host.JSONText(content)))
		if err != nil || send {
			return &mcp.ElicitResult{Action: "accept", Content: content}, err
		}
	}
}

// elicitByURL is for an answer that must not pass through the host, such as a
// password. The user gives it on the server's own web page.
func elicitByURL(ctx context.Context, app *cli.App, address string) (*mcp.ElicitResult, error) {
	page, err := httpserve.ParseURL(address)
	if err != nil {
		return nil, err
	}
	app.Say("mcphost.elicit.url", "host", strconv.QuoteToASCII(page.Hostname()), "url", term.OneLine(address))
	done, err := confirm(ctx, app, app.Text("mcphost.elicit.url_done"))
	return acceptIf(done), err
}

func acceptIf(accepted bool) *mcp.ElicitResult {
	if accepted {
		return &mcp.ElicitResult{Action: "accept"}
	}
	return &mcp.ElicitResult{Action: "decline"}
}

// MaxTries is how often one thing is asked for. Without it, `yes | protocols …`
// would run for ever.
const MaxTries = 10

var errNoValidAnswer = errors.New("too many answers in a row were not valid")

// confirm asks until the user says yes or no.
func confirm(ctx context.Context, app *cli.App, question string) (bool, error) {
	for range MaxTries {
		reply, err := app.Prompt(ctx, question)
		if err != nil {
			return false, err
		}
		yes, understood := cli.YesOrNo(reply)
		if understood {
			return yes, nil
		}
	}
	return false, errNoValidAnswer
}

// fillIn asks the user for the value of each field.
func fillIn(ctx context.Context, app *cli.App, fields []arguments.Field) (map[string]any, error) {
	values := map[string]any{}
	for _, field := range fields {
		value, err := askFor(ctx, app, field)
		if err != nil {
			return nil, err
		}
		if value != nil {
			values[field.Name] = value
		}
	}
	return values, nil
}

// askFor asks until the user gives a valid value. An empty reply takes the
// default, or leaves out a field that is optional.
func askFor(ctx context.Context, app *cli.App, field arguments.Field) (any, error) {
	explanation := field.Description
	if explanation == "" && !strings.EqualFold(field.Title, field.Name) {
		explanation = field.Title
	}
	if explanation != "" {
		app.Notef("  %s", term.OneLine(explanation))
	}
	if items, ok := field.Items(); ok {
		app.Notef("  %s", app.Text("mcphost.field.items", "summary", fieldSummary(app, items)))
	}
	question := "  " + term.OneLine(field.Name) + " (" + fieldSummary(app, field) + "):"

	for range MaxTries {
		reply, err := app.Prompt(ctx, question)
		if err != nil {
			return nil, err
		}
		if reply == "" {
			if field.Default != nil || !field.Required {
				return field.Default, nil
			}
			continue
		}
		yes, understood := cli.YesOrNo(reply)
		if understood && field.Allows("boolean") && !field.Allows("string") {
			return yes, nil
		}
		value, err := field.Read(reply)
		if err == nil {
			return value, nil
		}
		app.Notef("  %s", app.ErrorText(err))
	}
	return nil, errNoValidAnswer
}
