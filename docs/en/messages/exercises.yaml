# Each exercise has a task and a contract, a TODO, a hint at the idea, a second
# hint for each language, and a lesson for afterwards. Then come its checks.

weather:
  title: your first tool
  task: A model can call only what a server lists, and it knows a tool only by its name, description and input schema. This server has get_time. Give it a second tool, get_weather, which takes a city and reports the weather there. Make the weather up.
  contract: an MCP server on stdio. Its tool get_weather has a description and the required string argument "city", and the text of its result names that city, even a made-up one.
  todo: add the tool get_weather. get_time shows how.
  hint: 'A tool is three things: a description of its input, a function that does the work, and an entry in the server''s list. Find the three for get_time, and make your own. You write no JSON: the SDK makes the schema from your types.'
  go: Declare a struct with a City field, tagged `json:"city"`. Write a function like getTime that takes it and returns a Report. Pass both a name and a Description to mcp.AddTool.
  python: 'Write def get_weather(city: str) -> str under @server.tool(). Its docstring becomes the description.'
  lesson: Any MCP host can now list and call your tool, and you wrote nothing for any one of them.
  listed:
    title: get_weather is among the server's tools
    why: a host shows the model only what tools/list returns
  described:
    title: it has a description, and requires a city
    why: the model picks a tool by its description, and writes the arguments from its schema, letter for letter
  call:
    title: its answer names the city that was asked for
    why: the result is all that the model sees, so it has to answer this very call

divide:
  title: a failure is not a result
  task: 'Asked to divide by zero, this calculator answers with the words "Error: cannot divide by zero", as a success. A program that chains calls would take those words for the quotient. Report it as a tool that ran and failed, and say why, so that the model can put it right.'
  contract: an MCP server on stdio. Its tool divide takes the numbers "a" and "b", and gives a / b as text. For b = 0 the result is a tool error whose text says "zero" or "0".
  todo: this goes out as a success. Make it a tool error.
  hint: MCP has two kinds of failure. A JSON-RPC error says that the request was wrong, and is for the host. A result with isError set says that the tool ran and failed, and is for the model. You want the second.
  go: Look at the function's third result. With mcp.AddTool, a Go error, such as one from fmt.Errorf, becomes a result with isError and the error's text.
  python: Raise exceptions.ToolError with your message. The SDK keeps the text of any other exception from the model, since it might hold a secret.
  lesson: isError tells a program that the call failed, and the text tells the model what to try instead.
  quotient:
    title: an ordinary division works
    why: only a call that failed may be marked as an error
  error:
    title: dividing by zero is a tool error
    why: a host does not read the text, so the word "Error" means nothing to it. And a JSON-RPC error may never reach the model
  reason:
    title: the error says what was wrong
    why: told only that something failed, a model makes the same call again. If you did give a reason, look at what came back. An SDK may hide the text of an exception that it did not expect

logs:
  title: keep logs off the wire
  task: On stdio, a server's standard output is the connection itself. This server prints its log there, between the messages, and some hosts hang up on that. Keep the log, but get it out of the way.
  contract: an MCP server on stdio. Its tool greet takes a "name", answers with a text that has the name in it, and logs the name to stderr. Nothing but messages goes to stdout.
  todo: this line ends up among the messages.
  hint: A program has two output streams. The host parses one of them, and saves the other in its log file.
  go: fmt.Println writes to stdout. Package log, which is imported already, writes to stderr.
  python: print takes a file argument, and sys.stderr is such a file. The logging module writes there too.
  lesson: When a host will not connect to a server on stdio, look for a stray print first.
  call:
    title: greet answers with the name
    why: moving the log must not change what the tool does
  stdout:
    title: stdout carries only messages
    why: the host parses every line there as JSON-RPC
  stderr:
    title: the log is still written
    why: without a log you cannot tell what a server did inside someone else's host

