# 服务端为什么没能启动或没有应答。每个键对应 diagnose 包里的一种原因。
slip:
  not-started:
    why: 命令无法启动
    next: 请核对程序名，并确认它在 PATH 里。脚本前面要写解释器，如 python server.py；每个参数分开写，不要放在同一对引号里
  never-served:
    why: 程序没有报错就运行结束了，始终没有启动服务端
    next: 如果它打印了原因，请先按提示处理；否则请在程序末尾启动服务端，如 Python 的 server.run()
  serves-http:
    why: 程序提供的是 HTTP 服务，不会读取 stdin 上的请求
    next: 请改用 stdio（Python 里调用 run() 时不传 transport）；或者自己启动它，再改用它的 URL（通常以 /mcp 结尾）
  serves-stdio:
    why: 程序在 stdio 上应答，而这里需要的是 HTTP 服务
    next: 请让它监听环境变量 ADDR 给出的地址。Python 里要给 run() 传入 transport="streamable-http" 和端口
  other-address:
    why: 程序在监听，但用的不是指定给它的地址
    next: 请从环境变量 ADDR 读取地址，或从 PORT 读取端口
  port-in-use:
    why: 程序要监听的端口已被占用，可能是它上一次运行还没退出
    next: 请停掉占用端口的程序，或换一个端口。走 stdio 的服务端不需要端口
  no-script:
    why: 要运行的文件不存在
    next: 请核对文件名和所在目录。宿主的工作目录不固定，所以要给它完整路径
  script-not-utf8:
    why: 有个 Python 文件是用 GBK 之类的编码保存的，而 Python 只认 UTF-8
    next: 把报错里提到的文件另存为 UTF-8
  no-program:
    why: Windows 没有找到这个程序。如果 python 或 python3 只是指向 Microsoft Store 的占位程序，就会这样退出
    next: 命令写 python，不要写 python3。激活虚拟环境，或者安装 Python 并把它加入 PATH
  no-sdk:
    why: 当前的 Python 里没有 MCP SDK，多半是没有激活虚拟环境
    next: 请激活运行过 pip install 的那个虚拟环境，或写出其中 python 的完整路径。环境怎么准备，见 11.1 节：protocols docs 11.1
  no-module:
    why: 当前的 Python 里没有报错中提到的模块
    next: 请用 python -m pip install 安装，或先激活装有它的虚拟环境
  no-package:
    why: Node 找不到报错中提到的包
    next: 请在服务端所在的目录运行 npm install
  old-code:
    why: 这段代码是按 Python SDK 1.x 写的，而当前安装的 mcp 包是 2.x
    next: 只需改几行，改法见 11.1 节中从 SDK 1.x 迁移的部分：protocols docs 11.1
  old-sdk:
    why: 这段代码需要 Python SDK 2.x，而当前安装的 mcp 包版本较旧
    next: 请升级：python -m pip install --upgrade mcp
  hidden-module:
    why: 你多半有个文件和报错里的模块同名（如 mcp.py、http.py），Python 导入的是这个文件
    next: 请给这个文件改个名字
  raised:
    why: 程序因 Python 报错而退出
    next: 请看 traceback 的最后几行，那里写着错误、文件和行号
  old-question:
    why: 这个工具用旧版协议的方式提问（如 ctx.elicit）
    next: 请加上 --revision 2025-11-25
  not-utf8:
    why: 消息必须用 UTF-8 编码，这个服务端用的却是别的编码。在中文 Windows 上通常是 GBK
    next: 请让它输出 UTF-8。Python 可以给服务端设置 PYTHONUTF8=1（加上 --env PYTHONUTF8=1，mcp install 时也要加），或调用 sys.stdout.reconfigure(encoding="utf-8")；HTTP 响应体请用 .encode("utf-8")
  dead-endpoint:
    why: 你给的 URL 没有错。服务端在 endpoint 事件里给出了发送消息的地址，自己却不响应这个地址
    next: 请修正服务端的消息路径。如果前面有代理，路径要带上代理的前缀，并且要和事件流转发到同一个进程
