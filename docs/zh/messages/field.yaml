rpc:
  envelope.jsonrpc: 报文格式是 JSON-RPC 2.0。
  envelope.id: 由调用方选定，回复时原样带回。没有 id 的报文不需要回复。
  envelope.id=null: 接收方没能读出请求的 id，所以无法带回。
  envelope.method: 请接收方做什么。
  envelope.params: 方法的输入。
  envelope.result: 方法的输出。
  envelope.error: 请求失败了。
  error.code: 错误类型的编号，含义见手册里的错误码表。
  error.code=-32700: 接收方无法把请求解析成 JSON。
  error.code=-32600: 接收方认为这不是一个有效的请求。
  error.code=-32601: 接收方没有这个方法。
  error.code=-32602: 参数缺失或有误。在 MCP 里，工具、提示词或资源不存在也用这个错误码。
  error.code=-32603: 接收方处理请求时自己出了错，原因可能在它的日志里。
  error.message: 错误的文字说明。
  error.data: 供程序读取的更多细节。
header:
  Accept: 客户端能接受哪些格式的回复。
  Content-Type: 正文的格式。text/event-stream 表示事件流（SSE）。
  Authorization: 客户端的凭据。tap 照常转发，但不记录它的值。
  Www-Authenticate: 服务端要求客户端用什么方式登录。
  Location: 在重定向里，表示客户端应改向这个地址发请求。
  Retry-After: 何时可以重试，写成秒数或日期。
  Last-Event-Id: 客户端收到的最后一个事件，用来从断点继续接收。
  Mcp-Protocol-Version: 这个请求使用的 MCP 版本。
  Mcp-Method: 方法名的副本，网关不用读正文就能转发。
  Mcp-Name: 工具、提示词或资源名称的副本。
  Mcp-Session-Id: 会话的标识，由服务端签发，客户端每次带上。只用于 2026-07-28 之前的版本。
  A2a-Version: A2A 的版本。不带它的请求按 0.3 处理。
  A2a-Extensions: 启用了哪些 A2A 扩展。
  Content-Digest: 正文的哈希。对它签名，正文就无法被篡改。
  Signature-Input: 签了哪些内容、何时签的、用哪个 DID 的密钥。
  Signature: 对这些内容的签名。
  Accept-Signature: 服务端要求对哪些内容签名。
  Authentication-Info: 在 ANP 里是一个令牌，之后的调用可以用它代替签名。