context:
  title: a resource and a prompt
  task: Tools are for the model to call. A server can also offer resources, which the application reads, and prompts, which the user picks. The two handlers are written. Put them on offer, described so that a host can show them in a menu.
  contract: an MCP server on stdio. The resource file:///README.md has the text of the file named in $README. The prompt code_review has the required argument "code", and gives a user message with that code in it.
  todo: offer readme as a resource, and review as a prompt.
  hint: 'A resource is known by its URI, and a prompt by its name. A prompt also declares its arguments: the host makes a form from them.'
  go: server.AddResource takes an *mcp.Resource, with URI and Name, and the handler. server.AddPrompt takes an *mcp.Prompt, whose Arguments are []*mcp.PromptArgument, each with Name and Required.
  lesson: 'The three differ in who decides: the model for a tool, the application for a resource, the user for a prompt.'
  resource:
    title: the README is listed, and can be read
    why: an application finds a resource in the list, and then reads it by its URI
  prompt:
    title: code_review asks for the code, and fills it in
    why: a host asks the user only for the arguments that the prompt declares

http:
  title: serve over HTTP
  task: On stdio each host starts its own copy of a server. Over Streamable HTTP, many share one. Serve this server at /mcp, in the revision 2026-07-28. An open port can be reached by any web page that the user opens, so refuse those.
  contract: MCP 2026-07-28 on Streamable HTTP, at /mcp of the host:port in $ADDR. The tool echo says its "text" back. A request with a foreign Origin header gets 403.
  todo: serve MCP here, but not to foreign web pages.
  hint: The tools stay as they are; only the transport changes. 2026-07-28 has no sessions, so the handler must keep none. A browser names the calling page in the Origin header, which the SDK does not check for you.
  go: mcp.NewStreamableHTTPHandler takes a func(*http.Request) *mcp.Server, and &mcp.StreamableHTTPOptions with Stateless. Wrap it with http.NewCrossOriginProtection().Handler.
  lesson: The messages are the same on every transport. What changes is who can reach you.
  call:
    title: a call works over HTTP, in 2026-07-28
    why: a client of this revision sends each request by itself, with no handshake and no session
  origin:
    title: a foreign web page is refused
    why: otherwise any site that the user visits may call your tools

client:
  title: a client that reads every page
  task: Now you are the host. This client looks for a tool by its description, and calls it. It works with a small server, but a big one sends its list in pages, and most tools are never seen. Get the whole list.
  contract: read a description from stdin. Find the tool that has it on the Streamable HTTP server at $MCP_URL, call it with no arguments, print the text of its result, and exit.
  todo: this is only the first page.
  hint: A page that is not the last has a nextCursor. Send it back unchanged to get the following page, and keep what you had.
  go: 'Loop: pass page.NextCursor as the Cursor of mcp.ListToolsParams, and append each page''s Tools, until the cursor is empty.'
  lesson: Every list in MCP may come in pages. In your own code, session.Tools runs this loop for you.
  first:
    title: a tool on the first page is found and called
    why: the tools of every page count, the first one's too
  later:
    title: so are tools on later pages
    why: the server decides how long a page is, and the list goes on while there is a cursor

reply:
  title: JSON-RPC with no SDK
  task: 'Under the SDK there is only this: a line of JSON comes in, and a line of JSON goes out. The response must carry the id of its request. The client chooses that id, and this program copes with only some of its choices.'
  contract: read JSON-RPC 2.0 requests from stdin, one a line, until it closes. Answer each in turn with one line on stdout, whose result is the request's params.text.
  todo: 7 works, and "a7" does not. Keep the id as it was sent.
  hint: An id is a string or a number, of any size. You never need to know what it means, so do not decode it.
  go: encoding/json has a type that keeps a value's bytes as they are, and writes them back the same. Its name starts with Raw.
  lesson: What belongs to the other side, such as an id or a cursor, goes back untouched.
  number:
    title: a number comes back as the id
    why: the id is all that pairs a response with its request
  string:
    title: so does a string
    why: many clients use strings, and would wait forever for this answer
  big:
    title: so does a big number
    why: the caller looks for the very id that it sent

