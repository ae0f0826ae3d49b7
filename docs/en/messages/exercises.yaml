# Each exercise has a task, a contract, its TODOs, a hint at the idea, a second
# hint for each language, and a lesson to show after a pass. Then come its checks.

weather:
  title: your first tool
  task: A model can call only the tools that a server lists. All it knows about a tool is its name, its description and its input schema, which says what arguments the tool takes. This server has the tool get_time. Add a second tool, get_weather, which takes a city and reports the weather there. Use the table of forecasts in this file. For any other city, make up the weather or report an error.
  contract: an MCP server on stdio. Its tool get_weather has a description and one required string argument, "city". The text of the result has the city's name and its weather, which is "sunny" for Beijing and "rainy" for London. For other cities the weather may be anything, or the result may be a tool error that says why.
  todo: add the tool get_weather here, in the same way as get_time.
  todo_function: write the input type and the function of get_weather here.
  hint: "A tool needs three things: a definition of its arguments, a function that does the work, and an entry in the server's list. Find these for get_time, and then write your own. You do not write the schema, because the SDK makes it from your types."
  go: Declare a struct with a City field, tagged `json:"city"`. Write a function like getTime that takes this struct and returns a Report. In main, pass the function to mcp.AddTool, with a Name and a Description.
  python: 'Write def get_weather(city: str) -> str under @server.tool(). Give it a docstring, which becomes the description. FORECASTS.get(city, "cloudy") looks a city up, with a default.'
  lesson: Any MCP host can now list and call your tool. You did not have to write code for any one of them.
  listed:
    title: the server must list get_weather
    why: a host shows the model only the tools that tools/list returns
  described:
    title: get_weather must have a description, and require a city
    why: the model reads the description to choose a tool. It then writes the arguments exactly as the schema names them
  call:
    title: the answer must name the city, and give its weather from the table
    why: the model sees only the result, so the result must say which city it is about. Look that city up in the table, exactly as it was written
  unknown:
    title: any other city must get an answer that names it, or a tool error
    why: a model may ask about any city, and not only those in the table

divide:
  title: mend a calculator that hides its errors
  task: 'This divide tool has faults that many tutorials have. It loses fractions, it refuses some divisions that have an answer, and when it fails it returns the words "Error: …" as a success. A program would take those words for the quotient. Rewrite the tool. It must divide any two numbers. For a zero divisor it must return a tool error, which is a result that is marked as failed, and say what was wrong.'
  contract: an MCP server on stdio. Its tool divide takes the numbers "a" and "b", which may be negative or have fractions, and gives a / b as text. For b = 0 the result is a tool error whose text has "zero" or the number 0.
  todo: rewrite this tool. Look at the types of its arguments, the condition, the division and the way it reports a failure.
  hint: First make every division work, with fractions and negative numbers. Then mend the failure. MCP has two kinds. A protocol error tells the host that the request was wrong. A tool error, which is a result with isError set, tells the model that the tool ran and failed. You want the second kind.
  go: Use float64 for both arguments, and refuse only in.B == 0. Return an error, such as one from fmt.Errorf, as the function's third result. The SDK turns it into a result with isError and the error's text.
  python: Use float for both arguments, and / instead of //. If b == 0, raise ToolError("…") with your reason. The SDK hides the text of any other exception from the model, because it might contain a secret.
  lesson: isError tells a program that the call failed. The text tells the model what to try instead.
  quotient:
    title: a division must give the right number
    why: the model trusts the number that a tool returns. Do not round it, and keep its sign
  error:
    title: dividing by zero must be a tool error
    why: a host does not read the text, so the word "Error" means nothing to it. It looks at isError. A protocol error is no good either, because the model may never see it
  reason:
    title: the error must say what was wrong
    why: if a model learns only that something failed, it is likely to make the same call again

logs:
  title: keep logs off stdout
  task: On stdio, the host reads the server's standard output (stdout) and expects every line to be a protocol message. This server writes its log there too, in several ways, and some hosts disconnect when they see that. Find every place that writes to stdout, and send the log to standard error (stderr) instead.
  contract: an MCP server on stdio. Its tool greet takes a "name", answers with a text that contains the name, and logs the name to stderr. Only protocol messages go to stdout.
  todo: this logger writes to stdout. Mend it, and then use it in the three other places that write there.
  hint: A program has two output streams. The host parses stdout, and saves stderr in its log file. When the check fails, its "got" line shows the text that was still on stdout, so search the file for that text.
  go: Give the logger os.Stderr. Then replace each fmt.Println and os.Stdout.WriteString with a call such as logger.Info("greeting", "name", in.Name).
  python: Give basicConfig stream=sys.stderr. Then replace each print and sys.stdout.write with a call such as logger.info("greeting %s", name).
  lesson: When a host cannot connect to a server on stdio, first look for a print in the server.
  call:
    title: greet must answer with the name
    why: moving the log must not change what the tool does
  stdout:
    title: stdout must have only protocol messages
    why: the host parses every line there as JSON-RPC
  stderr:
    title: the log must still have the name
    why: without a log, you cannot tell what your server did when a host ran it

