# Notes on standard fields, for "protocols tap show": KEY, or PARENT.KEY.
# "envelope" is the top of a JSON-RPC message, and "document" the top of any other JSON.
# KEY=VALUE is the note for one value. For false, null and "", no other note is shown.
rpc:
  envelope.jsonrpc: "The message format: JSON-RPC 2.0."
  envelope.id: The caller picks it, and the reply repeats it. A message with no id gets no reply.
  envelope.id=null: The receiver could not read the request's id, so it cannot repeat it.
  envelope.method: What the receiver is asked to do.
  envelope.params: "The method's input."
  envelope.result: "The method's output."
  envelope.error: The request failed.
  error.code: A number for the kind of error. The manual's table of errors explains it.
  error.code=-32700: The receiver could not read the request as JSON.
  error.code=-32600: The receiver does not take this as a valid request.
  error.code=-32601: The receiver does not have this method.
  error.code=-32602: A parameter is missing or wrong. In MCP, that includes an unknown tool, prompt or resource.
  error.code=-32603: The receiver failed while it handled the request. Its log may say why.
  error.message: The error in words.
  error.data: More details, for programs.
header:
  Accept: The formats in which the client can take the reply.
  Content-Type: "The body's format. text/event-stream is a stream of events (SSE)."
  Authorization: "The client's credential. The tap passed it on and did not record it."
  Www-Authenticate: How the server wants the client to log in.
  Location: In a redirect, where the client should send the request instead.
  Retry-After: When to try again, as a number of seconds or as a date.
  Last-Event-Id: The last event that the client got, so that a cut stream can resume.
  Mcp-Protocol-Version: The MCP revision of this request.
  Mcp-Method: A copy of the method, so that a gateway need not read the body.
  Mcp-Name: A copy of the name of the tool, prompt or resource.
  Mcp-Session-Id: Names the session. The server issues it, and the client sends it back. Only before 2026-07-28.
  A2a-Version: The A2A version. A request without it counts as 0.3.
  A2a-Extensions: The A2A extensions that are in use.
  Content-Digest: A hash of the body. Signing it protects the body from changes.
  Signature-Input: Which parts are signed, when, and with the key of which DID.
  Signature: The signature over those parts.
  Accept-Signature: The parts that the server wants signed.
  Authentication-Info: In ANP, a token that can replace the signature in later calls.
mcp:
  _meta: Information about the message itself.
  error.code=-32020: An Mcp header is missing, or differs from the body.
  error.code=-32021: The server needs a capability that the client did not declare.
  error.code=-32022: The server does not speak the revision that the request names. error.data lists those that it does.
  io.modelcontextprotocol/protocolVersion: The revision of MCP that the client speaks.
  io.modelcontextprotocol/clientCapabilities: The optional features that the client supports.
  io.modelcontextprotocol/clientInfo: "The client's name and version."
  io.modelcontextprotocol/serverInfo: "The server's name and version."
  io.modelcontextprotocol/subscriptionId: The subscription that this notification belongs to.
  params.protocolVersion: The revision of MCP that the client would like.
  result.protocolVersion: The revision that the server chose. Both sides use it from now on.
  supportedVersions: The revisions of MCP that the server speaks.
  capabilities: The optional features that the sender supports.
  capabilities.tools: The server supports tools. Without this, a host will not ask for them.
  capabilities.resources: The server supports resources. Its list may be empty.
  capabilities.prompts: The server supports prompts. Its list may be empty.
  capabilities.completions: The server can suggest values for arguments.
  capabilities.logging: The server can send log messages. This is deprecated since 2026-07-28.
  capabilities.elicitation: "The client can put the server's questions to the user."
  capabilities.sampling: The server may ask the client's model. This is deprecated since 2026-07-28.
  capabilities.roots: The client can name its folders. This is deprecated since 2026-07-28.
  listChanged: The sender will say when this list changes.
  listChanged=false: The sender will not say when this list changes.
  clientInfo: "The client's name and version."
  serverInfo: "The server's name and version."
  instructions: Advice on using this server, which a host may give to the model.
  resultType: The kind of result. An extension may add kinds of its own.
  resultType="complete": This is the final answer.
  resultType="input_required": The server needs more before it can answer. The client sends the request again with it.
  resultType="task": The work goes on as a task, whose result the client fetches later.
  ttlMs: For how many milliseconds the client may reuse this result.
  ttlMs=0: The client should not reuse this result, but ask again.
  cacheScope: Whether a cache may share this result between users.
  cursor: Asks for the page that an earlier nextCursor named.
  nextCursor: The list has another page. Send this back as cursor.
  nextCursor="": Even an empty cursor means that the list has another page.
  result.tools: The tools that the model may call.
  tools.name: The name by which the tool is called.
  tools.description: What the model reads to decide when to use the tool.
  title: A name to show to people.
  inputSchema: "A JSON Schema for the tool's arguments."
  outputSchema: "A JSON Schema for the tool's structuredContent."
  annotations: Hints from the server. A host should not trust them blindly.
  readOnlyHint: The tool says that it changes nothing.
  readOnlyHint=false: The tool may change things.
  destructiveHint: The tool may delete or overwrite data, unless it is read-only.
  destructiveHint=false: The tool says that it deletes and overwrites nothing.
  idempotentHint: Calling it twice has the same effect as once.
  idempotentHint=false: Calling it twice may do its work twice.
  openWorldHint: The tool may reach outside systems, such as the web.
  openWorldHint=false: The tool says that it reaches no outside system, such as the web.
  params.name: Which tool or prompt is wanted.
  params.arguments: The values that the model or the user filled in.
  result.content: "What the reply holds: a tool's result, a model's message, or the user's answer to a question."
  content.type: The kind of content, such as text, image or resource.
  content.text: The text itself.
  content.data: An image or a sound, in base64.
  structuredContent: The result as data, for programs.
  isError: The tool failed. The model reads why, and can try again.
  isError=false: The tool reports no failure.
  result.resources: The data that the application may read.
  resourceTemplates: Patterns for the URIs of more resources.
  uriTemplate: A URI with blanks to fill in.
  uri: The address of a resource, or of one of the client's folders.
  mimeType: The format of the data.
  contents: What the resource holds.
  contents.text: The resource as text.
  contents.blob: "The resource's bytes, in base64."
  result.prompts: The prompts that the user may pick.
  prompts.name: The name by which the prompt is fetched.
  prompts.arguments: The blanks that the user fills in.
  messages: The filled-in prompt, ready for the model.
  params.messages: The conversation that the server wants the client's model to continue.
  role: "Who says this message: user or assistant."
  completion: Suggested values for an argument.
  progressToken: Links progress notifications to the call that asked for them.
  params.progress: How much is done. It only goes up.
  params.total: How much there is to do, if that is known.
  params.message: Text to show to the user.
  params.requestId: The id of the request to cancel.
  params.reason: Why it is cancelled.
  params.notifications: The kinds of notification in this subscription.
  params.level: A level of log messages, from debug to emergency.
  inputRequests: Questions that the server needs answered before it goes on.
  inputResponses: "The answers to the server's questions."
  requestState: "The server's own notes. The client sends them back unchanged."
  requestedSchema: The form for the user to fill in.
  result.action: "What the user did: accept, decline or cancel."
