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
