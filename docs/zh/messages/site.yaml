question: 问题
"yes": 是
"no": 否
next_question: 接着看下一个问题。
menu: 目录
language: 语言
view: {en: English, zh: 中文, both: EN | 中}
course: 课程
manual: 手册
previous: 上一个
next: 下一个
diagram: 时序图
keys: 点选箭头，或按 ← → 键
whole: 全部 {bytes} 字节
ask:
  label: 换成你的问题
  run: 运行
  static: 想现场运行自己的问题，请用这条命令打开本页：
  length: 问题的长度应为 1 到 {limit} 个字符。
  failed: "没有算出答案（{reason}）。{try}"
  busy: 正在运行的问题太多，请稍后再试。
  offline: 服务已停止。重新启动：protocols docs
cli:
  pages: 可选的页面有 {pages}
  port: 换一个 --port，或者省略它以使用任意空闲端口
  in_the_way: 没有写入任何文件；请换一个空目录或新目录
  no_browser: 未能启动浏览器，请手动打开上面的地址。
