target: "检查 stdio 服务端请写：protocols check -- 命令…；其他情况请给出 URL、域名或 DID"
progress: "正在检查 {name}…"
summary: "通过 {pass} 项，失败 {fail} 项，警告 {warning} 项，未查 {unchecked} 项。"
strict: "加了 --strict，有警告也算失败。"
ids: "可用的检查有：{ids}"
from-sdk: "基于 {sdk} 的服务端默认都这样回答。如果你用的正是它，这条警告来自 SDK，与你的代码无关。"
verdict: {pass: 通过, fail: 失败, warning: 警告, could-not-check: 未查}
label: {sent: 发送, path: 位置, also: 另有, got: 收到, want: 期望, stderr: 日志, why: 原因, spec: 规范, next: 建议}

next:
  slip.exited: 如果它需要你的某个环境变量，请加上 --env NAME=value
  slip.silent: 如果它只是慢，请调大 --timeout
  slip.unreachable: 如果要检查的是一条命令，请写：protocols check -- 命令…
  slip.refused: "如果需要令牌，请加上 --header 'Authorization: Bearer …'。使用 OAuth 的 MCP 服务端请先运行：protocols mcp login URL"
  slip.needs-extension: "如果只需声明这个扩展，请加上 --header 'A2A-Extensions: URI'"
  slip.needs-capability: 要试用会提问的工具，请运行：protocols mcp call
  slip.out-of-time: 请调大 --timeout
  slip.unexpected: 请检查工具和它的 --args。如果这次调用本来就该失败，请加上 --expect-error
  slip.elsewhere: 要继续访问，请把那个源传给 --allow
  slip.other-origin: 要试一试那个 URL，请把它传给 --allow

baseline:
  title: 基线里应只保留仍然存在的问题
  why: 这些问题已经消失。如果留在文件里，它们再次出现时就没人发现了
  update: 请删掉这几行，或加上 --update-baseline 再运行一次
  create: 要生成它，请加上 --update-baseline
  written: "已写入 {file}，已知问题 {count} 个。"
  known: "{title}（已知）"
  count: "另有 {count} 项是基线里的已知问题。"

connect:
  title: 服务端应能连上，并使用已知的协议
  why: 服务端有回应，但凭这个回应建立不了连接

rpc:
  id:
    title: 响应应当原样带回请求的 id
    why: 调用方只靠 id 把响应和请求对上，对不上就会一直等。请原样带回，它可能是字符串，也可能是 0
  encoding:
    title: 每条消息都应使用 UTF-8 编码
    why: 客户端按 UTF-8 读取消息，遇到其他编码会报错或显示乱码
  envelope:
    title: 每个响应都应符合 JSON-RPC 2.0
    why: '响应必须带 "jsonrpc":"2.0"，result 和 error 二选一，error 要有 code 和 message，否则会被客户端丢弃。用不到的那个要省略，写 null 也不行'
  unknown-method:
    title: 未知方法应返回错误 -32601
    why: 客户端靠这个错误得知某项功能不存在，从而改用别的办法
  bad-json:
    title: 收到残缺的 JSON 后，服务端应能继续回答
    why: 一条坏消息只该影响它自己。请返回错误 -32700

