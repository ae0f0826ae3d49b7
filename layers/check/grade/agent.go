package grade

// This file plays an A2A agent, for a learner's program to call.

import (
	"context"
	"io"
	"net/http"

	"example.com/protocols/layers/check/probe"
)

// agentHandler is a very small agent with a card. It passes the text of each message
// to resultFor, and sends back the result. If that is nil, it sends HTTP status 500.
func agentHandler(skills []string, resultFor func(ctx context.Context, text string) probe.Object) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+probe.CardPath, func(w http.ResponseWriter, r *http.Request) {
		var offered []probe.Object
		for _, id := range skills {
			offered = append(offered, probe.Object{"id": id, "name": "A skill", "description": "A skill", "tags": []string{"team"}})
		}
		endpoint := probe.Object{"url": "http://" + r.Host + "/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}
		writeJSON(w, probe.Object{
			"name":                "member",
			"description":         "One of a team",
			"version":             "1",
			"capabilities":        probe.Object{},
			"defaultInputModes":   []string{"text/plain"},
			"defaultOutputModes":  []string{"text/plain"},
			"supportedInterfaces": []probe.Object{endpoint},
			"skills":              offered,
		})
	})
	mux.HandleFunc("POST /a2a", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(io.LimitReader(r.Body, probe.MaxOutput)) // A body that was cut short has no question in it.
		call := probe.Reply{Body: string(body)}
		result := resultFor(r.Context(), textAt(call, "params.message.parts.#.text"))
		if result == nil {
			http.Error(w, "the agent is down", http.StatusInternalServerError)
			return
		}
		writeJSON(w, probe.Object{"jsonrpc": "2.0", "id": call.Get("id").Value(), "result": result})
	})
	return mux
}

func agentMessage(text string) probe.Object {
	return probe.Object{"messageId": randomWord(), "role": "ROLE_AGENT", "parts": []probe.Object{{"text": text}}}
}
