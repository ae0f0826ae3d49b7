question:
  tools: 模型需要调用工具或读取外部数据吗？
  shared: 这些工具要给多个应用共用，或者你想直接用别人写好的工具吗？
  agents: 需要把工作交给独立运行的智能体吗？它可能要做很久，也可能中途追问。
  strangers: 事先没有账号、没有合同的智能体之间，需要互相发现并确认身份吗？
yes_or_no: 请回答 y（是）或 n（否）。
use_flags: 在脚本里请用参数作答：protocols choose --shared --agents
none: 三层都用不上。
some: 你需要 {layers}。
reason:
  no_tools: 没有需要接入的工具。
  own_tools: 自己的应用调自己的工具，普通的函数调用就够了。
  shared: 工具要跨应用使用，就得有统一的格式。参见：protocols run 11.1
  no_agents: 同一个程序里的智能体，直接互相调用即可。
  agents: 交出去的工作要用任务来跟踪，才能查进度、暂停和取消。参见：protocols run 11.2
  no_strangers: 调用方都认识，给个 URL 和令牌就行。
  strangers: 互不相识的双方，需要不经注册就能验证对方的身份。ANP 在三者中最不成熟，还会有变动。参见：protocols run 11.3