card:
  title: publish an agent card
  task: 'This agent works, but nobody can use it: its card says neither where to send a message nor what the agent is good for. Fill in both. The end of the file shows where it answers.'
  contract: an A2A 1.0 agent on JSON-RPC, listening at the host:port in $ADDR. Its card, at /.well-known/agent-card.json, has every field that A2A requires, an interface that works, and a skill with the id "greet", a name, a description and a tag.
  todo: say where the agent answers, and what it can do.
  hint: An interface is a full URL, a binding (JSONRPC) and a protocol version (1.0). A skill has an id, a name, a description and at least one tag. The port is new in each run, so build the URL from origin.
  go: a2a.NewAgentInterface(url, a2a.TransportProtocolJSONRPC) makes an interface; the URL's path is the one in main. An a2a.AgentSkill has ID, Name, Description and Tags.
  python: AgentInterface takes url, protocol_binding and protocol_version; the URL's path is the one given to create_jsonrpc_routes. AgentSkill takes id, name, description and tags.
  lesson: The card is all that a caller knows of you. It names skills, and keeps the tools behind them private.
  fields:
    title: the card has the required fields
    why: the card is all that a caller has to go by, and a strict one refuses a card that lacks an interface or a skill's field
  url:
    title: the agent answers where its card says
    why: callers send to the URL in the card, path and all, and in the version that it names
  skill:
    title: the card offers the skill greet
    why: other agents choose whom to ask by skill

task:
  title: complete a task with an artifact
  task: A tool returns a value. An agent reports on a task, as a series of events. This one opens its task and works out the answer, and then gives up. Hand the answer over as the task's artifact, and finish the task.
  contract: 'an A2A 1.0 agent on JSON-RPC, listening at the host:port in $ADDR. Each message starts a task, which completes with one artifact: the message''s text in capitals.'
  todo: deliver the answer, and end the task well.
  hint: 'It takes two events, and their order matters: a task that has ended accepts nothing more. A status message is talk about the work; the work itself is an artifact.'
  go: a2a.NewArtifactEvent(req, parts…) makes the first event, and a2a.NewTextPart a part. The second is a kit.Status with a2a.TaskStateCompleted.
  python: updater.add_artifact takes a list of parts, and answer is a part. Then there is updater.complete. Await both.
  lesson: The state says how it went, and the artifacts are what came of it.
  completed:
    title: the task completes
    why: a caller reads the state first, and uses the result only of a completed task
  artifact:
    title: its artifact is the text in capitals
    why: callers look for results in the artifacts that came before the end. Status messages may not even be kept

stream:
  title: report progress, and stop when told
  task: This agent downloads a list of pages. It says nothing until the end, and goes on downloading after its task is canceled. Report each page as it comes, and let a cancel stop the work.
  contract: an A2A 1.0 agent on JSON-RPC, listening at the host:port in $ADDR, with streaming. A message is URLs with spaces between them. GET each in turn, send its body as the message of a working status, and then complete. On CancelTask, hang up the open download.
  todo: tell the caller of each page, and stop on a cancel.
  hint: 'A task may be working many times, each with a new message. As for cancel: the SDK takes the request, but it cannot stop your code. It can only tell it.'
  go: Emit a kit.Status with a2a.TaskStateWorking and the page. The function's ctx ends on a cancel; see which context download gets.
  lesson: 'A cancel goes only as far as you pass it on: to downloads, MCP calls and other agents.'
  progress:
    title: each page is reported, and then the task completes
    why: with no news, a caller cannot tell slow work from a dead agent
  cancel:
    title: canceling the task stops its download
    why: work that nobody wants still runs, and may still cost money

input:
  title: ask for input
  task: Told "dumplings", this agent guesses that you want one. Unlike a tool, an agent can ask. Pause the task with the question of how many, and finish it when the answer comes. Other customers will order in between.
  contract: an A2A 1.0 agent on JSON-RPC, listening at the host:port in $ADDR. A new message names a dish; its task pauses at input-required, with a question. The next message to that task is a number, and the task completes with the artifact "NUMBER x DISH".
  todo: ask how many, and deliver once you know.
  hint: 'Do not wait for the answer: set the state, and return. The function runs again when the answer comes. It needs no memory of its own, because the task keeps its history.'
  go: 'req.StoredTask is nil for a new task: emit the task, and then a2a.TaskStateInputRequired. Otherwise the dish is in req.StoredTask.History[0], and the number in req.Message.'
  lesson: A paused task is data, not a waiting thread. That is why it can wait for days.
  asks:
    title: a new order pauses with a question
    why: the state tells the caller that it is their turn, and its message tells them what to say
  resumes:
    title: the answer completes the same task
    why: the second message has only the number; the rest was said before
  apart:
    title: orders that overlap are kept apart
    why: many tasks are paused at once, so what one of them was told cannot live in a shared variable