mcp:
  opening:
    title: 服务端应说明自己支持的版本和能提供什么
    why: 宿主要从 server/discover 或 initialize 的结果里读出协议版本和能力，缺了就无法继续
  transport:
    title: 应使用现行的传输方式
    why: HTTP+SSE 已弃用，将来可能移除。请同时提供 Streamable HTTP
  lists:
    title: 声明过的列表都应能取到，且字段正确
    why: 宿主会按 capabilities 逐个请求列表，只要有一个字段不对，整个列表都会被丢弃。列表为空也要返回数组；没有值的字段请省略，不要写 null
  pages:
    title: 分页列表应有最后一页
    why: 客户端会一直跟着 nextCursor 翻页，游标重复就成了死循环。空字符串也算游标，最后一页请省略这个字段
  capabilities:
    title: 提供的工具、资源和提示词应在 capabilities 里声明
    why: 宿主只请求 capabilities 里声明过的东西，所以永远看不到这些内容
  tool-schema:
    title: 每个工具的输入、输出 schema 都应合法
    why: 模型照着这份 JSON Schema 填写参数；只要有一份写错，宿主就可能丢弃你的全部工具
  tool-names:
    title: 工具名应合规且不重复
    why: 工具是按名字调用的，模型厂商也不接受带空格或其他符号的名字
  call:
    title: 所调用的工具应返回格式正确、符合预期的结果
    why: 宿主要把 content 里的内容块交给模型，并按工具的 outputSchema 校验 structuredContent。任何一项不对，调用都会失败
  cache:
    title: 可缓存的结果应注明可以缓存多久、由谁缓存
    why: 从 2026-07-28 起，这些结果必须带 ttlMs 和 cacheScope。填 0 和 "private" 总是安全的
  ping:
    title: 收到 ping 应当回复
    why: 在需要握手的版本里，不响应 ping 的服务端可能被宿主当成已经挂掉
  notification:
    title: 收到通知不应回复
    why: 没有 id 的消息不需要任何回复（∅），客户端收到了也无从对应。走 HTTP 时请返回 202，不带响应体
  unknown-tool:
    title: 调用不存在的工具时应返回错误 -32602
    why: 如果返回成功，模型会以为事情已经办完。对应的错误码是 -32602
  unknown-resource:
    title: 读取不存在的资源时应报告“未找到”
    why: 否则客户端分不清资源是不存在、内容为空，还是出了故障
  meta:
    title: _meta 缺少必填项的请求应得到错误 -32602
    why: 没有握手，服务端对客户端的了解全来自 _meta，不能靠猜
  headers:
    title: Mcp 请求头缺失或与请求体不符时应返回错误 -32020
    why: 网关按这些请求头决定转发到哪里、是否放行，请求体与它们不一致就绕过了网关
  origin:
    title: 应拒绝来自陌生网页的请求
    why: 不检查 Origin 请求头，用户打开的任何网页都可能调到这个服务端的工具。有些 SDK 要手动开启这项检查
  version:
    title: 不应接受自己不认识的协议版本
    why: 否则客户端会按服务端根本不知道的规则继续通信。请回答你确实支持的版本
  result-type:
    title: 每个结果都应带有该方法允许的 resultType
    why: 从 2026-07-28 起，客户端靠它区分“已完成”和“还需要输入”。只有 tools/call、resources/read 和 prompts/get 可以要求输入，只有 tools/call 可以返回任务
  content-type:
    title: 响应应当标明是 JSON 还是事件流
    why: 客户端按 Content-Type 选择解析方式，其他类型一律拒绝
  exit:
    title: stdin 关闭后服务端应退出
    why: 宿主就是用这种方式让服务端停下来的
  stdout:
    title: stdout 上应只有 MCP 消息
    why: 宿主把 stdout 的每一行都当作消息，有些一读到别的内容就会断开
  read:
    title: 抽查的资源应能读取
    why: 宿主会把列出的资源提供给用户；读不出来，用户就会看到报错。原因应该在服务端的日志里
  prompt:
    title: 抽查的提示词应能获取
    why: 宿主会把列出的提示词提供给用户；取不到，用户就会看到报错
  is-error:
    title: 标为成功的结果不应像是报错
    why: 这段文字看起来是报错，却按成功返回，宿主会把它当成答案。用 Python 时，请抛出 ToolError，不要把错误文字当返回值
  message:
    title: 通知和其他消息的字段应符合规范
    why: 接收方会丢弃解析不了的消息，有的还会断开连接
  undeclared:
    title: 服务端不应使用客户端没有声明的能力
    why: 检查器没有声明任何能力，既不能回答提问，也不能跟踪任务。请先查看客户端的 capabilities，缺少所需能力就返回错误（从 2026-07-28 起是 -32021）。这个版本也不再允许服务端主动发请求
  handshake:
    title: 先发 initialize 的客户端也应能连上
    why: 官方 TypeScript 客户端以及基于它的宿主默认先发 initialize。只支持 2026-07-28 的服务端，它们用不了
  auth:
    title: 收到 401 的客户端应能找到登录的地方
    why: 宿主要从受保护资源元数据里找到授权服务器。元数据有误，谁都登录不了
  auth-server:
    title: 授权服务器应公布客户端所需的信息
    why: 元数据里的 issuer 必须一致，两个端点都要有，还要支持 S256 方式的 PKCE，否则客户端必须中止登录