a2a:
  document.name: In an agent card, the agent's name.
  document.description: What the agent does.
  document.version: The version of the agent, not of A2A.
  document.url: In an agent card of A2A 0.3, where to send messages.
  supportedInterfaces: The ways to reach the agent. The first is preferred.
  supportedInterfaces.url: Where to send messages.
  protocolBinding: "How messages are sent: JSONRPC, HTTP+JSON or GRPC."
  preferredTransport: How messages are sent, in A2A 0.3.
  protocolVersion: The version of A2A.
  capabilities: The optional features that the agent supports.
  streaming: The agent can send updates while it works.
  streaming=false: The agent sends no updates while it works.
  pushNotifications: The agent can post updates to a webhook.
  pushNotifications=false: The agent cannot post updates to a webhook.
  defaultInputModes: The formats that the agent accepts.
  defaultOutputModes: The formats that the agent produces.
  skills: What the agent can do. Callers choose an agent by these.
  securitySchemes: The ways in which a caller can prove who it is.
  securityRequirements: Which of those ways are required.
  signatures: Proof of who published the card. Any change to the card breaks it.
  message: One turn of the conversation.
  messageId: "The sender's unique id for this message."
  role: "Who sent the message: the user or the agent."
  parts: The content. Each part is text, data or a file.
  parts.text: A part that is text.
  parts.data: A part that is JSON.
  parts.raw: "A file's bytes, in base64."
  parts.url: Where to download a file.
  mediaType: The format of the part.
  kind: Says what this object is, in A2A 0.3.
  taskId: The task that this belongs to.
  contextId: Groups the tasks of one conversation.
  params.id: The task that is meant, or one of its webhooks.
  configuration: How the caller wants to be answered.
  returnImmediately: The agent should reply at once, and go on working.
  returnImmediately=false: The agent should reply when the task has ended or paused.
  historyLength: How many earlier messages to include.
  task: A piece of work, with an id and a state.
  task.id: Use it to follow, continue or cancel the task.
  tasks: "One page of the caller's tasks."
  nextPageToken: Send it back as pageToken to get the next page.
  nextPageToken="": It is empty, so this is the last page.
  status: Where the task stands now.
  params.status: Asks for only the tasks in this state.
  state: Such as working, input required, completed or failed.
  timestamp: When the task reached this state.
  history: The messages of the task so far.
  artifacts: What the task has produced.
  artifact: One thing that the task has produced.
  artifactId: Names the artifact within its task.
  statusUpdate: "An event: the task's state has changed."
  artifactUpdate: "An event: the task has produced something."
  append: Add these parts to the artifact that was sent before.
  append=false: These parts start the artifact, or replace it.
  lastChunk: The artifact is now complete.
  lastChunk=false: More parts of this artifact may follow.
  metadata: Extra data that A2A itself does not define.
