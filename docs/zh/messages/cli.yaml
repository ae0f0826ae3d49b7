hint: 提示
usage: 用法见：{command} --help
same_url: 同一个URL
unknown_command: "{command} 的子命令有：{commands}"
crash:
  old_code: |
    这段代码是按 Python SDK 1.x 写的，而当前安装的 mcp 包是 2.x。
    只需改几行，改法见 11.1 节中从 SDK 1.x 迁移的部分：protocols docs 11.1
  old_package: |
    这段代码需要 Python SDK 2.x，而当前安装的 mcp 包版本较旧。
    请升级：python -m pip install --upgrade mcp
  file_named_mcp: 你有一个名为 mcp.py 的文件，它挡住了 mcp 包。请给这个文件改个名字。
  python_module: |
    当前的 Python 里没有 {name} 模块。请用 python -m pip install 安装，或先激活装有它的虚拟环境。
    环境怎么准备、SDK 1.x 的代码怎么迁移，见 11.1 节：protocols docs 11.1
  node_package: Node 找不到 {name}。请在服务端所在的目录运行 npm install。
default: （默认 {value}）
converse: 输入消息后按回车。要结束对话，请按 Ctrl-D；Windows 上按 Ctrl-Z 再按回车。