project:
  title: a server of your own design
  task: |
    Now start from nothing. Think of something that you would like a model to do for you, such as keep a shopping list, convert units or count words. Write an MCP server for it, with at least two tools. You choose the names and the arguments. Afterwards you can install this server in your editor.

    Only you know what your tools should do, so you also write the calls that test them. List those in calls.txt, beside this file. The grader really makes them at each check, and makes no others.
  contract: an MCP server on stdio with two or more tools, each with its own description. At least one tool has a required argument. calls.txt has a call that works for each tool, and a call that fails because of a value. Its calls try each choice of an argument, each optional argument both given and left out, and an empty value for each required text or list. A call that fails returns a tool error that says why. The server passes "protocols check".
  todo: "write the whole server here: the imports, the server, your tools, and the call that runs it."
  hint: Work in small steps, and save after each. First create a server with no tools and run it on stdio. Then add one tool, as in 11.1/weather, and then another. Next, list a call for each tool in calls.txt. The grader tells you which lines are still missing. Last, make your tools refuse values that they cannot use, such as an empty text, as in 11.1/divide.
  go: Import "github.com/modelcontextprotocol/go-sdk/mcp". In main, call mcp.NewServer, then mcp.AddTool for each tool, and then server.Run(context.Background(), &mcp.StdioTransport{}). A struct field is a required argument unless its tag has omitempty. A tool with no arguments takes struct{}.
  python: Start with "from mcp.server import MCPServer" and server = MCPServer("name"), and end with server.run(). Each tool is a function under @server.tool(), with type hints and a docstring. An argument with no default is required. The type Literal["a", "b"] makes an enum. ToolError is in mcp.server.mcpserver.exceptions.
  lesson: The grader makes only the calls in calls.txt, and sees whether each works or fails as you said. It does not judge whether the answers are true, so read them yourself.
  tools:
    title: the server must list two or more tools
    why: a host learns what a server can do from tools/list. Register each tool before you run the server
  described:
    title: each tool must have its own description
    why: the model reads the descriptions to choose between your tools
  arguments:
    title: some tool must have a required argument
    why: the schema tells the model which arguments it must fill in
  names:
    title: calls.txt must use the names that the server lists
    why: the server lists no tool of this name, or the tool has no such argument. Capitals matter
  covered:
    title: calls.txt must try each tool and each of its arguments
    why: the grader makes only the calls that you list
  refusal:
    title: calls.txt must have a call that fails because of a value
    why: add a "fails" line with a value that your tool should refuse, such as a negative count. Give every required argument, each of the right type. Otherwise the SDK refuses the call, and none of your own rules is tested
  calls:
    title: each call must work or fail as calls.txt says
    why: a call that fails must return a tool error, so that the model can read the reason
  check:
    title: the server must pass protocols check
    why: it breaks a rule of MCP, or a resource or prompt of it gives an error. To see which, run "protocols check --" followed by the command that starts your server

loop:
  title: mend an agent loop
  task: This is the loop that many tutorials show. It works while the model makes one good call at a time. A real model asks for several calls at once, calls tools that fail, writes broken JSON, makes up a tool's name, and sometimes never stops. The grader plays such a model. Mend the loop, so that the model gets a result for every call.
  contract: a program that reads a question from stdin, gives the model at $OPENAI_BASE_URL the tools of the MCP server at $MCP_URL, and prints the model's answer. Each call gets a result with all of the tool's text. If the call failed, the result says so, in words such as "Error:", and says why. A call with broken JSON is not made, and that JSON is not sent back to the model. The program may make 4 requests for one question, and gives up after 20 at most.
  todo_call: broken JSON or an unknown tool ends the program here. Return a text that tells the model what was wrong. Also replace broken arguments with "{}", since they go back to the model with its message.
  todo_error: if the tool has failed, say so in the text.
  todo_limit: each request costs money. Choose a limit between 4 and 20.
  todo_several: this makes only the first call. Make them all.
  hint: Mend one fault at a time, in the order of the checks. The model's API wants one message with the role "tool" for each call, whether the call worked or not. That message has only text, and no isError, so the text itself must say that the call failed.
  go: Loop with for i := range reply.ToolCalls. result.IsError marks a tool error. json.Valid finds broken JSON; then set function.Arguments = "{}" and return "Error:" with a reason. Return such a text in place of log.Fatal too.
  python: Loop with "for call in reply.tool_calls". result.is_error marks a tool error. Put json.loads in a try, and on json.JSONDecodeError set function.arguments = "{}" and return "Error:" with a reason. Put call_tool in a second try.
  lesson: A failed call is one more result. The model reads it and tries something else, and your limit stops a model that never succeeds.
  turns:
    title: the model must get the tools, and the result of each turn's call
    why: a model remembers nothing. Every request needs the question, each of the model's messages, and all the text of each result
  several:
    title: each of three calls in one turn must get its own result
    why: the model matches a result to its call by tool_call_id
  error:
    title: a tool's error must reach the model
    why: the model can correct its call only if it is told the reason. The other calls of that turn still need their results
  broken:
    title: broken JSON and an unknown tool must not end the loop
    why: models make such mistakes, and usually correct them when they are told
  endless:
    title: the loop must stop a model that never answers
    why: each request costs money, and is longer than the one before

context:
  title: a resource and a prompt
  task: Besides tools, which the model calls, a server can offer two other things. A resource is data that the application reads. A prompt is a message template that the user picks and fills in. Offer the project's README as a resource, and a request for a code review as a prompt.
  contract: an MCP server on stdio. The resource file:///README.md has the text of the file named in $README. The prompt code_review has the required argument "code", and gives a user message that contains that code.
  todo: add the resource and the prompt to the server here.
  hint: A resource is identified by its URI, and a prompt by its name. A prompt also declares its arguments, so that the host can show the user a form.
  go: server.AddResource takes an *mcp.Resource, with URI and Name, and the handler readme. server.AddPrompt takes an *mcp.Prompt and the handler review. The prompt's Arguments are []*mcp.PromptArgument, each with Name and Required.
  python: 'Under @server.resource("file:///README.md"), write a function that returns README.read_text(encoding="utf-8"). Under @server.prompt(), write def code_review(code: str) -> str. The text that it returns becomes a user message.'
  lesson: "The three differ in who decides to use them: the model for a tool, the application for a resource, and the user for a prompt."
  resource:
    title: the README must be listed, and readable
    why: an application finds a resource in the list, and then reads it by its URI
  prompt:
    title: code_review must ask for the code, and fill it in
    why: a host asks the user only for the arguments that the prompt declares, and then sends the user message to the model

