# 插图里的文字，由 cmd/internal/site/figure 绘制。"\n" 表示换行。
n-times-m:
  description: 没有 MCP 时，三个工具要分别适配三个应用，一共九个适配器。
  title: N × M：每一对都要写适配器
  weather: 天气
  files: 文件
  yours: 你的应用
  count: 3 个工具 × 3 个应用 = 9 个适配器
n-plus-m:
  description: 有了 MCP，三个工具和三个应用各实现一次协议，一共六份实现。
  title: N + M：各实现一次 MCP
  weather: 天气
  files: 文件
  yours: 你的应用
  count: 3 个服务端 + 3 个客户端 = 6 份实现
host:
  description: 宿主通过函数调用与模型交互。宿主为每个服务端建一个客户端，客户端与服务端之间使用 MCP。
  model: 模型
  function_calling: 函数调用
  host: 宿主：你正在使用的应用
  client: 客户端
  weather: 天气服务端
  calculator: 计算器服务端
agent:
  description: 你通过 A2A 把问题交给数学智能体，由它决定步骤；它再通过 MCP 调用计算器，每次做一步运算。
  you: 你
  agent: 数学智能体
  agent_does: 决定步骤
  calculator: 计算器
  calculator_does: 做一步运算
task:
  description: 任务从 submitted 进入 working，可以暂停在 input-required 或 auth-required 等你回复，最后以 completed、failed、canceled 或 rejected 结束。
  ended: 已结束
  paused: 已暂停
  asks: 智能体追问
  reply: 你回复
layers:
  description: 三层结构：ANP 是网络层，A2A 是智能体层，MCP 是工具层。
  anp: {name: ANP：网络层, job: 找到智能体，证明调用方是谁。}
  a2a: {name: A2A：智能体层, job: 交出一个任务，跟踪到它结束。}
  mcp: {name: MCP：工具层, job: 调用一个工具，拿到结果。}
federation:
  description: 智能体给消息签名后交给自己的 hub，hub 把它原样转发给另一个域名的 hub，对方验证后再投递。
  first: 一个域名
  second: 另一个域名
  sender: 发送方
  recipient: 接收方
  signs: 1. 签名并发送
  forwards: 2. 原样转发
  checks: 3. 验证并投递
  no_centre: 和电子邮件一样，每个域名运行自己的 hub。
