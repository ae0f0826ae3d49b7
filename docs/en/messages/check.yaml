target: "for a server on stdio, write: protocols check -- COMMAND…; otherwise give its URL, domain or DID"
progress: "Checking {name}…"
summary: "Passed: {pass}. Failed: {fail}. Warnings: {warning}. Could not check: {unchecked}."
strict: "With --strict, a warning fails the run."
ids: "the checks are: {ids}"
from-sdk: "Every server built on {sdk} answers like this by default. If yours is, this comes from the SDK and not from your code."
verdict: {pass: PASS, fail: FAIL, warning: WARN, could-not-check: SKIP}
label: {sent: sent, path: at, also: also, got: got, want: want, stderr: log, why: why, spec: spec, next: next}

# The flag of "protocols check" that may help with a cause.
next:
  slip.exited: if it needs a variable of yours, add --env NAME=value
  slip.silent: if it is only slow, raise --timeout
  slip.unreachable: "if you meant a command, write: protocols check -- COMMAND…"
  slip.refused: "if it needs a token, add --header 'Authorization: Bearer …'. For an MCP server with OAuth, first run: protocols mcp login URL"
  slip.needs-extension: "if naming the extension is enough, add --header 'A2A-Extensions: URI'"
  slip.needs-capability: "to try a tool that asks questions, run: protocols mcp call"
  slip.out-of-time: raise --timeout
  slip.unexpected: check the tool and its --args. If this call should fail, add --expect-error
  slip.elsewhere: to follow it, pass that origin to --allow
  slip.other-origin: to try that URL, pass it to --allow

baseline:
  title: every finding in the baseline is still there
  why: these findings are gone. If they stayed in the file, they could come back unnoticed
  update: delete these lines, or run again with --update-baseline
  create: to make it, add --update-baseline
  written: "Wrote {file}. Known findings: {count}."
  known: "{title} (known)"
  count: "Known from the baseline: {count}."

connect:
  title: the server can be reached and speaks a known protocol
  why: it answered, but not in a way that opens a connection

rpc:
  id:
    title: a response carries its request's id, unchanged
    why: the id is all that pairs an answer with its call, so the caller waits forever. Copy it as it came; it may be a string, or 0
  encoding:
    title: every message is UTF-8
    why: a client reads messages as UTF-8, so it stops at other bytes or shows garbled text
  envelope:
    title: every response is well-formed JSON-RPC 2.0
    why: 'clients drop a response unless it has "jsonrpc":"2.0" and either a result or an error with a code and a message. Leave the other out; null is not enough'
  unknown-method:
    title: an unknown method gets the error -32601
    why: by this error a client learns that a feature is missing, and falls back
  bad-json:
    title: the server still answers after broken JSON
    why: one bad message should cost only that message. Answer it with the error -32700