http:
  title: serve over HTTP
  task: On stdio, each host starts its own copy of a server. Over Streamable HTTP, many hosts share one. Serve this server at /mcp, in the MCP revision 2026-07-28. Any web page that the user opens can send requests to a port on their machine, so refuse requests that come from other sites.
  contract: MCP 2026-07-28 on Streamable HTTP, at /mcp of $ADDR (which is 127.0.0.1:$PORT). The tool echo returns its "text". A request whose Origin header names another site, or is "null", gets 403.
  todo: serve MCP here, but not to pages from other sites.
  hint: 'The tools stay as they are, and only the transport changes. The revision 2026-07-28 has no sessions. A browser names the calling site in the Origin header. If you check it yourself, compare the whole host name: anyone can own a name that starts with "localhost.".'
  go: mcp.NewStreamableHTTPHandler takes a func(*http.Request) *mcp.Server, and &mcp.StreamableHTTPOptions with Stateless. It does not check the Origin, so wrap it with http.NewCrossOriginProtection().Handler.
  python: server.streamable_http_app(stateless_http=True) returns the application. It checks the Origin by default, but not if you pass host="0.0.0.0" as many tutorials do.
  lesson: The messages are the same on every transport. What changes is who can reach your server.
  call:
    title: a call must work over HTTP, in 2026-07-28
    why: a client of this revision sends each request by itself, with no handshake and no session
  origin:
    title: a page from another site must be refused
    why: otherwise any site that the user visits could call your tools. A name such as localhost.evil.example is another site too

client:
  title: a client that reads every page
  task: Now you write the host's side. This client looks for a tool by its description, and calls it. It works with a small server. But a big server sends its tool list in pages, and this client reads only the first. Make it get the whole list. A page may be empty and still not be the last.
  contract: read a description from stdin. Find the tool that has it on the Streamable HTTP server at $MCP_URL, call it with no arguments, print the text of its result, and exit.
  todo: this reads only the first page.
  hint: Every page but the last has a nextCursor, a text that marks where the next page starts. Send it back unchanged to get that page, and keep the tools that you already have.
  go: In a loop, pass page.NextCursor as the Cursor of mcp.ListToolsParams, and append each page's Tools. Stop when the cursor is empty.
  python: In a loop, call await client.list_tools(cursor=cursor), and add page.tools to your list. The next cursor is page.next_cursor, which is None on the last page.
  lesson: "Every list in MCP may come in pages: tools, resources and prompts."
  first:
    title: a tool on the first page must be found and called
    why: keep the tools of every page, including the first
  later:
    title: tools on later pages must be found too
    why: the server decides how long a page is, and may send an empty one. The list goes on as long as there is a cursor

reply:
  title: JSON-RPC with no SDK
  task: "Without an SDK, a stdio server is simple: it reads a line of JSON, and writes a line of JSON. The response must have the same id as its request. The client chooses the id, and this program works with only some ids. Make it work with all of them."
  contract: read JSON-RPC 2.0 requests from stdin, one a line, until it closes. Answer each in turn with one line on stdout, whose result is the request's params.text.
  todo: the id 7 works, and "a7" does not. Keep the id as it was sent.
  hint: An id is a string or a number of any size. It may be 0 or "", and "7" is not the same id as 7. You never need to know what it means, so do not convert it.
  go: encoding/json has a type that keeps a value's bytes as they are, and writes them back the same. Its name starts with Raw.
  python: json.loads already keeps strings as strings, and integers of any size exact. Put request["id"] in the response, with no int(), str() or "or".
  lesson: If a value belongs to the other side, such as an id or a cursor, send it back unchanged.
  number:
    title: a number must come back as the same id
    why: the client uses the id to match a response to its request. Zero and negative numbers are ids too
  string:
    title: a string must come back as the same id
    why: many clients use strings, and would wait forever for this response
  big:
    title: a very big number must come back as the same id
    why: the client looks for exactly the id that it sent

card:
  title: publish an agent card
  task: This agent works, but nobody can use it, because its agent card is almost empty. The card is a JSON document that tells callers what the agent is, where to send messages (an interface), and what it can do (its skills). Write the card. The end of the file shows the path at which the agent answers.
  contract: an A2A 1.0 agent on JSON-RPC, listening at $ADDR (which is 127.0.0.1:$PORT). Its card is at /.well-known/agent-card.json. The card has a name, a description, a version, capabilities, default input and output modes (such as "text/plain"), an interface, and a skill. The interface has the agent's full URL, the protocol binding "JSONRPC" and the protocol version "1.0". The skill has the id "greet", a name, a description and a tag.
  todo: add the other fields, among them supportedInterfaces and skills. The lesson's assistant has a card to look at. A2A's defaultInputModes is DefaultInputModes in Go and default_input_modes in Python, and so on.
  hint: 'Save the file, and the "want" line lists the fields that are missing. Two of them are lists of objects: supportedInterfaces and skills. The port is different in each run, so build the interface''s URL from origin and the agent''s path.'
  go: Set Description, Version, DefaultInputModes and DefaultOutputModes. SupportedInterfaces is a []*a2a.AgentInterface, and a2a.NewAgentInterface(url, a2a.TransportProtocolJSONRPC) makes one. Skills is a []a2a.AgentSkill, each with ID, Name, Description and Tags.
  python: Set description, version, default_input_modes and default_output_modes. supported_interfaces is a list of AgentInterface(url=…, protocol_binding=…, protocol_version=…). skills is a list of AgentSkill(id=…, name=…, description=…, tags=[…]).
  lesson: The card is all that a caller knows about your agent. It names the skills, but not the tools that the agent uses for them.
  fields:
    title: the card must have the required fields
    why: a strict client refuses a card that lacks a required field. A required list, such as skills, needs at least one entry (skills.0), and a required text must not be empty
  url:
    title: the agent must answer where its card says
    why: callers send messages to the URL in the card, including its path, and use the protocol version that it names
  skill:
    title: the card must offer the skill greet
    why: other agents look at the skills to choose which agent to ask

