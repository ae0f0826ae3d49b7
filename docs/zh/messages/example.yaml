calculator: 有四个工具的 MCP 服务端
host: 把你的工具交给模型的宿主
arguments: 带参数说明和注解的 MCP 工具
assistant: 把循环做成有记忆的 A2A 智能体
delegate: 能向另一个智能体提问的助手
client: 调用计算器的 MCP 客户端
old_calculator: 按 Python SDK 1.x 写的计算器，在 2.x 上会报错
agent: 会打招呼的 A2A 智能体
sign: 生成 ANP 身份，并给请求签名
how: 把其中一个写到当前目录：protocols example calculator.py
unknown: 查看有哪些名字：protocols example
exists: 可以继续用你自己的文件；想和我们的对照，运行：protocols example {name} --print
unchanged: "{file} 已经存在，内容相同。"
written: 已生成 {file}，讲解见 {section} 节。
added: 已生成 {file}。
module: 这个目录还不是 Go 模块，已为它生成 go.mod、go.sum、go.work，以及 anp 目录下的课程包。
own: 这个程序会导入 {file}。你的这个文件和我们的不同，没有改动它。
no_anp: 这个程序需要课程的 anp 包，你的模块里没有。想运行它，请到空目录或练习目录里生成。
ship:
  test: 测试计算器的正常结果和工具错误
  workflow: 在 GitHub Actions 里运行测试和检查
  agent: 启动 A2A 智能体并测试它
