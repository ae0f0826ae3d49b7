package rules

// This file has the subject of the MCP checks: a server, and our connection to it.

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/mcpserve/revision"
)

// maxPages is how many pages of a list are read.
const maxPages = 100

// An mcpServer is an MCP server under inspection. When a request breaks the
// connection, the next request gets a new one, so one crash fails one check.
type mcpServer struct {
	opts      *Options
	revision  string
	transport string
	url       string
	opening   probe.Reply // the first reply to server/discover or initialize

	discoveryCrash error // set if server/discover ended the program, and we started it again

	conn        *probe.MCP
	isBroken    bool // conn must be replaced before the next request
	unanswered  unanswered
	hasFinished bool // one run of the program has been read to its end

	refusedRequests int // how many of the server's own requests we have turned down

	lists    map[string][]probe.Reply // the pages of the lists that have been read
	messages resultSet                // what the message checks have found
}

func newMCPServer(conn *probe.MCP, opts *Options) *mcpServer {
	s := &mcpServer{
		opts:      opts,
		revision:  conn.Revision,
		transport: conn.Transport,
		url:       conn.URL,
		opening:   conn.Opening,
		conn:      conn,
		lists:     map[string][]probe.Reply{},
	}
	s.judgeReceived(conn)
	s.judgeFailedDiscovery(conn.FailedDiscovery)
	if check.CauseOf(conn.FailedDiscovery.Err) == check.Exited {
		s.discoveryCrash = check.Amend(conn.FailedDiscovery.Err, func(p *check.Problem) {
			p.Verdict = check.Warning
			p.Cause = DiesOnDiscover
		})
	}
	return s
}

func inspectMCP(ctx context.Context, conn *probe.MCP, opts *Options) Report {
	s := newMCPServer(conn, opts)
	defer func() { s.conn.Close() }()
	results := run(ctx, s, mcpChecks(s.revision), opts, &s.messages)
	if opts.Anonymous != nil && s.transport != probe.Stdio {
		results.add(inspectAuth(ctx, s.url, opts)...)
	}
	return Report{Protocol: wire.MCP, Revision: s.revision, Transport: s.transport, URL: s.url, Results: results}
}

// failedToOpen reports a connection that could not be opened. Some reasons for
// that are broken rules in themselves.
func failedToOpen(transport string, err error, opts *Options) Report {
	evidence := check.EvidenceOf(err)
	spec := mcpSpec(revision.Handshake)
	if strings.Contains(evidence.Sent, "server/discover") {
		spec = revision.Stateless
	}
	reply := probe.Reply{Sent: evidence.Sent, Body: evidence.Got}
	code := errorCode(reply)
	refusedRevision := code == probe.UnsupportedRevision || code != 0 && opts.Revision != ""

	var result check.Result
	switch {
	case !utf8.ValidString(evidence.Got):
		result = check.Judge("rpc.encoding", spec.at("basic/transports"), expectUTF8(evidence.Sent, evidence.Got))
	case slices.Contains([]check.Cause{check.Noise, check.Indented, check.NotJSON}, evidence.Cause):
		result = check.Judge("mcp.stdout", spec.stdio(), err)
	case evidence.Cause != "" || evidence.Want == "":
		return notConnected(err)
	case needsCapability(reply):
		return notConnected(check.WithCause(NeedsCapability, err))
	case refusedRevision:
		return notConnected(check.WithCause(check.OtherRevision, err))
	case hasOwnError(reply, mcpCodes):
		return notConnected(check.WithCause(OwnError, err))
	default:
		result = check.Judge("mcp.opening", spec.opening(), err)
	}
	return Report{Protocol: wire.MCP, Transport: transport, Results: []check.Result{result}}
}

// judgeReceived runs the message checks on all that a connection has received.
func (s *mcpServer) judgeReceived(conn *probe.MCP) {
	for _, r := range conn.TakeReceived() {
		method := probe.Reply{Body: r.Request}.Get("method").Str
		spoken := cmp.Or(conn.Revision, revision.Handshake) // It is empty if the handshake failed.
		s.messages.add(judge(Message{Protocol: wire.MCP, Revision: spoken, Method: method}, r)...)
		s.messages.add(check.Run(context.Background(), r, undeclaredChecks(spoken))...)
		if isServerRequest(r) && r.Get("method").Str != "ping" {
			s.refusedRequests++
		}
	}
	noise := conn.Noise()
	if noise != nil {
		s.messages.add(check.Judge("rpc.encoding", mcpSpec(s.revision).at("basic/transports"), expectUTF8("", check.EvidenceOf(noise).Got)))
	}
	if noise != nil && conn.Transport == probe.Stdio {
		s.messages.add(check.Judge("mcp.stdout", mcpSpec(s.revision).stdio(), noise))
	} else if noise != nil {
		s.messages.add(check.Judge("rpc.envelope", jsonRPCSpec+"5", noise))
	}
}

// judgeFailedDiscovery reports a faulty result of server/discover. We went on
// with the handshake, but a client may stop there. An empty result is only the
// server's way to answer a method that it lacks, which another check reports.
func (s *mcpServer) judgeFailedDiscovery(r probe.Reply) {
	if !r.Get("result").Exists() || r.Get("result").Raw == "{}" {
		return
	}
	for _, result := range judge(Message{Protocol: wire.MCP, Revision: revision.Stateless, Method: "server/discover"}, r) {
		if result.ID == "mcp.opening" {
			s.messages.add(result)
		}
	}
}

