revision: "协议版本：{revisions}。下面都是真实发出的报文，… 表示省略了一部分。"
omitted: "……还有 {count} 条同类报文没有显示，加 --wire 可以看到全部。"
many_agents: "正在启动 {agents} 个智能体，每个都有自己的密钥和连接……"
predict: "猜猜 {who} 会怎么回复？[回车]"
summary: "一图回顾：{scene}"
remember: 记住
lesson: 讲义
source: 源码
more: 其他场景
or: "  （还有 {scenes}）"
unfold: 完整报文
next: 下一步
exercises: 往下学之前，先做 {section} 的练习。在练习目录里运行：
no_folder: |-
  还没有练习目录的话，先创建（用 Go 就去掉 --python）：
    protocols exercise init my-exercises --python --lang zh
legend: "带 ★ 的是核心场景，protocols run 加小节号就会播放。想看其他场景，再加上名字：protocols run 11.1 errors"
no_section: "可选的小节有 {sections}，或者 all；建议从 protocols run 11.1 开始"
no_scene: "{section} 的场景有：{scenes}"
no_question: "本节支持 --ask 的场景有：{scenes}"
try: "换一道加减乘除的题试试，比如 (1 + 2) / 3"
reply: "智能体在等你回答；请带上回答再运行一次，比如加上 --reply 4"
map:
  title: "protocols：一门能跑起来的 MCP、A2A、ANP 课程"
  picture: 协议就是约定好的格式。拿快递打比方：MCP 是统一的面单，A2A 是快递公司之间的交接，ANP 是国际物流。
  docs: 读讲义，一步步写出自己的服务端
  example: 取出讲义里的完整程序
  exercise: 用 Python 或 Go 做练习，自动判分
  check: 按规范检查任意服务端
  choose: 看看你的项目需要哪几层
  help: 全部命令，如 mcp、tap、bridge