mcp:
  _meta: 关于这条报文本身的信息。
  error.code=-32020: 某个 Mcp 请求头缺失，或与正文不一致。
  error.code=-32021: 服务端需要某项能力，而客户端没有声明。
  error.code=-32022: 服务端不支持请求指定的版本，它支持的版本列在 error.data 里。
  io.modelcontextprotocol/protocolVersion: 客户端使用的 MCP 版本。
  io.modelcontextprotocol/clientCapabilities: 客户端支持哪些可选功能。
  io.modelcontextprotocol/clientInfo: 客户端的名称和版本。
  io.modelcontextprotocol/serverInfo: 服务端的名称和版本。
  io.modelcontextprotocol/subscriptionId: 这条通知属于哪个订阅。
  params.protocolVersion: 客户端希望使用的 MCP 版本。
  result.protocolVersion: 服务端选定的版本，此后双方都用它。
  supportedVersions: 服务端支持的 MCP 版本。
  capabilities: 发送方支持哪些可选功能。
  capabilities.tools: 服务端支持工具。缺少这一项，宿主就不会来取工具列表。
  capabilities.resources: 服务端支持资源，列表可能为空。
  capabilities.prompts: 服务端支持提示词，列表可能为空。
  capabilities.completions: 服务端能为参数提供补全建议。
  capabilities.logging: 服务端能发送日志。该功能从 2026-07-28 版本起已弃用。
  capabilities.elicitation: 客户端能把服务端的问题转给用户（征询）。
  capabilities.sampling: 服务端可以调用客户端的模型。该功能从 2026-07-28 版本起已弃用。
  capabilities.roots: 客户端能告知自己的工作目录。该功能从 2026-07-28 版本起已弃用。
  listChanged: 列表有变化时，发送方会发通知。
  listChanged=false: 列表有变化时，发送方不会发通知。
  clientInfo: 客户端的名称和版本。
  serverInfo: 服务端的名称和版本。
  instructions: 这个服务端的使用说明，宿主可能会交给模型。
  resultType: 结果的类型。扩展可以定义自己的类型。
  resultType="complete": 这是最终结果。
  resultType="input_required": 服务端还需要补充信息才能回答。客户端要带上这些信息重发请求。
  resultType="task": 工作转为后台任务，客户端稍后再来取结果。
  ttlMs: 这个结果可以缓存多少毫秒。
  ttlMs=0: 这个结果不应缓存，客户端每次都要重新获取。
  cacheScope: 缓存的结果能否在不同用户之间共用。
  cursor: 游标，用来取之前 nextCursor 指向的那一页。
  nextCursor: 列表还有下一页。把它作为 cursor 传回即可。
  nextCursor="": 游标即使是空字符串，也表示列表还有下一页。
  result.tools: 模型可以调用的工具。
  tools.name: 调用工具时使用的名字。
  tools.description: 模型根据这段描述决定何时使用该工具。
  title: 给人看的名称。
  inputSchema: 描述工具参数的 JSON Schema。
  outputSchema: 描述工具 structuredContent 的 JSON Schema。
  annotations: 服务端给出的提示，宿主不应盲目相信。
  readOnlyHint: 工具声称自己不会改动任何东西。
  readOnlyHint=false: 工具可能会改动数据。
  destructiveHint: 工具可能删除或覆盖数据（只读工具除外）。
  destructiveHint=false: 工具声称自己不会删除或覆盖数据。
  idempotentHint: 调用两次和调用一次效果相同。
  idempotentHint=false: 调用两次，可能会把同一件事做两遍。
  openWorldHint: 工具可能访问外部系统，比如互联网。
  openWorldHint=false: 工具声称自己不会访问互联网等外部系统。
  params.name: 要用哪个工具或提示词。
  params.arguments: 模型或用户填入的参数值。
  result.content: 回复的内容：工具的结果、模型的消息，或用户对征询的回答。
  content.type: 内容的类型，例如 text、image、resource。
  content.text: 文本本身。
  content.data: base64 编码的图片或音频。
  structuredContent: 数据形式的结果，供程序使用。
  isError: 工具失败了。模型能读到原因并重试。
  isError=false: 工具没有报告失败。
  result.resources: 应用可以读取的资源。
  resourceTemplates: 更多资源的 URI 模板。
  uriTemplate: 带占位符的 URI。
  uri: 资源的地址，或客户端某个目录的地址。
  mimeType: 数据的格式。
  contents: 资源的内容。
  contents.text: 文本形式的资源内容。
  contents.blob: base64 编码的资源内容。
  result.prompts: 用户可以选用的提示词。
  prompts.name: 获取提示词时使用的名字。
  prompts.arguments: 需要用户填写的参数。
  messages: 填好参数的提示词，可以直接交给模型。
  params.messages: 服务端想请客户端的模型接着往下说的对话。
  role: 这条消息是谁说的：user 或 assistant。
  completion: 参数的补全建议。
  progressToken: 把进度通知和请求进度的那次调用对应起来。
  params.progress: 已完成多少，只增不减。
  params.total: 总量（如果知道的话）。
  params.message: 要显示给用户的文字。
  params.requestId: 要取消的请求的 id。
  params.reason: 取消的原因。
  params.notifications: 这个订阅包含哪些通知。
  params.level: 日志的级别，从 debug 到 emergency。
  inputRequests: 服务端继续之前需要得到回答的问题。
  inputResponses: 对服务端所提问题的回答。
  requestState: 服务端自己的状态，客户端原样带回。
  requestedSchema: 请用户填写的表单。
  result.action: 用户的选择：accept、decline 或 cancel。
