question: 问题
"yes": 是
"no": 否
next_question: 接着看下一个问题。
menu: 目录
skip: 跳到正文
language: 语言
view: {en: English, zh: 中文, both: EN | 中}
group:
  course: 课程
  learn: 学习与教学
  mcp: MCP
  agents: A2A 与 ANP
  ship: 检查与上线
  reference: 速查
  project: 关于本项目
  source: 同一目录
previous_page: 上一页
next_page: 下一页
heading_link: 本节链接
copy: 复制
copied: 已复制
both_variants: 两种都看
legend: 第一遍学的时候，问题、概念和小结都要读；实践部分只做带 ★ 的，其余可以先跳过。
search:
  label: 搜索
  placeholder: 术语、命令行参数，或整段报错
  close: 关闭搜索（Esc）
  found: 找到 {count} 条
  none: 没有找到。可以少用几个词，或者换用英文术语。
  offline: 无法加载搜索索引。protocols docs 还在运行吗？
not_found:
  title: 没有这个页面
  advice: 它可能换了位置。可以搜索一下，或者从下面的课程开始。
diagram: 时序图
previous: 上一步
next: 下一步
keys: 逐步查看，或点选一个箭头
show_all: 显示全部步骤
whole: 完整报文（{bytes} 字节）
whole_indented: 完整报文，已加缩进（发送时 {bytes} 字节）
mark: {warning: 警告, failure: 失败}
ask:
  label: 换成你的问题
  run: 运行
  static: 想运行自己的问题，请用这条命令打开本页：
  waiting: 智能体追问：
  reply: 你的回复
  send: 发送
  failed: 没有算出答案：
  try: 改一下问题再运行。这些场景只做算术，例如 (1 + 2) * 3。
  recorded: 以上是你自己的问题的运行过程。框外的正文和报文讲的仍是录制时的问题：“{question}”。
  length: 问题或回复的长度应为 1 到 {limit} 个字符。
  replies: 一个问题最多回复 {limit} 次。请重新输入完整的问题。
  busy: 正在运行的问题太多，请稍后再试。
  offline: 服务已停止。重新启动：protocols docs
cli:
  pages: 可选的页面有 {pages}
  port: 换一个 --port，或者省略它以使用任意空闲端口
  in_the_way: 没有写入任何文件；请换一个空目录或新目录
  not_written: 没有留下写了一半的文件；排除原因后，再运行一次同样的命令即可
  no_browser: 未能启动浏览器，请手动打开上面的地址。