team:
  title: find agents by skill, and fan out
  task: This coordinator puts its question to every agent that it knows, one after the other. Ask only those whose card has the skill, and ask them all at once.
  contract: read a skill's id and a one-word question from stdin. $AGENTS has the base URLs of A2A 1.0 agents, with spaces between them. Send the question to all that have the skill at the same time, print the text of each one's message on a line, and exit.
  todo: ask only an agent with the skill, and do not wait for it here.
  hint: A card lists several skills, and any of them may be the one. Start each call in the background; the end of main waits for them all.
  go: Compare the ID of each of card.Skills with skill. calls.Go(func() { … }) runs a function in a goroutine that calls.Wait waits for.
  lesson: A2A gives you the cards. Whose cards to read and whom to ask is your own design.
  skill:
    title: just the agents with the skill are asked
    why: an agent without the skill wastes time at best, and at worst answers all the same
  parallel:
    title: they are asked at the same time
    why: these agents wait for one another, and one was left alone. In turn, a team takes the sum of its members' times

did:
  title: from a DID to its URL
  task: 'A did:wba identifier says where its owner''s public key is published, so a stranger can look it up with no registry. After did:wba: comes a host, and then any path segments, with colons between them. A port''s own colon is written %3A. The document is did.json under that path or, with no path, under /.well-known. So far only a bare domain works.'
  contract: read DIDs from stdin, one a line, until it closes. Print the https URL of each one's document on a line.
  todo: handle a path, and a port.
  hint: 'did:wba:example.com%3A3000:user:alice is at https://example.com:3000/user/alice/did.json. The port''s colon is hidden so that it is not taken for a separator: think about when to bring it back.'
  go: strings.Split at the colons first. Then use strings.Replace on the host alone, and strings.Join on the rest.
  python: host, *path = name.split(":") comes first. Then use replace on the host alone, and "/".join on the rest.
  lesson: Whoever can publish at that URL can have a DID. A real resolver also refuses odd hosts and private addresses.
  domain:
    title: a bare domain leads to /.well-known
    why: such a DID stands for the whole domain, so its document has a fixed place
  path:
    title: a path leads to a folder
    why: that is how one domain holds the DIDs of many users and agents
  port:
    title: a port stays with the host
    why: with the wrong address, a verifier finds no key, or somebody else's

sign:
  title: the text that a request signs
  task: 'A signature covers a short text that stands for the request, and both sides build that text on their own. It has a line for each covered component, in the given order: the name in double quotes, a colon, a space and the value. The last line has the same form, with the name @signature-params and the parameters as its value. No newline follows it.'
  contract: read one JSON object from stdin, with "method", "url", "body", "components" (from @method, @target-uri, @authority and content-digest) and "params". Print its RFC 9421 signature base, and exit. The digest is sha-256=:BASE64:.
  todo: write a line for each component, and then the last line.
  hint: 'The first line may be "@method": POST. The sender chooses the components and their order, so take both from the request.'
  go: Range over req.Components, and look each up in values. fmt.Fprintf(&text, …) with %q quotes the name, and %s leaves the value as it is.
  lesson: What is not in this text is not protected. The body gets in by its digest, and the time and nonce by the last line.
  post:
    title: the text of a POST is right, byte for byte
    why: the verifier builds its own copy, and one different byte breaks the signature
  get:
    title: so is that of a GET, with other components
    why: the sender says what is covered, and in which order

replay:
  title: refuse a replay
  task: 'This server verifies each signature, and still pays twice if someone sends a copy of a request that they overheard: a copy is signed just as well. Each sender puts a new nonce in each request. Use that to take a request only once.'
  contract: an HTTP server at the host:port in $ADDR. POST /pay has an ANP signature, with the sender's DID in keyid. Answer 200, or 401 if that DID has used that nonce before. The DIDs are on localhost, and their documents on plain HTTP.
  todo: a copy of an earlier request is not fresh.
  hint: Remember what you have accepted. Senders do not agree on nonces among themselves, so two of them may pick the same one.
  go: Make a key for seen out of both sig.DID and sig.Nonce. Look it up before you store it.
  lesson: A signature proves who wrote a request, not that it is new. Old ones fail the time check, so a real server forgets a nonce after some minutes.
  new:
    title: new requests are accepted
    why: a sender may well make the same payment twice; the nonce tells that from a copy
  again:
    title: a copy of an earlier request is refused
    why: this very request was sent before, and whoever overheard it needs no key to send it again
  others:
    title: one sender cannot use up another's nonce
    why: Mallory used this nonce first, and now Alice's honest request is refused