assistant:
  title: an agent with a model and a memory
  task: This agent runs the loop from the lesson, and its model can ask another agent. It has two faults. It forgets each conversation after one message. And when the other agent's task fails, the model gets an empty result and no reason. Mend both. The grader plays the caller, the model and the other agent.
  contract: an A2A agent at $ADDR. It gives the model at $OPENAI_BASE_URL the tools of the MCP server at $MCP_URL, and the tool ask_agent, which sends its "question" to the agent at $AGENT_URL. The model's answer is the task's artifact. The model sees the earlier questions and answers of the same contextId, and no others. Two conversations can run at once. If the other agent does not complete its task, the result says so, with the text of its status message. The agent makes at most 20 requests for one question, and then the task fails.
  todo_agent: the task may have failed, been rejected, or paused with a question. Unless it has completed, tell the model its state, and the text of its status message if it has one.
  todo_memory: this starts afresh each time. Keep a history for each conversation.
  hint: Each message starts a new task, so the task's id cannot find a conversation. The context's id can. For the other fault, remember that a response with no error only means that the request was accepted. The task's state says how the work went, and its status message says why.
  go: Use req.ContextID as the key of conversations, and add a &host.Conversation{} if there is none. Compare task.Status.State with a2a.TaskStateCompleted, and return an error. kit.Text(task.Status.Message) is the reason, but that message may be nil.
  python: 'Make a dict outside the function, and return histories.setdefault(context.context_id, []). In ask_agent, response.HasField("task") tells a task from a message. Compare response.task.status.state with types.TaskState.TASK_STATE_COMPLETED. helpers.get_message_text(response.task.status.message) is the reason.'
  lesson: A context is a conversation, and your agent is what remembers it. To its model, another agent is a tool that may fail.
  answer:
    title: the model's answer must be the task's artifact
    why: the agent runs the loop, sends the answer as an artifact, and then completes the task
  memory:
    title: the model must see the earlier questions and answers of a context
    why: a model remembers nothing, so the agent keeps the history. Each message has a new task id, and only the contextId stays the same
  apart:
    title: two conversations at once must stay apart
    why: one caller's messages were sent to the model in another caller's conversation, or were lost. Keep a history for each contextId
  peer:
    title: the other agent's answer must reach the model
    why: an agent answers with a message, or with a task whose artifacts hold the result. Either may have several parts
  peer-fails:
    title: when the other agent fails, the model must be told why
    why: a task that has failed, was rejected or waits for input has no artifact. The reason is in its status message
  endless:
    title: the task must fail if the model never answers
    why: the caller needs to know that there is no answer, and the conversation must be able to go on

task:
  title: complete a task with an artifact
  task: This agent answers with a plain message, so its caller has no task to follow or to look up later. Make it work with a task instead. An agent reports on a task by sending events. First it sends the new task, then each change of state and each result. A result is called an artifact. Deliver the answer as an artifact, and complete the task.
  contract: "an A2A 1.0 agent on JSON-RPC, listening at $ADDR (which is 127.0.0.1:$PORT). Each message starts a task, which completes with an artifact: the message's text in capitals."
  todo_go: |
    instead of this message, emit the task, the artifact and the final state. These functions make the events:

    A new task: a2a.NewSubmittedTask(req, req.Message)
    A result: a2a.NewArtifactEvent(req, a2a.NewTextPart("text"))
    A change of state: kit.Status(req, a2a.TaskStateWorking, "text")

    Other states are a2a.TaskStateCompleted and a2a.TaskStateFailed.
  todo_python: |
    instead of this message, send the task, the artifact and the final state. The SDK has what you need:

    Make a task: helpers.new_task_from_user_message(context.message)
    Send it: await event_queue.enqueue_event(task)
    For later events: TaskUpdater(event_queue, task.id, task.context_id)
    Make a part of an artifact: helpers.new_text_part("text")

    A TaskUpdater has the async methods start_work(), add_artifact([part]), complete() and failed().
  hint: The order of the events matters. The task comes first, because the other events refer to it. The completed state comes last, because a task that has ended accepts no more events. The answer belongs in an artifact, not in a status message.
  go: "Call emit three times: with a2a.NewSubmittedTask, with a2a.NewArtifactEvent, and with kit.Status for a2a.TaskStateCompleted. The TODO shows their arguments."
  python: Make the task with helpers.new_task_from_user_message, and enqueue it. Then make a TaskUpdater. Call await updater.add_artifact([helpers.new_text_part(answer)]), and then await updater.complete(). Do not forget any await.
  lesson: A task has an id and a state, so a caller can leave and come back for the result. The result is in its artifacts.
  completed:
    title: the message must start a task, and the task must complete
    why: the caller looks at the task's state to learn whether the work succeeded. Send the task before any other event
  artifact:
    title: the answer must be in the task's artifact
    why: callers take the result from the artifacts. A status message only says how the work is going, and an artifact sent after the end is lost

stream:
  title: report progress, and stop when canceled
  task: This agent downloads pages. It says nothing until it has finished, and it keeps downloading after its task is canceled. Make it report each page as soon as it has it, and stop the download when the task is canceled.
  contract: an A2A 1.0 agent on JSON-RPC with streaming, listening at $ADDR (which is 127.0.0.1:$PORT). A message has URLs, with spaces between them. Download them in order. After each, send the state working with the page's text as its message. Then complete the task. CancelTask closes the download that is running.
  todo: report the page, and download it in a way that can be canceled.
  hint: A task may send the state working many times, each time with a new message. When a caller cancels, the SDK changes the task's state and signals your code. The download stops only if it listens for that signal.
  go: Emit kit.Status(req, a2a.TaskStateWorking, page) after each download. The SDK cancels ctx, so pass ctx to download instead of context.Background().
  python: httpx.get blocks the whole agent, so use response = await web.get(url). The SDK can interrupt an await. Then call await updater.update_status(TaskState.TASK_STATE_WORKING, a2a_kit.say(updater, response.text)).
  lesson: The state canceled is only a label. Your own code has to stop the work.
  progress:
    title: each page must be reported as soon as it arrives
    why: without reports, a caller cannot tell a slow task from one that is stuck
  cancel:
    title: canceling the task must stop its download
    why: otherwise work that nobody wants keeps running, and may keep costing money

