stray: |
  服务端的 stdout 里有一行不是 JSON-RPC，已跳过（日志应写到 stderr）：
    {line}
other_revision: 服务端选用的协议版本是 {got}，而不是 {want}。
waiting: 还没有收到应答，按 Ctrl-C 可以不再等待。看起来{hint}
log: |
  服务端在 stderr 上输出了：
    {log}
no_tools: 这个服务端没有提供任何工具。如果本该有，请在启动服务端之前注册；Python 里要在函数上方写 @server.tool()，并把 run() 放在最后。
list:
  instructions: 给模型的使用说明
  tools: 工具（{count}）
  resources: 资源（{count}）
  prompts: 提示词（{count}）
ask:
  planner: 当前由基于规则的规划器代替模型。要用真实模型，请加 --model。
  model: 正在询问 {model}……
  missing: "{gap}   空位上该填哪个数？"
  approve: 执行 {call}？y 同意，a 全部同意，N 拒绝（默认）
  no_tools: 模型没有调用任何工具就作答了，这个答案未经验证。
  retry: 模型接口繁忙（{reason}），{wait} 后重试。
  no_images: "模型接口拒绝了带图片的请求（{reason}）。去掉图片后再试一次。"
  agent_failed: "没能向 {url} 的智能体提问：{reason}"
be:
  start: |
    现在由你来当模型。宿主交给你下面的问题和工具：
      {question}
  pick: 调用哪个工具？输入序号或名称；直接回车则开始作答：
  no_tool: 没有名为“{name}”的工具。
  called: 宿主调用 {call}
  result: |
    宿主把结果交给你：
    {text}
  error: |
    宿主告诉你，工具出错了：
    {text}
  answer: 你对这个问题的回答：
tool:
  annotations: 服务端对该工具的自述：{annotations}
  arguments: 参数
  result: 结果
  item: （每一项）
  recursive: 类型 {ref} 在这里再次出现，同上。
  more: 后面还有内容，加 --json 可查看完整的 schema。
field:
  required: 必填
  choices: 可选值 {choices}
  default: 默认 {value}
  items: '请输入 JSON 列表，如 ["a", "b"]。每一项：{summary}'
call:
  structured: 结果里还有结构化数据，加 --json 可以查看。
  unsaved: 结果里有文件。要保存，请加 --save 目录。
  no_files: 结果里没有可保存的文件。
  saved: 已保存 {path}
elicit:
  question: 服务端“{server}”问：{message}
  agree: 是否同意？[y/n]
  answer: 是否回答？[y/n]
  send: 发送 {content}？[y/n]
  url: |
    它希望你打开 {host} 上的一个页面。请在确认该网站可信后再打开：
      {url}
  url_done: 在页面上操作完成后输入 y，拒绝则输入 n。[y/n]
  nobody: 输入已结束，本次提问已取消。
login:
  finishing: 正在保存刷新后的登录信息，以免丢失，完成后退出。最多需要一分钟。此时再按 Ctrl-C，可能就得重新登录。
  open: |
    请在浏览器里打开下面的地址并登录：
      {address}
  redirect: 如果页面提示重定向地址有误，请为你的应用登记 {url}，或者用 --redirect-url 给出已登记的地址。
  paste: 等待中。如果浏览器在另一台机器上，请把它最后跳转到的地址粘贴到这里：
  done: 已登录 {url}
  scopes: 权限范围：{scopes}
