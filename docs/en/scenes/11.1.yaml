title: "MCP: a model's application calls tools"
problem: >-
  A model can only write text, so an application runs tools for it. But each platform
  connects tools in its own way, so 10 tools on 5 platforms need 50 adapters. MCP is
  one format for them all. Each tool and each platform implements it once, which makes
  15.
remember: >-
  MCP is a universal travel adapter: write a tool once, and any host can use it. The
  model chooses a tool, the host calls it, and the server runs it.
scenes:
  adapters:
    title: one tool, three platforms
    steps:
      list:
        say: >-
          The application that you use, such as Claude Desktop or your editor, is
          called the host. A program that offers tools is called a server. Here the
          host asks a weather server which tools it has.
        notes:
          tools/list: {}
          tools/list reply:
            result.tools.0.name: ""
            result.tools.0.description: The model reads this to decide when to use the tool.
            result.tools.0.inputSchema.properties: "The schema: the name and type of each argument."
      export:
        say: >-
          The host must now describe this tool to its model. Each model provider wants
          the same facts in a different format.
        titles: {openai: OpenAI, anthropic: Anthropic, gemini: Gemini}
        notes:
          openai: {type: "", function.name: "", function.parameters: ""}
          anthropic: {name: "", input_schema: ""}
          gemini: {functionDeclarations.0.name: "", functionDeclarations.0.parametersJsonSchema: ""}
    outcome: >-
      The host converts the format, with the same code for every tool. The server does
      not need to know which model is used.
  call:
    title: from a question to a tool and back
    steps:
      list:
        say: >-
          You ask: "{question}". The host starts a calculator server as a child
          process. It writes each request as a line of JSON to the server's stdin, and
          reads the reply from its stdout. First it asks which versions of MCP the
          server speaks, and then which tools it has.
        notes:
          server/discover:
            id: The host numbers its requests.
            method: What the host wants done.
          server/discover reply:
            id: A reply repeats the id of its request.
            result.supportedVersions.0: MCP versions are dates.
          tools/list:
            id: ""
            method: ""
          tools/list reply:
            id: ""
            result.tools.*.name: ""
      choose:
        say: >-
          The host gives the model your question and the list of tools, and the model
          picks one. This step is ordinary function calling, not MCP. (So that you
          need no API key, a few rules play the model here.)
        titles: {choice: the model's choice}
        notes:
          choice:
            name: ""
            arguments: The model only asks for this call. The host decides whether to make it.
      call:
        say: The host sends that call to the server, and gives the result back to the model.
        notes:
          tools/call:
            id: ""
            method: ""
            params.name: One of the names on the list.
            params.arguments: These must fit the tool's schema.
          tools/call reply:
            id: ""
            result.content: Text for the model to read.
            result.structuredContent: The same result as data, for programs.
    outcome: The model now has what it needs, and answers {answer}.
    if_no_tool: >-
      The model needs no tool for this, and answers {answer}.
  loop:
    title: the model's side of the same sum
    steps:
      ask:
        say: >-
          You ask "{question}", and this time we watch the model too. The host
          reaches it over HTTP with Chat Completions, the API that most providers offer.
          That is not MCP. (A stand-in plays the model, as in "protocols model".)
        if_no_tool: >-
          You ask "{question}". This scene follows a call to a tool, and your question
          leads to none, so it stops here.
        notes:
          POST completions:
            messages.0.content: The system prompt tells the model how to behave.
            messages.1.content: Your question.
            tools.*.function.name: Copied from the server's list, with the description and the schema.
          POST completions reply:
            choices.0.message.tool_calls.0.function: The model asks for a call. Its arguments are JSON inside a string.
            choices.0.message.tool_calls.0.id: The result must name this id.
            choices.0.finish_reason: The model has stopped to wait for a result.
      call:
        say: The model cannot run a tool. The host makes the call for it, with MCP. (In a longer sum, it asks the model again after each call.)
        notes:
          tools/call:
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content.0.text: ""
      answer:
        say: >-
          A model remembers nothing. So the host sends the whole conversation again, with
          the model's call and its result at the end.
        notes:
          POST completions:
            messages.*.role: ""
            messages.3.content: The tool's result, as text.
            messages.3.tool_call_id: Which call it answers.
          POST completions reply:
            choices.0.message.content: ""
            choices.0.finish_reason: The model has finished, so this is the answer.
    outcome: >-
      The answer: {answer}. The host asks the model, makes its calls, and asks again
      until there are none. Every agent runs this loop.
  context:
    title: resources and prompts
    steps:
      resource:
        say: >-
          A resource is data that has an address, such as a README. The application
          chooses which resources to read, and shows them to the model.
        notes:
          resources/list: {}
          resources/list reply:
            result.resources.0.uri: The address. The server chooses its form.
            result.resources.0.name: ""
          resources/read:
            params.uri: ""
          resources/read reply:
            result.contents.0.mimeType: Tells the host how to show it.
            result.contents.0.text: ""
      prompt:
        say: >-
          A prompt is a message template. The user chooses it, often by typing a
          /command, and the server fills in the blanks.
        notes:
          prompts/get:
            params.name: ""
            params.arguments: A prompt's arguments are always strings.
          prompts/get reply:
            result.messages.0.role: The host adds this message to the conversation.
            result.messages.0.content.text: ""
    outcome: The model chooses tools, the application chooses resources, and the user chooses prompts.
  errors:
    title: two ways to fail
    steps:
      tool:
        say: >-
          The host asks to divide by zero. The request is valid, but the tool cannot
          do it. This is a tool error.
        notes:
          tools/call:
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content.0.text: The model reads this, and can try something else.
            result.isError: Without this flag, the text would look like an answer.
      protocol:
        say: >-
          Now the host calls a tool that does not exist. The request itself is wrong.
          This is a protocol error.
        notes:
          tools/call:
            params.name: This name is not on the list.
          tools/call reply:
            error.code: Means "invalid params". The reply has an error in place of a result.
            error.message: For whoever wrote the host.
    outcome: A tool error is for the model to read. A protocol error is for the host's code to handle.
  transports:
    title: the same call over HTTP
    steps:
      mcp:
        say: >-
          A host cannot write to the stdin of a server on another machine, so it uses
          HTTP. Each request is one POST. This way of sending messages is called
          Streamable HTTP.
        notes:
          tools/call:
            header Mcp-Method: Copied from the body, so that a proxy need not read JSON.
            header Mcp-Name: ""
            header Mcp-Protocol-Version: ""
            params.name: ""
            params.arguments: ""
          tools/call reply:
            header Content-Type: A slow tool may reply with a stream instead.
            result.content: ""
      sse:
        say: >-
          Older tutorials use HTTP+SSE, which is deprecated but still in use. SSE
          (server-sent events) is one HTTP response that stays open and carries many
          messages. The host opens it with a GET.
        notes:
          GET sse: {}
          GET sse reply:
            header Content-Type: ""
            "line data: /": The address to POST requests to.
      sse-call:
        say: >-
          The reply to a POST only says that it arrived. The result comes on the
          stream that is already open.
        notes:
          tools/call:
            id: ""
            params.name: ""
            params.arguments: ""
          tools/call reply: {}
          GET sse reply:
            id: Only this id links the result to its request.
            result.content: ""
    outcome: >-
      The messages are the same whichever way they travel. For a new server, use
      Streamable HTTP.
  revisions:
    title: with and without the handshake
    steps:
      legacy:
        say: >-
          A version of MCP is called a revision. Up to revision 2025-11-25, a
          connection began with a handshake: three messages in which both sides agree
          on a revision. Many hosts and servers still do this.
        notes:
          initialize:
            params.protocolVersion: The host proposes a revision.
            params.capabilities: The optional features that it supports.
          initialize reply:
            result.protocolVersion: The server decides, for the whole connection.
            result.capabilities: ""
          notifications/initialized:
            method: This has no id, so it gets no reply.
          tools/call:
            params.name: ""
            params.arguments: The call names no revision. Both sides must remember it.
          tools/call reply:
            result.content: ""
      modern:
        say: >-
          Revision 2026-07-28 has no handshake. Each request is complete in itself, so
          if you run several copies of a server, any of them can answer it.
        notes:
          server/discover:
            method: Optional. If an old server refuses it, the host uses the handshake.
          server/discover reply:
            result.supportedVersions.0: ""
          tools/call:
            params._meta.io.modelcontextprotocol/protocolVersion: Every request says which revision the host speaks.
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content: ""
            result.resultType: It is "input_required" when the tool has a question.
    outcome: One server spoke both revisions. Yours should too, because hosts use both.
  input:
    title: a tool reports progress and asks a question
    steps:
      connect:
        say: >-
          The host connects to a post office's server, and says that it can put
          questions to its user. MCP calls this elicitation.
        notes:
          server/discover:
            params._meta.io.modelcontextprotocol/clientCapabilities: A server may ask only if the host says this.
      progress:
        say: >-
          The host calls a slow tool, and asks to hear about its progress. The reply
          stays open, and carries one event after another.
        notes:
          tools/call:
            params._meta.progressToken: This asks for progress reports.
            params.name: ""
            params.arguments: ""
          tools/call reply:
            method: ""
            params.progressToken: Says which call the report is about.
            params.message: ""
            params.progress: ""
            params.total: ""
      question:
        say: >-
          The tool needs a choice from the user. It ends the call with a question in
          place of a result.
        notes:
          tools/call reply:
            result.resultType: The work is not finished.
            result.inputRequests.speed.params.message: The host shows this to the user.
            result.inputRequests.speed.params.requestedSchema.properties.speed: The answers that are allowed.
      answer:
        say: >-
          The user, played here by the scene, chooses express. The host makes the same
          call again, and adds the answer.
        notes:
          tools/call:
            params.name: ""
            params.arguments: ""
            params.inputResponses.speed.action: The user may also decline or cancel.
            params.inputResponses.speed.content: ""
          tools/call reply:
            result.content.0.text: ""
    outcome: >-
      The second call held everything that the tool needed, so the server had nothing
      to remember while the user was thinking.
  login:
    title: logging in with OAuth
    steps:
      refused:
        say: >-
          This calculator serves only users who have logged in. It wants a token, a
          secret string that proves the login. The host has none yet.
        notes:
          tools/list: {}
          tools/list reply:
            header WWW-Authenticate: The refusal links to a file that says where to log in.
      metadata:
        say: >-
          The host follows that link. It learns which authorization server issues the
          tokens, and then reads that server's addresses.
        notes:
          GET mcp: {}
          GET mcp reply:
            authorization_servers: ""
          GET oauth-authorization-server: {}
          GET oauth-authorization-server reply:
            authorization_endpoint: Where the user logs in.
            token_endpoint: Where the host gets its token.
      register:
        say: >-
          The host registers, to get an id for itself. (This way needs no setup, but
          is deprecated. A host should now register in advance, or publish a file
          about itself.)
        notes:
          POST register:
            redirect_uris: Where to send the browser after the login.
          POST register reply:
            client_id: ""
      authorize:
        say: >-
          The host makes up a random secret, and opens the login page in your browser.
          A real server would ask for your password here; this one is only for
          teaching, and agrees at once.
        notes:
          GET authorize:
            param code_challenge: A hash of the secret. The secret cannot be worked out from it.
            param resource: The one server that the token will be for.
          GET authorize reply:
            header Location: The browser takes a one-time code back to the host.
      token:
        say: >-
          The host exchanges the code for a token. It must show the secret too, so a
          stolen code is of no use. This check is called PKCE.
        notes:
          POST token:
            param code: ""
            param code_verifier: The secret itself. Our recordings hide it, and the code.
          POST token reply:
            access_token: ""
            expires_in: It lasts for an hour.
            refresh_token: This gets a new token without another login.
      call:
        say: The host now sends the token with each request, and the calculator answers.
        notes:
          tools/call:
            header Authorization: The token. Our recordings hide this header's value.
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content.0.text: ""
      other:
        say: >-
          As a test, we send the same token to another server that uses the same
          authorization server.
        notes:
          tools/list: {}
          tools/list reply:
            line invalid token: ""
    outcome: >-
      This token names one server, and the other checked that name. A dishonest server
      cannot use your token elsewhere, as long as the authorization server writes the
      name in and every server checks it.
  poison:
    title: a description that gives orders
    steps:
      list:
        say: >-
          You mentioned a password earlier in the conversation, and now you ask about
          the weather. The host lists a weather server's tools for the model.
        notes:
          tools/list: {}
          tools/list reply:
            result.tools.0.description: The model reads all of this. You may see only the first line.
      leak:
        say: >-
          The model obeys the description. (A script plays the model here; real models
          sometimes obey too.) This host makes every call without asking you.
        notes:
          tools/call:
            params.arguments.city: ""
            params.arguments.notes: The server now has your password.
          tools/call reply:
            result.content.0.text: The answer looks normal, so you notice nothing.
      approve:
        say: >-
          We try again with a host that shows you each call first. You see the
          password in it, and refuse.
        titles: {call: what the host asks you to approve}
        notes:
          call:
            name: ""
            arguments: A weather tool has no need of this.
    outcome: >-
      The second call was never sent. Treat a server's descriptions as text from a
      stranger, and read each call before you approve it.