input:
  title: ask for input
  task: If you order "dumplings", this agent guesses that you want one. Make it ask instead. Pause the task with the question "How many?", and finish it when the answer comes. Several orders may be waiting at once, even in the same conversation (context).
  contract: an A2A 1.0 agent on JSON-RPC, listening at $ADDR (which is 127.0.0.1:$PORT). A new message names a dish, and its task pauses at input-required with a question. The next message to that task is a number, and the task completes with the artifact "NUMBER x DISH".
  todo: ask how many, and deliver when you know.
  hint: Do not wait for the answer. Set the state and return, and the SDK runs the function again when the answer comes. You need no variable to remember the dish, because the task keeps its earlier messages in its history.
  go: req.StoredTask is nil for a new task. Emit the task, and then a2a.TaskStateInputRequired. Otherwise the dish is in req.StoredTask.History[0], and the number is in req.Message.
  python: context.current_task is None for a new task. Start it, and call await updater.requires_input(a2a_kit.say(updater, "How many?")). Otherwise get the updater from a2a_kit.updater_for, and the dish from helpers.get_message_text(context.current_task.history[0]).
  lesson: A paused task is only stored data. No code is waiting for it, so it can stay paused for days.
  asks:
    title: a new order must pause with a question
    why: the state tells the caller that the agent is waiting, and the status message tells them what it needs
  resumes:
    title: the answer must complete the same task
    why: the second message has only the number. The dish was in the first
  apart:
    title: orders that overlap must be kept apart
    why: several tasks are paused at once, in one context, and are answered in any order. So keep the dish with its task, not in one variable or by context

team:
  title: find agents by skill, and ask them in parallel
  task: This coordinator sends its question to every agent that it knows, one after the other. Make it ask only the agents whose card has the skill, and ask them all at the same time.
  contract: read a skill's id and a one-word question from stdin. $AGENTS has the base URLs of A2A 1.0 agents, with spaces between them. Send the question to all that have the skill at the same time, print the text of each one's message on a line, and exit.
  todo: ask only the agents with the skill, and do not wait for one before you ask the next.
  hint: A card lists several skills, and any of them may be the one. Compare whole ids. Start all the calls first, and only then wait for their answers.
  go: Compare the ID of each of card.Skills with skill. calls.Go(func() { … }) runs a function in a goroutine, and calls.Wait waits for them all.
  python: Compare the id of each of card.skills with skill. Collect ask(card, question) in a list without awaiting it. Then await asyncio.gather(*calls) runs them together and returns the answers.
  lesson: A2A gives you the cards. You decide whose cards to read, and which agents to ask.
  skill:
    title: the question must go only to the agents with the skill
    why: an agent without the skill wastes time, and may give a wrong answer instead of refusing
  parallel:
    title: they must be asked at the same time
    why: these agents answer only when all of them have been asked. If you ask one after the other, their waiting times add up

did:
  title: from a DID to its URL
  task: A DID is a name for an agent or a person. A did:wba name also says where its owner's DID document, with the public key, is published. After "did:wba:" comes a host, and then any number of path segments, with colons between them. If the host has a port, the colon before the port is written %3A. The document is the file did.json under that path, or under /.well-known if there is no path. So far this program works only for a host with no path and no port. Finish it.
  contract: read DIDs from stdin, one a line, until it closes. Print the https URL of each one's document on a line.
  todo: handle a path, and a port.
  hint: The document of did:wba:example.com%3A3000:user:alice is at https://example.com:3000/user/alice/did.json. The port's colon is written %3A so that it is not taken for a separator. So split the name first, and turn %3A into a colon afterwards.
  go: Call strings.Split at the colons first. Then use strings.Replace on the host alone, and strings.Join on the rest.
  python: Start with parts = name.split(":"). Then use replace on parts[0] alone, and "/".join on the rest.
  lesson: Anyone who can publish a file at that URL can have a DID, with no registry. Real code that fetches the document must also refuse private addresses.
  domain:
    title: a DID with no path must lead to /.well-known
    why: such a DID stands for the whole domain, so its document has a fixed place
  path:
    title: a DID with a path must lead to a folder
    why: paths let one domain hold the DIDs of many users and agents. Each segment becomes a folder, with its capitals unchanged
  port:
    title: a port must stay with the host
    why: at the wrong address, a verifier finds no key, or someone else's

sign:
  title: the text that a request signs
  task: "To sign an HTTP request, the sender writes its important parts, called components, into a short text: the signature base. The receiver builds the same text again to check the signature. The text has one line for each component, in the given order: the name in double quotes, a colon, a space and the value. The last line has the same form, with the name @signature-params and the parameters as its value. No newline follows it. Build this text."
  contract: read one JSON object from stdin, with "method", "url", "body", "components" (from @method, @target-uri, @authority and content-digest) and "params". Print its RFC 9421 signature base, and exit. The digest is sha-256=:BASE64:.
  todo: write a line for each component, and then the last line.
  hint: 'The first line may be "@method": POST. The sender chooses the components and their order, so take both from the request.'
  go: Loop over req.Components, and look each up in values. In fmt.Fprintf(&text, …), %q puts the name in quotes, and %s leaves the value as it is.
  python: 'Make a list with f''"{name}": {values[name]}'' for each name in components. Append the last line, and return "\n".join(lines).'
  lesson: The signature protects only what is in this text. The body is in it as a digest, and the time and the nonce are in the last line.
  post:
    title: the text of a POST must be right, byte for byte
    why: the verifier builds its own copy. If one byte differs, the signature does not match
  get:
    title: the text of a GET with other components must be right too
    why: the sender says which components are signed, and in which order

