title: "MCP: a model's application calls tools"
problem: >-
  A model can only write text, so an application runs tools for it. But every
  platform plugs tools in its own way: 10 tools on 5 platforms need 50 adapters.
  Agree on one format, and 10 + 5 implementations do.
remember: >-
  MCP is a universal travel adapter: write a tool once, and any host can use it.
  The model chooses, the host calls, the server does the work.
scenes:
  adapters:
    title: one tool, three platforms
    steps:
      list:
        say: The host (Claude Desktop, say, or your editor) asks a weather server what it offers.
        notes:
          tools/list: {}
          tools/list reply:
            result.tools.0.name: ""
            result.tools.0.description: All that the model reads of it.
            result.tools.0.inputSchema.properties: Its arguments, in JSON Schema.
      export:
        say: Each model provider wants that same tool in a different wrapper.
        titles: {openai: OpenAI, anthropic: Anthropic, gemini: Gemini}
        notes:
          openai: {type: "", function.name: "", function.parameters: ""}
          anthropic: {name: "", input_schema: ""}
          gemini: {functionDeclarations.0.name: "", functionDeclarations.0.parametersJsonSchema: ""}
    outcome: The host translates, once for all tools. The server knows none of the three.
  call:
    title: from a question to a tool and back
    gloss: " (\"work it out for me\")"
    steps:
      list:
        say: >-
          You ask: {question}. The host starts the calculator as a child
          process, and they trade lines of JSON-RPC over its stdin and stdout.
        notes:
          tools/list:
            id: The reply will carry it back.
            method: ""
            params._meta: Revision and capabilities, sent every time. No handshake.
          tools/list reply:
            id: ""
            result.tools.*.name: ""
      choose:
        say: >-
          The model gets the question and the tools, and picks one. This is not
          MCP but function calling. (A few rules stand in for a model here.)
        titles: {choice: the model's turn}
        notes:
          choice: {name: "", arguments: A wish. The model runs nothing.}
      call:
        say: The host turns that wish into a call, and hands the model the result.
        notes:
          tools/call:
            id: ""
            method: ""
            params.name: One of the names on the list.
            params.arguments: Must fit the tool's schema.
          tools/call reply:
            id: ""
            result.content: Text, for the model to read.
            result.structuredContent: The same, for programs.
    outcome: The model has all that it needs, and answers {answer}.
  context:
    title: resources and prompts
    steps:
      resource:
        say: >-
          The model picks tools, but the application picks resources: data with
          an address, such as a README, to put before the model.
        notes:
          resources/list: {}
          resources/list reply:
            result.resources.0.uri: Any scheme that the server likes.
            result.resources.0.name: ""
          resources/read:
            params.uri: ""
          resources/read reply:
            result.contents.0.mimeType: Tells the host how to show it.
            result.contents.0.text: ""
      prompt:
        say: And the user picks prompts, often as a /command. The server fills in the blanks.
        notes:
          prompts/get:
            params.name: ""
            params.arguments: Always strings.
          prompts/get reply:
            result.messages.0.role: Ready to join the conversation.
            result.messages.0.content.text: ""
    outcome: Tools are the model's to choose, resources the application's, prompts the user's.
  errors:
    title: two ways to fail
    steps:
      tool:
        say: Dividing by zero is a well-formed call that the tool cannot carry out.
        notes:
          tools/call:
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content.0.text: The model reads this, and can try something else.
            result.isError: Still a result. Without this flag it would pass for an answer.
      protocol:
        say: A tool that does not exist is another matter. The request itself is wrong.
        notes:
          tools/call:
            params.name: Not on the list.
          tools/call reply:
            error.code: JSON-RPC's "invalid params". An error has no result.
            error.message: For the host's programmer.
    outcome: A tool error is for the model. A protocol error is for the program.
  transports:
    title: the same call over HTTP
    steps:
      mcp:
        say: A server on another machine has no stdin. Streamable HTTP sends each message as one POST.
        notes:
          tools/call:
            header Mcp-Method: Copied out of the body, so that a gateway need not parse it.
            header Mcp-Name: ""
            header Mcp-Protocol-Version: ""
            params.name: ""
            params.arguments: ""
          tools/call reply:
            header Content-Type: Or an event stream, if slow.
            result.content: ""
      sse:
        say: >-
          Older tutorials say "stdio and SSE". That transport, HTTP+SSE, is
          deprecated but still met. It begins with a GET that stays open.
        notes:
          GET sse: {}
          GET sse reply:
            header Content-Type: ""
            "line data: /": Where to POST from now on.
      sse-call:
        say: Each POST is only acknowledged. The answer comes down the open stream.
        notes:
          tools/call:
            id: ""
            params.name: ""
            params.arguments: ""
          tools/call reply: {}
          GET sse reply:
            id: All that ties it to the POST.
            result.content: ""
    outcome: The messages stay the same; only the envelope changes. For new work, use Streamable HTTP.
  revisions:
    title: with and without the handshake
    steps:
      legacy:
        say: Up to revision 2025-11-25, a connection opened with a handshake. Many hosts and servers still do this.
        notes:
          initialize:
            params.protocolVersion: The client proposes.
            params.capabilities: ""
          initialize reply:
            result.protocolVersion: The server settles it, for the whole connection.
            result.capabilities: ""
          notifications/initialized:
            method: No id, so no reply.
          tools/call:
            params.name: ""
            params.arguments: Nothing here says which revision. Both sides must remember.
          tools/call reply:
            result.content: ""
      modern:
        say: Revision 2026-07-28 drops it. Each request stands alone, so any copy of a server can answer it.
        notes:
          server/discover:
            method: A client may skip this. An old server refuses it, and the client falls back.
          server/discover reply:
            result.supportedVersions.0: ""
          tools/call:
            params._meta.io.modelcontextprotocol/protocolVersion: Said again in every request.
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content: ""
            result.resultType: Or "input_required", to ask back.
    outcome: One server spoke both. Yours should too, for as long as hosts do.