a2a:
  document.name: 在名片里，是智能体的名称。
  document.description: 智能体是做什么的。
  document.version: 智能体自己的版本，不是 A2A 的版本。
  document.url: 在 A2A 0.3 的名片里，是接收消息的地址。
  supportedInterfaces: 访问智能体的方式，第一项为首选。
  supportedInterfaces.url: 接收消息的地址。
  protocolBinding: 消息的传输方式：JSONRPC、HTTP+JSON 或 GRPC。
  preferredTransport: A2A 0.3 中消息的传输方式。
  protocolVersion: A2A 的版本。
  capabilities: 智能体支持哪些可选功能。
  streaming: 智能体能边工作边发送更新。
  streaming=false: 智能体不能边工作边发送更新。
  pushNotifications: 智能体能把更新推送到 webhook。
  pushNotifications=false: 智能体不能把更新推送到 webhook。
  defaultInputModes: 智能体接受的格式。
  defaultOutputModes: 智能体输出的格式。
  skills: 智能体的技能，调用方据此挑选智能体。
  securitySchemes: 调用方可以用哪些方式证明身份。
  securityRequirements: 其中哪些方式是必需的。
  signatures: 证明名片由谁发布。名片有任何改动，签名都会失效。
  message: 对话中的一条消息。
  messageId: 发送方给这条消息的唯一 id。
  role: 消息是谁发的：用户还是智能体。
  parts: 内容。每个片段是文本、数据或文件。
  parts.text: 文本片段。
  parts.data: JSON 数据片段。
  parts.raw: base64 编码的文件内容。
  parts.url: 文件的下载地址。
  mediaType: 片段的格式。
  kind: A2A 0.3 中用来标明对象的类型。
  taskId: 所属的任务。
  contextId: 把同一段对话里的任务归为一组。
  params.id: 指的是哪个任务，或任务的哪个 webhook。
  configuration: 调用方希望以什么方式得到回复。
  returnImmediately: 请智能体立即回复，然后继续工作。
  returnImmediately=false: 请智能体等任务结束或暂停后再回复。
  historyLength: 最多附带多少条历史消息。
  task: 一项任务，有 id 和状态。
  task.id: 跟踪、继续或取消任务时要用到它。
  tasks: 调用方的任务列表（一页）。
  nextPageToken: 把它作为 pageToken 传回，即可取下一页。
  nextPageToken="": 为空，表示这是最后一页。
  status: 任务当前的状况。
  params.status: 只列出处于这个状态的任务。
  state: 例如进行中、需要输入、已完成或失败。
  timestamp: 任务进入这个状态的时间。
  history: 这个任务到目前为止的消息。
  artifacts: 任务的产出物。
  artifact: 任务的一个产出物。
  artifactId: 产出物在任务内的标识。
  statusUpdate: 事件：任务的状态变了。
  artifactUpdate: 事件：任务有了新的产出物。
  append: 把这些片段接在之前的产出物后面。
  append=false: 这些片段是产出物的开头，或者取代之前的内容。
  lastChunk: 这个产出物已经完整。
  lastChunk=false: 这个产出物后面可能还有片段。
  metadata: A2A 本身没有定义的附加数据。
anp:
  document.@context: 说明文档里的字段由哪些词汇表定义。
  document.id: 在 DID 文档里，是它所描述的 DID。
  verificationMethod: 该 DID 的公钥，或某个公钥的 id。
  publicKeyMultibase: 公钥本身。
  document.authentication: 可以用来给请求签名的密钥。
  document.assertionMethod: 可以用来给文档签名的密钥。
  document.service: DID 的持有者提供服务的地址。
  document.proof: 对这份文档的签名。
  document.items: 这个域名公开的智能体。
  items.@id: 智能体描述文件的地址。
  document.next: 列表的下一页。
  document.protocolType: 表明这是 ANP 的描述文件。
  document.protocolVersion: 描述文件的格式版本。
  document.name: 在描述文件里，是智能体的名称。
  document.description: 在描述文件里，说明智能体是做什么的。
  document.did: 智能体的身份。
  document.securityDefinitions: 调用方可以用哪些方式证明身份。
  document.security: 其中哪种方式是必需的。
  document.interfaces: 调用智能体的方式。
  interfaces.protocol: 描述接口所用的格式，例如 openrpc。
  interfaces.url: 接口说明的地址。
  document.openrpc: 表明这是一份 OpenRPC 文档，其中列出了各个方法。
  document.servers: 接收调用的地址。
  document.methods: 各个方法及其参数。
  params.meta: 在智能体之间的消息里，说明它由谁发出、发给谁。
  params.auth: 在智能体之间的消息里，是发送方对它的签名。
  params.body: 在智能体之间的消息里，是消息的内容。