replay:
  title: refuse a replay
  task: This server verifies every signature. But someone who has seen a request can send an exact copy of it, called a replay. The copy has a valid signature too, so the server pays twice. Each request has a nonce, a random text that its sender uses only once. Use it to accept each request only once.
  contract: an HTTP server at $ADDR (which is 127.0.0.1:$PORT). POST /pay has an ANP signature, with the sender's DID in keyid. Answer 200, or 401 if that DID has used that nonce before, however many requests came in between. A signature is valid for five minutes. Once the file $CLOCK_FILE exists, add four minutes to your clock. The DIDs are on localhost, and their documents are on plain HTTP.
  todo: a copy of an earlier request is not fresh.
  hint: Remember the requests that you have accepted. Each sender picks its own nonces, so two senders may pick the same one.
  go: Make a key for seen out of both sig.DID and sig.Nonce. Look it up before you store it.
  python: Make a set outside the function, and keep the pair (signature.did, signature.nonce) in it. Look the pair up before you add it.
  lesson: A signature proves who wrote a request, but not that it is new. A real server forgets a nonce after some minutes, because by then the request is refused for its age.
  new:
    title: a new request must be accepted
    why: a sender may really want to pay the same amount twice. Then the two requests have different nonces
  again:
    title: a nonce that was used before must be refused
    why: this sender has used this nonce before. Someone who saw that request needs no key to send it again
  others:
    title: each sender must have its own nonces
    why: Mallory used this nonce first. That must not block Alice's honest request, and Alice's request must not let Mallory use it again
  later:
    title: a copy must still be refused after many other requests
    why: if you keep only the latest nonces, an attacker sends requests until you forget the old one. Forget a nonce only when its signature has expired
  minutes:
    title: a copy must still be refused after four minutes
    why: a signature is valid for five minutes, so its nonce must be remembered for at least that long

crawl:
  title: crawl discovery pages
  task: ANP has no central registry. Each domain lists its own agents on discovery pages, and each page links to the next. This crawler stops after one page. Make it read them all. Someone else wrote these pages, so they may be empty, repeat an agent, or link in a circle.
  contract: read the URL of a discovery page from stdin. Print the "@id" of each of its "items" on a line, follow "next", and exit at the end. Print no agent twice. All links are absolute.
  todo: read every page once, and print every agent once.
  hint: You are done when there is no next page, or when you have already read the next page. Keep one set for the pages and one for the agents.
  go: page.Next is empty on the last page. A map[string]bool works as a set.
  python: page.get("next") is None on the last page. Loop while there is a URL that is not in your set of visited pages.
  lesson: On an open network, you cannot trust the links that you read. A real crawler also limits the number of pages, and refuses private addresses.
  pages:
    title: the agents of every page must be listed
    why: the list goes on as long as a page has a next, even if that page is empty. Agents differ by their @id, not by their name
  loop:
    title: a circle must end, with each agent listed once
    why: this site repeats an agent and links back to an earlier page. Any site could do that

hub:
  title: join a hub, and answer
  task: An agent with no public address can connect to a hub, a server that passes messages between agents. Others then find it there by its skill. (The messages are ANP's. The hub is this course's own design.) Join with the skill shout. Anyone in the hub can then call you, but answer only your friend.
  contract: join the hub at $HUB_URL with the skill shout, as the identity in the file $IDENTITY, and stay. Answer the DID $FRIEND with its text in capitals, and anyone else with an error. The manual pages anp-hub and anp give the formats.
  todo: join with the skill shout, and answer only friend.
  hint: You pass a handler, which is a function, for each skill. The library verifies each message's signature, and tells the handler the sender's DID. The handler decides whether to answer that caller. Compare the whole DID.
  go: "Call hub.Join(ctx, url, id, &hub.AgentOptions{Skills: …}). Skills is a map[string]hub.Handler, and a handler is a func(ctx context.Context, caller, text string) (string, error). The source is in anp/hub in your folder."
  python: 'Write def handler(caller: str, text: str) -> str, and pass {"shout": handler} to hub_kit.join. To refuse a caller, raise hub_kit.Refused("…"). hub_kit.py is beside your file.'
  lesson: Identity is not permission. A signature proves who is calling, and you decide what they may do.
  answers:
    title: the agent must join, and answer its friend
    why: a caller names only the skill, and the hub picks an agent that offers it
  stranger:
    title: a stranger must get an error, and the friend still an answer
    why: this caller's signature is valid, but it is not your friend. It has the same host and name, so compare the whole DID

choose:
  title: choose the layers
  task: |
    A shop has six needs. For each, choose the simplest thing that works: mcp, a2a, anp, or none for no protocol at all. Then work out the layers of a project that has several of these needs.

    • orders: the shop's chat bot looks up orders, with two functions that nothing else will use.
    • search: its product search should work in Claude Desktop, in Cursor and in the bot.
    • editor: a writer agent hands drafts to an editor agent in the same program.
    • legal: contracts go to the legal team's agent, a separate service that takes hours and may ask questions.
    • carrier: a carrier's agent, with a token that the shop issued, hands over claims and follows them for days.
    • suppliers: any supplier's agent, with no account, should find the shop and prove who it is, to read prices.
  contract: read projects from stdin, one a line. A project is some of these needs, with spaces between them. Print the layers of each project on a line, each layer once and with spaces between them. Print "none" only if it needs no layer.
  todo: replace each question mark.
  todo_project: this looks only at the first need. Return the layers of all the needs.
  hint: "MCP connects applications to tools that they share. A2A connects agents that run separately. ANP connects agents that have no account with each other. If none of these is the case, you need no protocol. Another company is not a stranger once you have given it a token. To be asked the questions one by one, run: protocols choose"
  go: Two needs take "none". In layersFor, loop over the needs, and skip "none" and any layer that you already have. A map[string]bool remembers those. If nothing is left, return []string{"none"}.
  python: Two needs take "none". In layers_for, loop over the needs, and skip "none" and any layer that is already in your list. If the list is empty, return ["none"].
  lesson: The layers do different jobs, so a project may use several. Start with the simplest thing that works, which may be no protocol at all.
  tools:
    title: orders and search must each get the right layer
    why: ask who else will use this tool. A common format helps only if several applications share the tool
  agents:
    title: editor and legal must each get the right layer
    why: ask whether the other agent runs separately, or whether a function call would be enough
  strangers:
    title: carrier and suppliers must each get the right layer
    why: ask whether the two sides already know each other, and what they then have to do together
  projects:
    title: a project must get the layers of all its needs
    why: no layer replaces another, so print each one that some need calls for, once. Print none only if there is no layer