crawl:
  title: crawl discovery pages
  task: 'ANP has no central registry. Each domain lists its own agents, on pages that link to the next. This crawler stops after one page. Read them all, and remember that a stranger wrote them: they may repeat an agent, or link in a circle.'
  contract: read the URL of a discovery page from stdin. Print the "@id" of each of its "items" on a line, follow "next", and exit at the end. Print no agent twice. All links are absolute.
  todo: read every page once, and print every agent once.
  hint: 'There are two ways to be done: no next page, or one that you have read. Keep one set for pages and one for agents.'
  go: page.Next is empty on the last page. A map[string]bool makes a set.
  lesson: On an open network, every link is somebody else's input. A real crawler also limits pages and addresses.
  pages:
    title: the agents of every page are listed
    why: a list goes on for as long as its page has a next
  loop:
    title: a circle ends, with each agent listed once
    why: this site repeats an agent and links back to an earlier page, as any site may

hub:
  title: join a hub, and answer
  task: An agent with no public address of its own can connect to a hub, and be found there by skill. (The messages are ANP's; the hub is this course's design.) Join with the skill shout. Anyone in the hub can then call you, so work only for your friend.
  contract: join the hub at $HUB_URL with the skill shout, as the identity in the file $IDENTITY, and stay. Answer the DID $FRIEND with its text in capitals, and anyone else with an error. The manual pages anp-hub and anp give the formats.
  todo: join, and shout for friend alone.
  hint: You give the hub package a handler for each skill. It verifies each message's signature and tells the handler who sent it. What that caller may do is up to the handler. anp/hub/agent.go in your folder has the API.
  go: 'Call hub.Join(ctx, url, id, &hub.AgentOptions{Skills: …}). Skills is a map[string]hub.Handler, and a handler is a func(ctx context.Context, caller, text string) (string, error).'
  lesson: 'Identity is not permission: a signature says who is calling, and you decide the rest.'
  answers:
    title: the agent joins, and answers its friend
    why: a caller names only the skill, and the hub picks an agent that offers it
  stranger:
    title: a stranger gets an error
    why: this caller's signature is good, but anyone with a domain can make a DID

choose:
  title: choose the layers
  task: |
    A shop has six needs. For each, choose the least that works: mcp, a2a, anp or none.

    • orders: the shop's chat bot looks up orders, with two functions that nothing else will use.
    • search: its product search should work in Claude Desktop, Cursor and the bot alike.
    • editor: a writer agent hands drafts to an editor agent in the same program.
    • legal: contracts go to the legal team's agent, a service that takes hours and may ask back.
    • carrier: a carrier's agent, with a token that the shop issued, hands over claims and follows them for days.
    • suppliers: any supplier's agent, with no account, should find the shop and prove who it is, to read prices.
  contract: read projects from stdin, one a line, each some of these needs with spaces between them. Print the layers of each on a line, with spaces between them, or "none".
  todo: replace each question mark.
  hint: 'Each layer crosses one border: MCP that between applications and tools, A2A that between agents that run apart, ANP that between strangers. Where no border is crossed, you need no protocol.'
  go: &choose 'Two needs take "none". Another company is no stranger once you have given it a token. To be asked the questions one by one, run: protocols choose'
  python: *choose
  lesson: The layers add up and do not compete. Start with the least that works, which may be no protocol at all.
  tools:
    title: the needs for tools are met with the least that works
    why: ask who else will use this tool. A common format pays only when there is someone to have it in common with
  agents:
    title: so are the needs for other agents
    why: ask whether the other agent runs on its own, and whether a function call would do
  strangers:
    title: so are the needs that cross companies
    why: ask whether the two sides know each other already, and what they then have to do
  projects:
    title: a project gets the layers of all its needs
    why: each layer does its own job, so none replaces another