# 登录失败后该怎么办。
refused:
  denied: 你或服务商拒绝了授权。请用有权使用该服务端的账号重新登录，并点击同意
  scope: 服务商不提供其中某项权限。请核对每个 --scope。登录时还会再次申请上一次的权限，用“protocols mcp logout”可以清除
  client: 服务商不认可这个客户端。请核对 --client-id，以及 --client-secret-env 所指变量里的密钥
  code: 浏览器带回的授权码已过期或已被使用。请重新登录，中途不要停留太久
  resource: 授权服务器不认识这个 MCP 服务端。请核对 URL，或联系服务端的维护者
  later: 授权服务器暂时出了故障，请稍后再试
  other: 如果用了 --client-id，请检查该应用的设置；否则请联系服务端的维护者，或用 --header 传入令牌
  issuer: 浏览器带回的结果里写的不是我们请你访问的那个授权服务器。请重新登录；如果仍然如此，请联系服务端的维护者
  metadata: 这个问题只能由服务端的维护者修复，“protocols check URL”会告诉他们怎么改。在此之前，可以用 --header 传入令牌
  nobody: 请重新登录。如果浏览器里显示了错误，那就是原因
  port: 请停掉占用该端口的程序，或换一个端口重新登记重定向地址
logout:
  done: 已退出 {url}
  none: 没有保存过 {url} 的登录信息
  not_revoked: 本地的令牌已删除。但在过期之前，{issuer} 可能仍会接受这些令牌的副本。
export:
  renamed: "{from} 导出后改名为 {to}，模型调用它时请换回原名。"
  too_many: "{provider} 单次请求最多接受 {limit} 个工具，请从这 {count} 个中挑选。"
hint:
  not_saved: 请腾出磁盘空间，或让该目录可写，然后重试
  command: 请先单独运行这条命令试试。它只继承少量环境变量，其余的用 --env 传入
  unreachable: 请确认服务端已启动，地址和端口没有写错
  url: 路径通常是 /mcp 或 /sse；令牌用 --header 传入；加 --wire 可以看到回复
  list: 用“protocols mcp list”查看服务端提供了什么
  signature: 该工具的用法：{signature}
  hidden: 工具抛出了异常，SDK 隐藏了异常的内容。出错的那一行在服务端自己的日志里
  output_schema: Python SDK 的客户端同样会拒绝这个结果。请修改工具的返回值或它的 schema（Python 里就是返回类型）；加 --json 可以看到原始结果
  planner: 规划器只会用计算器做四则运算（可带括号）；其他工具请用 --be-the-model 或 --model
  approve: 请输入 y；如果信任这个服务端和模型，也可以加 --yes
  circle: 去掉其中一个智能体的 --agent，让它不再去问对方
  credit: 账户额度已用完，重试也没有用。请充值，或换一家服务商
  bad_request: 原因见接口的原话。模型必须支持工具调用，上下文也要装得下整段对话；接口要求的字段可以用 --model-field 加上
  reasoning: 有些模型要加上 --model-field reasoning_effort=none 才能使用工具
  agent: 请确认智能体正在运行、地址无误；"protocols a2a card URL" 可以查看它的名片
  turns: 请调大 --max-turns，或换一个更擅长调用工具的模型
  model: 请检查 --model、--base-url（通常以 /v1 结尾）以及 ${variable} 中的密钥；服务商要求的额外字段可用 --model-field 添加
  timeout: 如果服务端只是比较慢，请调大 --timeout
  args: 引号可能被 shell 去掉了；可以把 JSON 写进文件，再用 "@文件名" 传入（带上引号）
  login: 服务端要求先登录：protocols mcp login {url}
  ended: 请重新登录，参数和上次一样：protocols mcp login {url}
  not_refreshed: 授权服务器暂时无法续期你的登录。请稍后再试，或重新登录：protocols mcp login {url}
  token: 服务端需要令牌。请用 --header 传入，或者登录：protocols mcp login {url}
  refused_header: 服务端拒绝了你的 Authorization 请求头。请检查它，或者去掉它改为登录：protocols mcp login {url}
  scope: 当前登录缺少所需的权限：protocols mcp login {url} --scope {scope}
  no_login: 请直接用“protocols mcp list”试试。如果它需要 API 密钥，请用 --header 传入
  client_id: 请到服务商处注册一个应用，重定向地址填 http://127.0.0.1:8765/callback，然后加上 --client-id ID --port 8765
  private: 该服务端在公网上，所以登录过程不允许访问内网地址。请联系服务端的维护者