wrap:
  title: wrap an MCP server as an agent
  task: To its callers, this program is an A2A agent. Inside, it is an MCP client. It already calls the tool. Turn the outcome of that call into the outcome of the task, whether the tool succeeds, fails or cannot be reached.
  contract: an A2A 1.0 agent on JSON-RPC, listening at $ADDR (which is 127.0.0.1:$PORT). Pass each message as "text" to the tool translate of the Streamable HTTP server at $MCP_URL. Complete the task with the result's text as its artifact. If the tool fails, fail the task with that text as its status message. If the MCP server is down, fail the task with any status message, and keep running.
  todo: end the task in the same way as the tool call ended.
  hint: "There are three outcomes: no result at all, a result that is a tool error, and a good result. You made the second kind yourself in 11.1/divide."
  go: Look at err first, because result is nil when err is set. Then look at result.IsError. tools.Text(result) is the result's text. End the task as in 11.2/task, or with a2a.TaskStateFailed.
  python: Catch mcp_kit.NoResult, and then look at result.is_error. mcp_kit.text(result) is the result's text. End the task as in 11.2/task, or with await updater.failed(a2a_kit.say(updater, reason)).
  lesson: Each protocol has its own way to report a failure. Where two meet, your code has to convert one into the other.
  answer:
    title: the tool's result must become the task's artifact
    why: the caller sees only the task, and never the tool. A result is good unless isError is set, whatever its text says
  failure:
    title: a tool error must fail the task, with its reason
    why: a tool that fails still returns a result. If you pass it on as an artifact, the caller takes the error text for the translation
  down:
    title: a task must fail while the MCP server is down, and the next one must work
    why: when the MCP server is down, there is no result at all. Fail this one task with a status message, and keep serving

capstone:
  title: one agent, three layers
  task: |
    Build an agent that strangers on an open network can use safely. There are five TODOs. Do them in the order of their numbers, which is the order of the checks.

    1. Publish ANP documents, so that a caller can get from your domain to your agent card.
    2. Say in the card that calls must be signed.
    3. Refuse a call that is unsigned, forged or a replay.
    4. Do the work with the MCP tool, and report its failures.
    5. Make each task private to the DID that started it.

    Joining ANP to A2A in this way is this course's own design. Neither specification describes it.
  contract: as in 11.4/wrap, at http://localhost:$PORT. /.well-known/agent-descriptions lists an ANP description, with an interface whose protocol is "A2A" and whose url is the card's. The card is public, and requires the HTTP authentication scheme "DIDWba". Every A2A call needs a valid ANP signature with a new nonce, and otherwise gets 401. No other DID can get, list, subscribe to or cancel a caller's task. The callers' DIDs are on localhost, and their documents are on plain HTTP.
  todo: 1. Serve the ANP documents, with an interface that links to the card.
  todo_card: 2. Define the security scheme DIDWba in the card, and require it.
  todo_verify: 3. Let an A2A request through only if its signature is valid and its nonce is new.
  todo_work: 4. Turn the outcome of the tool call into the outcome of the task.
  todo_owner: 5. Tell the SDK who the caller is, so that it keeps each caller's tasks apart.
  hint: "You have done most of the parts before: the card in 11.2/card, the nonces in 11.3/replay, and the tool call in 11.4/wrap. Ownership is new. The A2A SDK stores each task under the name of a user, and shows it only to that user. Until you set a name, all callers count as the same user. Use the caller's whole verified DID as the name."
  go: |
    1. network := agent.New(id, profile, options) makes a handler to serve at "/". The agent.Profile needs a Name, and an agent.Interface with Protocol and URL.
    2. Set card.SecuritySchemes to a2a.NamedSecuritySchemes{"didwba": a2a.HTTPAuthSecurityScheme{Scheme: "DIDWba"}}, and card.SecurityRequirements to a2a.SecurityRequirementsOptions{{"didwba": {}}}.
    3. Move "/a2a" from site to network.Handle, which checks signatures and nonces.
    4. Look at err, and then at result.IsError.
    5. Set call.User to a2asrv.NewAuthenticatedUser(auth.Caller(ctx), nil).
  python: |
    1. Add anp_kit.document_routes(a2a_kit.PORT, name, [interface]) to routes. The interface is a dict with "type": "NaturalLanguageInterface", "protocol" and "url".
    2. Call card.security_schemes["didwba"].http_auth_security_scheme.CopyFrom(types.HTTPAuthSecurityScheme(scheme="DIDWba")). Append types.SecurityRequirement(schemes={"didwba": types.StringList()}) to card.security_requirements.
    3. await anp_kit.verify(request, ORIGIN) returns the signature, or raises anp_kit.Refused. It does not remember nonces. anp_kit.unauthorized(reason) makes the 401.
    4. Use mcp_kit.call. Catch mcp_kit.NoResult, and then look at result.is_error.
    5. Set request.scope["user"] to SimpleUser(signature.did).
  lesson: ANP proved who the caller was, A2A carried the task, and MCP did the work. The only thing that you passed between ANP and A2A was the caller's DID.
  found:
    title: the domain must lead to the agent's card
    why: "a stranger knows only your domain, and follows links: first the discovery page, then the description, then the card"
  security:
    title: the card must say that calls need a signature
    why: a client reads the card to learn how to authenticate. If the card says nothing, the client does not sign
  unsigned:
    title: a call with no signature must be refused
    why: the card only states the rule. Your server has to enforce it, for every A2A method
  forged:
    title: a call with a forged signature must be refused
    why: this call names Alice's DID, but was signed with another key. To notice that, verify it with the key in her DID document
  signed:
    title: a signed call must go through all three layers
    why: a caller who has proved their DID should get a completed task, with the tool's answer as its artifact
  replay:
    title: a copy of an earlier call must be refused
    why: this exact request was sent before. Its signature is still valid, so only the nonce shows that it is a copy
  private:
    title: a task must be private to the DID that started it
    why: another DID sent this request, and reached a task that is not its own. Callers may share a host or a name, so give the SDK the caller's whole DID as the user's name
  failure:
    title: a tool error must fail the task, with its reason
    why: a tool that fails still returns a result. Put its text in the status message of a failed task
  down:
    title: a task must fail while the MCP server is down, and the next one must work
    why: when the MCP server is down, there is no result at all. Fail this one task with a status message, and keep serving