// use makes one exchange on a working connection.
func (s *mcpServer) use(ctx context.Context, exchange func(*probe.MCP) probe.Reply) probe.Reply {
	r := s.useOnce(ctx, exchange)
	if s.conn.SessionExpired(r) { // The server did not read the request, so it is safe to repeat.
		s.isBroken = true
		r = s.useOnce(ctx, exchange)
	}
	r.Err = failIfUnreachable(r.Err)
	return unlessMalformed(r)
}

func (s *mcpServer) useOnce(ctx context.Context, exchange func(*probe.MCP) probe.Reply) probe.Reply {
	if err := s.ensureConnected(ctx); err != nil {
		return probe.Reply{Err: err}
	}
	r := exchange(s.conn)
	s.judgeReceived(s.conn)
	s.unanswered.note(r)
	s.isBroken = mayHaveCrashed(r)
	return r
}

func mayHaveCrashed(r probe.Reply) bool {
	if r.Err != nil {
		return check.CauseOf(r.Err) != check.Refused
	}
	return r.Status >= http.StatusInternalServerError || r.Status == http.StatusOK && !r.IsResponse()
}

// giveUp returns why nothing more is sent to the server, or nil.
func (s *mcpServer) giveUp(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if s.unanswered >= maxUnanswered {
		return errGone
	}
	return nil
}

// ensureConnected replaces the connection if it is broken.
func (s *mcpServer) ensureConnected(ctx context.Context) error {
	if err := s.giveUp(ctx); err != nil || !s.isBroken {
		return err
	}
	s.conn.Close()
	conn, err := s.conn.Redial(ctx)
	if err == nil {
		s.conn = conn
		err = conn.Open(ctx, s.revision)
	}
	if err != nil {
		s.unanswered = maxUnanswered
		return s.giveUp(ctx)
	}
	s.isBroken = false
	return nil
}

// secondConnection returns a connection on which nothing has been sent yet.
// A server settles the revision by the first request, so a check of that needs one.
func (s *mcpServer) secondConnection(ctx context.Context) (*probe.MCP, error) {
	if err := s.giveUp(ctx); err != nil {
		return nil, err
	}
	conn, err := s.conn.Redial(ctx)
	return conn, check.AsUnchecked(err)
}

// call sends a request, and returns its response.
func (s *mcpServer) call(ctx context.Context, method string, params probe.Object) probe.Reply {
	return s.callWithHeader(ctx, method, params, nil)
}

// callWithHeader is call with some HTTP headers added, replaced or left out.
func (s *mcpServer) callWithHeader(ctx context.Context, method string, params probe.Object, header map[string]string) probe.Reply {
	refusedBefore := s.refusedRequests
	r := s.use(ctx, func(conn *probe.MCP) probe.Reply {
		return conn.Raw(ctx, conn.Request(conn.NextID(), method, params), header)
	})
	if method == "server/discover" { // It has worked once with no capability.
		return r
	}
	if s.refusedRequests > refusedBefore && isError(r) {
		r.Err = check.CouldNotCheck(NeedsCapability, r.Sent, r.Body)
	}
	return unlessDeclined(r)
}

// send sends a message that needs no response.
func (s *mcpServer) send(ctx context.Context, message string) probe.Reply {
	return s.use(ctx, func(conn *probe.MCP) probe.Reply { return conn.Send(ctx, message) })
}

// harmlessMethod returns a method that this server answers, and that changes nothing.
func (s *mcpServer) harmlessMethod(ctx context.Context) string {
	if s.revision == revision.Stateless {
		return "server/discover"
	}
	pages := s.list(ctx, "tools")
	if len(pages) > 0 && hasResult(pages[0]) == nil { // Many servers forget ping.
		return "tools/list"
	}
	return "ping"
}

// declares reports whether the server's capabilities have "tools", "resources" or "prompts".
func (s *mcpServer) declares(kind string) bool {
	return s.opening.Get("result.capabilities." + kind).IsObject()
}

// list returns the pages of a list, or none if the server does not declare it.
// The first check that asks for a list reads it for all.
func (s *mcpServer) list(ctx context.Context, kind string) []probe.Reply {
	if _, ok := s.lists[kind]; !ok && s.declares(kind) {
		s.lists[kind] = s.readPages(ctx, kind)
	}
	return s.lists[kind]
}

// readPages stops at a cursor that it has seen before, and at a limit on pages and bytes.
func (s *mcpServer) readPages(ctx context.Context, kind string) []probe.Reply {
	var pages []probe.Reply
	var params probe.Object
	seen := map[string]bool{}
	size := 0
	for len(pages) < maxPages && size < probe.MaxOutput {
		page := s.call(ctx, kind+"/list", params)
		pages = append(pages, page)
		size += len(page.Body)
		cursor, more := page.Get("result.nextCursor").Value().(string)
		if !more || seen[cursor] {
			break
		}
		seen[cursor] = true
		params = probe.Object{"cursor": cursor}
	}
	return pages
}

// items returns the tools, resources or prompts of all the pages of a list.
func (s *mcpServer) items(ctx context.Context, kind string) []probe.Reply {
	var items []probe.Reply
	for _, page := range s.list(ctx, kind) {
		items = append(items, page.Items("result."+kind)...)
	}
	return items
}