mcp:
  opening:
    title: the server says which revision it speaks and what it offers
    why: a host reads the revision and the capabilities from server/discover or initialize, and cannot go on without them
  transport:
    title: the transport is a current one
    why: HTTP+SSE is deprecated and may be removed. Serve Streamable HTTP too
  lists:
    title: every declared list comes back, with the right fields
    why: a host asks for each list that the capabilities declare, and one bad field makes it drop the whole list. Send an array even if it is empty, and leave a field out in place of null
  pages:
    title: a list's pages come to an end
    why: a client follows nextCursor until it is absent, so a repeated cursor loops forever. An empty string is a cursor too; on the last page leave it out
  capabilities:
    title: no list was found that the capabilities leave out
    why: a host asks only for what the capabilities declare, so it will never see these
  tool-schema:
    title: each tool's schemas are well-formed
    why: the model writes its arguments from this JSON Schema, and one bad schema can make a host drop all your tools
  tool-names:
    title: tool names are plain and unique
    why: a tool is called by its name, and model providers refuse names with spaces or other signs
  call:
    title: the called tools give well-formed results, as expected
    why: a host gives the content blocks to the model, and checks structuredContent against the tool's outputSchema. If either is wrong, the call fails
  cache:
    title: results that may be cached say for how long, and by whom
    why: since 2026-07-28 these results need ttlMs and cacheScope. 0 and "private" are always safe
  ping:
    title: ping is answered
    why: before 2026-07-28, a host may disconnect from a server that does not answer ping
  notification:
    title: a notification gets no response
    why: a message without an id expects nothing back (∅), and a client cannot place an answer to it. Over HTTP, send 202 with no body
  unknown-tool:
    title: a call to an unknown tool gets the error -32602
    why: if the call succeeds, the model believes that the work was done. The error for it is -32602
  unknown-resource:
    title: an unknown resource is reported as not found
    why: a client cannot otherwise tell a missing resource from an empty or broken one
  meta:
    title: a request without its required _meta gets the error -32602
    why: with no handshake, _meta is all that a server knows of its client, so it must not guess
  headers:
    title: a request with a missing or wrong Mcp header gets the error -32020
    why: a gateway decides by these headers where a request goes and whether it is allowed. A body that says something else would get past it
  origin:
    title: a request from a foreign web page is refused
    why: without a check of the Origin header, any page that the user opens may reach this server's tools. Several SDKs check it only when told to
  version:
    title: a revision that the server does not know is not accepted
    why: the client would go on to use rules that the server has never heard of. Name a revision that you do support
  result-type:
    title: every result has a resultType that its method allows
    why: since 2026-07-28 it tells a finished result from a request for more input. Only tools/call, resources/read and prompts/get may ask for input, and only tools/call may start a task
  content-type:
    title: responses are labelled as JSON or as an event stream
    why: a client picks its parser by the Content-Type header, and refuses any other
  exit:
    title: the server exits when its stdin closes
    why: that is how a host asks it to stop
  stdout:
    title: stdout carries only MCP messages
    why: a host reads every line of stdout as a message, and some disconnect at the first that is not one
  read:
    title: a sample of the listed resources can be read
    why: a host offers each listed resource to the user, who gets an error if it cannot be read. The server's log should say why
  prompt:
    title: a sample of the listed prompts can be fetched
    why: a host offers each listed prompt to the user, who gets an error if it cannot be fetched
  is-error:
    title: no successful result reads like an error
    why: this text reads like an error, but it was sent as a success, so a host will use it as the answer. In Python, raise a ToolError in place of returning the text
  message:
    title: no notification or other message had a wrong field
    why: the receiver drops a message that it cannot parse, and some close the connection
  undeclared:
    title: the server asked for nothing that the client had not declared
    why: the checker declares no capability, so it cannot answer a question or follow a task. Look at the client's capabilities first. If one is missing, return an error, which is -32021 since 2026-07-28. That revision also forbids requests from the server
  handshake:
    title: clients that start with initialize can connect too
    why: the official TypeScript clients, and the hosts built on them, start with initialize unless told otherwise. They cannot use a server that speaks only 2026-07-28
  auth:
    title: a client that gets a 401 can find where to log in
    why: a host reads the protected resource metadata to find the authorization server. If that is wrong, nobody can log in
  auth-server:
    title: the authorization server publishes what a client needs
    why: a client must stop unless the metadata names the same issuer, gives both endpoints and offers PKCE with S256