a2a:
  card-path:
    title: 名片应放在约定的地址
    why: agent.json 是 0.3 之前的文件名，现在的客户端不会去那里找
  card-fields:
    title: 名片的字段应齐全且正确
    why: 调用方对智能体的了解全来自名片，字段缺失或有误会被严格的客户端拒绝。在 1.0 里，必填的列表不能为空
  card-url:
    title: 名片里的 URL 应指向这个智能体
    why: 调用方把消息发往这个 URL，而不是取到名片的地址。请核对主机、端口和路径
  card-version:
    title: 智能体应支持名片里声明的版本
    why: 调用方按名片的 protocolVersion 选择方法名，1.0 用 SendMessage，0.3 用 message/send；版本写错，所有调用都会失败
  extensions:
    title: 名片里的扩展最好都是可选的
    why: 规范允许把扩展设为必需，但这样一来，智能体必须拒绝所有没有启用它的调用方。如果没有它也能工作，请改为可选
  unknown-task:
    title: 查询不存在的任务时应报告“未找到”
    why: 调用方需要分清是任务不在了，还是智能体出了故障，所以 GetTask 对此有专门的错误
  version:
    title: 应拒绝不支持的 A2A-Version
    why: 否则消息会被按另一个版本的规则解读，调用方却毫不知情
  capabilities:
    title: 流式和推送方法的回答应与名片一致
    why: 调用方按名片的 capabilities 行事。支持的才声明，不支持的用对应的错误码拒绝
  send:
    title: 收到消息后应返回格式正确的回复
    why: 结果的字段缺失或有误会被客户端拒绝。另外，除非调用方要求立即返回，否则要等任务结束或需要输入时才返回
  stream:
    title: 流式回复的格式应正确
    why: 客户端遇到解析不了的事件就会中止。第一个事件应当是任务，最后一个说明结果如何。以消息开头的流不能再有别的事件（∅）
  cancel:
    title: 取消不存在的任务时应报告“未找到”
    why: 调用方需要分清是任务不在了，还是任务停不下来
  list-tasks:
    title: ListTasks 应返回一页任务
    why: 每个 1.0 智能体都要实现这个方法。即使没有任务，结果里也要有 tasks、nextPageToken、pageSize 和 totalSize
  send-unknown-task:
    title: 向不存在的任务发消息时应报告“未找到”
    why: 否则调用方回复一个已不存在的任务时，会不知不觉地新建一个任务。任务 id 只能由智能体生成
  message:
    title: 其他请求和结果的字段应符合规范
    why: 接收方会拒绝解析不了的消息

