title: MCP：让大模型应用调用工具
problem: 模型只会输出文字，工具得由应用替它去跑。可每个平台接工具的方式都不一样：10 个工具接 5 个平台，要写 50 个适配器。约定一种格式之后，10 + 5 份实现就够了。
remember: MCP 就是万能转接头：工具写一次，哪个宿主都能用。模型负责选，宿主负责调，服务端负责干活。
scenes:
  adapters:
    title: 一个工具，三家平台
    steps:
      list:
        say: 宿主（host，比如 Claude Desktop 或你的编辑器）问天气服务端：你有哪些工具？
        notes:
          tools/list: {}
          tools/list reply:
            result.tools.0.name: ""
            result.tools.0.description: 模型全靠这句话认识工具。
            result.tools.0.inputSchema.properties: 参数，用 JSON Schema 描述。
      export:
        say: 同一个工具，各家模型厂商要的包装却各不相同。
        titles: {openai: OpenAI, anthropic: Anthropic, gemini: Gemini}
        notes:
          openai: {type: "", function.name: "", function.parameters: ""}
          anthropic: {name: "", input_schema: ""}
          gemini: {functionDeclarations.0.name: "", functionDeclarations.0.parametersJsonSchema: ""}
    outcome: 转换由宿主统一做一次，服务端不用认识任何一家。
  call:
    title: 从提问到工具，再回来
    steps:
      list:
        say: 你问：“{question}”。宿主把计算器当作子进程启动，双方通过它的 stdin 和 stdout 收发 JSON-RPC，一行一条。
        notes:
          tools/list:
            id: 响应会原样带回这个 id。
            method: ""
            params._meta: 版本和能力，每次都带，不用握手。
          tools/list reply:
            id: ""
            result.tools.*.name: ""
      choose:
        say: 模型拿到问题和工具列表，从中挑一个。这一步是函数调用，不属于 MCP。（这里用几条规则代替模型。）
        titles: {choice: 模型的输出}
        notes:
          choice: {name: "", arguments: 只是想法，模型自己不执行。}
      call:
        say: 宿主把这个想法变成一次真正的调用，再把结果交回模型。
        notes:
          tools/call:
            id: ""
            method: ""
            params.name: 必须是列表里的名字。
            params.arguments: 必须符合工具的 schema。
          tools/call reply:
            id: ""
            result.content: 文本，给模型读。
            result.structuredContent: 同一个结果，给程序用。
    outcome: 信息齐了，模型回答：{answer}。
  context:
    title: 资源和提示词
    steps:
      resource:
        say: 工具由模型来选，资源则由应用来选。资源是带地址的数据，比如一份 README，读出来放进模型的上下文。
        notes:
          resources/list: {}
          resources/list reply:
            result.resources.0.uri: scheme 由服务端自己定。
            result.resources.0.name: ""
          resources/read:
            params.uri: ""
          resources/read reply:
            result.contents.0.mimeType: 告诉宿主该怎么显示。
            result.contents.0.text: ""
      prompt:
        say: 提示词由用户来选，通常表现为一条斜杠命令。服务端负责把空填上。
        notes:
          prompts/get:
            params.name: ""
            params.arguments: 只能是字符串。
          prompts/get reply:
            result.messages.0.role: 可以直接放进对话。
            result.messages.0.content.text: ""
    outcome: 工具归模型选，资源归应用选，提示词归用户选。
  errors:
    title: 两种失败
    steps:
      tool:
        say: 除以零：请求本身没毛病，只是工具算不出来。
        notes:
          tools/call:
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content.0.text: 模型读到原因，可以换个做法。
            result.isError: 仍然是 result。少了这个标记，报错就会被当成答案。
      protocol:
        say: 调用不存在的工具就是另一回事了：请求本身就是错的。
        notes:
          tools/call:
            params.name: 列表里没有它。
          tools/call reply:
            error.code: JSON-RPC 的“参数无效”。有 error 就没有 result。
            error.message: 写给宿主的开发者看。
    outcome: 工具错误给模型看，协议错误给程序看。
  transports:
    title: 同一次调用，改走 HTTP
    steps:
      mcp:
        say: 远程的服务端没有 stdin 可写。Streamable HTTP 的做法是每条消息发一个 POST。
        notes:
          tools/call:
            header Mcp-Method: 从请求体里抄出来，网关不用解析请求体就能路由。
            header Mcp-Name: ""
            header Mcp-Protocol-Version: ""
            params.name: ""
            params.arguments: ""
          tools/call reply:
            header Content-Type: 耗时的调用也可以回事件流。
            result.content: ""
      sse:
        say: 老教程里说的“stdio 和 SSE”，后者指 HTTP+SSE。它已经废弃，但还能碰到。第一步是发一个一直不关的 GET。
        notes:
          GET sse: {}
          GET sse reply:
            header Content-Type: ""
            "line data: /": 以后的 POST 都发到这里。
      sse-call:
        say: POST 只会得到一句“收到”，真正的结果从那条长连接推回来。
        notes:
          tools/call:
            id: ""
            params.name: ""
            params.arguments: ""
          tools/call reply: {}
          GET sse reply:
            id: 全靠它和 POST 对上号。
            result.content: ""
    outcome: 消息没变，变的只是信封。新项目请用 Streamable HTTP。
  revisions:
    title: 握手与不握手
    steps:
      legacy:
        say: 到 2025-11-25 版为止，连接都要先握手。不少宿主和服务端现在仍是这样。
        notes:
          initialize:
            params.protocolVersion: 客户端提议一个版本。
            params.capabilities: ""
          initialize reply:
            result.protocolVersion: 服务端拍板，整条连接都用它。
            result.capabilities: ""
          notifications/initialized:
            method: 没有 id，所以没有响应。
          tools/call:
            params.name: ""
            params.arguments: 请求里不带版本，双方得自己记着。
          tools/call reply:
            result.content: ""
      modern:
        say: 2026-07-28 版取消了握手。每个请求自成一体，服务端的任何一个副本都能处理。
        notes:
          server/discover:
            method: 客户端可以不发。老服务端会拒绝，客户端就退回握手。
          server/discover reply:
            result.supportedVersions.0: ""
          tools/call:
            params._meta.io.modelcontextprotocol/protocolVersion: 每个请求都再说一遍。
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content: ""
            result.resultType: 需要反问时是 "input_required"。
    outcome: 同一个服务端两种都支持。只要还有宿主在握手，你的也该如此。