a2a:
  card-path:
    title: the card is at the well-known address
    why: agent.json was its name before 0.3, and today's clients do not look there
  card-fields:
    title: the card has the right fields
    why: the card is all that a caller knows of an agent, and strict clients refuse one with a missing or wrong field. In 1.0 a required list may not be empty
  card-url:
    title: the agent answers at the URL in its card
    why: callers send their messages to that URL, not to where they found the card. Check its host, port and path
  card-version:
    title: the agent speaks the version in its card
    why: a caller picks its method names by the card's protocolVersion, SendMessage in 1.0 and message/send in 0.3, so every call fails
  extensions:
    title: the card requires no extension
    why: the spec allows a required extension, but the agent must then refuse every caller that does not use it. If the agent can work without it, make it optional
  unknown-task:
    title: an unknown task is reported as not found
    why: a caller has to tell a task that is gone from an agent that is broken, so GetTask has an error for just that
  version:
    title: an unsupported A2A-Version is refused
    why: otherwise a caller's message is read by the rules of another version, with no sign of it
  capabilities:
    title: the streaming and push methods answer as the card says
    why: a caller plans by the card's capabilities. Declare what works, and refuse the rest with its own error code
  send:
    title: a message gets a well-formed reply
    why: a client refuses a result with a missing or wrong field. Unless asked to return at once, the call also waits until the task has ended or needs input
  stream:
    title: a streamed reply is well-formed
    why: a client stops at an event that it cannot parse. The first event is the task, and the last says how it went. After a first event that is a message, nothing (∅) may follow
  cancel:
    title: canceling an unknown task is reported as not found
    why: a caller has to tell a task that is gone from one that it could not stop
  list-tasks:
    title: ListTasks returns a page of tasks
    why: every 1.0 agent has this method. Its result has tasks, nextPageToken, pageSize and totalSize, even when there is no task
  send-unknown-task:
    title: a message to an unknown task is reported as not found
    why: otherwise a caller who answers a task that is gone starts a new one without knowing. Only the agent makes task ids
  message:
    title: other requests and results have the right fields
    why: the receiver refuses a message that it cannot parse

anp:
  discovery:
    title: the discovery page gives each agent a name and a URL
    why: a stranger starts from this page, and needs each agent's name and the URL of its description
  description:
    title: the agent's description has the required fields
    why: callers learn from it what the agent is and how to prove who they are
  did:
    title: the DID leads to its own document
    why: a verifier turns the DID into a URL, and refuses a document there unless its id is that very DID
  did-proof:
    title: the document is signed by the key that the DID names
    why: an e1_ DID ends in its key's fingerprint, so that not even the host can swap the key. Sign the document again after each change
  did-key:
    title: the document lets the DID's key authenticate
    why: only a key listed under authentication may sign requests, so nobody will accept this agent's calls
  interface:
    title: the OpenRPC documents can be read
    why: callers learn the methods and their address from them
  forgery:
    title: a call with a forged signature gets a 401 challenge
    why: anyone can write a DID in a header; only the signature proves it. Ignore this if the agent is open to all, or you passed it a token