model:
  document.model: 请求里是要调用的模型，回复里是实际作答的模型。
  document.messages: 到目前为止的完整对话。模型没有记忆，所以宿主每次都要全部重发。
  role: 谁在说话：system 或 developer 是宿主的指令，user 是用户，assistant 是模型，tool 是工具的结果。
  messages.content: 消息的内容，可以是一段文本，也可以是由多个部分组成的列表。
  tool_call_id: 这条消息是工具的结果，这个 id 指明它对应哪一次调用。
  document.tools: 模型可以请求调用的工具。它们来自 MCP 服务端，或由宿主自己定义。
  tools.function: 一个工具。这个 API 把工具叫作函数。
  function.name: 工具的名字。为了区分不同服务端的工具，宿主可能改过名。
  function.description: 模型靠这段说明判断什么时候该用这个工具。
  function.parameters: 参数的 JSON Schema，也就是 MCP 里的 inputSchema。
  function.strict: 要求服务商保证参数符合 schema。
  function.strict=false: 服务商不保证参数符合 schema。
  document.tool_choice: 模型可以调用工具（auto）、必须调用（required），还是不许调用（none）。
  document.parallel_tool_calls: 一条消息里可以同时请求多个调用。
  document.parallel_tool_calls=false: 一条消息里只能请求一个调用。
  document.stream: 请模型一边生成，一边分块发回。
  document.stream=false: 请模型生成完毕后，一次发回整个回复。
  document.stream_options: 设置 include_usage 后，最后会多发一块，给出 token 用量。
  document.temperature: 选词的随机程度，0 最低。
  document.max_tokens: 模型最多能生成多少 token。OpenAI 现在改用 max_completion_tokens。
  document.max_completion_tokens: 模型最多能生成多少 token，推理过程也算在内。
  document.reasoning_effort: 模型作答之前可以思考多久。
  document.response_format: 要求模型用 JSON 作答。
  document.id: 服务商给这次回复的编号。同一个流里的各块编号相同。
  document.object: 对象的类型：chat.completion 是完整的回复，chat.completion.chunk 是其中一块。
  document.choices: 模型给出的回复。除非请求里另有要求，否则只有一个。
  choices.message: 模型的下一条消息，宿主会把它追加到对话里。
  message.content: 模型说的话。
  message.content=null: 模型没有说话。请求调用工具时通常如此。
  choices.delta: 模型消息的下一个片段，由宿主拼接起来。
  delta.content: 文本接下来的几个字。
  reasoning_content: 模型作答之前的思考过程。只有部分服务商会返回。
  refusal: 模型拒绝作答时给出的理由。
  tool_calls: 模型只是请求这些调用，是否执行由宿主决定。
  tool_calls.index: 在流式回复里，指明这个片段属于第几个调用。
  tool_calls.id: 这次调用的编号。工具的结果会在 tool_call_id 里带回它。
  tool_calls.function: 调用哪个工具，传什么参数。
  function.arguments: 写在字符串里的 JSON。它是模型生成的，宿主必须先校验。
  finish_reason: 模型为什么停下：stop 是答完了，tool_calls 是在等工具的结果，length 和 content_filter 是被截断了。
  finish_reason=null: 模型还没有说完。
  document.usage: 用掉了多少 token（文本切成的小片段）。服务商按它计费。
  usage.prompt_tokens: 模型读入的 token 数，所有消息和工具定义都算在内。
  usage.completion_tokens: 模型生成的 token 数。
  document.data: 可用的模型。请求里的 model 就填其中一个的 id。
  document.error: 服务商拒绝了请求，或者在作答途中出错。
  error.type: 错误的类别，例如 invalid_request_error。
  error.code: 服务商定义的错误码，例如 invalid_api_key、insufficient_quota。
  error.param: 请求里出错的字段。
