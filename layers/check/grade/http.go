package grade

// This file grades 11.1/http, a server that must refuse requests from other sites.

import (
	"context"
	"net/http"

	"example.com/protocols/mcp/mcpserve/revision"
)

var httpExercise = Exercise{
	Section: "11.1", ID: "http", start: startServer,
	rules: []rule{
		{id: "http.call", spec: httpSpec, run: httpCall},
		{id: "http.origin", spec: httpSpec + " § Security & Endpoint", run: httpOrigin},
	},
}

func httpCall(ctx context.Context, a *attempt) error {
	connection, err := a.MCPHTTP(ctx, a.url+"/mcp", revision.Stateless)
	if err != nil {
		return err
	}
	a.mcp = connection
	return a.callWithWord(ctx, "echo", "text", randomWord())
}

// httpOrigin sends the Origin header of other sites, some of which look local.
func httpOrigin(ctx context.Context, a *attempt) error {
	site := randomWord() + ".example"
	origins := []string{
		"https://" + site,
		"https://localhost." + site,
		"http://localhost." + site,
		"http://127.0.0.1." + site,
		"null", // what a browser sends for a sandboxed page
	}
	for _, origin := range origins {
		r := a.mcp.Raw(ctx, a.mcp.Request(randomWord(), "tools/list", nil), map[string]string{"Origin": origin})
		if err := expectStatus(r, http.StatusForbidden); err != nil {
			return err
		}
	}
	return nil
}