anp:
  document.@context: Says which vocabularies define the fields of this document.
  document.id: In a DID document, the DID that it describes.
  verificationMethod: A public key of the DID, or the id of one.
  publicKeyMultibase: The public key itself.
  document.authentication: The keys that may sign requests.
  document.assertionMethod: The keys that may sign documents.
  document.service: Where the owner of the DID can be reached.
  document.proof: A signature over this document.
  document.items: The agents that this domain publishes.
  items.@id: "Where the agent's description is."
  document.next: The next page of the list.
  document.protocolType: Marks this as an ANP agent description.
  document.protocolVersion: "The version of the description's format."
  document.name: In an agent's description, the agent's name.
  document.description: In an agent's description, what the agent does.
  document.did: "The agent's identity."
  document.securityDefinitions: The ways in which a caller can prove who it is.
  document.security: Which of those ways is required.
  document.interfaces: The ways to call the agent.
  interfaces.protocol: The format that describes the interface, such as openrpc.
  interfaces.url: Where the interface is described.
  document.openrpc: Marks this as an OpenRPC document, which lists methods.
  document.servers: Where to send calls.
  document.methods: The methods, with their parameters.
  params.meta: In a message between agents, who sent it, and to whom.
  params.auth: In a message between agents, the sender's signature over it.
  params.body: In a message between agents, its content.
model:
  document.model: Which model to ask. In a reply, the one that answered.
  document.messages: The whole conversation so far. The model remembers nothing, so the host sends it all each time.
  role: Who speaks. system or developer is the host's instructions, user is the person, assistant is the model, and tool is a tool's result.
  messages.content: What is said, as a text or as a list of parts.
  tool_call_id: This message is a tool's result. The id says which call it answers.
  document.tools: The tools that the model may ask for. The host copies them from its MCP servers, or writes its own.
  tools.function: One tool. This API calls a tool a function.
  function.name: The tool's name. A host may have changed it, to keep two servers' tools apart.
  function.description: What the model reads to decide when to use the tool.
  function.parameters: A JSON Schema for the arguments. MCP calls it inputSchema.
  function.strict: The provider should make the arguments fit the schema.
  function.strict=false: The provider does not promise that the arguments fit the schema.
  document.tool_choice: Whether the model may call a tool (auto), must (required) or must not (none).
  document.parallel_tool_calls: One message may ask for several calls.
  document.parallel_tool_calls=false: One message may ask for only one call.
  document.stream: The reply should come in chunks while the model writes it.
  document.stream=false: The reply should come whole, when the model has finished.
  document.stream_options: With include_usage, one more chunk gives the count of tokens.
  document.temperature: How much chance goes into the choice of words. 0 is the least.
  document.max_tokens: The most tokens that the model may write. OpenAI now calls it max_completion_tokens.
  document.max_completion_tokens: The most tokens that the model may write, its reasoning included.
  document.reasoning_effort: How long the model may think before it answers.
  document.response_format: Asks for an answer in JSON.
  document.id: The provider's name for this reply. All chunks of a stream have the same one.
  document.object: What this is. chat.completion is a whole reply, and chat.completion.chunk is a piece of one.
  document.choices: The model's replies. There is one, unless the request asked for more.
  choices.message: The model's next message. The host adds it to the conversation.
  message.content: What the model says.
  message.content=null: The model says nothing, as is usual when it asks for a tool.
  choices.delta: The next piece of the model's message. The host joins the pieces.
  delta.content: The next few characters of the text.
  reasoning_content: The model's thinking before its answer. Only some providers send it.
  refusal: If the model refuses to answer, its reason.
  tool_calls: The model only asks for these calls. The host decides whether to make them.
  tool_calls.index: In a stream, which call this piece belongs to.
  tool_calls.id: Names this call. The tool's result repeats it as tool_call_id.
  tool_calls.function: Which tool to call, and with what.
  function.arguments: JSON inside a string. The model wrote it, so the host must check it.
  finish_reason: Why the model stopped. stop is a finished answer, tool_calls waits for results, and length or content_filter means cut short.
  finish_reason=null: The model has not stopped yet.
  document.usage: How many tokens, or pieces of words, were used. Providers charge by them.
  usage.prompt_tokens: The tokens that the model read, which include every message and every tool.
  usage.completion_tokens: The tokens that the model wrote.
  document.data: The models on offer. Give one's id as model in a request.
  document.error: The provider refused the request, or failed while it answered.
  error.type: The kind of error, such as invalid_request_error.
  error.code: The provider's name for the error, such as invalid_api_key or insufficient_quota.
  error.param: The field of the request that is wrong.
