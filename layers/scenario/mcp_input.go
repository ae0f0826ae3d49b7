package scenario

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/mcpserve/revision"
)

// mcpInput calls a slow tool, which reports its progress and then asks the user
// a question.
func mcpInput(ctx context.Context, s *stage) error {
	progressShown := make(chan struct{})
	s.serveMCP("post.example", postOffice(progressShown))

	s.step("connect")
	session, err := s.connect(ctx, host.Server{URL: "https://post.example/mcp"}, &host.Options{
		HTTPClient:  s.Client("host"),
		Revision:    revision.Stateless,
		Elicitation: true,
	})
	if err != nil {
		return err
	}

	s.step("progress")
	reports := 0
	ctx = host.WithCallbacks(ctx, host.Callbacks{
		Progress: func(report *mcp.ProgressNotificationParams) {
			reports++
			if report.Progress == report.Total {
				s.step("question")
				close(progressShown)
			}
		},
		Elicit: func(ctx context.Context, _ *mcp.ElicitParams) (*mcp.ElicitResult, error) {
			err := s.waitForReplies(ctx)
			s.step("answer")
			// A real host shows a form here. The scene plays a user who is in a hurry.
			return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"speed": "express"}}, err
		},
	})
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "ship_parcel", Arguments: parcel{City: "Paris"}})
	if err != nil {
		return err
	}
	if err := expect("the number of progress reports", reports, 2); err != nil {
		return err
	}
	return expect("the result", host.ResultText(result), "Shipped to Paris: express")
}

type parcel struct {
	City string `json:"city"`
}

// postOffice is a server with the tool ship_parcel. The tool asks its question
// once progressShown is closed, so that each has its own step in the scene.
func postOffice(progressShown <-chan struct{}) *mcp.Server {
	question := &mcp.ElicitParams{
		Mode:    "form",
		Message: "How fast should the parcel go?",
		RequestedSchema: json.RawMessage(
			`{"type":"object","properties":{"speed":{"type":"string","enum":["standard","express"]}},"required":["speed"]}`),
	}
	shipParcel := func(ctx context.Context, req *mcp.CallToolRequest, in parcel) (*mcp.CallToolResult, any, error) {
		// The second time that the call arrives, it brings the user's answer.
		if answer, ok := req.Params.InputResponses["speed"].(*mcp.ElicitResult); ok {
			if answer.Action != "accept" {
				return textResult("Not shipped"), nil, nil
			}
			return textResult(fmt.Sprintf("Shipped to %s: %s", in.City, answer.Content["speed"])), nil, nil
		}

		for i, work := range []string{"Weighed the parcel", "Found the routes"} {
			err := req.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
				ProgressToken: req.Params.GetProgressToken(),
				Progress:      float64(i + 1),
				Total:         2,
				Message:       work,
			})
			if err != nil {
				return nil, nil, err
			}
		}
		_, err := receive(ctx, progressShown)
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"speed": question}}, nil, err
	}

	server := mcp.NewServer(&mcp.Implementation{Name: "post-office", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "ship_parcel", Description: "Send a parcel to a city"}, shipParcel)
	return server
}

func textResult(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}
