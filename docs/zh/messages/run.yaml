revision: "协议版本：{revisions}。以下都是真实报文，… 表示有折叠。"
omitted: "……同类报文还有 {count} 条，加 --wire 可以看全。"
crowd: "正在启动 {agents} 个智能体，每个都有自己的密钥和连接……"
predict: "猜猜 {who} 会怎么回？[回车]"
summary: "一图回顾：{scene}"
remember: 记住
open: 源码
more: 更多
or: "  （还有 {scenes}）"
unfold: 看全文
next: 下一步
legend: "带 ★ 的是核心场景，protocols run 加小节号就会播放。想看其他场景，再加上名字：protocols run 11.1 errors"
no_section: "可选的小节有 {sections}，或者 all；建议从 protocols run 11.1 开始"
no_scene: "{section} 的场景有：{scenes}"
no_question: "本节支持 --ask 的场景有：{scenes}"
try: "换一道加减乘除的题试试，比如 (1 + 2) / 3"
map:
  title: "protocols：一门能跑起来的 MCP、A2A、ANP 课程"
  picture: 协议不过是约定好的格式。拿快递打比方：MCP 是统一的面单，A2A 是快递公司之间的交接，ANP 是国际物流。
  docs: 对照代码和报文读讲义
  exercise: 动手做练习，按真实报文判分
  check: 按规范检查任意服务端
  choose: 看看你的项目需要哪几层
  help: 全部命令，如 mcp、a2a、anp