anp:
  discovery:
    title: 发现页应给出每个智能体的名字和 URL
    why: 陌生的调用方从这一页开始，需要每个智能体的名字和描述文件的 URL
  description:
    title: 描述文件的必填字段应齐全
    why: 它相当于智能体的首页，调用方从中得知它是什么、该怎样证明自己的身份
  did:
    title: DID 应指向它自己的文档
    why: 验证方把 DID 转成 URL 去取文档，文档的 id 与这个 DID 不完全相同就会拒绝
  did-proof:
    title: 文档应由 DID 指定的密钥签名
    why: e1_ DID 的末段是密钥的指纹，连托管方也无法偷换密钥。文档每次修改后都要重新签名
  did-key:
    title: 文档应允许 DID 的密钥用于认证
    why: 只有列在 authentication 里的密钥才能给请求签名，所以这个智能体发出的调用没人会接受
  interface:
    title: OpenRPC 文档应能读取
    why: 调用方要从中得知有哪些方法、该发往哪里
  forgery:
    title: 对伪造签名的调用应返回 401 质询
    why: 谁都能在请求头里写一个 DID，只有签名才能证明身份。如果智能体本来就对所有人开放，或者你传了令牌，可以忽略这一条

slip:
  trouble: 检查器没能完成检查，错误见上
  exited: 程序还没回答就退出了。如果它写了日志，原因应该就在里面
  crashed: 程序以失败状态退出。如果它写了日志，原因应该就在里面
  silent: 没有按时收到回答。每个请求都要有回答；走 stdio 时，回答要以换行结尾并刷新缓冲区
  endless: 没有按时结束。输入关闭、工作做完后程序就该退出；任务结束后流就该关闭
  not-listening: 程序没有按时在环境变量 ADDR 给出的地址上监听
  flood: 输出超过 16 MiB，已被切断。请找找有没有不停输出的循环
  gone: 此时服务端已经不再回答，原因见上
  unreachable: 没有收到 HTTP 响应。请确认服务端在运行，并核对协议、主机和端口。如果是它中途断开（EOF），请查看它自己的日志
  refused: 服务端拒绝了这个调用方，或者暂时无法提供服务
  elsewhere: 链接或重定向指向了你没有指定的源，因此没有访问
  noise: stdout 上的这一行不是消息，有些宿主会因此断开。日志请写到 stderr
  indented: 走 stdio 时一条消息只能占一行，这一条却分成了多行。请关掉缩进
  not-json: 这一行看起来是响应，却不是合法的 JSON。请用 JSON 库生成，不要直接打印字典或拼接字符串
  other-revision: 服务端不支持所请求的协议版本。如果你加了 --revision，请去掉再试
  no-protocol: 这里既没有 MCP 的回应，也没有 A2A 名片或 ANP 文档。请给出端点或文档的完整 URL
  declined: 服务端拒绝了这次调用或要求补充输入，这并不违规。请换一组输入再试
  lengthy: 列表超过 100 页或 16 MiB，只检查了前面这部分
  tool-error: isError 表示工具运行了但没成功，是给模型看的。工具不存在是客户端的错，属于协议错误
  snake-case: 这个字段用了 snake_case 命名，而 A2A 要求 camelCase。序列化时请使用 JSON 字段名
  old-card: 名片自称 1.0，地址却是 0.3 的写法。在 1.0 里，URL 和版本要写进 supportedInterfaces
  listen-address: 这是智能体的监听地址，在别处的调用方看来，它指的是调用方自己的机器。名片里要写调用方访问得到的 URL；只在本机使用时，写 127.0.0.1 即可
  wrong-port: 这个端口上没有程序在监听，所有调用都会失败。调用方访问的是名片里的 URL，而不是取到名片的地址。请改成智能体实际使用的端口
  no-get-task: 智能体既不认识 GetTask，也不认识 tasks/get，因此判断不了版本。每个智能体都必须实现这个方法
  no-task-list: 智能体没有列出任务，这并不违规。很多智能体只为登录过的调用方列出任务；有令牌的话，可以用 --header 带上
  other-origin: 名片里的协议、主机或端口与取到名片的地址不同，检查器没有向那里发请求。如果不是有意为之，所有调用都会发错地方
  no-interface: 名片没有给出可用的接口，原因见上
  binding: 检查器只支持 JSON-RPC 和 1.0 版 HTTP+JSON 的一小部分，不支持其他绑定
  dead-link: 链接所指的地址上没有这份文档
  other-did: 只能验证未停用的 did:wba 和 did:web，且不支持 k1_ 密钥
  too-deep: JSON 嵌套超过 100 层，因此没有读取
  out-of-time: 整次检查达到了时间上限，即 --timeout 的 18 倍
  same-cause: 遇到的问题已由另一项检查报告，请先解决那一项
  no-such-tool: 服务端没有列出这个名字的工具。它提供的工具见上
  unexpected: 调用的结果与你的预期不符
  not-validated: 调用成功了，但检查器无法确定结果是否符合输出 schema。具体限制见手册
  breaks-schema: 工具声明了 outputSchema，就必须返回符合它的 structuredContent，这个结果没有做到，Python SDK 的客户端会报错。请修改工具的返回值，或者修改 schema（在 Python 里就是返回类型）
  dead-ref: 这个 $ref 在 schema 里找不到目标，客户端无法使用这份 schema。请把 $defs 一并发送
  remote-ref: 这个 $ref 指向另一份文档，而客户端不会去下载。请把那份 schema 复制到 $defs 里
  later-field: 这个版本没有定义该字段，但后来的版本定义了，现在的客户端会拒绝这个值
  no-oauth: 服务端要求令牌，却没有说明去哪里获取，用户只能手动配置请求头
  own-error: 服务端报告了自身的错误，比如崩溃、未登录或被限流。这并不违规，但客户端无法继续。请查看错误消息和服务端的日志
  needs-capability: 服务端要求客户端具备某项能力，比如向用户提问（elicitation），这并不违规。检查器没有声明任何能力，所以无法继续
  needs-extension: 智能体只接受启用了某个扩展的调用方，这并不违规
  dies-on-discover: 第一个请求是 server/discover 时，程序就退出了。支持 2026-07-28 的客户端会先发这个请求，而且不一定会重新启动程序。对不认识的方法请返回错误 -32601
  no-notifications: 服务端拒绝了这条通知。每个客户端在 initialize 之后都会发送它，有的被拒绝就会中止。对没有 id 的消息请返回 202，不带响应体
  no-parse-error: 服务端还在运行，但没有告诉调用方是 JSON 有误。JSON-RPC 为此规定了错误 -32700
  no-method: 智能体不认识这个方法，而按它的名片，这个方法必须实现。请核对对应 A2A 版本的方法名
  no-list: capabilities 里声明了这个列表，服务端却不认识对应的方法，宿主来取时会报错。请补上处理函数，或者去掉这项能力
  not-an-agent: 名片里的 URL 有回应，但不是 A2A 智能体的回应。调用方会把消息发往这个 URL，所以要写上智能体端点的完整路径
  unknown-binding: 客户端按绑定的名称选择接口，名称必须完全一致，而这个名称没有客户端认识。请使用规范里的名称；自定义的绑定请用 URI 命名
  old-description: "这份描述文件用的是 ANP 早期的 JSON-LD 格式。现行格式带有 protocolType 和 protocolVersion，字段名也没有 ad: 前缀"
  other-local-name: 服务端对本机的称呼与你输入的不同，比如一个是 127.0.0.1，一个是 localhost。两者不一致，客户端就不会登录，请改用 resource 里的 URL
  half-character: 这个转义序列只是半个字符，Python 客户端会拒绝整条消息。常见原因是文本在表情符号中间被截断，或者读取时用错了编码。用 Python 时，请设置 PYTHONUTF8=1
  extra-member: 规范允许在 jsonrpc 和 id 旁边多加这个字段，但 TypeScript 客户端会丢弃这条消息，然后一直等待。请把它移到 _meta 里
  no-user-login: 这个授权服务器不提供用户登录，只面向程序的授权服务器通常如此。通过浏览器登录的宿主用不了它