slip:
  trouble: the checker could not finish; the error is above
  exited: the program ended without answering. Its log, if it wrote one, should say why
  crashed: the program ended with a failing status. Its log, if it wrote one, should say why
  silent: no answer came in time. Every request needs one, and on stdio it has to end in a newline and be flushed
  endless: it did not end in time. A program should exit once its input has closed and its work is done, and a stream should close once its task is over
  not-listening: the program did not listen on the address in its ADDR variable in time
  flood: it sent more than 16 MiB and was cut off. Look for a loop that keeps writing
  gone: the server had stopped answering by then; see above
  unreachable: there was no HTTP response. Check that the server is running, and the scheme, host and port. If it closed the connection (EOF), its own log should say why
  refused: the server would not serve this caller, or cannot just now
  elsewhere: a link or redirect leads to an origin that you did not name, so it was not followed
  noise: this line on stdout is not a message, and some hosts stop at it. Logs belong on stderr
  indented: on stdio a message is one line, and this one is spread over several. Turn off indenting
  not-json: this looks like a response, but it is not JSON. Write it with a JSON library, not by printing a dict or joining strings
  other-revision: the server does not speak the revision that was asked for. If you gave --revision, leave it out
  no-protocol: nothing here answered as MCP, or had an A2A card or an ANP document. Give the full URL of the endpoint or the document
  declined: the server turned the call down or wants more input, as it may. Try other input
  lengthy: the list goes on past 100 pages or 16 MiB, and only that much was checked
  tool-error: isError is for a tool that ran and failed, and goes to the model. A tool that does not exist is the client's mistake, and a protocol error
  snake-case: this field is named in snake_case, and A2A names fields in camelCase. Serialise with the JSON names
  old-card: the card claims 1.0 but gives its address as 0.3 did. In 1.0 the URL and the version go in supportedInterfaces
  listen-address: that is where the agent listens, and to a caller elsewhere it means their own machine. Put a URL that callers can reach in the card; on one machine, 127.0.0.1 will do
  wrong-port: nothing listens on that port, so every call fails. Callers go to the URL in the card, not to where they found the card. Put the agent's own port in it
  no-get-task: the agent knows neither GetTask nor tasks/get, by which the version is told. Every agent needs that method
  no-task-list: the agent would not list its tasks, which is allowed. Many do so only for a caller who has logged in. If you have a token, pass it with --header
  other-origin: the card sends callers to another scheme, host or port than the one it came from, and no request was sent there. Unless you meant that, every call goes to the wrong place
  no-interface: the card led to no interface that could be used; see above
  binding: the checker speaks JSON-RPC, a little of HTTP+JSON in 1.0, and no other binding
  dead-link: the document is not served at the address that names it
  other-did: only did:wba and did:web DIDs that are active can be verified, and k1_ keys are not supported
  too-deep: its JSON is nested more than 100 levels deep, so it was not read
  out-of-time: the whole run reached its time limit, which is 18 times --timeout
  same-cause: it ran into a fault that another check reports. Fix that one first
  no-such-tool: the server lists no tool with this name. Its tools are shown above
  unexpected: the call did not give the result that you expected
  not-validated: the call worked, but the checker cannot be sure whether this result fits its output schema. The manual lists the limits
  breaks-schema: the tool's outputSchema promises a structuredContent that fits it, and this result breaks that promise. The Python SDK's client raises an error. Change what the tool returns, or its schema (in Python, its return type)
  dead-ref: this $ref points to nothing in its schema, so a client cannot use the schema. Send the $defs with it
  remote-ref: this $ref points to another document, which clients do not fetch. Copy that schema into $defs
  later-field: this revision does not define the field, but a later one does, and today's clients refuse this value
  no-oauth: the server asks for a token and does not say where to get one, so users have to set the header by hand
  own-error: the server reported an error of its own, such as a crash, a missing login or a rate limit. That is allowed, but a client gets no further. Read its message, and the server's log
  needs-capability: the server needs a client that can do more, such as ask the user (elicitation), as it may. The checker declares no capability, so it could not go on
  needs-extension: the agent serves only callers that use an extension, as it may
  dies-on-discover: the program exits when its first request is server/discover. Clients of 2026-07-28 send that first, and not all of them start the program again. Answer an unknown method with the error -32601
  no-notifications: the server refuses this notification. Every client sends it after initialize, and some stop if it is refused. Answer a message without an id with 202 and no body
  no-parse-error: the server went on, but did not tell the caller that its JSON was broken. JSON-RPC has the error -32700 for that
  no-method: the agent does not know this method, which an agent with this card must have. Check the method names of its A2A version
  no-list: the capabilities declare this list, but the server does not know its method, so a host gets an error when it asks. Add the handler, or leave the capability out
  not-an-agent: something answers at the URL in the card, but not as an A2A agent does. Callers send their messages to that URL, so it needs the full path of the agent's endpoint
  unknown-binding: clients choose an interface by the exact name of its binding, and none knows this one. Use one of the spec's names, or a URI for a binding of your own
  old-description: "this description is in the JSON-LD form of early ANP. Today's has protocolType and protocolVersion, and its field names have no ad: prefix"
  other-local-name: the server calls this machine by another name than you did, such as 127.0.0.1 for localhost. A client will not log in unless they match, so use the URL in resource
  half-character: this escape is half of a character, and the Python client refuses the whole message. It comes from text that was cut in the middle of an emoji, or read in the wrong encoding. In Python, set PYTHONUTF8=1
  extra-member: the spec allows this field beside jsonrpc and id, but the TypeScript client drops the message and waits. Move it into _meta
  no-user-login: this authorization server has no login for a person, as is usual when it serves only programs. A host that logs in through the browser cannot use it
