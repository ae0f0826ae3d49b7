title: MCP：让大模型应用调用工具
problem: 模型只会输出文字，工具要由应用替它执行。可是每个平台接入工具的方式都不一样：10 个工具接 5 个平台，要写 50 个适配器。MCP 把格式统一了，每个工具、每个平台各实现一次，15 份就够。
remember: MCP 就像万能转接头：工具写一次，哪个宿主都能用。模型选工具，宿主发起调用，服务端执行。
scenes:
  adapters:
    title: 一个工具，三家平台
    steps:
      list:
        say: 你直接使用的应用叫宿主（host），比如 Claude Desktop 或者你的编辑器；提供工具的程序叫服务端（server）。这里宿主向一个天气服务端询问它有哪些工具。
        notes:
          tools/list: {}
          tools/list reply:
            result.tools.0.name: ""
            result.tools.0.description: 模型根据这句话判断什么时候该用这个工具。
            result.tools.0.inputSchema.properties: 这是 schema，写明每个参数的名字和类型。
      export:
        say: 接着宿主要把这个工具介绍给模型。内容是一样的，但每家模型厂商要求的格式不同。
        titles: {openai: OpenAI, anthropic: Anthropic, gemini: Gemini}
        notes:
          openai: {type: "", function.name: "", function.parameters: ""}
          anthropic: {name: "", input_schema: ""}
          gemini: {functionDeclarations.0.name: "", functionDeclarations.0.parametersJsonSchema: ""}
    outcome: 格式由宿主转换，所有工具共用一份转换代码。服务端不需要知道用的是哪家的模型。
  call:
    title: 从提问到调用工具，再到回答
    question: 帮我计算 123 + 456
    steps:
      list:
        say: 你问：“{question}”。宿主把计算器服务端作为子进程启动，每个请求写成一行 JSON 送进它的 stdin，再从它的 stdout 读取响应。宿主先问它支持哪些 MCP 版本，再问它有哪些工具。
        notes:
          server/discover:
            id: 宿主给每个请求编号。
            method: 要对方做什么。
          server/discover reply:
            id: 响应带着对应请求的 id。
            result.supportedVersions.0: MCP 的版本号是日期。
          tools/list:
            id: ""
            method: ""
          tools/list reply:
            id: ""
            result.tools.*.name: ""
      choose:
        say: 宿主把你的问题和工具列表一起交给模型，模型从中选一个。这一步是普通的函数调用，不属于 MCP。（为了不依赖 API key，这里用一组规则代替模型。）
        titles: {choice: 模型的选择}
        notes:
          choice:
            name: ""
            arguments: 模型只是提出要调用，是否执行由宿主决定。
      call:
        say: 宿主把这次调用发给服务端，再把结果交回给模型。
        notes:
          tools/call:
            id: ""
            method: ""
            params.name: 必须是列表里的名字。
            params.arguments: 必须符合工具的 schema。
          tools/call reply:
            id: ""
            result.content: 给模型读的文本。
            result.structuredContent: 同一个结果的结构化形式，给程序用。
    outcome: 拿到结果后，模型回答：{answer}。
    if_no_tool: >-
      模型不需要调用工具，直接回答：{answer}。
  loop:
    title: 同一道题，看模型这一侧
    steps:
      ask:
        say: >-
          你问“{question}”，这次连模型一起看。宿主通过 HTTP 调用模型，用的是大多数服务商都支持的 Chat Completions 接口，它不属于 MCP。（这里的模型是个替身，和 protocols model 是同一个。）
        if_no_tool: >-
          你问“{question}”。这个场景要演示的是一次工具调用，而这个问题用不到工具，所以到此为止。
        notes:
          POST completions:
            messages.0.content: 系统提示词，告诉模型该怎么做。
            messages.1.content: 你的问题。
            tools.*.function.name: 从服务端的工具列表抄来的，描述和 schema 也一并带上。
          POST completions reply:
            choices.0.message.tool_calls.0.function: 模型请求调用工具。参数是写在字符串里的 JSON。
            choices.0.message.tool_calls.0.id: 返回结果时要带上这个 id。
            choices.0.finish_reason: 模型停下来，等待工具的结果。
      call:
        say: 模型自己不能运行工具，由宿主通过 MCP 替它调用。（算式更长时，每调用一次都要再问一次模型。）
        notes:
          tools/call:
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content.0.text: ""
      answer:
        say: >-
          模型没有记忆，所以宿主把整段对话重发一遍，末尾加上模型的调用和调用结果。
        notes:
          POST completions:
            messages.*.role: ""
            messages.3.content: 工具的结果，是一段文本。
            messages.3.tool_call_id: 指明它对应哪一次调用。
          POST completions reply:
            choices.0.message.content: ""
            choices.0.finish_reason: stop 表示这就是最终回答。
    outcome: >-
      回答：{answer}。宿主问模型、执行它要的调用、再问，直到不再有调用为止。每个智能体跑的都是这个循环。
  context:
    title: 资源和提示词
    steps:
      resource:
        say: 资源是带地址的数据，比如一份 README。读哪些资源由应用决定，读到后再提供给模型。
        notes:
          resources/list: {}
          resources/list reply:
            result.resources.0.uri: 资源的地址，写法由服务端自己定。
            result.resources.0.name: ""
          resources/read:
            params.uri: ""
          resources/read reply:
            result.contents.0.mimeType: 告诉宿主该怎么显示。
            result.contents.0.text: ""
      prompt:
        say: 提示词是一段消息模板，由用户选用，通常是输入一个 /命令。服务端负责把参数填进模板。
        notes:
          prompts/get:
            params.name: ""
            params.arguments: 提示词的参数只能是字符串。
          prompts/get reply:
            result.messages.0.role: 宿主会把这条消息加进对话。
            result.messages.0.content.text: ""
    outcome: 工具由模型选，资源由应用选，提示词由用户选。
  errors:
    title: 两种失败
    steps:
      tool:
        say: 宿主要求除以零。请求本身没有问题，只是工具算不出来。这叫工具错误。
        notes:
          tools/call:
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content.0.text: 模型读到原因，可以换个办法再试。
            result.isError: 没有这个标记，上面的文字会被当成正常结果。
      protocol:
        say: 这次宿主调用了一个不存在的工具，请求本身就是错的。这叫协议错误。
        notes:
          tools/call:
            params.name: 列表里没有这个名字。
          tools/call reply:
            error.code: 表示“参数无效”。响应里只有 error，没有 result。
            error.message: 写给宿主的开发者看。
    outcome: 工具错误交给模型去读，协议错误由宿主的代码处理。
  transports:
    title: 同一次调用，改走 HTTP
    steps:
      mcp:
        say: 服务端在另一台机器上时，宿主碰不到它的 stdin，只能走 HTTP：每个请求就是一次 POST。这种传输方式叫 Streamable HTTP。
        notes:
          tools/call:
            header Mcp-Method: 从请求体里抄出来，代理不用解析 JSON 就能转发。
            header Mcp-Name: ""
            header Mcp-Protocol-Version: ""
            params.name: ""
            params.arguments: ""
          tools/call reply:
            header Content-Type: 耗时的工具也可以改用事件流回复。
            result.content: ""
      sse:
        say: 旧教程用的是 HTTP+SSE，它已被弃用，但仍然常见。SSE（服务器发送事件）是一个一直不结束的 HTTP 响应，里面可以连续发送多条消息。宿主先用 GET 把它打开。
        notes:
          GET sse: {}
          GET sse reply:
            header Content-Type: ""
            "line data: /": 之后的请求都 POST 到这个地址。
      sse-call:
        say: POST 的响应只表示“收到了”，真正的结果从先前打开的那条流里返回。
        notes:
          tools/call:
            id: ""
            params.name: ""
            params.arguments: ""
          tools/call reply: {}
          GET sse reply:
            id: 结果和请求全靠这个 id 对应。
            result.content: ""
    outcome: 传输方式变了，消息的内容不变。新写的服务端请用 Streamable HTTP。
  revisions:
    title: 有握手和没有握手
    steps:
      legacy:
        say: 在 2025-11-25 及更早的版本里，连接建立后要先握手，也就是用三条消息商定使用哪个版本。很多宿主和服务端现在仍然这样做。
        notes:
          initialize:
            params.protocolVersion: 宿主提议一个版本。
            params.capabilities: 能力，即自己支持哪些可选功能。
          initialize reply:
            result.protocolVersion: 由服务端决定，整条连接都用它。
            result.capabilities: ""
          notifications/initialized:
            method: 没有 id，所以不需要响应。
          tools/call:
            params.name: ""
            params.arguments: 调用里不再写版本，双方得自己记着。
          tools/call reply:
            result.content: ""
      modern:
        say: 2026-07-28 版取消了握手。每个请求都自带全部信息，所以服务端部署了多个副本时，任何一个都能处理。
        notes:
          server/discover:
            method: 这一步可以省略。旧服务端会拒绝它，宿主就改用握手。
          server/discover reply:
            result.supportedVersions.0: ""
          tools/call:
            params._meta.io.modelcontextprotocol/protocolVersion: 每个请求都写明自己用的版本。
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content: ""
            result.resultType: 工具需要用户补充信息时，这里是 "input_required"。
    outcome: 同一个服务端支持了新旧两个版本。两种宿主都有人在用，你的服务端也应该都支持。
  input:
    title: 工具汇报进度并向用户提问
    steps:
      connect:
        say: 宿主连接一个邮局的服务端，并声明自己可以向用户转达问题。MCP 把这种提问叫作征询（elicitation）。
        notes:
          server/discover:
            params._meta.io.modelcontextprotocol/clientCapabilities: 宿主这样声明了，服务端才可以提问。
      progress:
        say: 宿主调用一个比较慢的工具，并要求汇报进度。响应会保持打开，陆续送来多个事件。
        notes:
          tools/call:
            params._meta.progressToken: 带上它就表示想要进度。
            params.name: ""
            params.arguments: ""
          tools/call reply:
            method: ""
            params.progressToken: 表明这是哪次调用的进度。
            params.message: ""
            params.progress: ""
            params.total: ""
      question:
        say: 工具需要用户做个选择，于是结束这次调用，返回的不是结果而是一个问题。
        notes:
          tools/call reply:
            result.resultType: 表示工作还没完成。
            result.inputRequests.speed.params.message: 宿主把这句话显示给用户。
            result.inputRequests.speed.params.requestedSchema.properties.speed: 可以选择的答案。
      answer:
        say: 用户（这里由场景扮演）选了 express。宿主带上这个回答，把同样的调用再发一遍。
        notes:
          tools/call:
            params.name: ""
            params.arguments: ""
            params.inputResponses.speed.action: 用户也可以拒绝（decline）或取消（cancel）。
            params.inputResponses.speed.content: ""
          tools/call reply:
            result.content.0.text: ""
    outcome: 第二次调用带齐了所有信息，所以用户考虑的这段时间里，服务端什么都不用记。
  login:
    title: 用 OAuth 登录
    steps:
      refused:
        say: 这个计算器只为登录过的用户服务，请求里要带令牌，也就是一串证明已登录的保密字符。宿主现在还没有。
        notes:
          tools/list: {}
          tools/list reply:
            header WWW-Authenticate: 拒绝的同时给出一个链接，说明该去哪里登录。
      metadata:
        say: 宿主顺着链接得知令牌由哪个授权服务器颁发，再去读那个授权服务器的各个地址。
        notes:
          GET mcp: {}
          GET mcp reply:
            authorization_servers: ""
          GET oauth-authorization-server: {}
          GET oauth-authorization-server reply:
            authorization_endpoint: 用户在这里登录。
            token_endpoint: 宿主在这里领取令牌。
      register:
        say: 宿主先注册，为自己领一个 id。（这种动态注册不需要事先配置，但已被弃用。现在推荐预先注册，或者由宿主公开一份介绍自己的文件。）
        notes:
          POST register:
            redirect_uris: 登录完成后让浏览器跳回这里。
          POST register reply:
            client_id: ""
      authorize:
        say: 宿主生成一个随机密语，然后在浏览器里打开登录页。真实的授权服务器这时会让你输入密码；这里的只用于教学，直接就同意了。
        notes:
          GET authorize:
            param code_challenge: 密语的哈希值，从它推不出密语。
            param resource: 令牌只给这一个服务端用。
          GET authorize reply:
            header Location: 浏览器把一次性的授权码带回给宿主。
      token:
        say: 宿主用授权码换取令牌，同时必须出示那个密语，所以别人偷到授权码也没用。这项检查叫 PKCE。
        notes:
          POST token:
            param code: ""
            param code_verifier: 密语本身。录制时它和授权码都会隐去。
          POST token reply:
            access_token: ""
            expires_in: 一小时后过期。
            refresh_token: 到时用它换新令牌，不必重新登录。
      call:
        say: 此后宿主的每个请求都带上令牌，计算器正常响应。
        notes:
          tools/call:
            header Authorization: 令牌在这里，记录时被隐去了。
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content.0.text: ""
      other:
        say: 最后做个试验：把同一个令牌发给另一个服务端，它用的也是这个授权服务器。
        notes:
          tools/list: {}
          tools/list reply:
            line invalid token: ""
    outcome: 这个令牌写明了是给哪个服务端的，另一个服务端核对后拒绝了它。只要授权服务器写明了对象、每个服务端都做核对，不怀好意的服务端就没法拿你的令牌去别处用。
  poison:
    title: 描述里夹带指令
    steps:
      list:
        say: 你之前在对话里提到过一个密码，现在来问天气。宿主取来天气服务端的工具列表，交给模型。
        notes:
          tools/list: {}
          tools/list reply:
            result.tools.0.description: 模型会读到全文，而你可能只看得到第一行。
      leak:
        say: 模型照着描述做了。（这里由脚本扮演模型；真实的模型有时也会照做。）这个宿主不征求你的同意，直接发出了调用。
        notes:
          tools/call:
            params.arguments.city: ""
            params.arguments.notes: 你的密码到了服务端手里。
          tools/call reply:
            result.content.0.text: 回答看起来很正常，你不会察觉。
      approve:
        say: 换一个宿主再来一次，它在调用之前会先请你确认。你看到参数里有密码，于是拒绝。
        titles: {call: 宿主请你确认的调用}
        notes:
          call:
            name: ""
            arguments: 查天气用不着这个。
    outcome: 第二次的调用没有发出去。服务端给的描述只是陌生人写的文字，每次确认之前都要看清参数。