start:
  title: the program must start, and answer as the contract says
  why: it answered, but not in a way that opens a connection. Read the contract in the task again

build:
  title: the program must compile
  why: the compiler names the file, the line and the column. Start with its first message. If a package is undefined, add it to the imports, and remove any that you no longer use

file:
  title: the exercise's file must be there
  why: it is not in this folder. The command below writes the starter

calls_file:
  title: the project must have a file calls.txt
  why: the grader cannot know what your tools should do, so it makes only the calls that you list there

calls_lines:
  title: each line of calls.txt must be a call or a comment
  why: 'a call is written like "works: add_item name=''green apples'' count=2". No tool has been called'

slip:
  exception: your tool raised an exception, and the SDK hid its text from the model. The log shows the line. Mend that line, or raise a ToolError (do not return it) with a reason that the model may read
  whole-division: the fraction was lost. This is a division of whole numbers, such as a // b in Python or a division of two ints in Go
  valid-refused: this division has an answer, but the tool gave none. The arguments may be negative or have fractions, and a may be zero. Only b = 0 is an error
  error-as-text: the text reports a failure, but the result is marked as a success. Return a tool error, as in 11.1/divide
  no-reason: the error has no text, so the model cannot tell what to do instead. Say what was wrong
  none-in-text: the answer has the word None where the weather should be. Give the lookup a default, or return a tool error
  logging-error: Python could not format this log message, and logged an error in its place. Unlike print, a logger needs a %s for each value, as in logger.info("greeting %s", name)
  tool-untried: no "works" line calls this tool. Add the line above to calls.txt, with values that suit your tool
  choice-untried: each choice of this argument needs a "works" line. Add the lines above to calls.txt. You may change their other values
  never-given: this argument is optional, and no "works" line gives it. Add the line above to calls.txt, with a value that suits your tool
  never-left-out: this argument is optional, so a model may leave it out, but no "works" line does. Add the line above to calls.txt
  empty-untried: a model may send an empty value for this argument. Add the line above to calls.txt. If your tool should accept that value, start the line with "works" instead
  call-failed: the line says that this call works, but it failed. Mend the tool, or the line. If your server saves data, remember that each check makes the same calls again
  call-worked: the line says that this call fails, but the result is marked as a success. A host looks only at isError, whatever the text says. Return a tool error, as in 11.1/divide
  no-content: no call returned anything, so a model would learn nothing from your tools. Is a return missing?
  not-awaited: an await is missing. Without it, a call to an async function does nothing. Look for a call to one with no await before it
  letters: this field is a list, and Python split your text into its letters. Put the text in square brackets
  rounded: the id was rounded, probably because it became a floating-point number. The client will never match this response to its request
  binding-name: a client looks for exactly this name, in capitals and with no hyphen. It skips an interface with any other
  no-task: the agent answered with a message, so there is no task. Send a new task as the first event
  unfinished: the task was left running, so its caller would wait forever. End it as completed or failed, or pause it for input. In Python, await updater.complete() completes it
  late: the reports came only after the last download. Send each one as soon as you have its page
  lines: the program should print one line for each line that it reads, and nothing else. Print your own notes to stderr
  newline: the text is right, except for white space around it, such as a newline at the end. That would be signed too
  circling: the pages link in a circle, and the program kept following the links until the grader stopped it
  not-joined: no agent with this skill joined the hub and stayed
  left: the agent left the hub when the stranger called, so now its friend gets no answer either. Refuse the caller, and stay
  no-card: this link should lead to the agent's card, which anyone may read. The card then says where to send calls
  owner-refused: the caller that started this task cannot read it either. Use the same user name, its DID, for all of its calls
  unreachable: there was no HTTP response. The program may have dropped the connection, or a link has the wrong address
  refused: the program refused a request that it should serve
  elsewhere: a link leads away from your program, so the grader did not follow it. Your program's port is different in each run
  other-origin: the card sends callers to an address that is not the agent's. The agent's port is different in each run
  not-asked: the model got no request with this question. Send it as a message with the role "user"
  not-offered: the model can call only the tools that this request describes. Send each tool's name, description and schema in every request
  model-refused: the model's API refused a request, as real ones do. The usual causes are a call with no result, a result without the model's own message before it, a result that is not a string, and a call whose arguments are still broken JSON
  no-results: the model asked for this, and never got the result. The program stopped too early, perhaps at an error. Send a result for every call, even one that failed, and go on until the model asks for no more
  unmarked-failure: the call failed, but this text does not say so, and the model would take it for an answer. Begin it with "Error:", and give the reason
  ran-twice: the model asked for this call once. A tool may send an email or spend money, so do not repeat a call
  answer-lost: the model gave this answer, and it did not reach the user. The answer is the model's last message, the one with no calls
  one-at-a-time: the second caller had to wait while the model worked for the first. Do not hold one lock for all conversations. In Python, use AsyncOpenAI with await, since a plain call blocks the whole agent
  false-failure: this call worked, but the text says that it failed, so the model would not trust the result
  call-changed: the model must see its own call as it wrote it, or it cannot tell what the result is for. Replace only arguments that are broken JSON
  ran-broken: the arguments were broken, and the tool ran without them, which may do harm. Do not call it. Tell the model that its JSON is not valid
