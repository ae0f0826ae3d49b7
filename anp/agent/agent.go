// Package agent publishes an ANP agent, and finds and calls other ones.
//
// A caller starts from a domain and follows links: the discovery page (ANP 1.2,
// document 08), an agent's description (07), its OpenRPC document, and at last
// a signed JSON-RPC call. [New] serves all of these, and a [Client] reads
// them. Read agent.go first, then client.go; documents.go has the formats.
package agent

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
)

// A Profile says what an agent is and does.
type Profile struct {
	Name        string
	Description string
	Methods     []Method    // served over JSON-RPC and listed in OpenRPC
	Interfaces  []Interface // other protocols that it speaks, such as A2A; see [Agent.Handle]
}

// Options tune an [Agent]. The zero value gives the defaults.
type Options struct {
	// Origin is where callers reach the agent. The default is its DID's host.
	Origin string
	// Auth says how callers are verified and which are let in.
	Auth *auth.Options
}

// An Agent is an [http.Handler]. Its documents are public; calls are signed.
type Agent struct {
	// URL is the address of its description.
	URL string

	mux      *http.ServeMux
	verifier *auth.Verifier
}

// New returns the agent that p describes, speaking as id. opts may be nil.
func New(id *did.Identity, p Profile, opts *Options) *Agent {
	if opts == nil {
		opts = &Options{}
	}
	origin := cmp.Or(opts.Origin, id.Origin())
	a := &Agent{URL: origin + "/ad.json", mux: http.NewServeMux(), verifier: auth.NewVerifier(origin, opts.Auth)}

	description := describe(id.DID, a.URL, p)
	if len(p.Methods) > 0 {
		description.Interfaces = slices.Insert(description.Interfaces, 0, Interface{
			Type:        "StructuredInterface",
			Protocol:    "openrpc",
			URL:         origin + "/openrpc.json",
			Description: "The methods of " + p.Name,
		})
		a.mux.Handle("GET /openrpc.json", serveJSON(openRPC(origin+"/rpc", p)))
		a.Handle("POST /rpc", serveRPC(p.Methods))
	}
	a.mux.Handle("GET /ad.json", serveJSON(description))
	a.mux.Handle("GET "+DiscoveryPath, Directory(origin, []Item{{Name: p.Name, URL: a.URL}}, 0))

	self := did.Service{ID: "#ad", Type: "AgentDescription", ServiceEndpoint: a.URL}
	a.mux.Handle("GET "+id.DocumentPath(), id.Handler(self))
	return a
}

// Handle serves h to verified callers only. [auth.Caller] tells it who calls.
func (a *Agent) Handle(pattern string, h http.Handler) {
	a.mux.Handle(pattern, a.verifier.Middleware(h))
}

func (a *Agent) ServeHTTP(w http.ResponseWriter, r *http.Request) { a.mux.ServeHTTP(w, r) }

func serveJSON(v any) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, v) })
}

const writeTimeout = 30 * time.Second

func writeJSON(w http.ResponseWriter, v any) {
	data, err := json.Marshal(v)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	// A caller who does not read the reply must not hold the connection for ever.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTimeout))
	_, _ = w.Write(data)
}