wrap:
  title: wrap an MCP server as an agent
  task: To its callers this is an A2A agent; inside, it is an MCP client. The tool call is made already. Turn its outcome into the outcome of the task, whichever way it went.
  contract: an A2A 1.0 agent on JSON-RPC, listening at the host:port in $ADDR. Pass each message as "text" to the tool translate of the Streamable HTTP server at $MCP_URL. Complete the task with the result's text as its artifact or, if the tool fails, fail it with that text as the status message.
  todo: end the task as the tool call ended.
  hint: 'There are three outcomes: no result at all, a result that reports a failure, and a good one. You made the second kind yourself, in 11.1/divide.'
  go: Look at err, and then at result.IsError. tools.Text(result) is the text in either case. End as in 11.2/task, or with a2a.TaskStateFailed.
  lesson: Each layer has its own way to say that something failed. Where two meet, someone has to translate.
  answer:
    title: the tool's result becomes the task's artifact
    why: the caller sees only the task, and never the tool
  failure:
    title: the tool's failure fails the task, with its reason
    why: a tool that fails still returns a result. Passed on as it is, its complaint would be taken for the translation

capstone:
  title: one agent, three layers
  task: 'This agent takes A2A tasks and does them with an MCP tool. Put it on the open network: let strangers find it from its domain, and make them prove who they are before they can start a task. Its card stays public.'
  contract: as in 11.4/wrap, at http://localhost:$PORT. /.well-known/agent-descriptions lists an ANP description, with an interface whose protocol is "A2A" and whose url is the card's. A2A calls need an ANP signature, and get 401 without a valid one. The callers' DIDs are on localhost, and their documents on plain HTTP.
  todo: add the network layer, and put A2A behind it.
  hint: Every layer is an http.Handler, so they nest. An ANP agent serves its own discovery page, description and DID document, and can guard another handler. See anp/agent/agent.go in your folder. Leave no way round the guard.
  go: agent.New(id, profile, options) makes it. The agent.Profile needs a Name, and among its Interfaces an agent.Interface with Protocol and URL. Move "/a2a" from site to that agent's Handle, and serve the agent at "/" of site.
  lesson: ANP said who, A2A carried the task, and MCP did the work. None of them had to know of the others.
  found:
    title: the domain leads to the agent's card
    why: 'a stranger has only the domain, and follows links: discovery page, description, card'
  unsigned:
    title: a call with no signature is refused
    why: a description protects nothing. If the endpoint can be reached round the check, nobody needs an identity
  forged:
    title: so is one with a forged signature
    why: this call names Alice's DID, but was signed with another key. Only her DID document can tell you so
  signed:
    title: a signed call goes through all three layers
    why: a caller who has proved their DID should get a task, with the tool's answer in it

start:
  title: the program starts, and answers as the contract says
  why: it answered, but not in a way that opens a connection. Read the contract in the task again
build:
  title: the program compiles
  why: the compiler names the file, line and column. Start with its first complaint
file:
  title: the exercise's file is there
  why: it has been moved, renamed or deleted

slip:
  unfinished: the task never came to rest. End it as completed or failed, or pause it for input; until then the caller waits
  rounded: the id was rounded, probably by way of a float64, so the caller waits forever
  newline: the text is right but for the white space around it, such as a newline at the end. That is signed too
  circling: the pages link in a circle, and the program went round until it was cut off
  not-joined: no agent with this skill joined the hub and stayed
  left: the agent left the hub when the stranger called, so now its friend gets no answer either. Return an error, and stay
  lines: the program should print one line for each line that it reads, and nothing else. Your own notes can go to stderr
  late: the reports came only after the last download. Send each as soon as its page is in
  no-card: this link should lead to the agent's card, which anyone may read. The card then says where the calls go
  noise: this line on stdout is not a message. A host parses every line there as JSON-RPC, and some hang up on one like this
  unreachable: there was no HTTP response. The program may have dropped the connection, or a link names the wrong address
  refused: the program refused a request that it should serve
  elsewhere: a link leads away from your program, so it was not followed. Its port is new in each run
  other-origin: the card sends callers to another address than the agent's. Its port is new in each run
